"""Logging in to the mail servers. No mail is sent or read."""

import asyncio
from contextlib import suppress
from functools import partial

from bot.doctor.finding import Finding
from bot.doctor.outside.connections import SECONDS
from bot.doctor.runner import Check
from bot.settings import Settings
from memory.mail.account import Account, Scheme, cause_of

_SECONDS_TO_LOG_IN = 12.0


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
