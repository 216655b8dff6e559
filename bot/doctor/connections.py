"""Each connection that the settings turn on, tried as the bot would use it. Nothing is changed."""

import asyncio
import datetime as dt
import os
from collections.abc import AsyncIterator, Iterator, Sequence

from bot.channel import ChannelError
from bot.channels.matrix.marks import NO_EXTRA, has_extra
from bot.doctor import models
from bot.doctor.addresses import docker_advice, host_of, on_the_host, shown_source
from bot.doctor.finding import Check, Finding, Note, Ok, Problem
from bot.settings import Settings, listed, secret_value
from heartbeat.senses.sense import SenseError
from memory.mail.account import Account, Scheme
from memory.plurals import counted
from memory.sync.address import Address

SECONDS = 16.0  # a little over the senses' own limits, whose words are better
_SECONDS_TO_LOG_IN = 12.0


def connection_checks(settings: Settings, *names: str) -> list[Check]:
    """All of them, or those that are named."""
    return [check for check in _checks(settings) if check.name in names or not names]


def _checks(settings: Settings) -> Iterator[Check]:
    if settings.telegram_token:
        yield Check("telegram", _telegram(settings), SECONDS)
    if settings.matrix_url:
        yield Check("matrix", _matrix(settings), SECONDS)
    if endpoint := settings.endpoint:
        yield Check("model", models.endpoint_findings(endpoint))  # it has its own time limit
    if (account := settings.mail_account) and account.smtp_url:
        yield Check("smtp", _mail_server(account, "smtp"), SECONDS)
    if account and account.imap_url:
        yield Check("imap", _mail_server(account, "imap"), SECONDS)
    for source in settings.calendar_sources:
        yield Check("calendar", _calendar(source), SECONDS)
    if url := settings.screenpipe_url:
        yield Check(
            "screenpipe", _screenpipe(url, secret_value(settings.screenpipe_token)), SECONDS
        )
    for typed in listed(settings.repositories):
        yield Check("repository", _repository(settings, typed))
    if address := settings.remote_address:
        yield Check("remote", _remote(settings, address))
    yield Check("docker", _docker(settings))


async def telegram_username(settings: Settings) -> str | None:
    """None unless Telegram takes the token."""
    from bot.channels.telegram.api import UnreachableError, identify

    token = secret_value(settings.telegram_token) or ""
    try:
        return (await identify(token, settings.telegram_url)).username
    except (ChannelError, UnreachableError):
        return None


async def _telegram(settings: Settings) -> AsyncIterator[Finding]:
    from bot.channels.telegram.api import UnreachableError, identify

    try:
        identity = await identify(
            secret_value(settings.telegram_token) or "", settings.telegram_url
        )
    except ChannelError as error:
        yield Problem.of(str(error))
        return
    except UnreachableError:
        advice = "Check TELEGRAM_API_URL." if settings.telegram_url else "Check the network."
        yield Problem("Telegram cannot be reached.", advice)
        return
    yield Ok(f"The token is that of @{identity.username}.")
    if identity.has_webhook:
        advice = (
            "`jotkeep run` removes it and keeps its backlog. "
            "If another program needs it, give jotkeep a bot of its own."
        )
        yield Problem("A webhook is taking this bot's messages.", advice)
    if (files := settings.telegram_files) and not os.access(settings.path_of(files), os.X_OK):
        advice = "Name the Bot API server's working directory, and let this user read it."
        yield Problem("TELEGRAM_FILES_DIR cannot be read.", advice)


async def _matrix(settings: Settings) -> AsyncIterator[Finding]:
    if not has_extra():
        yield Problem.of(NO_EXTRA)
        return
    from bot.channels.matrix.probe import try_account
    from bot.channels.matrix.session import Account

    try:
        tried = await try_account(Account.of(settings))
    except ChannelError as error:
        yield Problem.of(str(error))
        return
    yield Ok(f"The homeserver lets {settings.matrix_user} in.")
    if tried.is_owner_unknown:
        text = f"It finds no profile for {settings.matrix_owner}, whom the bot would wait for."
        yield Note(text, "Copy MATRIX_OWNER_ID from your own profile.")
    if unsigned := tried.unsigned:
        text = "The bot's session is not verified, so some clients will not encrypt for it."
        command = f"/verify {unsigned.device} {unsigned.fingerprint}"
        yield Note(text, f"Sign in to Element Web as the bot, and in any room type: {command}")


