import datetime as dt
import json
import os
import sqlite3
from contextlib import closing

import pytest

from bot.channels.terminal.session import Session
from bot.doctor import connections, models
from bot.settings import load_settings
from bot.wiring import open_bot
from heartbeat.clock import StandingClock, SystemClock
from tests.dialogue import git
from tests.standins.files import calendar
from tests.standins.openai import Answer, Failure
from tests.standins.screenpipe import ScreenpipeStandIn


@pytest.fixture(autouse=True)
def one_encoder(loaded_encoder, monkeypatch):
    """Loading it anew would take most of each test's time."""
    monkeypatch.setattr(models, "Encoder", lambda _model: loaded_encoder)


@pytest.fixture
async def vault(home):
    async with open_bot(load_settings(), SystemClock()):
        pass
    return home / "vault"


@pytest.fixture
def doctor(command):
    async def doctor(*flags):
        done = await command("doctor", "--json", *flags)
        report = json.loads(done.stdout)
        assert "SECRET" not in done.output
        problems = [one for one in report["findings"] if one["state"] == "problem"]
        assert all(one["advice"] for one in problems)
        assert (done.exit_code, report["ok"]) == (int(bool(problems)), not problems)
        return "\n".join(
            [*(f"{one['check']}: {one['text']}" for one in problems), *report["fixed"]]
        )

    return doctor


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mode) for path in files}


def left_long_ago(path):
    path.write_text("")
    os.utime(path, (0, 0))


