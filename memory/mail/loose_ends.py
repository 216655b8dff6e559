"""What mail threads leave open: answers that the owner owes or awaits, and their promises."""

import datetime as dt
import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal
from zoneinfo import ZoneInfo

from memory.mail.promises import Promise, deadline, is_kept_elsewhere, kept_by, promises_in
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
    due: dt.date | None = None  # of a promise only
    settled_by: Letter | None = None


def loose_ends(
    letters: Iterable[Letter], zone: ZoneInfo, *, day_first: bool, own_addresses: Collection[str]
) -> list[LooseEnd]:
    """Oldest first, settled ones too."""
    threads = threads_of(letters)
    sent = [letter for thread in threads for letter in thread if letter.is_mine]
    own = {letter.sender.email for letter in sent} | {it.strip().lower() for it in own_addresses}
    sent_to = defaultdict(list)
    for letter in sorted(sent, key=lambda letter: letter.start):
        for reader in letter.to + letter.cc:
            sent_to[reader.email].append(letter)
    ends: list[LooseEnd] = []
    for thread in threads:
        ends += _questions(thread, own)
        for promise, end in _promises(thread, own, zone, day_first):
            # What was promised often goes out under a subject of its own.
            later = (one for one in sent_to[end.person.email] if one.start > end.letter.start)
            elsewhere = (one for one in later if is_kept_elsewhere(promise, one))
            ends.append(replace(end, settled_by=end.settled_by or next(elsewhere, None)))
    return sorted(ends, key=lambda end: (end.letter.start, end.key))


def _questions(thread: list[Letter], own: set[str]) -> Iterator[LooseEnd]:
    """While one is open, asking the same person again is chasing it."""
    waiting: dict[LooseEnd, Sequence[Attendee]] = {}  # with the people on the other side
    for letter in thread:
        if not letter.is_mine and letter.sender.email in own:  # forged, or a copy
            continue
        for end, people in list(waiting.items()):
            if _answers(letter, end, people):
                del waiting[end]
                yield replace(end, settled_by=letter)
        for new, people in _asked_in(letter, own):
            if not any(e.kind == new.kind and _among(new.person, of) for e, of in waiting.items()):
                waiting[new] = people
    yield from waiting


def _asked_in(letter: Letter, own: set[str]) -> Iterator[tuple[LooseEnd, Sequence[Attendee]]]:
    if not (letter.is_mine or any(reader.email in own for reader in letter.to)):
        return
    for sentence, quote in requests_in(letter.text):
        asked = singled_out(letter, sentence) or (letter.to if len(letter.to) <= _CROWD else ())
        others = [reader for reader in asked if reader.email not in own]
        if letter.is_mine and others:
            key = _key("awaited", letter, others[0].email)
            yield LooseEnd("awaited", key, letter, others[0], quote), others
        elif not letter.is_mine and len(others) < len(asked):
            end = LooseEnd("owed", _key("owed", letter, ""), letter, letter.sender, quote)
            yield end, (letter.sender, letter.reply_to or letter.sender)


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
    thread: list[Letter], own: set[str], zone: ZoneInfo, day_first: bool
) -> Iterator[tuple[Promise, LooseEnd]]:
    """Promising the same thing again moves the day, and keeps the key."""
    unkept: dict[Promise, LooseEnd] = {}
    for letter in (one for one in thread if one.is_mine):
        theirs = [one for one, end in unkept.items() if _among(end.person, letter.to + letter.cc)]
        for promise in kept_by(letter, theirs) if theirs else ():
            yield promise, replace(unkept.pop(promise), settled_by=letter)
        for promise in promises_in(letter.text):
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
                unkept[promise] = LooseEnd("promise", key, letter, person, promise.quote, due)
    yield from unkept.items()


def _among(person: Attendee, people: Iterable[Attendee]) -> bool:
    """People answer from their other address, under the same full name."""
    return any(
        person.email == other.email or (" " in person.name and person.name == other.name)
        for other in people
    )


def _key(kind: str, letter: Letter, detail: str) -> str:
    digest = hashlib.sha256(f"{letter.key}\n{detail}".encode(errors="replace"))
    return f"{kind}:{digest.hexdigest()[:16]}"


def threads_of(letters: Iterable[Letter]) -> list[list[Letter]]:
    """In the order that they began, each oldest first. A letter that is there twice counts once."""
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
    return list(gathered.values())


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