async def _mail_server(account: Account, scheme: Scheme) -> AsyncIterator[Finding]:
    """Only logs in. No mail is sent or read."""
    from bot.jobs.mail.smtp import NotSentError, try_sender
    from memory.mail.imap import INBOX, MailboxError, connected

    def open_inbox() -> None:
        with connected(account, _SECONDS_TO_LOG_IN) as imap:
            imap.examine(INBOX)

    server = account.server(scheme)
    try:
        if scheme == "smtp":
            await try_sender(account, _SECONDS_TO_LOG_IN)
        else:
            await asyncio.to_thread(open_inbox)
    except (NotSentError, MailboxError) as error:
        advice = f"Check JOTKEEP_{scheme.upper()}_URL, and the network."
        if any(word in str(error) for word in ("login", "password", "sender")):
            advice = (
                "Check the address and JOTKEEP_MAIL_PASSWORD. Most providers want an app password."
            )
        elif "certificate" in str(error):
            advice = "Check the server's name. Name a private certificate in SSL_CERT_FILE."
        yield Problem(f"{server.host}: {error}.", advice)
    else:
        yield Ok(
            f"{server.host} lets {server.user} in, to {'send' if scheme == 'smtp' else 'read'}."
        )


async def _calendar(source: str) -> AsyncIterator[Finding]:
    from heartbeat.senses.calendar.sense import Calendar

    try:
        changes = await Calendar("calendar", source).changes(None, dt.datetime.now(dt.UTC))
    except SenseError as error:
        advice = (
            "Give an .ics file, the calendar's private iCal link, "
            "or a CalDAV address with its login: https://user:password@host/path/"
        )
        yield Problem(f"{shown_source(source)}: {error}.", advice)
        return
    read = f"{shown_source(source)}: {counted(len(changes.items), 'event')} around now"
    if changes.problem:
        advice = "Mend that in the program that keeps the calendar. The rest of it is read."
        yield Problem(f"{read}, but {changes.problem}.", advice)
    else:
        yield Ok(f"{read}.")


async def _screenpipe(url: str, token: str | None) -> AsyncIterator[Finding]:
    from heartbeat.senses.screenpipe import slices

    now = dt.datetime.now(dt.UTC)
    try:
        # A search, since its health endpoint answers without the token.
        async for _ in slices(url, token, now - dt.timedelta(seconds=1), now):
            pass
    except SenseError as error:
        yield Problem(
            f"{error}.", "Start Screenpipe, and check SCREENPIPE_URL and SCREENPIPE_TOKEN."
        )
    else:
        yield Ok(f"It answers at {host_of(url)}.")


def _repository(settings: Settings, typed: str) -> Iterator[Finding]:
    from memory.repositories import Repository, RepositoryError

    folder = settings.path_of(typed)
    name = host_of(typed) if "://" in typed else folder
    try:
        Repository(folder).state()
    except RepositoryError as error:
        yield Problem(
            f"{name}: {error}.", "Name the top folder of a clone in JOTKEEP_REPOSITORIES."
        )
    else:
        yield Ok(f"{name} can be read.")


async def _remote(settings: Settings, address: Address) -> AsyncIterator[Finding]:
    """Nothing is fetched or pushed."""
    from handlers.status.sync import word_cause
    from memory.state.sync_status import SyncError
    from memory.sync.remote import Remote

    try:
        tip = await Remote(address, settings.vault).tip("main")
    except SyncError as error:
        text = f"{address.url}: {word_cause(error.cause, error.detail)}"
        if error.cause.passes:
            yield Note(text, "If this machine is online, check the address.")
        else:
            yield Problem(text, "Mend that, then run `jotkeep sync`.")
    else:
        holds = f"its branch is {tip.branch}" if tip.commit else "it is empty"
        yield Ok(f"{address.url} can be read, and {holds}.")


def _docker(settings: Settings) -> Iterator[Finding]:
    """The model's own check gives this advice itself, since `setup` runs that alone."""
    addresses: dict[str, Sequence[str | None]] = {
        "TELEGRAM_API_URL": [settings.telegram_url],
        "MATRIX_HOMESERVER": [settings.matrix_url],
        "SCREENPIPE_URL": [settings.screenpipe_url],
        "JOTKEEP_SMTP_URL": [settings.smtp_url],
        "JOTKEEP_IMAP_URL": [settings.imap_url],
        "JOTKEEP_CALENDARS": settings.calendar_sources,
    }
    for name, urls in addresses.items():
        for url in filter(None, urls):
            if on_the_host(url) != url:
                yield Note(f"{name} points at localhost.", docker_advice(url))
