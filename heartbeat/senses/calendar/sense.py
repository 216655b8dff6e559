"""One calendar source as a sense."""

import asyncio
import datetime as dt
import hashlib
import importlib
import re
from collections.abc import Collection

from pydantic import ValidationError

from heartbeat.senses.calendar.source import Fetched, fetch_file
from heartbeat.senses.sense import Changes
from mind.value import Value

DAYS_BACK = 14
DAYS_AHEAD = 120
_URL = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
# Google stamps every event with the time of the download.
_STAMP = re.compile(rb"\nDTSTAMP:\w+")


class _Cursor(Value):
    view: str = ""  # all but the content that the events depend on
    tag: str | None = None
    digest: str = ""
    problem: str | None = None  # it lasts for as long as the content does


class Calendar:
    """`source` is the path of an .ics file, a link to one, or a CalDAV URL."""

    def __init__(self, name: str, source: str, own_addresses: Collection[str] = ()) -> None:
        self.name = name
        self._source = source.strip()
        self._own = {a.strip().lower().removeprefix("mailto:") for a in own_addresses} - {""}

    async def changes(self, cursor: str | None, now: dt.datetime) -> Changes:
        today = dt.datetime.combine(now.date(), dt.time(), now.tzinfo)
        first = today - dt.timedelta(days=DAYS_BACK)
        last = today + dt.timedelta(days=DAYS_AHEAD + 1)
        view = _digest(f"{today} {now.tzinfo} {sorted(self._own)} {self._source!r}".encode())
        seen = _recalled(cursor, view)
        fetched = await self._fetch(seen.tag, first, last)
        if fetched is None:
            return Changes(cursor=cursor, problem=seen.problem)
        return await asyncio.to_thread(self._compare, fetched, seen, first, last)

    async def _fetch(
        self, tag: str | None, first: dt.datetime, last: dt.datetime
    ) -> Fetched | None:
        if not _URL.match(self._source):
            return await asyncio.to_thread(fetch_file, self._source)
        # Importing httpx would hold up the event loop.
        await asyncio.to_thread(importlib.import_module, "heartbeat.senses.calendar.server")
        from heartbeat.senses.calendar.server import fetch_url

        return await fetch_url(self._source, tag, first, last)

    def _compare(
        self, fetched: Fetched, seen: _Cursor, first: dt.datetime, last: dt.datetime
    ) -> Changes:
        content = b"".join([*fetched.documents, str(fetched.problem).encode()])
        digest = _digest(_STAMP.sub(b"", content))
        if digest == seen.digest:
            same = seen.model_copy(update={"tag": fetched.tag})
            return Changes(cursor=same.model_dump_json(), problem=seen.problem)
        from heartbeat.senses.calendar.events import read

        events, problems = read(fetched, first, last, self._own)
        problem = "; ".join(filter(None, [fetched.problem, *problems])) or None
        cursor = _Cursor(view=seen.view, tag=fetched.tag, digest=digest, problem=problem)
        return Changes(events, cursor.model_dump_json(), (first, last), problem)


def _recalled(cursor: str | None, view: str) -> _Cursor:
    try:
        seen = _Cursor.model_validate_json(cursor or "{}")
    except ValidationError:
        seen = _Cursor()
    return seen if seen.view == view else _Cursor(view=view)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
