"""/start, /setup and /help."""

import pytest

from handlers.caring import helping
from handlers.conversation.incoming import Attachment, Place
from mind.introductions import is_a_purpose, is_a_style, name_in, zone_in
from tests.standins.phone import Phone

USER, SOUL = "agent_brain/identity/USER.md", "agent_brain/identity/SOUL.md"


@pytest.fixture
async def new(chat, monkeypatch):
    monkeypatch.delenv("JOTKEEP_TIMEZONE")
    await chat.restart()
    return chat


async def test_five_answers_fill_the_files_and_a_brain_dump_between_them_is_filed(new):
    assert (await new.say("/start")).endswith("1/5 What should I call you?")
    assert await new.say("buy milk and rice") == "🛒 milk, rice → Shopping"
    assert (await new.say("I'm Alex")).startswith("Hello, Alex.")
    assert (await new.say("Smallville")).startswith("I don't know where “Smallville” is.")
    assert (await new.say("I live in Madrid")).startswith("🌍 Europe/Madrid, where it is 09:30.")
    assert (await new.say("send the project budget on friday")).startswith("☐ Send the project")
    await new.say("mostly work and my novel")
    await new.say("7:30 on weekdays")
    await new.say("short, no emoji")
    assert new.buttons == ["Add Work", "Add Writing"]
    assert new.entries(USER) == [
        "Name: Alex",
        "Time zone: Europe/Madrid",
        "Locale:",
        "Purpose: Mostly work and my novel",
    ]
    assert new.entries(SOUL)[0] == "Style: Short, no emoji"
    assert "Briefing: 07:30 weekdays" in new.entries("HEARTBEAT.md")
    assert not list(new.vault.glob("agent_brain/skills/*"))
    assert await new.say("out of eggs") == "eggs → Shopping"
    await new.say("Sam")
    assert "Name: Alex" in new.entries(USER)


@pytest.mark.parametrize("skips", [["skip"] * 5, ["skip", "skip all"]])
async def test_every_question_can_be_skipped(new, skips):
    before = new.notes()
    await new.say("/setup")
    for skip in skips:
        await new.say(skip)
    assert new.last.text.startswith("All set.")
    assert new.notes() == before


async def test_a_shared_location_gives_the_zone_and_is_not_kept_as_a_note(new):
    await new.say("/setup")
    await new.press("Skip")
    phoenix = Attachment(kind="location", place=Place(latitude=33.45, longitude=-112.07))
    assert (await Phone(new).send(phoenix)).startswith("🌍 America/Phoenix")
    assert not list(new.vault.glob("user/notes/*"))
    assert "→ Notes" in await Phone(new).send(phoenix)


async def test_set_up_again_replaces_answers_and_keeps_the_owners_lines(new):
    new.write(USER, "# Me\r\n\r\n* **Name:** Al\r\n\r\n## Facts\r\n\r\n- Tall\r\n")
    assert (await new.say("/setup")).endswith("(Al)")
    await new.say("call me Alexandra")
    await new.say("tokyo")
    kept = (new.vault / USER).read_bytes()
    lines = [
        "# Me",
        "",
        "* Name: Alexandra",
        "- Time zone: Asia/Tokyo",
        "",
        "## Facts",
        "",
        "- Tall",
    ]
    assert kept.decode().split("\r\n") == [*lines, ""]


@pytest.mark.parametrize("name", ["es", "Spanish", "español", "es-MX"])
async def test_a_language_takes_effect_at_once(new, name):
    assert (await new.say(f"/setup {name}")).endswith("1/5 ¿Cómo te llamo?")
    assert (await new.say("me llamo Inés")).startswith("Hola, Inés.")


async def test_a_language_that_cannot_be_had_is_named(new):
    assert "“elvish”" in await new.say("/setup elvish")
    assert "only in English and Spanish" in await new.say("/setup deutsch")
    assert "Locale: de" in new.entries(USER)


async def test_a_setting_that_overrides_an_answer_is_named(chat):
    await chat.say("/setup")
    await chat.press("Skip")
    assert "JOTKEEP_TIMEZONE is set to Europe/London" in await chat.say("Tokyo")


async def test_an_hour_later_a_word_is_a_message_again(new):
    await new.say("/start")
    await new.wait_until("10:00")
    await new.say("Priya")
    assert "Name:" in new.entries(USER)


@pytest.mark.parametrize(
    "words",
    [
        "milk",
        "thanks",
        "call mum",
        "I'm tired",
        "dentist tomorrow",
        "pay rent",
        "hello",
        "slept 6h",
    ],
)
def test_an_everyday_message_answers_no_question(words):
    assert [name_in(words, is_expected=True), zone_in(words)] == [None, None]
    assert not is_a_purpose(words)
    assert not is_a_style(words)


async def test_every_example_in_the_help_does_what_it_shows(chat):
    await chat.say("/help")
    assert "push the tax form" in await chat.press("Tasks")
    await chat.say("send the tax form. vet tomorrow at 9")
    for example in (*helping.FIRST_EXAMPLES[:-1], *sum(helping.TOPICS.values(), ())):
        await chat.say(example)
        is_filed_as_a_note = "→ Notes" in chat.last.text
        assert is_filed_as_a_note == example.startswith("the spare key"), example
        assert "nothing" not in chat.last.text, example
    assert "blue pot" in await chat.say(helping.FIRST_EXAMPLES[-1])
