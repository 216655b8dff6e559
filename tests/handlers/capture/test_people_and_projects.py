"""People, projects and meetings, and the links between them."""

import pytest

PRIYA = "agent_brain/people/user.priya-sharma.md"
SAM = "agent_brain/people/user.sam.md"
KITCHEN = "agent_brain/projects/proj.2027.kitchen.md"


@pytest.fixture
def priya(chat):
    chat.write(PRIYA, "---\naliases: [Pri, The Boss]\n---\n# Priya Sharma\n")


def section(chat, path, heading):
    lines = chat.read(path).partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return lines.strip().splitlines()


@pytest.mark.parametrize("name", ["Priya Sharma", "priya", "Pri", "the boss"])
async def test_a_mention_is_linked_and_the_note_gains_no_backlink(chat, priya, name):
    before = chat.read(PRIYA)
    assert await chat.say(f"todo: return {name}'s ladder") == f"☐ Return {name}'s ladder"
    assert chat.entries() == [f"[ ] Return [[user.priya-sharma|{name}]]'s ladder"]
    assert chat.read(PRIYA) == before
    assert (await chat.say(f"todo: return {name}'s ladder")).startswith("Already there")


@pytest.mark.parametrize(
    ("text", "is_linked"),
    [
        ("note: it may rain in May", False),
        ("note: see may@example.org", False),
        ("note: the ladder is with May", True),
    ],
)
async def test_a_name_that_is_also_a_word_is_linked_only_as_a_name(chat, text, is_linked):
    chat.write("agent_brain/people/user.may-chen.md", "# May Chen\n")
    await chat.say(text)
    assert ("[[" in chat.read("user/notes/2027-01.md")) == is_linked


async def test_a_name_that_fits_two_is_filed_and_then_asked_about(chat):
    for surname in ("Lee", "Ito"):
        chat.write(f"agent_brain/people/user.sam-{surname.lower()}.md", f"# Sam {surname}\n")
    await chat.say("I promised Sam the slides")
    assert chat.received[1] == "Which Sam do you mean?"
    assert chat.entries() == ["[ ] Get Sam the slides #promised"]
    question = chat.last

    await chat.say("sam lee")
    assert await chat.press("Sam Ito", on=question) == "That has been dealt with."
    assert chat.entries() == ["[ ] Get [[user.sam-lee|Sam]] the slides #promised"]
    assert "I owe:" in chat.read("agent_brain/people/user.sam-lee.md")


@pytest.mark.parametrize(
    "link",
    [
        "[[user.priya-sharma]]",
        "[[User.Priya-Sharma#Facts|her]]",
        "[[her|user.priya-sharma]]",
        "[[agent_brain/people/user.priya-sharma]]",
        "[her](../agent_brain/people/user.priya-sharma.md)",
    ],
)
async def test_every_form_of_link_counts_in_the_graph(chat, priya, link):
    chat.write("user/plans.md", f"- Borrow a tent from {link}\n- Not [[user.priya]]\n")
    card = await chat.say("/who Priya")
    assert "Mentioned\n• Borrow a tent from " in card
    assert "[" not in card
    assert "Not" not in card


async def test_a_persons_card_has_details_facts_threads_and_history(chat, priya):
    for message in (
        "Priya works at Acme",
        "Priya's mobile is +44 7700 900123",
        "had coffee with Priya yesterday",
        "waiting on Priya for the budget",
        "told Priya I'd send the photos by friday",
    ):
        await chat.say(message)
    assert (await chat.say("who is Priya?")).splitlines() == [
        "Priya Sharma",
        "Phone: +44 7700 900123",
        "Last contact: Sun 3 Jan (yesterday)",
        "",
        "Facts",
        "• Priya's mobile is +44 7700 900123 · Mon 4 Jan",
        "• Priya works at Acme · Mon 4 Jan",
        "",
        "Still open",
        "☐ Waiting on Priya for the budget · waiting",
        "☐ Send the photos (Priya) · Fri 8 Jan · promised",
        "",
        "History",
        "• Had coffee with Priya yesterday · Sun 3 Jan",
    ]
    waiting, owed = section(chat, PRIYA, "Open threads")
    assert ("Waiting: [[" in waiting, "I owe: [[" in owed) == (True, True)


