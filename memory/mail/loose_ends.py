"""What mail threads leave open: answers that the owner owes or awaits, and their promises."""

import datetime as dt
import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal
from zoneinfo import ZoneInfo

from memory.mail.promises import (
    Promise,
    acknowledges,
    deadline,
    delivers,
    delivers_elsewhere,
    hands_over,
    names,
    promises_in,
)
from memory.mail.requests import requests_in, singled_out, withdraws
from memory.state.sensed import Attendee, Letter

_CROWD = 5  # what is asked of more people than this is asked of nobody in particular

_LATEST_UNMARKED_REPLY = dt.timedelta(days=90)
REPLY = re.compile(r"(?:\[[^]]*\] ?)*(?:re|aw|sv|res|antw)(?:\[\d+\])? ?:", re.IGNORECASE)
_PREFIXES = re.compile(
    r"^(?:\[[^]]*\] ?|(?:re|aw|sv|res|antw|fwd?|rv|wg)(?:\[\d+\])? ?: ?)+", re.IGNORECASE
)


@dataclass(frozen=True)
class LooseEnd:
    kind: Literal["owed", "awaited", "promise"]
    key: str  # the same as later letters arrive
    letter: Letter  # where `quote` stands
    person: Attendee  # never the owner
    quote: str
    due: dt.date | None  # of a promise only
    settled_by: Letter | None


@dataclass(frozen=True)
class Thread:
    letters: tuple[Letter, ...]  # oldest first

    @property
    def subject(self) -> str:
        return _bare_subject(self.letters[0])


def loose_ends(
    letters: Iterable[Letter],
    zone: ZoneInfo,
    *,
    day_first: bool,
    own_addresses: Collection[str] = (),
) -> list[LooseEnd]:
    """Oldest first, settled ones too. Addresses that the owner wrote from need not be given."""
    threads = threads_of(letters)
    sent = [letter for thread in threads for letter in thread.letters if letter.is_mine]
    own = {letter.sender.email for letter in sent} | {it.strip().lower() for it in own_addresses}
    deliveries = _deliveries_by_reader(sent)
    ends: list[LooseEnd] = []
    for thread in threads:
        ends += _questions(thread, own)
        for promise, end in _promises(thread, own, zone, day_first):
            ends.append(_settled_elsewhere(end, promise, deliveries))
    return sorted(ends, key=lambda end: (end.letter.start, end.key))


def _questions(thread: Thread, own: set[str]) -> Iterator[LooseEnd]:
    """While one is open, asking the same person again is chasing it."""
    waiting: list[tuple[LooseEnd, Sequence[Attendee]]] = []
    for letter in thread.letters:
        if not letter.is_mine and letter.sender.email in own:  # forged, or a copy
            continue
        unanswered = []
        for end, people in waiting:
            if _answers(letter, end, people):
                yield replace(end, settled_by=letter)
            else:
                unanswered.append((end, people))
        waiting = unanswered
        for new, people in _awaited(letter, own) if letter.is_mine else _owed(letter, own):
            if not any(end.kind == new.kind and _among(new.person, of) for end, of in waiting):
                waiting.append((new, people))
    yield from (end for end, _ in waiting)


def _owed(letter: Letter, own: set[str]) -> Iterator[tuple[LooseEnd, Sequence[Attendee]]]:
    if not own and len(letter.to + letter.cc) == 1:  # its only reader must be the owner
        own = {reader.email for reader in letter.to}
    if not any(reader.email in own for reader in letter.to):
        return
    for request in requests_in(letter.text):
        if any(reader.email in own for reader in _asked(letter, request.sentence)):
            key = _key("owed", letter, "")
            end = LooseEnd("owed", key, letter, letter.sender, request.quote, None, None)
            yield end, (letter.sender, letter.reply_to or letter.sender)


def _awaited(letter: Letter, own: set[str]) -> Iterator[tuple[LooseEnd, Sequence[Attendee]]]:
    for request in requests_in(letter.text):
        if people := [it for it in _asked(letter, request.sentence) if it.email not in own]:
            key = _key("awaited", letter, people[0].email)
            yield LooseEnd("awaited", key, letter, people[0], request.quote, None, None), people


def _asked(letter: Letter, sentence: str) -> Sequence[Attendee]:
    return singled_out(letter, sentence) or (letter.to if len(letter.to) <= _CROWD else ())


def _answers(letter: Letter, end: LooseEnd, people: Sequence[Attendee]) -> bool:
    if _among(letter.sender, [end.letter.sender]) and withdraws(letter.text):
        return True
    if end.kind == "owed":
        return letter.is_mine and any(_among(it, letter.to + letter.cc) for it in people)
    if letter.is_mine:
        return False
    # Mail to a shop or an office is answered from some clerk's address.
    answers_for_them = letter.references[-1:] == (end.letter.key,) and not _among(
        letter.sender, end.letter.to + end.letter.cc
    )
    return answers_for_them or _among(letter.sender, people)


