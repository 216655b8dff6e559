"""What a correction teaches, and the one principle behind several that teach the same."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from memory.rules.corrections import Correction
from memory.rules.rule import Confidence, Rule, rule_saying
from memory.rules.rulebook import DISTILLED_AT, example_of, without_project
from mind.rules.demands import (
    Demand,
    FileAt,
    HalfOfDay,
    Learnable,
    Place,
    Subject,
    Term,
    UsualTime,
    sentence_of,
)
from mind.rules.instructions import demand_in, recipient_in
from mind.rules.likeness import Likeness
from mind.rules.places import Names, read_place
from mind.rules.times import clock_time
from mind.text.phrases import is_in, words_of
from mind.text.sentences import is_grammar, sentence
from mind.text.words import terms
from mind.times.finder import find_time

SHOPPING = Place(list="shopping")

_A_MIDNIGHT = dt.datetime(2024, 1, 1, 0, 1, tzinfo=dt.UTC)
# A day, or other words for one entry, say nothing of the next message.
_THIS_ONCE = re.compile(r"\d{4}-\d\d-\d\d.*|“[^”]*”")
_NAMED_TIME = re.compile(
    r"(?i)\b(?:morning|afternoon|evening|tonight|night|lunch(?: ?time)?|eod|cob|first thing"
    r"|end of (?:the )?day|(?:after|before) (?:work|school|dinner|bed)|bed ?time|later)\b"
)


def teaches(correction: Correction) -> bool:
    if time := clock_time(correction.wanted.rstrip(".")):
        return bool(correction.said and lesson_of_time(correction.said, time))
    return bool(correction.wanted) and not _THIS_ONCE.fullmatch(correction.wanted)


def lesson_of(correction: Correction, names: Names) -> Demand | None:
    """None for a wish that only a model could follow."""
    wanted = correction.wanted.rstrip(".")
    like = Subject(like=(example_of(correction).text,))
    if correction.said and (place := read_place(wanted, names)):
        return FileAt(like, place)
    if correction.said and (time := clock_time(wanted)):
        return lesson_of_time(like.like[0], time)
    return demand_in(wanted, names)


def lesson_of_time(said: str, wanted: dt.time) -> HalfOfDay | Term | UsualTime | None:
    """None when the owner had named another time outright, so that the slip was theirs."""
    found = find_time(said, _A_MIDNIGHT, day_first=True)
    when = found.when if found else None
    if when and wanted in when.readings:
        hour = wanted.hour % 12 or 12
        return HalfOfDay(hour, hour, pm=wanted.hour >= 12)
    if when and (when.readings or when.instant or re.search(r"\d ?[ap]m|\d[:.]\d\d", when.words)):
        return None
    if named := _NAMED_TIME.search(when.words if when else said):
        return Term(named[0].lower(), f"{wanted:%H:%M}")
    if when and when.due and when.due.time:
        return None
    return UsualTime(Subject(like=(found.rest.strip() if found else said,)), wanted)


def rule_from(evidence: Sequence[Correction], names: Names, likeness: Likeness) -> Rule:
    """All of them teach the same lesson. From the third on, it is put as a principle."""
    projects = [one.project and (names.project(one.project) or one.project) for one in evidence]
    project = projects[0] if len({(name or "").casefold() for name in projects}) == 1 else None
    lessons = [lesson_of(one, names) for one in evidence]
    if isinstance(first := lessons[0], Learnable):
        text = sentence_of(_general(first, lessons, evidence, likeness))
    else:
        text = sentence(likeness.most_typical([one.wanted for one in evidence]))
    for name in filter(None, projects if project is None else ()):
        text = sentence(without_project(text, name))
    if len({recipient_in(one.wanted) for one in evidence}) > 1:  # it holds for more than one reader
        text = text.replace(f" to {recipient_in(text)}", "", 1)
    given = next((one.reason for one in evidence if one.reason), "")
    return replace(
        rule_saying(text, names),
        project=project,
        reason=given or (_diagnosis(first, evidence) if len(evidence) >= DISTILLED_AT else ""),
        confidence=Confidence.after(len(evidence)),
        count=len(evidence),
        inferred=True,
        evidence=tuple(one.id for one in evidence),
    )


def is_narrow(place: Place) -> bool:
    """Two things moved to "books" have that in common. Two moved to "ideas" may have nothing."""
    return place.kind is None and place != SHOPPING


def _general(
    first: Learnable,
    lessons: Sequence[Demand | None],
    evidence: Sequence[Correction],
    likeness: Likeness,
) -> Learnable:
    if isinstance(first, HalfOfDay):
        hours = [one.first for one in lessons if isinstance(one, HalfOfDay)]
        return HalfOfDay(min(hours), max(hours), first.pm)
    if isinstance(first, Term):
        return first
    subjects = (one.subject for one in lessons if isinstance(one, FileAt | UsualTime))
    texts = list(dict.fromkeys(text for subject in subjects if subject for text in subject.like))
    if not texts:
        return first
    if len(evidence) < DISTILLED_AT:
        return replace(first, subject=Subject(like=tuple(texts)))
    place = first.place if isinstance(first, FileAt) and is_narrow(first.place) else Place()
    if topic := place.list or place.project or _shared_word(texts):
        return replace(first, subject=Subject(topic=topic))
    return replace(first, subject=Subject(like=(likeness.most_typical(texts),)))


def _shared_word(texts: Sequence[str]) -> str | None:
    """One that all of them have, and that says what they are about."""
    words = Counter(w for text in texts for w in dict.fromkeys(map(str.lower, words_of(text))))
    telling = (
        word
        for word, count in words.items()
        if count == len(texts) > 1
        and len(word) > 2
        and word.isalpha()
        and terms(word)
        and not is_grammar(word)
        if not any(is_in(name, word) for name in ("action", "buying", "lacking", "day_word"))
    )
    return next(telling, None)


def _diagnosis(lesson: Demand | None, evidence: Sequence[Correction]) -> str:
    """Why the bot's own process failed, where it did."""
    match lesson:
        case HalfOfDay():
            return "I guessed the half of the day from the hour alone"
        case FileAt(place=Place(kind=str(kind))):
            [(did, _)] = Counter(example_of(one).read_as for one in evidence).most_common(1)
            if did in ("note", ""):
                return (
                    f"I looked for the usual wording of {kind}s, saw none, and fell back on a note"
                )
            return f"I went by their wording, which is that of {did}s, and not by their subject"
    return ""
