"""Forget means gone: from every byte under the home, and from every object of git's."""

import os
import subprocess

import pytest

from bot.jobs.sync import sync_now
from bot.settings import load_settings
from memory.forget import rewrite
from memory.writer.objects import Objects
from tests.dialogue import git

NOTES = "user/notes/2027-01.md"
OLD, NEW = "the cottage address is 12 Quokka Road", "the cottage address is 7 Wombat Lane"
AS_OWNER = ("-c", "user.name=Alex", "-c", "user.email=alex@example.org")
FROM_HISTORY = "It goes from the vault's git history too."


def objects_of(repository):
    every = ["git", "cat-file", "--batch-all-objects", "--batch"]
    return subprocess.run(every, cwd=repository, capture_output=True, check=True).stdout.lower()


def holding(chat, *words, in_git=True):
    home = chat.bot.settings.home
    files = [file for file in home.rglob("*") if file.is_file()]
    files = [file for file in files if in_git or ".git" not in file.parts]
    places = {str(f.relative_to(home)): (f.name.encode() + f.read_bytes()).lower() for f in files}
    if in_git:
        chat.git("fsck", "--strict")
        places["git's objects"] = objects_of(chat.vault)
    return [(w, place) for w in words for place in places if w.lower().encode() in places[place]]


async def forget(chat, request="/forget cottage address"):
    question = await chat.say(request)
    return question, await chat.press("Forget")


async def edited(chat):
    await chat.say(f"out of rice. {OLD}", name="a")
    await chat.say(f"out of rice. {NEW}", name="a", edited=True)


async def retyped(chat):
    await chat.say(OLD)
    await chat.press("Undo")
    await chat.say(NEW)


async def moved_and_corrected(chat):
    await chat.say(OLD)
    await chat.say("that's an idea")
    await chat.say("no, 7 Wombat Lane not 12 Quokka Road")


async def reworded_by_hand(chat):
    await chat.say(OLD)
    await chat.say("where is the cottage?")
    chat.edit(NOTES, "12 Quokka Road", "7 Wombat Lane")
    await chat.wait_until("09:00")


async def written_and_reworded_in_utf16(chat):
    for text in (OLD, NEW):
        chat.write("user/hand made é.md", f"# Ours\r\n\r\n- {text}\r\n- Oak\r\n".encode("utf-16"))
        await chat.bot.writer.keep_outside_edits()
        await chat.say("where is the cottage?")


@pytest.mark.parametrize(
    "happened",
    [edited, retyped, moved_and_corrected, reworded_by_hand, written_and_reworded_in_utf16],
)
async def test_every_version_goes_though_only_the_last_is_named(chat, happened):
    await chat.say("call the plumber")
    await happened(chat)
    question, receipt = await forget(chat, "/forget Wombat Lane")
    assert "Quokka" in question
    assert FROM_HISTORY in question
    assert FROM_HISTORY in receipt
    assert holding(chat, "quokka", "wombat", "q\0u\0o\0k", "w\0o\0m\0b") == []
    assert chat.entries() == ["[ ] Call the plumber"]
    assert chat.git("status", "--porcelain") == ""


async def test_it_leaves_what_is_kept_against_an_editors_saves(chat):
    await chat.say("call the plumber")
    await chat.say(OLD)
    with (chat.vault / NOTES).open("a"), (chat.vault / "user/inbox.md").open("a") as inbox:
        assert "Notes" in await chat.say("the spare key is under the blue pot")
        await chat.say("call the roofer")
        assert any("displaced" in place for _, place in holding(chat, "quokka"))
        await forget(chat)
        assert holding(chat, "quokka") == []
        inbox.write("- [ ] By hand\n")
    await chat.restart()
    assert holding(chat, "quokka") == []
    assert {"[ ] By hand", "[ ] Call the plumber", "[ ] Call the roofer"} == set(chat.entries())


