"""From the owner's words to a card."""

import json

import pytest

from tests import writers
from tests.process import jotkeep
from tests.standins.openai import says

LATE = "email Sam that I'm 20 minutes late"


def body_of(chat):
    return next(text for text in chat.received if text.startswith("To: ")).split("\n\n", 1)[1]


@pytest.mark.parametrize(
    ("asked", "body"),
    [
        (LATE, "I'm 20 minutes late."),
        ("email Sam to remind him that he owes me £40", "Just a reminder that you owe me £40."),
        ("email sam and tell him it is too dear but dont be rude", "It is too dear."),
        ("shoot Sam an email saying the hall is booked", "The hall is booked."),
        ("email sam and ask if he can do friday", "Could you let me know if you can do Friday?"),
        (
            "email Sam: yes to Thursday, ask for the agenda",
            "Yes to Thursday. Could you send me the agenda?",
        ),
    ],
)
async def test_the_owners_words_become_a_plain_mail(chat, sam, smtp, asked, body):
    await chat.say(asked)
    assert body_of(chat) == f"Hi Sam,\n\n{body}\n\nThanks,\nAlex"


async def test_an_unknown_address_is_asked_for_once(chat):
    assert await chat.say(LATE) == "What is the email address for Sam?"
    assert (await chat.say("sam@venue.example")).startswith("To: Sam <sam@venue.example>")
    await chat.restart()
    assert (await chat.say("email Sam that I'm here")).startswith("To: Sam <sam@venue.example>")


async def test_of_two_with_one_name_it_asks_once(chat):
    await chat.say("Sam Reed's email is reed@venue.example")
    await chat.say("Sam Okafor's email is okafor@work.example")
    assert (await chat.say(LATE)).startswith("Which Sam?")
    assert (await chat.say("okafor")).startswith("To: Sam Okafor <okafor@work.example>")
    assert (await chat.say("email Sam that I'm here")).startswith("To: Sam Okafor")


async def test_a_text_is_handed_over_to_copy(chat, smtp):
    await chat.say("write Sam a text that I'm outside")
    assert chat.received == ["To copy and send yourself:", "I'm outside."]
    assert chat.buttons == ["Edit", "Discard"]


async def test_a_bare_errand_is_a_task_that_sending_ticks_off(chat, sam, smtp):
    assert await chat.say("email Sam") == "☐ Email Sam"
    assert await chat.press("Draft it now") == "What should it say to Sam?"
    await chat.say("the hall is booked")
    await chat.press("Send")
    assert "The hall is booked." in smtp.messages[0].get_content()
    assert chat.entries()[0].startswith("[x] Email")


async def test_edit_takes_new_text_and_counts_as_a_correction(chat, sam):
    await chat.say(LATE)
    await chat.press("Edit")
    await chat.say("Stuck on the train, start without me.")
    assert body_of(chat).startswith("Hi Sam,\n\nStuck on the train, start without me.\n")
    assert "20 minutes late" in chat.read("agent_brain/learning/CORRECTIONS.md")


async def test_new_text_with_its_own_greeting_and_name_gets_no_second(chat, sam):
    await chat.say(LATE)
    await chat.press("Edit")
    await chat.say("Hi Sam,\nStuck on the train.\n-b")
    assert body_of(chat) == "Hi Sam,\n\nStuck on the train.\n\n-b"


async def test_a_checkable_rule_is_applied_before_the_card(chat, sam):
    await chat.say("never use exclamation marks in emails")
    await chat.say('always sign my emails "Cheers, Al"')
    await chat.say("no em dashes in my emails")
    await chat.say("email Sam that we won — at last!!")
    assert body_of(chat) == "Hi Sam,\n\nWe won, at last.\n\nCheers, Al"


async def test_an_attachment_that_cannot_be_there_is_pointed_out(chat, sam):
    await chat.say("email Sam that the plan is attached")
    assert chat.received[0] == "It speaks of an attachment, and I cannot attach anything."


@pytest.mark.parametrize(
    ("mails", "sender", "reader", "frame"),
    [
        (
            writers.margaret_mails,
            writers.MARGARET,
            "Ngozi",
            ("Dear Dr Okafor,", "Yours sincerely,\nMargaret Ellison"),
        ),
        (writers.margaret_mails, writers.MARGARET, "Tom", ("Dear Tom,", "Best wishes,\nMargaret")),
        (writers.dani_mails, writers.DANI, "Noor", ("Hey Noor!", "Cheers,\nDani")),
        (
            writers.dani_mails,
            writers.DANI,
            "Helen",
            ("Hello Ms Whitcombe,", "Kind regards,\nDani Ruiz"),
        ),
    ],
)
async def test_each_writer_greets_and_signs_as_they_do_for_that_reader(
    chat, tmp_path, monkeypatch, mails, sender, reader, frame
):
    monkeypatch.setenv("JOTKEEP_MAIL_FROM", sender)
    (tmp_path / "sent.mbox").write_bytes(writers.mbox(mails()))
    assert jotkeep("voice", str(tmp_path / "sent.mbox")).returncode == 0
    await chat.restart()
    await chat.say(f"email {reader} that the parcel has arrived")
    assert body_of(chat) == "\n\nThe parcel has arrived.\n\n".join(frame)


