import asyncio
import json
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot.cli import search as commands
from bot.settings import load_settings
from memory import documents
from memory.errors import StorageError
from memory.search import index, search
from mind.encoder import Encoder
from tests.process import eventually, jotkeep


@contextmanager
def full_disk():
    """No file of this process can be written."""
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))


def rows(shelf, table):
    with closing(sqlite3.connect(shelf.index)) as db:
        return db.execute(f"SELECT * FROM {table}").fetchall()


async def test_it_follows_edits_renames_and_deletions(keywords):
    keywords.write("user/a.md", "- heron")
    assert await keywords.find("heron") == ["heron"]
    keywords.write("user/a.md", "- egret")
    assert (await keywords.find("heron"), await keywords.find("egret")) == ([], ["egret"])
    (keywords.root / "user").rename(keywords.root / "archive")
    assert [hit.path for hit in await keywords.hits("egret")] == ["archive/a.md"]
    (keywords.root / "archive/a.md").unlink()
    assert await keywords.find("egret") == []


async def test_only_the_lines_that_changed_are_indexed_again(shelf, encoded):
    shelf.write("user/a.md", "# Birds", "- heron", "- egret")
    await shelf.search.catch_up()
    before = rows(shelf, "passages")
    shelf.write("user/a.md", "# Birds", "- stork", "- heron", "- egret")
    await shelf.search.catch_up()
    assert rows(shelf, "passages")[:2] == before
    (shelf.root / "user/a.md").rename(shelf.root / "user/b.md")
    await shelf.search.catch_up()
    assert sorted(encoded) == ["Birds: egret", "Birds: heron", "Birds: stork"]
    assert (await shelf.hits("egret"))[0].start == 4


async def test_a_query_encodes_only_so_many_and_the_likeliest_first(shelf, encoded):
    shelf.write("user/a.md", "- heron", *(f"- 2027-01-01 line {n}" for n in range(200)))
    await shelf.find("heron")
    assert "heron" in encoded[0]
    assert len(encoded) < 50


async def test_vectors_catch_up_in_the_background(shelf, encoded, monkeypatch):
    monkeypatch.setattr(search, "_START_SECONDS", 0)
    monkeypatch.setattr(search, "_IDLE_SECONDS", 0.01)
    background = asyncio.create_task(shelf.search.keep_up())
    for count, bird in enumerate(("heron", "egret"), 1):
        shelf.write(f"user/{bird}.md", f"- {bird}")
        await eventually(lambda count=count: len(encoded) == count)
    background.cancel()


async def test_each_version_of_a_document_is_read_once(open_shelf, monkeypatch):
    read = []

    def text_of(file):
        read.append(file.name)
        if file.name == "locked.txt":
            raise documents.UnreadableError("it is encrypted")
        return file.read_text()

    monkeypatch.setattr(documents, "text_of", text_of)
    one, other = open_shelf(), open_shelf()
    one.write("user/files/locked.txt", "heron")
    one.write("user/files/birds.txt", "", "heron")
    one.write("elsewhere/birds.txt", "heron")
    for shelf in (one, other, one):
        assert [(hit.path, hit.start) for hit in await shelf.hits("heron")] == [
            ("user/files/birds.txt", 2)
        ]
    one.write("user/files/birds.txt", "egret")
    assert await other.find("heron") == []
    assert sorted(read) == ["birds.txt", "birds.txt", "locked.txt"]


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("damage", ["deleted", "emptied", "garbage", "torn", "newer", "rows lost"])
async def test_a_lost_or_damaged_index_is_rebuilt(open_shelf, damage, restarted):
    shelf = open_shelf()
    shelf.write("user/a.md", "- heron")
    await shelf.find("heron")
    whole = shelf.index.read_bytes()
    if damage == "deleted":
        shelf.index.unlink()
    elif damage in ("newer", "rows lost"):
        with closing(sqlite3.connect(shelf.index, isolation_level=None)) as db:
            db.execute("PRAGMA user_version = 999" if damage == "newer" else "DELETE FROM passages")
    else:
        torn = whole[:4096] + b"\xff" * (len(whole) - 4096)
        shelf.index.write_bytes({"emptied": b"", "garbage": b"junk" * 999, "torn": torn}[damage])
    shelf = open_shelf() if restarted else shelf
    shelf.write("user/b.md", "- egret")
    assert sorted(await shelf.find("heron egret")) == ["egret", "heron"]
    assert len(rows(shelf, "passages")) == 2


