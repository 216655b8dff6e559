"""Where git's history holds a forgotten thing, and each file and message without it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from memory.forget.past import Step
from memory.forget.traces import FORGOTTEN, Traces
from memory.forget.versions import Present, only_repeats, whole_files
from memory.vault.markdown.document import Document
from mind.text.words import terms

_PATH = re.compile(r"[^\s“]+(?:/[^\s,;”]+|\.md\b)")


class Stains:
    """Whatever still stands in the vault is none."""

    def __init__(self, traces: Traces, present: Present, past: Sequence[Step]) -> None:
        self.files = {path for path in whole_files(traces) if not present.has_file(path)}
        self.lines: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)  # by path
        self._traces, self._past = traces, past
        taken = _line_by_line(traces)
        for entry in {entry for step in past for hunk in step.hunks for entry in hunk.added}:
            lines = [line.rstrip() for line in entry.markdown.split("\n")]
            if lines := [line for line in lines if line not in present.lines]:
                is_told = traces.are_linked_in(entry.markdown) or (
                    only_repeats(entry.path) and traces.are_mentioned_in(entry.markdown)
                )
                for line in (line for line in lines if is_told or line in taken):
                    self.lines[entry.path][line] = taken.get(line, [])

    def spare_what_stands_in(self, root: Path) -> None:
        """Of files that are no notes, such as a CSV or a note in a hidden folder."""
        for path, lines in self.lines.items():
            if (root / path).is_file():
                for line in Document(path, (root / path).read_bytes()).lines:
                    lines.pop(line.rstrip(), None)

    def commits(self) -> dict[str, str]:
        """Those that bring it in or speak of it, each with its new message if it needs one."""
        touching = {step.commit for step in self._past if self._is_touched_by(step)}
        usual = {step.message for step in self._past if step.commit not in touching}
        told = frozenset().union(*map(terms, self._traces.texts))
        telling = told.difference(*(terms(_PATH.sub("", message)) for message in usual))
        found = {}
        for step in self._past:
            message = self._message(step.message, telling)
            if step.commit in touching or message != step.message:
                found[step.commit] = message if message != step.message else ""
        return found

    def without(self, path: str, content: bytes) -> bytes:
        note, taken = Document(path, content), self.lines[path]
        stained = [
            (at, line) for at, raw in enumerate(note.lines) if (line := raw.rstrip()) in taken
        ]
        for at, line in reversed(stained):
            note = note.spliced(at, at + 1, taken[line])
        return note.content

    def _is_touched_by(self, step: Step) -> bool:
        return any(
            hunk.path in self.files
            or any(
                line.rstrip() in self.lines[hunk.path]
                for entry in (hunk.added if hunk.path in self.lines else ())
                for line in entry.markdown.split("\n")
            )
            for hunk in step.hunks
        )

    def _message(self, message: str, telling: frozenset[str]) -> str:
        def unnamed(path: re.Match[str]) -> str:
            # A long subject is cut short, also at a hyphen.
            is_cut = path[0].endswith("-") and any(file.startswith(path[0]) for file in self.files)
            return FORGOTTEN if is_cut or path[0] in self.files else path[0]

        def is_told(words: str) -> bool:
            return bool(telling & terms(words)) or self._traces.are_mentioned_in(words)

        lines = _PATH.sub(unnamed, message).split("\n")
        return "\n".join(FORGOTTEN if is_told(_PATH.sub("", line)) else line for line in lines)


def _line_by_line(traces: Traces) -> dict[str, list[str]]:
    """Each line that went, and the lines that stand in its place."""
    taken: dict[str, list[str]] = {}
    for before, after in traces.lines:
        old, new = ([line.rstrip() for line in side.splitlines()] for side in (before, after))
        instead = [line for line in new if line not in old]
        for line in (line for line in old if line not in new):
            taken[line], instead = taken.get(line) or instead, []
    return taken
