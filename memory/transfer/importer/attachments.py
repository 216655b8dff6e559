"""The files that come along with the notes: those that they link to, within limits."""

import filecmp
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from memory.errors import StorageError
from memory.transfer.importer.ledger import Ledger, Record, digest
from memory.transfer.importer.places import Places
from memory.transfer.importer.plan import Plan, Step
from memory.transfer.importer.source import Source, numbered
from memory.writer.history import MAX_COMMITTED_BYTES

MAX_FILE_BYTES = 25 * 1024 * 1024
MAX_BYTES_A_RUN = 500 * 1024 * 1024  # a change is held in memory while it is staged


def attach(
    wanted: Iterable[str], source: Source, places: Places, ledger: Ledger, root: Path, plan: Plan
) -> dict[str, str]:
    """Gives the place of each, also of those that stay behind, so that a link is ready for it."""
    placed: dict[str, str] = {}
    room, taken = MAX_BYTES_A_RUN, set[str]()
    for path in sorted(wanted):
        file, placed[path] = source.files[path], places.of_file(path)
        try:
            if (size := file.stat().st_size) > MAX_FILE_BYTES:
                plan.skip(path, f"larger than {MAX_FILE_BYTES >> 20} MB; copy it to {placed[path]}")
                continue
            # By its content too: the next folder's image.png is another picture.
            key = f"{path} {digest(file.read_bytes())}"
            if record := ledger.records.get(key):
                placed[path] = record.path
                continue
            if size > room:
                plan.skip(path, f"over {MAX_BYTES_A_RUN >> 20} MB of files; import again for it")
                continue
            choices = (numbered(placed[path], number) for number in count(1))
            place = next(p for p in choices if p.casefold() not in taken and _fits(file, root / p))
        except OSError as error:
            plan.skip(path, StorageError.of(path, error).cause)
            continue
        placed[path], ledger.records[key] = place, Record(key, place, ())
        taken.add(place.casefold())
        if not (root / place).exists():
            room -= size
            remark = "too large for git, so not in the history" * (size > MAX_COMMITTED_BYTES)
            plan.steps.append(Step("attach", path, place, remark=remark))
    return placed


def _fits(file: Path, place: Path) -> bool:
    return not place.exists() or filecmp.cmp(file, place, shallow=False)
