"""What is left to do of a Forget, kept so that the next start finishes it."""

from pathlib import Path

from memory.forget.traces import Traces
from memory.state.marks import Marks
from memory.writer.files import VaultFile, digest
from memory.writer.history import git_folder_of

PENDING = "forgetting"  # a mark: the databases have yet to be scrubbed
JOBS = "jotkeep-forget"  # a folder in .git: the history has yet to be rewritten


async def begin_forgetting(marks: Marks, traces: Traces) -> None:
    if earlier := await marks.get(PENDING):
        traces += Traces.model_validate_json(earlier)
    await marks.set(PENDING, traces.model_dump_json())


def order_rewrite(root: Path, traces: Traces) -> None:
    """The words wait in .git, which holds them anyway, and where no lost database drops them."""
    if folder := git_folder_of(root):
        content = traces.model_dump_json().encode()
        job = VaultFile(folder, f"{JOBS}/{digest(content)}.json")
        job.stage(content)
        job.publish()


def waiting_rewrites(root: Path) -> list[Path]:
    folder = git_folder_of(root)
    return sorted((folder / JOBS).glob("*.json")) if folder else []


async def is_forgetting(root: Path, marks: Marks) -> bool:
    return bool(await marks.get(PENDING) or waiting_rewrites(root))
