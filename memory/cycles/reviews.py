"""The weekly and the monthly pass, and the reviews that they write in the journal."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

from memory.cycles.archive import (
    ABANDONED_AFTER,
    FLAGGED_AFTER,
    archive,
    unused_notes,
    unused_rules,
)
from memory.cycles.concepts import clear_old, generalize
from memory.cycles.context import PassContext, Prose
from memory.cycles.days import Day, most_common, with_themes
from memory.cycles.indexes import keep_indexes
from memory.cycles.levels import settle_usage
from memory.cycles.reflect import DECISION, LESSON, sort_of
from memory.notes import subjects
from memory.notes.links import label_for
from memory.proposals import docket
from memory.proposals.proposal import Check, Evidence, Proposal
from memory.rules.rule import Confidence
from memory.rules.rulebook import Rulebook, character_in
from memory.tasks.lookup import done_between
from memory.tasks.task import APPOINTMENT, BIRTHDAY, PROMISED, WAITING, Task, read_task
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import INFERRED, escape_line, inferred, link, link_to_file

DAY, WEEK = dt.timedelta(days=1), dt.timedelta(days=7)

_IN_SHORT = "In short"
_MOST_THEMES = 6
_FOCUS, _IDEAS, _UNUSED = 3, 2, 10
_IDEA_RESTS = 2 * WEEK
_REVIEWS_REMEMBERED = 8

_PROPOSED = (Check.TRAIT, Check.UNUSED_RULE, Check.ABANDONED)
_MOST_DONE, _MOST_PROPOSED = 40, 10


@dataclass(frozen=True)
class Period:
    context: PassContext
    first: dt.date
    last: dt.date

    @property
    def is_empty(self) -> bool:
        return not any(self.first <= day <= self.last for day in self.context.active_days)

    @cached_property
    def days(self) -> list[Day]:
        dates = (date for date in self.context.logs if self.first <= date <= self.last)
        return [self.context.day(date) for date in dates]

    @cached_property
    def done(self) -> list[tuple[dt.date, str]]:
        return done_between(self.context.vault, self.first, self.last)

    @cached_property
    def decided(self) -> list[Entry]:
        """Those written by hand count as well."""
        vault = self.context.vault
        paths = [path for path in vault.paths(layout.DECISIONS) if path != layout.UNDECIDED]
        entries = (entry for note in vault.documents(paths) for entry in note.entries)
        dated = [entry for entry in entries if entry.date and self.first <= entry.date <= self.last]
        return list(dict.fromkeys([*dated, *self._filed_as(DECISION)]))

    @property
    def learned(self) -> list[Entry]:
        return self._filed_as(LESSON)

    @property
    def themes(self) -> list[str]:
        return most_common((theme for day in self.days for theme in day.themes), _MOST_THEMES)

    @property
    def tasks_added(self) -> Counter[dt.date]:
        tasks = ((day.date, read_task(entry)) for day in self.days for entry in day.filed)
        return Counter(date for date, task in tasks if task and not task.list_name)

    @property
    def story(self) -> list[str]:
        """The lines for a model to sum up."""
        return [
            *(f"Decided: {label_for(entry)}" for entry in self.decided[-8:]),
            *(f"Learned: {label_for(entry)}" for entry in self.learned[-4:]),
            *(f"Done: {text}" for text in list(dict.fromkeys(text for _, text in self.done))[-12:]),
        ]

    def _filed_as(self, sort: str) -> list[Entry]:
        filed = (entry for day in self.days for entry in day.filed)
        return [entry for entry in filed if sort_of(self.context.vault, entry) == sort]


def _write_page(vault: Editor, path: str, title: str, parts: Mapping[str, Iterable[str]]) -> None:
    """A review is under user/, so a second run only adds lines to it."""
    vault.start(path, f"# {title}")
    known = {
        (note.section_of(entry.line), entry.body)
        for note in vault.documents([path])
        for entry in note.entries
    }
    for heading, lines in parts.items():
        for line in dict.fromkeys(lines) if path not in vault.spared else ():
            if (heading, line) not in known:
                vault.add(path, line, section=heading)


def _prose_in(vault: Vault, path: str) -> str | None:
    notes = vault.documents([path])
    entries = (e for note in notes for e in note.entries if note.section_of(e.line) == _IN_SHORT)
    return next((entry.text.removesuffix(INFERRED).strip() for entry in entries), None)


def _prose_line(words: str | None) -> list[str]:
    return [inferred(words)] if words else []


def _line_for(entry: Entry) -> str:
    if entry.id is None:
        return escape_line(label_for(entry))
    return link(f"{_target(entry.path)}#^{entry.id}", label_for(entry))


def _line_for_note(note: Document) -> str:
    return link_to_file(f"{_target(note.path)}.md", note.title[:80])


def _target(path: str) -> str:
    """A note that may be archived is linked by its name, so that the link keeps working."""
    may_move = layout.within(path, layout.BRAIN) and not layout.within(path, layout.DECISIONS)
    is_plain = not re.search(r"[\[\]|#^]", path)
    return PurePosixPath(path).stem if may_move and is_plain else path.removesuffix(".md")


@dataclass(frozen=True)
class Week:
    last: dt.date
    done: Sequence[tuple[dt.date, str]]
    slipping: Sequence[Task]
    waiting: Sequence[Task]
    decided: Sequence[Entry]
    focus: Sequence[Task]
    ideas: Sequence[Entry]
    unused: Sequence[Document]
    tasks_added: Counter[dt.date]
    messages: Counter[dt.date]
    prose: str | None = None

    @property
    def days(self) -> list[dt.date]:
        return [self.last - back * DAY for back in reversed(range(7))]

    @property
    def is_quiet(self) -> bool:
        parts = (self.done, self.slipping, self.waiting, self.decided, self.focus, self.ideas)
        return not (any(parts) or self.unused or self.prose)

    @property
    def path(self) -> str:
        return _path_for(self.last)

    @property
    def chart(self) -> str:
        return f"{layout.WEEKLY}/charts/{self.last}.png"


def weekly(context: PassContext, prose: Prose, last: dt.date) -> Week:
    period = Period(context, last - WEEK + DAY, last)
    week = look_back(context, last)
    if week.prose is None:
        late = [f"Late: {task.text}" for task in week.slipping[:3]]
        week = replace(week, prose=prose.of("week", [*period.story, *late]))
    parts = {
        _IN_SHORT: _prose_line(week.prose),
        "Done": [f"{day} {escape_line(text)}" for day, text in week.done],
        "Slipping": [_line_for(task.entry) for task in week.slipping],
        "Waiting": [_line_for(task.entry) for task in week.waiting],
        "Decided": map(_line_for, week.decided),
        "Next week's focus": [_line_for(task.entry) for task in week.focus],
        "Ideas to advance or drop": map(_line_for, week.ideas),
        "Unused notes": map(_line_for_note, week.unused),
    }
    chart = f"![The week, day by day](charts/{PurePosixPath(week.chart).name})"
    _write_page(context.vault, week.path, f"Week to {last}\n\n{chart}", parts)
    prose.introduce(context, generalize(context, since=period.first))
    return week


def look_back(context: PassContext, last: dt.date) -> Week:
    period, vault = Period(context, last - WEEK + DAY, last), context.vault
    earlier = [p for p in vault.paths(layout.WEEKLY) if layout.is_review(p) and p < _path_for(last)]
    told = "\n".join(note.text for note in vault.documents(earlier[-_REVIEWS_REMEMBERED:]))
    done, decided = period.done, period.decided
    if _path_for(last - WEEK) in earlier:  # which was written before its last day had ended
        evening = Period(context, last - WEEK, last - WEEK)
        done = [(d, t) for d, t in evening.done if f"{d} {escape_line(t)}" not in told] + done
        decided = [one for one in evening.decided if _line_for(one) not in told] + decided
    tasks = [task for task in context.tasks if BIRTHDAY not in task.tags]
    own = [task for task in tasks if WAITING not in task.tags and not task.repeat]
    slipping = [t for t in own if t.due and t.due.day < last and APPOINTMENT not in t.tags]
    return Week(
        last=last,
        done=done,
        slipping=sorted(slipping, key=_due_day, reverse=True),
        waiting=[task for task in tasks if WAITING in task.tags],
        decided=decided,
        focus=_focus([task for task in own if not task.due or task.due.day >= last], last),
        ideas=[one for one in _resting(context, last) if _line_for(one) not in told][:_IDEAS],
        unused=[
            note
            for note in unused_notes(context, FLAGGED_AFTER)
            if _line_for_note(note) not in told
        ][:_UNUSED],
        tasks_added=period.tasks_added,
        messages=Counter({day.date: len(day.messages) for day in period.days}),
        prose=_prose_in(vault, _path_for(last)),
    )


def _path_for(last: dt.date) -> str:
    return f"{layout.WEEKLY}/weekly.journal.{last:%Y.%m.%d}.md"


def _due_day(task: Task) -> dt.date:
    return task.due.day if task.due else dt.date.max


def _focus(tasks: list[Task], last: dt.date) -> list[Task]:
    """What is important or promised, then what is due in the week, then what has no day."""

    def weight(task: Task) -> tuple[bool, bool, dt.date]:
        matters = task.priority == "high" or PROMISED in task.tags
        return not matters, APPOINTMENT in task.tags, _due_day(task)

    near = (t for t in tasks if t.priority != "low" and (not t.due or t.due.day <= last + WEEK))
    return sorted(near, key=weight)[:_FOCUS]


def _resting(context: PassContext, last: dt.date) -> Iterator[Entry]:
    """Ideas that nothing has been added to for a while, each by its first line."""
    vault = context.vault
    for note in vault.documents([*subjects.named(vault, subjects.IDEA), layout.SCRATCHPAD]):
        rested = [e for e in note.entries if e.id and e.date and last - e.date >= _IDEA_RESTS]
        if note.path == layout.SCRATCHPAD:
            yield from rested
        elif subjects.status_of(vault, note.path) in ("seed", "developing"):
            is_at_rest = all(entry in rested or not entry.date for entry in note.entries)
            is_archived = layout.within(note.path, layout.ARCHIVE)
            yield from rested[:1] if is_at_rest and not is_archived else ()


@dataclass(frozen=True)
class Month:
    path: str | None  # None for a month without conversation
    prose: str | None
    archived: list[Document]
    generals: list[str]
    cleared: int  # observations


def monthly(context: PassContext, prose: Prose, last: dt.date) -> Month:
    vault, period = context.vault, Period(context, last.replace(day=1), last)
    generals = generalize(context, since=None)
    prose.introduce(context, generals)
    abandoned = unused_notes(context, ABANDONED_AFTER)
    spared = [note for note in abandoned if note.path in vault.spared][:_MOST_PROPOSED]
    found = [
        *_traits(context),
        *_retirements(context),
        *filter(None, map(_archive_proposal, spared)),
    ]
    archived = vault.documents(archive(vault, [note.path for note in abandoned], context.today))
    docket.put(vault, _PROPOSED, found)
    path = None if period.is_empty else f"{layout.MONTHLY}/monthly.journal.{last:%Y.%m}.md"
    words = path and _write_entry(period, prose, path, archived)
    if archived or generals:
        usage, _ = settle_usage(context, last)
        keep_indexes(vault, usage.levels)
    return Month(path, words, archived, list(generals), clear_old(context))


def _write_entry(period: Period, prose: Prose, path: str, archived: list[Document]) -> str | None:
    vault, talked = period.context.vault, [day for day in period.days if day.messages]
    words = _prose_in(vault, path) or prose.of("month", period.story)
    figures = (
        f"Through {talked[-1].date if talked else period.last}",
        f"Days of conversation: {len(talked)}",
        f"Messages: {sum(len(day.messages) for day in talked)}",
        f"Done: {len(period.done)}",
    )
    done = list(dict.fromkeys(text for _, text in period.done))[:_MOST_DONE]
    parts = {
        _IN_SHORT: _prose_line(words),
        "In figures": [" · ".join(figures) + with_themes(period.themes)],
        "Done": map(escape_line, done),
        "Decided": map(_line_for, period.decided),
        "Learned": map(_line_for, period.learned),
        "Archived": map(_line_for_note, archived),
    }
    _write_page(vault, path, f"{period.last:%Y-%m}", parts)
    return words


def _traits(context: PassContext) -> Iterator[Proposal]:
    """Proposes each sure rule as a trait. The rule stays too, since code enforces it."""
    character = "".join(map(character_in, context.vault.documents([layout.SOUL])))
    for rule in Rulebook(context.vault).rules:
        line = escape_line(rule.text)
        is_general = rule.confidence is Confidence.HIGH and not (rule.project or rule.recipient)
        if rule.entry and is_general and line not in character:
            said = Evidence.of(rule.entry)
            yield Proposal(
                check=Check.TRAIT,
                action="modify",
                path=layout.SOUL,
                proposed=f"- {line}",
                section="Character",
                confidence="high",
                # Without its count, or each further correction would be new evidence.
                evidence=(said.model_copy(update={"quote": said.quote.partition(" · ")[0]}),),
            )


def _retirements(context: PassContext) -> Iterator[Proposal]:
    for entry in filter(None, (rule.entry for rule in unused_rules(context))):
        yield Proposal(
            check=Check.UNUSED_RULE,
            action="modify",
            path=entry.path,
            line=entry.line + 1,
            current=entry.markdown,
            confidence="low",
            evidence=(Evidence.of(entry),),
        )


def _archive_proposal(note: Document) -> Proposal | None:
    """Proposes to archive an inherited note, which is never moved unasked."""
    for number, line in note.prose():
        if line.strip():
            evidence = (Evidence(path=note.path, line=number + 1, quote=line.strip()),)
            return Proposal(
                check=Check.ABANDONED,
                action="archive",
                path=note.path,
                confidence="medium",
                evidence=evidence,
            )
    return None
