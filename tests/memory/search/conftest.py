import datetime as dt

import pytest

from memory.search.search import Search
from memory.vault.folder import Vault
from mind.encoder import Encoder

TODAY = dt.date(2027, 3, 10)  # a Wednesday


class Shelf:
    """A folder of notes and a search over it."""

    def __init__(self, home, encoder):
        self.root, self.index = home / "vault", home / "index.db"
        self.root.mkdir(exist_ok=True)
        self.search = Search(Vault(self.root), self.index, encoder)

    def write(self, path, *lines):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text("\n".join(lines) + "\n", encoding="utf-8")

    async def hits(self, query, limit=10):
        return await self.search.find(query, TODAY, limit)

    async def find(self, query):
        return [hit.text for hit in await self.hits(query)]

    async def evidence(self, question):
        return [hit.text for hit in await self.search.evidence(question, TODAY, 10)]


@pytest.fixture
async def open_shelf(tmp_path):
    """Each call is another process's view of the same home."""
    opened = []

    def open_shelf(encoder=None):
        opened.append(Shelf(tmp_path, encoder or Encoder()))
        return opened[-1]

    yield open_shelf
    for shelf in opened:
        await shelf.search.close()


@pytest.fixture
def shelf(open_shelf, loaded_encoder):
    return open_shelf(loaded_encoder)


@pytest.fixture
def keywords(open_shelf):
    """With an encoder that has not been loaded, a line is found only by its words."""
    return open_shelf()


@pytest.fixture
def encoded(loaded_encoder, monkeypatch):
    """The single passages that have gone through the real encoder."""
    seen, encode = [], loaded_encoder.encode

    def noting(texts, role=None):
        seen.extend(texts if role == "passage" and len(texts) == 1 else ())
        return encode(texts, role)

    monkeypatch.setattr(loaded_encoder, "encode", noting)
    return seen
