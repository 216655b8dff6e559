"""Mends a reading by what the tagger cannot see: today's date, and what a plan must hold."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from mind.embedded.marks import CHANGES, FILINGS, FLAGS, Mark, Thing
from mind.embedded.timing import snapped, when_in
from mind.entries import SHOPPING, known_project
from mind.query import Known
from mind.scene import Scene
from mind.text.words import matching, share_a_word, standing_alone, words

_DUE_NOW = 3  # times as likely to be ticked as any other
_SURE, _A_RULE, _LOST = 0.85, 0.6, 0.35
_TICKED = re.compile(r"(?i)[-* ]*\[x\] ")
_QUOTE = re.compile(r"""(?<!\w)["“'‘](\w[^"“”\n]{0,200}?)["”'’](?!\w)""")
_AND = re.compile(r"(?i),| ?(?:and|n|&|\+) ")
_NAMING = ("own", "num", "on", "in", "but")
_NO_WISH = {"all", "several", "previous"}


def weighed(things: Sequence[Thing], known: Sequence[Known], scene: Scene) -> list[Thing]:
    whole = (
        _with_a_wish(_by_names(_plainly(snapped(t, scene)), known, scene))
        for t in _joined(_quoted(things))
    )
    single = (one for thing in whole for one in _one_by_one(thing, known))
    mended = [_by_its_figure(_by_what_is_due(one, known, scene), known) for one in single]
    for place in range(len(mended) - 1):
        mended[place : place + 2] = _with_a_day_each(mended[place], mended[place + 1], scene)
    return mended


def _quoted(things: Sequence[Thing]) -> Sequence[Thing]:
    """New words in quotation marks are one title, whatever they say."""
    spans = [found.span(1) for found in _QUOTE.finditer(things[0].message)] if things else []
    for place, thing in enumerate(things):
        new = [one for one in thing.marks if one.field == "new"]
        overlapped = [s for s in spans if any(m.start < s[1] and s[0] < m.end for m in new)]
        if overlapped:
            span = overlapped[-1]
            marks = [
                *(m for m in thing.marks if m.end < span[0] and m not in new),
                Mark("new", *span),
            ]
            whole = replace(thing, end=max(thing.end, span[1]), marks=marks)
            rest = (one for one in things[place + 1 :] if one.start > span[1])
            return [*things[:place], whole, *rest]
    return things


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
    if thing.operation == "draft" and not (thing.flags or thing.words("own", "subject")):
        whole = [Mark("own", thing.start, thing.end)]  # with nothing to say, it is an errand
        return replace(thing, operation="task", marks=whole) if thing.confidence < _SURE else thing
    least = _A_RULE if thing.operation == "rule" else _LOST
    is_lost = thing.confidence < least and thing.operation not in (*FILINGS, "yes", "no", "answer")
    is_alone = thing.said == thing.message and not thing.message.endswith("?")
    return replace(thing, operation="note", marks=()) if is_lost and is_alone else thing


def _by_names(thing: Thing, known: Sequence[Known], scene: Scene) -> Thing:
    """A rule cannot be ticked, only lifted. A name is all that a correction needs."""
    meant = (one for one, chance in zip(known, thing.targets, strict=True) if chance > 0.5)
    if thing.operation == "done" and any(one.kind == "rule" for one in meant):
        return replace(thing, operation="rule")
    if thing.operation == "person" and known_project(thing.words("who").title(), scene):
        marks = [replace(m, field="project") if m.field == "who" else m for m in thing.marks]
        return replace(thing, operation="note", marks=marks)
    last = thing.said.rpartition(" ")[2]
    if thing.operation == "correct" and not thing.marks and f"as{last}" in FLAGS:
        return replace(thing, flags=thing.flags | {f"as{last}"})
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
    places = range(len(known))
    named = {
        mark: matching(thing.message[mark.start : mark.end], places, lambda n: known[n].text).sure
        for mark in own
    }

    def part(marks: Sequence[Mark], chances: Sequence[float]) -> Thing:
        kept = [one for one in thing.marks if one.field != "own" or one in marks]
        if marks[1:]:
            return replace(thing, marks=kept, targets=chances, flags=thing.flags | {"several"})
        shares = [chance / max(sum(chances), 1) for chance in chances]
        return replace(thing, marks=kept, targets=shares, flags=thing.flags - {"several"})

    parts = [part([mark], [n in named[mark] for n in places]) for mark in own if named[mark]]
    taken = {n for fitting in named.values() for n in fitting}
    left = [chance * (n not in taken) for n, chance in enumerate(thing.targets)]
    unnamed = [mark for mark in own if not named[mark]]
    if unnamed and max(left, default=0) > 0.5:
        return [*parts, part(unnamed, left)]
    return [*parts, *(part([mark], left) for mark in unnamed)]


def _by_its_figure(thing: Thing, known: Sequence[Known]) -> Thing:
    """A wrong figure or word can be put right only where it stands."""
    if not (wrong := thing.words("old")) or thing.words("when"):
        return thing
    if not wrong[:1].isdecimal():
        is_there = (thing.operation != "change" or share_a_word(wrong, one.text) for one in known)
        return replace(
            thing, targets=[p * so for p, so in zip(thing.targets, is_there, strict=True)]
        )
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
    likeliest = max(chances, key=lambda name: chances[name])
    if chances[likeliest] < _LOST:
        return replace(thing, operation="note", marks=(), chances=chances)
    return replace(thing, operation=likeliest, chances=chances)


def _by_what_is_due(thing: Thing, known: Sequence[Known], scene: Scene) -> Thing:
    """What is due is the likelier to have been done."""
    if thing.operation != "done" or thing.flag("all", "several") or not any(thing.targets):
        return thing
    odds = [
        chance * (_DUE_NOW if one.due and one.due.day <= scene.now.date() else 1)
        for chance, one in zip(thing.targets, known, strict=True)
    ]
    of_none = 1 - sum(thing.targets)
    return replace(thing, targets=[one / (sum(odds) + of_none) for one in odds])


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
