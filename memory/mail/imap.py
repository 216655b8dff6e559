"""The owner's IMAP server and its special folders. Calls block, and none changes a stored mail."""

import datetime as dt
import imaplib
import re
import socket
import ssl
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from email.utils import quote
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from memory.mail.account import NO_STARTTLS, TOO_SLOW, Account, Server, cause_of

if TYPE_CHECKING:
    from imapclient import IMAPClient

INBOX = "INBOX"
MOST_BYTES = 256_000  # of one mail: its words come first, and the rest is attachments

_SECONDS_OF_SILENCE = 15.0
_AT_ONCE = 50

Use = Literal["Sent", "Drafts", "All", "Trash", "Junk"]
_USUAL_NAMES: dict[Use, tuple[str, ...]] = {  # the likeliest first
    "Sent": (
        *("sent", "sent items", "sent messages", "sent mail", "sent-mail"),
        *("enviados", "elementos enviados", "itens enviados", "posta inviata", "inviata"),
        *("gesendet", "gesendete elemente", "gesendete objekte", "verzonden", "verzonden items"),
        *("envoyés", "éléments envoyés", "messages envoyés", "отправленные"),
    ),
    "Drafts": (
        *("drafts", "draft", "borradores", "rascunhos", "bozze", "entwürfe", "concepten"),
        *("brouillons", "черновики"),
    ),
    "All": ("all mail",),
    "Trash": (
        *("trash", "deleted items", "deleted messages", "bin", "papelera", "lixeira", "cestino"),
        *("papierkorb", "gelöschte elemente", "prullenbak", "corbeille", "корзина", "удаленные"),
    ),
    "Junk": ("junk", "spam", "junk e-mail", "junk email", "bulk mail", "bulk", "спам"),
}
_USUAL_PARENTS = ("", "inbox", "[gmail]", "[google mail]")
_HOLDS_NO_MAIL = frozenset(("\\noselect", "\\nonexistent"))
_NOT_SENT_YET = ("outbox", "scheduled", "templates")
_NOT_THE_OWNERS = re.compile(r"#|(?:other users|shared|shared folders|public folders)[/.]", re.I)


class MailboxError(Exception):
    """The text names the cause in a few words for the owner, and never holds the password."""


class RefusedError(MailboxError):
    """The server said no to one command. The connection is still good."""


class Folder(NamedTuple):
    name: str  # as the server spells it
    separator: str
    flags: frozenset[str]  # in lower case


class Status(NamedTuple):
    uid_validity: int  # when it changes, the folder's mails have been renumbered
    mails: int


class Connection:
    def __init__(self, client: "IMAPClient", account: Account) -> None:
        self._client = client
        self._account = account

    def folders(self) -> list[Folder]:
        with self._trying("list the folders"):
            listed = self._client.list_folders()
        return [
            Folder(_text(name), _text(separator), frozenset(_text(one).lower() for one in flags))
            for flags, separator, name in listed
        ]

    def create(self, folder: str) -> None:
        with self._trying(f"create {folder}"):
            self._client.create_folder(folder)
        with suppress(RefusedError), self._trying("subscribe"):  # mail programs hide the others
            self._client.subscribe_folder(folder)

    def append(self, folder: str, raw: bytes, flags: Sequence[str], received: dt.datetime) -> None:
        with self._trying(f"save in {folder}"):
            self._client.append(folder, raw, flags, received)

    def examine(self, folder: str) -> Status:
        """Opens it read-only. The calls below are about the folder opened last."""
        with self._trying(f"open {folder}"):
            status = self._client.select_folder(folder, readonly=True)
        return Status(status.get(b"UIDVALIDITY", 0), status.get(b"EXISTS", 0))

    def uids(
        self, after: int = 0, since: dt.date | None = None, *, drafts: bool = True
    ) -> list[int]:
        """Of the mails that are not deleted, lowest first."""
        limits = [*(["SINCE", since] if since else []), *([] if drafts else ["UNDRAFT"])]
        found = self._search("UID", f"{after + 1}:*", "UNDELETED", *limits)
        return [uid for uid in found if uid > after]  # "n:*" always includes the last mail

    def uids_with_header(self, name: str, text: str) -> list[int]:
        return self._search("HEADER", name, text)

    def arrivals(self, uids: Sequence[int]) -> list[tuple[int, dt.datetime | None, int]]:
        """Each mail's UID, time of arrival and size. One that has gone meanwhile is left out."""
        return [
            (uid, (at := mail.get(b"INTERNALDATE")) and at.astimezone(dt.UTC), mail[b"RFC822.SIZE"])
            for uid, mail in self._fetch(uids, "INTERNALDATE", "RFC822.SIZE").items()
            if b"RFC822.SIZE" in mail
        ]

    def contents(self, uids: Sequence[int], section: str = "") -> dict[int, bytes | None]:
        """Each cut off at MOST_BYTES. None for one that the server will not hand over."""
        try:
            return dict(self._bodies(uids, f"BODY.PEEK[{section}]<0.{MOST_BYTES}>"))
        except RefusedError:
            if len(uids) == 1:
                return {uids[0]: None}
            # One damaged mail fails all that were asked for with it.
            return {uid: raw for one in uids for uid, raw in self.contents([one], section).items()}

    def headers(self, first: int, last: int, names: Sequence[str]) -> list[bytes]:
        """Those header lines of the mails at these positions, counted from 1."""
        self._client.use_uid = False
        try:
            what = f"BODY.PEEK[HEADER.FIELDS ({' '.join(names)})]"
            return [raw for _, raw in self._bodies(range(first, last + 1), what)]
        finally:
            self._client.use_uid = True

    def _search(self, *criteria: object) -> list[int]:
        with self._trying("search"):
            return sorted(set(self._client.search(criteria)))

    def _fetch(self, mails: Sequence[int], *what: str) -> dict[int, dict[bytes, Any]]:
        with self._trying("hand over mail"):
            return dict(self._client.fetch(sorted(mails), what))

    def _bodies(self, mails: Sequence[int], what: str) -> list[tuple[int, bytes]]:
        return [
            (number, _whole_lines(raw))
            for number, mail in self._fetch(mails, what).items()
            for name, raw in mail.items()
            if name.startswith(b"BODY[") and raw
        ]

    @contextmanager
    def _trying(self, doing: str) -> Iterator[None]:
        try:
            yield
        except (imaplib.IMAP4.abort, OSError):
            raise
        except (imaplib.IMAP4.error, ValueError) as error:
            said = self._account.without_password(str(error).split(" failed: ", 1)[-1])
            raise RefusedError(f"the server would not {doing} ({said})") from None


