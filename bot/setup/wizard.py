"""Set-up by questions. Each step is saved as it ends, so stopping loses only the one under way."""

import getpass
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.console import printable
from bot.doctor.addresses import host_of, shown_source
from bot.settings import SettingsError, faults_in, in_environment, listed
from bot.setup import parts, presets
from bot.setup.config_file import ConfigFile
from bot.setup.parts import calendar_source, cleaned, token_in
from mind.endpoint.provider import OPENAI_URL, Endpoint

Now = Callable[[str], str]  # gives a setting as it stands, or as it was typed in a failed try

NONE = "none"


class SkippedError(Exception):
    """Something that the step needs was left empty."""


@dataclass(frozen=True)
class _Step:
    part: parts.Part
    ask: Callable[[Now], dict[str, str]]
    about: str
    is_usual: bool = False  # so usual that it starts without a yes


def walk_through(config: ConfigFile, *, check: bool) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401 (with it, the arrow keys edit an answer)

    print("Every step can be skipped, and Ctrl-C keeps those that are finished.")
    print(f"Matrix works as well as Telegram, or instead: it is {parts.MATRIX_BY_HAND}.")
    for number, step in enumerate(_STEPS, 1):
        print(f"\n{number} of {len(_STEPS)}: {step.part.title}")
        try:
            _take(step, config, check)
        except SkippedError:
            print("Skipped.")


def _take(step: _Step, config: ConfigFile, check: bool) -> None:
    part = step.part
    if shown := part.shown(config.settings()):
        is_outside = part.names[0] in in_environment()
        print(f"Now: {printable(shown)}{', from the environment' * is_outside}")
        choice = choose("What now?", "keep", "change", "off")
        if choice == "off":
            _save(config, part.off, "Turned off.")
        if choice != "change":
            return
        if step.is_usual:
            print(step.about)
    else:
        print(step.about)
        if not step.is_usual and choose("Set it up?", "no", "yes") == "no":
            return
    _save(config, _checked_answers(step, config, check), "Saved.")


def _checked_answers(step: _Step, config: ConfigFile, check: bool) -> dict[str, str]:
    answers: dict[str, str] = {}

    def now(name: str) -> str:
        return answers[name] if name in answers else config.get(name)

    while True:
        answers = step.ask(now)
        try:
            settings = config.settings(answers)
        except SettingsError as error:
            print(f"✗ {error}.")
            continue
        if not check or parts.passes([step.part], settings):
            return answers
        match choose("What now?", "try again", "keep anyway", "skip"):
            case "keep anyway":
                return answers
            case "skip":
                raise SkippedError


def _save(config: ConfigFile, changes: dict[str, str], done: str) -> None:
    try:
        config.settings(changes)
    except SettingsError as error:  # the environment holds a part of it
        print(f"✗ Left as it is: {error}. Unset the environment's variables first.")
        return
    parts.save(config, changes)
    print(done)


def ask_telegram(now: Now) -> dict[str, str]:
    name = "TELEGRAM_BOT_TOKEN"
    return {name: ask("Token", name, now(name), secret=True)}


def ask_model(now: Now) -> dict[str, str]:
    is_set = bool(now("JOTKEEP_MODEL"))
    before = Endpoint(now("JOTKEEP_MODEL"), now("OPENAI_BASE_URL"))
    providers, titles = list(presets.MODELS), [one.title for one in presets.MODELS.values()]
    provider = providers[
        pick("Provider", titles, providers.index(before.provider) if is_set else None)
    ]
    preset, is_same = presets.MODELS[provider], is_set and provider is before.provider
    usual = before.url if is_same else in_environment().get("OPENAI_BASE_URL", preset.url)
    url = ask("Address", "OPENAI_BASE_URL", usual)
    if preset.hint:
        print(preset.hint)
    model = ask("Model name", "JOTKEEP_MODEL", before.model if is_same else preset.model)
    # One server's key is never offered to another.
    known = now("OPENAI_API_KEY") if host_of(url) == host_of(before.url) else ""
    key = ask("API key", "OPENAI_API_KEY", known, secret=True, needed=preset.needs_key)
    return {
        "JOTKEEP_MODEL": model,
        "OPENAI_BASE_URL": "" if url == OPENAI_URL else url,
        "OPENAI_API_KEY": key,
    }


