"""Corrections climb into rules, and contrary ones bring them down again."""

import pytest

from memory.rules.rulebook import Rulebook
from tests.standins.openai import says
from tests.standins.phone import with_model

CORRECTIONS = "agent_brain/learning/CORRECTIONS.md"
POSTS = [
    f"blog post about {subject}"
    for subject in (
        *("sqlite", "hiring", "code review", "remote work", "testing", "estimates", "on-call"),
        *("mentoring", "caching", "naming things", "deadlines", "pairing", "burnout", "logging"),
    )
]


@pytest.fixture(params=["embedded", "model"])
async def say(request, chat, monkeypatch):
    """Says a thing; a model, if there is one, reads it as told."""

    async def say(said, kind="note", **fields):
        if model:
            model.will(says(kind, said, **fields))
        return await chat.say(said)

    if request.param == "model":
        async with with_model(chat, monkeypatch) as model:
            yield say
    else:
        model = None
        yield say


async def test_the_whole_ladder_up_and_down_across_restarts(chat, say, rules):
    async def post(number):
        await chat.restart()
        return await say(POSTS[number])

    async def move_to(name):
        return await say(
            f"no, that goes on the {name} list", "correct", target=["e1"], to_list=name
        )

    await post(0)
    assert (await move_to("blog")).lower() == "📋 blog post about sqlite → blog"
    assert (rules(), chat.buttons) == ([], ["Always", "Undo", "Move"])
    assert "Said: blog post about sqlite · Did: " in chat.read(CORRECTIONS)

    assert "→ Blog" not in await post(1)
    assert "Learned: Put anything like" in await move_to("blog")
    assert rules()[0][1:] == ("low", 2, "CORRECTIONS.md")

    assert "→ Blog\n📏 By a rule on trial" in await post(2)
    assert "Not this" in chat.buttons
    assert "Learned" in await move_to("blog")
    assert rules() == [("Put anything about blog on the blog list", "low", 3, "SOUL.md")]

    for number in range(3, 10):
        assert ("on trial" in await post(number)) == (number < 5)
        assert ("Surer now" in await move_to("blog")) == (number + 1 in (5, 10))
    assert rules()[0][1:3] == ("high", 10)

    for number, kind, left in (
        (10, "lesson", ["medium"]),
        (11, "note", ["low"]),
        (12, "lesson", []),
    ):
        assert "→ Blog" in await post(number)
        told = await say(f"no, that's a {kind}", "correct", target=["e1"], to_kind=kind)
        assert [rule[1] for rule in rules() if "blog list" in rule[0]] == left
    assert "I have dropped the rule" in told
    assert "→ Blog" not in await post(13)


async def test_an_hour_is_learned_and_the_failure_is_explained(chat, rules):
    for task, hour in (("call mum", 8), ("put the bins out", 7), ("lock the shed", 10)):
        await chat.say(f"{task} tomorrow at {hour}")
        await chat.say(f"I meant {hour}pm")
    assert rules() == [("Read a bare 7 to 10 as pm", "low", 3, "MISTAKES.md")]
    assert "Why: I guessed the half" in chat.read("agent_brain/learning/MISTAKES.md")
    assert "Tue 5 Jan, 21:00" in await chat.say("feed the cat tomorrow at 9")
    assert "Tue 5 Jan, 09:00" in await chat.say("ring the bank tomorrow at 9am")


async def test_a_named_time_goes_to_the_lexicon(chat, rules):
    for task in ("call mum", "water the plants"):
        await chat.say(f"{task} tonight")
        await chat.say("no, I meant 9pm")
    assert "Mon 4 Jan, 21:00" in await chat.say("iron a shirt tonight")
    await chat.press("Always")
    assert rules() == [("“tonight” means “21:00”", "medium", 2, "LEXICON.md")]


async def test_unrelated_corrections_never_add_up(chat, rules):
    for text, wanted in (
        ("the boiler pressure is 1.5 bar", "an idea"),
        ("call the opera house", "an idea"),
        ("sourdough needs longer in winter", "a task"),
    ):
        await chat.say(text)
        await chat.say(f"no, that's {wanted}")
    assert chat.read(CORRECTIONS).count("Wanted:") == 3
    assert rules() == []


async def test_a_change_of_plan_is_no_correction(chat):
    await chat.say("call the dentist tue at 3")
    await chat.say("move it to friday")
    await chat.say("out of rice")
    await chat.wait_until("12:00")
    assert "→ Costco" in await chat.say("move rice to the costco list")
    assert not (chat.vault / CORRECTIONS).exists()


async def test_thats_wrong_gets_a_question_and_the_answer_counts(chat):
    await chat.say("paint the fence")
    assert "What should it have been?" in await chat.say("that's wrong")
    assert not (chat.vault / CORRECTIONS).exists()
    assert await chat.say("an idea") == "💡 Paint the fence → Ideas"
    assert "Did: task · Wanted: idea" in chat.read(CORRECTIONS)


