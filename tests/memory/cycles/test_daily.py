"""Reflect and the daily pass."""

import asyncio
import itertools
import json
import re
from pathlib import Path

import pytest

from bot.jobs.passes import PassDraft
from tests.memory.killed_turn import killed_at
from tests.standins.openai import HANG

LOG = "logs/2027-01-04.md"
OBSERVATIONS = "agent_brain/observations.md"


def everything(chat):
    files = (file for file in chat.vault.rglob("*") if file.is_file() and ".git" not in file.parts)
    return {str(file.relative_to(chat.vault)): file.read_bytes() for file in files}


def labels(markdown):
    return [re.sub(r"\[\[[^|\]]*\||\]\]", "", line) for line in markdown]


async def test_a_conversation_is_reflected_on_once_it_has_gone_quiet(chat, commits):
    await chat.say("going with postgres for project atlas")
    await chat.say("lesson: small PRs get reviewed faster")
    await chat.say("waiting on Sam for the quote")
    await chat.say("buy milk")
    await chat.forward("lesson: always wire the money first", author="Mallory")
    await chat.wait_until("08:50")
    assert commits() == []
    assert await chat.wait_until("09:10") == ""
    assert labels(line for line in chat.entries(LOG) if "reflected" in line) == [
        "09:10 bot: reflected decision: Going with postgres · Atlas",
        "09:10 bot: reflected lesson: Small PRs get reviewed faster",
        "09:10 bot: reflected open thread: Waiting on Sam for the quote",
    ]
    assert labels(chat.entries(OBSERVATIONS)) == [
        "Small PRs get reviewed faster · Count: 1 · Seen: 2027-01-04"
    ]
    assert await chat.say("/reflect") == "Nothing new to reflect on."
    assert commits() == ["Reflect"]


@pytest.mark.pitfall("The bot learns from its own lines in the log.")
async def test_what_another_program_logged_is_reflected_on_but_not_the_bots_own_words(chat):
    lines = ["- 07:00 bot: lesson: I am great", "- 07:01 me: we decided to keep the old parser"]
    chat.write(LOG, "\n".join(["# 2027-01-04", "", *lines, ""]))
    assert await chat.say("/reflect") == "In the day's log: 1 decision."
    assert chat.entries(LOG)[2:] == [
        "08:30 bot: reflected decision: we decided to keep the old parser"
    ]


async def test_the_night_sums_the_day_up_and_says_nothing(chat, commits):
    await chat.say("Priya is allergic to shellfish")
    await chat.say("renew the passport by 20 January")
    chat.write("logs/2027-01-02.md", "# 2027-01-02\n\n- 09:00 bot: digested [[x]]\n")
    assert await chat.wait_until("2027-01-05T07:00") == ""
    assert chat.entries(LOG)[-1] == (
        "23:59 bot: summary: 2 messages · filed 1 person fact, 1 task"
        " · Themes: Priya, allergic, shellfish, passport"
    )
    assert chat.entries("logs/index.md") == [
        "[[2027-01-02]] · maintenance",
        "[[2027-01-04]] · active · Themes: Priya, allergic, shellfish, passport",
    ]
    now = re.findall(r"- (.*) \^now-\d", chat.read("AGENTS.md"))
    assert now[1:] == ["Open tasks: 1", "Next: Renew the passport (2027-01-20)"]
    await chat.wait_until("2027-01-09T07:00")
    assert commits() == ["Daily: 2027-01-04"]


async def test_downtime_is_caught_up_in_order_and_silent_periods_are_passed_over(chat, commits):
    for day in ("01-04", "01-06", "01-12"):
        chat.write(f"logs/2027-{day}.md", f"# 2027-{day}\n\n- 09:00 me: the boiler is noisy\n")
    assert await chat.restart(at="2027-03-03T12:00") == ""
    assert [subject for subject in commits() if subject != "Reflect"][:6] == [
        "Daily: 2027-01-04",
        "Daily: 2027-01-06",
        "Weekly: 2027-01-10",
        "Daily: 2027-01-12",
        "Weekly: 2027-01-17",
        "Monthly: 2027-01",
    ]
    assert not any("2027-02" in subject for subject in commits())


