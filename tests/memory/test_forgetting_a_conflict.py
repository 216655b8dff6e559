from bot.jobs import sync
from bot.settings import load_settings
from tests.dialogue import git


async def test_a_conflict_that_waits_for_the_morning_does_not_quote_what_was_forgotten(
    chat, tmp_path, monkeypatch
):
    await chat.say("the safe is behind the mirror")
    git(tmp_path, "init", "--quiet", "--bare", "remote.git")
    monkeypatch.setenv("JOTKEEP_REMOTE", str(tmp_path / "remote.git"))
    await chat.restart(at="23:00")
    address, path = load_settings().remote_address, "user/notes/2027-01.md"
    await sync.sync_now(chat.bot, address)
    git(tmp_path, "clone", "--quiet", "remote.git", "laptop")
    (tmp_path / "laptop" / path).write_text(chat.read(path).replace("mirror", "mirror, top shelf"))
    git(tmp_path / "laptop", "-c", "user.name=A", "-c", "user.email=a@b.c", "commit", "-am", "x")
    git(tmp_path / "laptop", "push", "--quiet")
    chat.edit(path, "mirror", "mirror, low shelf")
    assert (await sync.sync_now(chat.bot, address)).clashes

    await chat.say("forget everything about the safe")
    await chat.press("Forget")
    assert "mirror" not in chat.read(path)
    assert "mirror" not in await chat.wait_until("2027-01-05T10:00")
