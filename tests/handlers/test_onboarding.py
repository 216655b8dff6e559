"""/start, /setup and /help."""

import pytest

from handlers.conversation.incoming import Attachment, Place
from handlers.help import FIRST_EXAMPLES, TOPICS
from mind.introductions.names import name_in
from mind.introductions.places import zone_in
from mind.introductions.wishes import briefing_in, is_a_purpose, is_a_style
from tests.standins.phone import Phone

USER, SOUL = "agent_brain/identity/USER.md", "agent_brain/identity/SOUL.md"


@pytest.fixture
async def new(chat, monkeypatch):
    monkeypatch.delenv("JOTKEEP_TIMEZONE")
    await chat.restart()
    return chat


async def test_five_answers_fill_the_files_and_a_brain_dump_between_them_is_filed(new):
    assert (await new.say("/start")).endswith("1/5 What should I call you?")
    assert (
        await new.say("buy milk and rice")
        == "🛒 milk, rice → Shopping\n\nStill open: What should I call you?"
    )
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


@pytest.mark.parametrize(
    "skips",
    [
        ["skip"] * 5,
        ["skip", "skip all"],
        ["rather not say", "nah", "dunno", "can we do this later"],
    ],
)
async def test_every_question_can_be_skipped(new, skips):
    before = new.notes()
    await new.say("/setup")
    for skip in skips:
        await new.say(skip)
    assert new.last.text.startswith("All set.")
    assert new.notes() == before


async def test_skipping_in_words_drops_nothing_that_was_filed_meanwhile(new):
    await new.say("/start")
    await new.say("call the dentist tue at 3")
    assert "2/5" in await new.say("skip this one")
    await new.say("yep")
    await new.say("pass")
    await new.say("pay the rent on friday")
    assert (await new.say("I don't want one")).startswith("🔔 Briefing: off")
    assert len(new.entries()) == 2


@pytest.mark.parametrize(
    ("words", "name", "next_one"),
    [
        ("Hi! I'm Maria José, but everyone calls me Majo", "Majo", "2/5"),
        ("It's Dave, thanks!", "Dave", "2/5"),
        ("Ann, Toronto", "Ann", "3/5"),
        (
            "I'm Tom, from Denver, mainly for work, briefing at 6:30, keep it short",
            "Tom",
            "All set",
        ),
    ],
)
async def test_a_chatty_answer_gives_all_that_it_holds(new, words, name, next_one):
    await new.say("/start")
    assert next_one in await new.say(words)
    assert f"Name: {name}" in new.entries(USER)


async def test_an_answer_can_be_taken_back(new):
    await new.say("/start")
    await new.say("Jon")
    assert (await new.say("actually it's John")).startswith("Hello, John.\n\n2/5")
    assert "1/5" in await new.say("back")


@pytest.mark.parametrize("name", ["Will", "Dr. Ng", "Jean-Luc van der Berg", "Oluwaseun", "李明"])
def test_names(name):
    assert (
        name_in(name, is_expected=True) == name_in(f"my name is {name}", is_expected=False) == name
    )


@pytest.mark.parametrize(
    ("words", "zone"),
    [
        ("Portland, Maine", "America/New_York"),
        ("Paris, Texas", "America/Chicago"),
        ("Cambridge MA", "America/New_York"),
        ("Bozeman, MT", "America/Denver"),
        ("Berlin, DE", "Europe/Berlin"),
        ("Ghent, Belgium", "Europe/Brussels"),
        ("I'm in Berlin at the moment", "Europe/Berlin"),
        ("Pacific time", "America/Los_Angeles"),
        ("EST", "America/New_York"),
        ("UTC+2", "Etc/GMT-2"),
        ("la", "America/Los_Angeles"),
        ("ok", None),
    ],
)
def test_places(words, zone):
    assert zone_in(words) == zone


@pytest.mark.parametrize(
    ("words", "time"), [("half seven", "07:30"), ("8 is fine", "08:00"), ("around 7ish", "07:00")]
)
def test_briefing_times(words, time):
    assert str(briefing_in(words)) == time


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
    assert "no wording of my own" in await new.say("/setup italiano")
    assert "Locale: it" in new.entries(USER)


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
        "Groceries",
        "Taxes",
        "warm socks",
        "short ribs",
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
    for example in (*FIRST_EXAMPLES[:-1], *sum(TOPICS.values(), ())):
        await chat.say(example)
        is_filed_as_a_note = "→ Notes" in chat.last.text
        assert is_filed_as_a_note == example.startswith("the spare key"), example
        assert "nothing" not in chat.last.text, example
    assert "blue pot" in await chat.say(FIRST_EXAMPLES[-1])