def ask_mail(now: Now) -> dict[str, str]:
    sender = ask(
        "Your address, as Alex Kim <alex@example.org>",
        "JOTKEEP_MAIL_FROM",
        now("JOTKEEP_MAIL_FROM"),
    )
    before = now("JOTKEEP_SMTP_URL"), now("JOTKEEP_IMAP_URL")
    smtp, imap = before
    if _domain(sender) != _domain(now("JOTKEEP_MAIL_FROM")) or not any(before):
        preset = presets.mail_preset(sender) or _ask_host()
        print(f"{preset.title}. {preset.hint}".strip())
        smtp = in_environment().get("JOTKEEP_SMTP_URL", preset.smtp)
        imap = in_environment().get("JOTKEEP_IMAP_URL", preset.imap)
    smtp = ask("Server for sending", "JOTKEEP_SMTP_URL", smtp, needed=False)
    imap = ask("Server for reading", "JOTKEEP_IMAP_URL", imap, needed=False)
    password = ""
    if smtp or imap:
        known = now("JOTKEEP_MAIL_PASSWORD") if smtp == before[0] or imap == before[1] else ""
        password = ask("Password", "JOTKEEP_MAIL_PASSWORD", known, secret=True, needed=False)
    return {
        "JOTKEEP_MAIL_FROM": sender,
        "JOTKEEP_SMTP_URL": smtp,
        "JOTKEEP_IMAP_URL": imap,
        "JOTKEEP_MAIL_PASSWORD": password,
    }


def _domain(address: str) -> str:
    return address.rpartition("@")[2].rstrip("> ").lower()


def _ask_host() -> presets.MailPreset:
    hint = "Its help pages name them: write them as smtps://host and imaps://host."
    hosts = [presets.MailPreset("Other servers", "", "", "", hint), *presets.MAIL]
    return hosts[pick("Who hosts that address?", [host.title for host in hosts], 0)]


def ask_calendars(now: Now) -> dict[str, str]:
    sources = [
        source
        for source in listed(now("JOTKEEP_CALENDARS"))
        if choose(f"{shown_source(source)}:", "keep", "remove") == "keep"
    ]
    print(
        "Give an .ics file, a private link (in Google Calendar's settings: “Secret address in\n"
        "iCal format”), or a CalDAV address with its login (https://user:password@host/path/)."
    )
    while typed := ask("Another" if sources else "Calendar", secret=True, needed=False):
        try:
            sources.append(calendar_source(typed))
        except SettingsError as error:
            print(f"✗ {error}")
        else:
            print(f"Added {shown_source(sources[-1])}.")
    return {"JOTKEEP_CALENDARS": ",".join(dict.fromkeys(sources))}


_STEPS = (
    _Step(
        parts.TELEGRAM,
        ask_telegram,
        "You need a bot of your own, which takes a minute:\n"
        "  1. In Telegram, open https://t.me/BotFather and send /newbot\n"
        "  2. Give it any name, and then a username that ends in “bot”.\n"
        "  3. Copy the token in its answer, which looks like 123456:ABC-def.",
        is_usual=True,
    ),
    _Step(
        parts.MODEL,
        ask_model,
        "It works without one, in English, and no message leaves this machine. With one it\n"
        "understands more, in any language, and your messages go to the model's provider.",
    ),
    _Step(
        parts.MAIL,
        ask_mail,
        "With your account it sends a draft when you tap Send, and notices unanswered mail.",
    ),
    _Step(
        parts.CALENDARS,
        ask_calendars,
        "It reads them for the morning's briefing, and never changes them.",
    ),
)


def ask(
    question: str, name: str = "", default: str = "", *, secret: bool = False, needed: bool = True
) -> str:
    """Until the answer suits the setting `name`. Enter takes the default."""
    if not default:
        hint = "Enter skips" if needed else "Enter for none"
    else:
        hint = "Enter keeps the last one" if secret else _without_login(default)
        hint += "" if needed else f"; or {NONE}"
    prompt = f"{question}{' (typed unseen)' * secret} [{hint}]: "
    while True:
        try:
            answer = cleaned(getpass.getpass(prompt) if secret else input(prompt)) or default
        except UnicodeDecodeError:
            print("✗ That is not text in this terminal's encoding.")
            continue
        answer = token_in(answer) if name == "TELEGRAM_BOT_TOKEN" else answer
        if not answer and needed:
            raise SkippedError
        if not answer or (answer.lower() == NONE and not needed):
            return ""
        if not (fault := faults_in({name: answer}).get(name)):
            return answer
        print(f"✗ That will not do: {fault}.")
        if answer == default:
            return ask(question, name, secret=secret, needed=needed)


def _without_login(default: str) -> str:
    is_private = default.startswith("http") and ("@" in default or "?" in default)
    return host_of(default) if is_private else default


def choose(question: str, *choices: str) -> str:
    """By a word or its beginning. Enter takes the first."""
    while True:
        answer = cleaned(input(f"{question} {' / '.join(choices)} [{choices[0]}]: ")).lower()
        if found := next((one for one in choices if one.startswith(answer)), None):
            return found
        print(f"Type one of: {', '.join(choices)}. Its first letter is enough.")


def pick(question: str, titles: Sequence[str], default: int | None = None) -> int:
    """From a numbered list, by number or name."""
    for number, title in enumerate(titles, 1):
        print(f"{number:>3}. {title}")
    while True:
        answer = ask(question, default="" if default is None else titles[default]).lower()
        fitting = [
            index
            for index, title in enumerate(titles)
            if answer.rstrip(".") == str(index + 1) or title.lower().startswith(answer)
        ]
        if len(fitting) == 1:
            return fitting[0]
        print(f"Type a number from 1 to {len(titles)}.")
