"""A secret goes to its owner alone."""

import json
import stat
import subprocess
import tarfile
import zipfile
from io import BytesIO

import pytest

from bot.backup.snapshot import pack
from mind.secrets.placeholders import PLACEHOLDER
from mind.secrets.recognition import find_secrets
from tests.bot.mcp.agent import beside
from tests.standins.openai import says
from tests.standins.phone import Phone

FILE = "user/secrets.local/secrets.md"
STAYS = "🔒 The secret stays on this machine."


def holders(chat, value):
    """The files of the home that hold it, and "git" if any of its objects does."""
    home = chat.bot.settings.home
    files = (file for file in home.rglob("*") if file.is_file())
    found = [str(f.relative_to(home)) for f in files if value.encode() in f.read_bytes()]
    every = ["git", "cat-file", "--batch-all-objects", "--batch"]
    is_in_git = value.encode() in subprocess.check_output(every, cwd=chat.vault)
    return [path.removeprefix("vault/") for path in found] + ["git"] * is_in_git


@pytest.mark.parametrize(
    ("text", "value", "question"),
    [
        ("my bank password is hunter2Xyz", "hunter2Xyz", "what's my bank password?"),
        ("my bank pin is 40417", "40417", "what's my bank pin?"),
        ("the safe code is 83917", "83917", "what is the safe code?"),
        ("visa card 4111 1111 1111 1111", "4111 1111 1111 1111", "what's my visa card?"),
        ("wifi password is *a_b<c>&amp;1", "*a_b<c>&amp;1", "what's the wifi password?"),
        ("Netflix login\nalex@example.org\nPlum9981x", "Plum9981x", "what's my netflix login?"),
        ("secret: the spare key is under the gnome", "under the gnome", "where is the spare key?"),
    ],
)
async def test_it_is_in_one_file_and_answers_the_owner(chat, text, value, question):
    assert (await chat.say(text)).endswith(STAYS)
    await chat.restart()
    assert value in await chat.say(question)
    assert holders(chat, value) == [FILE]
    assert stat.S_IMODE((chat.vault / FILE).stat().st_mode) == 0o600
    assert chat.git("status", "--porcelain") == ""


async def test_it_rings_in_a_reminder(chat):
    await chat.say("remind me at 10:00 to feed the cat next door, door code 55120")
    await chat.say("secret: remind me at 11:00 to pick up the ring")
    assert "door code 55120" in await chat.wait_until("10:00")
    assert "pick up the ring" in await chat.wait_until("11:00")
    assert holders(chat, "pick up the ring") == holders(chat, "55120") == [FILE]


async def test_it_is_in_a_backup_and_in_no_export(chat):
    await chat.say("my bank password is hunter2Xyz")
    pack(chat.bot.settings.home, chat.vault, backup := BytesIO())
    with tarfile.open(fileobj=BytesIO(backup.getvalue())) as tar:
        assert b"hunter2Xyz" in tar.extractfile(f"vault/{FILE}").read()
    await chat.say("/export zip")
    [sent] = (zipfile.ZipFile(one.file) for one in chat.messages if one.file)
    assert not any(b"hunter2Xyz" in sent.read(name) for name in sent.namelist())


async def test_no_model_sees_one_whether_it_is_new_or_in_an_older_note(chat, model):
    chat.write("user/old.md", "# Old\n\n## Bank PINs\n- Visa 48213\n\ndb password: s3cr3t!pw\n")
    model.otherwise = lambda request: (
        {"answer": "", "cites": []}
        if '"question"' in request.texts[1]
        else says("ask" if "?" in request.message else "note", request.message)
    )
    await chat.say("my bank password is hunter2Xyz")
    for text in ("buy stamps", "visa?", "db password?", "bank password?", "/daily"):
        await chat.say(text)
    sent = json.dumps([request.body for request in model.requests])
    assert "Visa [secret]" in sent
    assert not any(value in sent for value in ("hunter2Xyz", "48213", "s3cr3t"))


