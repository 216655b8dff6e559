"""Each home in this folder was left by a released version, in mid-crash, and must still work.

When one of these fails, mend the product or add a migration. The homes are never edited.
"""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import TypeAdapter
from typer.testing import CliRunner

from bot.cli import app
from bot.doctor import models
from handlers.conversation.incoming import Tap
from heartbeat.nudges.candidate import Kind
from memory.state.database import Database
from tests.dialogue import Dialogue
from tests.homes import as_text, make
from tests.homes.phone import over_telegram
from tests.homes.shapes import STORED, names_in
from tests.standins.mail import PASSWORD, SmtpServer

HOMES = sorted(path for path in Path(__file__).parent.iterdir() if path.name.isdigit())
ADDED_TO = ("inbox.md", "2027-01-05.md", "2027-01.md")
# Fields of format 1's intents that had done their work by the time that a button held them.
NEVER_ON_A_BUTTON = {"everything", "forget", "instruction", "plainly", "complaint"}


@pytest.fixture(params=HOMES, ids=lambda folder: folder.name)
def folder(request, home):
    as_text.read_in(request.param, home)
    return request.param


@pytest.fixture
async def chat(folder, loaded_encoder, monkeypatch):
    """Not started yet."""
    monkeypatch.delenv("JOTKEEP_TIMEZONE")
    monkeypatch.setattr(models, "Encoder", lambda _model: loaded_encoder)
    dialogue = Dialogue(loaded_encoder)
    dialogue.clock.instant = dialogue.instant("2027-01-05T10:10+00:00")
    yield dialogue
    await dialogue.close()


def rows(home, query):
    with closing(sqlite3.connect(home / "state.db")) as database:
        return database.execute(query).fetchall()


async def problems():
    done = await asyncio.to_thread(CliRunner().invoke, app, ["doctor", "--json"])
    findings = json.loads(done.stdout)["findings"]
    return [one["text"] for one in findings if one["state"] == "problem"]


def lost(stored, read, path=""):
    """What was stored and is not in what was read. An unknown field is dropped in silence."""
    if isinstance(stored, dict) and isinstance(read, dict):
        parts = (lost(v, read.get(k, ...), f"{path}.{k}") for k, v in stored.items())
    elif isinstance(stored, list) and isinstance(read, list):
        parts = (lost(one, other, path) for one, other in zip(stored, read, strict=True))
    else:
        return set() if stored == read else {path}
    return set().union(*parts)


