"""A change: a list of edits that can be stored, applied again after a crash, and inverted."""

from pathlib import Path
from typing import Literal, Self

from memory.vault.markdown.document import HEADING, Document, content_of
from memory.vault.markdown.entry import BULLET, Entry
from mind.value import Value


class Edit(Value):
    """No `before` adds, and no `after` removes."""

    path: str
    before: str | None = None
    after: str | None = None
    # A heading or a note is only taken away again while nothing else has been put in it.
    # A file is replaced whole, and only while it is still exactly `before`.
    what: Literal["entry", "heading", "note", "file"] = "entry"
    codec: Literal["utf-8", "latin-1"] = "utf-8"  # of a file; the latter carries any bytes
    section: str = ""
    follows: str | None = None  # the line that a removed entry stood under; "" for none
    line: int = 0  # where it stood, which tells lines that read alike apart
    permanent: bool = False  # logs are never undone
    derived: bool = False  # bookkeeping: Undo neither shows it nor asks about it
    reverting: bool = False  # it takes back an earlier change

    @classmethod
    def of_file(cls, path: str, before: bytes | None, after: bytes | None) -> Self:
        codec: Literal["utf-8", "latin-1"] = "utf-8"
        try:
            (before or b"").decode(), (after or b"").decode()
        except UnicodeDecodeError:
            codec = "latin-1"
        old, new = (None if one is None else one.decode(codec) for one in (before, after))
        return cls(path=path, before=old, after=new, what="file", codec=codec)

    def inverse(self) -> Self:
        return self.model_copy(
            update={"before": self.after, "after": self.before, "reverting": True}
        )

    def applied_to(self, document: Document | None) -> Document | None:
        """The note afterwards: the same object if the edit has nothing to act on."""
        if self.what == "file":
            return self._applied_to_file(document)
        if self.what == "note":
            return self._applied_to_note(document)
        if self.before is None:
            return self._added_to(document or Document(self.path, b""))
        entry = find(document, Entry(self.path, self.before, self.line)) if document else None
        if document is None or entry is None:
            return document
        start, end = entry.line, entry.line + entry.markdown.count("\n") + 1
        if self.after is not None:
            return document.spliced(start, end, self.after.split("\n"))
        following = next((line for line in document.lines[end:] if line.strip()), "# ")
        if self.what == "heading" and not HEADING.match(following):
            return document
        if start and _blank(document, start - 1) and _blank(document, end):
            start -= 1
        return document.spliced(start, end, [])

    def _applied_to_file(self, document: Document | None) -> Document | None:
        before, after = (
            None if one is None else one.encode(self.codec) for one in (self.before, self.after)
        )
        if content_of(document) != before or before == after:
            return document
        return None if after is None else Document(self.path, after)

    def _applied_to_note(self, document: Document | None) -> Document | None:
        if self.after is not None:
            return document or Document(self.path, f"{self.after}\n".encode())
        untouched = document and document.text.strip() == (self.before or "").strip()
        return None if untouched else document

    def _added_to(self, document: Document) -> Document:
        lines = (self.after or "").split("\n")
        section = document.section(self.section) if self.section else None
        start, end = section or (0, len(document.lines))
        if self.follows == "":
            return document.spliced(0, 0, lines)
        if places := [at + 1 for at in range(start, end) if document.lines[at] == self.follows]:
            end = min(places, key=lambda at: abs(at - self.line))
            if end == self.line:  # it stood right under that line, with no gap
                return document.spliced(end, end, lines)
        while end and _blank(document, end - 1):
            end -= 1
        above = document.lines[end - 1] if end else ""
        in_list = self.what == "entry" and (BULLET.match(above) or above[:1].isspace())
        if in_list or not end:
            return document.spliced(end, end, lines)
        below = document.lines[end + 1 : end + 2]
        if self.follows and below and _blank(document, end) and BULLET.match(below[0]):
            return document.spliced(end + 1, end + 1, lines)  # back at the head of its list
        return document.spliced(end, end, ["", *lines])


class Copy(Value):
    """A received file that goes into the vault as it is."""

    path: str
    source: Path


class Change(Value):
    edits: list[Edit]
    copies: tuple[Copy, ...] = ()
    deletions: tuple[str, ...] = ()  # of received files
    summary: str = ""

    @property
    def undoable(self) -> list[Edit]:
        return [edit for edit in self.edits if not edit.permanent]


def find(document: Document, entry: Entry) -> Entry | None:
    """An entry as it now stands in a note: the same words, else the same block id."""
    if not entry.bullet or entry.markdown in document.lines[: document.body_start]:
        lines = enumerate(document.lines)
        same = (number for number, line in lines if line.rstrip() == entry.markdown.rstrip())
        return next((Entry(document.path, document.lines[at], at) for at in same), None)
    mark = f"^{entry.id}" if entry.id else entry.body
    likely = [other for other in document.entries if mark in other.markdown]
    likely.sort(key=lambda other: abs(other.line - entry.line))
    alike = (other for other in likely if other.same_as(entry))
    same_id = (other for other in likely if entry.id and other.id == entry.id)
    return next(alike, None) or next(same_id, None)


def _blank(document: Document, line: int) -> bool:
    return line >= len(document.lines) or not document.lines[line].strip()
