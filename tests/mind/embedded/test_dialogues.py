"""With no model, the right thing is touched, and nothing else."""

import pytest


async def test_a_payment_told_again_is_counted_once(chat):
    await chat.say("spent £55 on petrol")
    await chat.say("ring the garage")
    await chat.say("the petrol was actually £58")
    assert (await chat.say("how much have I spent this week?")).startswith("£58.00 in 1 payment")


async def test_shopping_goes_to_the_owners_own_list_for_it(chat):
    chat.write("user/lists/groceries.md", "# Groceries\n\n- [ ] rice\n")
    assert "cumin → Groceries" in await chat.say("we're out of cumin")


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("pick up dry cleaning friday", "drop off dry cleaning"),
        ("fix the tap", "done with the tape"),
        ("ask tom about leave in our next 1:1", "cancel my 1:1 with tom tomorrow"),
        ("book flights friday", "i'm ill, push everything today to tomorrow"),
        ("call the council on friday", "when's that one down for again"),
    ],
)
async def test_a_look_alike_is_left_alone(chat, first, then):
    await chat.say(first)
    (task,) = chat.entries("user/inbox.md")
    await chat.say(then)
    assert task in chat.entries("user/inbox.md")


@pytest.mark.parametrize(
    ("said", "told"),
    [
        (["ran 8k", "ran 10k", "ran 5 miles", "how far did i run this week"], "26"),
        (["blood pressure 140/90", "what was my last blood pressure?"], "140/90"),
        (["ran 4 km", "walked 3 km", "how far did I run and walk this week?"], "Together: 7 km"),
        (["spent thirty five euros on flowers"], "€35.00"),
        (["slept 6 hours", "slept 7 hours", "average sleep lately?"], "6.5"),
        (["water the ferns friday 9am", "make that weekly"], "every week (Fri)"),
        (["ran 5 miles", "oops that was 6 miles"], "6 mi"),
        (["paid 45 for swimming lessons", "what did I spend this week?"], "45 in 1 payment"),
        (["plan the party: book venue, order cake", "what's left for the party"], "Order cake"),
        (["no briefings on weekends and make it 7am on weekdays"], "07:00 weekdays"),
        (["watch The 7/7 Story"], "7/7 Story"),
        (["Morgen um 9 Zahnarzt"], "set no reminder"),
    ],
)
async def test_the_last_reply_has_what_was_asked_for(chat, said, told):
    for words in said:
        await chat.say(words)
    assert told in "\n".join(chat.received)


async def test_a_bare_number_after_snooze_is_minutes(chat):
    await chat.say("remind me at 11:00 to move the van")
    await chat.wait_until("2027-01-04T11:00")
    assert "again 11:20" in await chat.say("snooze 20")


async def test_a_move_to_the_same_time_keeps_the_hour(chat):
    await chat.say("piano lesson thursday 4:15pm")
    assert "Fri 8 Jan, 16:15" in await chat.say(
        "move the piano lesson to friday evening, same time"
    )


@pytest.mark.parametrize(
    ("then", "added"),
    [
        ("same again on sunday", "☐ Ring Tessa about the rota · Sun 10 Jan, 19:00"),
        ("same for Omar", "☐ Ring Omar about the rota · Tue 5 Jan, 19:00"),
    ],
)
async def test_one_more_like_the_last(chat, then, added):
    await chat.say("ring Tessa about the rota tomorrow at 7pm")
    assert await chat.say(then) == added
    assert len(chat.entries()) == 2


async def test_what_was_excepted_is_what_it_then_means(chat):
    await chat.say("today: wash the car, post the letter, pay the milkman")
    await chat.say("did everything for today except the letter, move that to friday")
    assert [one[:3] for one in chat.entries()].count("[x]") == 2
    assert "[ ] Post the letter 📅 2027-01-08" in chat.entries()


async def test_one_turn_of_a_repeat_is_moved_alone(chat):
    await chat.say("choir every wednesday at 6pm")
    await chat.say("choir is at 7:30pm this week only")
    series, once = chat.entries()
    assert "⏰ 2027-01-13 18:00 🔁" in series
    assert "⏰ 2027-01-06 19:30" in once
    assert "🔁" not in once


async def test_an_earlier_payment_is_corrected_past_what_came_between(chat):
    await chat.say("spent £9.50 on breakfast")
    await chat.say("we need pears")
    assert "£11.50" in await chat.say("breakfast was actually 11.50")


async def test_a_list_is_found_by_a_word_of_its_name(chat):
    chat.write("user/lists/camping-gear.md", "# Camping gear\n\n- [ ] mallet\n")
    assert "mallet" in await chat.say("whats on the camping list")


async def test_a_title_in_quotation_marks_is_taken_whole(chat):
    await chat.say("todo: sort out the Wren thing")
    await chat.say("rename 'sort out the Wren thing' to 'Agree dates and send Wren the plan'")
    assert chat.entries() == ["[ ] Agree dates and send Wren the plan"]
