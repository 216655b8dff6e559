"""Every table in the metrics folder, read again whenever one of them changes."""

import asyncio
import datetime as dt
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from heartbeat.senses.metrics.columns import readings_in
from heartbeat.senses.metrics.readings import Reading, measurements_of
from heartbeat.senses.metrics.tables import UnreadableError, tables_in
from heartbeat.senses.sense import ALL_TIME, Changes, SenseError
from memory.state.raised import digest_of
from memory.vault.conflicts import is_marked
from memory.vault.markdown.encoding import read_text, readable

LARGEST_FILE_MB = 10
MOST_MEASUREMENTS_A_FILE = 50_000
_REMEMBERED = dt.timedelta(days=400)
_READER = 2  # raised when unchanged files would be read otherwise


class _File(NamedTuple):
    modified: int
    name: str
    size: int
    touched: int  # moves with its permissions too


class MetricFiles:
    name = "metrics"

    def __init__(self, folder: Path, day_first: Callable[[], bool]) -> None:
        self._folder = folder
        self._day_first = day_first

    async def changes(self, cursor: str | None, now: dt.datetime) -> Changes:
        return await asyncio.to_thread(self._changes, cursor, now)

    def _changes(self, cursor: str | None, now: dt.datetime) -> Changes:
        files, day_first = self._files(), self._day_first()
        digest = digest_of(repr((files, str(now.tzinfo), day_first, _READER)))
        # The problem travels in the cursor, since it lasts for as long as its file is unchanged.
        known_digest, _, known_problem = (cursor or "").partition(" ")
        if digest == known_digest:
            return Changes(cursor=cursor, problem=known_problem or None)

        read: list[list[Reading]] = []
        problems: list[str] = []
        for file in files:
            try:
                readings, flaws = self._read(file, now, day_first)
            except UnreadableError as error:
                readings, flaws = [], [str(error)]
            read.append(readings)
            problems += [f"{readable(file.name)}: {flaw}" for flaw in flaws[:1]]
        problem = "; ".join(problems)
        items = measurements_of(read)
        return Changes(items, f"{digest} {problem}".strip(), ALL_TIME, problem or None)

    def _files(self) -> list[_File]:
        try:
            return sorted(
                _File(status.st_mtime_ns, path.name, status.st_size, status.st_ctime_ns)
                for path in (self._folder.iterdir() if self._folder.is_dir() else ())
                # Spreadsheets keep lock files beside the one that is open.
                if path.suffix.lower() in (".csv", ".tsv") and not path.name.startswith((".", "~$"))
                if not is_marked(path.name) and path.is_file() and (status := path.stat())
            )
        except OSError:
            raise SenseError("the metrics folder could not be opened") from None

    def _read(
        self, file: _File, now: dt.datetime, day_first: bool
    ) -> tuple[list[Reading], list[str]]:
        """What could be read, and what is wrong with the rest."""
        if file.size > LARGEST_FILE_MB * 1_000_000:
            raise UnreadableError(f"larger than {LARGEST_FILE_MB} MB")
        path = self._folder / file.name
        try:
            text = read_text(path.read_bytes())
        except OSError:
            raise UnreadableError("it could not be opened") from None
        tables, name, zone = tables_in(text), readable(path.stem), now.tzinfo or dt.UTC
        read = [one for table in tables if (one := readings_in(table, name, zone, day_first))]
        if tables and not read:
            raise UnreadableError("no column of dates with numbers beside it")
        readings = [reading for found, _ in read for reading in found]
        flaws = [flaw for _, wrong in read for flaw in wrong]
        recent = [one for one in readings if abs(now - one.start) <= _REMEMBERED]
        if len(recent) > MOST_MEASUREMENTS_A_FILE:
            # Whole days go, since part of one would pass for its total.
            cut = sorted(one.start for one in recent)[-MOST_MEASUREMENTS_A_FILE - 1].date()
            recent = [one for one in recent if one.start.date() > cut]
            flaws.append(f"only its latest {MOST_MEASUREMENTS_A_FILE:,} measurements count")
        return recent, flaws
