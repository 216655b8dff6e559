"""index.db: the passages of each file, and their words.

A passage's row holds nothing of its place, so a line typed at the top of a note rewrites no other.
Places are in one packed array for each file, and all of those together are the `Outline`.
"""

import datetime as dt
import hashlib
import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memory.search.passages import Hit, Passage, Trait
from mind.text.words import tokens

# Raise it when the tables, or the way that files are read into them, change.
FORMAT = 2

_SCHEMA = (
    "CREATE TABLE files (path TEXT PRIMARY KEY, stamp TEXT, digest TEXT, title TEXT)",
    "CREATE TABLE outlines (path TEXT PRIMARY KEY, places BLOB, filings BLOB)",
    """CREATE TABLE passages (id INTEGER PRIMARY KEY, path TEXT, fingerprint INTEGER,
        meaning INTEGER, text TEXT, speaker TEXT, gist TEXT)""",
    "CREATE INDEX passages_by_path ON passages (path, fingerprint)",
    "CREATE INDEX passages_by_meaning ON passages (meaning)",
    "CREATE VIRTUAL TABLE words USING fts5 (text, context, speaker, tokenize = 'porter ascii')",
    """CREATE TABLE vectors (id INTEGER PRIMARY KEY AUTOINCREMENT, meaning INTEGER,
        encoder INTEGER, vector BLOB, UNIQUE (meaning, encoder))""",
    f"PRAGMA user_version = {FORMAT}",
)
# Days are ordinals, 0 for none. `meaning` and `block` are keys of the gist and of the block id.
_PLACE = np.dtype(
    [(name, "<i4") for name in ("id", "start", "end", "day", "day_named", "length", "traits")]
    + [("meaning", "<i8"), ("block", "<i8")]
)
_FILING = np.dtype([("block", "<i8"), ("message", "<i4"), ("day", "<i4")])

Positions = NDArray[np.intp]
Mask = NDArray[np.bool_]


class Version(NamedTuple):
    stamp: str  # cheap to check; empty while the file is too fresh for that to be trusted
    digest: str


