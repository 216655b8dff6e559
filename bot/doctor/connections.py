"""Each connection that the settings turn on, tried as the bot would use it. Nothing is changed."""

import asyncio
import datetime as dt
import os
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

from bot.channel import ChannelError
from bot.channels.matrix.marks import NO_EXTRA, has_extra
from bot.doctor.finding import Check, Finding, on_a_thread
from bot.settings import Settings, listed
from heartbeat.senses.sense import SenseError
from memory.mail.account import Account, Scheme, cause_of
from memory.plurals import counted
from memory.sync.address import Address

SECONDS = 16.0  # a little over the senses' own limits, whose words are better

_finding = partial(Finding, "matrix")

_SECONDS_TO_LOG_IN = 12.0


def telegram_checks(settings: Settings) -> list[Check]:
    async def look() -> list[Finding]:
        return (await ask_telegram(settings))[1]

    return [Check("telegram", look, SECONDS)] if settings.telegram_token else []


async def ask_telegram(settings: Settings) -> tuple[str | None, list[Finding]]:
    """The bot's username, if Telegram takes the token."""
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


def matrix_checks(settings: Settings) -> list[Check]:
    return [Check("matrix", partial(_look, settings), SECONDS)] if settings.matrix_url else []


async def _look(settings: Settings) -> list[Finding]:
    if not has_extra():
        return [_problem(NO_EXTRA)]
    from bot.channels.matrix.probe import try_account
    from bot.channels.matrix.session import Account

    try:
        tried = await try_account(Account.of(settings))
    except ChannelError as error:
        return [_problem(str(error))]
    findings = [_finding("ok", f"The homeserver lets {settings.matrix_user} in.")]
    if tried.is_owner_unknown:
        text = f"It finds no profile for {settings.matrix_owner}, whom the bot would wait for."
        findings.append(_finding("note", text, "Copy MATRIX_OWNER_ID from your own profile."))
    if unsigned := tried.unsigned:
        text = "The bot's session is not verified, so some clients will not encrypt for it."
        command = f"/verify {unsigned.device} {unsigned.fingerprint}"
        advice = f"Sign in to Element Web as the bot, and in any room type: {command}"
        findings.append(_finding("note", text, advice))
    return findings


def _problem(sentences: str) -> Finding:
    text, _, advice = sentences.partition(". ")
    return _finding("problem", f"{text}.", advice)


def mail_checks(settings: Settings) -> list[Check]:
    if (account := settings.mail_account) is None:
        return []
    servers: dict[Scheme, str | None] = {"smtp": account.smtp_url, "imap": account.imap_url}
    return [
        Check(scheme, partial(_server, account, scheme), SECONDS)
        for scheme, url in servers.items()
        if url
    ]


async def _server(account: Account, scheme: Scheme) -> list[Finding]:
    server = account.server(scheme)
    cause = await (
        _try_smtp(account) if scheme == "smtp" else asyncio.to_thread(_try_imap, account)
    )
    if cause is None:
        purpose = "send" if scheme == "smtp" else "read"
        return [Finding(scheme, "ok", f"{server.host} lets {server.user} in, to {purpose}.")]
    advice = f"Check JOTKEEP_{scheme.upper()}_URL, and the network."
    if "login" in cause or "password" in cause or "sender" in cause:
        advice = "Check the address and JOTKEEP_MAIL_PASSWORD. Most providers want an app password."
    elif "certificate" in cause:
        advice = "Check the server's name. Name a private certificate in SSL_CERT_FILE."
    return [Finding(scheme, "problem", f"{server.host}: {cause}.", advice)]


async def _try_smtp(account: Account) -> str | None:
    """The steps of a sending, up to where a recipient would be named."""
    import aiosmtplib

    from bot.jobs.mail.smtp import NotSentError, connect, log_in, reason_for

    server, sender = account.server("smtp"), account.sender.email
    client = aiosmtplib.SMTP(local_hostname="[127.0.0.1]", timeout=None)
    try:
        async with asyncio.timeout(_SECONDS_TO_LOG_IN):
            await connect(client, server)
            await log_in(client, server, account)
            # Only here does a server say that it wanted a login, or another sender.
            options = [] if sender.isascii() else ["SMTPUTF8"]
            await client.mail(sender, options=options, encoding="utf-8")
        with suppress(aiosmtplib.SMTPException, OSError):
            await client.quit(timeout=1)
    except NotSentError as error:
        return str(error)
    except aiosmtplib.SMTPSenderRefused as error:
        return f"it refuses the sender ({reason_for(error, account)})"
    except aiosmtplib.SMTPResponseException as error:
        return f"it refuses ({reason_for(error, account)})"
    except (aiosmtplib.SMTPException, OSError, ValueError) as error:
        return cause_of(error)
    finally:
        client.close()
    return None


def _try_imap(account: Account) -> str | None:
    from memory.mail.imap import INBOX, MailboxError, connected

    try:
        with connected(account, _SECONDS_TO_LOG_IN) as imap:
            imap.examine(INBOX)
    except MailboxError as error:
        return str(error)
    return None


def remote_checks(settings: Settings) -> list[Check]:
    address = settings.remote_address
    return [Check("remote", partial(_remote, settings, address))] if address else []


async def _remote(settings: Settings, address: Address) -> list[Finding]:
    from handlers.status.sync import word_cause
    from memory.sync.remote import Remote
    from memory.sync.status import SyncError

    try:
        tip = await Remote(address, settings.vault).tip("main")
    except SyncError as error:
        text = f"{address.url}: {word_cause(error.cause, error.detail)}"
        if error.cause.passes:
            return [
                Finding("remote", "note", text, "If this machine is online, check the address.")
            ]
        return [Finding("remote", "problem", text, "Mend that, then run `jotkeep sync`.")]
    holds = f"its branch is {tip.branch}" if tip.commit else "it is empty"
    return [Finding("remote", "ok", f"{address.url} can be read, and {holds}.")]
