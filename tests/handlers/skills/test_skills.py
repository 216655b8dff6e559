"""Skills of the owner's own, with each mind."""

import json
from pathlib import Path

import pytest

from tests.standins.openai import SERVER_ERROR, says

PATH = "agent_brain/skills/trip.md"
TRIP = """---
triggers: [plan a trip]
---
# Trip

## Procedure

1. Add passport and charger to the packing list
2. Remind me to check in online tomorrow at 9
3. Suggest one thing that is easy to forget
"""


async def test_one_is_taught_in_chat_followed_listed_and_removed(chat):
    await chat.say("call the dentist tue at 3")
    await chat.say(
        "new skill: when I say packing, add passport and charger to the packing list, "
        "then check the weather, then what's on tomorrow?"
    )
    assert "• Packing: “packing”" in await chat.say("/skills")
    await chat.say("Packing time!")
    filed, left, tomorrow = chat.received
    assert filed == "📋 passport, charger → Packing"
    assert left == "Packing\n• Check the weather"
    assert "Call the dentist" in tomorrow
    assert (await chat.say("/packing")).startswith("Already there")
    assert await chat.say("remove the packing skill") == "Removed: Packing"
    await chat.press("Undo")
    assert "Packing" in await chat.say("/skills")


@pytest.mark.parametrize(
    "content",
    [
        TRIP,
        TRIP.replace("\n", "\r\n").encode("utf-16"),
        TRIP.replace("[plan a trip]", "holiday, Plan a trip"),
        TRIP.replace("---\ntriggers: [plan a trip]\n---\n", "")
        + '\n## Triggers\n* "plan a trip"\n',
        TRIP.replace("---\ntriggers: [plan a trip]\n---", "**Triggers:** plan a trip").replace(
            "## Procedure", ""
        ),
    ],
)
async def test_one_written_by_hand_works_without_a_model(chat, content):
    chat.write(PATH, content)
    await chat.say("can you plan my trip to Lisbon?")
    assert chat.received == [
        "📋 passport, charger → Packing\n☐ Check in online · Tue 5 Jan, 09:00",
        "Trip\n• Suggest one thing that is easy to forget",
    ]


async def test_a_message_that_only_mentions_one_is_filed_and_changes_no_skill(chat):
    chat.write(PATH, TRIP)
    assert await chat.say("remind me to plan a trip tomorrow") == "☐ Plan a trip · Tue 5 Jan"
    assert (await chat.say("plan a trip to Spain tomorrow at 6pm")).startswith("☐ Plan a trip")
    await chat.forward("plan a trip", author="Sam")
    await chat.say("check in online moved to 10 tomorrow")
    assert "→ Notes" in await chat.say("new skill: juggling, finally")
    assert chat.read(PATH) == TRIP
    assert not list(chat.vault.glob("user/lists/*"))


async def test_a_skill_cannot_undo_forget_or_remove(chat):
    await chat.say("todo: call the dentist")
    steps = ["/undo", "/forget dentist", "delete the dentist task", "run `rm -rf ~`"]
    chat.write(PATH, "# Tidy\n\n" + "".join(f"- {step}\n" for step in steps))
    before = chat.notes()
    assert (await chat.say("tidy")).count("\n") == 4
    assert chat.notes() == before


async def test_a_star_takes_the_rest_of_one_sentence(chat):
    await chat.say(
        "whenever I say pack for *, add * guidebook to the packing list and show me my tasks"
    )
    assert (await chat.say("pack for Rome")).startswith("📋 Rome guidebook → Packing")
    assert "rice → Shopping" in await chat.say("pack for Rome. out of rice")
    assert await chat.say("delete skill pack for") == "Removed: Pack for"


async def test_a_broken_header_is_named(chat):
    chat.write(PATH, TRIP.replace("[plan a trip]", "[plan"))
    assert "I can't read the header of trip.md" in await chat.say("/skills")


async def test_a_model_is_shown_it_only_when_it_is_called_for(chat, model):
    chat.write(PATH, TRIP)
    model.will(says("note", "the kiln cracked"))
    await chat.say("the kiln cracked")
    assert "easy to forget" not in "".join(model.requests[0].texts)

    answer = Path(__file__).with_name("model-written-reply.json").read_text(encoding="utf-8")
    model.will(json.loads(answer))
    await chat.say("plan a trip")
    assert "easy to forget" in "".join(model.requests[1].texts)
    assert (
        chat.received[0] == "📋 passport, charger → Packing\n☐ Check in online · Tue 5 Jan, 09:00"
    )
    assert (len(chat.received), chat.outcome.model_calls) == (2, 1)


async def test_when_the_model_fails_the_steps_are_still_taken(chat, model):
    chat.write(PATH, TRIP)
    model.will(SERVER_ERROR, SERVER_ERROR)
    assert (await chat.say("plan a trip")).startswith("📋 passport, charger → Packing")
