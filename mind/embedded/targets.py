"""Which stored things a thing means: by number, by the days or list named, or by the tagger."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from mind.embedded import timing
from mind.embedded.marks import CHANGES, FILINGS, Thing
from mind.embedded.reading import Reading
from mind.entries import SHOPPING, known_project, list_called, own_list
from mind.plan import Target
from mind.query import Handle, Known, Query
from mind.text.phrases import entries, is_in
from mind.text.words import has_all, matching, share_a_word, sharing_words, terms, words
from mind.times.periods import QueryError

# Chances. Above the first it acts, and above the second it asks.
_SURE, _WORTH_ASKING = 0.7, 0.12
_SURE_OF_THE_DEED, _BEYOND_DOUBT = 0.88, 0.9
# From these on, 97 in 100 of the held-out targets are right, whatever their words.
_SURE_OF_A_TICK, _SURE_OF_A_CHANGE, _SURE_OF_ONE_MORE = 0.8, 0.95, 0.98
_A_RIVAL = 0.6  # of the best chance; with none, one yes settles it
_THE_SAME = 0.5  # in meaning
_NAME = re.compile(r"(?<=\w )[A-Z][a-z]+")
_ALIKE = ({"change", "correct", "snooze", "reopen"}, {"drop", "pause", "forget"})
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_A_COUNT = re.compile(r"(?i)\b(?:the|other|all|these|those) (?:two|three|four|five|six)\b")
_ALL_OF_THEM = re.compile(r"(?i)\ball (?:\d\d?|three|four|five|six)\b")
_THE_REST = {"rest", "other", "others", "remaining", "else", "remainder"}


async def target_of(thing: Thing, reading: Reading) -> Target:
    if "previous" in thing.flags and any(t.operation in FILINGS for t in reading.before(thing)):
        return Target(is_just_filed=True)
    scene, numbers = reading.scene, thing.words("num")
    listed = scene.numbered or scene.spoken_of
    is_sure = _is_sure_of_the_deed(thing, reading, listed)
    is_narrowed = (
        thing.words("in")
        or ("all" in thing.flags and thing.words("on", "own"))
        or ("several" in thing.flags and not numbers_in(numbers, len(listed)))
    )
    is_listed = (listed or "all" not in thing.flags) and numbers and not is_narrowed
    if is_listed and (numbers_in(numbers, len(listed)) or not thing.words("on")):
        return _of_the_listed(thing, listed, reading, is_sure=is_sure)
    is_of_a_list = thing.operation in ("done", "drop") and thing.words("in", "list")
    is_of_many = thing.words("but") or (numbers and "several" not in thing.flags)
    is_of_many = is_of_many or _is_of_the_late(thing) or (is_of_a_list and not reading.meant(thing))
    is_counted = thing.words("own") and _ALL_OF_THEM.search(thing.said)
    if thing.flag("all") or is_counted or (is_of_many and not thing.words("own")):
        return await _many(thing, reading, is_sure=is_sure)
    earlier = next(iter(reading.before(thing)), None)
    if earlier and not (thing.words("own") or reading.meant(thing, _SURE)):  # "it"
        if earlier.operation in FILINGS:
            return Target(is_just_filed=True)
        if earlier.words("but"):
            among = (*listed, *reading.known, *scene.alike)
            return _aimed(
                _excepted(earlier, list(dict.fromkeys(among)), reading) or [], is_sure=is_sure
            )
        if earlier.operation in CHANGES and thing.operation not in ("done", "drop"):
            return await target_of(earlier, reading)
    return _by_the_tagger(thing, reading, is_sure=is_sure)


def numbers_in(text: str, count: int) -> list[int]:
    """Of "2 and 4", "1-3", "the last one" or "the first two"."""
    text = _A_COUNT.sub("", text)
    spelt = {
        name: n
        for names in (("", *_ORDINALS), entries("number_word"))
        for n, name in enumerate(names)
    }
    said = [spelt.get(word, word) for word in words(re.sub(r"(?i)(?<=\w )ones?\b", "", text))]
    if (
        len(said) > 1
        and isinstance(said[-1], int)
        and (end := words(text)[-2]) in ("first", "top", "last")
    ):
        return list(
            range(count - said[-1] + 1, count + 1) if end == "last" else range(1, said[-1] + 1)
        )
    ranges = re.findall(r"(\d{1,3})(?: ?(?:-|–|to|thru|through) ?(\d{1,3}))?", text)
    typed = [n for first, last in ranges for n in range(int(first), int(last or first) + 1)]
    named = [one for one in said if isinstance(one, int)] + [1] * ("top" in said)
    return list(dict.fromkeys([*typed, *named, *[count] * bool({"last", "bottom"} & set(said))]))


def _of_the_listed(
    thing: Thing, listed: Sequence[Known], reading: Reading, *, is_sure: bool
) -> Target:
    is_clear = _excepted(thing, listed, reading) is not None
    return _all_of(_by_number(thing, listed, reading), is_sure=is_sure and is_clear)


def _by_number(thing: Thing, listed: Sequence[Known], reading: Reading) -> list[Known]:
    if numbers := numbers_in(thing.words("num"), len(listed)):
        return [listed[n - 1] for n in numbers if 1 <= n <= len(listed)]
    spoken_for = _excepted(thing, listed, reading) or []
    for other in reading.things:
        if other is not thing and other.operation in CHANGES:
            numbers = numbers_in(other.words("num"), len(listed))
            spoken_for += [one for n, one in enumerate(listed, 1) if n in numbers] or reading.meant(
                other
            )
    if _THE_REST & set(words(thing.words("num"))) and not spoken_for and reading.meant(thing):
        return reading.meant(thing)  # "the other one"
    return [one for one in listed if one.handle not in _handles(spoken_for)]


def _excepted(thing: Thing, among: Sequence[Known], reading: Reading) -> list[Known] | None:
    """None where an exception fits nothing, since then the wrong ones may be meant."""
    spared: list[Known] = []
    listed = reading.scene.numbered
    for name in filter(terms, thing.listed("but")):
        numbers = numbers_in(name, len(listed)) if len(name.split()) < 4 else []
        fitting = matching(name, among, _text).sure or sharing_words(name, among, _text)[:1]
        fitting = [one for n, one in enumerate(listed, 1) if n in numbers] or fitting
        closeness = (
            {} if fitting else {one: reading.closeness(name, one.text) for one in among[:50]}
        )
        if not fitting and max(closeness.values(), default=0) < _THE_SAME:
            return None
        spared += fitting or [max(closeness, key=lambda one: closeness[one])]
    return spared


async def _many(thing: Thing, reading: Reading, *, is_sure: bool) -> Target:
    scene = reading.scene
    if not (thing.words("on", "in", "own") or _is_of_the_late(thing)):
        scopes = (t for t in reading.before(thing) if t.flag("all") and t.words("on", "in", "own"))
        if scope := next(scopes, None):
            return await _many(replace(scope, operation=thing.operation), reading, is_sure=False)
        # "The offsite is dead, drop everything to do with it" is not about every task.
        named = [one for one in reading.meant(thing, 0.4) if share_a_word(thing.message, one.text)]
        if named and ("several" in thing.flags or not thing.words("but")):
            return _all_of(named, is_sure=is_sure)
        if scene.open and scene.spoken_of[1:] and all(k.kind == "task" for k in scene.spoken_of):
            return _of_the_listed(thing, scene.spoken_of, reading, is_sure=is_sure)
    query, words = _scope(thing, reading)
    try:
        among = (await scene.memory.run(query)).entries
    except QueryError:
        return Target(query=query)  # the owner is told which words were not understood
    if (excepted := _excepted(thing, among, reading)) is None:
        return _all_of(among, is_sure=False)
    others = (t for t in reading.things if t.operation in CHANGES and not t.flag("all"))
    spared = _handles([*excepted, *(k for t in others if t is not thing for k in reading.meant(t))])
    # The tagger has seen some of them, and its word on those stands.
    seen = reading.known if thing.flag("all") and reading.meant(thing) else ()
    unmeant = [one for one in seen if one not in reading.meant(thing, _WORTH_ASKING)]
    meant = reading.meant(thing, _SURE)
    fitting = [
        one
        for one in among
        if one.handle in _handles(meant) or has_all(" ".join((one.text, *one.marks)), words)
        if one.handle not in (*spared, *_handles(unmeant))
    ]
    if not words or (not fitting and (query.period or query.list)):
        is_all_there_is = thing.operation == "done" and query == Query(kinds=("task",))
        by: Literal["mind", "sweep"] = "sweep" if is_all_there_is else "mind"
        return Target(query=query.model_copy(update={"without": spared}), by=by)
    return _all_of(fitting, is_sure=is_sure)


def _scope(thing: Thing, reading: Reading) -> tuple[Query, str]:
    """The days, list or project that was named, and the words that narrow it."""
    scene, own = reading.scene, thing.words("own")
    place = next(iter(thing.each("in", *["list"] * (thing.operation in ("done", "drop")))), "")
    days = (
        "" if thing.operation == "pause" else timing.period_in(thing.words("on"), scene, ahead=True)
    )
    name, project = list_called(place), known_project(place.title(), scene)
    if _is_of_the_late(thing):
        return Query(kinds=("task",), status="overdue"), ""
    if name and (name in map(str.lower, scene.lists) or name == SHOPPING):
        return Query(kinds=("item",), list=own_list(name, scene)), own
    if project or days:
        return Query(kinds=("task",), period=days, project=project or ""), own
    if subject := own or (name and not is_in("task_list", name) and name):
        return Query(kinds=("task", "item")), subject
    if thing.operation == "done" or (thing.operation == "drop" and place and not name):
        spared = sharing_words(thing.words("but"), reading.known, _text)
        shown = (one.place for one in (*spared, *scene.spoken_of) if one.kind == "item")
        only = scene.lists[0] if len(scene.lists) == 1 else own_list(SHOPPING, scene)
        return Query(kinds=("item",), list=next(shown, only)), ""
    return Query(kinds=("task",)), ""


def _is_of_the_late(thing: Thing) -> bool:
    named = thing.words("on", "own") if thing.flag("all") else thing.words("on")
    return "late" in words(named) or "overdue" in words(named if thing.words("own") else thing.said)


def _several(thing: Thing, reading: Reading, *, is_sure: bool) -> Target:
    """If more fit than were named, the likeliest are offered."""
    fitting = [one for one in reading.meant(thing) if _can_be(one, thing)]
    count = len(thing.each("own")) if thing.each("own")[1:] else len(fitting)
    is_plain = fitting == reading.meant(thing, _SURE) and len(fitting) <= count
    return _all_of(fitting[:count], is_sure=is_sure and is_plain)


def _by_the_tagger(thing: Thing, reading: Reading, *, is_sure: bool) -> Target:
    scene = reading.scene
    if "several" in thing.flags and thing.operation != "merge" and reading.meant(thing)[1:]:
        return _several(thing, reading, is_sure=is_sure)
    possible = [one for one in reading.meant(thing, _WORTH_ASKING) if _can_be(one, thing)]
    if strangers := [one for one in possible[:1] if _names_another(one, thing)]:
        return Target(near=_handles(strangers)) if thing.operation == "done" else Target()
    sure = [
        k for k in reading.meant(thing, _SURE) if k in possible and _has_grounds(k, thing, reading)
    ]
    able = [one for one in reading.known if _can_be(one, thing)]
    if not sure and not thing.words("own")[:1].isalpha():  # "the 3 o'clock"
        then = [one for one in able if _is_then(one, thing, reading)]
        if len(then) == 1:
            return _aimed(then, is_sure=is_sure)
    if not possible and not thing.words("own"):  # "it"
        shown = [one for one in scene.spoken_of if _can_be(one, thing)]
        return _aimed(shown, is_sure=is_sure and not shown[1:] and bool(scene.open))
    by_words = [matching(name, able, _text).sure for name in thing.each("own")]
    named = list(dict.fromkeys(one for fitting in by_words for one in fitting))
    if not possible:
        return Target(near=_handles(named or matching(thing.words("own"), able, _text).near))
    # The words settle what the tagger only leans to, and leave open what they do not tell apart.
    if (
        by_words[1:]
        and all(len(fitting) == 1 for fitting in by_words)
        and set(named) <= set(possible)
    ):
        sure = list(dict.fromkeys([*sure, *named]))
    elif (
        not sure
        and named == possible[:1]
        and reading.meant(thing, _SURE if thing.operation == "done" else 0.4)
    ):
        sure = named
    elif (
        len(by_words) == 1
        and named[1:]
        and not thing.flag("several")
        and thing.operation != "merge"
    ):
        due = [one for one in named if _is_then(one, thing, reading)]
        told_apart = terms(thing.said) & terms(sure[0].text) if sure else frozenset[str]()
        is_plain = sure and (
            [one for one in named if one in scene.spoken_of] == sure[:1]
            or all(one in sure or not told_apart <= terms(one.text) for one in named)
        )
        sure = (
            due if len(due) == 1 else sure if is_plain or max(thing.targets) > _BEYOND_DOUBT else []
        )
        possible = list(dict.fromkeys([*reading.meant(thing, _SURE), *named, *possible]))
    if thing.operation == "done" and not sure and sum(thing.targets) < 0.5:
        return Target(near=_handles(possible))
    # A note holds many words, so finding a few in it is not enough to delete it unasked.
    is_a_note = any(not one.is_to_do and one.kind != "check" for one in sure)
    is_sure = is_sure and not (thing.operation == "drop" and thing.words("own") and is_a_note)
    is_sure = is_sure and not any(_is_outnamed(one, named, thing) for one in sure)
    is_sure = is_sure and not any(_is_another_day(one, thing, reading) for one in sure)
    rivals = reading.meant(thing, max(thing.targets) * _A_RIVAL)
    possible = rivals if rivals == possible[:1] and not named[1:] else possible
    return _aimed(sure or possible, is_sure=is_sure and bool(sure))


def _has_grounds(one: Known, thing: Thing, reading: Reading) -> bool:
    """It was just shown, or named in its own words, or the tagger is very sure."""
    is_awaited = thing.operation == "done" and "waiting" in one.marks  # a talk may not end the wait
    if (one in reading.scene.spoken_of and not is_awaited) or has_all(thing.said, one.text):
        return True
    is_named = thing.words("own") and has_all(one.text, thing.words("own"))
    if thing.operation != "done":
        return bool(is_named) or one in reading.meant(thing, _SURE_OF_A_CHANGE)
    # A remark on one deed is easily taken for a second.
    has_another = any(
        other.operation == "done" and other.start != thing.start for other in reading.things
    )
    is_a_remark = has_another and not share_a_word(thing.words("own"), one.text)
    # "Been with Mum all week" shares only her with "Take Mum's slippers in".
    shared = [word for word in words(thing.said) if share_a_word(word, one.text)]
    if reading.things[1:] and shared and all(is_in("relation", word) for word in shared):
        return False
    return one in reading.meant(
        thing, _SURE_OF_ONE_MORE if is_a_remark or is_awaited else _SURE_OF_A_TICK
    )


def _is_outnamed(one: Known, alike: Sequence[Known], thing: Thing) -> bool:
    """The rest of the message tells look-alikes apart, and points at another."""
    said = terms(thing.message)
    return one in alike and any(said & terms(one.text) < said & terms(k.text) for k in alike)


def _names_another(one: Known, thing: Thing) -> bool:
    """ "Invoice Col" is not "Invoice Maureen", however alike the rest."""
    theirs, said = _names_in(one.text), _names_in(thing.said)
    is_shared = share_a_word(theirs, thing.message) or share_a_word(said, one.text)
    return bool(theirs and said and thing.words("own")) and not is_shared


def _names_in(text: str) -> str:
    names = _NAME.findall(text)
    return " ".join(name for name in names if not (is_in("day_word", name) or is_in("month", name)))


def _can_be(one: Known, thing: Thing) -> bool:
    if thing.operation in ("done", "snooze", "reopen"):
        return one.is_to_do
    return not one.is_done or thing.operation in ("change", "correct")


def _is_then(one: Known, thing: Thing, reading: Reading) -> bool:
    hour = thing.words("own") * thing.words("own")[:1].isdecimal()
    when = timing.when_in(thing.words("on") or hour, reading.scene)
    if not (when and when.due and one.due):
        return False
    if not when.names_day:
        return one.due.time in (when.due.time, *when.readings)
    return when.due.day <= one.due.day <= (when.until or when.due.day)


def _is_another_day(one: Known, thing: Thing, reading: Reading) -> bool:
    """ "Friday's lunch is off" is not about Monday's, nor a tick about a turn that is far off."""
    if thing.operation == "done":
        return one.is_far_off
    is_called_off = thing.operation == "drop" and thing.words("on") and one.kind == "task"
    return bool(is_called_off) and not one.repeats and not _is_then(one, thing, reading)


def _is_sure_of_the_deed(thing: Thing, reading: Reading, listed: Sequence[Known]) -> bool:
    numbers = thing.words("num")
    if thing.operation == "keep":  # which changes nothing
        return True
    if re.fullmatch(r"\d+/\d+", numbers):  # it may be a fraction or a day
        return False
    alike = next((one for one in _ALIKE if thing.operation in one), {thing.operation})
    chance = sum(thing.chances.get(name, 0) for name in alike) if thing.chances else 1
    is_at_hand = numbers or not thing.words("own") or set(reading.meant(thing)) & set(listed)
    return chance >= (_SURE if is_at_hand else _SURE_OF_THE_DEED)


def _aimed(known: Sequence[Known], *, is_sure: bool) -> Target:
    return Target(entries=_handles(known), by="mind" if is_sure else "guess")


def _all_of(known: Sequence[Known], *, is_sure: bool) -> Target:
    return Target(entries=_handles(known), by="mind" if is_sure else "sweep")


def _handles(known: Sequence[Known]) -> tuple[Handle, ...]:
    return tuple(one.handle for one in known)


def _text(one: Known) -> str:
    return one.text
