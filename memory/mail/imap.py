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
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any, Literal

from memory.mail.account import NO_STARTTLS, TOO_SLOW, Account, Server, cause_of

INBOX = "INBOX"
MOST_BYTES = 256_000  # of one mail: its words come first, and the rest is attachments
_SECONDS_OF_SILENCE = 15.0
_LISTED = re.compile(r'\((?P<flags>[^)]*)\) +(?:"\\?(?P<separator>.)"|NIL) +(?P<name>.*)', re.I)
_ARRIVED = re.compile(rb'INTERNALDATE "([^"]*)"', re.I)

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


@dataclass(frozen=True)
class Folder:
    name: str  # as the server spells it
    separator: str
    flags: frozenset[str]  # in lower case


@dataclass(frozen=True)
class Opened:
    uid_validity: int  # when it changes, the folder's mails have been numbered anew
    count: int


@dataclass(frozen=True)
class Arrival:
    uid: int
    received: dt.datetime | None
    size: int


class Connection:
    def __init__(self, client: imaplib.IMAP4, account: Account) -> None:
        self._client = client
        self._account = account

    def folders(self) -> list[Folder]:
        found = []
        for line, literal in self._answers("list the folders", self._client.list()):
            if listed := _LISTED.match(line.decode("ascii", "replace")):
                name = literal.decode("ascii", "replace") or _unquoted(listed["name"])
                flags = frozenset(listed["flags"].lower().split())
                found.append(Folder(name, listed["separator"] or "", flags))
        return found

    def create(self, folder: str) -> None:
        self._answers(f"create {folder}", self._client.create(_quoted(folder)))
        self._client.subscribe(_quoted(folder))  # mail programs hide the others

    def append(self, folder: str, raw: bytes, flags: str, received: dt.datetime) -> None:
        date = imaplib.Time2Internaldate(received)
        self._answers(f"save in {folder}", self._client.append(_quoted(folder), flags, date, raw))

    def examine(self, folder: str) -> Opened:
        """Open it read-only. The calls below are about the folder opened last."""
        answer = self._client.select(_quoted(folder), readonly=True)
        counts = [int(line) for line, _ in self._answers(f"open {folder}", answer)]
        validity = self._client.response("UIDVALIDITY")[1][-1]
        return Opened(int(validity or 0), counts[-1] if counts else 0)

    def uids(
        self, after: int = 0, since: dt.date | None = None, *, drafts: bool = True
    ) -> list[int]:
        """Of the mails that are not deleted, lowest first."""
        criteria = f"UID {after + 1}:* UNDELETED{'' if drafts else ' UNDRAFT'}"
        if since:
            month = "JanFebMarAprMayJunJulAugSepOctNovDec"[since.month * 3 - 3 :][:3]
            criteria += f" SINCE {since.day}-{month}-{since.year}"
        # "n:*" takes in the last mail even when that is below n.
        return [uid for uid in self._search(criteria) if uid > after]

    def uids_with_header(self, name: str, text: str) -> list[int]:
        return self._search(f"HEADER {name} {_quoted(text)}")

    def arrivals(self, uids: Sequence[int]) -> list[Arrival]:
        """Here and in `contents`, a mail that has gone meanwhile is left out."""
        return [
            Arrival(uid, _received(line), size)
            for uid, line, _ in self._fetch(uids, "INTERNALDATE RFC822.SIZE")
            if (size := _number(line, b"RFC822.SIZE")) is not None
        ]

    def contents(self, uids: Sequence[int], section: str = "") -> dict[int, bytes | None]:
        """Each cut off at MOST_BYTES. None for one that the server will not hand over."""
        try:
            fetched = self._fetch(uids, f"BODY.PEEK[{section}]<0.{MOST_BYTES}>")
        except RefusedError:
            if len(uids) == 1:
                return {uids[0]: None}
            # One damaged mail fails all that were asked for with it.
            return {
                uid: raw for each in uids for uid, raw in self.contents([each], section).items()
            }
        return {uid: _whole_lines(raw) for uid, _, raw in fetched if raw}

    def headers(self, first: int, last: int, names: Sequence[str]) -> list[bytes]:
        """Those header lines of the mails at these positions, counted from 1."""
        what = f"(BODY.PEEK[HEADER.FIELDS ({' '.join(names)})])"
        answer = self._client.fetch(f"{first}:{last}", what)
        return [raw for _, raw in self._answers("hand over mail", answer)]

    def _search(self, criteria: str) -> list[int]:
        answers = self._answers("search", self._client.uid("SEARCH", criteria))
        return sorted({int(word) for line, _ in answers for word in line.split() if word.isdigit()})

    def _fetch(self, uids: Sequence[int], what: str) -> list[tuple[int, bytes, bytes]]:
        if not uids:
            return []
        answer = self._client.uid("FETCH", ",".join(map(str, sorted(uids))), f"(UID {what})")
        # The server may slip in news of other mails.
        return [
            (uid, line, raw)
            for line, raw in self._answers("hand over mail", answer)
            if (uid := _number(line, b"UID")) and uid in uids
        ]

    def _answers(self, doing: str, answer: tuple[str, list[Any]]) -> list[tuple[bytes, bytes]]:
        """Each line, whole, with the literal that it carried."""
        status, pieces = answer
        if status != "OK":
            said = self._account.without_password(_text(pieces[-1]))
            raise RefusedError(f"the server would not {doing} ({said})")
        rest = iter(pieces)
        return [
            (piece[0] + next(rest, b""), piece[1]) if isinstance(piece, tuple) else (piece, b"")
            for piece in rest
            if piece
        ]


