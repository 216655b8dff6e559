"""Prose for a pass, where a model can write it. The pass itself never waits on one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from memory.cycles.context import INFERRED, PassContext
from memory.vault.markdown.text import escape_line
from mind.interface import Recounted

Request = tuple[Recounted, tuple[str, ...]]

_WORTH_SUMMING_UP = 3  # lines; fewer are read as quickly as their summary
_MOST_CONCEPTS = 3  # in one pass


@dataclass
class Prose:
    """A pass is drafted once to learn what it would have written, and again with the answers."""

    written: dict[Request, str | None] = field(default_factory=dict)

    def of(self, what: Recounted, lines: Sequence[str]) -> str | None:
        if len(lines) < _WORTH_SUMMING_UP and what != "concept":
            return None
        return self.written.setdefault((what, tuple(lines)), None)

    def introduce(self, sitting: PassContext, concepts: Mapping[str, Sequence[str]]) -> None:
        """Say in each new concept what its lines have in common."""
        for path, lines in list(concepts.items())[:_MOST_CONCEPTS]:
            if path not in sitting.vault.spared and (words := self.of("concept", lines)):
                body = f"{sitting.today} {escape_line(words)} {INFERRED}"
                sitting.vault.add_once(path, body, section="In short")
