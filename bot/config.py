"""Where the settings come from: the environment, else config.toml in the home."""

import os
import tomllib
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import (
    ValidationError,
)

from bot.settings import HOME, Settings, SettingsError
from memory.vault.markdown.encoding import read_text

CONFIG = "config.toml"
_PREFIX = "JOTKEEP_"

# Every setting that config.toml can hold, by the name of its variable.
NAMES = [
    field.alias for field in Settings.model_fields.values() if field.alias and field.alias != HOME
]


def find_home() -> Path:
    return _expanded(HOME, Path(os.environ.get(HOME) or "~/.jotkeep")).absolute()


def load_settings() -> Settings:
    home = find_home()
    return settings_from(_read_config(home / CONFIG) | in_environment(), home)


def in_environment() -> dict[str, str]:
    named = {name.upper(): value for name, value in os.environ.items() if value}
    return {name: named[name] for name in NAMES if name in named}


def faults_in(values: Mapping[str, Any]) -> dict[str, str]:
    """What is wrong with each value, taken by itself."""
    try:
        Settings(**values)
    except ValidationError as error:
        return {
            str(fault["loc"][0]): fault["msg"].removeprefix("Value error, ")
            for fault in error.errors()
        }
    return {}


def settings_from(values: Mapping[str, Any], home: Path) -> Settings:
    if faults := faults_in(values):
        raise SettingsError("\n".join(f"{name}: {fault}" for name, fault in faults.items()))
    settings = Settings(**values)
    if settings.model and not (settings.model_key or settings.model_url):
        raise SettingsError("JOTKEEP_MODEL needs OPENAI_API_KEY, or OPENAI_BASE_URL if it is local")
    if (settings.smtp_url or settings.imap_url) and not settings.mail_from:
        raise SettingsError("A mail server needs JOTKEEP_MAIL_FROM, which is your own address")
    if settings.matrix_url:
        _check_matrix(settings)
    if settings.platform and settings.platform not in settings.platforms:
        raise SettingsError(f"JOTKEEP_PLATFORM: {settings.platform} is not set up")
    # A path in config.toml starts at the home, and one in the environment where the shell is.
    start = Path.cwd() if os.environ.get("JOTKEEP_VAULT") else home
    vault = start / _expanded("JOTKEEP_VAULT", settings.vault)
    for name, folder in ((HOME, home), ("JOTKEEP_VAULT", vault)):
        if os.path.exists(folder) and not os.path.isdir(folder):  # noqa: PTH110, PTH112 (no raise)
            raise SettingsError(f"{name}: {folder} is a file, and should be a folder")
    return settings.model_copy(update={"home": home, "vault": vault})


def _check_matrix(settings: Settings) -> None:
    needed = {
        "MATRIX_USER_ID, the bot's own account": settings.matrix_user,
        "MATRIX_PASSWORD or MATRIX_ACCESS_TOKEN": settings.matrix_password or settings.matrix_token,
        "MATRIX_OWNER_ID, your account": settings.matrix_owner,
    }
    if missing := [name for name, value in needed.items() if not value]:
        raise SettingsError(f"MATRIX_HOMESERVER needs {'; '.join(missing)}")
    if settings.matrix_password and settings.matrix_token:
        raise SettingsError("Set only one of MATRIX_PASSWORD and MATRIX_ACCESS_TOKEN")
    if settings.matrix_user == settings.matrix_owner:
        raise SettingsError("MATRIX_USER_ID: the bot needs an account of its own, not the owner's")


def _expanded(name: str, path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise SettingsError(f"{name}: {path} names no user's home; did you mean ~/?") from None


def config_text(path: Path) -> str:
    """With plain line ends, and empty if there is no such file."""
    try:
        # A line pasted from a web page often has no-break spaces in it.
        lines = read_text(path.read_bytes()).replace("\xa0", " ").splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise SettingsError(f"{path}: {error.strerror}") from None
    return "".join(f"{line}\n" for line in lines)


def _read_config(path: Path) -> dict[str, Any]:
    return config_values(config_text(path), path)


def config_values(text: str, path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f'{path}: {error}. A line should read: name = "value"') from None
    values = {}
    for key, holder, last in keys_in(table):
        if (name := name_of(key)) is None:
            hint = f" Did you mean {key_of(near)}?" if (near := name_near(key)) else ""
            raise SettingsError(f"{path}: there is no setting “{key}”.{hint}")
        if (value := holder[last]) != "":
            values[name] = ",".join(map(str, value)) if isinstance(value, list) else value
    return values


def keys_in(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, dict[str, Any], str]]:
    """Each key with its tables' names before it, the table that holds it, and its name there."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from keys_in(value, f"{prefix}{key}_")
        else:
            yield f"{prefix}{key}", table, key


def key_of(name: str) -> str:
    """Keys are the variables' names in any letter case, and may leave out JOTKEEP_."""
    return name.upper().replace("-", "_").removeprefix(_PREFIX).lower()


def name_of(key: str) -> str | None:
    return next((name for name in NAMES if key_of(name) == key_of(key)), None)


def name_near(key: str, likeness: float = 0.6) -> str | None:
    near = get_close_matches(key_of(key), map(key_of, NAMES), 1, likeness)
    return name_of(near[0]) if near else None
