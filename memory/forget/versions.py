"""The earlier versions of a thing, from git and the journal: edited, retyped, moved or reworded."""

import codecs
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from memory.forget.traces import Traces, words_of
from memory.notes.subjects import is_an_activity_date
from memory.vault import layout
from memory.vault.change import Change
from memory.vault.editor import Editor
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import BULLET, Entry
from memory.vault.markdown.text import LINK, link_parts
from memory.writer.objects import Objects
from mind.text.words import terms

# Spelled out, so that no setting of the owner's changes what is printed.
_LOG = (
    *("log", "--stdin", "--topo-order", "--reverse", "--root", "--encoding=none", "--no-color"),
    *("--format=%x00%H %P%n%B%n%x00", "--no-show-signature", "--no-notes", "--submodule=short"),
    *("--patch", "--unified=0", "--inter-hunk-context=0", "--diff-merges=first-parent"),
    *("--no-prefix", "--no-renames", "--no-ext-diff", "--no-textconv", "--full-index"),
)
_BLOBS = re.compile(rb"^index (\w+)\.\.(\w+).*\nBinary files ", re.MULTILINE)

_GO_WITH_ANY_LINE = (layout.FILES, layout.DRAFTS, layout.DIGESTS)
_NAMED_AFTER_THEIR_LINES = (layout.PEOPLE, layout.IDEAS, layout.METRICS)
_OUR_NAMES = {name for name in vars(layout).values() if isinstance(name, str)}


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
    """The steps in the journal, which also has files that git ignores or has not committed."""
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


class Present:
    """What stands in the vault now, and so is no earlier version of anything."""

    def __init__(self, vault: Editor) -> None:
        self._vault = vault
        notes = vault.documents(vault.paths())
        self.lines = {line.rstrip() for note in notes for line in note.lines}
        self.ids = {line.rpartition(" ^")[2] for line in self.lines if " ^" in line}

    def has(self, entry: Entry) -> bool:
        return all(line.rstrip() in self.lines for line in entry.markdown.split("\n"))

    def has_file(self, path: str) -> bool:
        vault = self._vault
        if path in vault.edited:
            return vault.read(path) is not None
        return path not in vault.deletions and (vault.root / path).exists()


def earlier_versions(
    traces: Traces, present: Present, *pasts: Sequence[Step]
) -> tuple[list[Entry], Traces]:
    """Those that stand nowhere any more, and the traces with theirs added."""
    held: defaultdict[str, set[Entry]] = defaultdict(set)
    for hunk in (hunk for past in pasts for step in past for hunk in step.hunks):
        held[hunk.path].update(hunk.removed, hunk.added)
    gone_files = [path for path in held if not (only_repeats(path) or present.has_file(path))]
    unsure = {e for p in held if not only_repeats(p) for e in held[p] if not present.has(e)}
    # One whose id still stands is a version of that entry, and of no other.
    orphans = {entry for entry in unsure if entry.id not in present.ids}
    pairs = [pair for past in pasts for pair in _successions(past) if pair[0] in orphans]
    found: list[Entry] = []
    while True:
        lines, texts = {line for line, _ in traces.lines}, set(map(terms, traces.texts))
        new = {old for old, new in pairs if new.markdown in lines or new.id in traces.ids} & unsure
        new |= {e for e in unsure & orphans if terms(e.text) and _told_by(e) in texts}
        new |= {
            e for e in unsure if traces.are_linked_in(e.markdown) or traces.are_named_in(e.text)
        }
        # Of a file that goes whole, only the entries: its other lines are in any note of its kind.
        new |= {e for path in whole_files(traces) for e in held.get(path, ()) if e.id} & unsure
        files = [
            p for p in gone_files if p not in traces.paths and _goes(p, held[p], lines, traces)
        ]
        if not (new or files):
            return found, traces
        found += new
        unsure -= new
        links = (path for e in new for path in received_files(e) if not present.has_file(path))
        traces += Traces(
            ids=tuple(entry.id for entry in new & orphans if entry.id),
            texts=tuple(words_of(entry) for entry in new if not is_an_activity_date(entry)),
            paths=(*files, *links),
            lines=tuple((entry.markdown, "") for entry in new if not is_an_activity_date(entry)),
        )


def is_named_after(path: str, traces: Traces) -> bool:
    """Whether the owner chose its name, and that holds the words."""
    is_ours = path in _OUR_NAMES or only_repeats(path) or layout.within(path, layout.SKILLS)
    return not is_ours and traces.name_the_file(path)


def whole_files(traces: Traces) -> list[str]:
    """The paths to remove from history. A day's journal may once have held other things."""
    return [path for path in traces.paths if not layout.within(path, layout.JOURNAL)]


@lru_cache(maxsize=4096)
def only_repeats(path: str) -> bool:
    in_logs = layout.within(path, layout.LOGS)
    return in_logs or path == layout.CORRECTIONS or layout.is_about_notes(path)


def received_files(entry: Entry) -> list[str]:
    paths = (link_parts(found)[0] for found in LINK.finditer(entry.markdown))
    return [path for path in paths if layout.within(path, layout.FILES) and ".." not in path]


def _told_by(entry: Entry) -> frozenset[str]:
    return terms(words_of(entry))


def _goes(path: str, held: set[Entry], lines: set[str], traces: Traces) -> bool:
    """Whether a file that is no more must leave history whole, name and all."""
    if is_named_after(path, traces):
        return True
    home = layout.home_of(path)
    if layout.within(home, *_GO_WITH_ANY_LINE):
        return any(entry.markdown in lines for entry in held)
    if not layout.within(home, *_NAMED_AFTER_THEIR_LINES):
        return False
    own = {entry.markdown for entry in held if entry.bullet and not is_an_activity_date(entry)}
    return bool(own) and own <= lines


def _successions(past: Sequence[Step]) -> Iterator[tuple[Entry, Entry]]:
    """An entry and the one that took its place, where no block id shows it."""
    undone: list[Entry] = []
    for step in past:
        own = [hunk for hunk in step.hunks if not only_repeats(hunk.path)]
        removed = [entry for hunk in own for entry in hunk.removed if entry.bullet]
        added = [entry for hunk in own for entry in hunk.added if entry.bullet]
        logs = (hunk for hunk in step.hunks if layout.within(hunk.path, layout.LOGS))
        logged = "\n".join(entry.markdown for hunk in logs for entry in hunk.added)
        if " bot: undid " in logged:
            undone = removed
        elif ": (edited) " in logged:
            yield from _likest(removed, added, least=0)
        elif added:
            yield from _likest(undone, added)
            undone = []
        for hunk in own:
            by_hand = _likest(hunk.removed, hunk.added)
            yield from ((old, new) for old, new in by_hand if not (old.id and new.id))


def _likest(
    olds: Sequence[Entry], news: Sequence[Entry], least: int = 1
) -> Iterator[tuple[Entry, Entry]]:
    """Pairs each old entry with the likest new ones, if they share at least `least` words."""
    theirs = [(new, _told_by(new)) for new in news] if olds else []
    for old in olds if theirs else ():
        own = _told_by(old)
        scores = {new: (own == told, len(own & told)) for new, told in theirs}
        best = max(scores.values())
        yield from ((old, new) for new in scores if scores[new] == best and best[1] >= least)