@pytest.mark.parametrize("indexed", [False, True])
async def test_on_a_full_disk_it_still_answers(shelf, indexed):
    shelf.write("user/a.md", "- heron")
    if indexed:
        await shelf.search.catch_up()
    shelf.write("user/b.md", "- egret")
    with full_disk():
        assert sorted(await shelf.find("heron egret")) == ["egret", "heron"]
        with pytest.raises(StorageError):
            await shelf.search.catch_up()


async def test_it_answers_while_another_process_holds_the_index(keywords, monkeypatch):
    monkeypatch.setattr(index, "_BUSY_SECONDS", 0.01)
    await keywords.find("heron")
    keywords.write("user/a.md", "- heron")
    with closing(sqlite3.connect(keywords.index)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert await keywords.find("heron") == ["heron"]


async def test_several_at_once_index_each_line_once(open_shelf, loaded_encoder):
    shelves = [open_shelf(loaded_encoder) for _ in range(3)]
    for number in range(20):
        shelves[0].write(f"user/{number}.md", f"- heron {number}")
    found = await asyncio.gather(*(shelf.hits("heron", 50) for shelf in shelves))
    assert [len(hits) for hits in found] == [20, 20, 20]
    assert len(rows(shelves[0], "passages")) == len(rows(shelves[0], "vectors")) == 20


@pytest.mark.parametrize("disk_is_full", [False, True])
async def test_a_purge_leaves_no_byte_of_a_removed_line(shelf, keywords, disk_is_full):
    shelf.write("user/a.md", "- heron", "- the code is zqxjkv")
    shelf.write("user/zqxjkv.md", "# zqxjkv", "- more")
    await shelf.search.catch_up()
    await keywords.find("zqxjkv")
    shelf.write("user/a.md", "- heron")
    (shelf.root / "user/zqxjkv.md").unlink()
    if disk_is_full:
        with full_disk():
            await shelf.search.purge()
    else:
        await shelf.search.purge()
        assert len(rows(shelf, "vectors")) == 1
    assert not [f for f in shelf.index.parent.glob("index.db*") if b"qxjkv" in f.read_bytes()]
    assert await keywords.find("heron zqxjkv") == ["heron"]


async def test_another_encoder_encodes_everything_again(shelf, open_shelf, tmp_path):
    from huggingface_hub import try_to_load_from_cache

    (tmp_path / "model").mkdir()
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        cached = try_to_load_from_cache(Encoder().model, name)
        (tmp_path / "model" / name.removeprefix("onnx/")).symlink_to(cached)
    shelf.write("user/a.md", "- heron")
    await shelf.search.catch_up()
    [before] = rows(shelf, "vectors")
    await open_shelf(Encoder(str(tmp_path / "model"))).search.catch_up()
    [after] = rows(shelf, "vectors")
    assert after != before


def test_the_commands(home, tmp_path):
    (home / "vault/logs").mkdir(parents=True)
    (home / "vault/logs/2027-01-04.md").write_text("# 2027-01-04\n\n- 09:00 me: saw a heron\n")
    missing = {"JOTKEEP_ENCODER": str(tmp_path / "no-model")}
    indexed = jotkeep("index", **missing)
    assert (indexed.returncode, indexed.stdout) == (0, "")
    assert "Indexing" in indexed.stderr
    assert "no-model could not be loaded" in indexed.stderr

    done = jotkeep("search", "--json", "-k", "1", stdin="wading bird\n\n")
    hit = {"path": "logs/2027-01-04.md", "start": 3, "end": 3, "text": "saw a heron"}
    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {"hits": [hit | {"date": "2027-01-04", "speaker": "me"}]},
        {"hits": []},
    ]


async def test_without_json_a_hit_is_its_place_date_and_words(home, tmp_path, monkeypatch, capsys):
    (home / "vault").mkdir(parents=True)
    (home / "vault/a.md").write_text("- 2027-01-04 A \x1b heron")
    monkeypatch.setenv("JOTKEEP_ENCODER", str(tmp_path / "no-model"))
    await commands.search(load_settings(), ["heron"], most=1, as_json=False)
    assert capsys.readouterr().out == "a.md:1  2027-01-04  A   heron\n"
