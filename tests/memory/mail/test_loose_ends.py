import datetime as dt
from itertools import count
from zoneinfo import ZoneInfo

import pytest

from memory.mail.loose_ends import loose_ends, threads_of
from memory.state.sensed import Attendee, Letter

ME = Attendee(name="Alex Reed", email="alex@example.org")
SAM = Attendee(name="Sam Okafor", email="sam@example.com")
PRIYA = Attendee(name="Priya Sharma", email="priya@example.com")
TUESDAY = dt.datetime(2027, 1, 5, 9, tzinfo=dt.UTC)
_numbers = count()


def letter(sender, text="", *, after=None, **fields):
    sent = fields.pop("sent", after.start + dt.timedelta(hours=1) if after else TUESDAY)
    usual = {
        "key": f"<{next(_numbers)}@example>",
        "is_mine": sender == ME,
        "to": (SAM if sender == ME else ME,),
        "subject": "Re: Plans" if after else "Plans",
        "references": (*after.references, after.key) if after else (),
    }
    return Letter(start=sent, end=sent, sender=sender, text=text, **usual | fields)


def ends(*letters, zone="Europe/London", day_first=True):
    return loose_ends(letters, ZoneInfo(zone), day_first=day_first, own_addresses=[ME.email])


def threads(*letters):
    return threads_of(letters)


def test_references_join_a_thread_whatever_its_subject_and_gaps():
    first = letter(SAM)
    missing = letter(ME, after=first)
    last = letter(SAM, after=missing, subject="Something else")
    namesake = letter(SAM, sent=last.start)
    assert threads(last, namesake, first, last) == [[first, last], [namesake]]


def test_a_reply_without_references_joins_by_subject_and_people():
    to_sam, to_priya = letter(ME), letter(ME, to=(PRIYA,))
    reply = letter(SAM, after=to_sam, references=(), subject="RE: [EXT] plans")
    too_late = letter(SAM, subject="Re: Plans", sent=TUESDAY + dt.timedelta(days=200))
    found = threads(to_sam, to_priya, reply, too_late)
    assert sorted(found, key=len)[-1] == [to_sam, reply]
    assert len(found) == 3


def test_an_answer_from_a_slow_clock_still_follows_its_question():
    question = letter(ME)
    answer = letter(SAM, after=question, sent=TUESDAY - dt.timedelta(minutes=5))
    assert threads(answer, question) == [[question, answer]]


def test_letters_that_refer_to_each_other_make_one_thread():
    one, other = letter(ME, key="a", references=("b",)), letter(SAM, key="b", references=("a",))
    assert [len(thread) for thread in threads(one, other)] == [2]


@pytest.mark.parametrize(
    "sentence",
    [
        "Can you send me the budget?",
        "could you sign the lease by Friday",
        "Does Thursday work for you?",
        "Is Dr. Lee coming on Jan. 12?",
        "Please confirm the address.",
        "Let me know which date you prefer.",
        "Let me know if Tuesday works.",
        "I was wondering if you could look at the draft.",
        "Just checking whether the deposit has gone through.",
        "Thoughts?",
    ],
)
def test_a_request_is_owed_by_its_reader_and_awaited_by_its_writer(sentence):
    text = f"Hi,\n\nHow are you? {sentence}\n\nThanks"
    found = ends(letter(SAM, text)) + ends(letter(ME, text))
    assert [(end.kind, end.person, end.quote) for end in found] == [
        ("owed", SAM, sentence),
        ("awaited", SAM, sentence),
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "How are you?",
        "How was your weekend?",
        "Let me know if you have questions.",
        "Please let me know if you need anything else.",
        "Please find the invoice attached.",
        "Can you believe it?",
        "Lovely day, isn't it?",
        "It is at https://example.com/what?",
        'She asked "can you send it?"',
        "I'll be there.",
        "I'll be in touch.",
        "I'll see you on Friday.",
        "I'll keep you posted.",
        "I'll have to think.",
        "I'll let you know if anything changes.",
        "I won't send it before Friday.",
        "I'll call it a day here.",
        "Please join me in congratulating Dev!",
        "Maybe I'll write a book.",
        "If it rains, I'll book a taxi.",
        "Will sent it on Friday.",
        "Hola, ¿cómo estás?",
        "Te envío adjunto el contrato.",
    ],
)
def test_a_pleasantry_or_a_hedge_is_no_loose_end(sentence):
    assert ends(letter(ME, sentence), letter(SAM, sentence)) == []


def test_what_is_owed_is_settled_by_writing_to_the_one_who_asked():
    asked = letter(SAM, "Can you come?")
    chased = letter(SAM, "Any news?", after=asked)
    forwarded = letter(ME, "FYI", after=chased, to=(PRIYA,))
    answered = letter(ME, "Yes.", after=forwarded)
    [waiting] = ends(asked, chased, forwarded)
    [settled] = ends(asked, chased, forwarded, answered)
    assert (waiting.letter, waiting.settled_by) == (asked, None)
    assert (settled.key, settled.settled_by) == (waiting.key, answered)


@pytest.mark.parametrize(
    ("text", "readers", "is_owed"),
    [
        ("Can you come?", {"to": (PRIYA,), "cc": (ME,)}, False),
        ("Can you come?", {"to": (PRIYA, ME)}, True),
        ("Priya, can you come?", {"to": (PRIYA, ME)}, False),
        ("Hi Priya,\n\nCan you come?", {"to": (PRIYA, ME)}, False),
        ("Hi Priya,\n\nGood. Alex, can you come?", {"to": (PRIYA, ME)}, True),
        ("Can you come?", {"to": (ME, *[PRIYA] * 5)}, False),
    ],
)
def test_only_what_is_asked_of_the_owner_is_owed(text, readers, is_owed):
    assert len(ends(letter(SAM, text, **readers))) == is_owed