class Outline:
    """Every passage's place, in reading order. Its index in these arrays is its position."""

    def __init__(self, files: list[tuple[str, bytes, bytes]]) -> None:
        self.paths = [path for path, _, _ in files]
        self.places = np.frombuffer(b"".join(places for _, places, _ in files), _PLACE)
        self.filings = np.frombuffer(b"".join(filings for _, _, filings in files), _FILING)
        sizes = [len(places) // _PLACE.itemsize for _, places, _ in files]
        self.file = np.repeat(np.arange(len(files)), sizes)
        self.size = len(self.places)
        self.day = self._days()
        self._position = np.zeros(self.places["id"].max(initial=0) + 1, np.intp)
        self._position[self.places["id"]] = np.arange(self.size)
        opens = ~self.having(Trait.RUNS_ON) | (np.diff(self.file, prepend=-1) > 0)
        self.thread = np.cumsum(opens)  # the same for passages that run on from one another

    def having(self, trait: Trait) -> Mask:
        return np.asarray(self.places["traits"] & int(trait), dtype=np.bool_)

    def positions(self, ids: NDArray[Any]) -> Positions:
        return np.asarray(self._position[ids])

    def entries_of(self, message: int) -> Positions:
        """What a log line filed or changed, wherever that is now."""
        blocks = self.filings["block"][self.filings["message"] == self.places["id"][message]]
        return np.flatnonzero(np.isin(self.places["block"], blocks))

    def message_of(self, entry: int) -> int:
        """The position of the log line that first filed an entry, else the passage's own."""
        messages = self.filings["message"][self.filings["block"] == self.places["block"][entry]]
        return int(self.positions(messages).min()) if len(messages) else entry

    def _days(self) -> NDArray[np.int32]:
        """An entry without a date has that of the first message that links to it."""
        days: NDArray[np.int32] = self.places["day"].copy()
        if len(self.filings):
            filings = self.filings[np.lexsort((self.filings["day"], self.filings["block"]))]
            undated = np.flatnonzero(days == 0)
            blocks = self.places["block"][undated]
            first = filings[np.searchsorted(filings["block"], blocks).clip(max=len(filings) - 1)]
            days[undated] = np.where(first["block"] == blocks, first["day"], 0)
        return days


class Store:
    """For one thread. Other processes may have the same file open."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.db = connection
        self._outline: Outline | None = None
        self._seen_version = 0
        if self._format() == 0:
            with self.writing():
                for statement in _SCHEMA if self._format() == 0 else ():
                    self.db.execute(statement)
        if self._format() != FORMAT:
            raise sqlite3.DatabaseError("another version of jotkeep wrote the index")

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.db.execute("BEGIN IMMEDIATE")
        with self.db:
            yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Inside it, no other process changes what is read."""
        self.db.execute("BEGIN")
        with self.db:
            yield

    def versions(self) -> dict[str, Version]:
        rows = self.db.execute("SELECT path, stamp, digest FROM files")
        return {path: Version(stamp, digest) for path, stamp, digest in rows}

    def restamp(self, path: str, version: Version) -> None:
        sql = "UPDATE files SET stamp = ? WHERE path = ? AND digest = ?"
        self.db.execute(sql, (version.stamp, path, version.digest))

    def put(self, path: str, version: Version, title: str, passages: list[Passage]) -> None:
        """Make these the passages of a file, writing only those that are new."""
        held = defaultdict(list)
        sql = "SELECT fingerprint, id FROM passages WHERE path = ?"
        for fingerprint, row in self.db.execute(sql, (path,)):
            held[fingerprint].append(row)
        places, filings = [], []
        for one in passages:
            fingerprint = key_of("\0".join((one.text, one.subject, one.kind, one.speaker)))
            meaning, day = key_of(one.gist), _ordinal(one.date)
            same = held[fingerprint]
            row = same.pop() if same else self._add(path, fingerprint, meaning, one)
            length = max(len(one.text.split()), len(one.text) // 8)  # some scripts have no spaces
            days, keys = (day, _ordinal(one.day_named)), (meaning, key_of(one.block))
            places.append((row, one.start, one.end, *days, length, one.traits, *keys))
            filings += [(key_of(block), row, day) for block in one.entries]
        self._delete(row for rows in held.values() for row in rows)
        packed = np.array(places, _PLACE).tobytes(), np.array(filings, _FILING).tobytes()
        self.db.execute("REPLACE INTO outlines VALUES (?, ?, ?)", (path, *packed))
        self.db.execute("REPLACE INTO files VALUES (?, ?, ?, ?)", (path, *version, title))
        self._outline = None

    def remove(self, path: str) -> None:
        self.put(path, Version("", ""), "", [])
        self.db.execute("DELETE FROM outlines WHERE path = ?", (path,))
        self.db.execute("DELETE FROM files WHERE path = ?", (path,))

    def check(self) -> None:
        """Look the whole file over, since a query notices only the damage that it runs into."""
        with self.writing():
            self.db.execute("INSERT INTO words (words) VALUES ('integrity-check')")
            (held,) = self.db.execute("SELECT count(*) FROM passages").fetchone()
            (verdict,) = self.db.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok" or held != self.outline().size:
                raise sqlite3.DatabaseError("the index is damaged")

    def scrub(self) -> None:
        """Write the file anew: deleted words linger in the full-text index and in free pages."""
        with self.writing():
            self.db.execute("INSERT INTO words (words) VALUES ('rebuild')")
        self.db.execute("VACUUM")

    def outline(self) -> Outline:
        (version,) = self.db.execute("PRAGMA data_version").fetchone()  # others' writes raise it
        if self._outline is None or version != self._seen_version:
            self._outline = Outline(
                self.db.execute("SELECT * FROM outlines ORDER BY path").fetchall()
            )
            self._seen_version = version
        return self._outline

    def holding(self, term: str, columns: str) -> Mask:
        """Which passages have a term, of one token or several in a row, in these columns."""
        outline = self.outline()
        # Korean writes its particles onto the end of a word.
        prefix = "*" if "\u1100" <= term[-1] <= "\u11ff" else ""
        match = f'{{{columns}}}: "{term}"{prefix}'  # tokens hold no punctuation to escape
        sql = "SELECT group_concat(rowid) FROM words WHERE words MATCH ?"
        (ids,) = self.db.execute(sql, (match,)).fetchone()
        mask = np.zeros(outline.size, np.bool_)
        if ids:
            mask[outline.positions(np.fromstring(ids, np.intp, sep=","))] = True
        return mask

    def hits(self, positions: Positions) -> list[Hit]:
        outline = self.outline()
        places = outline.places[positions]
        sql = """SELECT id, path, text, title, speaker FROM passages JOIN files USING (path)
            WHERE id IN (SELECT value FROM json_each(?))"""
        rows = {row[0]: row[1:] for row in self.db.execute(sql, (as_json(places["id"]),))}
        hits = []
        for place, day in zip(places, outline.day[positions].tolist(), strict=True):
            path, text, title, speaker = rows[place["id"]]
            date = dt.date.fromordinal(day) if day else None
            lines = int(place["start"]), int(place["end"])
            hits.append(Hit(path, *lines, text, date, title, speaker or None))
        return hits

    def _add(self, path: str, fingerprint: int, meaning: int, passage: Passage) -> int:
        values = (path, fingerprint, meaning, passage.text, passage.speaker, passage.gist)
        sql = "INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?)"
        row = self.db.execute(sql, values).lastrowid or 0
        speaker = "" if passage.speaker == "me" else passage.speaker
        columns = (passage.text, f"{passage.subject} {passage.kind}", speaker)
        sql = "INSERT INTO words (rowid, text, context, speaker) VALUES (?, ?, ?, ?)"
        self.db.execute(sql, (row, *(" ".join(tokens(column)) for column in columns)))
        return row

    def _delete(self, ids: Iterable[int]) -> None:
        rows = [(row,) for row in ids]
        self.db.executemany("DELETE FROM passages WHERE id = ?", rows)
        self.db.executemany("DELETE FROM words WHERE rowid = ?", rows)

    def _format(self) -> int:
        return int(self.db.execute("PRAGMA user_version").fetchone()[0])


def key_of(text: str) -> int:
    digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def as_json(numbers: NDArray[Any]) -> str:
    """Any count of numbers as one SQL parameter."""
    return json.dumps(numbers.tolist())


def _ordinal(day: dt.date | None) -> int:
    return day.toordinal() if day else 0
