"""HEARTBEAT.md: its times, limits, checks and standing reports."""

import datetime as dt
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any
from weakref import WeakKeyDictionary

from heartbeat.clock import DAY
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape_line
from memory.vault.settings import near_misses, settings_in
from mind.query import Query
from mind.times.repeat import Repeat
from mind.times.timetable import Span, Timetable, days_in, read_clock, read_times
from mind.times.written import read_day, read_time

REPORTS = "Reports"
_REPORT = re.compile(
    r"(?P<title>.+) · (?P<repeat>.+?),? from (?P<first>\S+ \d\d?:\d\d) · (?P<query>.+)"
)

CHECKS, MUTED, QUIET_UNTIL = "Checks", "Muted", "Quiet until"
USUAL_BRIEFING, USUAL_WRAP_UP = Timetable((dt.time(8),) * 7), Timetable((dt.time(21),) * 7)
USUAL_REVIEW = Timetable((*(None,) * 6, dt.time(18)))

NIGHT = dt.time(3)  # when the daily and monthly passes run

_LENGTH = re.compile(r"(?:every )?(\d{1,4})\s*(?:(m|h)[a-z]*)?", re.IGNORECASE)
# Such a bullet is a check whatever the owner has made of the heading above it.
_A_CHECK = re.compile(r"(?i)(?:(?:tell|warn|alert|nudge) me|let me know) (?:if|when)")
_SHORTEST_BEAT = dt.timedelta(minutes=5)
_NEVER = ("none", "off")


@dataclass(frozen=True)
class StandingReport:
    title: str
    repeat: Repeat
    first: dt.datetime  # on the wall clock
    query: Query

    @property
    def line(self) -> str:
        timing = f"{self.repeat.words}, from {self.first:%Y-%m-%d %H:%M}"
        return escape_line(f"{self.title} · {timing} · {self.query.line}")

    def after(self, moment: dt.datetime) -> dt.datetime | None:
        return next((at for at in self.repeat.occurrences(self.first) if at > moment), None)

    def last_between(self, since: dt.datetime, now: dt.datetime) -> dt.datetime | None:
        passed = takewhile(lambda at: at <= now, self.repeat.occurrences(self.first))
        return max((at for at in passed if at > since), default=None)


def read_report(text: str) -> StandingReport | None:
    if (parts := _REPORT.fullmatch(text)) and (repeat := Repeat.from_words(parts["repeat"])):
        with suppress(ValueError):
            first = dt.datetime.strptime(parts["first"], "%Y-%m-%d %H:%M")
            return StandingReport(parts["title"], repeat, first, Query.from_line(parts["query"]))
    return None


