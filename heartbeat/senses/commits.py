"""The owner's recent commits, in the repositories that they list."""

import asyncio
import datetime as dt
from collections.abc import Sequence
from pathlib import Path

from heartbeat.senses.sense import ALL_TIME, Changes
from memory.repositories import Repository, RepositoryError
from memory.state.raised import digest_of
from memory.state.sensed import Commit

_REMEMBERED = dt.timedelta(days=60)
_LONGEST_SUBJECT = 200


class Commits:
    name = "commits"

    def __init__(self, folders: Sequence[Path]) -> None:
        self._folders = folders

    async def changes(self, cursor: str | None, now: dt.datetime) -> Changes:
        return await asyncio.to_thread(self._changes, cursor, now)

    def _changes(self, cursor: str | None, now: dt.datetime) -> Changes:
        states: dict[Repository, str] = {}
        problems: list[str] = []
        for repository in map(Repository, self._folders):
            try:
                states[repository] = repository.state()
            except RepositoryError as error:
                problems.append(f"{repository.name}: {error}")
        if cursor == _digest(states):
            return Changes(cursor=cursor, problem="; ".join(problems) or None)

        commits: dict[str, Commit] = {}  # by id, so that two clones count once
        for repository in list(states):
            try:
                commits = _commits_in(repository, now) | commits
            except RepositoryError as error:
                problems.append(f"{repository.name}: {error}")
                del states[repository]  # left out of the cursor, it is tried again
        items = sorted(commits.values(), key=lambda commit: commit.start)
        return Changes(items, _digest(states), ALL_TIME, "; ".join(problems) or None)


def _commits_in(repository: Repository, now: dt.datetime) -> dict[str, Commit]:
    return {
        commit.id: Commit(
            key=commit.id,
            start=commit.written,
            end=commit.written,
            repository=repository.name,
            subject=commit.subject[:_LONGEST_SUBJECT],
        )
        for commit in reversed(repository.own_commits(since=now - _REMEMBERED))
    }


def _digest(states: dict[Repository, str]) -> str:
    return digest_of(repr([(repository.name, state) for repository, state in states.items()]))
