"""An import, worked out in an editor. Nothing is written, so this is also the dry run."""

import datetime as dt
from dataclasses import dataclass
from pathlib import Path

from memory.carrying.importing.attachments import attach
from memory.carrying.importing.ledger import Ledger, Record, digest
from memory.carrying.importing.merging import merged, unseen
from memory.carrying.importing.pieces import pieces_of
from memory.carrying.importing.placing import IMPORTED, Places, is_kept_by_the_bot
from memory.carrying.importing.plan import Plan, Step
from memory.carrying.importing.relinking import Link, Names, links_in, relinked
from memory.carrying.importing.source import Source, read_source
from memory.errors import StorageError
from memory.tasks.finding import is_on_the_desk, tasks_in
from memory.tasks.old import is_old, set_aside
from memory.tasks.task import Task
from memory.vault import layout
from memory.vault.document import Document
from memory.vault.editor import Editor
from memory.vault.inherited import inherited, record_inherited

# An editor sets these anew at each save, which is no news.
_STAMPS = ("updated", "modified")
_SETTINGS = {
    layout.OWNER: ("Time zone", "Locale"),
    layout.HEARTBEAT: ("Morning", "Quiet hours", "Briefing", "Wrap-up", "Weekly review"),
}


@dataclass(frozen=True)
class _Arrival:
    note: Document  # as it is in the source
    place: str
    digests: list[str]
    new: set[int]  # the pieces that no import has brought yet
    record: Record | None


def draft_import(vault: Editor, folder: Path, now: dt.datetime) -> tuple[Plan, dict[str, Path]]:
    """Gives the plan, and the files to copy by their place. `now` is on the wall clock."""
    plan = Plan()
    source = read_source(folder, plan)
    draft = _Draft(vault, source, plan, now)
    for arrival in draft.arrivals.values():
        try:
            draft.bring(arrival)
        except StorageError as error:
            plan.skip(arrival.note.path, f"its place is taken by {error}")
    draft.close()
    attached = (step for step in plan.steps if step.action == "attach")
    return plan, {step.path or "": source.files[step.source] for step in attached}


class _Draft:
    def __init__(self, vault: Editor, source: Source, plan: Plan, now: dt.datetime) -> None:
        self._vault, self._source, self._plan, self._now = vault, source, plan, now
        self._ledger, self._places = Ledger(vault), Places(source, vault)
        self._old_tasks: list[Task] = []
        self.arrivals = {path: self._arrival(note) for path, note in source.notes.items()}
        self._in_source = Names([*source.notes, *source.files])
        self._placed = {path: one.place for path, one in self.arrivals.items()}
        self._placed |= attach(self._wanted(), source, self._places, self._ledger, vault.root, plan)
        self._in_vault = Names({*vault.paths(), *self._placed.values()})
        plan.unlinked_files = len(source.files.keys() - self._placed.keys())

    def bring(self, arrival: _Arrival) -> None:
        note, place = arrival.note, arrival.place
        if arrival.record and not arrival.new:
            self._plan.steps.append(Step("keep", note.path, place))
            return

        def leads_to(link: Link) -> str | None:
            return self._placed.get(self._in_source.loosely(link, note.path) or "")

        incoming = relinked(note, place, leads_to, self._in_vault)
        before = self._vault.read(place)
        if before or arrival.record:
            after, lines = merged(before or Document(place, b""), incoming, arrival.new)
        else:
            after = Document(place, incoming.content)
            lines = sum(bool(line.strip()) for line in after.lines)
        self._ledger.note(note.path, place, arrival.digests, arrival.record)
        if before and before.content == after.content:
            self._plan.steps.append(Step("keep", note.path, place))
            return
        self._vault.write(place, after.content)
        remark = _remark(note, before, after)
        self._plan.steps.append(Step("merge" if before else "add", note.path, place, lines, remark))
        if is_on_the_desk(place):
            had = {task.entry.markdown for task in tasks_in(before)} if before else set()
            fresh = (task for task in tasks_in(after) if task.entry.markdown not in had)
            self._old_tasks += [task for task in fresh if is_old(task, self._now)]

    def close(self) -> None:
        vault = self._vault
        added = {step.path or "" for step in self._plan.steps if step.action == "add"}
        if theirs := {path for path in added if not is_kept_by_the_bot(path)}:
            record_inherited(vault, inherited(vault) | theirs)
        set_aside(vault, self._old_tasks)
        self._plan.old_tasks = len(self._old_tasks)
        self._plan.steps.sort(key=lambda step: step.source)
        self._ledger.save()

    def _arrival(self, note: Document) -> _Arrival:
        pieces = pieces_of(note)
        digests = [digest(piece.text.encode()) for piece in pieces]
        record = self._ledger.recall(note.path, digests, self._source.notes)
        if record is None:
            return _Arrival(note, self._places.of_note(note), digests, {*range(len(pieces))}, None)
        telling = [at for at, piece in enumerate(pieces) if piece.key not in _STAMPS]
        new = unseen(digests, record.digests, telling)
        return _Arrival(note, self._ledger.follow(record), digests, new, record)

    def _wanted(self) -> set[str]:
        """What is linked to, and all that lies in a zone, such as a metric's table."""
        source = self._source
        linked = {
            self._in_source.loosely(link, note.path)
            for note in source.notes.values()
            for link in links_in(note)
        }
        return {
            path
            for path in source.files
            if path in linked or self._places.of_file(path) != f"{IMPORTED}/{path}"
        }


def _remark(note: Document, before: Document | None, after: Document) -> str:
    if note.header is None:
        return "its header is not valid YAML, so only its name could place it"
    if "\ufffd" in note.text and b"\xef\xbf\xbd" not in note.content:
        return "some of its bytes are not UTF-8, and are shown as \ufffd"
    changed = [
        f"{name} is now {new[-1][1]}"
        for name in _SETTINGS.get(after.path, ())
        if before and (old := before.fields(name)) and (new := after.fields(name))
        if old[-1][1] != new[-1][1]
    ]
    return ", ".join(changed)
