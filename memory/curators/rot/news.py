"""Stored claims, and the news from notes, logs, mail and the calendar that may outdate them."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from memory.curators import genres
from memory.curators.past import UPDATE
from memory.curators.statements import Line, Moment, Names, Statement, lines_of
from memory.curators.world import World
from memory.log import read_deed, read_line
from memory.proposals.proposal import CALENDAR, MAIL
from memory.tasks.task import WAITING
from memory.vault import layout
from memory.vault.markdown.document import Document, name_in
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import plain
from mind.claims import changes, cues
from mind.claims.details import Detail, details_changed, details_held, facet_of_field
from mind.claims.topics import Topic
from mind.claims.vocabulary import Terms, terms_in
from mind.text.phrases import is_in
from mind.times.written import day_in

_LOOK_BACK = dt.timedelta(days=400)
_MOST_NEWS = 4_000  # the latest; older ones have been through earlier passes
_MOST_LINES_OF_A_MAIL = 30
_NO_NOTE = Document("", b"")
_STEPS = re.compile(r"(?i)next(?: (?:steps?|actions?|up))?:?")
_CONTACTS = ("phone", "email")


class Claim(Statement):
    """A stored sentence that is meant to be true today."""

    @cached_property
    def details(self) -> list[Detail]:
        if facet := facet_of_field(self.label):
            held = [Detail(facet, self.text.partition(":")[2].strip(" \"'*:"))]
        else:
            moves = (move for move in details_changed(self.text) if not move.is_gone)
            held = details_held(self.text) or list(moves)
        return [*(one for one in held if one.facet not in _CONTACTS), *_contacts(self)]

    @cached_property
    def awaited(self) -> Topic | None:
        """What it waits for: "tiles fitted, still waiting for the sink" is about the sink."""
        is_a_wait = self.line.task and WAITING in self.line.task.tags
        if not (is_a_wait or cues.OPEN.search(self.text)) or self.is_of_the_past or self.step:
            return None
        own = ", ".join(filter(cues.OPEN.search, changes.clauses(self.text)))
        for text in (own, self.text, f"{self.line.title}, {self.text}"):
            topic = self.topic_without(cues.OPEN, within=text)
            if topic.weight(topic.words) >= 1 or topic.pairs:  # "planning permission" is one name
                break
        return topic

    @cached_property
    def step(self) -> str:
        """Its words, if it is a next step."""
        if self.is_of_the_past or UPDATE.search(self.line.markdown):
            return ""
        if found := cues.NEXT_STEP.search(self.text):
            words = self.text[found.end() :]
        else:
            is_listed = self.line.entry.bullet and _STEPS.fullmatch(self.line.heading)
            words = self.text if is_listed else ""
        return "" if cues.NO_STEP.search(words) else words


class News(Statement):
    """A sentence that was said on a known day. A task is news once it is ticked."""

    @cached_property
    def whole(self) -> str:
        return Statement(self.line, self.markdown).text

    @cached_property
    def text(self) -> str:
        """Only what it asserts, which may be nothing."""
        return self.whole if self.line.task else changes.asserted(self.whole)

    @cached_property
    def around(self) -> Terms:
        line = self.line
        whole = " ".join(changes.asserted(plain(one)) for one in line.sentences())
        return terms_in(f"{line.title} {line.heading} {line.speaker} {whole}")

    @cached_property
    def details(self) -> list[Detail]:
        return [*details_changed(self.text), *(_contacts(self) if self.is_a_change else ())]

    @cached_property
    def endings(self) -> list[str]:
        ticked = re.sub(r"(?i)^(?:cancel|sell|quit)\b", "dropped", self.text)
        return changes.things_ended(ticked if self.line.task else self.text)

    @cached_property
    def replacement(self) -> changes.Replacement | None:
        return None if self.line.task else changes.replacement_in(self.text)

    @cached_property
    def deeds(self) -> Terms:
        """The verbs of what was done. A task or an event opens with its verb."""
        is_over = self.line.task or self.line.path.startswith(CALENDAR)
        verbs = self.text.split()[:1] if is_over else cues.PAST_VERB.pattern.findall(self.text)
        return terms_in(" ".join(verbs))

    @cached_property
    def is_a_change(self) -> bool:
        return cues.CHANGED.search(self.text) is not None

    @cached_property
    def is_an_exception(self) -> bool:
        return cues.EXCEPTION.search(self.whole) is not None


@dataclass
class Logs:
    said: list[Line] = field(default_factory=list)
    filed: dict[str, Moment] = field(default_factory=dict)  # by block id: its latest message
    blocks: dict[Moment | None, list[str]] = field(default_factory=dict)  # that a message filed


def read_world(world: World, since: dt.date | None = None) -> tuple[list[Line], list[Line]]:
    """The lines of the notes, and the latest lines from anywhere that have a day."""
    vault, first = world.vault, world.today - _LOOK_BACK
    days = [path for path in vault.paths(layout.LOGS) if (day_in(path) or first) > first]
    logs = read_logs(vault.documents(days))
    lines = lines_in(vault.documents(list(filter(_is_read, vault.paths()))), logs.filed)
    # "Cancel the gym" is something to do, and no news until it is ticked.
    to_do = {line.entry.id for line in lines if line.task and line.task.is_open}
    said = (one for one in logs.said if not to_do.issuperset(logs.blocks.get(one.moment, [""])))
    dated = (one for one in (*lines, *said, *_sensed(world)) if one.is_stamped)
    recent = (one for one in dated if one.day and one.day >= (since or first))
    return lines, sorted(recent, key=lambda one: one.day or first)[-_MOST_NEWS:]


def lines_in(notes: Iterable[Document], filed: Mapping[str, Moment]) -> list[Line]:
    own = (note for note in notes if _is_read(note.path) and not genres.is_a_clipping(note))
    return [line for note in own for line in lines_of(note, filed)]


def claims_in(lines: Iterable[Line], known: Names) -> list[Claim]:
    lasting = (line for line in lines if line.is_lasting and not line.speaker)
    claims = (Claim(line, one, known) for line in lasting for one in line.sentences())
    return [one for one in claims if not (one.is_an_aside or one.markdown.endswith("?"))]


def news_in(lines: Iterable[Line], known: Names) -> list[News]:
    told = (line for line in lines if not (line.task and line.task.status.lower() != "x"))
    fresh = (line for line in told if not (line.in_header or UPDATE.search(line.markdown)))
    news = (News(line, one, known) for line in fresh for one in line.sentences())
    return [one for one in news if not one.is_an_aside]


def names_in(paths: Iterable[str]) -> Names:
    people = (path for path in set(paths) if genres.kind_of(path) == "person")
    words = (word for path in people for word in name_in(path).lower().split())
    return Counter(word for word in words if word != "index" and not is_in("honorific", word))


def read_logs(logs: list[Document]) -> Logs:
    """Without questions, and without what was taken back by Undo."""
    read, void = Logs(), set()
    for log in sorted(logs, key=lambda log: log.path.rpartition("/")[2]):
        day, moment = day_in(log.path), None
        for entry in log.entries:
            if not day or not (line := read_line(entry.body)):
                continue
            if line.speaker != "bot":
                moment = Moment(day, entry.line + 1)
                speaker = "" if line.speaker == "me" else line.speaker.removesuffix(" (forwarded)")
                read.said.append(Line(entry, line.words, _NO_NOTE, moment, True, speaker=speaker))
            elif (deed := read_deed(line.words)).verb == "undid":
                void.add(read.filed.get(deed.block))
            elif deed.verb == "answered" and moment not in read.blocks:
                void.add(moment)
            elif moment and deed.block and deed.verb in ("filed", "done"):
                read.filed[deed.block] = moment
                read.blocks.setdefault(moment, []).append(deed.block)
    read.said = [line for line in read.said if line.moment not in void]
    return read


def _is_read(path: str) -> bool:
    return path == layout.AGENTS or (genres.holds_facts(path) and path != layout.LESSONS)


def _sensed(world: World) -> Iterator[Line]:
    for letter in world.letters:
        path, moment = f"{MAIL}{letter.key}", Moment(world.owner.wall(letter.start).date())
        sender = "me" if letter.is_mine else letter.sender.name or letter.sender.email or "?"
        for number, text in enumerate(world.sensed[path][:_MOST_LINES_OF_A_MAIL]):
            entry = Entry(path, text, number)
            yield Line(entry, text, _NO_NOTE, moment, True, (letter.subject,), sender)
    for event in world.events:
        day = world.owner.wall(event.start).date()
        if day < world.today and not event.repeats:
            entry = Entry(f"{CALENDAR}{event.key}", event.title)
            yield Line(entry, event.title, _NO_NOTE, Moment(day), True, speaker="me")


def _contacts(statement: Statement) -> list[Detail]:
    text = statement.text
    is_a_phone = re.search(r"(?i)\b(?:phone|mobile|cell|tel|reach|call|ring|text|number)", text)
    return [
        Detail("email" if one.kind == "email" else "phone", one.text, text.find(one.text))
        for one in statement.figures
        if not one.is_former and (one.kind == "email" or (one.kind == "phone" and is_a_phone))
    ]
