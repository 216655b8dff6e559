"""Going through what the curators propose."""

import gc
import json
import weakref

import pytest

from memory.curators import rot
from memory.proposals.proposal import Evidence
from tests.process import jotkeep

ATLAS, DOCKET = "agent_brain/projects/proj.2027.atlas.md", "agent_brain/reviews/proposals.json"
PENDING = "- 2026-12-01 Vendor approval is still pending ^v1"
NOTHING = "I checked, and have nothing to propose."


@pytest.fixture
def rotten(chat):
    chat.write(ATLAS, f"# Atlas\n\n{PENDING}\n")
    chat.write("logs/2027-01-02.md", "# 2027-01-02\n\n- 09:00 me: vendor approval came through\n")
    return chat


@pytest.fixture
def untidy(rotten):
    lines = "".join(f"- [[agent_brain/people/user.{name}]]\n" for name in ("ana", "bo", "cy"))
    rotten.write("agent_brain/people/index.md", f"# People\n\n{lines}")
    rotten.write("agent_brain/people/user.ana.md", "# Ana\n")
    return rotten


async def test_a_card_shows_before_after_and_evidence_and_accepting_can_be_undone(rotten):
    lines = (await rotten.say("/dream rot")).split("\n")
    assert (rotten.last.kind, rotten.buttons) == ("proposal", ["Accept", "Edit", "Reject"])
    assert lines[1:3] == [f"Atlas · {ATLAS}:3", "Before: Vendor approval is still pending"]
    assert lines[4] == "Evidence: “vendor approval came through” · logs/2027-01-02.md:3"
    assert PENDING in rotten.read(ATLAS)
    assert "1 status-drift" in rotten.read("agent_brain/reviews/rot.md")
    card = rotten.last
    await rotten.say("yes")
    receipt = rotten.last
    assert lines[3].removeprefix("After: ") in rotten.read(ATLAS)
    assert "withdrawn" in await rotten.press("Accept", on=card)
    await rotten.press("Undo", on=receipt)
    assert rotten.read(ATLAS) == f"# Atlas\n\n{PENDING}\n"


@pytest.mark.parametrize("way", ["button", "typed", "reply"])
async def test_edit_takes_the_owners_words_as_text(rotten, way):
    await rotten.say("/dream rot")
    if way == "button":
        assert await rotten.press("Edit") == "What should it say?"
    opening = "edit: " * (way == "typed")
    await rotten.say(f"{opening}Approved by <Dana>", rotten.last if way == "reply" else None)
    assert rotten.read(ATLAS).endswith("- 2027-01-04 Approved by \\<Dana> ^v1\n")
    assert await rotten.say("/proposals") == "No proposals are waiting."


async def test_a_task_sent_after_edit_is_still_a_task(rotten):
    await rotten.say("/dream rot")
    await rotten.press("Edit")
    assert await rotten.say("todo: call mum") == "☐ Call mum"
    assert PENDING in rotten.read(ATLAS)


async def test_a_rejected_one_returns_only_with_new_evidence(rotten):
    await rotten.say("/dream rot")
    await rotten.press("Reject")
    await rotten.close()
    for file in rotten.vault.parent.glob("state.db*"):
        file.unlink()
    await rotten.restart()
    rotten.edit("logs/2027-01-02.md", "- 09:00", "- 08:00 me: morning\n- 09:00")
    assert await rotten.say("/dream rot") == NOTHING
    rotten.write("logs/2027-01-03.md", "- 10:00 me: finally got the vendor approval, all signed\n")
    assert "all signed" in await rotten.say("/dream rot")


async def test_one_whose_target_has_changed_is_withdrawn(rotten):
    await rotten.say("/dream rot")
    rotten.edit(ATLAS, "still pending", "with legal")
    assert (
        await rotten.press("Accept")
        == "That has been mended or changed since, so the proposal is withdrawn."
    )
    assert "with legal" in rotten.read(ATLAS)
    assert await rotten.say("/proposals") == "No proposals are waiting."