async def test_a_thread_closes_with_its_task_and_undo_opens_it_again(chat):
    await chat.say("I promised Sam the slides")
    before = chat.notes()
    await chat.say("done with the slides")
    assert section(chat, SAM, "Open threads") == []
    assert "Done: [[" in section(chat, SAM, "History")[0]
    assert await chat.press("Undo") == "↩ Undone\n☐ Get Sam the slides · promised"
    assert chat.notes() == before


async def test_last_contact_follows_visits_and_ticked_calls_and_never_goes_back(chat, priya):
    await chat.say("call Priya")
    await chat.wait_until("2027-01-06T10:00")
    await chat.say("done with the Priya call")
    await chat.say("saw Priya on monday")
    await chat.wait_until("2027-01-09T10:00")
    assert await chat.say("when did I last see Priya?") == (
        "Priya Sharma: last contact Wed 6 Jan (3 days ago)\n“Call Priya”"
    )


async def test_an_alias_that_is_told_is_known_from_then_on(chat):
    await chat.say("Robert goes by Bobby")
    await chat.say("Bobby is vegetarian")
    assert [note.name for note in (chat.vault / "agent_brain/people").iterdir()] == [
        "user.robert.md"
    ]


async def test_notes_from_a_call_make_a_meeting_whose_action_items_are_tasks(chat):
    before = chat.notes()
    await chat.say(
        "Notes from the call with Sam: the venue holds 80. I'll send the agenda by wednesday. "
        "He'll check the catering. We decided to skip the dinner"
    )
    meeting = "agent_brain/meetings/meet.2027.01.04.call-with-sam.md"
    assert len(chat.received) == 1
    assert "The venue holds 80" in section(chat, meeting, "Notes")[0]
    assert len(section(chat, meeting, "Action items")) == 2
    assert chat.entries() == [
        "[ ] Send the agenda ([[user.sam|Sam]]) #promised 📅 2027-01-06",
        "[ ] [[user.sam|Sam]] will check the catering #waiting",
    ]
    assert "skip the dinner" in chat.read("agent_brain/decisions/2027-01.md")
    assert "meet.2027.01.04.call-with-sam" in section(chat, SAM, "History")[0]
    await chat.press("Undo")
    assert chat.notes() == before


async def test_a_project_keeps_its_status_deadline_decisions_and_last_activity(chat):
    await chat.say("new project: kitchen")
    await chat.say("kitchen deadline is 1 March")
    await chat.say("need to decide on the tiles for the kitchen")
    assert chat.last.text.startswith("⚖")
    await chat.wait_until("2027-01-06T10:00")
    await chat.say("order the sink #kitchen")
    await chat.wait_until("2027-01-08T10:00")
    assert (await chat.say("how's the kitchen going?")).splitlines()[:10] == [
        "Kitchen",
        "active",
        "Deadline: Mon 1 Mar",
        "Last activity: Wed 6 Jan (2 days ago)",
        "",
        "Tasks",
        "☐ Order the sink · #kitchen",
        "",
        "Still to decide",
        "• Need to decide on the tiles for the kitchen · Mon 4 Jan",
    ]
    await chat.say("going with blue tiles for the kitchen")
    await chat.press("Settles")
    await chat.say("the kitchen is on hold")
    card = await chat.say("/project kitchen")
    assert "Still to decide" not in card
    assert "Decisions\n• Going with blue tiles for the kitchen" in card
    assert "status: paused" in chat.read(KITCHEN)


async def test_undo_does_not_ask_about_a_date_that_a_later_turn_moved_on(chat):
    await chat.say("order the sink #kitchen")
    sink = chat.last
    await chat.wait_until("2027-01-06T10:00")
    await chat.say("order the taps #kitchen")
    assert await chat.press("Undo", on=sink) == "↩ Undone\nRemoved: Order the sink"
    assert "Last activity: 2027-01-06" in chat.read(KITCHEN)


async def test_find_takes_a_dotted_name_in_any_folder_and_opens_the_note_by_the_page(chat):
    chat.write("old/proj.2026.loft.md", "# Loft\n")
    chat.write("work/proj.2027.atlas.md", "# Atlas\n\n" + "- a line of the plan ^abc\n" * 300)
    assert await chat.say("/find proj.2027.*") == "proj.2027.* (1)\nAtlas · proj.2027.atlas"
    assert (await chat.press("Open Atlas")).startswith("Atlas · 1/3\n• a line of the plan\n")
    opened = chat.last
    assert (await chat.press("Next")).startswith("Atlas · 2/3")
    assert chat.last.message == opened.message
    assert "No note is named like" in await chat.say("/find meet.*")


