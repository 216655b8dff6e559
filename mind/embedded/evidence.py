"""Mends a reading by what the tagger cannot see: today's date, and what a plan must hold."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from mind.embedded.marks import CHANGES, FILINGS, Mark, Thing
from mind.embedded.timing import snapped, when_in
from mind.entries import SHOPPING
from mind.query import Known
from mind.scene import Scene
from mind.text.words import matching, share_a_word, standing_alone, words

Closeness = Callable[[str, str], float]

_BY_MEANING = 6  # found on the held-out examples
_DUE_NOW = 3  # times as likely to be ticked as any other
_SURE, _LOST = 0.85, 0.35
_TICKED = re.compile(r"(?i)[-* ]*\[x\] ")
_AND = re.compile(r"(?i),| ?(?:and|n|&|\+) ")
_NAMING = ("own", "num", "on", "in", "but")
_NO_WISH = {"all", "several", "previous"}


def weighed(
    things: Sequence[Thing], known: Sequence[Known], scene: Scene, closeness: Closeness
) -> list[Thing]:
    whole = (
        _with_a_wish(_by_names(_plainly(snapped(t, scene)), known, scene)) for t in _joined(things)
    )
    single = (one for thing in whole for one in _one_by_one(thing, known))
    mended = [_by_its_figure(_by_meaning(one, known, scene, closeness), known) for one in single]
    for place in range(len(mended) - 1):
        mended[place : place + 2] = _with_a_day_each(mended[place], mended[place + 1], scene)
    return mended


def _joined(things: Sequence[Thing]) -> list[Thing]:
    """One sentence of prose is one entry, and a sign with no word is none."""
    joined: list[Thing] = []
    for thing in [one for one in things if re.search(r"\w", one.said)] or things:
        last = joined[-1] if joined else thing
        is_prose = last.operation == thing.operation and last.operation in (
            "idea",
            "note",
            "decision",
        )
        gap = thing.message[last.end : thing.start]
        if joined and is_prose and last.flags == thing.flags and gap in (" ", ", ", " and "):
            joined[-1] = replace(last, end=thing.end, marks=[*last.marks, *thing.marks])
        else:
            joined.append(thing)
    return joined


def _plainly(thing: Thing) -> Thing:
    """A ticked box is done, and what is not understood is kept."""
    line = thing.message.rfind("\n", 0, thing.start) + 1
    if (box := _TICKED.match(thing.message, line)) and box.end() < thing.end:
        own = Mark("own", max(box.end(), thing.start), thing.end)
        return replace(thing, operation="done", marks=[own], chances={})
    asks = thing.message[thing.start : thing.end + 1].endswith("?") and thing.operation in (
        "note",
        "person",
    )
    if asks or (
        thing.operation in CHANGES
        and words(thing.said)[:1] in (["when"], ["whens"], ["what"], ["whats"])
        and not thing.words("num", "when")
    ):
        return replace(thing, operation="find")  # a question changes nothing
    is_lost = thing.confidence < _LOST and thing.operation not in (*FILINGS, "yes", "no", "answer")
    is_alone = thing.said == thing.message and not thing.message.endswith("?")
    return replace(thing, operation="note", marks=()) if is_lost and is_alone else thing


def _by_names(thing: Thing, known: Sequence[Known], scene: Scene) -> Thing:
    """A rule cannot be ticked, only lifted. A list's name is all that a correction needs."""
    meant = (one for one, chance in zip(known, thing.targets, strict=True) if chance > 0.5)
    if thing.operation == "done" and any(one.kind == "rule" for one in meant):
        return replace(thing, operation="rule")
    logged = [one.kind == "metric" and share_a_word(thing.words("own"), one.text) for one in known]
    if thing.operation in ("money", "metric") and "actually" in words(thing.said) and any(logged):
        marks = [replace(m, field="new") if m.field == "amount" else m for m in thing.marks]
        targets = [so / sum(logged) for so in logged]  # or it would be counted twice
        return replace(thing, operation="correct", marks=marks, targets=targets, chances={})
    last = thing.said.rpartition(" ")[2]
    is_a_list = last.lower() in (SHOPPING, *map(str.lower, scene.lists))
    if thing.operation == "correct" and is_a_list and not thing.marks:
        return replace(thing, marks=[Mark("list", thing.end - len(last), thing.end)])
    return thing


