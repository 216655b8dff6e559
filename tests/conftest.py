import os
import shutil
import time

import pytest
from hypothesis import settings

from mind.encoder import Encoder
from tests import effort
from tests.dialogue import Dialogue
from tests.standins.phone import with_model

settings.load_profile(effort.BRIEF)

OURS = ("JOTKEEP_", "OPENAI_", "TELEGRAM_", "MATRIX_")
START = "2027-01-04T08:30"


@pytest.fixture(autouse=True)
def plain_machine(monkeypatch):
    """No setting of the developer's, and no git identity, reaches a test."""
    for name in list(os.environ):
        if name.startswith((*OURS, "GIT_", "LC_", "LANG", "EMAIL")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("PYTHONUTF8", "1")
    os.umask(0o022)  # the last test's bot has changed it


@pytest.fixture(scope="session")
def loaded_encoder():
    encoder = Encoder()
    encoder.load()
    assert encoder.ready, "The tests download the sentence encoder once, and could not."
    return encoder


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("JOTKEEP_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("JOTKEEP_TIMEZONE", "Europe/London")
    return tmp_path / "home"


@pytest.fixture
def midday(home, monkeypatch):
    """For a process on the real clock, which would hold its news back in quiet hours."""
    monkeypatch.setenv("JOTKEEP_TIMEZONE", f"Etc/GMT{time.gmtime().tm_hour - 12:+}")


@pytest.fixture
async def chat(home, loaded_encoder, tmp_path_factory):
    """A conversation in London that starts on Monday 4 January 2027 at 08:30.

    The bot speaks first only to remind; `lively` lets it brief and nudge too.
    """
    dialogue = Dialogue(loaded_encoder)
    # Making a home is a dozen git commands, so the usual one is made once and copied.
    usual = tmp_path_factory.getbasetemp() / "usual-home"
    is_usual = not home.exists() and sum(name.startswith(OURS) for name in os.environ) == 2
    if is_usual and usual.exists():
        shutil.copytree(usual, home, copy_function=shutil.copy)
    else:
        await _make_a_quiet_home(dialogue)
        if is_usual:
            shutil.copytree(home, usual)
    await dialogue.restart(at=START)
    yield dialogue
    await dialogue.close()


async def _make_a_quiet_home(dialogue):
    await dialogue.restart(at=START)
    dialogue.edit("HEARTBEAT.md", "Briefing: 08:00", "Briefing: off")
    dialogue.edit("HEARTBEAT.md", "Heartbeat: 30 minutes", "Heartbeat: off")
    dialogue.edit("HEARTBEAT.md", "Weekly review: Sunday 18:00", "Weekly review: off")
    await dialogue.bot.writer.keep_outside_edits()
    await dialogue.close()


@pytest.fixture
def lively(chat):
    chat.edit("HEARTBEAT.md", "Briefing: off", "Briefing: 08:00")
    chat.edit("HEARTBEAT.md", "Heartbeat: off", "Heartbeat: 30 minutes")
    return chat


@pytest.fixture
async def model(chat, monkeypatch):
    """Gives `chat` the model mind: the real openai client against a stand-in."""
    async with with_model(chat, monkeypatch) as model:
        yield model


@pytest.fixture
def day_of(chat):
    """Says these things at 09:00 on a day of January."""

    async def live(day, *messages):
        await chat.wait_until(f"2027-01-{day:02}T09:00")
        for message in messages:
            await chat.say(message)

    return live
