"""A calendar on a server. It is a link if a GET gives a calendar, and else may be CalDAV."""

import datetime as dt

from heartbeat.senses.calendar import caldav
from heartbeat.senses.calendar.source import Fetched, is_calendar, not_a_calendar
from heartbeat.senses.calendar.web import visiting


async def fetch_url(
    address: str, known_tag: str | None, first: dt.datetime, last: dt.datetime
) -> Fetched | None:
    """None if it is as it was."""
    async with visiting(address) as server:
        condition = {"If-None-Match": known_tag} if known_tag else {}
        answer = await server.ask("GET", server.url, condition)
        if answer.status == 304 and known_tag:
            return None
        if answer.status == 200 and is_calendar(answer.content):
            tag = answer.headers.get("etag", "")
            return Fetched([answer.content], tag if tag and tag.isascii() else None)
        if answer.status not in (401, 429) and (calendars := await caldav.discover(server)):
            return await caldav.fetch(server, calendars, first, last)
        raise not_a_calendar(answer.content) if answer.status < 300 else answer.refusal()