def execute(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(sql)


async def test_it_does_not_even_make_a_home(command, home):
    done = await command("doctor", "--fix")
    assert (done.exit_code, home.exists()) == (0, False)
    assert done.output.endswith("All is well.\n")


async def test_settings_that_do_not_load_are_explained(doctor, config):
    config.write_text('telegram_bot_token = "SECRET"\nlocale = "klingon"\n')
    config.chmod(0o644)
    found = await doctor()
    for fault in ("TELEGRAM_BOT_TOKEN: it should", "“klingon” is not", "open to other users"):
        assert fault in found


async def test_safe_faults_are_mended_only_on_request(doctor, vault, home, config):
    config.write_text("")
    config.chmod(0o644)
    (home / "index.db").write_bytes(b"no database" * 99)
    (vault / "HEARTBEAT.md").write_text("- Briefing: 06:15\n")
    git(vault, "-c", "user.name=me", "-c", "user.email=me@example.org", "commit", "-am", "Earlier")
    (vault / "HEARTBEAT.md").unlink()
    (vault / ".jotkeep-format").unlink()
    (vault / "mine.md").write_text("Typed by hand\n")
    left_long_ago(vault / "user/.inbox.md.jotkeep-new")
    (vault / "user/.fresh.md.jotkeep-new").write_text("a running bot's")
    left_long_ago(vault / ".git/index.lock")
    before = snapshot(home)
    assert len((await doctor()).splitlines()) == 6
    assert snapshot(home) == before

    assert "Removed the stale .git/index.lock" in await doctor("--fix")
    assert await doctor() == ""
    assert (vault / "HEARTBEAT.md").read_text() == "- Briefing: 06:15\n"
    assert git(vault, "status", "--porcelain").split() == ["??", "user/.fresh.md.jotkeep-new"]


async def test_what_only_the_owner_can_mend_is_located_and_left_alone(doctor, command, vault):
    notes = {
        "header.md": "---\ntitle: a: b\n---\n",
        "merged.md": "a\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> theirs\n",
        "about-git.md": "```\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n```\n",
        "locked.md": "",
        "user/inbox.md": "# Inbox\n- [ ] Pay 📅 2027-02-31\n",
        "HEARTBEAT.md": "- Briefing: \x1b[2Jwhenever\n",
        "agent_brain/identity/USER.md": "- Time zone: Narnia\n",
        "agent_brain/identity/SOUL.md": "## Rules\n- Be brief · Confidence: total\n",
    }
    for path, text in notes.items():
        (vault / path).write_text(text)
    (vault / "locked.md").chmod(0o444)
    (vault / "gone.md").symlink_to("nowhere")
    (vault / ".git/MERGE_HEAD").write_text(git(vault, "rev-parse", "HEAD"))
    before = snapshot(vault)
    found = await doctor("--fix")
    assert [line.split(": ")[1] for line in found.splitlines()] == [
        "The vault is in the middle of a merge. Commits wait.",
        *("gone.md", "header.md:1", "locked.md", "merged.md:2", "user/inbox.md:2"),
        *("agent_brain/identity/USER.md:1", "HEARTBEAT.md:1", "agent_brain/identity/SOUL.md:2"),
    ]
    assert snapshot(vault) == before
    assert "\x1b" not in (await command("doctor")).output


async def test_what_a_newer_jotkeep_wrote_is_not_touched(doctor, vault, home):
    (vault / ".jotkeep-format").write_text("99\n")
    (vault / "mine.md").write_text("new\n")
    before = snapshot(vault)
    assert await doctor("--fix") == "vault: A newer jotkeep wrote this vault."
    assert snapshot(vault) == before
    execute(home / "state.db", "PRAGMA user_version = 999")
    assert "state.db: A newer jotkeep" in await doctor()


async def test_parked_messages_damage_no_git_and_no_room(doctor, vault, home, monkeypatch):
    parked = "'cli', '{}', datetime('now') || '+00:00', 'parked'"
    columns = "channel, incoming, received_at, state"
    execute(home / "state.db", f"INSERT INTO inbox ({columns}) VALUES ({parked})")
    assert "1 parked message" in await doctor()
    (home / "state.db").write_bytes((home / "state.db").read_bytes()[:6000])
    monkeypatch.setenv("PATH", str(home))
    monkeypatch.setattr("bot.doctor.home._LEAST_FREE_MB", 2**40)
    found = await doctor("--fix")
    for fault in ("Made a new state.db", "git is not installed", "MB are free"):
        assert fault in found


@pytest.mark.pitfall("A server that truncates prompts goes unnoticed.")
async def test_every_connection_sound_and_then_broken(
    command, doctor, telegram, ollama, mail, vault, tmp_path, monkeypatch
):
    smtp, imap = mail
    (tmp_path / "me.ics").write_text(calendar())
    telegram.owner.says("for the running bot")
    async with ScreenpipeStandIn() as screenpipe:
        for name, value in {
            "TELEGRAM_BOT_TOKEN": telegram.token,
            "JOTKEEP_MODEL": "llama",
            "OPENAI_BASE_URL": ollama.url,
            "JOTKEEP_MAIL_FROM": smtp.user,
            "JOTKEEP_SMTP_URL": smtp.url,
            "JOTKEEP_IMAP_URL": imap.url,
            "JOTKEEP_MAIL_PASSWORD": smtp.password,
            "JOTKEEP_CALENDARS": tmp_path / "me.ics",
            "JOTKEEP_REPOSITORIES": vault,
            "SCREENPIPE_URL": screenpipe.url,
            "SCREENPIPE_TOKEN": screenpipe.token,
        }.items():
            monkeypatch.setenv(name, str(value))
        assert await doctor() == ""

        telegram.webhook, ollama.context = True, 1024
        monkeypatch.delenv("JOTKEEP_MAIL_PASSWORD")
        monkeypatch.setenv("JOTKEEP_CALENDARS", f"{ollama.url}/SECRET.ics")
        monkeypatch.setenv("JOTKEEP_REPOSITORIES", str(tmp_path))
        monkeypatch.setenv("SCREENPIPE_TOKEN", "another-SECRET")
        broken = [line.partition(":")[0] for line in (await doctor("--fix")).splitlines()]
    assert broken == ["telegram", "model", "smtp", "imap", "calendar", "screenpipe", "repository"]
    assert {call.method for call in telegram.calls} == {"getMe", "getWebhookInfo"}
    assert smtp.envelopes == []


async def test_a_models_trouble_is_named(doctor, ollama, monkeypatch):
    monkeypatch.setenv("JOTKEEP_MODEL", ollama.model)
    monkeypatch.setenv("OPENAI_BASE_URL", ollama.url)
    ollama.otherwise = Answer("", finish_reason="length")
    assert "reached its token limit" in await doctor()
    ollama.otherwise = Failure(403, "The model is blocked at the project level.")
    assert "not a model that this key may use" in await doctor()


async def test_a_server_that_never_answers_is_given_up_on(doctor, telegram, monkeypatch):
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", telegram.token)
    monkeypatch.setattr(connections, "SECONDS", 0.2)
    telegram.stall("getMe")
    assert await doctor() == "telegram: It did not answer in time."


async def test_a_change_cut_short_is_finished_and_not_thrown_away(doctor, vault, monkeypatch):
    async def killed(_record):
        raise InterruptedError

    async with open_bot(load_settings(), SystemClock()) as bot:
        monkeypatch.setattr(bot.writer, "_write", killed)
        with pytest.raises(InterruptedError):
            async with bot.writer.changing() as editor:
                editor.add("user/inbox.md", "[ ] Call Sam")
    os.utime(vault / "user/.inbox.md.jotkeep-new", (0, 0))
    assert "1 change half written" in await doctor()
    await doctor("--fix")
    assert await doctor() == ""
    assert (vault / "user/inbox.md").read_text().count("Call Sam") == 1


async def test_notes_can_be_exported_past_a_damaged_database(chat, command, home):
    await chat.say("the spare key is under the pot")
    await chat.close()
    (home / "state.db").write_bytes(b"junk" * 1000)
    done = await command("export")
    assert done.exit_code == 0
    assert "The spare key is under the pot" in done.output


async def test_a_clock_that_was_ahead_is_seen_until_a_start_has_followed_it(home, doctor):
    async def start(clock):
        async with open_bot(load_settings(), clock) as bot:
            await Session(bot).tick()

    await start(SystemClock())
    await start(StandingClock(SystemClock().now() + dt.timedelta(days=30)))
    assert "clock: The bot last ran at" in await doctor()
    await start(SystemClock())
    assert await doctor() == ""


async def test_a_conflict_copy_and_a_linked_note_are_seen(vault, doctor, tmp_path):
    (vault / "user/inbox (conflicted copy).md").write_text("- [ ] Wax the skis\n")
    (tmp_path / "diary.md").write_text("Dear diary\n")
    (vault / "user/diary.md").symlink_to(tmp_path / "diary.md")
    (vault / "user/mine.local").mkdir()
    (vault / "user/mine.local/.gitignore").write_text("*\n")
    (vault / "user/mine.local/plans.md").write_text("- Sail\n")
    (vault / "user/mine.local/diary.md").symlink_to(tmp_path / "diary.md")
    found = await doctor("--fix")
    assert ".local" not in found
    assert "git: user/diary.md: it is not kept in the history" in found
    assert "vault: user/inbox (conflicted copy).md: it is a conflict copy of user/inbox.md" in found
