"""The new things in a message, as operations."""

import datetime as dt
import re
from collections.abc import Sequence

from mind.embedded import timing
from mind.embedded.marks import Thing
from mind.embedded.reading import Reading
from mind.embedded.tasks import company, project_of, task
from mind.entries import SHOPPING, list_called, own_list, person_called, without_tags
from mind.measures import measurement, payment
from mind.plan import (
    INCOME,
    Decision,
    Filing,
    Idea,
    Item,
    Lesson,
    Note,
    Person,
    ProjectStatus,
    Task,
    Trip,
)
from mind.scene import Scene
from mind.text.phrases import is_in, words_of
from mind.text.sentences import first_word, is_past_tense, sentence, trimmed
from mind.text.words import terms
from mind.times.finder import next_anniversary
from mind.times.when import When
from mind.times.zones import zone_of

_STATUSES: dict[str, ProjectStatus] = {
    "paused": "paused",
    "finished": "done",
    "dropped": "dropped",
    "active": "active",
}
_NOTES_FROM = re.compile(r"(?i)^(?:notes?(?: from| on|:) |had )(?:(?:the|my|an?) )?")


def filings(thing: Thing, reading: Reading) -> Sequence[Filing]:
    """Whatever lacks the makings of its kind is kept as a note."""
    made: list[Filing | None] = []
    match thing.operation:
        case "task":
            made = [task(thing, reading)]
        case "item":
            made = [*_items(thing, reading)]
        case "metric" | "money":
            made = [_amount(thing, reading)]
        case "decision":
            made = [_decision(thing, reading)]
        case "person":
            whos = thing.each("who")
            are_several = re.search(" (?:and|&) ".join(map(re.escape, whos[-2:])), thing.said)
            made = [
                _person(thing, who, reading) for who in (whos if are_several else whos[:1]) or [""]
            ]
        case "idea" | "lesson":
            sort = Idea if thing.operation == "idea" else Lesson
            made = [sort(text=_kept(thing), project=project_of(thing, reading))]
    return list(filter(None, made)) or [note(thing, reading)]


def _items(thing: Thing, reading: Reading) -> Sequence[Filing]:
    name = list_called(thing.words("list"))
    if name and is_in("task_list", name):
        return [Task(text=sentence(words)) for words in thing.each("own")]
    if not name and "same" in thing.flags:
        earlier = (list_called(one.words("list")) for one in reading.before(thing))
        shown = (one.place.lower() for one in reading.scene.spoken_of if one.kind == "item")
        name = next(filter(None, (*earlier, *shown)), None)
    when = timing.when_in(thing.words("when"), reading.scene)
    when = when if when and when.due else None
    entries = [
        one for one in map(trimmed, thing.each("own")) if one and one.lower() not in ("a", "the")
    ] or [""] * bool(name)
    return [
        Item(text=entry, list=own_list(name or SHOPPING, reading.scene), when=when)
        for entry in entries
    ]


def _amount(thing: Thing, reading: Reading) -> Filing | None:
    scene = reading.scene
    amounts, named = thing.each("amount") or [thing.said], thing.words("own")
    more: dict[str, object] = {"days_ago": timing.days_ago(thing.words("when"), scene)}
    if thing.operation == "metric":
        amount = (
            thing.message[min(starts) : thing.end] if (starts := _starts(thing)) else thing.said
        )
        made = measurement(thing.said, amount, named, reading.measured)
        # "His temp" and a bare number go on with the series that was just added to.
        last = next(
            (one.text.partition(":")[0] for one in scene.spoken_of if one.kind == "metric"), ""
        )
        is_his = (
            made and is_in("leaning", first_word(thing.said)) and terms(made.name) < terms(last)
        )
        if made and last and (is_his or made.name in ("measurement", "distance")):
            more["name"] = last
    else:
        made = payment(thing.said, amounts[0], next(iter(thing.each("own")), ""))
        more |= {"person": person_called(thing.words("who"), scene)}
        more |= {"name": INCOME} if "income" in thing.flags else {}
    return made and made.model_copy(update=more)


def _starts(thing: Thing) -> list[int]:
    return [one.start for one in thing.marks if one.field == "amount"]


