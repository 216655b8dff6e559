"""Changing config.toml. The owner's comments, spelling and other keys stay as they are."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit

from bot.home import CONFIG, make_private_folder, private_file
from bot.settings import (
    Settings,
    config_text,
    config_values,
    in_environment,
    key_of,
    keys_in,
    name_of,
    settings_from,
)
from memory.errors import StorageError

# By the variables' names. An empty value turns a setting off.
Changes = Mapping[str, str]


class ConfigFile:
    """Each call reads the file afresh, since it may be open in an editor too."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.path = home / CONFIG
        self.mended: str | None = None  # stands in for the file's text until that is saved

    @property
    def text(self) -> str:
        return config_text(self.path) if self.mended is None else self.mended

    @property
    def values(self) -> dict[str, Any]:
        return config_values(self.text, self.path)

    def get(self, name: str) -> str:
        """As the bot would see it."""
        return str((self.values | in_environment()).get(name, "")).strip()

    def settings(self, changes: Changes | None = None) -> Settings:
        """What was just typed wins even over the environment, so that it is what gets checked."""
        changes = changes or {}
        kept = {name: value for name, value in self.values.items() if name not in changes}
        typed = {name: value for name, value in changes.items() if value}
        return settings_from(kept | in_environment() | typed, self.home)

    def save(self, changes: Changes) -> None:
        document = tomlkit.parse(self.text)
        present = set()
        for key, holder, last in list(keys_in(document)):
            if (name := name_of(key)) and name in changes:
                holder[last] = changes[name]  # emptied, not removed: its comment stays
                present.add(name)
        for name, value in changes.items():
            if value and name not in present:
                document[key_of(name)] = value
        text = tomlkit.dumps(document)
        config_values(text, self.path)  # never swap a file that loads for one that does not
        try:
            if text != config_text(self.path):
                self._replace(text)
            elif self.path.exists():
                self.path.chmod(0o600)
        except OSError as error:
            raise StorageError.of(self.path, error) from error
        self.mended = None

    def _replace(self, text: str) -> None:
        make_private_folder(self.home)
        file = self.path.resolve()  # a link into someone's dotfiles stays a link
        if file.exists() and b"\r\n" in file.read_bytes():
            text = text.replace("\n", "\r\n")
        with private_file(file) as stream:
            stream.write(text.encode())
            with suppress(OSError):  # under sudo, the bot's own user must still read it
                owner = (file if file.exists() else file.parent).stat()
                os.fchown(stream.fileno(), owner.st_uid, owner.st_gid)
