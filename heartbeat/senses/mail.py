"""Mail as a sense: the letters in INBOX and Sent, and the replies that were filed elsewhere.

The newest is read first, across all folders. So while a backlog lasts, no letter is known without
the answer that followed it, and none is taken for unanswered by mistake.
"""

import asyncio
import datetime as dt
import hashlib
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pydantic import Field, ValidationError

from heartbeat.senses.sense import Changes, SenseError
from memory.mail import mime
from memory.mail.account import Account
from memory.mail.imap import (
    INBOX,
    MOST_BYTES,
    Connection,
    MailboxError,
    RefusedError,
    connected,
    filed_in,
    folder_for,
)
from memory.mail.letters import read_letter
from memory.mail.loose_ends import REPLY
from memory.mail.mime import parse
from memory.state.sensed import Letter
from mind.value import Value

REACH_BACK = dt.timedelta(days=45)

SECONDS_TO_START_ROUNDS = 10.0
SECONDS_IN_ALL = 17.0  # within the limit on any sense, which would lose what has been read

MOST_MAILS = 500
MAILS_A_ROUND, BYTES_A_ROUND = 50, 1_000_000  # a slow line still finishes one
FILED_A_VISIT = 12  # folders besides INBOX and Sent; the others wait their turn
_MOST_SEEN = 5000
_WITHOUT_TEXT, _AS_RECEIVED, _AS_SENT = 1, 2, 3


class Place(Value):
    uid_validity: int
    since: dt.date  # older mail is left alone, even when it is moved in later
    highest: int = 0  # the last UID that has been noticed
    waiting: tuple[int, ...] = ()  # noticed and not yet read, lowest first


class Cursor(Value):
    account: str  # another account's folders can have the same names and UIDVALIDITY
    places: dict[str, Place]  # the folder that was looked at last comes last
    # How fully each mail was read, by a digest of its id: reading it again when it is filed or
    # renumbered would bring back a forgotten one. It is complete from `seen_from` on.
    seen: dict[str, int] = Field(default_factory=dict)
    seen_from: dt.datetime | None = None


def _resumed(cursor: str | None, account: str, now: dt.datetime) -> Cursor:
    """Without a sound cursor, reading starts again, which only repeats what is stored."""
    with suppress(ValidationError):
        stored = Cursor.model_validate_json(cursor or "")
        if stored.account == account:
            return stored.model_copy(update={"seen_from": stored.seen_from or now})
    return Cursor(account=account, places={}, seen_from=now - REACH_BACK)


class Mailbox:
    name = "mail"

    def __init__(self, account: Account, own_addresses: Collection[str]) -> None:
        self._account = account
        self._own = {address.strip().lower() for address in (account.sender.email, *own_addresses)}

    async def changes(self, cursor: str | None, now: dt.datetime) -> Changes:
        return await asyncio.to_thread(self._changes, cursor, now)

    def _changes(self, cursor: str | None, now: dt.datetime) -> Changes:

        until = time.monotonic() + SECONDS_TO_START_ROUNDS
        whose = f"{self._account.sender.email} {self._account.imap_url}"
        visit = Visit(_resumed(cursor, whose, now), self._own, now)
        try:
            with connected(self._account, SECONDS_IN_ALL) as imap:
                visit.read(imap, until)
        except MailboxError as error:
            if not visit.rounds:
                raise SenseError(str(error)) from None
            problem: str | None = str(error)
        else:
            problem = "the server would not hand over some mail" if visit.withheld else None
        return Changes(
            items=sorted(visit.letters.values(), key=lambda letter: letter.start),
            cursor=visit.cursor().model_dump_json(),
            problem=problem,
        )


class Waiting(NamedTuple):
    received: dt.datetime
    is_original: bool  # so that it is read before its copy in Gmail's All Mail
    uid: int
    folder: str
    size: int


