"""The Sent and Drafts folders: looking for a mail, and filing it once. All raise MailboxError."""

import asyncio
import threading
from collections.abc import Callable
from typing import TypeVar

from memory.mail.account import TOO_SLOW, Account
from memory.mail.imap import (
    INBOX,
    Connection,
    MailboxError,
    RefusedError,
    Use,
    connected,
    folder_for,
)
from memory.mail.outgoing import as_bytes, written_id
from memory.state.dispatches import Mail

SECONDS_IN_ALL = 30.0
SECONDS_FOR_THE_PROVIDER = 3.0

# These always file what they send, at times too late for a look to find it.
FILE_BY_THEMSELVES = (
    {"smtp.gmail.com", "smtp.googlemail.com", "imap.gmail.com", "imap.googlemail.com"},
    {"smtp.office365.com", "smtp-mail.outlook.com", "outlook.office365.com"},
)

# Outlook gives a mail a new id, and keeps ours in a header of its own.
_ID_HEADERS = ("Message-ID", "X-Microsoft-Original-Message-ID")
_LATEST = 50
_one_filing_at_a_time = threading.Lock()

Result = TypeVar("Result")


async def is_in_sent(account: Account, message_id: str) -> bool:
    def look(imap: Connection) -> bool:
        folder = folder_for("Sent", imap.folders())
        return folder is not None and _holds(imap, folder, message_id)

    return await _on_the_server(account, look)


async def file_in_sent(account: Account, mail: Mail) -> None:
    try:
        smtp, imap = account.server("smtp"), account.server("imap")
    except ValueError:
        pass  # no provider has sent it, or filing is about to name what is missing
    else:
        if any({smtp.host, imap.host} <= hosts for hosts in FILE_BY_THEMSELVES):
            return
        if smtp.security != "none":  # others, such as Zoho, may file it too, a moment later
            await asyncio.sleep(SECONDS_FOR_THE_PROVIDER)
    await _file(account, mail, "Sent", [r"\Seen"])


async def file_in_drafts(account: Account, mail: Mail) -> None:
    await _file(account, mail, "Drafts", [r"\Draft", r"\Seen"])


async def _file(account: Account, mail: Mail, use: Use, flags: list[str]) -> None:
    try:
        raw = as_bytes(mail)
    except ValueError as error:
        raise MailboxError(str(error)) from None

    def file(imap: Connection) -> None:
        with _one_filing_at_a_time:
            folder = _found_or_created(imap, use)
            if not _holds(imap, folder, mail.message_id):
                imap.append(folder, raw, flags, mail.date)

    await _on_the_server(account, file)


async def _on_the_server(account: Account, work: Callable[[Connection], Result]) -> Result:
    def connect_and_work() -> Result:
        with connected(account, SECONDS_IN_ALL) as imap:
            return work(imap)

    try:  # the connection's own limit cannot cut short a name's look-up
        return await asyncio.wait_for(asyncio.to_thread(connect_and_work), SECONDS_IN_ALL)
    except TimeoutError:
        raise MailboxError(TOO_SLOW) from None


def _found_or_created(imap: Connection, use: Use) -> str:
    folders = imap.folders()
    if found := folder_for(use, folders):
        return found
    name: str = use
    try:
        imap.create(name)
    except RefusedError:  # some servers allow folders only within INBOX
        separator = next((folder.separator for folder in folders if folder.separator), ".")
        name = f"{INBOX}{separator}{use}"
        imap.create(name)
    return name


def _holds(imap: Connection, folder: str, message_id: str) -> bool:
    """The latest mails are read directly, since some servers' search misses ids, or refuses."""
    wanted, count = written_id(message_id), imap.examine(folder).mails
    if not count:
        return False
    latest = imap.headers(max(1, count - _LATEST + 1), count, _ID_HEADERS)
    if any(wanted.encode() in header for header in latest):
        return True
    try:
        return count > _LATEST and any(imap.uids_with_header(name, wanted) for name in _ID_HEADERS)
    except RefusedError:
        return False
