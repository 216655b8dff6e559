"""Nudges about patterns, unusual measurements, lapses, moods and unfinished work."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from heartbeat.clock import DAY
from heartbeat.nudges.candidate import Candidate, Fact, Kind
from heartbeat.patterns.diary import WORKOUTS, Sign, signs, told
from heartbeat.patterns.mentions import clauses_in, moods_in
from heartbeat.situation import Situation
from memory.cycles.patterns import Cause, Effect, Pattern, patterns_in
from memory.notes import subjects
from memory.notes.metrics import Point, adds_up, is_of_a_night
from memory.tasks.lookup import every_task
from memory.tasks.task import APPOINTMENT, BIRTHDAY, SOMEDAY, WAITING
from memory.vault.markdown.entry import Entry
from mind.measures import measure_named
from mind.text.phrases import Phrase
from mind.text.sentences import is_past_tense
from mind.text.words import terms

_PATTERN_AGAIN_AFTER = 14 * DAY
_NOTICE = dt.timedelta(minutes=30)
_MORNING_ENDS, _EVENING = dt.time(13), dt.time(18)

# Doing more or less of these than usual is the owner's choice, and no news to them.
_EFFORTS = (*WORKOUTS, "walk", "meditation", "reading", "writing", "study")

_LIVE = ("heart rate", "blood sugar", "temperature", "stress")
_GROWS_ALL_DAY = ("steps", "water", "calories", "protein")
_FEWEST_DAYS = 7
_DEVIATIONS = 3
_MAD_TO_DEVIATION = 1.4826
# However steady a series has been, a smaller change than this share of it is nothing.
_LEAST_CHANGE = {"weight": 0.025, "temperature": 0.025, "heart rate": 0.12, "blood pressure": 0.12}
_USUAL_LEAST_CHANGE = 0.2
_ANOMALY_AGAIN_AFTER = 7 * DAY

_A_HABIT, _MOST_APART = 4, 7  # times; days between them
_LAPSED_FOR_GOOD = 30  # days
_A_PATTERN = 3
_FEWEST_PLANNED = 6
_LONG_WITHOUT_A_COMMIT = dt.timedelta(hours=3)
_AGAIN_AFTER = 28 * DAY

_NOT_DONE = Phrase(r"\b(?:not|no|never|skipped|missed|cancell?ed)\b|{negated}|\?")
_OF_CONTACT = Phrase(r"^(?:call|rang|rung|phon|spok|speak|talk|see|seen|saw|visit|met|heard)\w* ")


def causes_at_hand(situation: Situation) -> Iterator[Candidate]:
    if not (patterns := patterns_in(situation.vault)):
        return
    todays = [sign for sign in signs(situation) if sign.trace.day == situation.today]
    felt = {what.name for what, trace in told(situation) if trace.day == situation.today}
    for pattern in patterns:
        is_old_news = not pattern.effect.is_sleep and pattern.effect.name in felt
        occasion = _occasion(situation, pattern, [s for s in todays if s.cause is pattern.cause])
        if occasion and not is_old_news:
            form, facts = occasion
            yield Candidate(
                Kind.RHYTHM,
                form,
                f"rhythm {pattern.key}",
                pattern.cause.value,
                {**facts, "effect": pattern.effect.value},  # so that a rule can mute "sleep"
                evidence=tuple(filter(None, [pattern.entry])),
                again_after=_PATTERN_AGAIN_AFTER,
                pattern=pattern,
            )


def _occasion(
    situation: Situation, pattern: Pattern, todays: list[Sign]
) -> tuple[str, dict[str, Fact]] | None:
    """Its wording and facts, if this is the time to speak."""
    for sign in todays:
        if sign.start and sign.start - situation.now >= _NOTICE:
            if sign.cause is Cause.PACKED_DAY:
                return "pattern-packed", {}
            return "pattern-ahead", {"meeting": sign.title, "time": sign.start.time()}
    # With no hour to go by, a night is best spoken of in the evening, and a day in the morning.
    is_today = pattern.cause.weekday == situation.today.weekday() or (
        todays and not any(sign.start for sign in todays)
    )
    time = situation.now.time()
    is_time = time >= _EVENING if pattern.effect.is_sleep else time < _MORNING_ENDS
    if not (is_today and is_time) or pattern.effect is Effect.GOOD_SLEEP:
        return None
    return "pattern-today" if pattern.cause.weekday is None else "pattern-weekday", {}


def anomalies(situation: Situation) -> Iterator[Candidate]:
    for (name, _unit), points in situation.series.items():
        complete = [point for point in points if not is_partial(point, situation)]
        is_an_effort = name in _EFFORTS or name.partition(" ")[0] in _EFFORTS
        if is_an_effort or not complete or situation.days_since(complete[-1].at.date()) > 1:
            continue
        latest = complete[-1]
        earlier = [point for point in complete if point.at.date() < latest.at.date()]
        if len({point.at.date() for point in earlier}) < _FEWEST_DAYS:
            continue
        values = sorted(point.value for point in earlier)
        if _is_outside(latest, values):
            low, high = values[len(values) // 10], values[-1 - len(values) // 10]
            usual = latest._replace(value=high).amount
            least = latest._replace(value=low).amount.partition(" ")[0]
            yield Candidate(
                Kind.ANOMALY,
                "anomaly",
                f"anomaly {name} {latest.value > high}",
                name,
                {
                    "name": name.capitalize(),
                    "amount": latest.amount,
                    "day": latest.at.date(),
                    "usual": usual if low == high else f"{least}–{usual}",
                },
                evidence=tuple(filter(None, [latest.entry])),
                again_after=_ANOMALY_AGAIN_AFTER,
                measured_at=measured_at(latest, earlier),
            )


def measured_at(latest: Point, earlier: list[Point]) -> dt.datetime | None:
    """When it was taken, if it is measured through the day and so goes stale."""
    is_frequent = len(earlier) >= 3 * len({point.at.date() for point in earlier}) > 0
    return latest.at if latest.has_a_time and (is_frequent or latest.name in _LIVE) else None


def is_partial(point: Point, situation: Situation) -> bool:
    """Whether it is a count that the rest of its day will add to."""
    if not adds_up(point.name, point.unit) or is_of_a_night(point.name):
        return False
    is_today = point.at.date() == situation.today
    is_told_early = point.name in _GROWS_ALL_DAY and point.at.hour < 18
    return is_told_early if point.has_a_time else is_today


def _is_outside(point: Point, values: list[float]) -> bool:
    middle = median(values)
    deviation = _MAD_TO_DEVIATION * median(abs(value - middle) for value in values)
    least = abs(middle) * _LEAST_CHANGE.get(point.name, _USUAL_LEAST_CHANGE)
    # What has happened twice before is part of their range, however far out.
    is_rare = not values[1] <= point.value <= values[-2]
    return is_rare and abs(point.value - middle) > max(_DEVIATIONS * deviation, least)


def lapsed_habits(situation: Situation) -> Iterator[Candidate]:
    done = Counter(text for _, text in situation.done)
    repeated = [text for text, count in done.items() if count >= _A_HABIT]
    planned = [terms(task.text) for task in situation.tasks]
    measured = [name for name, _unit in situation.series if name in _EFFORTS]
    for habit in dict.fromkeys((*measured, *repeated)):
        days = days_doing(situation, habit)
        if len(days) < _A_HABIT or any(terms(habit) <= task for task in planned):
            continue
        if _was_dropped(situation, habit, days[-1]):
            continue
        apart = round(median((later - day).days for day, later in pairwise(days)))
        gap = situation.days_since(days[-1])
        if apart <= _MOST_APART and max(2 * apart + 1, apart + 4) <= gap < _LAPSED_FOR_GOOD:
            facts = dict[str, Fact](habit=habit, day=days[-1], times=len(days), first=days[0])
            yield Candidate(Kind.LAPSE, "lapse", lapse_key(habit, days[-1]), habit, facts)


def _was_dropped(situation: Situation, habit: str, since: dt.date) -> bool:
    """A habit whose task the owner dropped has not lapsed."""
    deeds = (deed for said in situation.said if said.at.date() >= since for deed in said.deeds)
    return any(deed.startswith("dropped ") and terms(habit) <= terms(deed) for deed in deeds)


def lapse_key(habit: str, last: dt.date) -> str:
    """Shared with the owner's own check of the same habit, so that only one of them speaks."""
    return f"lapse {measure_named(habit) or sorted(terms(habit))} {last}"


