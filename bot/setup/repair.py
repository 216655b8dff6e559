"""Making a config.toml load again. What cannot be repaired stays in it as a comment."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import tomlkit
from tomlkit.items import Item

from bot.settings import (
    SettingsError,
    config_values,
    faults_in,
    in_environment,
    key_of,
    keys_in,
    name_near,
    name_of,
    settings_from,
)

_ASIDE = "# Set aside by jotkeep setup: "
# As a shell, an .env file, YAML or a word processor would have it.
_LOOSE = re.compile(r"\s*(?:export\s+)?([A-Za-z][\w.-]*)\s*[=:]\s*+(.*?)(\s++#.*)?\s*+")
_QUOTES = "\"'“”„‘’«»"
_SURE = 0.85  # how alike a misspelt key must be to its setting
# Without its address, a key would go to OpenAI or Telegram in place of the owner's own server.
_NEEDS_ITS_ADDRESS = {
    "JOTKEEP_MODEL": ("OPENAI_BASE_URL", r"(?i)(base|openai|model|ollama).{0,9}(url|host)"),
    "TELEGRAM_BOT_TOKEN": ("TELEGRAM_API_URL", r"(?i)(telegram|api).{0,9}url"),
}


@dataclass
class Repair:
    """`steps` name lines and keys, and never a value: that may be a secret."""

    text: str
    path: Path
    steps: list[str] = field(default_factory=list)
    _lost: str = ""

    def mend(self) -> None:
        self._syntax()
        self._names()
        self._values()
        for name, (address, sign) in _NEEDS_ITS_ADDRESS.items():
            has_address = address in config_values(self.text, self.path) | in_environment()
            if re.search(sign, self._lost) and not has_address:
                self._set_aside(name, "its server's address was set aside")
        self._combinations()

    def _syntax(self) -> None:
        lines = self.text.splitlines()
        requoted = set()
        while (number := _first_broken(lines)) is not None:
            line = lines[number]
            if number not in requoted and (better := _requoted(line)) and better != line:
                lines[number] = better
                requoted.add(number)
            else:
                lines[number] = _ASIDE + "".join(filter(str.isprintable, line))
                self._lost += f"{line}\n"
                requoted.discard(number)
                self.steps.append(f"Set line {number + 1} aside: it is broken, or a repeat.")
        self.steps += [f'Write line {n + 1} as name = "value".' for n in sorted(requoted)]
        self.text = "".join(f"{line}\n" for line in lines)

    def _names(self) -> None:
        document = tomlkit.parse(self.text)
        taken = {name_of(key) for key, _, _ in keys_in(document)}
        # Taking out a dotted key can leave the others' tables stale, so each is looked up anew.
        while unknown := next((one for one in keys_in(document) if not name_of(one[0])), None):
            key, holder, last = unknown
            value = tomlkit.item(holder[last])
            del holder[last]
            if (name := name_near(key, _SURE)) and name not in taken:
                document[key_of(name)] = value
                taken.add(name)
                self.steps.append(f"Rename “{key}” to {key_of(name)}.")
                aside = ""
            else:
                aside = self._comment(key, value, "there is no such setting")
            document = tomlkit.parse(self._keep(document, aside))

    def _values(self) -> None:
        values = config_values(self.text, self.path)
        for name, fault in faults_in(values).items():
            if type(values[name]) is int and not faults_in({name: str(values[name])}):
                document = tomlkit.parse(self.text)
                for _, holder, last in _keys_of(name, document):
                    holder[last] = str(values[name])
                self._keep(document, "")
                self.steps.append(f"Put the value of {key_of(name)} in quotes.")
            else:
                self._set_aside(name, fault)

    def _combinations(self) -> None:
        culprits = {
            "JOTKEEP_MODEL": ["JOTKEEP_MODEL"],
            "JOTKEEP_MAIL_FROM": ["JOTKEEP_SMTP_URL", "JOTKEEP_IMAP_URL"],
            "JOTKEEP_VAULT": ["JOTKEEP_VAULT"],
        }
        for sign, names in culprits.items():  # in the order in which loading meets them
            try:
                values = config_values(self.text, self.path) | in_environment()
                settings_from(values, self.path.parent)
            except SettingsError as error:
                for name in names if sign in str(error) else ():
                    self._set_aside(name, str(error))

    def _set_aside(self, name: str, reason: str) -> None:
        while found := next(_keys_of(name, document := tomlkit.parse(self.text)), None):
            key, holder, last = found
            value = tomlkit.item(holder[last])
            del holder[last]
            self._keep(document, self._comment(key, value, reason))

    def _comment(self, key: str, value: Item, reason: str) -> str:
        self.steps.append(f"Set “{key}” aside: {reason}.")
        self._lost += f"{key}\n"
        written = f"{key} = {value.as_string()} {value.trivia.comment}".strip()
        return "".join(f"{_ASIDE}{line}\n" for line in written.splitlines())

    def _keep(self, document: tomlkit.TOMLDocument, comment: str) -> str:
        self.text = tomlkit.dumps(document) + comment
        return self.text


def _keys_of(
    name: str, document: tomlkit.TOMLDocument
) -> Iterator[tuple[str, dict[str, object], str]]:
    return (one for one in list(keys_in(document)) if name_of(one[0]) == name)


def _first_broken(lines: list[str]) -> int | None:
    """The line after the longest beginning that parses. A parser's own guess may be far past it."""
    for length in range(len(lines), -1, -1):
        try:
            tomllib.loads("\n".join(lines[:length]))
        except tomllib.TOMLDecodeError:
            continue
        return None if length == len(lines) else length
    return None


def _requoted(line: str) -> str | None:
    found = _LOOSE.fullmatch(line)
    if found is None or found[2].startswith(("[", "{", "//")):
        return None
    value = found[2].removesuffix(",").removesuffix(";").strip(_QUOTES)
    return f"{found[1]} = {tomlkit.string(value).as_string()}{found[3] or ''}"
