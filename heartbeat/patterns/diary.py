"""What the owner has said and measured, each thing on the day that it belongs to."""

import datetime as dt
from collections.abc import Iterator

from heartbeat.patterns.mentions import EVENING, day_of, is_about_the_owner, told_in
from heartbeat.situation import DAY, Situation
from memory.cycles.patterns import Cause, Effect, Trace
from memory.notes.metrics import Point
from memory.vault.markdown.entry import Entry
from mind.text.words import terms


def told(situation: Situation) -> Iterator[tuple[Cause | Effect, Trace]]:
    for said in situation.said:
        # A log is linked by its bare name, which still holds once it is archived.
        log = said.entry.path.rpartition("/")[2].removesuffix(".md")
        for what, day in told_in(said.text, said.at):
            yield what, Trace(day, log)


def measured(
    situation: Situation, what: Cause | Effect, *names: str
) -> Iterator[tuple[Point, Trace]]:
    """The owner's own measurements of these names, above zero."""
    series = (points for (name, _unit), points in situation.series.items() if name in names)
    for point in (point for points in series for point in points if point.value > 0):
        if point.entry is None:
            is_tonight = names == ("sleep",) and point.has_a_time and point.at.hour >= EVENING
            yield point, Trace(point.at.date() + is_tonight * DAY)
            continue
        words = point.entry.text.partition(" · ")[2][:500]
        day = day_of(what, words, point.at, past=True)
        if day and is_about_the_owner(words) and _was_not_forwarded(situation, point.entry, words):
            yield point, Trace(day, point.entry.target)


def said_when_filing(situation: Situation, entry: Entry) -> list[tuple[str, dt.datetime]]:
    """The owner's words that an entry came from."""
    filed = situation.touches.get(entry.id or "", [])[:1]
    return [
        (said.text, said.at)
        for said in situation.said
        if said.at in filed and terms(said.text[:2000]) & terms(entry.text[:500])
    ]


def _was_not_forwarded(situation: Situation, entry: Entry, words: str) -> bool:
    is_typed_by_hand = not words or entry.id not in situation.touches
    return is_typed_by_hand or bool(said_when_filing(situation, entry))
