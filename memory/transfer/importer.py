"""An import, worked out in an editor. Nothing is written, so this is also the dry run."""

import datetime as dt
import filecmp
import posixpath
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from memory.errors import StorageError
from memory.notes.graph import Names
from memory.tasks.lookup import holds_tasks, is_old, set_aside, tasks_in
from memory.tasks.task import Task
from memory.transfer.ledger import Ledger, Record
from memory.transfer.merge import blanks_filled, digest, merged, pieces_of, ticks, unseen
from memory.transfer.places import IMPORTED, Claims, Places, is_kept_by_the_bot
from memory.transfer.source import Action, Plan, Source, Step, read_source
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.inherited import inherited, record_inherited
from memory.vault.markdown.document import Document
from memory.vault.markdown.links import Link, file_links, markdown_target
from memory.writer.history import MAX_COMMITTED_BYTES

# An editor sets these anew at each save, which is no news.
_STAMPS = ("updated", "modified")
_SETTINGS = {
    layout.OWNER: ("Time zone", "Locale"),
    layout.HEARTBEAT: ("Morning", "Quiet hours", "Briefing", "Wrap-up", "Weekly review"),
}

MAX_FILE_BYTES = 25 * 1024 * 1024
MAX_BYTES_A_RUN = 500 * 1024 * 1024  # a change is held in memory while it is staged


@dataclass(frozen=True)
class _Arrival:
    note: Document  # as it is in the source
    place: str
    digests: list[str]
    new: set[int]  # the pieces that no import has brought yet
    record: Record | None
    is_edited: bool = True  # in the source, since the last import
    remark: str = ""


def draft_import(vault: Editor, folder: Path, now: dt.datetime) -> tuple[Plan, dict[str, Path]]:
    """Returns the plan, and the files to copy by their place. `now` is on the wall clock."""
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
        self._ledger, self._places = Ledger(vault, source.root, source.notes), Places(source, vault)
        self._claims = Claims(self._ledger.records.values(), vault.paths(), source.root.name)
        self._old_tasks: list[Task] = []
        self.arrivals = {path: self._arrival(note) for path, note in source.notes.items()}
        self._in_source = Names([*source.notes, *source.files])
        self._placed = {path: one.place for path, one in self.arrivals.items()}
        self._placed |= attach(self._wanted(), source, self._places, self._ledger, vault.root, plan)
        self._in_vault = Names({*vault.paths(), *self._placed.values()})
        plan.left_behind = sorted(source.files.keys() - self._placed.keys())
        plan.unlinked_files = len(plan.left_behind)

    def bring(self, arrival: _Arrival) -> None:
        note, place, record = arrival.note, arrival.place, arrival.record
        before = self._vault.read(place) if arrival.is_edited else None
        is_untouched = bool(record and before and digest(before.content) == record.left_as)
        if record and not (arrival.new or is_untouched):
            self._ledger.note_unchanged(note.path, record)
            self._plan.steps.append(Step("keep", note.path, place))
            return

        def leads_to(link: Link) -> str | None:
            return self._placed.get(self._linked_by(link, note) or "")

        incoming = relinked(note, place, leads_to, self._in_vault)
        if is_untouched or not (before or record):
            after, ticked = Document(place, incoming.content), 0
            lines, left_as = sum(bool(line.strip()) for line in after.lines), digest(after.content)
        else:
            after, lines, ticked = _joined(before or Document(place, b""), incoming, arrival)
            left_as = ""
        self._ledger.note(note.path, place, arrival.digests, record, left_as)
        if before and before.content == after.content:
            self._plan.steps.append(Step("keep", note.path, place))
            return
        self._vault.write(place, after.content)
        remarks = (arrival.remark, f"{ticked} ticked" * bool(ticked), _remark(note, before, after))
        action: Action = "update" if is_untouched else "merge" if before else "add"
        remark = "; ".join(filter(None, remarks))
        self._plan.steps.append(Step(action, note.path, place, lines, remark))
        self._count_tasks(before, after)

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
        record = self._ledger.recall(note.path, pieces, digests)
        if record is None:
            usual = self._places.of_note(note)
            place = self._claims.place_for(note.path, usual, digests)
            remark = f"kept apart from another note, {usual}" * (place != usual)
            return _Arrival(note, place, digests, {*range(len(pieces))}, None, remark=remark)
        telling = [at for at, piece in enumerate(pieces) if piece.key not in _STAMPS]
        new, had = unseen(digests, record.digests, telling), record.digests
        is_edited = len(had) != len(digests) or any(had[at] != digests[at] for at in telling)
        return _Arrival(note, self._ledger.follow(record), digests, new, record, is_edited)

    def _linked_by(self, link: Link, note: Document) -> str | None:
        return self._in_source.loosely(link.target, note.path, is_markdown=link.is_markdown)

    def _count_tasks(self, before: Document | None, after: Document) -> None:
        had = {task.entry.markdown for task in tasks_in(before)} if before else set()
        fresh = (task for task in tasks_in(after) if task.entry.markdown not in had)
        if holds_tasks(self._vault, after.path):
            self._old_tasks += [task for task in fresh if is_old(task, self._now)]
        elif not layout.is_a_template(after.path):
            self._plan.silent_tasks += sum(bool(task.is_open and task.due) for task in fresh)

    def _wanted(self) -> set[str]:
        """What is linked to, and all that lies in a zone, such as a metric's table."""
        source = self._source
        linked = {
            self._linked_by(link, note)
            for note in source.notes.values()
            for link in file_links(note)
        }
        return {
            path
            for path in source.files
            if path in linked or self._places.of_file(path) != f"{IMPORTED}/{path}"
        }