async def test_a_conflict_copy_that_holds_it_is_named(chat):
    await chat.say(OLD)
    chat.write("user/notes/2027-01 (conflicted copy).md", chat.read(NOTES))
    await chat.restart()
    for told in await forget(chat):
        assert "2027-01 (conflicted copy).md" in told


@pytest.mark.parametrize("words", ["passport", "XK99231"])
async def test_a_file_goes_with_its_digest_also_after_undo(chat, tmp_path, words):
    (tmp_path / "passport.txt").write_text("Number XK99231, issued in Quokkaville\n")
    await chat.say("", file=tmp_path / "passport.txt")
    await chat.press("Undo")
    source = "- 2027-01-04 Source: [[user/files/2027-01-04-passport.txt]] · sha256 ab ^dig001\n"
    chat.write("agent_brain/documents/doc.passport.md", f"{source}- From Quokkaville ^dig002\n")
    await chat.wait_until("09:00")
    await chat.say("where was XK99231 issued?")
    (chat.bot.settings.home / "damaged-state.db").write_text("passport")
    await forget(chat, f"/forget {words}")
    assert holding(chat, "passport", "XK99231", "quokka") == []


async def test_names_headings_checks_and_commit_messages_go(chat):
    await chat.say("Marcus has lupus")
    chat.write("user/health.md", "# Health\n\n## Marcus\n\n- Flu jab\n")
    chat.write("user/marcus-visits.md", "# Visits\n\nHe came in May.\n")
    chat.write("user/trip.md", "- Pack, see [[marcus-visits|the visits]]\n")
    chat.write("HEARTBEAT.md", chat.read("HEARTBEAT.md") + "- Has Marcus rung?\n")
    chat.write("user/guests.csv", "name\nMarcus\n")
    chat.git("add", "*.md")
    chat.git(*AS_OWNER, "commit", "-m", "Tidy up\n\nAlso about Marcus.")
    question, _receipt = await forget(chat, "/forget Marcus")
    assert "All of user/marcus-visits.md" in question
    assert "Out of my reach: user/guests.csv, this chat" in question
    (chat.vault / "user/guests.csv").unlink()
    assert holding(chat, "lupus", "came in May") == []
    assert b"marcus" not in objects_of(chat.vault)
    assert chat.read("user/health.md") == "# Health\n\n## (forgotten)\n\n- Flu jab\n"
    assert chat.read("user/trip.md") == "- Pack, see the visits\n"
    assert "Tidy up" in chat.git("log", "--format=%s")


async def test_what_is_only_in_history_is_found_there(chat):
    for content in (f"- {OLD}\n- Oak\n", "- Oak\n"):
        chat.write("user/old.md", content)
        await chat.bot.writer.keep_outside_edits()
    chat.write("user/recent.md", f"- {NEW}\n- Ash\n")
    await chat.bot.writer.keep_outside_edits()
    chat.write("user/recent.md", "- Ash\n")
    assert f"Earlier: {OLD}" in (await forget(chat))[0]
    assert holding(chat, "quokka", "wombat") == []


async def test_nothing_else_in_the_repository_changes(chat):
    chat.write("user/mine.md", "one\n")
    chat.git("add", ".")
    chat.git(*AS_OWNER, "commit", "-m", "Mine", "--date=2020-02-03T04:05:06+05:30")
    chat.git("tag", "early")
    chat.write("user/mine.md", "stashed\n")
    chat.git(*AS_OWNER, "stash")
    chat.git("remote", "add", "origin", "/nowhere")
    await chat.say(f"call the plumber. {OLD}")
    chat.write("photo.bin", bytes(range(256)))
    chat.git("add", "photo.bin")
    chat.git(
        *AS_OWNER, "commit", "-m", "A photo\n\nWith a body", "--date=2021-02-03T04:05:06-08:00"
    )
    chat.git("reset", "--soft", "HEAD")  # leaves an ORIG_HEAD
    chat.git("gc", "--quiet")
    chat.write(".git/hooks/reference-transaction", "#!/bin/sh\nexit 1\n")
    (chat.vault / ".git/hooks/reference-transaction").chmod(0o755)
    await chat.say("/forget cottage address")
    chat.write("user/mine.md", "staged\n")
    chat.git("add", "user/mine.md")
    chat.write("user/mine.md", "not staged\n")

    def facts(tip):
        log = chat.git("log", "--format=%an %ae %aI %cn %ce %cI %B", tip)
        others = chat.git("log", "--format=", "--raw", tip, "--", ":!logs", f":!{NOTES}")
        kept = chat.git("stash", "list", "--format=%H"), chat.git("rev-parse", "early")
        return (
            log,
            others,
            kept,
            chat.read(".git/config"),
            chat.git("diff"),
            chat.git("diff", "--cached"),
        )

    before = facts("HEAD")
    assert FROM_HISTORY in await chat.press("Forget")
    assert facts("HEAD~") == before
    assert holding(chat, "quokka") == []
    assert chat.git("merge-base", "early", "HEAD") == chat.git("rev-parse", "early")
    assert "me: call the plumber. (forgotten)" in chat.git("show", "HEAD~3:logs/2027-01-04.md")


