"""A new task: its title, its time, and whom and what it belongs to."""

import re
from collections.abc import Sequence

from mind.embedded import timing
from mind.embedded.drafts import draft_offered
from mind.embedded.marks import Thing
from mind.embedded.reading import Reading
from mind.entries import person_called, project_in, without_tags
from mind.plan import (
    Priority,
    Step,
    Task,
)
from mind.scene import Scene
from mind.text.money import amount_in
from mind.text.phrases import is_in, words_of
from mind.text.sentences import first_word, is_grammar, sentence, trimmed
from mind.text.words import share_a_word, terms
from mind.times.repeat import Repeat
from mind.times.when import Doubt, Due, When

_NOTICE_OF_A_CUT_OFF = 30  # minutes: for "before 9", a reminder at 9 is too late
_THAT_DAY = re.compile(r"(?i)\bthat (?:day|morning|afternoon|evening|night)\b")
_THEM = re.compile(r"(?i)^(\w+ )(?:him|her(?=$| (?:the|an?|my|some|back|about|to)\b)|(his|her))\b")
_NAMES_NOTHING = re.compile(r"(?i)\w+(?: an?)?(?: new)? (?:it|them|ones?)(?: \w{2,4})?|rsvp")
_CONTACT = terms("call meet see speak talk chat text email message visit")
_JOINS = ("that", "about", "for", "to", "with", "of", "the")


def priority_of(thing: Thing) -> Priority | None:
    return "high" if "high" in thing.flags else "low" if "low" in thing.flags else None


def steps_in(thing: Thing) -> tuple[Step, ...]:
    return tuple(Step(text=sentence(words)) for words in thing.each("step"))


def task(thing: Thing, reading: Reading) -> Task:
    when = _time_of(thing, reading)
    who = next(iter(thing.each("who")), None) or company(thing, reading)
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
    notice = thing.words("ahead") * (not when or when.words != thing.words("ahead"))
    ahead, is_timed = timing.minutes_in(notice), when and when.due and when.due.time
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
        project=project_of(thing, reading),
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
        is_needed = not is_a_tag or mark.start < own[-1].start or _ends_in_grammar(parts)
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


def _ends_in_grammar(parts: Sequence[str]) -> bool:
    return any(map(is_grammar, "".join(parts).split()[-1:]))


def _time_of(thing: Thing, reading: Reading) -> When | None:
    """Its own time, on the day of the heading or the neighbour that it shares a day with."""
    scene, about = reading.scene, thing.words("own")
    when = timing.when_in(thing.words("when"), scene, about)
    if when and when.shift:
        when = When(words=when.words, doubt=Doubt.UNCLEAR)
    earlier = reading.before(thing)
    shown = next((one.due for one in scene.spoken_of if one.due and scene.open), None)
    if counted := thing.words("rel") or thing.words("ahead") * bool(shown and not when):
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
    if when and not day_of and _THAT_DAY.search(thing.said):
        told = timing.future_in(thing.message[: thing.message.find(when.words)], scene)
        day_of = told.due if told else None
    day_of = day_of or _first_due(headings, reading)
    return timing.on_the_day(day_of, when, scene, about) if day_of else when


def _first_due(things: Sequence[Thing], reading: Reading) -> Due | None:
    timed = next((one for one in things if one.words("when", "rel")), None)
    when = _time_of(timed, reading) if timed else None
    return when.due if when else None


def project_of(thing: Thing, reading: Reading) -> str | None:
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


def company(thing: Thing, reading: Reading) -> str | None:
    """Whom "she" is."""
    earlier = reading.before(thing)
    return next((w for t in earlier for w in (*t.each("who"), *people_met(t, reading.scene))), None)