@dataclass(frozen=True)
class Hours:
    morning: dt.time = dt.time(8)
    notice: dt.timedelta = dt.timedelta(minutes=30)
    quiet: Span = Span(dt.time(22), dt.time(8))  # noqa: RUF009 (frozen)
    briefing: Timetable = USUAL_BRIEFING
    wrap_up: Timetable = Timetable()  # noqa: RUF009 (frozen)
    review: Timetable = USUAL_REVIEW
    beat: dt.timedelta = dt.timedelta(minutes=30)  # zero for none
    beating: Span = Span(dt.time(8), dt.time(22))  # noqa: RUF009 (frozen)
    nudges_a_day: int = 3
    quiet_until: dt.datetime = dt.datetime.min
    checks: tuple[Entry, ...] = ()
    reports: tuple[StandingReport, ...] = ()
    unreadable: tuple[Entry, ...] = ()  # lines for which the default stands in

    @property
    def has_a_review(self) -> bool:
        return any(time is not None for time in self.review.times)

    def after_quiet(self, moment: dt.datetime) -> dt.datetime:
        """The moment itself, or the end of the quiet hours that it falls in."""
        if not self.quiet.covers(moment):
            return moment
        ends = dt.datetime.combine(moment.date(), self.quiet.last)
        return ends if ends > moment else ends + DAY

    def pass_after(self, moment: dt.datetime) -> dt.datetime:
        """The next night, or the weekly review if that comes first."""
        night = dt.datetime.combine(moment.date(), NIGHT)
        night = night if night > moment else night + DAY
        return min(night, self._weekly_pass.after(moment) or night)

    def is_weekly_pass(self, due: dt.datetime) -> bool:
        return self._weekly_pass.times[due.weekday()] == due.time()

    @property
    def _weekly_pass(self) -> Timetable:
        """With the review turned off, the week's pass still runs, and only says nothing."""
        return self.review if self.has_a_review else USUAL_REVIEW

    def report_after(self, moment: dt.datetime) -> dt.datetime | None:
        return min(filter(None, (report.after(moment) for report in self.reports)), default=None)

    def beat_after(self, moment: dt.datetime) -> dt.datetime | None:
        if not (self.beat and self.nudges_a_day):
            return None
        start = dt.datetime.combine(moment.date(), self.beating.first)
        due = start + ((moment - start) // self.beat + 1) * self.beat
        if self.beating.covers(due):
            return due
        return start if start > moment else start + DAY


_read: WeakKeyDictionary[Document, Hours] = WeakKeyDictionary()


def read_hours(vault: Vault) -> Hours:
    for note in vault.documents([layout.HEARTBEAT]):
        if note not in _read:
            _read[note] = _hours_in(note)
        return _read[note]
    return Hours()


def set_hours(vault: Editor, name: str, value: str | None) -> None:
    """Change one line, add it after the other settings, or with None delete it."""
    vault.start(layout.HEARTBEAT, "# When to speak")
    [note] = vault.documents([layout.HEARTBEAT])
    line = escape_line(f"{name}: {value}")
    for entry, _ in note.fields(name):
        if value is None:
            vault.remove(entry)
        else:
            vault.replace_line(entry, f"{entry.bullet}{line}")
    if value is not None and not note.fields(name):
        settings = [entry.markdown for entry, _ in note.fields(*_readers())]
        vault.add_under(layout.HEARTBEAT, f"- {line}", settings[-1] if settings else note.lines[0])


def timetable_line(report: str, timetable: Timetable) -> str:
    """A wrap-up at a bare 10:30 is read as in the evening, so one in the morning must say so."""
    return _as_morning(str(timetable)) if report == "Wrap-up" else str(timetable)


def _as_morning(typed: str) -> str:
    """On a 24-hour clock, these are the morning times that no leading zero marks as such."""
    return re.sub(r"(?i)\b1[01]:\d\d(?![:\d]| ?[ap]\.?m)", r"\g<0>am", typed)


def once_a_week(times: dict[int, dt.time | None]) -> Timetable:
    """Keeps only the last of several days."""
    return Timetable().changed({max(times): times[max(times)]})


def _readers() -> dict[str, tuple[str, Callable[[str], Any]]]:
    return {
        "Morning": ("morning", read_clock),
        "Appointment notice": ("notice", _length),
        "Quiet hours": ("quiet", _span),
        "Briefing": ("briefing", _timetable),
        "Wrap-up": ("wrap_up", lambda typed: _timetable(typed, evening=True)),
        "Weekly review": ("review", _weekly),
        "Heartbeat": ("beat", _beat),
        "Heartbeat hours": ("beating", _span),
        "Nudges a day": ("nudges_a_day", _count),
        QUIET_UNTIL: ("quiet_until", _moment),
    }


def _hours_in(note: Document) -> Hours:
    start, end = note.chapter(CHECKS)
    readers = _readers()
    settings = [entry for entry, _ in note.fields(*readers)]
    muted = range(*note.chapter(MUTED))
    checks = [e for e in note.entries if start < e.line < end or _A_CHECK.match(e.text)]
    shown = [entry for entry in note.entries if entry.line not in note.hidden_lines]
    under_reports = range(*note.chapter(REPORTS))
    reports = {entry: read_report(entry.text) for entry in shown if entry.line in under_reports}
    checks = [e for e in checks if e not in (*settings, *reports) and e.line not in muted]
    in_own_words = {*range(start, end), *muted, *(e.line for e in (*checks, *reports))}
    slips = (e for e in near_misses(note, [*readers]) if e.line not in in_own_words)
    hours = Hours(
        checks=tuple(e for e in checks if e.line not in note.hidden_lines),
        reports=tuple(filter(None, reports.values())),
        unreadable=(*slips, *(entry for entry, report in reports.items() if not report)),
    )
    for name, (field, read) in readers.items():
        for entry, typed in settings_in(note, name):
            if (value := read(typed)) is None:
                hours = replace(hours, unreadable=(*hours.unreadable, entry))
            else:
                hours = replace(hours, **{field: value})
    return hours


def _length(typed: str) -> dt.timedelta | None:
    if (found := _LENGTH.fullmatch(typed)) is None:
        return None
    return dt.timedelta(minutes=int(found[1]) * (60 if found[2] in ("h", "H") else 1))


def _beat(typed: str) -> dt.timedelta | None:
    if typed.lower() in _NEVER:
        return dt.timedelta()
    return length if (length := _length(typed)) and length >= _SHORTEST_BEAT else None


def _count(typed: str) -> int | None:
    if typed.lower() in _NEVER:
        return 0
    return int(typed) if re.fullmatch("[0-9]{1,3}", typed) else None


def _span(typed: str) -> Span | None:
    if typed.lower() in _NEVER:
        return Span(dt.time.min, dt.time.min)
    match [read_clock(part) for part in re.split(r"(?i)[-–—]|\bto\b", typed)]:
        case [dt.time() as start, dt.time() as end]:
            return Span(start, end)
    return None


def _timetable(typed: str, *, evening: bool = False) -> Timetable | None:
    times = read_times(typed, evening=evening)
    return Timetable().changed(times) if times else None


def _weekly(typed: str) -> Timetable | None:
    """A day with no time has the usual one."""
    times = read_times(_as_morning(typed), evening=True)
    if not times and len(days := days_in(typed)) == 1:
        times = dict.fromkeys(days, USUAL_REVIEW.times[-1])
    return once_a_week(times) if times else None


def _moment(typed: str) -> dt.datetime | None:
    try:
        return dt.datetime.fromisoformat(typed).replace(tzinfo=None)
    except ValueError:
        day, rest = read_day(typed)
        time, rest = read_time(rest)
        return dt.datetime.combine(day, time or dt.time()) if day and not rest else None
