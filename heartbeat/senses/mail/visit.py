"""One visit to the mailbox: notice what is new, and read as much of it as there is time for.

The newest is read first, across both folders. So while a backlog lasts, no letter is known without
the answer that followed it, and none is taken for unanswered by mistake.
"""

import datetime as dt
import time
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from heartbeat.senses.mail.cursor import Place
from memory.mail.imap import INBOX, MOST_BYTES, Connection, MailboxError
from memory.mail.reading.letter import read_letter
from memory.mail.special_folders import folder_for
from memory.state.sensed import Letter

REACH_BACK = dt.timedelta(days=45)
MOST_MAILS = 500
MAILS_A_ROUND, BYTES_A_ROUND = 50, 1_000_000  # a slow line still finishes one


class Waiting(NamedTuple):
    received: dt.datetime
    uid: int
    folder: str
    size: int


class Visit:
    """Its letters and places agree after every round, so a visit that is cut short still counts."""

    def __init__(self, places: dict[str, Place], own: Collection[str], now: dt.datetime) -> None:
        self.places = places
        self.letters: dict[str, Letter] = {}
        self.rounds = 0
        self.withheld = 0
        self._own = own
        self._now = now

    def read(self, imap: Connection, until: float) -> None:
        """It starts no further round after `until`, on the monotonic clock."""
        folders = [INBOX, *filter(None, [folder_for("Sent", imap.folders())])]
        self.places = {name: place for name, place in self.places.items() if name in folders}
        waiting = [mail for folder in folders for mail in self._notice(imap, folder)]
        for mails in _in_rounds(sorted(waiting, reverse=True)[:MOST_MAILS]):
            contents = {folder: self._fetch(imap, folder, mails) for folder in folders}
            for mail in mails:
                self._take(mail, contents[mail.folder].get(mail.uid, b""))
            self.rounds += 1
            if time.monotonic() >= until:
                break

    def _notice(self, imap: Connection, folder: str) -> list[Waiting]:
        opened = imap.examine(folder)
        place = self.places.get(folder)
        if place is None or place.uid_validity != opened.uid_validity:
            place = Place(uid_validity=opened.uid_validity, since=(self._now - REACH_BACK).date())
        new = imap.uids(after=place.highest, since=place.since) if opened.count else []
        uids = [*place.waiting, *new]
        arrivals = imap.arrivals(uids[-MOST_MAILS:])
        still_there = (*uids[:-MOST_MAILS], *sorted({mail.uid for mail in arrivals}))
        noticed = {"highest": max(new, default=place.highest), "waiting": still_there}
        self.places[folder] = place.model_copy(update=noticed)
        return [Waiting(m.received or self._now, m.uid, folder, m.size) for m in arrivals]

    def _fetch(
        self, imap: Connection, folder: str, mails: Sequence[Waiting]
    ) -> dict[int, bytes | None]:
        uids = [mail.uid for mail in mails if mail.folder == folder]
        if uids and imap.examine(folder).uid_validity != self.places[folder].uid_validity:
            raise MailboxError("the server renumbered its mail while I was reading")
        return imap.contents(uids)

    def _take(self, mail: Waiting, raw: bytes | None) -> None:
        if raw is None and mail.received > self._now - REACH_BACK:
            self.withheld += 1  # it waits: the server may only be busy
            return
        place = self.places[mail.folder]
        rest = tuple(uid for uid in place.waiting if uid != mail.uid)
        self.places[mail.folder] = place.model_copy(update={"waiting": rest})
        is_sent = mail.folder != INBOX
        letter = read_letter(
            raw or b"", self._own, from_sent_folder=is_sent, received=mail.received
        )
        # Delivered under the owner's address, it is forged, or would replace its copy from Sent.
        if letter is None or (letter.sender.email in self._own and not letter.is_mine):
            return
        if is_sent or letter.key not in self.letters:
            self.letters[letter.key] = letter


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
