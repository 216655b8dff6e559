"""The daily pass: sum up the days that have ended, and put the vault in order."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass, field

from memory.cycles import days
from memory.cycles.concepts import grow, proposed
from memory.cycles.context import PassContext, Prose
from memory.cycles.indexes import keep_indexes
from memory.cycles.levels import settle_usage
from memory.cycles.reflect import closing_time, reflect, sort_of
from memory.cycles.sections import added
from memory.cycles.working_memory import keep_working_memory
from memory.log import archived_log, log_looking_back, things_done
from memory.notes import destinations, links, subjects
from memory.notes.graph import move_notes
from memory.plurals import counted
from memory.proposals import docket
from memory.proposals.proposal import Check
from memory.rules.rule import sentence_in
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.text import inferred
from mind.text.words import bare_words

_LOGS_KEPT = 28
_GROWN = (Check.NEW_RULE, Check.NEW_SKILL, Check.NEW_STRUCTURE)


@dataclass
class Daily:
    summed_up: list[dt.date] = field(default_factory=list)
    concepts: list[str] = field(default_factory=list)
    revived: list[str] = field(default_factory=list)
    logs_archived: int = 0


def daily(context: PassContext, prose: Prose, through: dt.date) -> Daily:
    vault, open_days = context.vault, context.open_days(through)
    outcome = Daily(summed_up=[day.date for day in open_days])
    reflect(context, open_days)
    first = min(outcome.summed_up, default=through)
    done = Counter(date for date, _ in things_done(vault, first, through))
    for day in open_days:
        # Of a long backlog, only the latest day is worth a model's while.
        _sum_up(context, day, done[day.date], prose if day is open_days[-1] else None)
    _keep_log_index(context, through, outcome.summed_up)
    started = grow(context)
    prose.introduce(context, started)
    outcome.concepts = list(started)
    docket.put(vault, _GROWN, list(proposed(context)))
    _link_late_names(context, outcome.summed_up)
    usage, outcome.revived = settle_usage(context, through)
    keep_indexes(vault, usage.levels)
    keep_working_memory(context, usage)
    outcome.logs_archived = _archive_old_logs(context, through)
    return outcome


def _sum_up(context: PassContext, day: days.Day, done: int, prose: Prose | None) -> None:
    vault, at = context.vault, closing_time(context, day)
    # What a day decided and left open comes first, since a model is shown only so much.
    telling = sorted(day.messages, key=lambda m: not any(sort_of(vault, e) for e in m.filed))
    told = (one.said.text for one in telling if one.said.deeds != ["answered"])
    lines = [text for text in told if not text.startswith("/")]
    if prose and (words := prose.of("day", lines)):
        log_looking_back(vault, at, f"{days.IN_SHORT}{inferred(words)}")
    kinds = Counter(destinations.kind_of(vault, entry) for entry in day.filed)
    filed = (counted(n, "person fact" if kind == "person" else kind) for kind, n in kinds.items())
    parts = (
        counted(len(day.messages), "message"),
        kinds and f"filed {', '.join(filed)}",
        done and f"{done} done",
    )
    summary = " · ".join(str(part) for part in parts if part)
    log_looking_back(vault, at, f"{days.SUMMARY}{summary}{days.with_themes(day.themes)}")


def _keep_log_index(context: PassContext, through: dt.date, anew: list[dt.date]) -> None:
    vault, listed = context.vault, days.listed_days(context.vault)
    if layout.LOG_INDEX in vault.spared:
        return
    page = vault.read(layout.LOG_INDEX) or Document(layout.LOG_INDEX, b"# Logs\n")
    for date in (date for date in anew if date in listed):
        line = listed[date].line
        page = page.spliced(line, line + 1, [context.day(date).index_line])
    missing = [date for date in context.logs if date <= through and date not in listed]
    if missing or anew:
        lines = [context.day(date).index_line for date in missing]
        vault.write(page.path, added(page, "", lines).content)


def _link_late_names(context: PassContext, dates: list[dt.date]) -> None:
    """Links names that were filed before their note existed. Nothing in user/ is changed."""
    vault, born = context.vault, {f"created: {date}" for date in dates}
    paths = (p for kind in (subjects.PERSON, subjects.PROJECT) for p in subjects.named(vault, kind))
    new = [n for n in vault.documents(list(paths)) if born & set(n.lines[: n.body_start])]
    names = {word for note in new for word in bare_words(note.title)[:1]}
    for note in context.graph.notes.values() if names else ():
        is_ours = layout.within(note.path, layout.BRAIN) and not layout.is_about_notes(note.path)
        if not is_ours or layout.within(note.path, layout.LEARNING, layout.IDENTITY):
            continue
        for entry in note.entries:
            is_filed = entry.id and entry.date and not sentence_in(entry)
            if is_filed and not names.isdisjoint(bare_words(entry.markdown)):
                mentions = (m for m in links.mentions(vault, entry) if len(m.paths) == 1)
                meant = [(m, m.paths[0]) for m in mentions if m.paths[0] in {n.path for n in new}]
                links.link_up(vault, entry, meant)


def _archive_old_logs(context: PassContext, through: dt.date) -> int:
    vault = context.vault
    old = (
        path
        for date in list(context.logs)[:-_LOGS_KEPT]
        if date <= through
        for path in context.logs[date]
    )
    moves = {
        path: archived_log(path)
        for path in old
        if path.count("/") == 1 and path not in vault.spared and not vault.read(archived_log(path))
    }
    move_notes(vault, moves)
    return len(moves)