async def test_one_that_a_model_leaves_out_is_kept_all_the_same(chat, model):
    model.will(lambda request: says("task", request.message, text="Reset the router password"))
    told = await chat.say("reset the router, password is Plum9981x")
    assert "Plum9981x" in told


async def test_no_agent_sees_one(chat):
    await chat.say("the database password is hunter2Xyz")
    chat.write("user/old.md", "# Old\n\nstaging database password: s3cr3t!pw\n\nThe end.\n")
    async with beside(chat) as agent:
        seen = [
            await agent.call("capture", text="the deploy token is ghp_a1B2c3D4e5F6g7H8i9J0"),
            await agent.call("search", query="database password"),
            old := await agent.call("read", path="user/old.md"),
            await agent.refused("read", path=FILE),
        ]
    assert old["text"] == "# Old\n\nstaging database password: [secret]\n\nThe end."
    assert not any(value in str(seen) for value in ("hunter2Xyz", "s3cr3t", "ghp_a1"))
    assert holders(chat, "ghp_a1B2") == [FILE]


async def test_move_undoes_a_false_alarm(chat):
    await chat.say("the door code joke was 55120")
    await chat.press("Move")
    assert "like any other words" in await chat.press("Not a secret")
    exposed = chat.last
    assert "55120" in chat.read("user/notes/2027-01.md")
    async with beside(chat) as agent:
        assert "55120" in str(await agent.call("search", query="door code joke"))
    await chat.press("Undo", on=exposed)
    assert "55120" not in chat.read("user/notes/2027-01.md")


@pytest.mark.parametrize("how", ["edit", "undo", "correct"])
async def test_forget_takes_every_version_of_one(chat, how):
    await chat.say("my bank password is hunter2Xyz")
    await chat.say("the safe code is 83917", name="m")
    if how == "edit":
        await chat.say("the safe code is 55120", name="m", edited=True)
    else:
        await chat.say("/undo" if how == "undo" else "55120 not 83917")
        await chat.say("the safe code is 55120")
    await chat.say("/forget safe code")
    await chat.press("Forget")
    assert holders(chat, "83917") == holders(chat, "55120") == holders(chat, "safe code") == []
    assert "hunter2Xyz" in await chat.say("what's my bank password?")


@pytest.mark.parametrize(
    ("text", "words", "value"),
    [
        ("Netflix login\nalex@example.org\nPlum9981x", "netflix login", "Plum9981x"),
        ("secret: the spare key is under the gnome", "spare key", "under the gnome"),
        ("the safe code is 83917", "83917", "83917"),
    ],
)
async def test_forget_finds_one_by_its_words_or_its_value(chat, text, words, value):
    await chat.say(text)
    await chat.say(f"/forget {words}")
    await chat.press("Forget")
    assert holders(chat, value) == holders(chat, "alex@example.org") == []


async def test_a_file_that_holds_one_stays_out_of_git(chat):
    phone = Phone(chat)
    told = await phone.send(phone.file("document", b"Router\npassword: Plum9981x\n", "router.txt"))
    assert "stays on this machine" in told
    assert "Plum9981x" in await chat.say("what is the router password?")
    assert "git" not in holders(chat, "Plum9981x")


async def test_the_owners_edits_to_the_file_hold(chat):
    await chat.say("my bank password is hunter2Xyz")
    chat.edit(FILE, "hunter2Xyz", "hunter3Abc\n\nChanged in spring.")
    await chat.say("the safe code is 83917")
    assert "hunter3Abc" in await chat.say("what's my bank password?")
    assert "Changed in spring." in chat.read(FILE)
    assert len(PLACEHOLDER.findall(chat.read(FILE))) == 2


@pytest.mark.parametrize(
    "text",
    [
        "call 0161 496 0000",
        "run 14: 74.8%",
        "change my password on friday",
        "review the code for PR 4412",
        "account number 55120934",
        "flight BA2490 at gate 23",
    ],
)
def test_ordinary_numbers_are_left_alone(text):
    assert find_secrets(text) == []