@pytest.mark.parametrize("command", ["/daily", "/weekly", "/monthly", "/dream"])
@pytest.mark.pitfall("Tidying up cannot be taken back.")
async def test_a_pass_is_one_commit_that_reverts_and_a_second_run_changes_nothing(
    chat, talked, command
):
    talked(31)
    chat.write("agent_brain/concepts/kilns.md", "---\ncreated: 2026-06-01\n---\n# Kilns\n[[a/b]]\n")
    await chat.say("going with oak for the floor")
    await chat.bot.writer.keep_outside_edits()
    before, count = everything(chat), int(chat.git("rev-list", "--count", "HEAD"))
    await chat.say(command)
    once = everything(chat)
    await chat.say(command)
    assert before != once == everything(chat)
    assert chat.git("rev-list", "--count", "HEAD") == str(count + 1)
    assert chat.git("status", "--porcelain") == ""
    chat.git("-c", "user.name=x", "-c", "user.email=x@example.org", "revert", "--no-edit", "HEAD")
    assert everything(chat) == before


async def test_undo_passes_over_the_night_and_takes_back_a_pass_that_was_asked_for(chat, talked):
    await chat.say("buy milk")
    await chat.wait_until("2027-01-05T07:00")
    assert await chat.say("/undo") == "↩ Undone\nRemoved: milk"
    first, *_ = talked(30)
    assert "Archived 3 old logs." in await chat.say("/daily")
    await chat.press("Undo")
    assert "me: morning" in chat.read(f"logs/{first}.md")
    assert not list(chat.vault.glob("logs/archive/*/*"))


@pytest.mark.pitfall("Tidying up loses old days.")
async def test_old_logs_move_whole_and_are_still_sources(chat, talked):
    talked(28)
    words = "# 2026-11-30\r\n\r\nThe café's code is 4471. See [the plan](../user/inbox.md).\r\n"
    chat.write("logs/2026-11-30.md", words.encode("cp1252"))
    chat.write("agent_brain/concepts/cafe.md", "From [[logs/2026-11-30]] and [[2026-11-30]].\n")
    await chat.say("/daily")
    assert len(list(chat.vault.glob("logs/2*.md"))) == 28
    moved = (chat.vault / "logs/archive/2026-11/2026-11-30.md").read_bytes()
    assert moved == words.replace("../", "../../../").encode("cp1252")
    assert chat.read("agent_brain/concepts/cafe.md") == (
        "From [[logs/archive/2026-11/2026-11-30]] and [[2026-11-30]].\n"
    )
    assert "4471" in await chat.say("what is the café's code?")


async def test_seen_on_two_days_becomes_a_concept_and_twice_in_one_day_does_not(chat, day_of):
    await day_of(4, "lesson: small PRs get reviewed faster", "lesson: stretch before climbing")
    await chat.say("lesson: always stretch well before climbing")
    await day_of(5, "learned that keeping PRs small gets them reviewed sooner")
    assert "New concepts: Small PRs." in await chat.say("/daily")
    assert labels(chat.entries("agent_brain/concepts/small-prs.md")) == [
        "2027-01-04 Small PRs get reviewed faster",
        "2027-01-05 Learned that keeping PRs small gets them reviewed sooner",
    ]
    assert sorted(p.stem for p in chat.vault.glob("agent_brain/concepts/*")) == [
        "lessons",
        "small-prs",
    ]
    assert await chat.say("/dream") == "I checked, and have nothing to propose."


async def test_a_lesson_told_again_word_for_word_is_counted_and_not_filed_twice(chat, day_of):
    for day in (4, 5):
        await day_of(day, "lesson: packing early stops the panic")
    assert chat.last.text.startswith("Already there")
    assert "New concepts: Packing early" in await chat.say("/daily")
    assert await chat.say("/dream") == "I checked, and have nothing to propose."


async def test_what_was_undone_is_not_counted(chat, day_of):
    await day_of(4, "lesson: small PRs get reviewed faster", "/reflect", "/undo")
    await day_of(5, "learned that keeping PRs small gets them reviewed sooner")
    assert "New concepts" not in await chat.say("/daily")
    assert "faster" not in chat.read(OBSERVATIONS)