class Visit:
    """Its letters and places agree after every round, so a visit that is cut short still counts."""

    def __init__(self, start: Cursor, own: Collection[str], now: dt.datetime) -> None:
        self.letters: dict[str, Letter] = {}
        self.rounds = 0
        self.withheld = 0
        self._start = start
        self._places = dict(start.places)
        self._seen = dict(start.seen)
        self._own = own
        self._now = now

    def cursor(self) -> Cursor:
        seen = dict(list(self._seen.items())[-_MOST_SEEN:])
        return self._start.model_copy(update={"places": self._places, "seen": seen})

    def read(self, imap: Connection, until: float) -> None:
        """It starts no further round after `until`, on the monotonic clock."""
        listed = imap.folders()
        self._sent, self._all = folder_for("Sent", listed), folder_for("All", listed)
        self._trash = {one.name for one in listed if folder_for("Trash", [one])}
        main, filed = [*filter(None, [self._sent]), INBOX], filed_in(listed)
        self._places = {name: at for name, at in self._places.items() if name in (*main, *filed)}
        waiting = [mail for folder in main for mail in self._notice(imap, folder)]
        turns = {name: turn for turn, name in enumerate(self._places)}
        filed = sorted(filed, key=lambda name: turns.get(name, -1))[:FILED_A_VISIT]
        for folder in filed:
            with suppress(RefusedError):  # one that is closed to us holds up no other
                waiting += self._notice(imap, folder)
        for mails in _in_rounds(sorted(waiting, reverse=True)[:MOST_MAILS]):
            for folder in (*main, *filed):
                if here := [mail for mail in mails if mail.folder == folder]:
                    contents = self._fetch(imap, folder, here)
                    for mail in here:
                        self._take(mail, contents.get(mail.uid, b""))
            self.rounds += 1
            if time.monotonic() >= until:
                break

    def _notice(self, imap: Connection, folder: str) -> list[Waiting]:
        is_main = folder in (INBOX, self._sent)
        first = Place(uid_validity=0, since=(self._now - REACH_BACK).date())
        place = self._places[folder] = self._places.pop(folder, first)
        opened = imap.examine(folder)
        # One that begins in the future was made while the clock was ahead.
        if place.uid_validity != opened.uid_validity or place.since > self._now.date():
            place = first.model_copy(update={"uid_validity": opened.uid_validity})
        new = imap.uids(place.highest, place.since, drafts=is_main) if opened.mails else []
        uids = [*place.waiting, *new]
        arrivals = imap.arrivals(uids[-MOST_MAILS:])
        still_there = (*uids[:-MOST_MAILS], *sorted(uid for uid, _, _ in arrivals))
        noticed = {"highest": max(new, default=place.highest), "waiting": still_there}
        self._places[folder] = place.model_copy(update=noticed)
        return [Waiting(at or self._now, is_main, uid, folder, size) for uid, at, size in arrivals]

    def _fetch(
        self, imap: Connection, folder: str, mails: Sequence[Waiting]
    ) -> dict[int, bytes | None]:
        if imap.examine(folder).uid_validity != self._places[folder].uid_validity:
            raise MailboxError("the server renumbered its mail while I was reading")
        if folder in (INBOX, self._sent):
            return imap.contents([mail.uid for mail in mails])
        since = self._start.seen_from or self._now
        heads = imap.contents([mail.uid for mail in mails if mail.received >= since], "HEADER")
        return imap.contents([uid for uid, head in heads.items() if self._is_wanted(head)])

    def _is_wanted(self, raw_head: bytes | None) -> bool:
        """A reply that has not been read yet, or a mail that the server did not let us tell."""
        if raw_head is None:
            return True
        head = parse(raw_head, headers_only=True)
        if any(_digest(key) in self._seen for key in mime.ids(head, "message-id")):
            return False
        is_marked = "in-reply-to" in head or "references" in head
        return is_marked or bool(REPLY.match(mime.line(head, "subject")))

    def _take(self, mail: Waiting, raw: bytes | None) -> None:
        if raw is None and mail.received > self._now - REACH_BACK:
            self.withheld += 1  # it waits: the server may only be busy
            return
        place = self._places[mail.folder]
        rest = tuple(uid for uid in place.waiting if uid != mail.uid)
        self._places[mail.folder] = place.model_copy(update={"waiting": rest})
        # An archived conversation has the owner's side too. In All and Trash it may be a draft.
        is_known = mail.folder in (INBOX, self._sent, self._all, *self._trash)
        is_sent = mail.folder == self._sent if is_known else None
        letter = read_letter(
            raw or b"", self._own, from_sent_folder=is_sent, received=mail.received
        )
        # Delivered under the owner's address, it is forged, or would replace its copy from Sent.
        if letter is None or (letter.sender.email in self._own and not letter.is_mine):
            return
        fullness = _AS_SENT if letter.is_mine else _AS_RECEIVED
        if mail.folder in self._trash:  # it counts as an answer, and asks nothing
            letter, fullness = letter.model_copy(update={"text": ""}), _WITHOUT_TEXT
        if fullness > self._seen.get(_digest(letter.key), 0):
            self.letters[letter.key] = letter
            self._seen[_digest(letter.key)] = fullness


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:12]


def _in_rounds(mails: Sequence[Waiting]) -> Iterator[list[Waiting]]:
    batch: list[Waiting] = []
    for mail in mails:
        batch.append(mail)
        size = sum(min(each.size, MOST_BYTES) for each in batch)
        if len(batch) >= MAILS_A_ROUND or size >= BYTES_A_ROUND:
            yield batch
            batch = []
    if batch:
        yield batch
