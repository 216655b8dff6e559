import datetime as dt

import pytest


@pytest.fixture
def talked(chat):
    """Writes the logs of days of conversation that end the day before the clock's."""

    def write(days):
        dates = [chat.bot.now.date() - dt.timedelta(back) for back in range(days, 0, -1)]
        for date in dates:
            chat.write(f"logs/{date}.md", f"# {date}\n\n- 09:00 me: morning\n")
        return dates

    return write


@pytest.fixture
def commits(chat):
    """The subjects of the passes' commits, oldest first."""
    passes = "--grep=^Reflect\\|^Daily\\|^Weekly\\|^Monthly\\|^Dream"
    return lambda: chat.git("log", "--reverse", "--format=%s", passes).splitlines()