def _promises(
    thread: Thread, own: set[str], zone: ZoneInfo, day_first: bool
) -> Iterator[tuple[Promise, LooseEnd]]:
    """Promising the same thing again moves the day, and keeps the key."""
    unkept: dict[Promise, LooseEnd] = {}
    for letter in thread.letters:
        for promise in _kept_by(letter, unkept):
            yield promise, replace(unkept.pop(promise), settled_by=letter)
        for promise in promises_in(letter.text) if letter.is_mine else ():
            readers = singled_out(letter, promise.sentence) or letter.to
            person = next((reader for reader in readers if reader.email not in own), None)
            if person is None:
                continue
            due = deadline(promise, letter.start, zone, day_first=day_first)
            earlier = (old for old, end in unkept.items() if end.letter is not letter)
            if renewed := next((old for old in earlier if promise.renews(old)), None):
                if due:
                    end = unkept[renewed]
                    unkept[renewed] = replace(end, letter=letter, quote=promise.quote, due=due)
            else:
                key = _key("promise", letter, promise.sentence)
                unkept[promise] = LooseEnd("promise", key, letter, person, promise.quote, due, None)
    yield from unkept.items()


def _kept_by(letter: Letter, unkept: Mapping[Promise, LooseEnd]) -> list[Promise]:
    """A letter that names one of several promised things keeps only that one."""
    kept = [promise for promise, end in unkept.items() if _keeps(letter, promise, end.person)]
    return [promise for promise in kept if names(letter, promise)] or kept


def _keeps(letter: Letter, promise: Promise, person: Attendee) -> bool:
    if not letter.is_mine:
        return _among(letter.sender, [person]) and acknowledges(letter, promise)
    return _among(person, letter.to + letter.cc) and delivers(letter, promise)


def _deliveries_by_reader(sent: Iterable[Letter]) -> dict[str, list[Letter]]:
    deliveries = defaultdict(list)
    for letter in sorted(filter(hands_over, sent), key=lambda letter: letter.start):
        for reader in letter.to + letter.cc:
            deliveries[reader.email].append(letter)
    return deliveries


def _settled_elsewhere(
    end: LooseEnd, promise: Promise, deliveries: Mapping[str, list[Letter]]
) -> LooseEnd:
    """What was promised often goes out under a subject of its own."""
    if end.settled_by or not promise.matter:
        return end
    for letter in deliveries.get(end.person.email, ()):
        if letter.start > end.letter.start and delivers_elsewhere(letter, promise):
            return replace(end, settled_by=letter)
    return end


def _among(person: Attendee, people: Iterable[Attendee]) -> bool:
    """People answer from their other address, under the same full name."""
    return any(
        person.email == other.email or (" " in person.name and person.name == other.name)
        for other in people
    )


def _key(kind: str, letter: Letter, detail: str) -> str:
    digest = hashlib.sha256(f"{letter.key}\n{detail}".encode(errors="replace"))
    return f"{kind}:{digest.hexdigest()[:16]}"


def threads_of(letters: Iterable[Letter]) -> list[Thread]:
    """In the order that they began. A letter that is there twice counts once."""
    ordered = _oldest_first(letters)
    leads_to: dict[str, str] = {}

    def root(key: str) -> str:
        while (above := leads_to.get(key, key)) != key:
            leads_to[key] = leads_to.get(above, above)  # shortens the next walk
            key = above
        return key

    for key, earlier in _links(ordered):
        leads_to[root(key)] = root(earlier)
    gathered = defaultdict(list)
    for letter in ordered:
        gathered[root(letter.key)].append(letter)
    return [Thread(tuple(thread)) for thread in gathered.values()]


def _oldest_first(letters: Iterable[Letter]) -> list[Letter]:
    """An answer follows what it answers, even if its writer's clock is slow."""
    by_key: dict[str, Letter] = {}
    for letter in letters:
        if letter.is_mine or letter.key not in by_key:
            by_key[letter.key] = letter
    place: dict[str, tuple[dt.datetime, int]] = {}
    for letter in sorted(by_key.values(), key=lambda it: (len(it.references), it.start)):
        parents = (place[key] for key in letter.references[-3:] if key in place)
        place[letter.key] = max([(letter.start, 0), *((at, step + 1) for at, step in parents)])
    return sorted(by_key.values(), key=lambda letter: (place[letter.key], letter.key))


def _links(ordered: list[Letter]) -> Iterator[tuple[str, str]]:
    by_subject: defaultdict[str, list[Letter]] = defaultdict(list)
    for letter in ordered:
        yield from ((letter.key, earlier) for earlier in letter.references)
        namesakes = by_subject[_bare_subject(letter).casefold()]
        if not letter.references and REPLY.match(letter.subject):
            answered = next((it for it in reversed(namesakes) if _may_answer(letter, it)), None)
            if answered:
                yield letter.key, answered.key
        namesakes.append(letter)


def _may_answer(reply: Letter, earlier: Letter) -> bool:
    """The owner is in every letter, so it takes two people in common."""
    if reply.start - earlier.start > _LATEST_UNMARKED_REPLY:
        return False
    in_both = _people(reply) & _people(earlier)
    return reply.sender.email in in_both and len(in_both) > 1


def _people(letter: Letter) -> set[str]:
    return {person.email for person in (letter.sender, *letter.to, *letter.cc)}


def _bare_subject(letter: Letter) -> str:
    return _PREFIXES.sub("", " ".join(letter.subject.split()))
