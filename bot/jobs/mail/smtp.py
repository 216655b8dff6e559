"""Hand one mail to the owner's SMTP server, once, and say truly what became of it."""

import asyncio
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiosmtplib import (
    SMTP,
    SMTPAuthenticationError,
    SMTPDataError,
    SMTPException,
    SMTPRecipientRefused,
    SMTPResponseException,
    SMTPSenderRefused,
)

from memory.mail.account import NO_STARTTLS, Account, Server, cause_of
from memory.mail.outgoing import as_bytes
from memory.state.dispatches import Mail

SECONDS_TO_PREPARE = 30.0
SECONDS_TO_CONFIRM = 60.0  # a server may scan the mail before it answers
_SECONDS_TO_PART = 2.0


class _SendingError(Exception):
    """The text names the cause in a few words for the owner, and never holds the password."""

    def __init__(self, cause: str, refused: dict[str, str] | None = None) -> None:
        super().__init__(cause)
        self.refused = refused or {}  # the server's reason for each address that it turned down


class NotSentError(_SendingError):
    """It certainly went to nobody."""


class MaybeSentError(_SendingError):
    """The server may have the whole mail, and never said whether it took it."""


async def send(account: Account, mail: Mail) -> dict[str, str]:
    """Gives the refused recipients, each with the server's reason. It went to all the others."""
    try:
        raw = as_bytes(mail)
    except ValueError as error:
        raise NotSentError(str(error)) from None
    recipients = list(dict.fromkeys(person.email for person in (*mail.to, *mail.cc)))
    if not recipients:
        raise NotSentError("it has no recipient")
    async with _client() as client:
        refused = await _prepare(client, account, mail.sender.email, recipients, SECONDS_TO_PREPARE)
        if len(refused) == len(recipients):
            raise NotSentError("the server refused every recipient", refused)
        await _hand_over(client, account, raw, refused)
    return refused


async def try_sender(account: Account, seconds: float) -> None:
    """The steps of sending, up to where a recipient would be named. Raises NotSentError."""
    async with _client() as client:
        await _prepare(client, account, account.sender.email, [], seconds)


@asynccontextmanager
async def _client() -> AsyncIterator[SMTP]:
    # The default greeting would put this machine's name in the mail's headers.
    client = SMTP(local_hostname="[127.0.0.1]", timeout=None)
    try:
        yield client
        with suppress(SMTPException, OSError):  # the work is done, whatever happens now
            await client.quit(timeout=_SECONDS_TO_PART)
    finally:
        client.close()


async def _prepare(
    client: SMTP, account: Account, sender: str, recipients: list[str], seconds: float
) -> dict[str, str]:
    try:
        server = account.server("smtp")
    except ValueError as error:
        raise NotSentError(str(error)) from None
    try:
        async with asyncio.timeout(seconds):
            await _connect(client, server)
            await _log_in(client, server, account)
            return await _address(client, account, sender, recipients)
    except SMTPResponseException as error:
        what = " the sender" if isinstance(error, SMTPSenderRefused) else ""
        raise NotSentError(f"the server refused{what} ({_reason(error, account)})") from None
    except (SMTPException, OSError, ValueError) as error:
        raise NotSentError(cause_of(error)) from None


async def _connect(client: SMTP, server: Server) -> None:
    is_plain = server.security == "none"
    await client.connect(
        hostname=server.host,
        port=server.port,
        use_tls=server.security == "tls",
        start_tls=False,
        tls_context=None if is_plain else await asyncio.to_thread(ssl.create_default_context),
    )
    await client.ehlo()
    if server.security == "starttls":
        if not client.supports_extension("starttls"):
            raise NotSentError(NO_STARTTLS)
        await client.starttls()
        await client.ehlo()


async def _log_in(client: SMTP, server: Server, account: Account) -> None:
    """A relay may want no login, though the password is set for IMAP."""
    if not account.password or not client.supports_extension("auth"):
        return
    if not client.supported_auth_methods:
        raise NotSentError("the server does not take passwords")
    try:
        await client.login(server.user, account.password)
    except SMTPAuthenticationError as error:
        raise NotSentError(f"the login was refused ({_reason(error, account)})") from None


async def _address(
    client: SMTP, account: Account, sender: str, recipients: list[str]
) -> dict[str, str]:
    beyond_ascii = [address for address in (sender, *recipients) if not address.isascii()]
    if beyond_ascii and not client.supports_extension("smtputf8"):
        raise NotSentError(f"the server takes only ASCII addresses, unlike {beyond_ascii[0]}")
    await client.mail(sender, options=["SMTPUTF8"] if beyond_ascii else [], encoding="utf-8")
    refused = {}
    for recipient in recipients:
        try:
            await client.rcpt(recipient, encoding="utf-8")
        except SMTPRecipientRefused as error:
            refused[recipient] = _reason(error, account)
    return refused


async def _hand_over(client: SMTP, account: Account, raw: bytes, refused: dict[str, str]) -> None:
    """From here on, only a clear no from the server shows that the mail did not go."""
    try:
        async with asyncio.timeout(SECONDS_TO_CONFIRM):
            await client.data(raw)
    except Exception as error:
        if isinstance(error, SMTPDataError) and 400 <= error.code < 600:
            cause = f"the server refused the mail ({_reason(error, account)})"
            raise NotSentError(cause, refused) from None
        raise MaybeSentError(cause_of(error), refused) from None


def _reason(error: SMTPResponseException, account: Account) -> str:
    return account.without_password(f"{error.code} {error.message}")