def days_doing(situation: Situation, what: str) -> list[dt.date]:
    """The days that a measurement, a ticked task, a message or a last contact shows it on."""
    vault, metric = situation.vault, measure_named(what)
    wanted = terms(re.sub(r"(?i)^(?:been|gone|go|done|had|logged)\b", "", what))

    def is_it(text: str) -> bool:
        return measure_named(text) == metric if metric else bool(wanted) and wanted <= terms(text)

    series = (points for (name, _unit), points in situation.series.items() if is_it(name))
    days = {point.at.date() for points in series for point in points if point.value}
    days |= {day for day, text in situation.done if is_it(text)}
    days |= {
        said.at.date()
        for said in situation.said
        for clause in clauses_in(said.text)
        if is_it(clause) and is_past_tense(clause) and not _NOT_DONE.search(clause)
    }
    if _OF_CONTACT.match(what):
        for path in subjects.people_called(vault, what.split()[-1])[:1]:
            days |= set(filter(None, [subjects.day_of(vault, path, subjects.LAST_CONTACT)]))
    return sorted(days)


def moods(situation: Situation) -> Iterator[Candidate]:
    felt: dict[str, dict[dt.date, tuple[Entry, str]]] = defaultdict(dict)
    for said in situation.said:
        for mood, hit in moods_in(said.text) if situation.days_since(said.at.date()) < 7 else ():
            felt[mood][said.at.date()] = said.entry, hit[0].lower()
    for mood, found in felt.items():
        if len(found) >= _A_PATTERN:
            said_as = "”, “".join(dict.fromkeys(word for _, word in found.values()))
            yield Candidate(
                Kind.MOOD,
                "mood",
                f"mood {mood}",
                mood,
                {"words": said_as, "days": len(found)},
                evidence=tuple(entry for entry, _ in found.values()),
                again_after=_AGAIN_AFTER,
            )


