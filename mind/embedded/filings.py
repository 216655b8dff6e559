"""The new things in a message, as operations."""

import datetime as dt
import re
from collections.abc import Sequence

from mind.embedded import timing
from mind.embedded.drafts import draft_offered
from mind.embedded.marks import Thing
from mind.embedded.reading import Reading
from mind.entries import SHOPPING, list_called, own_list, person_called, project_in, without_tags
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
    Priority,
    ProjectStatus,
    Step,
    Task,
    Trip,
)
from mind.scene import Scene
from mind.text.money import amount_in
from mind.text.phrases import is_in, words_of
from mind.text.sentences import first_word, is_grammar, is_past_tense, sentence, trimmed
from mind.text.words import share_a_word, terms
from mind.times.finder import next_anniversary
from mind.times.repeat import Repeat
from mind.times.when import Doubt, Due, When
from mind.times.zones import zone_of

_STATUSES: dict[str, ProjectStatus] = {
    "paused": "paused",
    "finished": "done",
    "dropped": "dropped",
    "active": "active",
}
_NOTICE_OF_A_CUT_OFF = 30  # minutes: for "before 9", a reminder at 9 is too late
_THEM = re.compile(r"(?i)^(\w+ )(?:him|her(?=$| (?:the|an?|my|some|back|about|to)\b)|(his|her))\b")
_NAMES_NOTHING = re.compile(r"(?i)\w+(?: an?)?(?: new)? (?:it|them|ones?)(?: \w{2,4})?|rsvp")
_NOTES_FROM = re.compile(r"(?i)^(?:notes?(?: from| on|:) |had )(?:(?:the|my|an?) )?")
_CONTACT = terms("call meet see speak talk chat text email message visit")
_JOINS = ("that", "about", "for", "to", "with", "of", "the")


def filings(thing: Thing, reading: Reading) -> Sequence[Filing]:
    """Whatever lacks the makings of its kind is kept as a note."""
    made: list[Filing | None] = []
    match thing.operation:
        case "task":
            made = [_task(thing, reading)]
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
            made = [sort(text=_kept(thing), project=_project(thing, reading))]
    return list(filter(None, made)) or [note(thing, reading)]


def priority_of(thing: Thing) -> Priority | None:
    return "high" if "high" in thing.flags else "low" if "low" in thing.flags else None


def steps_in(thing: Thing) -> tuple[Step, ...]:
    return tuple(Step(text=sentence(words)) for words in thing.each("step"))


def _task(thing: Thing, reading: Reading) -> Task:
    when = _time_of(thing, reading)
    who = next(iter(thing.each("who")), None) or _company(thing, reading)
    is_a_thread = who and thing.flag("waiting", "promised")
    person = person_called(who, reading.scene) if who and is_a_thread else None
    title = _with_whom(_title(thing), person, thing) if person else _title(thing)
    if when and when.doubt is Doubt.UNCLEAR and "someday" not in thing.flags:
        is_no_time = not timing.is_about_time(when.words, reading.scene)
        title += f" {when.words}" * (is_no_time or len(when.words.split()) > 2)
        when = None if is_no_time and " " not in when.words else when
    earlier = next(iter(reading.before(thing)), None)
    if earlier and earlier.operation != "day" and _NAMES_NOTHING.fullmatch(title):
        title += f" ({sentence(_title(earlier))})"
    if when and when.due and not when.repeat and title.lower().endswith("anniversary"):
        when = when.model_copy(update={"repeat": Repeat(unit="year").anchored(when.due.day)})
    ahead, is_timed = timing.minutes_in(thing.words("ahead")), when and when.due and when.due.time
    if when and is_timed and not ahead and re.search(r"(?i)(?<!not )\bbefore \d", when.words):
        ahead = _NOTICE_OF_A_CUT_OFF
    is_someday = "someday" in thing.flags and not (when and when.due)
    title = sentence(title) or ("Reminder" if "remind" in thing.flags else sentence(thing.said))
    return Task(
        text=title,
        when=None if is_someday else when,
        appointment=bool(is_timed) and "appt" in thing.flags,
        wants_reminder="remind" in thing.flags or bool(ahead and not when),
        minutes_ahead=ahead,
        priority=priority_of(thing),
        project=_project(thing, reading),
        waiting="waiting" in thing.flags,
        promised="promised" in thing.flags,
        person=person,
        someday=is_someday,
        steps=steps_in(thing),
        draft=draft_offered(title, reading),
    )


def _with_whom(title: str, person: str, thing: Thing) -> str:
    """A week later "Send her the rubric" no longer says whom."""
    if "waiting" in thing.flags:
        return re.sub(r"(?i)^s?he\b(['’]ll)?", lambda it: person + " will" * bool(it[1]), title)
    if share_a_word(person, title):
        return title
    if not is_in("action", first_word(title)):
        return f"{'Pay' if amount_in(title) else 'Get'} {person} {title}"
    return _THEM.sub(lambda them: f"{them[1]}{person}" + "'s" * bool(them[2]), title)


