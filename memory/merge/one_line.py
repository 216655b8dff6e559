"""What becomes of one line, given what each side did to it."""

import datetime as dt
import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence

from memory.notes import subjects
from memory.state.sync_status import Clash
from memory.tasks.task import Task, read_task
from memory.vault import layout
from memory.vault.markdown.entry import CHECKBOX, Entry
from memory.vault.markdown.text import LINK, plain

Settled = tuple[list[str], list[Clash]]

_GENERATED_ID = re.compile(r"(?:now|hot|where|top|up)-\d+")
_CANCELLED = "-"


def is_generated(line: Entry) -> bool:
    """Whether the nightly pass rewrites it, so that either version will do."""
    is_listed = layout.is_index(line.path) and LINK.fullmatch(line.body)
    is_a_day = line.path == layout.LOG_INDEX and line.bullet
    return bool(is_listed or is_a_day or _GENERATED_ID.fullmatch(line.id or ""))


def settle(path: str, base: str | None, here: str | None, there: str | None) -> Settled:
    """None is a side that does not have the line."""
    if here == there or there == base:
        return [] if here is None else [here], []
    if here == base:
        return [] if there is None else [there], []
    if here is not None and there is not None:
        return _both_changed(base, Entry(path, here), Entry(path, there))
    edited = Entry(path, here or there or "")
    if is_generated(edited) or _reads_alike(edited, base):
        return [], []
    clash = Clash(kind="deleted", path=path, here=here or "", there=there or "")
    return [edited.markdown], [clash]


def _reads_alike(line: Entry, other: str | None) -> bool:
    """Whether they differ only in links, which the nightly pass adds."""
    return other is not None and plain(line.body) == plain(Entry(line.path, other).body)


def _both_changed(base: str | None, here: Entry, there: Entry) -> Settled:
    if is_generated(here) and is_generated(there):
        return [here.markdown], []
    if subjects.is_an_activity_date(here) and subjects.is_an_activity_date(there):
        return [max(here, there, key=lambda one: one.text).markdown], []
    for idle, other in ((there, here), (here, there)):
        is_idle = _reads_alike(idle, base) or _reads_alike(idle, other.markdown)
        if is_idle or is_generated(idle):
            return [_with_id(other, other.id or (idle.id if is_idle else None))], []
    told = Clash(kind="line", path=here.path, here=here.markdown, there=there.markdown)
    ours, theirs = _task(here), _task(there)
    if ours and theirs and _are_one(ours, theirs):
        if not (ours.is_open or theirs.is_open) and _gist(ours) == _gist(theirs):
            first = min(ours, theirs, key=lambda task: task.done_on or dt.date.max)
            return [_with_id(first.entry, here.id or there.id)], []
        if ours.is_open != theirs.is_open and not _was_closed(here.path, base):
            status = theirs.status if ours.is_open else ours.status
            here, there = _closed(ours, status), _closed(theirs, status)
            told = told.model_copy(update={"kind": "ticked"})
        elif ours.is_open and theirs.is_open and ours.repeat and theirs.repeat:
            # The one that goes on comes first, and so keeps the id.
            behind, ahead = sorted((theirs, ours), key=_next_turn)
            here, there = ahead.entry, _closed(behind, _CANCELLED)
            told = told.model_copy(update={"kind": "repeat"})
    if here.same_as(there):
        return [_with_id(here, here.id or there.id)], []
    fresh = hashlib.sha256(there.markdown.encode(errors="replace")).hexdigest()[:6]
    second = _with_id(there, fresh) if there.id and there.id == here.id else there.markdown
    # Of two settings the last holds, so a new machine does not override the owner's vault.
    return [here.markdown, second], [told]


def without_doubled_repeats(
    path: str, merged: Sequence[str], here: Sequence[str], there: Sequence[str]
) -> list[str]:
    """Ticking a repeat in Obsidian adds its next turn, and both sides may have added one."""
    lines = list(merged)
    ours, theirs = _open_repeats(path, here), _open_repeats(path, there)
    for series, tasks in _open_repeats(path, merged).items():
        wanted = max(len(ours[series]), len(theirs[series]), 1)
        for extra in sorted(tasks, key=_next_turn)[:-wanted]:
            lines[extra.entry.line] = _closed(extra, _CANCELLED).markdown
    return lines


def _open_repeats(path: str, lines: Sequence[str]) -> defaultdict[tuple[str, str], list[Task]]:
    found = defaultdict[tuple[str, str], list[Task]](list)
    likely = (Entry(path, line, at) for at, line in enumerate(lines) if "every" in line.lower())
    for task in map(_task, likely):
        if task and task.is_open and task.repeat:
            found[task.text, task.repeat.words].append(task)
    return found


def _task(line: Entry) -> Task | None:
    return read_task(line) if line.bullet and CHECKBOX.match(line.body) else None


def _are_one(task: Task, other: Task) -> bool:
    """A task that was typed in another's place must not be closed with it."""
    words, others = (set(one.text.casefold().split()) for one in (task, other))
    has_same_id = task.entry.id is not None and task.entry.id == other.entry.id
    return has_same_id or words <= others or others <= words


def _was_closed(path: str, base: str | None) -> bool:
    task = _task(Entry(path, base or ""))
    return task is not None and not task.is_open


def _gist(task: Task) -> tuple[object, ...]:
    kept = [one.text for one in task.typed if not one.value or isinstance(one.value, str)]
    return task.values | {"completion": None, "cancelled": None}, sorted(" ".join(kept).split())


def _next_turn(task: Task) -> dt.datetime:
    return task.due.start if task.due else dt.datetime.min


def _closed(task: Task, status: str) -> Entry:
    line = task.entry
    ticked = re.sub(r"\[.?\]", f"[{status}]", line.markdown, count=1)
    return Entry(line.path, ticked) if task.is_open else line


def _with_id(line: Entry, name: str | None) -> str:
    if name is None or name == line.id:
        return line.markdown
    words = line.markdown.rstrip().removesuffix(f"^{line.id}").rstrip()
    return f"{words} ^{name}"
