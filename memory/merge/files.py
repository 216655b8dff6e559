"""Merging one file that both sides changed, in the way that suits its kind."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

from memory.merge.lines import merge_lines
from memory.merge.one_line import Settled
from memory.proposals.docket import ANSWERED, PROPOSALS
from memory.state.sync_status import Clash
from memory.vault import layout
from memory.vault.markdown.document import HEADING, Document
from memory.vault.markdown.encoding import Encoding, detect

Merged = tuple[bytes | None, list[Clash]]

_BOOKKEEPING = ".jotkeep-"
_MADE_OF_LINES = (".md", ".txt", ".csv", ".tsv", ".gitignore")
_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n)|([^\r\n]+)")

_KEY = re.compile(r"([^\s#-][^:]*):")
_ITEM = re.compile(r"\s*- [^:]*")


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
        return ours.holding(_merge_sets(old.lines, ours.lines, theirs.lines)), []
    is_binary = any("\0" in line for line in (*ours.lines, *theirs.lines))
    if is_binary or not path.lower().endswith(_MADE_OF_LINES):
        return None
    if here is None or there is None:
        return _edits_alone(path, old, theirs if here is None else ours, is_here=here is not None)
    header, in_header = _merge_header(path, old.header, ours.header, theirs.header)
    body, in_body = merge_lines(path, old.body, ours.body, theirs.body)
    model = theirs if ours.form == old.form != theirs.form else ours
    return model.holding(header + body), in_header + in_body


def _edits_alone(path: str, old: _Text, edited: _Text, *, is_here: bool) -> Merged:
    """One side deleted the note. Only the other's edits stay, since Forget may have deleted it."""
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
    proposals = [json.loads(one) for one in _merge_sets(*sides)]
    text = json.dumps({"proposals": proposals}, indent=1, ensure_ascii=False)
    return f"{text}\n".encode(errors="replace")


def _merge_header(path: str, base: list[str], here: list[str], there: list[str]) -> Settled:
    """Each is given with its two rules, or is empty."""
    if here == there or base in (here, there):
        return there if here == base else here, []
    olds, ours, theirs = map(_by_key, (base, here, there))
    lines, clashes = list[str](), list[Clash]()
    for key in ours | theirs:
        old, mine, other = (side.get(key, []) for side in (olds, ours, theirs))
        if mine == other or old in (mine, other):
            lines += other if mine == old else mine
        elif not (mine and other):
            lines += mine or other
        elif _are_alike_lists(mine, other):
            lines += _merge_sets(old, mine, other)
        else:
            lines += [*mine, *_commented(other)]
            clashes.append(_clash(path, mine, other))
    merged = ["---", *lines, "---"]
    if Document(path, "\n".join(merged).encode(errors="replace")).header is None:
        extra = [line for line in there[1:-1] if line not in here]
        merged = ["---", *here[1:-1], *_commented(extra), "---"]
        clashes = [_clash(path, [line for line in here if line not in there], extra)]
    return merged if lines else [], clashes


def _merge_sets(base: Sequence[str], here: Sequence[str], there: Sequence[str]) -> list[str]:
    removed = set(base) - (set(here) & set(there))
    return [one for one in dict.fromkeys([*here, *there]) if one not in removed]


def _by_key(header: list[str]) -> dict[str, list[str]]:
    blocks: dict[str, list[str]] = {"": []}
    key = ""
    for line in header[1:-1]:
        key = found[1] if (found := _KEY.match(line)) else key
        blocks.setdefault(key, []).append(line)
    return blocks


def _are_alike_lists(one: list[str], other: list[str]) -> bool:
    items = [*one[1:], *other[1:]]
    is_listed = one[0] == other[0] and all(map(_ITEM.fullmatch, items))
    return is_listed and len({item.index("-") for item in items}) == 1


def _commented(lines: list[str]) -> list[str]:
    return [f"# {line}" for line in lines]


def _clash(path: str, here: list[str], there: list[str]) -> Clash:
    return Clash(kind="header", path=path, here=" ".join(here), there=" ".join(there))
