"""The Sent folder, to learn the owner's voice from. Both calls block, and raise MailboxError."""

from collections.abc import Iterator

from memory.mail.account import Account
from memory.mail.imap import Connection, connected
from memory.mail.special_folders import folder_for

_AT_ONCE = 50


def count_sent(account: Account) -> int:
    with connected(account) as imap:
        return len(_open_sent(imap))


def sent_mail(account: Account, most: int) -> Iterator[bytes]:
    """Newest first. A large mail is cut short, which loses only attachments as a rule."""
    with connected(account) as imap:
        uids = _open_sent(imap)[::-1][: max(most, 0)]
        for start in range(0, len(uids), _AT_ONCE):
            batch = uids[start : start + _AT_ONCE]
            yield from filter(None, map(imap.contents(batch).get, batch))


def _open_sent(imap: Connection) -> list[int]:
    folder = folder_for("Sent", imap.folders())
    return imap.uids() if folder and imap.examine(folder).count else []
