"""What passages mean. Vectors stay on disk, a byte a number; memory holds only their signs."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memory.search.store import Outline, Positions, Store, as_json, key_of
from mind.encoder import Encoder

Floats = NDArray[np.floating[Any]]
Keys = NDArray[np.int64]

# Encoders differ in how alike they find unrelated texts, so each is measured on these.
_UNRELATED = {
    "when does the train leave": "Lemon cake needs three eggs",
    "who repaired the roof": "The violin exam is grade four",
    "what is the tax code": "Penguins huddle to keep warm",
    "where are my glasses": "Interest rates rose again",
}
_ROWS_AT_ONCE = 2000


class Vectors:
    """Kept by what was encoded and by which encoder, so a line that moves keeps its vector."""

    def __init__(self, store: Store, encoder: Encoder) -> None:
        self._store = store
        self._encoder = encoder
        self._encoder_key = key_of(encoder.identity)
        self._last_row = 0
        self._keys: Keys = np.empty(0, np.int64)
        self._signs: list[NDArray[np.uint64]] = []
        self._fully_encoded: Outline | None = None
        self.of_question = lru_cache(maxsize=2048)(self._of_question)

    def missing(self) -> Keys:
        """The meanings that have no vector yet, the newest passages first."""
        outline = self._store.outline()
        if outline is self._fully_encoded:
            return self._keys[:0]
        self.recount()
        lacking = np.flatnonzero(~np.isin(outline.places["meaning"], self._keys))
        if not len(lacking):
            self._fully_encoded = outline
        newest = lacking[np.argsort(outline.day[lacking], kind="stable")[::-1]]
        keys: Keys = outline.places["meaning"][newest]
        return keys[np.sort(np.unique(keys, return_index=True)[1])]

    def recount(self) -> None:
        """Notice vectors that were added or dropped, by this process or another."""
        self._read_new()
        sql = "SELECT count(*) FROM vectors WHERE encoder = ?"
        if self._store.db.execute(sql, (self._encoder_key,)).fetchone() != (len(self._keys),):
            self._last_row, self._keys, self._signs = 0, self._keys[:0], []
            self._read_new()

    def add(self, keys: Iterable[int], should_stop: Callable[[], bool] = lambda: False) -> int:
        """Encode and store these meanings. Gives how many it got through."""
        rows = []
        for key in map(int, keys):
            sql = "SELECT gist FROM passages WHERE meaning = ? LIMIT 1"
            for (gist,) in self._store.db.execute(sql, (key,)).fetchall():
                vector = self._encoder.encode([gist], "passage")[0]
                scaled = np.round(vector * 127 / (np.abs(vector).max() or 1))
                rows.append((key, self._encoder_key, scaled.astype(np.int8).tobytes()))
            if should_stop():
                break
        if rows:
            # A line that another process has purged meanwhile must not come back as a vector.
            sql = """INSERT OR IGNORE INTO vectors SELECT NULL, ?1, ?2, ?3
                WHERE EXISTS (SELECT 1 FROM passages WHERE meaning = ?1)"""
            with self._store.writing():
                self._store.db.executemany(sql, rows)
        return len(rows)

    def drop_other_encoders(self) -> None:
        self._store.db.execute("DELETE FROM vectors WHERE encoder != ?", (self._encoder_key,))

    def nearest(self, question: str, most: int) -> Positions:
        """Roughly the nearest passages, by the signs that their vectors share with its own."""
        self._read_new()
        if not self._signs:
            return np.empty(0, np.intp)
        signs = _signs_of(self.of_question(question)[None])
        apart = np.concatenate([np.bitwise_count(part ^ signs).sum(1) for part in self._signs])
        keys = self._keys[np.argsort(apart.astype(np.uint16), kind="stable")[:most]]
        return np.flatnonzero(np.isin(self._store.outline().places["meaning"], keys))[-2 * most :]

    def of_passages(self, positions: Positions) -> Floats:
        """A unit row for each, or zeros while it has no vector."""
        keys = self._store.outline().places["meaning"][positions]
        sql = """SELECT meaning, vector FROM vectors
            WHERE meaning IN (SELECT value FROM json_each(?)) AND encoder = ?"""
        held = dict(self._store.db.execute(sql, (as_json(keys), self._encoder_key)))
        size = len(self.of_question(""))
        packed = b"".join(held.get(key) or bytes(size) for key in keys.tolist())
        rows = np.frombuffer(packed, np.int8).reshape(len(keys), size).astype(np.float32)
        return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1))

    def likeness(self, rows: Floats, others: Floats) -> Floats:
        """Of rows to a vector or to as many rows: 0 if unrelated and 1 if the same, roughly."""
        cosines = (rows * others).sum(axis=1)
        return np.where(cosines != 0, (cosines - self._floor) / (1 - self._floor), 0)

    @cached_property
    def is_multilingual(self) -> bool:
        """An English encoder finds all Chinese alike, and all Russian."""
        rows = self._encoder.encode(["钥匙在哪里", "где ключ"], "query")
        return bool(self.likeness(rows, self.of_question("where is the key")).min() > 0.4)

    @cached_property
    def _floor(self) -> float:
        questions = self._encoder.encode(list(_UNRELATED), "query")
        return float((questions @ self._encoder.encode([*_UNRELATED.values()], "passage").T).mean())

    def _of_question(self, text: str) -> Floats:
        return np.asarray(self._encoder.encode([text], "query")[0])

    def _read_new(self) -> None:
        sql = "SELECT id, meaning, vector FROM vectors WHERE id > ? AND +encoder = ? ORDER BY id"
        cursor = self._store.db.execute(sql, (self._last_row, self._encoder_key))
        while rows := cursor.fetchmany(_ROWS_AT_ONCE):
            ids, keys, vectors = zip(*rows, strict=True)
            signs = _signs_of(np.frombuffer(b"".join(vectors), np.int8).reshape(len(rows), -1))
            if self._signs and len(self._signs[-1]) < _ROWS_AT_ONCE:
                signs = np.concatenate([self._signs.pop(), signs])
            self._signs.append(signs)
            self._keys, self._last_row = np.append(self._keys, keys), ids[-1]


def drop_unused(store: Store) -> None:
    store.db.execute("DELETE FROM vectors WHERE meaning NOT IN (SELECT meaning FROM passages)")


def _signs_of(rows: NDArray[Any]) -> NDArray[np.uint64]:
    padded = np.pad(rows > 0, ((0, 0), (0, -rows.shape[1] % 64)))
    return np.packbits(padded, axis=1).view(np.uint64)
