"""Background work and a note that is open in an editor."""

import os

import pytest

from tests.standins.files import calendar, meeting

PRIYA = "agent_brain/people/user.priya-sharma.md"


def saves(chat, path, text, at):
    """As an editor does, which knows nothing of what was written meanwhile."""
    chat.write(path, text)
    os.utime(chat.vault / path, (chat.instant(at).timestamp(),) * 2)


@pytest.mark.parametrize(("path", "sign"), [("logs/2027-01-04.md", "summary"), (PRIYA, "Planning")])
@pytest.mark.pitfall("Background work writes under the owner's cursor.")
async def test_a_note_that_is_being_typed_in_is_left_alone_until_the_typing_stops(
    chat, tmp_path, monkeypatch, path, sign
):
    await chat.say("Priya Sharma is my manager")
    (tmp_path / "me.ics").write_text(
        calendar(meeting("Planning", "2027-01-04T20:00", "Priya Sharma"))
    )
    monkeypatch.setenv("JOTKEEP_CALENDARS", str(tmp_path / "me.ics"))
    typed = chat.read(path)
    for at, words in (("2027-01-05T07:00", "\nA thought that"), ("2027-01-05T07:03", " goes on\n")):
        typed += words
        saves(chat, path, typed, at)
        await chat.restart(at=at)
        assert chat.read(path) == typed
    await chat.wait_until("07:06")
    assert "A thought that goes on\n" in chat.read(path)
    assert sign in chat.read(path)
