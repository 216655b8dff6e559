"""The words that the tagger has marked as a time, resolved by the time grammar."""

import datetime as dt
import re
from dataclasses import replace

from mind.embedded.marks import Mark, Thing
from mind.measures import number_in
from mind.plan import LONGEST_NOTICE
from mind.scene import Scene
from mind.text.words import terms
from mind.times.english.rules import Clause, Standing
from mind.times.english.scanner import phrases_in
from mind.times.finder import Found, find_time
from mind.times.names import WEEKDAY_STEMS
from mind.times.periods import QueryError, read_span, take_period
from mind.times.when import Doubt, Due, When

_MINUTES = {"m": 1, "h": 60, "d": 1440, "n": 1440, "e": 1440, "w": 10_080, "f": 20_160}
_LENGTH = re.compile(r"(?i)(?:\b|(?<=\d))(m(?!o)|h(?!a)|day|d\b|night|eve|week|wk|fortn|month)")
_A_WAIT = re.compile(
    r"(?i)(?:(?:for|another) )*(?:(?:\d+|an?|half an|\w+) ?(?:m|min\w*|h|hr\w*|hours?))"
)
_AS_A_NAME = re.compile(r"(?i)^((?:before|by|for) \w+day)['’]?s \w+$")  # "by Friday's gig"
_A_SHIFT = re.compile(
    r"(?i)(?:(?:out|back|on|by|forward|fwd) )*(?!in|next|this|every|end|the|to\b|for\b)"
    r"(?:half an|a couple of|\w+)(?: more| extra)? (?:min\w*|h(?:ou)?rs?|days?|w(?:ee)?ks?)"
)
_EARLIER = re.compile(r"(?i)\b(?:earlier|sooner|forward|fwd|up)\b")
_AROUND_DAYS = re.compile(r"(?i)^(?:(?:for|on|over|during) )+|['’]s\b|\b(?:so far|in total|ever)\b")


def snapped(thing: Thing, scene: Scene) -> Thing:
    """A mark on half of a phrase would read as another time, so it takes in the whole."""
    times = [one for one in thing.marks if one.field == "when"]
    if not times:
        return thing
    clause = Clause(thing.said, scene.now, day_first=scene.day_first)
    phrases = [
        (thing.start + clause.words[p.start].start, thing.start + clause.words[p.end - 1].end)
        for p in phrases_in(clause)
        if p.standing not in (Standing.VAGUE, Standing.CONDITION)
    ]
    others = [one for one in thing.marks if one.field not in ("when", "own")]
    marks = [one for one in thing.marks if one.field != "when"]
    for time in times:
        for start, end in phrases:
            is_free = not any(one.start < end and start < one.end for one in others)
            if is_free and time.start < end and start < time.end:
                time = Mark("when", min(start, time.start), max(end, time.end))
        marks = [*(rest for one in marks for rest in _without(one, time)), time]
    return replace(thing, marks=sorted(marks, key=lambda one: one.start))


def _without(mark: Mark, other: Mark) -> list[Mark]:
    sides = ((mark.start, min(mark.end, other.start)), (max(mark.start, other.end), mark.end))
    return [Mark(mark.field, start, end) for start, end in sides if start < end]


def when_in(words: str, scene: Scene, about: str = "") -> When | None:
    """`about` may tell the half of the day, as "dinner" does."""
    if not (words := " ".join(words.split())):
        return None
    words = _AS_A_NAME.sub(r"\1", words.replace("at like ", "at ").replace(" like ", " at "))
    leads: tuple[str, ...] = (
        ("in ", "") if _A_WAIT.fullmatch(words) else ("", "at ", "on ", "in ", "on the ")
    )
    if re.fullmatch(r"(?i)\d+[b-ce-gi-ln-oq-z]", words):  # "flat 4b" is no hour
        leads = ("",)
    bare = re.sub(r"(?i)^(?:(?:for|another|to|until|till?|around|about) )+", "", words)
    tried = [(lead + one, _find(lead + one, scene)) for one in (words, bare) for lead in leads]
    read = [(phrase, one) for phrase, one in tried if one and not re.search(r"\d", one.rest)]
    sure = [(phrase, one) for phrase, one in read if one.when.due or one.when.shift]
    if not sure:
        return (read[0][1].when if read else When(doubt=Doubt.UNCLEAR)).model_copy(
            update={"words": words}
        )
    phrase, found = min(sure, key=lambda pair: len(pair[1].rest.split()))
    when = found.when
    if when.readings and about and when.due and (again := _find(f"{about} {phrase}", scene)):
        due = again.when.due
        if due and due.time in when.readings and (due.day == when.due.day or not when.names_day):
            when = again.when if again.when.names_day == when.names_day else when
    return when.model_copy(update={"words": words})


