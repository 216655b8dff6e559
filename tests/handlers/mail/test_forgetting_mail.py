"""Forget, and the bot's copies of what is in the mailbox."""

import datetime as dt

import pytest

from tests.handlers.answers.test_questions import SECRET, files_holding
from tests.standins.mail import letter

ME, SAM = "Alex Moss <alex@example.org>", "Sam Reed <sam@venue.example>"
SENT = dt.datetime(2027, 1, 3, 10, tzinfo=dt.UTC)


@pytest.mark.parametrize("said", [["/forget zebra4471"], [SECRET, "forget that"]])
async def test_a_letter_that_holds_it_goes_and_is_not_fetched_again(chat, imap, said):
    imap.put("INBOX", letter(SAM, ME, "Keys", f"Hi Alex,\n\nWelcome! So, {SECRET}.\n\nSam", SENT))
    imap.put("INBOX", letter(SAM, ME, "Hall", "The hall has a piano4471.", SENT))
    await chat.wait_until("09:00")
    assert files_holding(chat, "zebra4471") != []
    for words in said:
        await chat.say(words)
    await chat.press("Forget")
    await chat.wait_until("09:30")
    assert files_holding(chat, "zebra4471") == []
    assert files_holding(chat, "piano4471") != []
    assert len(imap.messages("INBOX")) == 2
