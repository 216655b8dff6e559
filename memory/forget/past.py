"""Every line that the vault has held, step by step: from git, or from the journal."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from memory.sync.objects import Objects
from memory.vault.change import Change
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import BULLET, Entry

# Spelled out, so that no setting of the owner's changes what is printed.
_LOG = (
    *("log", "--stdin", "--topo-order", "--reverse", "--root", "--encoding=none", "--no-color"),
    *("--format=%x00%H %P%n%B%n%x00", "--no-show-signature", "--no-notes", "--submodule=short"),
    *("--patch", "--unified=0", "--inter-hunk-context=0", "--diff-merges=first-parent"),
    *("--no-prefix", "--no-renames", "--no-ext-diff", "--no-textconv", "--full-index"),
)
_BLOBS = re.compile(rb"^index (\w+)\.\.(\w+).*\nBinary files ", re.MULTILINE)


class Hunk(NamedTuple):
    """What stood in one place, and what came there instead."""

    path: str
    removed: list[Entry]
    added: list[Entry]


class Step(NamedTuple):
    hunks: list[Hunk]  # at least one for each file that it changed
    commit: str = ""
    parents: tuple[str, ...] = ()
    message: str = ""


def commits(objects: Objects, tips: Iterable[str], *options: str) -> list[Step]:
    """All that leads up to these, parents first."""
    if not (asked := "".join(f"{tip}\n" for tip in tips)):
        return []
    parts = (b"\n" + objects.git(*_LOG, *options, feed=asked.encode())).split(b"\n\0")[1:]
    steps = []
    for head, patch in zip(parts[::2], parts[1::2], strict=True):
        ids, _, message = os.fsdecode(head).partition("\n")
        commit, *parents = ids.split()
        files = patch.split(b"\ndiff --git ")[1:]
        hunks = [hunk for file in files for hunk in _hunks(objects, file)]
        steps.append(Step(hunks, commit, tuple(parents), message))
    return steps


def journaled(changes: Iterable[str]) -> list[Step]:
    """It also knows what git ignores, or has not been given."""
    return [
        Step(
            [
                Hunk(edit.path, _listed(edit.path, edit.before), _listed(edit.path, edit.after))
                for edit in Change.model_validate_json(change).edits
                if edit.what == "entry"
            ]
        )
        for change in changes
    ]


def _listed(path: str, markdown: str | None) -> list[Entry]:
    return [Entry(path, markdown)] if markdown else []


def _hunks(objects: Objects, patch: bytes) -> Iterator[Hunk]:
    head, *hunks = patch.split(b"\n@@ ")
    names = head.partition(b"\n")[0]  # the same one twice
    name = names[: len(names) // 2]
    path = os.fsdecode(codecs.escape_decode(name[1:-1])[0] if name[:1] == b'"' else name)
    for hunk in hunks:
        lines = hunk.split(b"\n")
        sides = (b"\n".join(line[1:] for line in lines if line[:1] == s) for s in (b"-", b"+"))
        yield Hunk(path, *(_entries(path, Document(path, s).lines) if s else [] for s in sides))
    # git takes a note in UTF-16 for a binary file.
    if path.lower().endswith(".md") and (blobs := _BLOBS.search(head)):
        old, new = (
            _entries(path, Document(path, objects.git("cat-file", "blob", blob)).lines)
            if blob.strip("0")
            else []
            for blob in map(bytes.decode, blobs.groups())
        )
        both = set(old) & set(new)
        yield Hunk(path, *([one for one in side if one not in both] for side in (old, new)))
    elif not hunks:
        yield Hunk(path, [], [])


def _entries(path: str, lines: Sequence[str]) -> list[Entry]:
    """Each list item with its later lines, and each other line by itself."""
    groups: list[list[str]] = []
    for line in filter(str.strip, lines):
        if groups and line[0].isspace() and BULLET.match(groups[-1][0]) and not BULLET.match(line):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [Entry(path, "\n".join(group)) for group in groups]
