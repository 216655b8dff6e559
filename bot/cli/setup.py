"""`jotkeep setup`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from tomlkit.exceptions import TOMLKitError

from bot.console import CommandError, printable
from bot.settings import SettingsError, faults_in, find_home, in_environment
from bot.setup import parts
from bot.setup.config_file import ConfigFile
from bot.setup.flags import Flags, changes_of
from bot.setup.repair import Repair
from bot.setup.summary import show_summary
from bot.setup.wizard import choose, walk_through
from memory.vault import layout


def _flag(panel: str, metavar: str, purpose: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=purpose, rich_help_panel=panel)


def setup(
    telegram_token: Annotated[str | None, _flag("Telegram", "SECRET", "From @BotFather.")] = None,
    telegram_owner: Annotated[str | None, _flag("Telegram", "ID", "Skips pairing.")] = None,
    telegram_url: Annotated[str | None, _flag("Telegram", "URL", "Your own API server.")] = None,
    provider: Annotated[
        str | None,
        _flag("Model", "NAME", "openai, anthropic, gemini, openrouter, ollama or llama.cpp."),
    ] = None,
    model: Annotated[
        str | None, _flag("Model", "NAME", "As the provider names it.", "--model")
    ] = None,
    model_url: Annotated[str | None, _flag("Model", "URL", "Any compatible server.")] = None,
    model_key: Annotated[str | None, _flag("Model", "SECRET", "The API key.")] = None,
    mail_from: Annotated[
        str | None, _flag("Mail", "ADDRESS", "Yours. A large provider's needs no servers.")
    ] = None,
    smtp_url: Annotated[str | None, _flag("Mail", "URL", "Such as smtps://host.")] = None,
    imap_url: Annotated[str | None, _flag("Mail", "URL", "Such as imaps://host.")] = None,
    mail_password: Annotated[str | None, _flag("Mail", "SECRET", "An app password.")] = None,
    calendar: Annotated[
        list[str] | None,
        _flag("Other", "SECRET", "An .ics file or link, or CalDAV. Repeat it to name them all."),
    ] = None,
    vault: Annotated[str | None, _flag("Other", "FOLDER", "Where the notes are kept.")] = None,
    timezone: Annotated[str | None, _flag("Other", "ZONE", "Such as Europe/Madrid.")] = None,
    off: Annotated[
        list[str] | None, _flag("Other", "PART", "Turn off telegram, model, mail or calendars.")
    ] = None,
    no_check: Annotated[bool, typer.Option("--no-check", help="Contact no server.")] = False,
    mend: Annotated[
        bool, typer.Option("--mend", help="Make a broken config.toml load, without asking.")
    ] = False,
) -> None:
    values = {
        "TELEGRAM_BOT_TOKEN": telegram_token,
        "TELEGRAM_OWNER_ID": telegram_owner,
        "TELEGRAM_API_URL": telegram_url,
        "JOTKEEP_MODEL": model,
        "OPENAI_BASE_URL": model_url,
        "OPENAI_API_KEY": model_key,
        "JOTKEEP_MAIL_FROM": mail_from,
        "JOTKEEP_SMTP_URL": smtp_url,
        "JOTKEEP_IMAP_URL": imap_url,
        "JOTKEEP_MAIL_PASSWORD": mail_password,
        "JOTKEEP_VAULT": vault,
        "JOTKEEP_TIMEZONE": timezone,
    }
    _set_up(Flags(values, provider, calendar or (), off or ()), check=not no_check, mend=mend)


def _set_up(flags: Flags, *, check: bool, mend: bool) -> None:
    for name, fault in faults_in(in_environment()).items():
        raise SettingsError(f"{name}: {fault}. It is set in the environment: change or unset it.")
    config = ConfigFile(find_home())
    has_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    try:
        if flags.are_given or mend or not has_terminal:
            _without_questions(config, flags, check, mend)
        else:
            _mend(config, ask=True)
            config.save({})
            walk_through(config, check=check)
        show_summary(config, config.settings(), check=check)
    except (KeyboardInterrupt, EOFError):
        print()
        raise CommandError("Stopped. What was finished is kept: `jotkeep setup` goes on.") from None
    except TOMLKitError:  # its text may quote a secret
        raise SettingsError(f"{config.path}: setup cannot edit it. Edit it by hand.") from None


def _without_questions(config: ConfigFile, flags: Flags, check: bool, mend: bool) -> None:
    """All of it is written, or none."""
    if mend:
        _mend(config, ask=False)
    try:
        faults = faults_in(config.values)
    except SettingsError as error:
        raise SettingsError(f"{error}\n`jotkeep setup --mend` makes it load.") from None
    changes = changes_of(flags, config)
    for name in faults.keys() - changes.keys() - in_environment().keys():
        raise SettingsError(f"{name}: {faults[name]}\n`jotkeep setup --mend` sets it aside.")
    settings = config.settings(changes)
    touched = [
        part for part in parts.PARTS.values() if any(map(changes.get, (*part.names, *part.also)))
    ]
    if not (flags.are_given or mend):
        print("There is no terminal to ask in, so nothing is changed. See `jotkeep setup --help`.")
        touched = [parts.TELEGRAM]
    if check and not parts.passes(touched, settings):
        raise CommandError("A check failed, so nothing was written. --no-check writes it anyway.")
    before = settings.vault
    with suppress(SettingsError):  # the flags may be what makes it load
        before = config.settings().vault
    if flags.are_given or mend:
        parts.save(config, changes)
    if before != settings.vault:
        _tell_of_the_move(before, settings.vault)


def _tell_of_the_move(old: Path, new: Path) -> None:
    if not new.is_dir():
        print(f"There is no folder {new} yet. The bot will start an empty vault there.")
    if (old / layout.FORMAT_FILE).exists():
        print(f"Your notes and reminders so far stay in {old}. `jotkeep import` can bring them.")


def _mend(config: ConfigFile, *, ask: bool) -> None:
    repair = Repair(config.text, config.path)
    try:
        config.settings()
    except SettingsError:
        text = repair.mended()
        if not repair.steps:  # the cause is not in the file
            raise
    else:
        return
    print(f"{config.path} does not load. To mend it:")
    for step in repair.steps:
        print(f"  - {printable(step)}")
    print("What is set aside stays in the file as a comment.")
    if ask and choose("Mend it?", "yes", "no") == "no":
        raise CommandError(f"Left as it is. Edit {config.path}, and run this again.", 2)
    config.mended = text
