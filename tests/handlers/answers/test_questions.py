"""Asking what the vault knows, and making it forget."""

import pytest

from bot.worker import forget

NOTHING = "I checked and found nothing."
SECRET = "the safe code is zebra4471"


def files_holding(chat, word):
    files = (file for file in chat.bot.settings.home.rglob("*") if file.is_file())
    outside_git = (file for file in files if ".git" not in file.parts)
    return [file.name for file in outside_git if word.encode() in file.read_bytes()]


async def test_an_answer_quotes_its_line_once_with_date_and_source(chat):
    await chat.say("the spare key is under the blue pot")
    await chat.wait_until("2027-02-01T09:00")
    for _ in range(2):
        assert await chat.say("where's the spare key?") == (
            "“The spare key is under the blue pot” · Mon 4 Jan · Notes"
        )
    assert "blue pot" in await chat.press("Open Notes")


async def test_a_decision_is_found_in_other_words(chat):
    await chat.say("going with postgres for atlas, we need concurrent writes")
    await chat.say("decided to paint the hall green")
    answer = await chat.say("what did we decide about the database?")
    assert answer.startswith("“Going with postgres · Why: we need concurrent writes")


async def test_questions_replies_and_undone_entries_are_not_evidence(chat):
    await chat.say("the passport is in the desk")
    await chat.press("Undo")
    for _ in range(2):
        assert await chat.say("where is my passport?") == NOTHING


async def test_the_newer_of_two_facts_leads(chat):
    await chat.say("the spare key is under the blue pot")
    await chat.wait_until("2027-03-01T09:00")
    await chat.say("note: moved the spare key to the garage")
    newer, older = (await chat.say("where's the spare key?")).splitlines()
    assert ("garage" in newer, "blue pot" in older) == (True, True)


async def test_more_shows_the_next_lines_and_each_consultation_is_counted(chat):
    for number in range(5):
        chat.write(f"user/sheds/shed{number}.md", f"- The padlock code here is 10{number}\n")
    assert len((await chat.say("what is the padlock code?")).splitlines()) == 3
    assert len(await chat.bot.uses.totals()) == 3
    assert len((await chat.press("More")).splitlines()) == 2
    await chat.say("out of rice")
    await chat.say("/find user/sheds/*")
    assert list((await chat.bot.uses.totals()).values()) == [1] * 5


async def test_what_got_done_has_repeats_and_ticks_by_hand_but_nothing_undone(chat):
    chat.write(
        "user/inbox.md",
        "- [x] Old ✅ 2027-01-01\n- [x] By hand ✅ 2027-01-04\n- [ ] Oil the gate\n"
        "- [ ] Bins 🔁 every week 📅 2027-01-04\n",
    )
    for message in (
        "done with the bins",
        "done with the gate",
        "/undo",
        "out of rice",
        "got the rice",
    ):
        await chat.say(message)
    await chat.wait_until("2027-01-06T09:00")
    assert await chat.say("what did I get done this week?") == (
        "Done, Mon 4 Jan – Wed 6 Jan\n☑ Bins · Mon 4 Jan\n☑ By hand · Mon 4 Jan"
    )
    assert "☑ Old" in await chat.say("what did I get done last week")


async def test_focus_is_the_three_that_press_most(chat):
    chat.write(
        "user/inbox.md",
        "- [ ] Plain\n- [ ] Far 📅 2027-06-01\n- [ ] Slides #promised\n- [ ] Vital ⏫\n"
        "- [ ] Theirs #waiting 📅 2027-01-01\n- [ ] Late 📅 2027-01-02\n",
    )
    lines = (await chat.say("what should I focus on?")).splitlines()[1:]
    assert [line.split()[2] for line in lines] == ["Late", "Vital", "Slides"]


@pytest.mark.parametrize("request_", ["forget that", f"forget that {SECRET}", "/forget safe code"])
async def test_forget_asks_and_then_leaves_no_trace(chat, request_):
    await chat.say(f"out of rice. {SECRET}. call the plumber")
    filed = chat.last
    await chat.say("what is the safe code?")
    await chat.say(request_)
    assert files_holding(chat, "zebra4471") != []

    assert "goes from the vault's git history" in await chat.press("Forget")
    assert chat.buttons == []
    assert files_holding(chat, "zebra4471") == []
    assert "zebra4471" not in chat.git("log", "--patch")
    assert chat.git("status", "--porcelain") == ""
    assert "me: out of rice. call the plumber (forgotten)" in chat.read("logs/2027-01-04.md")
    assert await chat.say("what is the safe code?") == NOTHING
    assert await chat.say("/undo") == "There is nothing to undo."
    assert (await chat.bot.outbox.sent_as(f"m{filed.message}")).reply.buttons == ()
    assert chat.entries() == ["[ ] Call the plumber"]