def _decision(thing: Thing, reading: Reading) -> Decision:
    text, own = thing.message, [one for one in thing.marks if one.field == "own"]
    start, end = thing.start, thing.end
    if own and ":" in text[start : own[0].start]:  # a label
        start = own[0].start
    if own and thing.marks[-1] != own[-1] and "open" not in thing.flags:
        tags = (one for one in thing.marks if "#" in text[max(one.start - 1, 0) : one.start + 1])
        named = (m for m in thing.marks if m.field == "project" and m.start == own[-1].end + 1)
        end = max(one.end for one in (*own, *tags, *named))
    return Decision(
        text=sentence(without_tags(text[start:end])),
        reason=thing.words("reason") or None,
        trade_off=thing.words("tradeoff") or None,
        revisit_if=thing.words("revisit").removeprefix("if ") or None,
        undecided="open" in thing.flags,
        project=project_of(thing, reading),
    )


def _person(thing: Thing, who: str | None, reading: Reading) -> Person | None:
    scene, text = reading.scene, _kept(thing)
    shown = next((one.place for one in scene.spoken_of if one.kind == "person"), None)
    if not who or is_in("leaning", who):
        who = company(thing, reading) or shown
    if not (who and (name := person_called(who, scene))):
        return None
    if len(thing.each("who")) > 1 and (group := re.match(r"(?i)(my [\w ]+?s)(?: are|:) ", text)):
        text = f"{name} is one of {group[1].lower()}"
    spelt = rf"(?i)\b{re.escape(name)}(s?)\b"
    text = re.sub(spelt, lambda found: name + "'s" * bool(found[1]), text, count=1)
    has_a_birthday = "birthday" in thing.flags
    return Person(
        text=sentence(text),
        name=name,
        alias=thing.words("alias").title() or None,
        birthday=next_anniversary(text, scene.now, day_first=scene.day_first)
        if has_a_birthday
        else None,
        when=_time_ahead(thing, scene),
    )


def note(thing: Thing, reading: Reading) -> Note:
    scene, project = reading.scene, project_of(thing, reading)
    has_met = thing.flag("met", "meeting")
    when = _time_ahead(thing, scene)
    return Note(
        text=sentence(_NOTES_FROM.sub("", thing.said))
        if "meeting" in thing.flags
        else _kept(thing),
        when=when,
        about_owner="me" in thing.flags,
        journal="journal" in thing.flags,
        meeting="meeting" in thing.flags and len(reading.things) > 1,
        met=tuple(person_called(who, scene) for who in thing.each("who") if has_met),
        days_ago=timing.days_ago(thing.said, scene) if has_met else 0,
        project=project,
        project_status=_STATUSES.get(thing.flag(*_STATUSES) or "") if project else None,
        deadline=bool(
            project and when and ("deadline" in thing.flags or "due" in words_of(thing.said))
        ),
        trip=_trip(thing, scene),
    )


def _trip(thing: Thing, scene: Scene) -> Trip | None:
    """ "Home on Friday" says nothing of today."""
    if "home" in thing.flags:
        return None if timing.future_in(thing.said, scene) else Trip(zone=None)
    places = (one for one in thing.marks if one.field == "place" and "trip" in thing.flags)
    if not ((place := next(places, None)) and (zone := zone_of(thing.words("place")))):
        return None
    before, *after = re.split(
        r"(?i)\b(?:until|till?|thru|through|to|(?=for ))\b", thing.message[place.end : thing.end]
    )
    since = timing.future_in(before, scene)
    until = timing.future_in(after[-1].replace("for ", "in ", 1), scene) if after else None
    first: dt.date | None = since.due.day if since and since.due else None
    return Trip(
        zone=zone,
        since=first,
        until=until.due.day if until and until.due else since and since.until,
    )


def _kept(thing: Thing) -> str:
    """All of its words, less a label before them."""
    start = min((one.start for one in thing.marks), default=thing.start)
    is_a_label = len(thing.message[thing.start : start].split()) <= 4
    text = thing.message[start if is_a_label else thing.start : thing.end].strip()
    if "journal" in thing.flags:
        return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text
    return sentence(without_tags(text)) or thing.said


def _time_ahead(thing: Thing, scene: Scene) -> When | None:
    """With it, the receipt offers a reminder."""
    is_over = "journal" in thing.flags or is_past_tense(thing.said)
    return None if is_over else timing.future_in(thing.said, scene)
