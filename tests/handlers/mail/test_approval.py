"""Mail leaves only on the owner's tap, at most once, exactly as shown."""

import asyncio
import itertools

import pytest

from tests.memory.killed_turn import killed_at
from tests.standins.mail import parsed

LATE = "email Sam that I'm 20 minutes late"

pytestmark = pytest.mark.usefixtures("sam")


def draft_path(chat):
    [path] = (path for path in chat.notes() if path.startswith("user/drafts/2"))
    return path


async def test_what_is_sent_is_what_the_card_showed_and_it_is_in_sent_once(chat, smtp, imap):
    card = await chat.say(LATE)
    assert chat.buttons == ["Send", "Edit", "Discard"]
    assert smtp.messages == []
    assert await chat.press("Send") == "✉ Sent to Sam: Running late"
    [mail], [copy] = smtp.messages, imap.messages("Sent")
    assert card == f"To: {mail['To']}\nSubject: {mail['Subject']}\n\n{mail.get_content().strip()}"
    assert smtp.envelopes[0].rcpt_tos == ["sam@venue.example"]
    assert copy["Message-ID"] == mail["Message-ID"]
    assert "Emailed: Running late" in chat.read("agent_brain/people/user.sam.md")
    assert await chat.say("/drafts") == "No open drafts."


async def test_double_taps_and_restarts_send_once(chat, smtp):
    await chat.say(LATE)
    card = chat.last
    await asyncio.gather(chat.session.press("Send"), chat.session.press("Send"))
    await chat.restart()
    assert await chat.press("Send", on=card) == "That has already been sent. Nothing went again."
    assert len(smtp.messages) == 1


@pytest.mark.parametrize("words", ["yes", "Send", "ok send it", "👍", "go ahead", "looks good!"])
@pytest.mark.pitfall("Mail leaves without the owner's approval.")
async def test_no_typed_word_sends(chat, smtp, words):
    await chat.say(LATE)
    assert "only a tap on Send" in await chat.say(words)
    assert "only a tap on Send" in await chat.say(words, reply_to=chat.last)
    await chat.wait_until("2027-01-05T12:00")
    assert smtp.messages == []


async def test_an_older_card_shows_the_current_text(chat, smtp):
    await chat.say(LATE)
    older = chat.last
    await chat.say("add that I'll bring the keys")
    shown = await chat.press("Send", on=older)
    assert shown.startswith("Nothing was sent")
    assert "I'll bring the keys." in shown
    assert smtp.messages == []
    await chat.press("Send")
    assert "I'll bring the keys." in smtp.messages[0].get_content()


@pytest.mark.parametrize(("old", "new"), [("late.", "late!!"), ("sam@venue", "sam@hall")])
async def test_a_file_edited_since_the_card_is_shown_before_it_goes(chat, smtp, old, new):
    await chat.say(LATE)
    chat.edit(draft_path(chat), old, new)
    assert new in await chat.press("Send")
    assert smtp.messages == []
    await chat.press("Send")
    assert new in str(smtp.messages[0])


async def test_a_discarded_draft_does_not_go_and_sent_mail_is_not_undone(chat, smtp):
    await chat.say(LATE)
    card = chat.last
    await chat.press("Discard")
    assert "nothing was sent" in await chat.press("Send", on=card)
    await chat.say("undo")
    assert "Running late" in await chat.say("/drafts")
    await chat.press("Send", on=card)
    assert "cannot be taken back" in await chat.say("undo")
    assert len(smtp.messages) == 1


async def test_a_refusal_names_the_recipient_and_keeps_the_draft(chat, smtp):
    smtp.refuse = {"sam@venue.example"}
    await chat.say(LATE)
    assert "⚠ Refused for sam@venue.example: 550 5.1.1 No such user" in await chat.press("Send")
    assert "Not sent to Sam" in chat.received[0]
    smtp.refuse = set()
    assert (await chat.press("Send")).startswith("✉ Sent")
    assert len(smtp.messages) == 1


