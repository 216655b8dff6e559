"""What has been said and done outside the notes: logs, mail and the calendar."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from memory.curators.rot.text.lines import Line, Moment
from memory.curators.world import World
from memory.proposals.proposal import CALENDAR, MAIL
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from mind.claims.dates import day_in

_SPOKEN = re.compile(r"\d\d?:\d\d (?:(me|bot)|([^:\n]{1,80}) \(forwarded\)): ")
_DEED = re.compile(r"(\w+)(?: \[\[[^\]|]*#\^([\w-]+))?")
_MOST_LINES_OF_A_MAIL = 30


@dataclass
class Logs:
    said: list[Line] = field(default_factory=list)
    orders: dict[str, Moment] = field(default_factory=dict)  # by block id: its latest message
    filed_as: dict[Moment, list[str]] = field(default_factory=dict)


def read_logs(logs: list[Document]) -> Logs:
    """Without questions, and without what was taken back by Undo."""
    read, void = Logs(), set()
    for log in sorted(logs, key=lambda log: log.path.rpartition("/")[2]):
        day, moment = day_in(log.path), None
        for entry in log.entries:
            if not day or not (spoken := _SPOKEN.match(entry.body)):
                continue
            words = entry.body[spoken.end() :]
            if spoken[1] != "bot":
                moment = Moment(day, entry.line + 1)
                read.said.append(Line(entry, words, moment, True, speaker=spoken[2] or ""))
            elif deed := _DEED.match(words):
                if deed[1] == "undid":
                    void.add(read.orders.get(deed[2]))
                elif deed[1] == "answered" and moment not in read.filed_as:
                    void.add(moment)
                elif moment and deed[2] and deed[1] in ("filed", "done"):
                    read.orders[deed[2]] = moment
                    read.filed_as.setdefault(moment, []).append(deed[2])
    read.said = [line for line in read.said if line.moment not in void]
    return read


def sensed_lines(world: World, first: dt.date) -> Iterator[Line]:
    for letter in world.letters:
        path, day = f"{MAIL}{letter.key}", world.owner.wall(letter.start).date()
        sender = "me" if letter.is_mine else letter.sender.name or letter.sender.email or "?"
        for number, text in enumerate(world.sensed[path][:_MOST_LINES_OF_A_MAIL]):
            if text.strip() and day >= first:
                entry = Entry(path, text, number)
                yield Line(entry, text, Moment(day), True, heading=letter.subject, speaker=sender)
    for event in world.events:
        day = world.owner.wall(event.start).date()
        if first <= day < world.today and not event.repeats:
            entry = Entry(f"{CALENDAR}{event.key}", event.title)
            yield Line(entry, event.title, Moment(day), True, speaker="me")