def _one_by_one(thing: Thing, known: Sequence[Known]) -> list[Thing]:
    """Each thing that "got the bread and the milk" names has a target of its own, or none."""
    own = [one for one in thing.marks if one.field == "own"]
    gaps = (thing.message[one.end : other.start] for one, other in pairwise(own))
    is_a_list = own[1:] and all(_AND.match(gap) for gap in gaps) and not thing.words("but", "num")
    if thing.operation not in ("done", "drop", "reopen") or not is_a_list or "all" in thing.flags:
        return [thing]
    names, places = thing.each("own"), range(len(known))
    named = [matching(name, places, lambda n: known[n].text).sure for name in names]
    left = [n for n in places if not any(n in fitting for fitting in named)]
    parts = []
    for mark, fitting in zip(own, named, strict=True):
        chances = [
            1 / len(fitting) * (n in fitting) if fitting else p * (n in left)
            for n, p in enumerate(thing.targets)
        ]
        marks = [one for one in thing.marks if one.field != "own" or one == mark]
        parts.append(replace(thing, marks=marks, targets=chances, flags=thing.flags - {"several"}))
    return parts


def _by_its_figure(thing: Thing, known: Sequence[Known]) -> Thing:
    """A wrong figure can be put right only where it stands."""
    if not (wrong := thing.words("old"))[:1].isdecimal() or thing.words("when"):
        return thing
    holds = [bool(standing_alone(wrong).search(one.text)) for one in known]
    named = [
        so and share_a_word(thing.words("own"), one.text)
        for so, one in zip(holds, known, strict=True)
    ]
    possible = [
        p * bool(so or one.due) for p, so, one in zip(thing.targets, holds, known, strict=True)
    ]
    return replace(thing, targets=list(map(float, named)) if sum(named) == 1 else possible)


def _with_a_wish(thing: Thing) -> Thing:
    """A doubtful change that says nothing of what should change is something else."""
    has_a_wish = thing.flags - _NO_WISH or any(one.field not in _NAMING for one in thing.marks)
    if thing.operation != "change" or has_a_wish or thing.confidence > _SURE:
        return thing
    others = {name: p for name, p in thing.chances.items() if name not in ("change", "correct")}
    chances = {name: chance / sum(others.values()) for name, chance in others.items()}
    return replace(thing, operation=max(chances, key=lambda name: chances[name]), chances=chances)


def _by_meaning(thing: Thing, known: Sequence[Known], scene: Scene, closeness: Closeness) -> Thing:
    """The tagger's choice of target, tempered by the encoder's and by what is due."""
    if thing.flag("all", "several") or not (thing.words("own") and any(thing.targets)):
        return thing
    today = scene.now.date()
    odds = [
        math.sqrt(chance)
        * math.exp(_BY_MEANING * closeness(thing.said, one.text))
        * (_DUE_NOW if thing.operation == "done" and one.due and one.due.day <= today else 1)
        for chance, one in zip(thing.targets, known, strict=True)
    ]
    # Whether anything stored is meant at all stays as it was.
    return replace(thing, targets=[one * sum(thing.targets) / sum(odds) for one in odds])


def _with_a_day_each(one: Thing, other: Thing, scene: Scene) -> tuple[Thing, Thing]:
    """A time right after a task that has none is that task's, unless the next one needs it."""
    if one.operation != "task" or one.words("when", "rel") or not one.marks:
        return one, other
    end = one.marks[-1].end
    times = [mark for mark in other.marks if mark.field == "when"]
    days = [when_in(other.message[mark.start : mark.end], scene) for mark in times]
    has_two = len(days) == 2 and all(day and day.due and day.names_day for day in days)
    if not (has_two and one.message[end : times[0].start] == " "):
        return one, other
    given = times[0]
    rest = [mark for mark in other.marks if mark != given]
    return (
        replace(one, end=given.end, marks=[*one.marks, given]),
        replace(other, start=rest[0].start, marks=rest),
    )