async def test_a_name_alone_drops_none_of_that_persons_tasks(chat):
    await chat.say("waiting on Priya for the budget")
    for text in ("Priya cancelled lunch today", "Priya cancelled"):
        await chat.say(text)
        assert len(chat.entries()) == 1
    await chat.say("lunch with Priya on friday at 1")
    assert await chat.say("Priya cancelled lunch on friday") == "🗑 Dropped: Lunch with Priya"
    assert ["budget" in line for line in chat.entries()] == [True]


async def test_what_is_owed_is_told_by_person_and_direction(chat):
    await chat.say("Robert Hale is my landlord. Robert goes by Bob")
    for text in ("i owe bob 20 quid", "waiting on bob for the lease", "I promised Sam the slides"):
        await chat.say(text)
    assert await chat.say("what do i owe robert") == (
        "Promised · Robert\n1. ☐ Pay Bob 20 quid · promised"
    )
    assert await chat.say("what does bob owe me?") == (
        "Waiting · Bob\n1. ☐ Waiting on bob for the lease · waiting"
    )


@pytest.mark.parametrize("text", ["had coffee with Sam", "had tea with Sam", "texted Sam"])
async def test_being_in_touch_is_contact_and_never_shopping(chat, text):
    await chat.say(text)
    assert "last contact Mon 4 Jan" in await chat.say("when did I last speak to Sam?")


async def test_a_number_is_found_by_alias_or_role_and_prose_counts_as_facts(chat):
    note = "---\naliases: [Lizzie]\n---\n# Liz Ray\n\nPhone: 0123 456\n\nShe is our plumber.\n"
    chat.write("agent_brain/people/user.liz-ray.md", note)
    for question in ("whats lizzies number", "what's the plumber's number?"):
        assert (
            await chat.say(question) == "Liz Ray\nPhone: 0123 456\n\nFacts\n• She is our plumber."
        )


async def test_last_contact_asks_which_of_two(chat):
    await chat.say("Dan Okafor is my accountant. Dan Reilly is our plumber")
    await chat.say("had lunch with Dan Reilly")
    await chat.say("when did i last see dan")
    assert chat.buttons == ["Dan Okafor", "Dan Reilly"]


async def test_a_project_whose_name_ends_in_s_takes_a_deadline(chat):
    await chat.say("new project: atlas")
    assert "Deadline: Mon 1 Mar" in await chat.say("atlas deadline is 1 March")


async def test_a_statement_in_a_meeting_is_no_task_and_a_thing_is_no_person(chat):
    await chat.say("notes from call with Mia: she is pregnant, due in july")
    assert await chat.say("torch is in the cupboard") == "📝 Torch is in the cupboard → Notes"
    assert chat.entries() == []


@pytest.mark.parametrize(
    ("words", "tags"),
    [
        ("emailed payroll about the overtime, waiting to hear back", ["#waiting"]),
        ("texted the plumber about the leak, no reply yet", ["#waiting"]),
        ("said id give Mr Okafor the form today", ["#promised"]),
        ("Mick promised the kids a puppy", []),
    ],
)
async def test_a_thread_is_opened_only_by_what_the_owner_owes_or_awaits(chat, words, tags):
    await chat.say(words)
    assert [tag for tag in ("#waiting", "#promised") if tag in chat.read("user/inbox.md")] == tags


async def test_an_answer_that_came_ends_the_wait(chat):
    await chat.say("waiting on the garage for the MOT quote")
    assert (await chat.say("garage rang back with the MOT quote")).startswith("☑ Waiting")


async def test_news_that_ends_a_wait_is_asked_about_once(chat):
    await chat.say("waiting on Dana for headcount approval")
    await chat.say("Dana approved the headcount")
    assert sum("Waiting on Dana" in text for text in chat.received) == 1


async def test_what_they_sent_does_not_tick_what_the_owner_is_to_send(chat, priya):
    await chat.say("told Priya I'd send her the budget")
    await chat.say("Priya sent the budget")
    assert chat.entries() == ["[ ] Send [[user.priya-sharma|Priya]] the budget #promised"]


async def test_having_talked_is_no_guess_at_every_task_with_their_name(chat, priya):
    await chat.say("waiting on Priya for the budget")
    await chat.say("talked with Priya")
    assert chat.received == ["👤 Talked with Priya → Priya Sharma"]