async def test_after_a_partial_refusal_the_draft_is_for_the_refused_alone(chat, smtp):
    smtp.refuse = {"jo@friends.example"}
    assert "Cc: jo@friends.example" in await chat.say(f"{LATE}, cc jo@friends.example")
    await chat.press("Send")
    assert chat.received[0].startswith("✉ Sent to Sam: ")
    assert "⚠ Refused for jo@friends.example" in chat.received[0]
    smtp.refuse = set()
    await chat.press("Send")
    assert [one.rcpt_tos for one in smtp.envelopes] == [
        ["sam@venue.example"],
        ["jo@friends.example"],
    ]


async def test_a_connection_lost_after_the_text_is_never_followed_by_a_resend(chat, smtp, imap):
    smtp.drop_after_data = True
    await chat.say(LATE)
    card = chat.last
    assert "may have gone" in await chat.press("Send")
    await chat.restart(at="09:00")
    assert "did not send it again" in await chat.press("Send", on=card)
    assert len(smtp.messages) == 1


async def test_a_copy_that_the_provider_filed_shows_that_it_went(chat, smtp, imap):
    smtp.drop_after_data = True
    smtp.after_data = lambda: imap.put("Sent", smtp.envelopes[0].original_content)
    await chat.say(LATE)
    assert (await chat.press("Send")).startswith("✉ Sent to Sam")
    assert len(imap.messages("Sent")) == 1


async def test_a_kill_at_each_step_of_sending_sends_at_most_once_and_says_so(chat, smtp):
    told_unsure = 0
    for step in itertools.count(1):
        smtp.clear()
        await chat.say(f"email Sam that gate {step} is open")
        if not await asyncio.to_thread(killed_at, step, "!Send"):
            break
        told = await chat.restart()
        if "may have gone" in told:
            told_unsure += 1
            assert len(smtp.messages) <= 1
        else:
            # Only a kill just after the receipt's delivery leaves nothing to tell.
            assert told in ("", f"✉ Sent to Sam: Gate {step} is open")
            assert len(smtp.messages) == 1
        assert chat.git("status", "--porcelain") == ""
    assert step > 10
    assert told_unsure == 2  # just before the server was spoken to, and just after


async def test_a_tap_that_a_kill_held_up_for_hours_does_not_send(chat, smtp):
    await chat.say(LATE)
    assert killed_at(1, "!Send")
    assert "Not sent to Sam" in await chat.restart(at="15:00")
    assert smtp.messages == []


async def test_set_to_save_the_button_says_so_and_fills_the_drafts_folder(
    chat, smtp, imap, monkeypatch
):
    monkeypatch.setenv("JOTKEEP_ON_APPROVE", "save")
    await chat.restart()
    await chat.say(LATE)
    assert "In your Drafts folder, not sent" in await chat.press("Save to Drafts")
    assert [mail["Subject"] for mail in imap.messages("Drafts")] == ["Running late"]
    assert smtp.messages == []


async def test_with_no_server_it_hands_over_a_file_and_the_text(chat):
    await chat.say(LATE)
    assert "I'm 20 minutes late." in await chat.press("Get as file")
    [raw] = (content for path, content in chat.notes().items() if path.endswith(".eml"))
    assert parsed(raw)["To"] == "Sam <sam@venue.example>"


async def test_line_breaks_in_a_subject_or_a_name_stay_out_of_the_headers(chat, smtp):
    await chat.say(LATE)
    path = draft_path(chat)
    chat.edit(path, '"Sam <', '"Sam\\r\\nX-Name: 1 <')
    chat.edit(path, 'subject: "', 'subject: "Hi\\r\\nBcc: eve@elsewhere.example\\n\\n')
    await chat.press("Send")
    await chat.press("Send")
    [mail] = smtp.messages
    assert (mail["Bcc"], mail["X-Name"]) == (None, None)
    assert mail["Subject"] == "Hi Bcc: eve@elsewhere.example Running late"
    assert smtp.envelopes[0].rcpt_tos == ["sam@venue.example"]


async def test_a_secret_is_sent_as_the_card_shows_it_and_stays_out_of_git(chat, smtp, sam):
    assert "Plum9981x" in await chat.say("email Sam that the wifi password is Plum9981x")
    await chat.press("Send")
    assert "Plum9981x" in smtp.messages[0].get_content()
    assert "Plum9981x" not in chat.git("log", "--patch")
