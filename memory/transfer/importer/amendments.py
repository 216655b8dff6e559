"""The two cases in which a merge changes a line of the vault: a tick, and a blank filled in."""

import re
from collections import defaultdict
from collections.abc import Collection

from memory.transfer.importer.ledger import digest
from memory.transfer.importer.pieces import Piece, pieces_of
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import BULLET, Entry

_TICK = re.compile(rf"^({BULLET.pattern})\[[xX✓✔-]\]")
_DONE_ON = re.compile(r"\s*(?:[✅❌]\ufe0f?|[\[(](?:completion|cancelled)::)\s*[\d-]{10}[\])]?")
_BLANK = re.compile(r"([\w ]+):")


def ticks(
    target: Document,
    source: Document,
    incoming: Document,
    new: Collection[int],
    had: Collection[str],
) -> dict[int, str]:
    """By line of the target. `incoming` is `source` relinked, and `had` the digests that came."""
    ours: dict[str, list[Piece]] = defaultdict(list)
    for piece in pieces_of(target):
        ours[_unticked(piece.text)].append(piece)
    lines, seen, came = dict[int, str](), defaultdict[str, int](int), set(had)
    for at, (written, piece) in enumerate(
        zip(pieces_of(source), pieces_of(incoming), strict=False)
    ):
        task = _unticked(piece.text)
        # Of a task that stands several times, the third is the third.
        same = ours[task][seen[task] : seen[task] + 1]
        seen[task] += 1
        if at in new and task != piece.text and digest(_unticked(written.text).encode()) in came:
            lines |= {
                one.start: one.lines[0][: one.depth] + piece.text
                for one in same
                if one.text == task and one.key is None and len(one.lines) == 1
            }
    return lines


def blanks_filled(target: Document, incoming: Document, new: Collection[int]) -> dict[int, str]:
    """By line of USER.md, whose template has `Name:` and others without a value."""
    if target.path != layout.OWNER:
        return {}
    coming = {piece.start for at, piece in enumerate(pieces_of(incoming)) if at in new}
    lines = {}
    for entry in (Entry(target.path, line, number) for number, line in target.prose()):
        if (blank := _BLANK.fullmatch(entry.body)) and not target.fields(blank[1]):
            given = [one for one, _ in incoming.fields(blank[1]) if one.line in coming]
            if given:
                lines[entry.line] = entry.bullet + given[0].body
    return lines


def _unticked(text: str) -> str:
    opened, is_ticked = _TICK.subn(r"\1[ ]", text)
    return _DONE_ON.sub("", opened) if is_ticked else text
