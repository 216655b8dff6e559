"""/status and /export."""

import zipfile

from tests.standins.openai import says


async def test_status_counts_what_is_stored_learned_and_waiting(chat):
    await chat.say("Priya is allergic to shellfish. out of rice. call the dentist tue at 3")
    await chat.say("always put books on the reading list")
    await chat.say("email sam@venue.example that the hall is booked")
    stored, *rest = (await chat.say("/status")).split("\n")
    assert stored.endswith("open tasks 1 · list items 1")
    assert rest == [
        "Learned: rules 1 · corrections 1",
        "Waiting: drafts 1",
        "Next reminder: Tue 5 Jan, 15:00",
        "Metrics: read Mon 4 Jan, 08:30",
        "No model, so no tokens spent.",
    ]


async def test_status_shows_the_tokens_spent(chat, model):
    model.will(says("note", "the kiln cracked"))
    await chat.say("the kiln cracked")
    spent = (await chat.bot.spend.used()).tokens
    await chat.wait_until("2027-01-05T09:00")
    assert f"0 of 300,000 tokens today, {spent:,} in 30 days" in await chat.say("/status")


async def test_export_hands_over_a_file_which_forget_takes_away(chat):
    await chat.say("the safe is behind the mirror")
    await chat.say("/export")
    markdown = chat.last.file
    assert "The safe is behind the mirror" in markdown.read_text(encoding="utf-8")
    await chat.press("Zip")
    with zipfile.ZipFile(chat.last.file) as vault:
        assert any(b"mirror" in vault.read(name) for name in vault.namelist())
    assert chat.git("status", "--porcelain") == ""
    await chat.say("/forget safe mirror")
    await chat.press("Forget")
    assert not markdown.parent.exists()
