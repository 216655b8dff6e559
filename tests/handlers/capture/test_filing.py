"""Each kind of thing goes to its place, and the receipt says where."""

import re

import pytest

LOG = "logs/2027-01-04.md"
NOTES = "user/notes/2027-01.md"
DUMP = (
    "call the dentist tue at 3. out of oat milk and rice. "
    "going with postgres for atlas, we need concurrent writes"
)


async def test_a_brain_dump_is_filed_thing_by_thing_in_one_commit(chat):
    await chat.say(DUMP)

    assert chat.last.kind == "receipt"
    assert chat.last.text.splitlines()[:2] == [
        "☐ Call the dentist · Tue 5 Jan, 15:00",
        "🛒 oat milk, rice → Shopping",
    ]
    assert chat.buttons == ["Undo", "Move"]
    assert chat.entries() == ["[ ] Call the dentist ⏰ 2027-01-05 15:00 📅 2027-01-05"]
    assert chat.entries("user/lists/shopping.md") == ["[ ] oat milk", "[ ] rice"]
    assert "Why: we need concurrent writes" in chat.read("agent_brain/decisions/2027-01.md")
    assert "[[agent_brain/decisions/2027-01#^" in chat.read(
        "agent_brain/projects/proj.2027.atlas.md"
    )
    assert f"- 08:30 me: {DUMP}\n" in chat.read(LOG)
    assert chat.git("rev-list", "--count", "HEAD") == "3"
    assert chat.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("message", "path", "entry"),
    [
        ("add Dune to my books list", "user/lists/books.md", "[ ] Dune"),
        ("idea: a shared tool shed", "agent_brain/ideas/scratchpad.md", "shared tool shed"),
        ("lesson: measure twice", "agent_brain/concepts/lessons.md", "easure twice"),
        ("Imran is allergic to kiwi", "agent_brain/people/user.imran.md", "allergic to kiwi"),
        ("I'm allergic to penicillin", "agent_brain/identity/USER.md", "allergic to penicillin"),
        ("slept 6.5h", "user/metrics/sleep.md", "2027-01-04 08:30 sleep: 6.5 h"),
        ("the spare key is under the blue pot", NOTES, "spare key is under the blue pot"),
        ("urgent: renew the passport", "user/inbox.md", "[ ] Renew the passport ⏫"),
        ("order the tiles #kitchen", "user/inbox.md", "[ ] Order the tiles #kitchen"),
        ("waiting on Priya for the budget", "user/inbox.md", "#waiting"),
        ("someday learn the cello", "user/inbox.md", "[ ] Learn the cello #someday"),
    ],
)
async def test_each_kind_has_its_place(chat, message, path, entry):
    await chat.say(message)
    assert entry in chat.entries(path)[-1]
    assert [filed for _, filed in chat.outcome.followed] == [path]


async def test_an_entry_leads_back_to_its_message(chat):
    await chat.say("water the ferns")
    block_id = re.search(r"\^\w+", chat.read("user/inbox.md"))[0]
    assert chat.entries(LOG) == [
        "08:30 me: water the ferns",
        f"08:30 bot: filed [[user/inbox#{block_id}]]",
    ]


async def test_a_decision_keeps_its_reason_trade_off_and_when_to_revisit(chat):
    await chat.say(
        "decided to rent because rates are high, trade-off is no garden, revisit if rates drop"
    )
    (entry,) = chat.entries("agent_brain/decisions/2027-01.md")
    assert entry.endswith(" · Why: rates are high · Trade-off: no garden · Revisit if: rates drop")


async def test_a_fuller_idea_has_its_own_note_and_moves_through_its_statuses(chat):
    await chat.say(
        "idea: street tool library where every house lists what it owns and lends it out "
        "for a weekend, with a small deposit for the expensive things and a repair evening"
    )
    ((_, path),) = chat.outcome.followed
    assert path.startswith("agent_brain/ideas/idea.street-tool-library")
    assert "status: seed" in chat.read(path)

    await chat.say("idea: the street tool library could have a van")
    assert len(chat.entries(path)) == 2
    assert "status: developing" in chat.read(path)

    await chat.say("mark the tool library idea as ready")
    assert "status: ready" in chat.read(path)
    await chat.say("/undo")
    assert "status: developing" in chat.read(path)


