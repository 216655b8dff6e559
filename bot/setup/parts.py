"""The four things that can be set up, and what both ways of doing so tell the owner."""

import asyncio
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from bot.doctor.addresses import host_of, shown_source
from bot.doctor.connections import connection_checks
from bot.doctor.finding import run_checks
from bot.settings import Settings, SettingsError, in_environment, settings_from
from bot.setup.config_file import Changes, ConfigFile

_SIGNS = {"ok": "✓", "note": "!", "problem": "✗"}
MATRIX_BY_HAND = "set by hand: see docs/matrix.md"


@dataclass(frozen=True)
class Part:
    title: str
    names: tuple[str, ...]  # those that turning it off empties
    shown: Callable[[Settings], str | None]  # None while it is off
    checks: tuple[str, ...]  # by their names in the doctor's report
    also: tuple[str, ...] = ()  # other settings that bear on its check

    @property
    def off(self) -> dict[str, str]:
        return dict.fromkeys(self.names, "")


def _telegram(settings: Settings) -> str | None:
    token = settings.telegram_token
    # What comes before the colon is the bot's public id.
    return f"bot {token.get_secret_value().partition(':')[0]}" if token else None


def _model(settings: Settings) -> str | None:
    endpoint = settings.endpoint
    return f"{endpoint.model} at {host_of(endpoint.url)}" if endpoint else None


def _mail(settings: Settings) -> str | None:
    hosts = [host_of(url) for url in (settings.smtp_url, settings.imap_url) if url]
    return settings.mail_from and f"{settings.mail_from} ({', '.join(hosts) or 'no server'})"


TELEGRAM = Part(
    "Telegram", ("TELEGRAM_BOT_TOKEN",), _telegram, ("telegram",), ("TELEGRAM_API_URL",)
)
MODEL = Part("Model", ("JOTKEEP_MODEL", "OPENAI_BASE_URL", "OPENAI_API_KEY"), _model, ("model",))
MAIL = Part(
    "Mail",
    ("JOTKEEP_MAIL_FROM", "JOTKEEP_SMTP_URL", "JOTKEEP_IMAP_URL", "JOTKEEP_MAIL_PASSWORD"),
    _mail,
    ("smtp", "imap"),
)
CALENDARS = Part(
    "Calendars",
    ("JOTKEEP_CALENDARS",),
    lambda settings: ", ".join(map(shown_source, settings.calendar_sources)) or None,
    ("calendar",),
)
PARTS = {"telegram": TELEGRAM, "model": MODEL, "mail": MAIL, "calendars": CALENDARS}


def passes(parts: Iterable[Part], settings: Settings) -> bool:
    """Try their connections, and say how each went."""
    checks = [check for part in parts for check in connection_checks(settings, *part.checks)]
    if checks:
        print("Checking…", flush=True)
    findings = asyncio.run(run_checks(checks))
    for finding in findings:
        sentence = settings.without_secrets(finding.sentence)
        print(f"{_SIGNS[finding.state]} {sentence} {finding.advice}".rstrip())
    return all(finding.state != "problem" for finding in findings)


def save(config: ConfigFile, changes: Changes) -> None:
    config.save(changes)
    environment = in_environment()
    # A key that lies in the environment turns nothing on, so it undoes no turning off.
    is_model_on = bool(config.get("JOTKEEP_MODEL"))
    for name, value in changes.items():
        if environment.get(name, value) != value and (is_model_on or name not in MODEL.names):
            print(f"! {name} is set in the environment, and overrides config.toml. Unset it.")
    try:
        settings_from(config.values, config.home)
    except SettingsError as error:
        print(f"! These settings load only with this shell's variables. Without them: {error}.")


def token_in(pasted: str) -> str:
    """People paste the words around it too, or the "bot" from an address."""
    found = re.findall(r"\d{5,}:[A-Za-z0-9_-]{20,}", pasted)
    return found[0] if len(set(found)) == 1 else pasted


def cleaned(typed: str) -> str:
    """As config.toml would give it back, without what a paste brings along."""
    text = "".join(filter(str.isprintable, " ".join(typed.replace("\xa0", " ").splitlines())))
    return text.strip()


def calendar_source(typed: str) -> str:
    """In a form that holds wherever the bot is started. Raises SettingsError."""
    if "://" in typed:
        return typed.replace(",", "%2C")
    typed = typed.strip("'\"")  # as a file dragged into a terminal comes
    path = typed if typed.startswith("~") else str(Path(typed).absolute())
    if "," in path:
        raise SettingsError("A calendar file cannot have a comma in its path. Give one at a time.")
    return path
