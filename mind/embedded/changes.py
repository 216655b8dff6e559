"""What a message does to stored things, as operations."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import get_args

from mind.embedded import timing
from mind.embedded.marks import Thing
from mind.embedded.reading import Reading
from mind.embedded.targets import numbers_in, target_of
from mind.embedded.tasks import people_met, priority_of, steps_in
from mind.entries import SHOPPING, list_called, project_in
from mind.measures import number_in
from mind.plan import (
    Change,
    Correct,
    Detail,
    Done,
    Forget,
    IdeaStatus,
    Intent,
    Item,
    Remove,
    Snooze,
    Target,
    Task,
)
from mind.query import Known
from mind.secrets.placeholders import PLACEHOLDER
from mind.text.phrases import is_in
from mind.text.words import share_a_word, standing_alone
from mind.text.words import words as words_in
from mind.times.when import Due, When

_KINDS = ("astask", "asitem", "asidea", "asnote", "asdecision", "aslesson", "asmoney")
_HALF = re.compile(r"(?i)(?:in the |at )?(?:([ap])\.?m\.?|(morning)|afternoon|evening|night)")
_ONE_ON = re.compile(r"(?i)\bthe (?:following \w+day|\w+day after(?! next))")
_ONCE = re.compile(r"(?i)\b(?:just (?:for )?this (?:week|once|time)|this (?:week|time) only)\b")
_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")
_A_TYPO = 0.6  # how alike two spellings are at least


async def changes(thing: Thing, reading: Reading) -> Sequence[Intent]:
    scene, named = reading.scene, thing.words("own")
    if thing.operation == "forget":
        named = named or thing.words("who")
        shown = () if named else scene.spoken_of
        return [Forget(text=named, target=Target(entries=tuple(one.handle for one in shown)))]
    target = await target_of(thing, reading)
    every = (*reading.known, *scene.spoken_of)
    meant = next((one for one in every if one.handle in target.entries), None)
    if thing.operation == "copy" and meant and meant.is_to_do:
        return [_copy(thing, reading, meant)]
    is_one_turn = thing.operation == "change" and _ONCE.search(thing.said) and target.by == "mind"
    if is_one_turn and meant and meant.repeats and meant.due:  # the series stays as it is
        skipped = Remove(when=When(due=Due(day=meant.due.day)), target=target, only_pauses=True)
        return [skipped, _copy(_without_the_turn(thing), reading, meant)]
    wanted = _wanted(thing, reading, meant)
    count = len(scene.numbered or scene.spoken_of)
    missing = [str(n) for n in numbers_in(thing.words("num"), count) if not 1 <= n <= count]
    place = list_called(thing.words("in") or thing.words("list") * (thing.operation == "drop"))
    if wanted.met:  # talking to Priya does not do all that has her name in it
        near = (k.handle for k in every if k.handle in target.near and "waiting" not in k.marks)
        target = target.model_copy(update={"near": tuple(dict.fromkeys(near))})
    aimed = wanted.model_copy(update={"text": named, "target": target, "list": place})
    others = [wanted.model_copy(update={"text": number}) for number in missing[:3]]
    return [*others, aimed] if target.entries or not others else others


def _wanted(thing: Thing, reading: Reading, meant: Known | None) -> Intent:
    scene = reading.scene
    match thing.operation:
        case "done":
            met = () if meant else people_met(thing, scene)
            return Done(met=met, days_ago=timing.days_ago(thing.said, scene) if met else 0)
        case "drop" | "pause":
            days = (
                None
                if "all" in thing.flags and thing.operation == "drop"
                else _days(thing, reading)
            )
            is_a_pause = thing.operation == "pause" and (not meant or meant.repeats or not days)
            return Remove(when=days, only_pauses=is_a_pause)
        case "keep" | "reopen":
            is_ticked = thing.operation == "reopen" or bool(meant and meant.is_done)
            when = timing.when_in(thing.words("when") * bool(meant), scene)
            return Change(reopen=is_ticked, keep=not (is_ticked or when), when=when)
        case "detail":
            return Detail()
        case "snooze":
            said = thing.words("when")
            is_minutes = said.isdecimal() and int(said) % 5 == 0
            when = timing.when_in(f"in {said} minutes" if is_minutes else said, scene)
            if when and when.due and (when.due.time is None or when.repeat):
                return Change(when=when)
            return Snooze(when=when if when and when.due else None)
    sort = Correct if thing.operation == "correct" else Change
    return sort.model_validate(_outcome(thing, reading, meant) | _wording(thing, reading, meant))


def _without_the_turn(thing: Thing) -> Thing:
    """ "This week" says which turn is moved, and not where to."""
    message = _ONCE.sub(lambda found: " " * len(found[0]), thing.message)
    return replace(thing, message=message)


def _copy(thing: Thing, reading: Reading, meant: Known) -> Intent:
    """One more like it, with whatever is said to differ."""
    text, new = meant.text, thing.words("new")
    if new:
        old = thing.words("old") or _likest(new, text, reading)
        text = standing_alone(old).sub(lambda _found: new, text)
        text = f"{text}: {new}" if new not in text else text
    if meant.kind == "item":
        return Item(text=new or text, list=meant.place)
    when = timing.when_in(thing.words("when"), reading.scene, text)
    if meant.due and not (when and when.names_day):
        when = timing.on_the_day(meant.due, when, reading.scene, text)
    if when and when.due and meant.due and when.due.time is None:
        when = when.model_copy(update={"due": Due(day=when.due.day, time=meant.due.time)})
    return Task(text=text, when=when)


def _days(thing: Thing, reading: Reading) -> When | None:
    """ "Until the 20th" and "for two weeks" start today."""
    scene, words = reading.scene, thing.words("on", "when")
    if start := re.match(r"(?i)(?:until|till?|through|for)(?: the next)? ", words):
        lead = "in " * words.lower().startswith("for")
        end = timing.when_in(lead + words[start.end() :], scene)
        if end and end.due and (not lead or timing.minutes_in(words)) and words[-4:] != "week":
            return When(words=words, due=Due(day=scene.now.date()), until=end.until or end.due.day)
    when = timing.when_in(words, scene)
    return when if when and when.due else None


def _outcome(thing: Thing, reading: Reading, meant: Known | None) -> dict[str, object]:
    scene, kind = reading.scene, (thing.flag(*_KINDS) or "").removeprefix("as")
    place = list_called(thing.words("list"))
    if place and is_in("task_list", place):
        kind, place = "task", None
    last = "".join(words_in(thing.said)[-1:])
    is_a_status = last in get_args(IdeaStatus) and not thing.words("new", "add")
    half = _HALF.fullmatch(_said_first(thing))
    is_am = half and (half[2] or (half[1] or "").lower() == "a")
    when = (
        None
        if half and half[1]
        else timing.new_time(
            thing, scene, meant.text if meant else "", is_an_hour=_is_an_hour(thing, meant)
        )
    )
    if when and when.due and meant and meant.due and _ONE_ON.search(when.words):
        days = (when.due.day - meant.due.day).days  # it counts from the old day, not from today
        later = Due(day=meant.due.day + dt.timedelta(days % 7 or 7), time=when.due.time)
        when = when.model_copy(update={"due": later})
    if half and meant and meant.due and meant.due.time and thing.operation == "correct":
        when = When(due=meant.due)  # only the half of the day was in doubt
    return {
        "when": when,
        "half": ("am" if is_am else "pm")
        if half and (half[1] or thing.operation == "correct")
        else None,
        "to_kind": None if kind == "item" else kind or None,
        "to_list": place or (SHOPPING if kind == "item" else None),
        "to_project": project_in("", thing.words("project"), scene),
        "priority": priority_of(thing),
        "someday": "someday" in thing.flags,
        "status": thing.flag("ready", "developing") or (last if is_a_status else None),
        "minutes_ahead": timing.minutes_in(thing.words("ahead")),
        "steps": steps_in(thing),
        "add": thing.words("add") or None,
        "merge": thing.operation == "merge",
    }


def _said_first(thing: Thing) -> str:
    """Of "in the evening, not the morning"."""
    times = thing.each("when")
    return times[0] if times and _HALF.fullmatch(times[-1]) else ""


def _is_an_hour(thing: Thing, meant: Known | None) -> bool:
    """A bare new number, for a task whose only number is its time."""
    is_timed = meant and meant.due and meant.due.time and not _NUMBER.search(meant.text)
    return bool(is_timed and _NUMBER.fullmatch(thing.words("new")) and not thing.words("when"))


def _wording(thing: Thing, reading: Reading, meant: Known | None) -> dict[str, object]:
    """New words take the place of the old ones, of those most like them, or of all."""
    new, old = thing.words("new").strip('"“”'), thing.words("old")
    text = meant.text if meant else ""
    if (secret := PLACEHOLDER.search(thing.said)) and (before := PLACEHOLDER.search(text)):
        return {"swap": (before[0], secret[0])}
    if not new or thing.flag(*_KINDS) or _is_an_hour(thing, meant):
        return {}
    if meant and meant.kind == "metric":
        value = number_in(new)
        return {"category": new.lower()} if value is None else {"value": value}
    if old and (not meant or standing_alone(old).search(text)):
        return {"swap": (old, new)}
    if (number := _NUMBER.search(new)) and len(new.split()) < 3 and len(_NUMBER.findall(text)) == 1:
        return {"swap": (_NUMBER.findall(text)[0], number[0])}
    if meant and meant.kind == "item" and new[0].isdigit() and not share_a_word(new, text):
        return {"new_text": f"{text} ({new})"}
    if thing.operation != "correct" or not len(new.split()) < min(len(text.split()), 4):
        return {"new_text": new}
    wrong = _likest(new, text, reading)
    return {"swap": (wrong, new.capitalize() if wrong.istitle() and new.islower() else new)}


def _likest(new: str, text: str, reading: Reading) -> str:
    """The words of `text` that are most like the new ones, in spelling or else in meaning."""
    size, own = len(new.split()), text.split()[:40]
    runs = [" ".join(own[at : at + size]).strip(".,:") for at in range(len(own) - size + 1)]
    names = [run for run in runs[1:] if run.istitle()]
    runs = names if names and new.istitle() else runs
    spelling = {run: SequenceMatcher(None, run.lower(), new.lower()).ratio() for run in runs}
    likest = max(runs, key=lambda run: spelling[run], default=text)
    if runs and spelling[likest] < _A_TYPO:
        likest = max(runs, key=lambda run: reading.closeness(run, new))
    return likest.removesuffix("'s")
