"""What an import does with each file, as it is shown to the owner."""

from dataclasses import dataclass, field
from typing import Literal

from memory.vault.markdown.encoding import readable

Action = Literal["add", "update", "merge", "attach", "keep", "skip"]


@dataclass(frozen=True)
class Step:
    action: Action
    source: str
    path: str | None = None  # in the vault
    lines: int = 0  # that it brings
    remark: str = ""


@dataclass
class Plan:
    steps: list[Step] = field(default_factory=list)
    old_tasks: int = 0
    unlinked_files: int = 0
    left_behind: list[str] = field(default_factory=list)  # their paths
    silent_tasks: int = 0  # open and dated, but where a checkbox is only text

    def skip(self, source: str, why: str) -> None:
        self.steps.append(Step("skip", readable(source), remark=why))

    def count(self, action: Action) -> int:
        return sum(step.action == action for step in self.steps)