@contextmanager
def connected(account: Account, seconds: float | None = None) -> Iterator[Connection]:
    """Logged in, and cut off after `seconds`. Whatever fails on it is raised as MailboxError."""
    from imapclient import IMAPClient

    try:
        server = account.server("imap")
    except ValueError as error:
        raise MailboxError(str(error)) from None
    deadline = time.monotonic() + seconds if seconds else None
    try:
        client = IMAPClient(
            server.host,
            server.port,
            ssl=server.security == "tls",
            ssl_context=ssl.create_default_context() if server.security == "tls" else None,
            timeout=min(seconds or _SECONDS_OF_SILENCE, _SECONDS_OF_SILENCE),
        )
        client.folder_encode = client.normalise_times = False
        with _closing(client, deadline):
            _log_in(client, server, account)
            yield Connection(client, account)
    except (OSError, imaplib.IMAP4.error, UnicodeError) as error:
        is_late = deadline is not None and time.monotonic() >= deadline
        raise MailboxError(TOO_SLOW if is_late else cause_of(error)) from None


@contextmanager
def _closing(client: "IMAPClient", deadline: float | None) -> Iterator[None]:
    """A socket's timeout starts again with every byte, so only a timer bounds the whole."""

    def cut_off() -> None:
        with suppress(OSError):  # beneath TLS, whose own shutdown is not safe from another thread
            socket.socket.shutdown(client.socket(), socket.SHUT_RDWR)

    timer = threading.Timer((deadline or 0) - time.monotonic(), cut_off)
    timer.daemon = True
    if deadline:
        timer.start()
    try:
        yield
        with suppress(OSError, imaplib.IMAP4.error):
            client.socket().settimeout(2)
            client.logout()
    finally:
        timer.cancel()
        with suppress(OSError):
            client.shutdown()


def _log_in(client: "IMAPClient", server: Server, account: Account) -> None:
    if server.security == "starttls":
        if not client.has_capability("STARTTLS"):
            raise MailboxError(NO_STARTTLS)
        client.starttls(ssl.create_default_context())
    if not account.password:
        raise MailboxError("no password is set (JOTKEEP_MAIL_PASSWORD)")
    try:
        if re.fullmatch(r"[ -~]*", server.user + account.password):
            client.login(f'"{quote(server.user)}"', account.password)  # it quotes only the latter
        else:  # LOGIN carries only ASCII
            client.plain_login(server.user, account.password)
    except imaplib.IMAP4.error as error:
        original = error.__context__ or error
        if isinstance(original, imaplib.IMAP4.abort):
            raise
        said = account.without_password(_text(original.args[0]))
        raise MailboxError(f"the login was refused ({said})") from None


def folder_for(use: Use, folders: Sequence[Folder]) -> str | None:
    """The one that the server flags for this use, else one with a usual name."""
    usual = _USUAL_NAMES[use]
    real = [folder for folder in folders if not folder.flags & _HOLDS_NO_MAIL]
    named = [folder for name in usual for folder in real if _plain_name(folder) == name]
    flagged = [folder for folder in (*named, *real) if f"\\{use.lower()}" in folder.flags]
    return next((folder.name for folder in (*flagged, *named)), None)


def filed_in(folders: Sequence[Folder]) -> list[str]:
    """Where a reply may lie that has left INBOX, or that a filter kept out of it."""
    if everything := folder_for("All", folders):  # Gmail's labels only repeat parts of it
        return [everything, *filter(None, [folder_for("Trash", folders)])]
    sent = folder_for("Sent", folders)
    return [
        folder.name
        for folder in folders
        if not (folder.flags & _HOLDS_NO_MAIL or _NOT_THE_OWNERS.match(folder.name))
        and not (folder_for("Drafts", [folder]) or folder_for("Junk", [folder]))
        and _plain_name(folder) not in ("inbox", *_NOT_SENT_YET)
        and folder.name != sent
    ]


def _plain_name(folder: Folder) -> str | None:
    """None for such as "Clients/Sent", which is the owner's own filing."""
    from imapclient import imap_utf7

    parent, _, name = folder.name.rpartition(folder.separator or "\0")
    with suppress(UnicodeError):
        name = imap_utf7.decode(name.encode())
    return name.lower() if parent.lower() in _USUAL_PARENTS else None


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
    return imap.uids() if folder and imap.examine(folder).mails else []


def _whole_lines(raw: bytes) -> bytes:
    """Base64 that was cut within a line cannot be decoded."""
    return raw[: raw.rfind(b"\n", MOST_BYTES - 100) + 1 or None] if len(raw) == MOST_BYTES else raw


def _text(said: object) -> str:
    return said.decode(errors="replace") if isinstance(said, bytes) else str(said or "")
