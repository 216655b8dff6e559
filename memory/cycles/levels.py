"""Counting the uses, and moving each note a level at a time. Only days of conversation count."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence

from memory.cycles.archive import is_prunable, last_dated, revive
from memory.cycles.context import PassContext
from memory.cycles.days import days_after
from memory.cycles.usage import NEVER, TOP, Row, Usage, read_usage, starting_row, write_usage
from memory.log import whereabouts
from memory.rules.rulebook import Rulebook
from memory.vault import layout
from memory.vault.markdown.document import Document

_WINDOW, _TO_RISE = 3, 2  # active days
_MOST_AT_THE_TOP = 7


def settle_usage(context: PassContext, through: dt.date) -> tuple[Usage, list[str]]:
    """Updates usage.md. Returns it, and the notes that a use brought back from the archive."""
    vault, usage = context.vault, read_usage(context.vault)
    context.reload_graph()
    for note in context.graph.notes.values():
        _take_starting_values(usage, note, through)
    days = [day for day in context.active_days if day <= through]
    if days and usage.through > context.today:  # the clock was ahead
        usage.through = days[-1]
    used: set[str] = set()
    for position, day in enumerate(days):
        if day >= usage.through:
            used |= _count(usage, context, day)
            _move(usage, days[: position + 1])
    usage.through = max([usage.through, *days[-1:]])
    revived = revive(vault, [p for p in map(layout.archived, used) if p in context.graph.notes])
    _count_links(usage, context)
    write_usage(vault, usage, _targets(usage, context, through))
    return usage, revived


def _is_ranked(path: str) -> bool:
    is_a_source = layout.within(path, layout.LOGS) or not path.lower().endswith(".md")
    return not (is_a_source or layout.is_index(path) or layout.is_ledger(path) or "/" not in path)


def _take_starting_values(usage: Usage, note: Document, today: dt.date) -> None:
    home = layout.home_of(note.path)
    if home in usage.rows or not _is_ranked(home):
        return
    if (own := starting_row(note)) != Row():
        usage.rows[home] = own
    elif is_prunable(note.path) and last_dated(note) == NEVER:
        usage.rows[home] = Row(since=today)  # nothing else would tell its age


def _count(usage: Usage, context: PassContext, day: dt.date) -> set[str]:
    """Adds the day's uses that are not counted yet. Returns the keys that gained any."""
    counts: Counter[str] = Counter()
    for path, count in context.uses.get(day, {}).items():
        if path.startswith("^") or _is_ranked(path):
            counts[layout.home_of(path)] += count
    used = set()
    for key, count in counts.items():
        row = usage.rows.setdefault(key, Row())
        if (more := count - row.recent.get(day, 0)) > 0:
            row.uses, row.recent[day] = row.uses + more, count
            row.last_used = max(row.last_used, day)
            used.add(key)
    return used


def _move(usage: Usage, days: Sequence[dt.date]) -> None:
    """Raises or lowers each level by one, as of the end of the last of these days."""
    day, window = days[-1], days[-_WINDOW:]
    rising = []
    for key, row in usage.rows.items():
        row.recent = {one: count for one, count in row.recent.items() if one >= window[0]}
        if key.startswith("^") or (row.since >= day and (row.level or not row.recent)):
            continue
        if len(row.recent) >= _TO_RISE and row.level < TOP:
            rising.append(row)
        elif row.level and days_after(days, max(row.last_used, row.since)) >= _WINDOW:
            row.level, row.since = row.level - 1, day
    for row in sorted(rising, key=_demand, reverse=True):
        if row.level + 1 < TOP or _makes_room(usage, row, day):
            row.level, row.since = row.level + 1, day


def _makes_room(usage: Usage, rising: Row, day: dt.date) -> bool:
    """With the active context full, a note gets in only by displacing one that is used less."""
    top = [row for row in usage.rows.values() if row.level == TOP]
    if len(top) < _MOST_AT_THE_TOP:
        return True
    weakest = min((row for row in top if row.since < day), key=_demand, default=None)
    if weakest is None or _demand(weakest) >= _demand(rising):
        return False
    weakest.level, weakest.since = TOP - 1, day
    return True


def _demand(row: Row) -> tuple[int, int]:
    return len(row.recent), sum(row.recent.values())


def _count_links(usage: Usage, context: PassContext) -> None:
    incoming = {layout.home_of(p): len(notes) for p, notes in context.graph.incoming.items()}
    for path in {*usage.rows, *filter(_is_ranked, incoming)}:
        usage.rows.setdefault(path, Row()).links = incoming.get(path, 0)


def _targets(usage: Usage, context: PassContext, today: dt.date) -> dict[str, str]:
    targets = {}
    for rule in Rulebook(context.vault).rules:
        if rule.entry and rule.entry.id and rule.is_applied_by_code:
            usage.rows.setdefault(f"^{rule.entry.id}", Row(since=today))
            targets[f"^{rule.entry.id}"] = rule.entry.target
    for path in usage.rows.keys() - targets.keys():
        if context.vault.documents([place := whereabouts(context.vault, path)]):
            targets[path] = place.removesuffix(".md")
    return targets