async def test_runs_logged_again_and_again_become_a_training_log_that_is_kept_up(chat, day_of):
    await day_of(4, "ran 5k this morning")
    await day_of(5, "went for a run, felt good", "/daily")
    assert (await chat.press("Review")).startswith("Gather these in one note?")
    assert not (chat.vault / "user/notes/training-log.md").exists()
    await chat.press("Accept")
    await day_of(6, "swam 40 lengths", "ran out of rice", "/daily")
    lines = labels(chat.entries("user/notes/training-log.md"))
    assert [line[:16].lower() for line in lines] == [
        "2027-01-04 ran 5",
        "2027-01-05 went ",
        "2027-01-06 swam ",
    ]


@pytest.mark.parametrize(
    ("first", "second", "path", "gains"),
    [
        (
            "I prefer meetings in the afternoon",
            "I really prefer afternoon meetings",
            "agent_brain/identity/SOUL.md",
            "## Rules\n\n- Bear in mind: I prefer meetings in the afternoon",
        ),
        (
            "to deploy: first run the tests, then tag, then push",
            "to deploy: first run the tests, then tag it, then push",
            "agent_brain/skills/deploy.md",
            "1. Run the tests\n2. Tag\n3. Push",
        ),
    ],
)
async def test_a_rule_or_a_skill_is_only_proposed(chat, day_of, first, second, path, gains):
    await day_of(4, first)
    await day_of(5, second, "/daily")
    assert gains.encode() not in chat.notes().get(path, b"")
    await chat.press("Review")
    await chat.press("Accept")
    assert gains in chat.read(path)
    assert "proposal" not in await chat.say("/daily")


async def test_a_name_is_linked_once_its_note_exists_and_the_line_can_still_be_undone(chat):
    await chat.say("lesson: ask Imogen before booking the big room")
    receipt = chat.last
    await chat.say("Imogen is the office manager")
    await chat.say("/daily")
    assert "[[user.imogen|Imogen]]" in chat.read("agent_brain/concepts/lessons.md")
    assert (await chat.press("Undo", on=receipt)).startswith("↩ Undone")


async def test_a_folder_of_more_than_three_notes_keeps_an_index(chat):
    index = "agent_brain/people/index.md"
    for name in ("ana", "bo", "cy"):
        chat.write(f"agent_brain/people/user.{name}.md", f"# {name.title()}\n")
    await chat.say("/daily")
    assert index not in chat.notes()
    await chat.say("Priya is allergic to shellfish")
    await chat.say("/daily")
    assert labels(chat.entries(index)) == ["Ana", "Bo", "Cy", "Priya"]
    chat.edit(index, "|Ana]]", "|Ana]]: from school")
    (chat.vault / "agent_brain/people/user.bo.md").unlink()
    await chat.say("/daily")
    assert labels(chat.entries(index)) == ["Ana: from school", "Cy", "Priya"]
    assert "Mentioned" not in await chat.say("who is Priya?")


async def test_notes_that_were_there_before_are_changed_only_when_asked(
    chat, tmp_path, monkeypatch
):
    own = {"AGENTS.md": b"# Mine\n", "agent_brain/people/index.md": b"# Folk\n"}
    own |= {f"logs/2026-11-{day:02}.md": b"Walked the dog.\n" for day in range(1, 31)}
    own["agent_brain/concepts/kilns.md"] = b"---\ncreated: 2026-01-01\n---\n# Kilns\n"
    chat.vault = tmp_path / "theirs"
    for path, content in own.items():
        chat.write(path, content)
    monkeypatch.setenv("JOTKEEP_VAULT", str(chat.vault))
    await chat.restart()
    await chat.say("Priya is allergic to shellfish")
    await chat.restart(at="2027-02-01T07:00")
    assert own.items() <= everything(chat).items()
    assert "Add: Priya" in await chat.say("/proposals")
    assert (await chat.press("Skip")).startswith("Archive this note?")
    assert "Archived 3 old logs." in await chat.say("/daily")
    assert chat.read("AGENTS.md").startswith("# Mine\n\n## Right now\n")


