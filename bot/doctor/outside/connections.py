"""Each connection that the settings turn on, tried as the bot would use it. Nothing is changed."""

import datetime as dt
import os
from functools import partial
from urllib.parse import urlsplit

from bot.doctor.finding import Finding
from bot.doctor.runner import Check, on_a_thread
from bot.settings import Settings, listed
from heartbeat.senses.sense import SenseError
from memory.plurals import counted

SECONDS = 16.0  # a little over the senses' own limits, whose words are better


def telegram_checks(settings: Settings) -> list[Check]:
    async def look() -> list[Finding]:
        return (await ask_telegram(settings))[1]

    return [Check("telegram", look, SECONDS)] if settings.telegram_token else []


async def ask_telegram(settings: Settings) -> tuple[str | None, list[Finding]]:
    """The bot's username, if Telegram takes the token."""
    from bot.channel import ChannelError
    from bot.channels.telegram.api import UnreachableError, identify

    finding = partial(Finding, "telegram")
    token = settings.telegram_token.get_secret_value() if settings.telegram_token else ""
    try:
        identity = await identify(token, settings.telegram_url)
    except ChannelError as error:
        text, _, advice = str(error).partition(". ")
        return None, [finding("problem", f"{text}.", advice)]
    except UnreachableError:
        advice = "Check TELEGRAM_API_URL." if settings.telegram_url else "Check the network."
        return None, [finding("problem", "Telegram cannot be reached.", advice)]
    findings = [finding("ok", f"The token is that of @{identity.username}.")]
    if identity.has_webhook:
        advice = (
            "`jotkeep run` removes it and keeps its backlog. "
            "If another program needs it, give jotkeep a bot of its own."
        )
        findings.append(finding("problem", "A webhook is taking this bot's messages.", advice))
    if (files := settings.telegram_files) and not os.access(settings.path_of(files), os.X_OK):
        advice = "Name the Bot API server's working directory, and let this user read it."
        findings.append(finding("problem", "TELEGRAM_FILES_DIR cannot be read.", advice))
    return identity.username, findings


def calendar_checks(settings: Settings) -> list[Check]:
    return [
        Check("calendar", partial(_calendar, source), SECONDS)
        for source in settings.calendar_sources
    ]


async def _calendar(source: str) -> list[Finding]:
    from heartbeat.senses.calendar.sense import Calendar

    finding, name = partial(Finding, "calendar"), shown_source(source)
    try:
        changes = await Calendar("calendar", source).changes(None, dt.datetime.now(dt.UTC))
    except SenseError as error:
        advice = (
            "Give an .ics file, the calendar's private iCal link, "
            "or a CalDAV address with its login: https://user:password@host/path/"
        )
        return [finding("problem", f"{name}: {error}.", advice)]
    read = f"{name}: {counted(len(changes.items), 'event')} around now"
    if changes.problem:
        advice = "Mend that in the program that keeps the calendar. The rest of it is read."
        return [finding("problem", f"{read}, but {changes.problem}.", advice)]
    return [finding("ok", f"{read}.")]


def shown_source(source: str) -> str:
    """A calendar's link is the key to it, so only its host is shown."""
    if "://" in source:
        return host_of(source)
    # A link pasted without its https:// is no less a secret.
    name = source.rpartition("/")[2]
    return name if name.lower().endswith(".ics") and len(name) < 30 else "a file"


def host_of(url: str) -> str:
    try:
        parts = urlsplit(url)
        # With a slash in a password, what passes for the host is a part of the login.
        if parts.hostname and "@" not in f"{parts.path}{parts.query}{parts.fragment}":
            return f"{parts.hostname}:{parts.port}" if parts.port else parts.hostname
    except ValueError:
        pass
    return "a link"


def screenpipe_checks(settings: Settings) -> list[Check]:
    url = settings.screenpipe_url
    token = settings.screenpipe_token.get_secret_value() if settings.screenpipe_token else None
    return [Check("screenpipe", partial(_screenpipe, url, token), SECONDS)] if url else []


async def _screenpipe(url: str, token: str | None) -> list[Finding]:
    from heartbeat.senses.screenpipe import Search

    now = dt.datetime.now(dt.UTC)
    try:
        # A search, since its health endpoint answers without the token.
        async for _ in Search(url, token).slices(now - dt.timedelta(seconds=1), now):
            pass
    except SenseError as error:
        advice = "Start Screenpipe, and check SCREENPIPE_URL and SCREENPIPE_TOKEN."
        return [Finding("screenpipe", "problem", f"{error}.", advice)]
    return [Finding("screenpipe", "ok", f"It answers at {host_of(url)}.")]


def repository_checks(settings: Settings) -> list[Check]:
    return [
        on_a_thread("repository", partial(_repository, settings, typed))
        for typed in listed(settings.repositories)
    ]


def _repository(settings: Settings, typed: str) -> list[Finding]:
    from memory.repositories import Repository, RepositoryError

    folder = settings.path_of(typed)
    name = host_of(typed) if "://" in typed else folder
    try:
        Repository(folder).state()
    except RepositoryError as error:
        advice = "Name the top folder of a clone in JOTKEEP_REPOSITORIES."
        return [Finding("repository", "problem", f"{name}: {error}.", advice)]
    return [Finding("repository", "ok", f"{name} can be read.")]