def test_chasing_makes_no_second_loose_end_and_only_their_answer_settles_it():
    asked = letter(ME, "Is the venue free?", cc=(PRIYA,))
    chased = letter(ME, "Any news on this?", after=asked)
    aside = letter(PRIYA, "I hope so.", after=chased)
    answered = letter(SAM, "It is.", after=aside)
    [waiting] = ends(asked, chased, aside)
    [settled] = ends(asked, chased, aside, answered)
    assert (waiting.letter, waiting.settled_by) == (asked, None)
    assert (settled.key, settled.settled_by) == (waiting.key, answered)


def test_a_clerk_answers_for_the_office():
    asked = letter(ME, "When do you open?", to=(Attendee(email="info@example.com"),))
    answered = letter(SAM, "At nine.", after=asked)
    assert [end.settled_by for end in ends(asked, answered)] == [answered]


def test_a_note_to_self_or_a_forged_letter_opens_and_settles_nothing():
    asked = letter(ME, "Can you come?")
    text = "I'll pay the fee. Can you wire it?"
    forged = letter(ME, text, after=asked, is_mine=False, to=(ME,))
    found = ends(asked, forged, letter(ME, text, to=(ME,)))
    assert [(end.letter, end.settled_by) for end in found] == [(asked, None)]


@pytest.mark.parametrize(
    ("sentence", "day"),
    [
        ("I'll send it by Friday.", 8),
        ("I’ll get back to you tomorrow.", 6),
        ("Will send the slides tonight.", 5),
        ("I will book the room next week.", 17),
        ("You'll have the draft by Monday.", 11),
        ("On Thursday I'll call the bank.", 7),
        ("I'll send the notes from last week by Friday.", 8),
        ("I'll send the file you asked for on Monday.", None),
        ("I'm travelling today but will review the contract on Thursday.", 7),
        ("Let me check with Priya.", None),
    ],
)
def test_a_promise_is_due_counting_from_its_letter(sentence, day):
    [end] = ends(letter(ME, f"Hi Sam,\n{sentence}\nAlex"), letter(SAM, sentence))
    assert (end.kind, end.person, end.quote) == ("promise", SAM, sentence)
    assert end.due == (day and dt.date(2027, 1, day))


def test_a_day_is_read_in_the_owners_zone_and_order():
    [tomorrow] = ends(letter(ME, "I'll pay tomorrow."), zone="Pacific/Honolulu")
    [april] = ends(letter(ME, "I'll pay by 4/3."), day_first=False)
    assert (tomorrow.due, april.due) == (dt.date(2027, 1, 5), dt.date(2027, 4, 3))


@pytest.mark.parametrize(
    ("sender", "text", "fields", "is_kept"),
    [
        (ME, "", {"has_attachments": True}, True),
        (ME, "Here it is: https://example.com/b", {}, True),
        (ME, "As promised.", {}, True),
        (ME, "I've just sent it by post.", {}, True),
        (ME, "", {"has_attachments": True, "references": (), "subject": "Budget"}, True),
        (ME, "Lunch was good, we should do it again.", {}, False),
        (ME, "I haven't sent it yet.", {}, False),
        (ME, "Photos attached. Still working on the budget.", {"has_attachments": True}, False),
        (ME, "", {"has_attachments": True, "to": (PRIYA,)}, False),
        (ME, "", {"has_attachments": True, "references": (), "subject": "Photos"}, False),
        (SAM, "Here is the agenda.", {"has_attachments": True}, False),
    ],
)
def test_a_promise_is_settled_only_by_what_shows_it_kept(sender, text, fields, is_kept):
    promised = letter(ME, "I'll send the budget by Friday.")
    later = letter(sender, text, after=promised, **fields)
    [end] = ends(promised, later)
    assert end.settled_by == (later if is_kept else None)


@pytest.mark.parametrize(
    ("promise", "text", "is_kept"),
    [
        ("I'll book the table.", "Booked for eight.", True),
        ("I'll book the table.", "Here is the menu.", False),
        ("I'll get back to you.", "We can do the 12th after all.", True),
        ("I'll get back to you.", "Sorry, I am still waiting for the dates.", False),
    ],
)
def test_what_keeps_a_promise_depends_on_what_was_promised(promise, text, is_kept):
    promised = letter(ME, promise)
    [end] = ends(promised, letter(ME, text, after=promised))
    assert bool(end.settled_by) == is_kept


def test_of_two_promises_only_the_one_delivered_is_settled():
    promised = letter(ME, "I'll send the budget. I'll send the slides too.")
    sent = letter(ME, "Here are the slides.", after=promised, has_attachments=True)
    assert {end.quote: end.settled_by for end in ends(promised, sent)} == {
        "I'll send the budget.": None,
        "I'll send the slides too.": sent,
    }


def test_promising_again_moves_the_day_and_keeps_the_key():
    promised = letter(ME, "I'll send the budget by Friday.")
    [first] = ends(promised)
    [moved] = ends(promised, letter(ME, "Sorry, I'll send it on Monday.", after=promised))
    assert (moved.key, moved.due) == (first.key, dt.date(2027, 1, 11))


def test_a_long_wrapped_sentence_is_quoted_where_it_promises():
    opening = "Having been through all of the figures with the whole team this time,\n" * 3
    [end] = ends(letter(ME, opening + "I'll send the budget " + "and more " * 30))
    assert end.quote.startswith("…I'll send the budget")
    assert len(end.quote) <= 160