def new_time(thing: Thing, scene: Scene, about: str, *, is_an_hour: bool) -> When | None:
    """In "push it back an hour" the hour is counted from the old time, and not from now."""
    words = _latest_times(thing, scene) or thing.words("new") * is_an_hour
    around = thing.said
    for other in (one for one in thing.marks if one.field != "when"):
        around = around.replace(thing.message[other.start : other.end], "it", 1)
    found = _find(around, scene) if words else None
    if found and found.when.shift and words == thing.words("when"):
        return found.when
    when = when_in(words, scene, about)
    if when and when.due and when.names_day and "same time" in thing.said.lower():
        when = when.model_copy(update={"due": Due(day=when.due.day), "instant": None})
    if _A_SHIFT.fullmatch(words):
        minutes = minutes_in(words) or 0
        return When(shift=dt.timedelta(minutes=-minutes if _EARLIER.search(around) else minutes))
    return when


def _latest_times(thing: Thing, scene: Scene) -> str:
    """In "can't do Wednesday, coming Friday", what is said later takes the place of the earlier."""
    *earlier, last = thing.each("when") or [""]
    if chosen := [one for one in earlier if f"{one} instead" in thing.said]:
        return chosen[0]
    new = when_in(last, scene) if earlier else None
    if not (new and (new.due or new.shift)):
        return thing.words("when")

    def stays(old: When | None) -> bool:
        has_an_hour = (bool(one and one.due and one.due.time) for one in (old, new))
        return not (new.shift or (old and old.names_day and new.names_day) or all(has_an_hour))

    is_apart = f"{earlier[-1]} {last}" not in thing.said
    return " ".join([*(one for one in earlier if not is_apart or stays(when_in(one, scene))), last])


def minutes_in(words: str) -> int | None:
    """Of "half an hour before" or "the day before"."""
    if (unit := _LENGTH.search(words)) is None:
        return None
    size = 30 * 1440 if unit[1].lower() == "month" else _MINUTES[unit[1][0].lower()]
    minutes = round((number_in(words[: unit.start()]) or 1) * size)
    return minutes if 0 < minutes <= LONGEST_NOTICE else None


def counted_from(due: Due, words: str, scene: Scene) -> When | None:
    """ "The day before" another thing. A bare "before that" is the day before, if there is one."""
    is_before = bool(
        re.search(r"(?i)\b(?:before\w*|prior|ahead|earlier|first|advance|b4)\b", words)
    )
    minutes = minutes_in(words)
    if minutes and (minutes < 1440 or "hour" in words) and due.time is not None:
        moment = due.start + dt.timedelta(minutes=-minutes if is_before else minutes)
        return When(words=words, due=Due.at(moment))
    days = (minutes or 0) // 1440 or int(is_before)
    day = max(due.day + dt.timedelta(-days if is_before else days), scene.now.date())
    return When(words=words, due=Due(day=day))


def on_the_day(day: Due, when: When | None, scene: Scene, about: str) -> When | None:
    """A day is told in order: in "gym at 6pm, then dinner at 8", dinner is after the gym."""
    if when is None:
        return When(due=Due(day=day.day))
    if when.names_day or when.repeat or when.instant or when.shift:
        return when
    dated = when_in(f"{day.day} {when.words}", scene, about)
    if not (dated and dated.due and dated.due.time):
        dated = when_in(f"{day.day} at {when.words}", scene, about)
    if not (dated and dated.due and (time := dated.due.time)):
        return when
    if day.time and time < day.time:
        time = next((reading for reading in when.readings if reading > day.time), time)
    return dated.model_copy(update={"due": Due(day=day.day, time=time), "words": when.words})


def period_in(words: str, scene: Scene, *, ahead: bool) -> str:
    """As a query takes it. Words that cannot be read stay, so that the owner is told."""
    plain = _AROUND_DAYS.sub("", words).strip()
    if not terms(plain):
        return ""
    single = re.sub(r"(?i)(?<=day)s\b|(?<=orrow)s\b|(?<=this week)s|(?<=next week)s", "", plain)
    for phrase in (
        (single, plain)
        if ahead
        else (f"on {single}" if single.lower().startswith(tuple(WEEKDAY_STEMS)) else single, words)
    ):
        try:
            read_span(phrase, scene.now, day_first=scene.day_first, ahead=ahead)
        except QueryError:
            continue
        return phrase
    when = when_in(plain, scene) if ahead else None
    return f"{when.due.day} to {when.until or when.due.day}" if when and when.due else words


def days_ago(words: str, scene: Scene) -> int:
    today = scene.now.date()
    period, _rest = take_period(words, today)
    return (
        min(max((today - period.first).days, 0), 366)
        if period and period.first == period.last
        else 0
    )


def is_about_time(words: str, scene: Scene) -> bool:
    return _find(words, scene) is not None


def future_in(text: str, scene: Scene) -> When | None:
    found = _find(text, scene)
    return found.when if found and found.when.due else None


def _find(words: str, scene: Scene) -> Found | None:
    return find_time(words, scene.now, day_first=scene.day_first)
