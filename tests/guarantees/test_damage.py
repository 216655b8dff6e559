"""With a damaged home each command recovers or says what to do, and doing that loses no message."""

import asyncio
import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from bot.channel import Terminal, WaitingError
from bot.doctor import databases
from bot.service import serve
from handlers.wording.language import Controls
from memory.state.database import Database
from tests.dialogue import git
from tests.guarantees import damage
from tests.process import JOTKEEP, eventually

WAYS_IN = {
    "ferns": (("say", "todo: water the ferns"), ""),
    "gate": (("chat",), "todo: oil the gate\n"),
    "fence": (("chat", "--json"), '{"text": "todo: mend the fence"}\n'),
    "tap": (("run",), "todo: fix the tap\n"),
}
CORRUPTIONS = [damage.fill_with_garbage, damage.truncate, damage.spoil_the_middle]
ADVICE = "`jotkeep doctor --fix`"


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture
def used(home, jotkeep):
    jotkeep("say", "note: the boiler is a Vaillant. todo: call the plumber")
    return home


def talk_in_every_way(jotkeep):
    return {word: jotkeep(*command, typed=typed) for word, (command, typed) in WAYS_IN.items()}


def times_kept(word, home):
    """In the inbox, and in the log."""
    logs = "".join(log.read_text() for log in home.glob("vault/logs/2*.md"))
    inbox = (home / "vault/user/inbox.md").read_text()
    return inbox.count(f"the {word}"), len(re.findall(f"me: todo: .* the {word}", logs))


@pytest.mark.parametrize("harm", [damage.delete, *CORRUPTIONS])
def test_the_index_is_built_again_by_whatever_needs_it(used, jotkeep, harm):
    jotkeep("index")
    sound = (used / "index.db").read_bytes()
    for command in (("search", "boiler"), ("say", "what is the boiler?"), ("doctor", "--fix")):
        (used / "index.db").write_bytes(sound)
        harm(used / "index.db")
        done = jotkeep(*command)
        assert done.status == 0
        assert ("All is well" if "doctor" in command else "Vaillant") in done.said


@pytest.mark.parametrize("harm", CORRUPTIONS)
def test_a_damaged_state_is_named_by_every_command_and_mended_as_they_say(used, jotkeep, harm):
    harm(used / "state.db")
    answers = talk_in_every_way(jotkeep)
    for done in (*answers.values(), jotkeep("status"), jotkeep("doctor")):
        assert ADVICE in done.said
    assert re.search(f"Vaillant|{ADVICE}", jotkeep("search", "boiler").said)

    assert jotkeep("doctor", "--fix").status == 0
    assert "☐ Sweep up" in jotkeep("say", "todo: sweep up").said
    for word, done in answers.items():
        was_taken = "Your message is waiting" in done.said
        assert times_kept(word, used) == (was_taken, was_taken)


class Listening(Terminal):
    controls = Controls()

    async def listen(self):
        await asyncio.Event().wait()


@pytest.mark.parametrize("table", ["journal_by_state", "offers", "outbox"])
async def test_a_message_that_waits_in_a_damaged_state_is_filed_after_the_repair(chat, home, table):
    await chat.say("todo: call the plumber")
    await chat.bot.marks.set("telegram:owner", "1001")
    await damage.spoil_while_open(chat.bot.database, table)
    with pytest.raises(WaitingError, match=ADVICE):
        await chat.say("todo: oil the gate")

    [finding] = databases.state(home, chat.bot.settings, running=True)
    assert finding.fix is None
    await chat.close()
    [finding] = databases.state(home, chat.bot.settings, running=False)
    await finding.fix.apply()
    assert await chat.restart() == "☐ Oil the gate"
    assert times_kept("gate", home) == (1, 1)
    assert await chat.bot.marks.get("telegram:owner") == "1001"