def _title(thing: Thing) -> str:
    """Its own words, with a name that stands among them or beside them."""
    text, own = thing.message, [one for one in thing.marks if one.field == "own"]
    if "waiting" in thing.flags or not own:
        cuts = [one for one in thing.marks if one.field in ("when", "ahead", "step")]
        starts, ends = (thing.start, *(c.end for c in cuts)), (*(c.start for c in cuts), thing.end)
        whole = " ".join(text[start:end] for start, end in zip(starts, ends, strict=True))
        return "" if "remind" in thing.flags and not own else without_tags(trimmed(whole))
    parts, last, since = list[str](), own[0], own[0].start
    for mark in (one for one in thing.marks if one.start >= own[0].start):
        gap, words = text[last.end : mark.start] if parts else " ", text[mark.start : mark.end]
        is_a_tag = text[: mark.start].endswith("#") or words.startswith("#")
        is_named = (
            mark.field in ("who", "project") and last.field != "when" and len(gap.split()) < 3
        )
        is_needed = not is_a_tag or mark.start < own[-1].start or is_grammar(parts[-1].split()[-1])
        if (is_named and is_needed) or (mark.field == "own" and last.field in ("who", "project")):
            parts.append(f"{gap}{words}".replace("#", ""))
        elif mark.field == "own":
            is_joined = gap.strip().lower() in ("", "'s", "’s", *_JOINS) and last.end < mark.start
            is_a_clause = re.search(r"[,.;] (?:\w+ ){2}", text[since : mark.start]) and parts
            joint = ", " if is_a_clause else " " * (last.end != mark.start)
            parts.append(f"{gap if is_joined and not is_a_clause else joint}{words}")
            since = mark.end
        last = mark
    if last.field == "own" and text[last.end : last.end + 1] in (">", ")", "]", "”"):
        parts.append(text[last.end] * bool(re.search("[<([“]", "".join(parts))))
    return without_tags(" ".join("".join(parts).split()))


def _time_of(thing: Thing, reading: Reading) -> When | None:
    """Its own time, on the day of the heading or the neighbour that it shares a day with."""
    scene, about = reading.scene, thing.words("own")
    when = timing.when_in(thing.words("when"), scene, about)
    if when and when.shift:
        when = When(words=when.words, doubt=Doubt.UNCLEAR)
    earlier = reading.before(thing)
    shown = next((one.due for one in scene.spoken_of if one.due and scene.open), None)
    if counted := thing.words("rel"):
        due = _first_due(earlier, reading) or shown
        day = due and timing.counted_from(due, counted, scene)
        if day and day.due and when:
            return timing.on_the_day(day.due, when, scene, about)
        return day or when
    headings = [one for one in earlier if one.operation == "day"][:1]
    day_of = (_first_due(earlier, reading) or shown) if "same" in thing.flags else None
    if day_of and when and not when.due:  # "same day"
        when = None
    if "next" in thing.flags and not day_of:
        later = (one for one in reading.things if one.start > thing.start)
        whens = (timing.when_in(one.words("when"), scene) for one in later)
        day_of = next((Due(day=w.due.day) for w in whens if w and w.due and w.names_day), None)
    day_of = day_of or _first_due(headings, reading)
    return timing.on_the_day(day_of, when, scene, about) if day_of else when


def _first_due(things: Sequence[Thing], reading: Reading) -> Due | None:
    timed = next((one for one in things if one.words("when", "rel")), None)
    when = _time_of(timed, reading) if timed else None
    return when.due if when else None


def _items(thing: Thing, reading: Reading) -> Sequence[Filing]:
    name = list_called(thing.words("list"))
    is_a_shop = re.search(r"(?i)\bshop\b", thing.said) and "list" not in thing.said
    if is_a_shop and name not in reading.scene.lists:
        name = None  # "big shop: …"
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
        end = max(one.end for one in (*own, *tags))
    return Decision(
        text=sentence(without_tags(text[start:end])),
        reason=thing.words("reason") or None,
        trade_off=thing.words("tradeoff") or None,
        revisit_if=thing.words("revisit").removeprefix("if ") or None,
        undecided="open" in thing.flags,
        project=_project(thing, reading),
    )


def _person(thing: Thing, who: str | None, reading: Reading) -> Person | None:
    scene, text = reading.scene, _kept(thing)
    shown = next((one.place for one in scene.spoken_of if one.kind == "person"), None)
    if not who or is_in("leaning", who):
        who = _company(thing, reading) or shown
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
    scene, project = reading.scene, _project(thing, reading)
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


def _project(thing: Thing, reading: Reading) -> str | None:
    """Its own, else its meeting's or that of the nudge that it answers."""
    headings = (one for one in reading.before(thing) if "meeting" in one.flags)
    scene = reading.scene
    named = (project_in(one.said, one.words("project"), scene) for one in (thing, *headings))
    return next(filter(None, (*named, *(one.project for one in scene.open[:1]))), None)


def people_met(thing: Thing, scene: Scene) -> tuple[str, ...]:
    """In a deed such as "texted Sam"."""
    said = [word for word in words_of(thing.said) if word.lower() not in ("i", "just")]
    known = {name.split()[0].lower() for name in scene.people}
    names = (
        w for w in said[1:4] if w.lower() in known or is_in("first_name", w) or is_in("relation", w)
    )
    is_contact = said and terms(said[0]) & _CONTACT
    return tuple(person_called(name, scene) for name in names if is_contact)


def _company(thing: Thing, reading: Reading) -> str | None:
    """Whom "she" is."""
    earlier = reading.before(thing)
    return next((w for t in earlier for w in (*t.each("who"), *people_met(t, reading.scene))), None)
