"""Adding, rewriting and ticking tasks, their steps and list items."""

import datetime as dt
from dataclasses import replace
from itertools import islice, takewhile

from memory.tasks.lookup import list_path
from memory.tasks.plugin import plugin_of
from memory.tasks.task import Task, read_task
from memory.vault import layout
from memory.vault.change import find
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry, new_id
from memory.vault.markdown.text import COMMENT, TAG, escape_line, escape_task


def unfiled(text: str, path: str = layout.INBOX) -> Task:
    return Task(Entry(path, ""), escape_task(text))


def add(vault: Editor, task: Task) -> Task:
    path = task.entry.path
    vault.start(path, "# Birthdays" if path == layout.BIRTHDAYS else "# Inbox")
    return _as_written(task, vault.add(path, for_the_plugin(vault, task).body))


def for_the_plugin(vault: Editor, task: Task) -> Task:
    """With the Tasks plugin's filter and format. A list item gets no filter."""
    plugin = plugin_of(vault)
    mark = "" if task.list_name or plugin.filter in task.description else plugin.filter
    return replace(task, description=f"{mark} {task.description}".strip(), plugin=plugin)


def _as_written(task: Task, entry: Entry) -> Task:
    return read_task(entry) or replace(task, entry=entry)


def start_list(vault: Editor, name: str) -> str:
    path = list_path(vault, name)
    title = path.rpartition("/")[2].removesuffix(".md").replace("-", " ").capitalize()
    vault.start(path, f"# {escape_line(title)}")
    return path


def save(vault: Editor, task: Task) -> Task:
    return _as_written(task, vault.replace(task.entry, task.body))


def reworded(task: Task, text: str) -> Task:
    if not task.list_name:
        text = text[:1].upper() + text[1:]
    marks = dict.fromkeys(filter(task.plugin.is_filter, task.description.split()))
    parts = (*marks, escape_task(text), *COMMENT.findall(task.description))
    tags = [tag for tag in TAG.findall(task.description) if tag.lower() in task.tags]
    task = replace(task, description=" ".join(parts))
    for tag in tags:
        task = task.tagged(tag)
    return task


def complete(vault: Editor, task: Task, now: dt.datetime, meant: dt.datetime | None = None) -> Task:
    """Tick a task. A dated repeat moves on instead."""
    if following := task.next_turn(now, meant):
        return save(vault, following)
    ticked = save(vault, replace(task, status="x", done_on=now.date()))
    if task.repeat and task.due is None and now.date() < (task.repeat.until or dt.date.max):
        _add_again(vault, ticked)
    return ticked


def _add_again(vault: Editor, ticked: Task) -> None:
    """A repeat with no date to move gets a fresh line, without dependencies, as in the plugin."""
    entry, typed = ticked.entry, (f for f in ticked.typed if f.name not in ("id", "dependson"))
    fresh = replace(ticked.reopened(), typed=tuple(typed))
    _add_below(vault, entry, entry.bullet, fresh.body)


def is_far_off(task: Task, now: dt.datetime) -> bool:
    """Whether a repeat's next turn is over half a period away, as just after it was ticked."""
    match list(islice(task.occurrences(), 2)):
        case [first, second] if task.repeat and first.day > now.date():
            return first.start - now > (second.start - first.start) / 2
    return False


def steps_of(vault: Vault, parent: Entry) -> list[Task]:
    for note in vault.documents([parent.path]):
        if entry := find(note, parent):
            end = entry.line + len(_own_lines(note.lines, entry))
            under = (read_task(one) for one in note.entries if entry.line < one.line < end)
            return list(filter(None, under))
    return []


def _add_below(vault: Editor, above: Entry, bullet: str, body: str) -> Entry:
    """After an entry and all that is indented under it."""
    (note,) = vault.documents([above.path])
    above = find(note, above) or above
    own, markdown = _own_lines(note.lines, above), f"{bullet}{body} ^{new_id()}"
    vault.add_under(above.path, markdown, own[-1], above.line + len(own))
    return Entry(above.path, markdown, above.line + len(own))


def add_step(vault: Editor, parent: Entry, step: Task) -> Task:
    others = steps_of(vault, parent)
    indent = parent.markdown[: _depth(parent.markdown)]
    # As deep as the parent's words, which is what makes it a child in markdown.
    deeper = indent + " " * (len(parent.bullet) - len(indent)) + "- "
    entry = _add_below(vault, parent, others[0].entry.bullet if others else deeper, step.body)
    return read_task(entry) or step


def _own_lines(lines: list[str], entry: Entry) -> list[str]:
    depth = _depth(entry.markdown)
    below = takewhile(lambda line: _depth(line) > depth, lines[entry.line + 1 :])
    return [lines[entry.line], *below]


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" \t>"))