def _joined(target: Document, incoming: Document, arrival: _Arrival) -> tuple[Document, int, int]:
    """The merged note, the number of lines that came, and that of the tasks that were ticked."""
    had = arrival.record.digests if arrival.record else ()
    ticked = ticks(target, arrival.note, incoming, arrival.new, had) if had else {}
    filled = blanks_filled(target, incoming, arrival.new)
    after, lines = merged(target.rewritten(ticked | filled, {}), incoming, arrival.new)
    return after, lines + len(filled), len(ticked)


def _remark(note: Document, before: Document | None, after: Document) -> str:
    if note.header is None:
        return "its header is not valid YAML, so only its name could place it"
    if "\ufffd" in note.text and b"\xef\xbf\xbd" not in note.content:
        return "some of its bytes are not UTF-8, and are shown as \ufffd"
    changed = [
        f"{name} is now {new[-1][1]}"
        for name in _SETTINGS.get(after.path, ())
        if (new := after.fields(name))
        if not (before and (old := before.fields(name))) or old[-1][1] != new[-1][1]
    ]
    return ", ".join(changed)


def attach(
    wanted: Iterable[str], source: Source, places: Places, ledger: Ledger, root: Path, plan: Plan
) -> dict[str, str]:
    """Plans the attachments. Returns each one's place, also if skipped, for the links to it."""
    placed: dict[str, str] = {}
    room, taken = MAX_BYTES_A_RUN, set[str]()
    for path in sorted(wanted):
        file, placed[path] = source.files[path], places.of_file(path)
        try:
            if (size := file.stat().st_size) > MAX_FILE_BYTES:
                plan.skip(path, f"larger than {MAX_FILE_BYTES >> 20} MB; copy it to {placed[path]}")
                continue
            # By its content too: the next folder's image.png is another picture.
            key = f"{path} {digest(file.read_bytes())}"
            if record := ledger.records.get(key):
                placed[path] = record.path
                continue
            if size > room:
                plan.skip(path, f"over {MAX_BYTES_A_RUN >> 20} MB of files; import again for it")
                continue
            choices = layout.numbered(placed[path])
            place = next(p for p in choices if p.casefold() not in taken and _fits(file, root / p))
        except OSError as error:
            plan.skip(path, StorageError.of(path, error).cause)
            continue
        placed[path], ledger.records[key] = place, Record(key, place, ())
        taken.add(place.casefold())
        if not (root / place).exists():
            room -= size
            remark = "too large for git, so not in the history" * (size > MAX_COMMITTED_BYTES)
            plan.steps.append(Step("attach", path, place, remark=remark))
    return placed


def _fits(file: Path, place: Path) -> bool:
    return not place.exists() or filecmp.cmp(file, place, shallow=False)


def relinked(
    note: Document, place: str, leads_to: Callable[[Link], str | None], names: Names
) -> Document:
    """The note for its new place. A link that works from there is left as it is."""
    lines: dict[int, str] = {}
    for link in sorted(file_links(note), key=lambda link: link.target_span, reverse=True):
        path = leads_to(link)
        if path and names.exactly(link.target, place, is_markdown=link.is_markdown) != path:
            line = lines.get(link.line, note.lines[link.line])
            lines[link.line] = _pointing(line, link, place, path, names)
    return note.rewritten(lines, {})


def _pointing(line: str, link: Link, source: str, path: str, names: Names) -> str:
    start, end = link.target_span
    if link.is_markdown:
        return line[:start] + markdown_target(path, source) + line[end:]
    target = path.removesuffix(".md")
    name = posixpath.basename(target)
    if "." in name and names.exactly(name, source) == path:
        target = name
    opens, closes = link.span[0], link.span[1] - len("]]")
    if "|" not in line[opens:closes] and not line.endswith("!", 0, opens):  # it reads as it did
        bar = "\\|" if line.lstrip().startswith("|") else "|"
        line = f"{line[:closes]}{bar}{line[start:closes]}{line[closes:]}"
    return line[:start] + target + line[end:]