async def test_the_owner_carries_on_where_the_crash_left_off(chat, folder, home, monkeypatch):
    named = json.loads((folder / "messages.json").read_text())

    async def press(label, on):
        return await chat._step(chat.session.press(label, f"m{named[on]}"))

    assert await problems() == ["A crash left 1 change half written."]
    with SmtpServer() as smtp, monkeypatch.context() as account:
        account.setenv("JOTKEEP_SMTP_URL", smtp.url)
        account.setenv("JOTKEEP_MAIL_PASSWORD", PASSWORD)
        told = await chat.restart()
        for receipt in ("☐ Oil the gate", "☐ Mend the fence", "quote.txt", "Sent to Jo Bell"):
            assert told.count(receipt) == 1
        assert "⏰" not in told
        for old in (path for path in (folder / "vault").rglob("*") if path.is_file()):
            path = old.relative_to(folder / "vault")
            before, now = old.read_bytes(), (chat.vault / path).read_bytes()
            if "jo-bell" not in path.name:  # that draft has just been sent
                assert (now[: len(before)] if path.name in ADDED_TO else now) == before, path
        await press("Send", on="draft")
        await press("Send", on="draft")
        assert [one.rcpt_tos for one in smtp.envelopes] == [
            ["jo@venue.example"],
            ["sam@venue.example"],
        ]
    await chat.restart()
    assert [line for line in chat.entries() if "the gate" in line or "fence" in line] == [
        "[ ] Oil the gate",
        "[ ] Mend the fence",
    ]
    assert [file.read_text() for file in chat.vault.glob("user/files/*.txt")] == [
        "Fence: 400 pounds\n"
    ]
    [gap] = await over_telegram(chat, "lesson: measure twice")  # a redelivery gets no receipt
    assert "between Mon 4 Jan, 08:30" in gap

    await chat.wait_until("10:46")
    assert list(zip(chat.times, chat.received, strict=True)) == [
        ("01-05 10:20", "⏰ Feed the cat"),
        ("01-05 10:30", "⏰ Move the car (was due 10:00)"),
        ("01-05 10:45", "⏰ Call the bank"),
    ]
    assert await press("Done", on="reminder") == "☑ Move the car"
    await chat._step(chat.session.say("4 done", reply_to=f"m{named['briefing']}"))
    assert chat.received == ["☑ Send the tax form"]
    await press("Undo", on="shopping")
    assert "rice" not in str(chat.notes().get("user/lists/shopping.md"))
    assert "Globex" in await chat.say("/proposals")
    await press("Accept", on="proposal")
    for said, answer in (
        ("where's the spare key?", "under the blue pot"),
        ("/who Priya", "Until 2027-01-04: Priya works at Acme"),
        ("/project atlas", "postgres"),
        ("done with the ferns", "next Fri 15 Jan, 18:00"),
        ("send the report by EOD", "Tue 5 Jan, 17:00"),
        ("out of beer", "Left off: beer"),
        ("buy wood filler", "→ Diy"),
        ("packing", "passport"),
    ):
        assert answer in await chat.say(said)
    assert await problems() == []

    # One old button of every sort. Its time may have passed, but it is still understood.
    taps = {
        button["action"]["kind"]: Tap(offer=token, button=position)
        for token, reply in rows(
            home, f"SELECT token, reply FROM offers WHERE id <= {named['draft']}"
        )
        for position, button in enumerate(
            b for row in json.loads(reply).get("buttons", []) for b in row
        )
    }
    taps["erase"] = taps.pop("erase")  # last, since it takes other buttons with it
    for action, tap in taps.items():
        told = await chat._step(chat.session.receive(tap))
        assert told, action
        assert (chat.outcome.parked, "no longer know" in told) == (False, False), action


async def test_doctor_mends_it_before_any_start_has_migrated_it(chat, home):
    version = rows(home, "PRAGMA user_version")
    assert await problems() == ["A crash left 1 change half written."]
    assert rows(home, "PRAGMA user_version") == version
    done = await asyncio.to_thread(CliRunner().invoke, app, ["doctor", "--fix"])
    assert (done.exit_code, await problems()) == (0, [])
    assert "Oil the gate" in (home / "vault/user/inbox.md").read_text()


async def test_every_stored_value_is_read_whole(folder, home):
    tables = rows(home, "SELECT name FROM sqlite_master WHERE type = 'table'")
    assert [name for (name,) in tables if not rows(home, f"SELECT 1 FROM {name}")] == []
    offers = rows(home, "SELECT id FROM offers")
    async with Database.open(home / "state.db"):  # which migrates it
        assert rows(home, "SELECT id FROM offers") == offers
    proposals = json.loads((home / "vault/agent_brain/reviews/proposals.json").read_bytes())
    for place, (shape, query) in STORED.items():
        reader = TypeAdapter(shape)
        texts = [t for (t,) in rows(home, query)] if query else map(json.dumps, proposals[place])
        for text in texts:
            read = json.loads(reader.dump_json(reader.validate_json(text)))
            assert lost(json.loads(text), read) == set(), place
    nudges = {kind for (kind,) in rows(home, "SELECT kind FROM raised WHERE way = 'nudge'")}
    assert set() < nudges <= set(Kind.__members__)


@pytest.mark.parametrize("folder", HOMES, ids=lambda folder: folder.name)
def test_no_field_action_or_value_that_could_be_stored_has_lost_its_name(folder):
    """This holds also those that the home does not happen to have."""
    current = {place: names_in(shape) for place, (shape, _query) in STORED.items()}
    for line in (folder / "names.txt").read_text().splitlines():
        place, _, names = line.partition(": ")
        kept = set(names.split())
        if (folder.name, place) == ("1", "offers"):
            if "do" in kept or names == "date line path text":
                continue  # an action, or a quote of one: see test_old_buttons.py
            kept -= NEVER_ON_A_BUTTON
        assert any(kept <= now for now in current[place]), line


def test_a_home_is_never_made_over():
    with pytest.raises(SystemExit, match="there already"):
        make.main(HOMES[0].name)