@pytest.mark.parametrize("wrong", [{"quote": "it was refused"}, {"line": 1}, {"path": "logs/x.md"}])
async def test_one_whose_quote_is_not_there_is_dropped(rotten, monkeypatch, wrong):
    def misquoting(world, honest=rot.rot):
        (found,) = honest(world)
        evidence = Evidence(**found.evidence[0].model_dump() | wrong)
        return [found.model_copy(update={"evidence": (evidence,)})]

    monkeypatch.setattr(rot, "rot", misquoting)
    assert await rotten.say("/dream rot") == NOTHING


async def test_cards_come_one_at_a_time_and_mechanical_fixes_go_together(untidy):
    assert (await untidy.say("/dream")).startswith("This seems to have moved on · 3 waiting")
    assert (await untidy.press("Skip")).startswith("An index line without its note")
    assert (await untidy.press("All 2 small fixes")).startswith("✓ Made 2 small fixes.\nThis seems")
    assert untidy.entries("agent_brain/people/index.md") == ["[[agent_brain/people/user.ana]]"]
    assert PENDING in untidy.read(ATLAS)


async def test_contradicting_rules_are_flagged_and_never_resolved(chat):
    soul = "# Character\n\n## Rules\n\n- Never use emoji\n- Always use emoji\n"
    chat.write("agent_brain/identity/SOUL.md", soul)
    card = await chat.say("/dream lint")
    assert all(rule in card for rule in ("Never use emoji", "Always use emoji"))
    await chat.press("Accept")
    assert chat.read("agent_brain/identity/SOUL.md") == soul
    assert await chat.say("/dream lint") == NOTHING


async def test_news_is_caught_on_its_receipt_and_leads_until_it_is_settled(chat):
    chat.write(ATLAS, f"# Atlas\n\n{PENDING}\n")
    told = await chat.say("the vendor approval came through")
    receipt = chat.last
    assert told.split("\n")[1] == "Atlas still says “Vendor approval is still pending”."
    for question in ("is the vendor approval still pending?", "/project atlas"):
        answer = await chat.say(question)
        assert answer.index("came through") < answer.index("still pending")
    await chat.press("Accept", on=receipt)
    assert "came through" in chat.read(ATLAS)
    assert "Newer" not in await chat.say("/project atlas")


async def test_a_superseded_decision_keeps_its_words_and_lends_nobody_its_reason(chat, day_of):
    await day_of(
        4, "new project: atlas", "going with postgres for atlas, we need concurrent writes"
    )
    await day_of(6, "we switched atlas to sqlite instead of postgres")
    await chat.press("Accept")
    assert "concurrent" not in await chat.say("why did we pick sqlite?")
    assert (await chat.say("why did we pick postgres?")).split("\n")[1] == (
        "“Superseded 2027-01-06 by a later decision: Going with postgres · "
        "Why: we need concurrent writes · Atlas” · Mon 4 Jan · Decisions"
    )
    assert "• Superseded: Going with postgres" in await chat.say("/project atlas")
    assert await chat.say("/dream") == NOTHING


async def test_accepted_news_is_given_once_and_under_its_own_day(chat, day_of):
    await day_of(4, "Dr Patel is my dentist", "Priya Sharma works at Initech")
    await day_of(6, "my new dentist is Dr Wong", "yes", "Priya now works at Globex", "yes")
    assert await chat.say("who is my dentist?") == (
        "“My new dentist is Dr Wong (previously, 2027-01-04: Dr Patel is my dentist)” · "
        "Wed 6 Jan · Dr Patel"
    )
    assert (await chat.say("does Priya work at Initech?")).split("\n") == [
        "“Priya now works at Globex” · Wed 6 Jan · Priya Sharma",
        "“Until 2027-01-06: Priya Sharma works at Initech” · Mon 4 Jan · Priya Sharma",
    ]
    assert await chat.say("/dream") == NOTHING


async def test_a_note_of_the_owners_own_folder_is_caught_on_a_receipt(chat):
    chat.write("Kitchen.md", "# Kitchen\n\n- 2026-12-01 The planning permission is pending\n")
    assert "Kitchen still says" in await chat.say("the planning permission came through")
    answer = await chat.say("is the planning permission pending?")
    assert answer.startswith("“The planning permission came through”")


async def test_a_dead_links_card_shows_which_link(chat):
    chat.write("user/notes/oven.md", "# Oven\n\nSee [[gone/away]] and [[user/notes/oven]].\n")
    assert "Evidence: “[[gone/away]]”" in await chat.say("/dream lint")


