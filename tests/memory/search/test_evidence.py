import datetime as dt

import pytest


@pytest.fixture
def filed(shelf):
    shelf.write(
        "agent_brain/people/user.sam.md",
        "# Sam",
        "- 2026-09-12 Sam is allergic to peanuts ^a",
        "- 2026-10-30 Sam lives in Leeds ^b",
        "- 2026-11-01 Sam works at Initech ^c",
        "- 2027-02-15 Sam has moved to Bristol ^d",
    )
    shelf.write(
        "agent_brain/people/user.priya.md",
        "# Priya",
        "- 2026-09-08 Priya works at Acme ^e",
        "- 2026-11-03 Lunch with Priya ^f",
        "- 2027-02-09 Priya has moved to Globex ^g",
        "- 2027-03-02 Saw Priya at the station ^h",
    )
    shelf.write(
        "agent_brain/decisions/2027-01.md",
        "# Decisions, 2027-01",
        "- 2027-01-04 Going with postgres ^i",
        "- 2027-01-05 Oak worktops, not granite ^j",
    )
    shelf.write(
        "user/notes/2027-01.md",
        "- 2027-01-04 The spare key is under the blue pot ^k",
        "- 2027-01-04 Spare key is in the shed ^l",
        "- 2027-01-06 Gas meter reading 18342 ^m",
        "- 2027-01-07 备用钥匙放在花盆下面 ^n",
    )
    return shelf


async def test_answers_come_without_padding_and_newest_first(filed):
    answers = {
        "what did we decide about the database?": ["Going with postgres"],
        "which database did we go with": ["Going with postgres"],
        "what is Sam allergic to": ["Sam is allergic to peanuts"],
        "what is sam alergic to": ["Sam is allergic to peanuts"],
        "where does Priya work": ["Priya has moved to Globex", "Priya works at Acme"],
        "where does Sam live": ["Sam has moved to Bristol", "Sam lives in Leeds"],
        "where does Sam work": ["Sam works at Initech"],
        "when did I last see Priya": ["Saw Priya at the station", "Lunch with Priya"],
        "where's the spare key": [
            "Spare key is in the shed",
            "The spare key is under the blue pot",
        ],
        "can Sam eat peanuts": ["Sam is allergic to peanuts"],
        "what happened last week?": ["Saw Priya at the station"],
        "备用钥匙在哪里？": ["备用钥匙放在花盆下面"],
    }
    assert {question: await filed.evidence(question) for question in answers} == answers


async def test_what_was_never_said_gets_nothing(filed):
    questions = [
        "where is my passport?",
        "what is Sam's shoe size",
        "what is Priya allergic to",
        "what did we decide about the logo",
        "what's the electricity meter reading",
        "did I see Priya yesterday",
        "我的护照在哪里",
        "what am I allergic to",
        "what is it?",
        "",
    ]
    assert [question for question in questions if await filed.evidence(question)] == []


async def test_keywords_alone_still_tell_an_answer_from_none(filed, keywords):
    assert await keywords.evidence("what is Sam allergic to") == ["Sam is allergic to peanuts"]
    assert await keywords.evidence("what is Sam's shoe size") == []


async def test_questions_commands_and_replies_are_no_evidence(shelf):
    shelf.write(
        "logs/2027-03-01.md",
        "- 09:00 me: passport whereabouts",
        "- 09:00 bot: answered",
        "- 09:01 me: where is my passport",
        "- 09:02 me: passport in the safe?",
        "- 09:03 me: /find passport",
        "- 09:04 me: did I renew the passport",
        "- 09:04 bot: your passport is in the safe",
        "- 09:05 me: when I was in Rome the passport got wet",
    )
    assert await shelf.evidence("passport") == ["when I was in Rome the passport got wet"]


async def test_an_entry_counts_once_and_not_at_all_when_it_is_gone(chat):
    async def evidence(question):
        hits = await chat.bot.search.evidence(question, chat.bot.now.date(), 10)
        return [(hit.path, hit.date) for hit in hits]

    await chat.say("buy a birthday card")
    await chat.say("the spare key is under the pot")
    await chat.wait_until("2027-01-06T09:00")
    monday = dt.date(2027, 1, 4)
    assert [day for _, day in await evidence("birthday card")] == [monday]
    assert await evidence("spare key") == [("user/notes/2027-01.md", monday)]

    chat.edit("user/notes/2027-01.md", "pot", "mat")
    assert await evidence('"under the pot"') == []
    await chat.say("the wifi password is tangerine")
    await chat.press("Undo")
    assert await evidence("wifi password") == []


async def test_on_one_day_the_later_message_leads_wherever_it_was_filed(shelf):
    shelf.write("user/a.md", "- 2027-03-01 The spare key is in the shed ^late")
    shelf.write("user/b.md", "- 2027-03-01 The spare key is under the pot ^early")
    shelf.write(
        "logs/2027-03-01.md",
        *("- 09:00 me: key, pot", "- 09:00 bot: filed [[user/b#^early]]"),
        *("- 10:00 me: key, shed", "- 10:00 bot: filed [[user/a#^late]]"),
    )
    assert (await shelf.evidence("where is the spare key"))[0].endswith("shed")


async def test_the_newest_of_very_many_leads(keywords):
    days = [dt.date(2026, 1, 1) + dt.timedelta(days=n) for n in range(400)]
    keywords.write("user/metrics/weight.md", *(f"- {day} weight: {day:%j} kg" for day in days))
    assert (await keywords.evidence("what is my weight"))[0] == f"weight: {days[-1]:%j} kg"


async def test_a_line_of_a_document_leans_on_its_name_and_neighbours(shelf):
    shelf.write(
        "user/files/lease.txt", "Notice", "Two months, in writing.", "Pets are not allowed."
    )
    assert await shelf.evidence("does the lease allow pets") == ["Pets are not allowed."]
    assert "Two months, in writing." in await shelf.evidence("how many months notice")
