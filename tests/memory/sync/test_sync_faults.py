"""Kills, refusals, no network, and a remote that is not to be trusted."""

import base64
import itertools
import json
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from bot.cli import sync as command
from bot.console import CommandError
from bot.doctor.connections import connection_checks
from bot.doctor.finding import run_checks
from bot.jobs import sync as syncing
from bot.settings import SettingsError, load_settings
from memory.state.marks import Marks
from memory.state.sync_status import take_clashes
from memory.sync import remote as network
from memory.writer import checkout
from tests.dialogue import git
from tests.memory.sync.killed_sync import killed_at


async def test_a_kill_at_each_step_loses_nothing_and_reverts_nothing(chat, clone, sync):
    chat.write("user/a.md", "- first\n")
    laptop = await clone()
    for step in itertools.count(1):
        for machine, name in ((laptop, "laptop"), (chat, "bot")):
            machine.write("user/a.md", f"- {name} {step} ^k{step}\n")
        laptop.write("user/b.md", f"- {step}\n")
        laptop.push()
        was_killed = killed_at(step)
        await chat.bot.writer.keep_outside_edits()
        assert (await sync()).error is None
        laptop.pull()
        assert chat.entries("user/a.md") == [f"bot {step}", f"laptop {step}"]
        assert laptop.read("user/b.md") == f"- {step}\n"
        assert chat.git("status", "--porcelain") == ""
        assert len(await take_clashes(Marks(chat.bot.database))) == 1
        if not was_killed:
            break
    assert step > 8


async def test_a_note_edited_just_before_the_merge_is_written_keeps_the_edit(
    chat, clone, sync, monkeypatch
):
    laptop = await clone()
    laptop.write("user/inbox.md", "# Inbox\n- [ ] theirs\n")
    laptop.push()

    def edit_then_publish(*arguments, publish=checkout.publish):
        chat.write("user/inbox.md", "# Inbox\n- [ ] late\n")
        return publish(*arguments)

    monkeypatch.setattr(checkout, "publish", edit_then_publish)
    await sync()
    laptop.pull()
    assert laptop.read("user/inbox.md") == "# Inbox\n- [ ] theirs\n- [ ] late\n"


async def test_what_must_not_be_written_is_refused_whole(chat, clone, sync):
    laptop = await clone()
    chat.write(".git/info/exclude", "private.md\n")
    chat.write("private.md", "mine\n")
    before = chat.notes()
    for path, cause in (("private.md", "in-the-way"), (".jotkeep-format", "format")):
        laptop.write(path, "2\n")
        laptop.push()
        assert (await sync()).error.cause == cause
    inner = laptop.git("rev-parse", "HEAD:user")
    for name in ("..", ".GIT"):
        listing = f"040000 tree {inner}\t{name}\n"
        tree = subprocess.check_output(
            ["git", "mktree"], cwd=laptop.folder, input=listing, text=True
        )
        commit = laptop.git("commit-tree", "-p", "HEAD", "-m", "Odd", tree.strip())
        laptop.git("push", "--force", "origin", f"{commit}:master")
        assert (await sync()).error.cause == "unsafe-path"
    assert chat.notes() == before


async def test_a_merge_that_the_owner_left_open_is_named_and_nothing_is_pushed(chat, sync, remote):
    await chat.say("call the plumber")
    chat.write(".git/MERGE_HEAD", chat.git("rev-parse", "HEAD"))
    with pytest.raises(CommandError, match=r"middle of a merge.*Finish or abort it"):
        await command.sync(load_settings(), as_json=False)
    assert git(remote, "branch") == ""


async def test_a_refusal_is_told_once_and_being_offline_never(
    chat, sync, remote, monkeypatch, capsys
):
    hook = remote / "hooks/pre-receive"
    hook.write_text("#!/bin/sh\necho master is protected; exit 1\n")
    hook.chmod(0o755)
    with pytest.raises(CommandError, match=r"declined the push.*master is protected"):
        await command.sync(load_settings(), as_json=False)
    remote.rename(remote.with_name("gone"))
    await chat.restart()
    assert "There is no such repository" in await chat.wait_until("08:35")
    assert await chat.wait_until("08:45") == ""

    monkeypatch.setenv("JOTKEEP_REMOTE", "git@host.invalid:vault.git")
    monkeypatch.setenv("GIT_SSH_COMMAND", "echo 'ssh: Network is unreachable' >&2; false")
    await command.sync(load_settings(), as_json=True)
    assert json.loads(capsys.readouterr().out)["state"] == "offline"
    assert await chat.restart("08:50") + await chat.wait_until("08:55") == ""
    assert "offline" in await syncing.sync_status(chat.bot, chat.bot.settings.remote_address)