def unfinished_plans(situation: Situation) -> Iterator[Candidate]:
    planned = [
        (task.due.day, task)
        for task in every_task(situation.vault)
        if task.due and 0 < situation.days_since(task.due.day) <= 7 and not task.repeat
        if task.entry.id and {APPOINTMENT, BIRTHDAY, SOMEDAY, WAITING}.isdisjoint(task.tags)
    ]
    slipped = [(day, task) for day, task in planned if task.is_open]
    done = len(planned) - len(slipped)
    is_a_pattern = len({day for day, _ in slipped}) >= _A_PATTERN
    if len(planned) >= _FEWEST_PLANNED and 3 * done <= len(planned) and is_a_pattern:
        yield Candidate(
            Kind.PLANS,
            "plans",
            "plans",
            "plans",
            {"done": done, "planned": len(planned)},
            evidence=tuple(task.entry for _, task in slipped),
            again_after=_AGAIN_AFTER,
        )


def uncommitted_work(situation: Situation) -> Iterator[Candidate]:
    """With no commit known at all, the owner has listed no repository, or does not use git."""
    if not situation.commits:
        return
    last = situation.commits[-1]
    editing = [one for one in situation.activities if one.is_editor and one.end > last.start]
    spent = sum((one.end - max(one.start, last.start) for one in editing), dt.timedelta())
    if spent >= _LONG_WITHOUT_A_COMMIT:
        hours, day = spent // dt.timedelta(hours=1), situation.wall(last.start).date()
        yield Candidate(
            Kind.UNCOMMITTED,
            "uncommitted",
            f"uncommitted {last.key}",
            "commit",
            {"hours": hours, "app": editing[-1].app, "repository": last.repository, "day": day},
            measured_at=situation.wall(editing[-1].end),
        )
