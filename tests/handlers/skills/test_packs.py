"""The packs, without a model, and keeping them up to date."""

import pytest

from memory.skills import shipped_packs, updates
from memory.vault.editor import Editor
from tests.process import jotkeep

TASKS = """# Inbox

- [ ] Send the budget #atlas 📅 2027-01-08 ^a1
- [ ] Ring the bank 📅 2027-01-02 ^a2
- [ ] Fix the gate @garden ^a3
- [ ] Buy stamps ^a4
- [ ] Quote from Sam #waiting ^a5
- [x] Ship the beta ✅ 2027-01-01 ^a6
"""
STANDUP = "agent_brain/skills/standup.md"


@pytest.fixture
async def packed(chat):
    chat.write("user/inbox.md", TASKS)
    for pack in shipped_packs.PACKS:
        await chat.say(f"/packs {pack}")
    return chat


async def test_a_pack_is_offered_and_never_forced(chat):
    assert (await chat.say("/standup")).startswith("That is part of a pack\n☐ Work")
    assert STANDUP not in chat.notes()
    await chat.press("Add Work")
    assert (await chat.say("/standup")).startswith("Standup")
    chat.edit(STANDUP, "  - stand-up", "  - scrum")
    assert (await chat.say("scrum")).startswith("Standup")
    assert STANDUP in await chat.say("remove the work pack")
    assert [path for path in chat.notes() if "skills/" in path] == [STANDUP]


async def test_work(packed):
    assert await packed.say("standup") == (
        "Standup\nDone\n• Ship the beta\n\nToday\n• Ring the bank\n\nBlocked\n• Quote from Sam"
    )
    assert (await packed.say("what should I do next?")).startswith("☐ Ring the bank")
    assert (await packed.press("Another")).startswith("☐ Send the budget")
    await packed.press("Start")
    board = [line[:20] for line in (await packed.say("show me the board")).split("\n") if line]
    assert board == [
        *("Board", "Doing", "1. ☐ Send the budget", "Late", "2. ☐ Ring the bank ·", "Up next"),
        *("3. ☐ Fix the gate @g", "4. ☐ Buy stamps", "Waiting", "5. ☐ Quote from Sam "),
    ]
    assert await packed.say("1 done") == "☑ Send the budget"
    assert await packed.say("board for project atlas") == "Board · atlas: nothing."


async def test_personal(packed):
    assert "@garden\n3. ☐ Fix the gate" in await packed.say("contexts")
    assert await packed.say("what can I do at the shops?") == (
        "Contexts · shops\n@errands\n1. ☐ Buy stamps"
    )
    plan = await packed.say("plan my week")
    assert plan.endswith("Friday 8 Jan\n☐ Send the budget\n\n2 tasks without a day")
    await packed.press("Give them days")
    await packed.press("Next week")
    assert packed.received == [
        "☐ Fix the gate @garden · Mon 11 Jan",
        "1 task without a day\n☐ Buy stamps",
    ]
    await packed.press("Undo")
    await packed.say("triage")
    assert (await packed.say("friday")).endswith("1 task without a day\n☐ Buy stamps")
    assert await packed.press("Someday") == "☐ Buy stamps · someday\nEvery task has its day."


async def test_writing(packed):
    for rule in ("never use semicolons", "keep sentences under 8 words", "write like you talk"):
        await packed.say(f"style rule: {rule}")
    await packed.say("idea: a shared tool shed")
    for label in ("Advance", "Advance", "Draft"):
        await packed.say("idea pipeline")
        await packed.press(label)
    assert await packed.say("/write tool shed: Drills sit idle; <b>share</b>.") == (
        "✒ A shared tool shed · 8 words"
    )
    assert packed.read("user/writing/a-shared-tool-shed.md").endswith("\\<b>share\\</b>.\n")
    assert await packed.say("/check tool shed") == (
        "A shared tool shed\n✗ Never use semicolons: “Drills sit idle; <b>share</b>.”\n\n"
        "These take your own eye:\n• Write like you talk"
    )
    await packed.say('style rule: don\'t say "just" or "really"')
    assert "“It really is.”" in await packed.say("check style: It really is.")
    await packed.say("style guide")
    await packed.press("Drop: Never use semicolons")
    assert "semicolons" not in await packed.say("/check tool shed")
    assert "under 8 words" in await packed.say("check style: a b c d e f g h i")
    assert (await packed.say("/ideas")).startswith("No ideas yet.")


async def test_packs_cost_no_model_call_and_give_the_curators_nothing(packed, model):
    for words in ("standup", "board", "triage", "weekly plan", "style guide", "/daily"):
        await packed.say(words)
    assert await packed.say("/dream lint") == "I checked, and have nothing to propose."
    assert model.requests == []


def test_every_shipped_text_is_on_record():
    assert updates.current() <= updates.recorded(), "run python -m memory.skills.updates"


async def test_update_renews_what_is_as_shipped_and_nothing_else(packed, monkeypatch):
    skills = packed.vault / "agent_brain/skills"
    older = packed.read(STANDUP).replace("  - stand-up\n", "")
    packed.write(STANDUP, older.replace("\n", "\r\n"))
    on_record = {*updates.recorded(), f"{STANDUP} {updates._digest(older.splitlines())}"}
    monkeypatch.setattr(updates, "recorded", lambda: on_record)
    packed.edit("agent_brain/skills/board.md", "kanban", "my wall")
    (skills / "contexts.md").unlink()
    (skills / "drafts.md").unlink()
    packed.edit(".jotkeep-shipped", "agent_brain/skills/drafts.md\n", "")
    vault = Editor(packed.bot.vault)
    assert [(step.does, step.path.rpartition("/")[2]) for step in updates.update(vault)] == [
        ("leave", "HEARTBEAT.md"),
        ("leave", "board.md"),
        ("update", "standup.md"),
        ("add", "drafts.md"),
    ]
    assert b"  - stand-up\r\n" in vault.read(STANDUP).content
    assert set(vault.originals) == {STANDUP, "agent_brain/skills/drafts.md", ".jotkeep-shipped"}


async def test_the_command_shows_its_plan_and_updates_an_earlier_releases_template(chat):
    await chat.say("/daily")
    [line] = (line for line in chat.read("AGENTS.md").splitlines(True) if "jotkeep mcp" in line)
    chat.write("AGENTS.md", chat.read("AGENTS.md") + "\n## Mine\n\nHands off.\n")
    newest = chat.notes()
    chat.edit("AGENTS.md", line, "")
    planned = jotkeep("update", "--dry-run").stdout
    assert "update  AGENTS.md, “How to write here”" in planned
    assert line not in chat.read("AGENTS.md")
    assert jotkeep("update").returncode == 0
    assert chat.notes() == newest
    assert chat.git("status", "--porcelain") == ""
