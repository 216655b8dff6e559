"""The one place where a query is run."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from memory.curators.newer import newer_first
from memory.mail.drafts import open_drafts
from memory.notes import metrics
from memory.notes.destinations import filed_entries, is_in_the_journal, kind_of
from memory.notes.metrics import EXERCISES, Point, is_of_a_night, points_in
from memory.owner import Owner
from memory.query import rows
from memory.query.measures import LOWER, PRESSURE, figures_of, gaps_in, usual_measure
from memory.query.tasks import selected
from memory.rules.rule import sentence_in
from memory.search.passages import Hit
from memory.search.search import Search
from memory.secrets import Secrets
from memory.state.sensed import Event, Sensed
from memory.tasks.lookup import done_between, every_task, open_tasks
from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import short
from mind.plan import INCOME, MONEY, SPENDING
from mind.query import SHELVES, Fit, Found, Handle, Known, Query, Shelf
from mind.text.words import has_all, matching, terms
from mind.times.periods import EARLIEST, Span, read_span

_DAY = dt.timedelta(days=1)
_EVENTS_AHEAD = 60 * _DAY
_MOST_HITS = 15
_FITS: tuple[Fit, ...] = ("sure", "near", "far")
_AROUND_A_TITLE = terms("whens next appointment appt meeting seeing see going time day")
_MONEY_ITSELF = re.compile(r"(?i)\b(?:income|spending|spen[dt]|money)\b")
_SPORTS = terms(" ".join(EXERCISES))

_A_RESULT = re.compile(r"(?i)\d\.\d|\d ?(?:[%°]|[mµμn][glms]\b)|[=<>] ?\d|^(?:results?|findings?):")
_THE_BOTS_OWN = (layout.LEARNING, layout.REVIEWS)


@dataclass(frozen=True)
class Finder:
    vault: Vault
    owner: Owner
    at: dt.datetime  # when it is asked
    sensed: Sensed
    search: Search
    secrets: Secrets
    # A search is slow, so it can be done ahead of the writer's lock and kept.
    hits: dict[str, list[Hit]] = field(default_factory=dict)
    consulted: set[str] = field(default_factory=set)  # the notes that were shown to the owner

    @property
    def now(self) -> dt.datetime:
        return self.owner.wall(self.at)

    @property
    def today(self) -> dt.date:
        return self.now.date()

    async def run(self, query: Query, fit: Fit = "near") -> Found:
        """Near entries come only where none is sure, unless even the far ones are wanted."""
        span = self.span_of(query)
        if {"metric", "money"} & set(query.kinds):
            found = await self._measured(query, span)
        elif is_a_search(query):
            found = Found(await self._searched(query, span))
        else:
            found = Found(_with_words(await self._listed(query, span), query.words))
        entries = [one for one in found.entries if _is_wanted(one, query, fit)]
        if fit != "far":
            entries = [one for one in entries if one.fit == "sure"] or entries
        # Steps stand in their own order, and few have an hour.
        is_by_the_clock = query.order == "next" and not query.steps_of
        if is_by_the_clock:
            coming = (one for one in entries if one.due and one.due.time is not None)
            timed = sorted((one.due.start, n, one) for n, one in enumerate(coming) if one.due)
            entries = [one for start, _n, one in timed if start >= self.now]
        is_free = query.measure in ("free", "plan") and span
        return replace(
            found,
            entries=entries[: query.limit or (1 if is_by_the_clock else None)],
            total=len(entries),
            days=span[:2] if span and (is_free or span.first != EARLIEST) else None,
            measure=found.measure or query.measure,
            gaps=list(gaps_in(entries, span, self.now)) if is_free and span else (),
        )

    async def measured(self) -> Sequence[str]:
        own = (point.name for point in points_in(self.vault))
        return sorted({*own, *await self.sensed.measures()} - set(MONEY))

    def span_of(self, query: Query) -> Span | None:
        words = query.period or ("today" if query.measure in ("free", "plan") else "")
        ahead = query.status != "done" and bool({"task", "item", "event"} & set(query.kinds))
        now, day_first = self.owner.local(self.at), self.owner.day_first
        return read_span(words, now, day_first=day_first, ahead=ahead) if words else None

    async def _listed(self, query: Query, span: Span | None) -> list[Known]:
        vault, now, known = self.vault, self.now, list[Known]()
        if "event" in query.kinds and query.status == "open" and not query.project:
            events = await self._events(span or Span(self.today, self.today + _EVENTS_AHEAD))
            known += (one for one in events if terms(query.person) <= terms(one.text))
        if {"task", "item"} & set(query.kinds):
            tasks = every_task(vault) if query.status in ("done", "any") else open_tasks(vault)
            turns = selected(vault, tasks, query, span, self.today)
            known += (rows.of_task(task, now, due if task.is_open else None) for task, due in turns)
        is_narrowed = query.list or query.project or query.person or query.steps_of
        if query.status == "done" and "task" in query.kinds and not is_narrowed:
            known = self._with_the_logged(known, span)
        first, last = span[:2] if span else (dt.date.min, dt.date.max)
        named = f"{query.person} {query.project}"
        for shelf in (kind for kind in SHELVES if kind in query.kinds):
            entries = (
                rows.of_entry(vault, e, now) for e in _filed_between(vault, shelf, first, last)
            )
            known += (one for one in entries if has_all(f"{one.text} {one.place}", named))
        if "draft" in query.kinds:
            known += (
                Known(Handle(one.path, ""), "draft", one.subject or one.asked, place=one.readers)
                for one in open_drafts(vault)
            )
        if "check" in query.kinds:
            for note in vault.documents([layout.HEARTBEAT]):
                known += (rows.of_entry(vault, entry, now) for entry in note.entries if entry.id)
        return known

    def _with_the_logged(self, ticked: list[Known], span: Span | None) -> list[Known]:
        """The log knows of repeats, and of lines that have been deleted since."""
        own = {(one.day, short(one.text)): one for one in ticked}
        days = span[:2] if span else (EARLIEST, self.today)
        return [
            own.get((day, text))
            or Known(Handle(layout.LOGS, ""), "task", text, day=day, is_done=True)
            for day, text in done_between(self.vault, *days)
        ]

    async def _events(self, span: Span) -> list[Known]:
        first, last = (self._instant(day) for day in (span.first, span.last + _DAY))
        events = (e for e in await self.sensed.between(Event, first, last) if e.start < last)
        known = (rows.of_event(e, self.owner) for e in events if e.end > first or e.start >= first)
        return [one for one in known if not span.hours or _reaches_into(one, span.hours)]

    async def _searched(self, query: Query, span: Span | None) -> list[Known]:
        """What only the calendar knows leads, since no search of the notes can find it."""
        words = next(iter(self.secrets.holding(query.words)), None) or search_words(query)
        if words not in self.hits:
            self.hits[words] = await self.search.evidence(words, self.today, _MOST_HITS, "far")
        hits = newer_first(self.vault, self.hits[words])
        if span:
            hits = [hit for hit in hits if hit.date is None or span.holds(hit.date)] or hits
        wanted = (terms(query.words) - _AROUND_A_TITLE) or terms(query.words)
        events = await self._events(Span(self.today, self.today + _EVENTS_AHEAD)) if wanted else []
        named = (e for e in events if wanted <= terms(e.text) and e.ends and e.ends > self.now)
        return [*list(named)[:1], *(rows.of_hit(self.vault, hit, self.now) for hit in hits)]

    async def _measured(self, query: Query, span: Span | None) -> Found:
        first, last = span[:2] if span else (EARLIEST, self.today)
        names = _likeliest(await self.measured(), query.words) if "metric" in query.kinds else []
        if "money" in query.kinds and not (names and query.words):
            points = await self._payments(query, first, last)
        else:
            if names and first == last and is_of_a_night(names[0]) and "night" in query.period:
                first = last = last + _DAY  # a night is kept under its morning
            points = await self._points([*names, *[LOWER] * (PRESSURE in names)], first, last)
        points = [p for p in points if not (p.entry and p.entry.handle in query.without)]
        # A night that was texted and is in a file too was slept once.
        nights = {(p.name, p.at.date()) for p in points if p.entry and is_of_a_night(p.name)}
        points = [p for p in points if p.entry or (p.name, p.at.date()) not in nights]
        if not points:
            return Found()
        measure = query.measure or usual_measure(points, has_a_period=span is not None)
        entries = [_of_point(point) for point in reversed(points)]
        return Found(entries, measure=measure, figures=figures_of(points, measure, query))

    async def _payments(self, query: Query, first: dt.date, last: dt.date) -> list[Point]:
        usual = metrics.usual_currency(self.vault, self.owner.locale)
        texted = [*points_in(self.vault), *metrics.payments_in_notes(self.vault)]
        from_files = await self._from_files(await self.sensed.measures_in_money(), first, last)
        every = (
            metrics.as_money(p, usual) for p in texted + from_files if first <= p.at.date() <= last
        )
        is_income = terms(INCOME) <= terms(query.words)
        words = _MONEY_ITSELF.sub("", query.words)
        named = f"{query.person} {query.project}"
        payments = (
            point
            for point in filter(None, every)
            for told in [f"{point.category} {point.person} {point.words}"]
            if point.name == (INCOME if is_income else SPENDING) and has_all(told, named)
            if any(has_all(told, one) for one in _alternatives(words))
        )
        return sorted(payments, key=lambda point: point.at)

    async def _points(self, names: Sequence[str], first: dt.date, last: dt.date) -> list[Point]:
        texted = (p for p in points_in(self.vault) if p.name in names)
        points = [p for p in texted if first <= p.at.date() <= last]
        return sorted(points + await self._from_files(names, first, last), key=lambda p: p.at)

    async def _from_files(self, names: Sequence[str], first: dt.date, last: dt.date) -> list[Point]:
        found = await self.sensed.measurements(names, self._instant(first), self.at)
        points = (Point(self.owner.wall(m.start), m.name, m.value, m.unit) for m in found)
        return [point for point in points if point.at.date() <= last]

    def _instant(self, day: dt.date) -> dt.datetime:
        return self.owner.instant(dt.datetime.combine(max(day, EARLIEST), dt.time()), self.at)


def is_a_search(query: Query) -> bool:
    """Notes say things in many ways, so words are searched for there, and no mere filter."""
    is_of_notes = {*SHELVES, "person", "project"} >= set(query.kinds) and query.measure != "count"
    has_cards = bool({"person", "project"} & set(query.kinds))
    return is_of_notes and bool(query.words or not query.kinds or has_cards)


def search_words(query: Query) -> str:
    named = (name for name in (query.person, query.project) if not has_all(query.words, name))
    return " ".join(filter(None, (query.words or query.period, *named)))


def _alternatives(words: str) -> list[str]:
    return [one for one in words.split(",") if one.strip()] or [""]


def _with_words(known: list[Known], words: str) -> list[Known]:
    if not words:
        return known
    each = _alternatives(words)
    sure = [one for one in known if any(has_all(" ".join((one.text, *one.marks)), w) for w in each)]
    near = [] if sure else matching(words, known, lambda one: one.text).near
    return sure or [replace(one, fit="near") for one in near]


def _is_wanted(one: Known, query: Query, fit: Fit) -> bool:
    is_left_out = any(one.handle == other for other in query.without)
    return _FITS.index(one.fit) <= _FITS.index(fit) and not is_left_out


def _reaches_into(event: Known, hours: tuple[int, int]) -> bool:
    if not (event.due and event.due.time is not None and event.ends):
        return True
    first, last = (dt.datetime.combine(event.due.day, dt.time(hour)) for hour in hours)
    return event.due.start < last and event.ends > first


def _likeliest(names: Sequence[str], words: str) -> list[str]:
    """Those with the most words, all of which are asked for. A workout's sport may go unsaid.

    Failing those, the names that hold every word asked for.
    """
    if not words:
        return list(names)
    found = []
    for asked in map(terms, _alternatives(words)):
        fits = defaultdict(list)
        for name in names:
            own = terms(name)
            sport = terms(name.partition(" ")[0]) if asked.isdisjoint(_SPORTS) else frozenset()
            if own & asked and own - asked <= sport & _SPORTS:
                fits[len(own & asked), own <= asked].append(name)
        found += fits[max(fits)] if fits else [n for n in names if asked and asked <= terms(n)]
    return list(dict.fromkeys(found))


def _of_point(point: Point) -> Known:
    text = " · ".join(filter(None, (f"{point.name}: {point.amount}", point.words)))
    handle = point.entry.handle if point.entry else Handle(layout.METRICS, "")
    marks = tuple(filter(None, (point.category, point.person)))
    return Known(handle, "metric", text, day=point.at.date(), marks=marks)


def _filed_between(vault: Vault, shelf: Shelf, first: dt.date, last: dt.date) -> list[Entry]:
    """The entries of one sort from these days, newest first."""
    dated = [
        (day, entry)
        for entry in filed_entries(vault)
        if (day := entry.date) and first <= day <= last and _is_of_sort(vault, entry, shelf)
    ]
    dated.sort(key=lambda one: (one[0], one[1].line), reverse=True)
    return [entry for _day, entry in dated]


def _is_of_sort(vault: Vault, entry: Entry, shelf: Shelf) -> bool:
    if layout.within(entry.path, *_THE_BOTS_OWN) or sentence_in(entry):
        return False
    match shelf:
        case "note":
            return True
        case "journal":
            return is_in_the_journal(entry)
        case "result":
            kind = kind_of(vault, entry)
            return kind == "metric" or (kind == "note" and bool(_A_RESULT.search(entry.text)))
    return kind_of(vault, entry) == shelf
