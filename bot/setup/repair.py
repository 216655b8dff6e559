"""Making a config.toml load again, line by line. What cannot be repaired stays as a comment."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

import tomlkit

from bot.settings import (
    NAMES,
    SettingsError,
    config_values,
    faults_in,
    in_environment,
    key_of,
    keys_in,
    name_of,
    settings_from,
)

_ASIDE = "# Set aside by jotkeep setup: "
# As a shell, an .env file, YAML or a word processor would have it.
_LOOSE = re.compile(r'\s*(?:export\s+)?([A-Za-z][\w.-]*|"[\w .-]+")\s*[=:]\s*+(.*?)(\s++#.*)?\s*+')
_HEADING = re.compile(r"\s*\[\s*([^]\s]+)\s*].*")
_QUOTES = "\"'“”„‘’«»"
_SURE = 0.85  # how alike a misspelt key must be to its setting
# Under [telegram], a key leaves out that part of its name.
_KEYS = sorted({key for name in NAMES for key in (key_of(name), key_of(name).split("_", 1)[-1])})
_TABLES = sorted({name.partition("_")[0].lower() for name in (*NAMES, *map(key_of, NAMES))})
# Without its address, a key would go to OpenAI or Telegram in place of the owner's own server.
_NEEDS_ITS_ADDRESS = {
    "JOTKEEP_MODEL": ("OPENAI_BASE_URL", r"(?i)(base|openai|model|ollama).{0,9}(url|host)"),
    "TELEGRAM_BOT_TOKEN": ("TELEGRAM_API_URL", r"(?i)(telegram|api).{0,9}url"),
}


class Repair:
    """`steps` name lines and keys, and never a value that may be a secret."""

    def __init__(self, text: str, path: Path) -> None:
        self.steps: list[str] = []
        self._lines = text.splitlines()
        self._path = path
        self._set_aside = ""
        self._unwanted: dict[str, str] = {}  # sound settings that have to go, and why

    def mended(self) -> str:
        while True:
            while (number := self._first_wrong(self._lines)) is not None:
                self._mend(number)
            text = "".join(f"{line}\n" for line in self._lines)
            unwanted = dict(self._conflicts(text))
            if unwanted.keys() <= self._unwanted.keys():
                return text
            self._unwanted |= unwanted

    def _mend(self, number: int) -> None:
        before, line, after = self._lines[:number], self._lines[number], self._lines[number + 1 :]
        for better, step in _rewritings(line):
            wrong = self._first_wrong([*before, better, *after])
            if (wrong is None or wrong > number) and not self._is_set_elsewhere(better, number):
                self._lines[number] = better
                self.steps.append(f"In line {number + 1}, {step}.")
                return
        if self._rename_table(number):
            return
        setting = _first_setting([line, *after])
        fault = self._fault([*before, *setting])
        for at, one in enumerate(setting, number):
            self._lines[at] = _ASIDE + "".join(filter(str.isprintable, one))
        self._set_aside += f"{line}\n{fault}\n"
        self.steps.append(f"Set line {number + 1} aside: {fault}.")

    def _rename_table(self, number: int) -> bool:
        """Corrects the [heading] above a line, if that mends the line."""
        lines = list(self._lines)
        tables = {n: found[1] for n, one in enumerate(lines) if (found := _HEADING.fullmatch(one))}
        above = max((n for n in tables if n < number), default=None)
        if above is None or (setting := _LOOSE.fullmatch(lines[number])) is None:
            return False
        for near in get_close_matches(tables[above].lower(), _TABLES, 1, _SURE):
            if near in tables.values() or self._is_set_elsewhere(f"{near}_{setting[1]}", number):
                continue
            lines[above] = lines[above].replace(tables[above], near, 1)
            if (wrong := self._first_wrong(lines)) is None or wrong > number:
                self._lines = lines
                self.steps.append(f"In line {above + 1}, rename “{tables[above]}” to {near}.")
                return True
        return False

    def _is_set_elsewhere(self, line: str, number: int) -> bool:
        """A guess must not override what another line says under another spelling."""
        name = name_of(line.partition(" ")[0])
        others = (_LOOSE.fullmatch(one) for n, one in enumerate(self._lines) if n != number)
        return bool(name) and any(one and name_of(one[1].strip('"')) == name for one in others)

    def _first_wrong(self, lines: list[str]) -> int | None:
        """The line after the longest sound beginning. A parser's own guess may be far past it."""
        length = next(n for n in range(len(lines), -1, -1) if not self._fault(lines[:n]))
        return length if length < len(lines) else None

    def _fault(self, lines: list[str]) -> str | None:
        text = "\n".join(lines)
        try:
            keys = [key for key, _, _ in keys_in(tomllib.loads(text))]
        except tomllib.TOMLDecodeError:
            return "it is broken, or a repeat"
        if unknown := [key for key in keys if not name_of(key)]:
            return f"there is no setting “{unknown[0]}”"
        values = config_values(text, self._path)
        faults = faults_in(values) | self._unwanted
        return next((f"{name}: {faults[name]}" for name in values if name in faults), None)

    def _conflicts(self, text: str) -> Iterator[tuple[str, str]]:
        values = config_values(text, self._path) | in_environment()
        for name, (address, sign) in _NEEDS_ITS_ADDRESS.items():
            if re.search(sign, self._set_aside) and address not in values:
                yield name, "its server's address was set aside"
        try:
            settings_from(values, self._path.parent)
        except SettingsError as error:
            yield from ((name, str(error)) for name in error.culprits)


def _first_setting(lines: list[str]) -> list[str]:
    """The first line, with all that its value runs over."""
    for length in range(1, len(lines) + 1):
        with suppress(tomllib.TOMLDecodeError):
            tomllib.loads("\n".join(lines[:length]))
            return lines[:length]
    return lines[:1]


def _rewritings(line: str) -> Iterator[tuple[str, str]]:
    """What the line may have been meant to be, each with the step that leads there."""
    if (found := _LOOSE.fullmatch(line)) is None:
        return
    key, typed, comment = found[1].strip('"'), found[2], found[3] or ""
    values = [typed]
    if not (typed.startswith(("[", "{", "//", '"""', "'''")) or typed in ("true", "false")):
        bare = typed.removesuffix(",").removesuffix(";").strip(_QUOTES)
        values.append(tomlkit.string(bare).as_string())
    for value in values:
        yield f"{key} = {value}{comment}", 'write it as name = "value"'
    for near in [] if name_of(key) else get_close_matches(key_of(key), _KEYS, 1, _SURE):
        for value in values:
            yield f"{near} = {value}{comment}", f"rename “{key}” to {near}"