async def test_damage_that_keeps_reminders_from_ringing_is_told_unasked(chat, monkeypatch):
    await chat.say("remind me to move the car at 9")
    await damage.spoil_while_open(chat.bot.database, "reminders")
    monkeypatch.setattr("heartbeat.clock.TICK_SECONDS", 0.05)
    platform, stop = Listening([]), asyncio.Event()
    serving = asyncio.create_task(serve(chat.bot, [platform], stop))
    await eventually(lambda: platform.unread)
    stop.set()
    await asyncio.wait_for(serving, 60)
    [told] = platform.unread
    assert ADVICE in told.text


async def test_a_state_deleted_under_the_bot_is_told_once_and_harms_no_other_process(chat, home):
    await chat.say("todo: call the plumber")
    damage.delete(home / "state.db")
    async with Database.open(home / "state.db") as others:
        await others.run("INSERT INTO seen VALUES ('by another process')")
        assert "Restart me" in await chat.say("todo: oil the gate")
        assert await chat.say("todo: fix the tap") == "☐ Fix the tap"
        await chat.close()
    assert await chat.restart() == ""
    assert await chat.bot.inbox.has_seen("by another process")
    assert times_kept("gate", home) == times_kept("tap", home) == (1, 1)


@pytest.mark.parametrize("harm", [damage.delete, damage.fill_with_garbage])
def test_a_log_that_belongs_to_no_database_is_passed_over(used, jotkeep, harm):
    state, log = used / "state.db", used / "state.db-wal"
    with closing(sqlite3.connect(state, isolation_level=None)) as killed:
        killed.execute("UPDATE inbox SET state = 'waiting'")
        left = log.read_bytes()
        killed.execute("UPDATE inbox SET state = 'done'")
    log.write_bytes(left)
    harm(state if harm is damage.delete else log)
    assert jotkeep("doctor").status == 0
    assert jotkeep("say", "todo: oil the gate").said == "☐ Oil the gate\n"
    assert times_kept("plumber", used)[0] == 1


def abort(command, vault):
    git(vault, command, "--abort")


def finish(command, vault):
    inbox = vault / "user/inbox.md"
    inbox.write_text(re.sub(r"(?m)^[<=>]{7}.*\n", "", inbox.read_text()))
    git(vault, "add", "--all")
    git(vault, *damage.AS_THE_OWNER, "-c", "core.editor=true", command, "--continue")


@pytest.mark.parametrize(
    ("command", "end"), [("merge", finish), ("rebase", abort), ("cherry-pick", abort)]
)
def test_what_is_filed_among_conflict_markers_outlives_the_merge(used, jotkeep, command, end):
    vault = used / "vault"
    damage.stop_halfway(command, vault)
    assert "Finish or abort it" in talk_in_every_way(jotkeep)["ferns"].said
    assert "ferns" in jotkeep("search", "ferns").said
    assert re.search("Commits waiting +4", jotkeep("status").said)
    assert f"{command} --abort" in jotkeep("doctor").said

    end(command, vault)
    assert jotkeep("doctor", "--fix").status == 0
    assert [times_kept(word, used) for word in WAYS_IN] == [(1, 1)] * len(WAYS_IN)
    assert jotkeep("say", "/undo").said == "↩ Undone\nRemoved: Fix the tap\n"
    assert git(vault, "status", "--porcelain") == ""


@pytest.mark.skipif(
    os.geteuid() == 0 and not shutil.which("setpriv"), reason="root writes anywhere"
)
def test_a_message_for_a_read_only_vault_waits_until_it_can_be_written(used, jotkeep):
    as_a_user = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    subprocess.run(["chmod", "-R", "a-w", used / "vault"], check=True)
    command = [*as_a_user, JOTKEEP, "say", "todo: oil the gate"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert re.fullmatch(r".*permission denied\. Your message is waiting.*\n", done.stderr)
    assert "chmod -R u+w" in jotkeep("doctor").said

    subprocess.run(["chmod", "-R", "u+w", used / "vault"], check=True)
    assert "☐ Oil the gate" in jotkeep("chat").said
    assert times_kept("gate", used) == (1, 1)