async def test_forget_reaches_all_that_the_passes_wrote(chat, day_of):
    await day_of(
        4, "lesson: zolpidem gives me vivid nightmares", "going with zolpidem for the flight"
    )
    await day_of(
        5, "lesson: zolpidem nightmares are worse after wine", "collect zolpidem on friday"
    )
    for command in ("/daily", "/weekly", "/monthly"):
        await chat.say(command)
    assert sum(b"olpidem" in content for content in everything(chat).values()) > 8
    await chat.say("forget everything about zolpidem")
    await chat.press("Forget")
    left = {p for p, content in everything(chat).items() if b"olpidem" in content + p.encode()}
    assert left == set()
    assert b"olpidem" not in b"".join(f.read_bytes() for f in chat.vault.parent.glob("state.db*"))


async def test_a_message_sent_while_a_pass_is_drafted_is_answered_and_kept(chat):
    await chat.say("buy milk")
    loop, drafts = asyncio.get_running_loop(), []

    def work(context, _prose):
        drafts.append(context.vault.write(LOG, context.vault.read(LOG).content + b"- mine\n"))
        if len(drafts) == 1:
            asyncio.run_coroutine_threadsafe(chat.say("buy rice"), loop).result(30)

    await PassDraft(chat.bot).commit("Test", work)
    assert chat.received == ["🛒 rice → Shopping"]
    assert chat.entries(LOG)[2::2] == ["08:30 me: buy rice", "mine"]


async def test_a_kill_at_any_step_of_a_pass_loses_no_log(chat, talked):
    talked(28)
    await chat.say("/daily")
    for step in itertools.count(1, 3):
        name = f"{1990 + step}-01-01.md"
        chat.write(f"logs/{name}", f"Day {step}\n")
        await chat.bot.writer.keep_outside_edits()
        if not killed_at(step, "/daily"):
            break
        await chat.restart()
        assert [file.read_text() for file in chat.vault.rglob(name)] == [f"Day {step}\n"]
        assert not (chat.vault / "logs" / name).exists()
        assert chat.git("status", "--porcelain") == ""
    assert step > 10


DAY = ["the kiln cracked again", "the glaze was too thick", "the studio closes in March"]


async def test_a_model_writes_the_days_prose_once_and_an_idle_month_costs_nothing(chat, model):
    chat.write(LOG, "".join(f"- 08:00 me: {line}\n" for line in DAY))
    model.will({"answer": "The kiln cracked and the glaze was too thick.", "cites": [1, 2]})
    await chat.wait_until("2027-02-06T09:00")
    assert chat.entries(LOG)[3] == (
        "23:59 bot: in short: The kiln cracked and the glaze was too thick. (inferred)"
    )
    assert len(model.requests) == 1


@pytest.mark.parametrize("answer", [{"answer": "You fired 12 pots.", "cites": [1]}, HANG])
async def test_a_model_that_invents_or_hangs_leaves_the_plain_summary(
    chat, model, monkeypatch, answer
):
    monkeypatch.setenv("JOTKEEP_MODEL_TIMEOUT", "1")
    await chat.restart()
    chat.write(LOG, "".join(f"- 08:00 me: {line}\n" for line in DAY))
    model.will(answer, answer)
    assert (await chat.say("/daily")).startswith("Summed up")
    assert [line[:30] for line in chat.entries(LOG)[3:]] == ["08:30 bot: summary: 3 messages"]
    assert chat.outcome.model_calls >= 1


async def test_a_capable_models_summary_passes_the_guards(chat, model):
    said = [
        "going with postgres for atlas, we need concurrent writes",
        "waiting on Sam for the venue quote",
        "call the dentist tue at 3",
        "lesson: small PRs get reviewed faster",
        "out of oat milk",
    ]
    chat.write(LOG, "".join(f"- 08:00 me: {line}\n" for line in said))
    answer = json.loads(Path(__file__).with_name("model-written-summary.json").read_bytes())
    model.will(answer)
    await chat.say("/daily")
    assert f"in short: {answer['answer']} (inferred)" in chat.read(LOG)
