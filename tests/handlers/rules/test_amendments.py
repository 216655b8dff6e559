"""Corrections as people really type them."""

import pytest


@pytest.mark.parametrize(
    ("said", "correction", "result"),
    [
        ("fix the hinges", "no thats shopping", "→ Shopping"),
        ("buy sandpaper", "no, diy list", "→ Diy"),
        ("buy sandpaper", "wrong list, diy", "→ Diy"),
        ("buy sandpaper", "should be on the diy list", "→ Diy"),
        ("call Jo tomorrow at 9", "pm not am", "Tue 5 Jan, 21:00"),
        ("buy 2 lemons", "no 3 not 2", "3 lemons"),
        ("call Shivon tomorrow", "*Siobhan", "Call Siobhan"),
        ("buy tumeric", "typo, turmeric", "turmeric"),
        ("buy milk", "i meant oat milk", "oat milk"),
        ("call the vet tomorrow at 4. pay the rent", "the vet one is 4am", "Tue 5 Jan, 04:00"),
        ("pay the rent. build a tool shed", "2 is an idea", "→ Ideas"),
    ],
)
async def test_it_puts_the_thing_right_and_logs_it(chat, said, correction, result):
    await chat.say(said)
    assert result in await chat.say(correction)
    assert said.split(". ")[-1 if correction[0] == "2" else 0] in chat.read(
        "agent_brain/learning/CORRECTIONS.md"
    )


async def test_a_rule_can_be_put_right_like_anything_else(chat):
    await chat.say("eod = 5:30pm")
    await chat.say("no I meant 5pm")
    assert "17:00" in await chat.say("send the report by eod")


async def test_a_sentence_with_means_in_it_is_no_rule(chat, rules):
    await chat.say("that means I need to renew the passport")
    assert rules() == []


async def test_a_rule_is_lifted_in_words(chat):
    await chat.say("never use emoji")
    assert "Never use emoji" in await chat.say("what have you learned")
    await chat.say("you can use emoji again")
    assert "🛒" in await chat.say("buy milk")


async def test_a_shared_verb_alone_is_no_guess_at_a_task(chat):
    await chat.say("ring the bank")
    assert "bank" not in await chat.say("called mum")
