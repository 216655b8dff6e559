"""The commands that set the bot up and check it. Both must run when the settings do not load."""

import asyncio
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer

from bot.cli.app import app


def _flag(panel: str, metavar: str, purpose: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=purpose, rich_help_panel=panel)


@app.command()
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
    """Set up Telegram, a model, mail and calendars: by questions, or by flags.

    A SECRET may be given as env:NAME, file:PATH or - (a pipe), which keeps it out of `ps`.
    """
    from bot.setup.command import setup
    from bot.setup.flags import Flags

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
    with _explained():
        setup(Flags(values, provider, calendar or (), off or ()), check=not no_check, mend=mend)


@app.command()
def doctor(
    fix: Annotated[bool, typer.Option("--fix", help="Make the repairs that are safe.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Write one line of JSON.")] = False,
) -> None:
    """Check the settings, connections, databases and vault, and say how to mend them."""
    from bot.commands.doctor import doctor

    with _explained():
        is_well = asyncio.run(doctor(fix=fix, as_json=as_json))
    raise typer.Exit(0 if is_well else 1)


@contextmanager
def _explained() -> Iterator[None]:
    from bot.commands.failure import CommandError
    from bot.settings import SettingsError
    from memory.errors import StorageError

    # The log's mask knows only the secrets that are saved, and each check says what it found.
    logging.disable()
    try:
        yield
    except (CommandError, SettingsError, StorageError) as error:
        print(f"jotkeep: {error}", file=sys.stderr)
        usual = 2 if isinstance(error, SettingsError) else 1
        raise typer.Exit(error.status if isinstance(error, CommandError) else usual) from None
    finally:
        logging.disable(logging.NOTSET)