@pytest.mark.parametrize(
    ("commands", "named"),
    [
        (["branch mine", "tag -a -m x v1"], "your branch mine, your tag v1"),
        (["rm -q --cached CLAUDE.md", "stash"], "your stash"),
        (["worktree add --detach ../../other"], "your worktree"),
        (["init --bare ../../r", "remote add origin ../../r", "push origin HEAD"], "remote origin"),
    ],
)
async def test_history_that_the_owner_built_on_stays_and_is_named(chat, commands, named):
    await chat.say(OLD)
    for command in commands:
        chat.git(*AS_OWNER, *command.split())
    built_on = chat.git("rev-parse", "HEAD")
    await chat.say(NEW)
    for text in await forget(chat):
        assert named in text
        assert FROM_HISTORY not in text
    assert chat.git("merge-base", built_on, "HEAD") == built_on
    assert holding(chat, "wombat") == holding(chat, "quokka", in_git=False) == []


async def test_sync_goes_on_and_pushes_nothing_that_was_forgotten(chat, tmp_path, monkeypatch):
    await chat.say("the boat is moored at Quokka Quay")
    git(tmp_path, "init", "--quiet", "--bare", "remote.git")
    monkeypatch.setenv("JOTKEEP_REMOTE", str(tmp_path / "remote.git"))
    address = load_settings().remote_address
    await sync_now(chat.bot, address)
    await chat.say(NEW)
    assert FROM_HISTORY in (await forget(chat))[0]
    assert (await sync_now(chat.bot, address)).error is None
    assert b"wombat" not in objects_of(tmp_path / "remote.git")

    chat.git("update-ref", "-d", chat.git("for-each-ref", "--format=%(refname)", "refs/jotkeep"))
    assert "the remote and its clones" in (await forget(chat, "/forget boat"))[0]  # as upgraded
    assert (await sync_now(chat.bot, address)).error is None
    assert git(tmp_path / "remote.git", "rev-parse", "HEAD") == chat.git("rev-parse", "HEAD")


async def test_a_repository_around_the_vault_is_named_and_left_alone(chat, tmp_path):
    await chat.say(OLD)
    (chat.vault / ".git").rename(tmp_path / "aside")
    for command in ("init", f"add {chat.vault}", "commit -m all"):
        git(tmp_path, *AS_OWNER, *command.split())
    (tmp_path / "aside").rename(chat.vault / ".git")
    head = git(tmp_path, "rev-parse", "HEAD")
    assert f"Out of my reach: the git history of {tmp_path}" in (await forget(chat))[0]
    assert git(tmp_path, "rev-parse", "HEAD") == head
    assert holding(chat, "quokka") == []


async def test_without_git_the_history_waits_for_it(chat, monkeypatch):
    await retyped(chat)
    with monkeypatch.context() as bare:
        bare.setenv("PATH", os.devnull)
        await chat.restart()
        for text in await forget(chat, "/forget wombat"):
            assert "until git is installed" in text
        assert holding(chat, "quokka", "wombat", in_git=False) == []
    await chat.restart()
    assert holding(chat, "quokka", "wombat") == []