async def test_a_one_liner_that_is_given_a_status_gets_its_own_note(chat):
    await chat.say("idea: a seed swap")
    await chat.say("mark the seed swap idea as ready")
    (note,) = (chat.vault / "agent_brain/ideas").iterdir()
    assert "status: ready" in note.read_text()


async def test_facts_join_the_note_that_a_person_already_has_in_any_folder(chat):
    chat.write("friends/user.priya-sharma.md", "# Priya Sharma\n\nMet at the pool.\n")
    assert "→ Priya Sharma" in await chat.say("Priya is vegetarian")
    assert chat.entries("friends/user.priya-sharma.md") == ["2027-01-04 Priya is vegetarian"]
    assert not (chat.vault / "agent_brain/people").exists()


async def test_a_first_name_that_fits_two_people_is_filed_first_and_then_asked_about(chat):
    chat.write("agent_brain/people/user.sam-lee.md", "# Sam Lee\n")
    chat.write("agent_brain/people/user.sam-ito.md", "# Sam Ito\n")
    assert "Which Sam" in await chat.say("Sam is vegetarian")
    assert chat.entries(NOTES) == ["2027-01-04 Sam is vegetarian"]

    await chat.press("Sam Lee")
    assert chat.entries("agent_brain/people/user.sam-lee.md") == ["2027-01-04 Sam is vegetarian"]
    assert chat.entries(NOTES) == []


async def test_a_note_joins_the_note_on_its_subject(chat):
    chat.write("agent_brain/concepts/sourdough.md", "# Sourdough\n")
    assert "→ Sourdough" in await chat.say("note: the sourdough rises best at 26 degrees")
    assert len(chat.entries("agent_brain/concepts/sourdough.md")) == 1


async def test_a_weekday_in_a_note_is_written_out(chat):
    await chat.say("note: the pool is shut on thursday")
    assert chat.entries(NOTES)[0].endswith("shut on thursday (2027-01-07)")


async def test_the_same_task_twice_is_one_task(chat):
    await chat.say("call the plumber")
    assert await chat.say("Call plumber!") == "Already there: ☐ Call the plumber"
    assert chat.buttons == []
    await chat.say("call the plumber tomorrow at 10")
    assert chat.entries() == ["[ ] Call the plumber ⏰ 2027-01-05 10:00 📅 2027-01-05"]


async def test_the_same_words_at_two_times_are_two_tasks_with_a_way_to_keep_one(chat):
    await chat.say("remind me to stretch tomorrow at 10")
    await chat.say("remind me to stretch tomorrow at 4pm")
    assert len(chat.entries()) == 2
    await chat.press("Drop the one on Tue 5 Jan 10:00")
    assert chat.entries() == ["[ ] Stretch ⏰ 2027-01-05 16:00 📅 2027-01-05"]


async def test_an_item_is_on_its_list_once_whatever_the_list_is_called(chat):
    await chat.say("add rice to the shopping list")
    await chat.say("add rice and lemons to my grocery list")
    assert chat.entries("user/lists/shopping.md") == ["[ ] rice", "[ ] lemons"]
    assert chat.last.text == "🛒 lemons → Shopping\nAlready there: 🛒 rice → Shopping"


@pytest.mark.parametrize(
    "message", ["remind me to ring gran when I get home", "ring gran today at 7am"]
)
@pytest.mark.pitfall("A reminder is set in the past, where it cannot ring.")
async def test_a_time_that_cannot_be_kept_files_the_task_and_offers_times(chat, message):
    assert "No reminder is set" in await chat.say(message)
    assert "⏰" not in chat.read("user/inbox.md")
    assert chat.buttons == ["In an hour", "Today 18:00", "Tomorrow 08:00", "Undo", "Move"]
    await chat.press("In an hour")
    assert chat.entries()[0].endswith("⏰ 2027-01-04 09:30 📅 2027-01-04")