async def test_a_remote_that_hangs_holds_up_nothing_and_is_given_up(chat, sync, monkeypatch):
    await chat.say("remind me to move the car at 9")
    monkeypatch.setenv("JOTKEEP_REMOTE", "git@host.invalid:vault.git")
    monkeypatch.setenv("GIT_SSH_COMMAND", "sleep 600; false")
    monkeypatch.setattr(syncing, "WAIT_SECONDS", 0)
    await chat.restart()
    assert "Move the car" in await chat.wait_until("09:00")
    assert await chat.bot.lock("sync").is_held()
    await chat.bot.stop_background()
    monkeypatch.setattr(network, "ANSWER_SECONDS", 0.05)
    assert (await sync()).error.cause == "offline"


async def test_a_checked_out_folder_of_notes_is_pulled_and_the_push_explained(
    chat, clone, sync, monkeypatch, tmp_path
):
    folder = tmp_path / "notes"
    git(tmp_path, "init", "--quiet", "notes")
    (folder / "old.md").write_text("# Old\n")
    git(folder, "add", ".")
    git(folder, "-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "-m", "Mine")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JOTKEEP_REMOTE", "notes")
    assert (await sync()).error.cause == "checked-out"
    assert "old.md" in chat.read(".jotkeep-inherited")
    git(folder, "config", "receive.denyCurrentBranch", "updateInstead")
    assert (await sync()).error is None
    assert (folder / "user/inbox.md").exists()


async def test_an_origin_alone_turns_nothing_on(chat, remote, capsys):
    chat.git("remote", "add", "origin", str(remote))
    await chat.wait_until("08:40")
    await command.sync(load_settings(), as_json=False)
    assert "Sync is off" in capsys.readouterr().out
    assert git(remote, "for-each-ref") == ""


@pytest.mark.parametrize(
    "typed",
    [
        "--upload-pack=x",
        "ext::sh -c x",
        "ssh://-oProxyCommand=x/a",
        "ftp://a/b",
        "https://a:hunter2/x@b/c",
        "a:hunter2@b:c",
    ],
)
def test_what_git_would_misread_is_refused_without_being_quoted(home, monkeypatch, typed):
    monkeypatch.setenv("JOTKEEP_REMOTE", typed)
    with pytest.raises(SettingsError, match="JOTKEEP_REMOTE") as refused:
        load_settings()
    assert typed not in str(refused.value)


@pytest.mark.parametrize("login", ["alex:s3cret%2Fs3cret", "s3cret_s3cret_token"])
async def test_credentials_reach_the_server_and_nothing_else(home, monkeypatch, login):
    logins, command_lines = [], []

    class Refusing(BaseHTTPRequestHandler):
        def do_GET(self):
            logins.append(base64.b64decode(self.headers.get("Authorization", "")[6:]).decode())
            self.send_response(401)
            self.send_header("WWW-Authenticate", "Basic")
            self.end_headers()

    def start(*arguments, run=network.asyncio.create_subprocess_exec, **options):
        command_lines.append(arguments)
        return run(*arguments, **options)

    monkeypatch.setattr(network.asyncio, "create_subprocess_exec", start)
    with HTTPServer(("127.0.0.1", 0), Refusing) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("JOTKEEP_REMOTE", f"http://{login}@127.0.0.1:{server.server_port}/v.git")
        settings = load_settings()
        (finding,) = await run_checks(connection_checks(settings, "remote"))
        server.shutdown()

    assert logins[-1].removesuffix(":") == login.replace("%2F", "/")
    assert "does not accept the key" in finding.text
    assert "s3cret" not in f"{finding} {command_lines} {settings.without_secrets(logins[-1])}"
