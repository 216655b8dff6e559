import datetime as dt
import os
import subprocess

import pytest

from heartbeat.senses.commits import Commits
from heartbeat.senses.sense import ALL_TIME

NOW = dt.datetime(2027, 1, 4, 12, tzinfo=dt.UTC)


def git(folder, *arguments, days_ago=0, email="me@example.org"):
    when = (NOW - dt.timedelta(days=days_ago)).isoformat()
    identity = {
        f"GIT_{role}_{part}": value
        for role in ("AUTHOR", "COMMITTER")
        for part, value in (("NAME", "Someone"), ("EMAIL", email), ("DATE", when))
    }
    subprocess.run(
        ["git", *arguments], cwd=folder, env=os.environ | identity, check=True, capture_output=True
    )


def commit(folder, subject, *options, **how):
    git(folder, "commit", "--allow-empty", "--allow-empty-message", "-m", subject, *options, **how)


@pytest.fixture
def atlas(tmp_path):
    git(tmp_path, "init", "atlas")
    return tmp_path / "atlas"


async def test_only_the_owners_recent_commits_count_on_any_branch(atlas):
    git(atlas, "config", "user.email", "Me@Example.org")
    commit(atlas, "Long ago", days_ago=61)
    commit(atlas, "Add café", days_ago=3)
    commit(atlas, "Sam's", days_ago=2, email="not.me@example.org")
    git(atlas, "switch", "-c", "side")
    commit(atlas, "", days_ago=1)
    git(atlas, "switch", "-")
    changes = await Commits([atlas, atlas]).changes(None, NOW)
    assert [(c.repository, c.subject, (NOW - c.start).days) for c in changes.items] == [
        ("atlas", "Add café", 3),
        ("atlas", "", 1),
    ]


async def test_nothing_comes_until_a_branch_moves_and_an_amended_commit_is_replaced(atlas):
    commit(atlas, "Start", days_ago=1, email="anyone@example.org")
    commit(atlas, "Tpyo")
    sense = Commits([atlas])
    first = await sense.changes(None, NOW)
    idle = await sense.changes(first.cursor, NOW)
    assert (idle.items, idle.replacing, idle.cursor) == ((), None, first.cursor)
    commit(atlas, "Typo", "--amend")
    amended = await sense.changes(idle.cursor, NOW)
    assert [c.subject for c in amended.items] == ["Start", "Typo"]
    assert (amended.items[0], amended.replacing) == (first.items[0], ALL_TIME)


async def test_an_empty_repository_is_fine(atlas):
    changes = await Commits([atlas]).changes(None, NOW)
    assert (changes.items, changes.problem) == ([], None)


async def test_a_folder_that_is_no_repository_is_named_and_the_others_count(atlas):
    commit(atlas, "Start")
    (atlas / "docs").mkdir()
    sense = Commits([atlas / "docs", atlas / "gone", atlas])
    changes = await sense.changes(None, NOW)
    assert [c.subject for c in changes.items] == ["Start"]
    assert changes.problem == "docs: not a git repository; gone: no such folder"
    assert (await sense.changes(changes.cursor, NOW)).problem == changes.problem