async def test_keeping_forgets_nothing(chat):
    await chat.say(SECRET)
    before = chat.notes()
    await chat.say("forget that")
    await chat.press("Keep")
    assert chat.notes() == before


async def test_forgetting_a_person_takes_their_note_threads_and_details(chat):
    for message in ("Marcus is vegetarian", "Marcus's mobile is 07700 900123", "saw Marcus today"):
        await chat.say(message)
    await chat.say("I promised Marcus the ladder")
    await chat.say("Imran is vegetarian")
    await chat.say("forget everything about Marcus")
    await chat.press("Forget")
    assert files_holding(chat, "arcus") == files_holding(chat, "900123") == []
    assert "me: Imran is vegetarian" in chat.read("logs/2027-01-04.md")


async def test_forgetting_a_file_deletes_it(chat, tmp_path):
    (tmp_path / "will.txt").write_text("I leave the zebra to Imran.\n")
    await chat.say("", file=tmp_path / "will.txt")
    await chat.say("call the plumber")
    digest = "- 2027-01-04 Source: [[user/files/2027-01-04-will.txt]] · sha256 ab\n- Zebras\n"
    chat.write("agent_brain/documents/doc.will.md", digest)
    assert "2027-01-04-will.txt" in await chat.say("what did I say about the zebra?")
    await chat.say("forget that")
    await chat.press("Forget")
    assert files_holding(chat, "leave the zebra") == files_holding(chat, "Zebras") == []
    assert chat.entries() == ["[ ] Call the plumber"]


async def test_a_forget_that_is_cut_short_is_finished_at_the_next_start(chat, monkeypatch):
    async def die(database, traces):
        raise SystemError

    await chat.say(SECRET)
    await chat.say("forget that")
    with monkeypatch.context() as dying:
        dying.setattr(forget, "scrub_state", die)
        with pytest.raises(SystemError):
            await chat.press("Forget")
    assert "Forgotten" in await chat.restart()
    assert files_holding(chat, "zebra4471") == []


async def test_after_a_forget_that_does_not_fall_on_something_older(chat):
    for text in ("call the plumber", "my bank pin is 7733", "forget that", "yes", "forget it"):
        await chat.say(text)
    assert chat.entries() == ["[ ] Call the plumber"]


async def test_forget_reaches_prose_and_the_inside_of_a_document(chat, tmp_path):
    (tmp_path / "policy.txt").write_text("Policy number HX-99231\n")
    await chat.say("", file=tmp_path / "policy.txt")
    chat.write("user/trip.md", "# Trip\n\nWe stay at Casa Azul.\nThe ferry is at nine.\n")
    chat.write("user/lease.txt", "The gate code is Quokka.\n")
    assert "The file that you sent is deleted too." in await chat.say("/forget HX-99231")
    await chat.press("Forget")
    await chat.say("/forget Casa Azul")
    await chat.press("Forget")
    assert files_holding(chat, "HX-99231") == files_holding(chat, "Casa Azul") == []
    assert "The ferry is at nine." in chat.read("user/trip.md")
    assert "inside user/lease.txt" in await chat.say("/forget Quokka")


async def test_forget_reaches_a_draft_a_skill_and_a_header(chat):
    header = (
        "---\ntype: place\nsafe code: zebra4471\nhints:\n  - safe code zebra4471\n  - oak\n---\n"
    )
    chat.write("user/office.md", f"{header}# Office\n")
    await chat.say(f"email sam@venue.example that {SECRET}")
    await chat.press("Get as file")
    await chat.say(f"new skill: when I say lock up, check the door, then {SECRET}")
    await chat.say("new skill: when I say safe code zebra4471, open the safe")
    assert "All of user/drafts/" in await chat.say("/forget zebra4471")
    await chat.press("Forget")
    assert files_holding(chat, "zebra4471") == []
    assert list(chat.vault.rglob("*zebra*")) == []
    assert chat.read("user/office.md") == "---\ntype: place\nhints:\n  - oak\n---\n# Office\n"
    assert "heck the door" in await chat.say("lock up")


async def test_a_former_job_and_a_coming_absence_are_found(chat):
    notes = (
        "Ines is our new designer, previously at Globex",
        "Wei is out jan 11-15 (2027-01-11)",
        "Jo is out feb 1-5 (2027-02-01)",
        "The skip goes out on the 12th (2027-01-12)",
    )
    chat.write("user/notes/2027-01.md", "".join(f"- 2027-01-02 {one}\n" for one in notes))
    assert (await chat.say("/find where did Ines work before?")).startswith(f"“{notes[0]}”")
    told = await chat.say("/find who is out next week")
    assert told.startswith("“Wei is out")
    assert "Jo" not in told
    assert "skip" not in told
