"""Set-up without questions: from the flags to the changes that they stand for."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bot.doctor.addresses import host_of
from bot.settings import SettingsError, in_environment, listed
from bot.setup import presets
from bot.setup.config_file import ConfigFile
from bot.setup.parts import MAIL, MODEL, PARTS, calendar_source, cleaned, token_in
from memory.vault.markdown.encoding import read_text, readable
from mind.endpoint.provider import OPENAI_URL, Provider

_SECRETS = ("TELEGRAM_BOT_TOKEN", "OPENAI_API_KEY", "JOTKEEP_MAIL_PASSWORD")
_LONGEST_SECRET = 64_000


@dataclass(frozen=True)
class Flags:
    values: dict[str, str | None]  # by the variables' names; None where the flag is absent
    provider: str | None = None
    calendars: Sequence[str] = ()
    off: Sequence[str] = ()

    @property
    def are_given(self) -> bool:
        has_values = any(value is not None for value in self.values.values())
        return has_values or bool(self.provider or self.calendars or self.off)


def changes_of(flags: Flags, config: ConfigFile) -> dict[str, str]:
    """Raises SettingsError."""
    # Bytes that the shell's locale cannot read arrive as surrogates, which no file can hold.
    if any(
        readable(one) != one for one in (*filter(None, flags.values.values()), *flags.calendars)
    ):
        raise SettingsError("A flag is not text in this shell's encoding. Set LANG to C.UTF-8.")
    changes = {
        name: cleaned(_fetched(name, value) if name in _SECRETS else value)
        for name, value in flags.values.items()
        if value is not None
    }
    # More often an unset shell variable than a wish.
    if empty := next((name for name in _SECRETS if changes.get(name) == ""), None):
        raise SettingsError(f"{empty}: it is empty. To turn a thing off, use --off.")
    if "TELEGRAM_BOT_TOKEN" in changes:
        changes["TELEGRAM_BOT_TOKEN"] = token_in(changes["TELEGRAM_BOT_TOKEN"])
    if (vault := changes.get("JOTKEEP_VAULT")) and not vault.startswith("~"):
        changes["JOTKEEP_VAULT"] = str(Path(vault).absolute())
    if flags.calendars:
        changes["JOTKEEP_CALENDARS"] = ",".join(_calendars(flags.calendars))
    if flags.provider or changes.keys() & MODEL.names:
        changes = _model(flags.provider, changes, config) | changes
    if changes.keys() & MAIL.names:
        changes = _mail(changes, config) | changes
    for word in listed(",".join(flags.off).lower()):
        if (part := PARTS.get(word) or PARTS.get(f"{word}s")) is None:
            raise SettingsError(f"--off takes one of: {', '.join(PARTS)}")
        if any(changes.get(name) for name in part.names):
            raise SettingsError(f"--off {word} contradicts the flags that set it up")
        changes |= part.off
    return changes


def _fetched(name: str, value: str) -> str:
    """A secret given as env:NAME, file:PATH or - stays out of `ps` and the shell's history."""
    way, _, place = value.partition(":")
    if way == "env":
        if not os.environ.get(place):
            raise SettingsError(f"{name}: the variable named after env: is not set")
        return os.environ[place]
    if value == "-":
        if sys.stdin is None or sys.stdin.isatty():
            raise SettingsError(f"{name}: - reads from a pipe, and there is none")
        return read_text(sys.stdin.buffer.readline(_LONGEST_SECRET))
    if way == "file":
        try:
            with Path(place).expanduser().open("rb") as file:
                return read_text(file.read(_LONGEST_SECRET))
        except (OSError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or "no such user"
            raise SettingsError(f"{name}: cannot read {place}: {cause.lower()}") from None
    return value


def _calendars(given: Sequence[str]) -> list[str]:
    sources = []
    for one in given:
        fetched = one if one.startswith("file://") else _fetched("JOTKEEP_CALENDARS", one)
        # What is fetched is a list, as the variable is.
        sources += [one.removeprefix("file://")] if fetched == one else listed(fetched)
    if any("BEGIN:VCALENDAR" in source for source in sources):
        raise SettingsError(
            "--calendar: file: is for a file of links. Give an .ics file's path bare."
        )
    if not all(map(cleaned, sources or [""])):
        raise SettingsError("--calendar: it is empty. To have none, use --off calendars.")
    return list(dict.fromkeys(calendar_source(cleaned(source)) for source in sources))


def _model(provider: str | None, changes: dict[str, str], config: ConfigFile) -> dict[str, str]:
    """What the flags leave unsaid."""
    implied = {}
    before = config.get("OPENAI_BASE_URL") or OPENAI_URL
    url = changes.get("OPENAI_BASE_URL", before) or OPENAI_URL
    preset = None
    if provider:
        known = {one.value: one for one in Provider if one is not Provider.UNKNOWN}
        if provider.lower() not in known:
            raise SettingsError(
                f"--provider takes one of: {', '.join(known)}. Or give --model-url."
            )
        preset = presets.MODELS[known[provider.lower()]]
        if "OPENAI_BASE_URL" not in changes:
            url = in_environment().get("OPENAI_BASE_URL", preset.url)
            implied["OPENAI_BASE_URL"] = "" if url == OPENAI_URL else url
    has_moved = host_of(url) != host_of(before)
    if has_moved:
        implied["OPENAI_API_KEY"] = ""  # one server's key is never sent to another
    if preset and (has_moved or not config.get("JOTKEEP_MODEL")):
        implied["JOTKEEP_MODEL"] = preset.model
    after = implied | changes
    if not after.get("JOTKEEP_MODEL", config.get("JOTKEEP_MODEL")):
        raise SettingsError("Name the model with --model. To have none, use --off model.")
    if (
        preset
        and preset.needs_key
        and not after.get("OPENAI_API_KEY", config.get("OPENAI_API_KEY"))
    ):
        raise SettingsError(f"{preset.title} needs a key: give --model-key env:NAME")
    return implied


def _mail(changes: dict[str, str], config: ConfigFile) -> dict[str, str]:
    before = config.get("JOTKEEP_MAIL_FROM")
    sender = changes.get("JOTKEEP_MAIL_FROM", before)
    if not sender:
        raise SettingsError("Give your address with --mail-from. To have none, use --off mail.")
    servers = ("JOTKEEP_SMTP_URL", "JOTKEEP_IMAP_URL")
    preset = presets.mail_preset(sender)
    has_servers = any(map(config.get, servers))
    # Whoever names one server has made their choice: no preset adds the other.
    is_chosen = bool((changes.keys() | in_environment().keys()) & set(servers))
    if is_chosen or (has_servers and preset == presets.mail_preset(before)):
        return {}
    if preset is None and (has_servers or "JOTKEEP_MAIL_PASSWORD" in changes):
        raise SettingsError("That address has no preset: give --smtp-url, --imap-url or both")
    if preset is None:
        return {}
    if not changes.get("JOTKEEP_MAIL_PASSWORD") and "JOTKEEP_MAIL_PASSWORD" not in in_environment():
        raise SettingsError(f"{preset.title} needs --mail-password. {preset.hint}".strip())
    return dict(zip(servers, (preset.smtp, preset.imap), strict=True))