async def test_in_a_merge_it_waits_and_an_abort_brings_nothing_back(chat):
    chat.git("branch", "side")
    chat.git(
        "update-ref",
        "refs/heads/side",
        chat.git(*AS_OWNER, "commit-tree", "-p", "side", "-m", "x", "side^{tree}"),
    )
    await chat.say(OLD)
    chat.git(*AS_OWNER, "merge", "--no-commit", "side")
    await chat.say("call the plumber")
    assert "until your merge or rebase is over" in (await forget(chat))[0]
    chat.git("reset", "--hard")
    await chat.wait_until("08:31")
    assert holding(chat, "quokka") == []
    assert chat.entries() == ["[ ] Call the plumber"]


@pytest.mark.parametrize("step", ["fast-export", "update-ref", "reflog", "--window=0", "prune"])
async def test_a_rewrite_that_is_cut_short_is_finished_at_the_next_start(chat, monkeypatch, step):
    def dying(objects, *arguments, **options):
        if step in arguments:
            raise SystemError
        return usual(objects, *arguments, **options)

    usual = Objects.git
    await chat.say(OLD)
    with monkeypatch.context() as patch:
        patch.setattr(Objects, "git", dying)
        with pytest.raises(SystemError):
            await forget(chat)
    chat.git("fsck", "--strict")
    for left in ("jotkeep-busy", "logs/HEAD.lock") if step == "reflog" else ():
        chat.write(f".git/{left}", "")
    await chat.restart()
    assert holding(chat, "quokka") == []


async def test_a_message_that_is_committed_during_the_rewrite_is_kept(chat, monkeypatch):
    def prepare(self):
        usual(self)
        chat.write("user/late.md", "- Late\n")
        chat.git("add", ".")
        chat.git(*AS_OWNER, "commit", "-m", "Late")

    usual = rewrite._Rewrite.prepare
    monkeypatch.setattr(rewrite._Rewrite, "prepare", prepare)
    await chat.say(OLD)
    await forget(chat)
    assert chat.git("log", "-2", "--format=%s").split() == ["Late", "Forget"]
    assert holding(chat, "quokka") == []


async def test_a_line_that_only_opens_like_the_last_contact_is_forgotten_too(chat):
    chat.write(NOTES, "# Notes\n\n- 2027-01-02 Last contact lenses came from Quokka Optics\n")
    chat.write("logs/2027-01-02.md", "- 09:00 me: last contact lenses came from Quokka Optics\n")
    await chat.bot.writer.keep_outside_edits()
    await chat.say("where did the contact lenses come from?")
    await forget(chat, "/forget contact lenses")
    assert holding(chat, "Quokka") == []


async def test_a_conflict_that_waits_for_the_morning_does_not_quote_what_was_forgotten(
    chat, tmp_path, monkeypatch
):
    await chat.say("the safe is behind the mirror")
    git(tmp_path, "init", "--quiet", "--bare", "remote.git")
    monkeypatch.setenv("JOTKEEP_REMOTE", str(tmp_path / "remote.git"))
    await chat.restart(at="23:00")
    address, path = load_settings().remote_address, "user/notes/2027-01.md"
    await sync_now(chat.bot, address)
    git(tmp_path, "clone", "--quiet", "remote.git", "laptop")
    (tmp_path / "laptop" / path).write_text(chat.read(path).replace("mirror", "mirror, top shelf"))
    git(tmp_path / "laptop", "-c", "user.name=A", "-c", "user.email=a@b.c", "commit", "-am", "x")
    git(tmp_path / "laptop", "push", "--quiet")
    chat.edit(path, "mirror", "mirror, low shelf")
    assert (await sync_now(chat.bot, address)).clashes

    await chat.say("forget everything about the safe")
    await chat.press("Forget")
    assert "mirror" not in chat.read(path)
    assert "mirror" not in await chat.wait_until("2027-01-05T10:00")