async def test_the_model_writes_from_the_note_and_the_rules(chat, sam, model):
    chat.edit("agent_brain/people/user.sam.md", "# Sam\n", "# Sam\n\n- Runs the village hall\n")
    written = {"subject": "Late", "greeting": "Hi Sam,", "body": "Running 20 minutes late."}
    model.will(
        says("draft", LATE, to=["Sam"], text="I'm 20 minutes late"),
        {**written, "sign_off": "Thanks"},
    )
    await chat.say(LATE)
    assert body_of(chat) == "Hi Sam,\n\nRunning 20 minutes late.\n\nThanks"
    assert "village hall" in json.dumps(json.loads(model.requests[-1].texts[1])["material"])


async def test_when_the_model_fails_the_plain_mail_is_shown_and_says_so(chat, sam, model):
    model.will(says("draft", LATE, to=["Sam"], text="I'm 20 minutes late"))
    await chat.say(LATE)
    assert "(written without the model)" in chat.received
    assert "I'm 20 minutes late." in body_of(chat)


HALL = "email Sam that the hall is booked at 3pm. Parking is round the back"


@pytest.mark.parametrize(
    ("words", "shown", "gone"),
    [
        ("change 3pm to 4pm", "booked at 4pm", "3pm"),
        ("make it 4pm", "booked at 4pm", "3pm"),
        ("remove the bit about parking", "booked at 3pm", "Parking"),
        ("take out the parking bit", "booked at 3pm", "Parking"),
        ("it's for Tom", "To: Tom <tom@work.example>", "Sam"),
        ("not sam, tom", "To: Tom <tom@work.example>", "Sam"),
    ],
)
async def test_an_edit_that_fits_the_card_changes_it_and_no_task(chat, sam, words, shown, gone):
    await chat.say("Tom's email is tom@work.example")
    await chat.say("renew the parking permit tomorrow at 3pm")
    tasks = chat.entries()
    await chat.say(HALL)
    card = await chat.say(words)
    assert shown in card
    assert gone not in card
    assert chat.entries() == tasks


@pytest.mark.parametrize(
    "words", ["pay the gas bill friday", "buy milk", "whats on today?", "ok", "thanks"]
)
async def test_a_draft_that_awaits_its_edit_swallows_no_other_message(chat, sam, words):
    await chat.say(HALL)
    await chat.press("Edit")
    await chat.say(words)
    await chat.say("/drafts")
    assert "Parking is round the back." in await chat.say("1")


@pytest.mark.parametrize("whom", ["Sam's wife", "Sam Patel"])
async def test_someone_else_is_not_taken_for_the_one_who_is_known(chat, sam, whom):
    assert await chat.say(f"email {whom} that it's on") == f"What is the email address for {whom}?"
    await chat.say("Bob's email is bob@work.example")
    assert "other@home.example" in await chat.say("other@home.example")
    assert chat.received[-1].startswith("To: ")


async def test_a_relatives_address_does_not_become_the_persons_own(chat, sam):
    await chat.say("Sam's wife's email is liz@home.example")
    assert (await chat.say(LATE)).startswith("To: Sam <sam@venue.example>")


@pytest.mark.parametrize("words", ["dont cc tom@work.example", "bcc tom@work.example"])
async def test_one_who_is_not_to_be_seen_is_nowhere_on_the_card(chat, sam, words):
    await chat.say(f"{LATE}, {words}")
    assert "tom" not in chat.received[-1]
    assert chat.received[0].startswith("I cannot Bcc") == words.startswith("bcc")


async def test_a_mail_for_a_later_time_is_a_task(chat, sam):
    told = await chat.say("email Sam tomorrow at 9am that the deposit is paid")
    assert told == "☐ Email Sam that the deposit is paid · Tue 5 Jan, 09:00"


async def test_shorter_tightens_a_question_before_it_would_drop_one(chat):
    await chat.say("email dana@example.org that the plan is ready and ask if it is approved")
    assert "The plan is ready. Please let me know if it is approved." in await chat.say("shorter")
