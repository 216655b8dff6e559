import pytest

from tests.standins.files import calendar
from tests.standins.screenpipe import ScreenpipeStandIn


@pytest.fixture
def with_calendar(chat, tmp_path, monkeypatch):
    async def with_calendar(*events):
        (tmp_path / "me.ics").write_text(calendar(*events))
        monkeypatch.setenv("JOTKEEP_CALENDARS", str(tmp_path / "me.ics"))
        await chat.restart(at=f"{chat.bot.now:%H}:{chat.bot.now.minute + 5}")

    return with_calendar


@pytest.fixture
async def screenpipe(chat, monkeypatch):
    async with ScreenpipeStandIn() as screenpipe:
        monkeypatch.setenv("SCREENPIPE_URL", screenpipe.url)
        monkeypatch.setenv("SCREENPIPE_TOKEN", screenpipe.token)
        await chat.restart()
        yield screenpipe


@pytest.fixture
def nudges(chat):
    """Turns the heartbeat on, and no briefing. Gives those that came up to a time."""
    chat.edit("HEARTBEAT.md", "Heartbeat: off", "Heartbeat: 30 minutes")

    async def nudges(until):
        await chat.wait_until(until)
        chat.messages = [message for message in chat.messages if message.kind == "nudge"]
        return chat.received

    return nudges