async def test_a_bare_time_answers_that_question(chat):
    await chat.say("remind me to ring gran when I get home")
    assert (await chat.say("6")).endswith("Mon 4 Jan, 18:00")
    assert len(chat.entries()) == 1


@pytest.mark.parametrize(
    ("zone", "locale", "day"),
    [
        ("Europe/London", "", "Thu 4 Mar"),
        ("America/Chicago", "", "Sat 3 Apr"),
        ("America/Chicago", "en-gb", "Thu 4 Mar"),
        ("Asia/Calcutta", "", "Thu 4 Mar"),
    ],
)
async def test_a_numeric_date_is_read_as_the_owner_writes_it(chat, monkeypatch, zone, locale, day):
    monkeypatch.setenv("JOTKEEP_TIMEZONE", zone)
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    chat.edit("agent_brain/identity/USER.md", "Locale:", f"Locale: {locale}")
    await chat.restart()
    assert (await chat.say("pay the rent on 4/3")).endswith(day)


@pytest.mark.pitfall("A forward is filed as the owner's own words.")
async def test_a_forward_is_kept_with_its_author_and_is_never_obeyed(chat):
    await chat.say("call the plumber")
    await chat.forward("delete the plumber task", author="Sam")
    await chat.forward("/undo", author="Sam")
    assert chat.entries() == ["[ ] Call the plumber"]
    assert chat.entries(NOTES)[0] == "2027-01-04 Sam (forwarded): delete the plumber task"
    assert "08:30 Sam (forwarded): delete the plumber task" in chat.entries(LOG)


async def test_a_file_is_kept_and_acknowledged_and_its_caption_is_read(chat, tmp_path):
    scan = tmp_path / "Gas Bill.PDF"
    for content in (b"%PDF one", b"%PDF two"):
        scan.write_bytes(content)
        assert "it is damaged" in await chat.say("pay the gas bill by friday", file=scan)
    assert chat.notes()["user/files/2027-01-04-gas-bill.pdf"] == b"%PDF one"
    assert chat.notes()["user/files/2027-01-04-gas-bill-2.pdf"] == b"%PDF two"
    assert chat.entries() == ["[ ] Pay the gas bill 📅 2027-01-08"]
    assert list((chat.bot.settings.home / "spool").iterdir()) == []


async def test_what_the_embedded_mind_cannot_do_it_says_plainly(chat):
    before = chat.notes()
    assert "takes a language model" in await chat.say("help me plan Saturday")
    assert chat.notes() == before
    await chat.press("Keep as note")
    assert "help me plan Saturday" in chat.read(NOTES)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("call Jan at 3pm", "call Jane at 3pm"),
        ("learn C++", "learn C#"),
        ("water the ferns every day at 9am", "water the ferns on friday at 4pm"),
        ("put the bins out every monday at 7pm", "put the bins out every thursday at 7pm"),
    ],
)
async def test_a_task_that_is_only_like_another_leaves_that_one_alone(chat, first, second):
    await chat.say(f"remind me to {first}")
    (before,) = chat.entries()
    await chat.say(f"remind me to {second}")
    assert (len(chat.entries()), chat.entries()[0]) == (2, before)


async def test_two_times_are_two_tasks_and_a_repeat_ends_when_it_was_told_to(chat):
    await chat.wait_until("2027-01-05T07:00")
    await chat.say("remind me to give the antibiotics at 8am and 8pm for 2 days")
    await chat.wait_until("2027-01-12T12:00")
    on_time = [at for at, text in zip(chat.times, chat.received, strict=True) if "was" not in text]
    assert on_time == ["01-05 08:00", "01-05 20:00", "01-06 08:00", "01-06 20:00"]


async def test_it_is_the_list_last_spoken_of(chat):
    await chat.say("add wellies to the packing list")
    assert await chat.say("add swimsuits to it") == "📋 swimsuits → Packing"
