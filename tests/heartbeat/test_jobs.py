import asyncio
import datetime as dt

import pytest

from heartbeat.jobs import Job, Jobs, every
from memory.state.database import Database

DAY = dt.timedelta(days=1)
START = dt.datetime(2027, 1, 4, 3)


@pytest.fixture
async def database(tmp_path):
    async with Database.open(tmp_path / "state.db") as database:
        yield database


def recording(runs):
    async def work(due):
        runs.append(due.day)

    return work


@pytest.mark.parametrize(("repeats_missed", "days"), [(False, [4, 7]), (True, [4, 5, 6, 7])])
async def test_runs_missed_while_down_merge_or_are_made_up(database, repeats_missed, days):
    runs = []
    for now in (START, START + DAY / 2, START + 3.5 * DAY, START + 3.6 * DAY):
        await Jobs(database, [Job("nightly", every(DAY), recording(runs), repeats_missed)]).run_due(
            now
        )
    assert runs == days


async def test_a_job_that_fails_or_hangs_holds_up_no_other(database):
    async def fail(due):
        raise RuntimeError

    runs = []
    jobs = [
        Job("fails", every(DAY), fail),
        Job("hangs", every(DAY), lambda due: asyncio.Event().wait(), time_limit=dt.timedelta()),
        Job("works", every(DAY), recording(runs)),
    ]
    await Jobs(database, jobs).run_due(START)
    assert runs == [4]


async def test_outside_edits_to_notes_are_committed_by_themselves_and_other_files_are_not(chat):
    chat.write("user/diary.md", "Dear diary\n")
    chat.write(".env", "KEY=1\n")
    await chat.wait_until("08:45")
    assert chat.git("show", "--name-only", "--format=%s").split("\n\n") == [
        "Keep edits made outside jotkeep",
        "user/diary.md",
    ]
