"""No piece of a time is lost, in sentences sent on Wednesday 10 March 2027 at 09:00."""

import datetime as dt
from zoneinfo import ZoneInfo

import pytest

from mind.times.finding import Found, find_time

NOW = dt.datetime(2027, 3, 10, 9, tzinfo=ZoneInfo("Europe/London"))


def table(rows: str) -> list[list[str]]:
    return [row.strip().split(" | ") for row in rows.strip().splitlines()]


def found(text: str, now: dt.datetime = NOW) -> Found:
    result = find_time(text, now, day_first=True)
    assert result is not None
    return result


@pytest.mark.parametrize(
    ("time", "first", "last"),
    table("""
    every day for 5 days | 2027-03-11 | 2027-03-15
    every day at 8pm for 5 days | 2027-03-10T20:00 | 2027-03-14
    at 8am for 5 days | 2027-03-11T08:00 | 2027-03-15
    at 8am until sunday | 2027-03-11T08:00 | 2027-03-14
    every monday at 10 until 1 feb | 2027-03-15T10:00 | 2028-02-01
    every wed until easter | 2027-03-17 | 2027-03-28
    every friday for the next 3 weeks | 2027-03-12 | 2027-04-01
    daily for a week | 2027-03-11 | 2027-03-17
    daily for the next month | 2027-03-11 | 2027-04-10
    every day for 3 days starting monday | 2027-03-15 | 2027-03-17
    every day from monday until friday | 2027-03-15 | 2027-03-19
    every day next week | 2027-03-15 | 2027-03-21
    every 2 hours today | 2027-03-10T11:00 | 2027-03-10
    tuesday at 6pm for 6 weeks | 2027-03-16T18:00 | 2027-04-26
    """),
)
def test_a_repeat_has_an_end(time: str, first: str, last: str) -> None:
    result = found(f"stretch {time}")
    assert result.when.repeat is not None
    assert (str(result.when.due), str(result.when.repeat.until)) == (first, last)
    assert result.rest == "stretch"


def test_the_length_of_a_stay_is_no_repeat() -> None:
    result = found("fly to Rome friday 6pm for 2 weeks")
    assert (result.when.repeat, result.rest) == (None, "fly to Rome for 2 weeks")
