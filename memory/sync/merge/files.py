"""Merging one file that both sides changed, in the way that suits its kind."""

import json
import re
from contextlib import suppress

from memory.proposals.docket import ANSWERED, PROPOSALS
from memory.sync.merge.headers import merge_header, merge_sets
from memory.sync.merge.lines import merge_lines
from memory.sync.status import Clash
from memory.vault import layout
from memory.vault.markdown.document import HEADING, Document
from memory.vault.markdown.encoding import Encoding, detect

Merged = tuple[bytes | None, list[Clash]]

_BOOKKEEPING = ".jotkeep-"
_MADE_OF_LINES = (".md", ".txt", ".csv", ".tsv", ".gitignore")
_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n)|([^\r\n]+)")


class _Text:
    """Unlike a Document's, its lines keep bytes that are no text."""

    def __init__(self, path: str, content: bytes | None) -> None:
        self.encoding = detect(content or b"")
        found = _LINE.findall(self.encoding.decode(content or b""))
        self.lines: list[str] = [line or last for line, _, last in found]
        self._endings = {line: ending for line, ending, _ in found if ending}
        self._ending = (found[0][1] if found else "") or "\n"
        self._is_unterminated = bool(found and found[-1][2])
        start = Document(path, content or b"").body_start if is_a_note(path) else 0
        self.header, self.body = self.lines[:start], self.lines[start:]

    @property
    def form(self) -> tuple[Encoding, str]:
        return self.encoding, self._ending

    def holding(self, lines: list[str]) -> bytes:
        ends = [self._endings.get(line, self._ending) for line in lines]
        if self._is_unterminated and ends:
            ends[-1] = ""
        return self.encoding.encode("".join(map(str.__add__, lines, ends)))


def is_a_note(path: str) -> bool:
    return path.lower().endswith(".md")


def is_ours_to_commit(path: str) -> bool:
    return is_a_note(path) or path.startswith(_BOOKKEEPING) or path == PROPOSALS


def merge_file(
    path: str, base: bytes | None, here: bytes | None, there: bytes | None
) -> Merged | None:
    """None if it has no lines to be merged by."""
    if here == there or base in (here, there):
        return there if here == base else here, []
    if path == PROPOSALS:
        return _proposals(base, here, there), []
    is_a_report = layout.within(path, layout.REVIEWS) and path != ANSWERED
    if is_a_report or path in (layout.USAGE, layout.FORMAT_FILE):
        return there if here is None else here, []
    old, ours, theirs = (_Text(path, content) for content in (base, here, there))
    if path.startswith(_BOOKKEEPING):
        return ours.holding(merge_sets(old.lines, ours.lines, theirs.lines)), []
    is_binary = any("\0" in line for line in (*ours.lines, *theirs.lines))
    if is_binary or not path.lower().endswith(_MADE_OF_LINES):
        return None
    if here is None or there is None:
        return _edits_alone(path, old, theirs if here is None else ours, is_here=here is not None)
    header, in_header = merge_header(path, old.header, ours.header, theirs.header)
    body, in_body = merge_lines(path, old.body, ours.body, theirs.body)
    model = theirs if ours.form == old.form != theirs.form else ours
    return model.holding(header + body), in_header + in_body


def _edits_alone(path: str, old: _Text, edited: _Text, *, is_here: bool) -> Merged:
    """Of a deleted note. Its other lines may be what Forget took, and must not return."""
    frame = [line for line in old.body if HEADING.match(line) or not line.strip()]
    if not is_a_note(path):
        frame = old.body[:1]  # a table's heading
    lines, _ = merge_lines(path, old.body, frame, edited.body)
    news = [line for line in edited.header if line not in old.header]
    news += [line for line in lines if line.strip() and line not in frame]
    if not news:
        return None, []
    said = " ".join(news)
    clash = Clash(kind="deleted", path=path, here=said * is_here, there=said * (not is_here))
    return edited.holding(edited.header + lines), [] if layout.is_index(path) else [clash]


def _proposals(*versions: bytes | None) -> bytes:
    sides = []
    for content in versions:
        listed = []
        with suppress(ValueError, LookupError, TypeError, RecursionError):  # as if it held none
            listed = [json.dumps(one) for one in json.loads(content or b"")["proposals"]]
        sides.append(listed)
    proposals = [json.loads(one) for one in merge_sets(*sides)]
    text = json.dumps({"proposals": proposals}, indent=1, ensure_ascii=False)
    return f"{text}\n".encode(errors="replace")