async def test_undoing_the_news_withdraws_its_proposal(chat):
    chat.write(ATLAS, f"# Atlas\n\n{PENDING}\n")
    await chat.say("the vendor approval came through")
    await chat.press("Undo")
    assert await chat.say("/proposals") == "No proposals are waiting."
    assert await chat.say("/dream rot") == NOTHING


async def test_news_joins_the_waiting_proposals_and_leaves_no_copy_of_them_for_undo(chat):
    links = "".join(f"- [[agent_brain/people/user.gone{number}]]\n" for number in range(50))
    chat.write("agent_brain/people/index.md", f"# People\n\n{links}")
    chat.write(ATLAS, f"# Atlas\n\n{PENDING}\n")
    await chat.say("/dream lint")
    waiting = json.loads(chat.read(DOCKET))["proposals"]
    assert len(waiting) >= 50

    assert "Atlas still says" in await chat.say("the vendor approval came through")
    drift, *others = json.loads(chat.read(DOCKET))["proposals"]
    assert (drift["current"], others) == (PENDING, waiting)
    await chat.say("thanks")
    kept = await chat.bot.writer.journal.last_undoable()
    assert "came through" in kept.change.model_dump_json()
    assert "gone7" not in kept.change.model_dump_json()


async def test_a_note_that_news_was_held_against_is_let_go_once_it_changes(chat):
    chat.write(ATLAS, f"# Atlas\n\n{PENDING}\n")
    assert "Atlas still says" in await chat.say("the vendor approval came through")
    old_version = weakref.ref(chat.bot.vault.read(ATLAS))
    await chat.press("Accept")
    await chat.say("/project atlas")
    gc.collect()
    assert old_version() is None


async def test_unasked_a_card_comes_once_and_by_day(rotten):
    rotten.edit("HEARTBEAT.md", "Heartbeat: off", "Heartbeat: 4 hours")
    await rotten.say("thanks")
    await rotten.wait_until("2027-01-10T21:00")
    assert [(one.kind, one.at.hour) for one in rotten.messages] == [("proposal", 20)]
    assert "came through" in await rotten.say("/why", rotten.last)
    await rotten.wait_until("2027-01-13T09:00")
    assert rotten.messages == []


@pytest.mark.parametrize("text", ["{", '{"proposals": 3}', "[]", ""])
async def test_a_damaged_list_of_proposals_is_made_again(rotten, text):
    rotten.write(DOCKET, text)
    assert await rotten.say("/proposals") == f"I cannot read {DOCKET}. /dream makes it again."
    assert "Before:" in await rotten.say("/dream rot")


async def test_the_command_prints_proposals_and_applies_nothing(rotten):
    done = jotkeep("dream", "rot", "--json")
    (proposal,) = json.loads(done.stdout)["proposals"]
    assert proposal.items() >= {"check": "status-drift", "action": "modify", "path": ATLAS}.items()
    assert (proposal["current"], proposal["evidence"][0]["line"]) == (PENDING, 3)
    assert json.loads(rotten.read(DOCKET))["proposals"] == [proposal]
    assert PENDING in rotten.read(ATLAS)


async def test_accepting_finishes_the_owners_archiving_and_their_memory_index(chat):
    chat.write("ARCHIVE.md", "- [Old boiler](archive/old-boiler.md)\n")
    chat.write("old-boiler.md", "# Old boiler\n")
    chat.write("memory/MEMORY.md", "- [Tea](tea.md) — how I take it\n")
    chat.write("memory/tea.md", "# Tea\n")
    chat.write("memory/bikes.md", "# Bikes\n")
    await chat.say("/dream lint")
    await chat.say("/proposals")
    assert "Moved to archive/old-boiler.md" in await chat.press("Accept")
    assert (await chat.press("Accept")).startswith("✎ Bikes")
    assert chat.read("archive/old-boiler.md") == "# Old boiler\n"
    assert chat.read("ARCHIVE.md") == "- [Old boiler](archive/old-boiler.md)\n"
    assert chat.read("memory/MEMORY.md").endswith("take it\n- [Bikes](bikes.md)\n")
