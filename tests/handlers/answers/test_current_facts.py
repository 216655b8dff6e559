"""What was said is found again: the newest word on it, and in any script."""

import pytest


@pytest.mark.parametrize("news", ["I now work at Globex", "I started a new job at Globex"])
@pytest.mark.pitfall("An outdated fact is the first answer.")
async def test_a_new_employer_leads_and_the_old_line_is_offered_for_update(chat, news):
    await chat.say("I work at Acme")
    await chat.wait_until("2027-01-06T09:00")
    assert "still says “I work at Acme”" in await chat.say(news)
    receipt = chat.last
    for _before_and_after in range(2):
        assert "Globex" in (await chat.say("where do I work?")).splitlines()[0]
        await chat.press("Accept", on=receipt)
    assert "2027-01-04 I work at Acme" not in chat.read("agent_brain/identity/USER.md")


@pytest.mark.pitfall("Search fails on a script without spaces.")
async def test_chinese_is_found_by_one_character_by_two_and_by_a_question(chat):
    key, cat = "备用钥匙放在花盆下面", "我的猫很胖"
    for said in (key, cat):
        await chat.say(said)
    for asked, found in (("/find 猫", cat), ("/find 钥匙", key), ("钥匙在哪里？", key)):
        assert await chat.say(asked) == f"“{found}” · Mon 4 Jan · Notes"