async def test_moving_in_two_taps_is_one_correction(chat):
    await chat.say("add Dune to my books list")
    await chat.say("know thyself")
    for label in ("Move", "Item", "→ Books"):
        await chat.press(label)
    assert chat.read(CORRECTIONS).count("Wanted:") == 1
    assert "Wanted: books list" in chat.read(CORRECTIONS)


async def test_always_makes_a_rule_of_one_correction_once(chat, rules):
    await chat.say(POSTS[0])
    await chat.say("no, that goes on the blog list")
    offered = chat.last
    await chat.press("Always")
    assert await chat.press("Always", on=offered) == "That has been dealt with."
    assert [rule[1:] for rule in rules()] == [("medium", 1, "SOUL.md")]
    assert await chat.say("blog post about postgres") == "📋 blog post about postgres → Blog"


async def teach(chat, texts, wanted="no, that goes on the blog list"):
    receipts = []
    for text in texts:
        await chat.say(text)
        await chat.say(wanted)
        receipts.append(chat.messages[0])
    return receipts


async def test_not_this_files_it_as_without_the_rule_and_retires_it(chat, rules):
    await teach(chat, POSTS[:2])
    await chat.say(POSTS[2])
    assert "I have dropped the rule" in await chat.press("Not this")
    assert rules() == []
    assert len(chat.entries("user/lists/blog.md")) == 2
    await chat.press("Undo")
    assert (len(rules()), len(chat.entries("user/lists/blog.md"))) == (1, 3)


@pytest.mark.parametrize("undone", [0, 1])
async def test_undoing_either_correction_takes_back_its_evidence(chat, rules, undone):
    receipts = await teach(chat, POSTS[:2])
    assert "no longer counts" in await chat.press("Undo", on=receipts[undone])
    assert (rules(), chat.read(CORRECTIONS).count("Wanted:")) == ([], 1)
    await teach(chat, POSTS[2:3])
    assert rules()[0][1:3] == ("low", 2)


async def test_a_deleted_rule_stops_and_its_evidence_is_spent(chat, rules):
    await teach(chat, POSTS[:2])
    lines = chat.read(CORRECTIONS).splitlines(keepends=True)
    chat.write(CORRECTIONS, "".join(line for line in lines if "Confidence" not in line))
    assert "→ Blog" not in await chat.say(POSTS[2])
    await chat.say("no, that goes on the blog list")
    assert rules() == []


@pytest.mark.parametrize("said", ["never put beer on the list", "when I say EOD I mean 5pm"])
async def test_a_stated_rule_that_is_deleted_at_once_stays_deleted(chat, rules, said):
    await chat.say(said)
    (rule,) = Rulebook(chat.bot.vault).rules
    chat.edit(rule.entry.path, f"{rule.entry.markdown}\n", "")
    await chat.say("out of rice")
    assert rules() == []


async def test_a_rule_stays_in_its_project_until_seen_in_another(chat, rules):
    for name in ("atlas", "borealis"):
        await chat.say(f"new project: {name}")
    wanted = "no, that goes on the bugs list"
    await teach(chat, ["atlas login page crashes", "atlas search page crashes"], wanted)
    assert rules()[0][1:] == ("low", 2, "proj.2027.atlas.md")
    assert "→ Bugs" in await chat.say("atlas settings page crashes")
    assert "→ Bugs" not in await chat.say("borealis export page crashes")

    await chat.say(wanted)
    [(text, _confidence, _count, file)] = rules()
    assert file == "PATTERNS.md"
    assert not {"atlas", "borealis"} & set(text.lower().split())
    assert "→ Bugs" in await chat.say("the billing page crashes")


async def test_what_a_coding_agent_logs_counts(chat, rules):
    line = "- 2027-01-03 14:30 Said: {} · Did: renamed things · Wanted: {}\n"
    chat.write(
        CORRECTIONS,
        line.format("tidy the parser", "Keep public names as they are")
        + line.format("tidy the tests", "Run the linter before committing")
        + "* Said: clean up the API | Did: renamed | wanted: never rename public names\r\n",
    )
    await chat.say("buy milk")
    assert chat.received[0].startswith("📏 Learned: ")
    assert "public names" in rules()[0][0]
    await chat.say("/undo")
    await chat.say("buy eggs")
    assert [rule[1:3] for rule in rules()] == [("low", 2)]


async def test_forget_reaches_the_corrections_and_a_rule_that_quotes_it(chat):
    await teach(chat, POSTS[:2])
    await chat.say("forget that")
    await chat.press("Forget")
    assert not any(b"hiring" in content for content in chat.notes().values())