@contextmanager
def connected(account: Account, seconds: float | None = None) -> Iterator[Connection]:
    """Logged in, and cut off after `seconds`. Whatever fails on it leaves as MailboxError."""
    try:
        server = account.server("imap")
    except ValueError as error:
        raise MailboxError(str(error)) from None
    deadline = time.monotonic() + seconds if seconds else None
    try:
        client = _reach(server, min(seconds or _SECONDS_OF_SILENCE, _SECONDS_OF_SILENCE))
        with _closing(client, deadline):
            _log_in(client, server, account)
            yield Connection(client, account)
    except (OSError, imaplib.IMAP4.error, UnicodeError) as error:
        is_late = deadline is not None and time.monotonic() >= deadline
        raise MailboxError(TOO_SLOW if is_late else cause_of(error)) from None


def _reach(server: Server, timeout: float) -> imaplib.IMAP4:
    if server.security != "tls":
        return imaplib.IMAP4(server.host, server.port, timeout)
    checking = ssl.create_default_context()  # imaplib's own accepts any certificate
    return imaplib.IMAP4_SSL(server.host, server.port, ssl_context=checking, timeout=timeout)


@contextmanager
def _closing(client: imaplib.IMAP4, deadline: float | None) -> Iterator[None]:
    """A socket's timeout starts again with every byte, so only a timer bounds the whole."""

    def cut_off() -> None:
        with suppress(OSError):  # beneath TLS, whose own shutdown is not safe from another thread
            socket.socket.shutdown(client.sock, socket.SHUT_RDWR)

    timer = threading.Timer((deadline or 0) - time.monotonic(), cut_off)
    timer.daemon = True
    if deadline:
        timer.start()
    try:
        yield
        with suppress(OSError, imaplib.IMAP4.error):
            client.sock.settimeout(2)
            client.logout()
    finally:
        timer.cancel()
        with suppress(OSError):
            client.shutdown()


def _log_in(client: imaplib.IMAP4, server: Server, account: Account) -> None:
    if server.security == "starttls":
        if "STARTTLS" not in client.capabilities:
            raise MailboxError(NO_STARTTLS)
        client.starttls(ssl.create_default_context())
    if not account.password:
        raise MailboxError("no password is set (JOTKEEP_MAIL_PASSWORD)")
    try:
        if re.fullmatch(r"[ -~]*", server.user + account.password):
            client.login(_quoted(server.user), account.password)
        else:  # LOGIN carries only ASCII
            plain = f"\0{server.user}\0{account.password}".encode()
            client.authenticate("PLAIN", lambda _: plain)
    except imaplib.IMAP4.abort:
        raise
    except imaplib.IMAP4.error as error:
        said = account.without_password(_text(error.args[0]))
        raise MailboxError(f"the login was refused ({said})") from None


def _whole_lines(raw: bytes) -> bytes:
    """Base64 that was cut within a line cannot be decoded."""
    return raw[: raw.rfind(b"\n", MOST_BYTES - 100) + 1 or None] if len(raw) == MOST_BYTES else raw


def _quoted(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", re.sub(r"[\r\n\0]", "", text)) + '"'


def _unquoted(text: str) -> str:
    quoted = re.match(r'"((?:[^"\\]|\\.)*)"', text)
    return re.sub(r"\\(.)", r"\1", quoted[1]) if quoted else text.strip()


def _text(said: object) -> str:
    return said.decode(errors="replace") if isinstance(said, bytes) else str(said)


def _number(line: bytes, name: bytes) -> int | None:
    found = re.search(rb"[( ]" + re.escape(name) + rb" (\d+)", line, re.I)
    return int(found[1]) if found else None


def _received(line: bytes) -> dt.datetime | None:
    found = _ARRIVED.search(line)
    try:
        moment = parsedate_to_datetime(_text(found[1]) if found else "")
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=dt.UTC)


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
    parent, _, name = folder.name.rpartition(folder.separator or "\0")
    if parent.lower() not in _USUAL_PARENTS:
        return None
    return re.sub(r"&([A-Za-z0-9+,]+)-", _from_modified_utf7, name).lower()


def _from_modified_utf7(run: re.Match[str]) -> str:
    return f"+{run[1].replace(',', '/')}-".encode().decode("utf-7", "replace")
