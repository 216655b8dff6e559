"""A time or a period on its own, on Tuesday 5 January 2027 at 07:10."""

import datetime as dt

import pytest

from mind.times.periods import read_span
from mind.times.repeat import Repeat
from tests.mind.times.test_whole_times import found, table

NOW = dt.datetime(2027, 1, 5, 7, 10, tzinfo=dt.UTC)


@pytest.mark.parametrize(
    ("time", "due", "repeat"),
    table("""
    last weekday in March | 03-31 | None
    first business day of May | 05-03 | None
    last working day of the month | 01-29 | None
    last weekday of every month | 01-29 | every month on the last weekday
    the first monday in may | 05-03 | None
    on the 3rd saturday of december | 12-18 | None
    the second monday of every month at 7 | 01-11T07:00 | every month on the 2nd Monday
    2nd and 4th tuesdays, 6pm | 01-12T18:00 | every month on the 2nd Tuesday and 4th Tuesday
    on the 1st monthly | 02-01 | every month on the 1st
    the 10 of each month | 01-10 | every month on the 10th
    each month the 28 | 01-28 | every month on the 28th
    the 29th 1pm | 01-29T13:00 | None
    every wkday 7.15am | 01-05T07:15 | every weekday
    3 weeks today | 01-26 | None
    saturday 10h | 01-09T10:00 | None
    May. 9, 2027 | 05-09 | None
    every 6/6 at 7pm | 06-06T19:00 | every year
    until 20 January | 01-20 | None
    every day at 6pm until 1 feb | 01-05T18:00 | every day until February 1, 2027
    every other tuesday night starting next week | 01-12T20:00 | every 2 weeks on Tuesday
    this lunchtime | 01-05T12:00 | None
    on my lunch break | 01-05T12:00 | None
    every lunchtime | 01-05T12:00 | every day
    by june | 06-01 | None
    by march end | 03-31 | None
    inside 14 days | 01-19 | None
    """),
)
def test_a_time_is_read_whole(time, due, repeat):
    result = found(time, NOW)
    when = result.when
    assert (str(when.due), str(when.repeat and when.repeat.words)) == (f"2027-{due}", repeat)
    assert result.rest == ""


def test_a_version_is_no_part_of_the_date_after_it():
    result = found("ship 2.4.1 - 2027-03-12", NOW)
    assert (str(result.when.due), result.rest) == ("2027-03-12", "ship 2.4.1")


def test_a_plus_moves_a_task():
    assert found("+1 day", NOW).when.shift == dt.timedelta(days=1)


def test_the_last_weekday_comes_once_a_month():
    turns = Repeat.from_words("every month on the last weekday").occurrences(NOW)
    assert [f"{next(turns):%d %b}" for _ in range(3)] == ["29 Jan", "26 Feb", "31 Mar"]


@pytest.mark.parametrize(
    ("way", "words", "first", "last"),
    table("""
    ahead | the week ahead | 2027-01-05 | 2027-01-12
    ahead | in the next fortnight | 2027-01-05 | 2027-01-19
    ahead | between now and friday | 2027-01-05 | 2027-01-08
    ahead | thu thru sun | 2027-01-07 | 2027-01-10
    ahead | by june | 2027-01-05 | 2027-06-30
    ahead | the rest of the day | 2027-01-05 | 2027-01-05
    ahead | my week | 2027-01-05 | 2027-01-10
    back | last fortnight | 2026-12-22 | 2027-01-05
    back | since the first | 2027-01-01 | 2027-01-05
    back | since the 20th | 2026-12-20 | 2027-01-05
    back | since wednesday | 2026-12-30 | 2027-01-05
    back | since christmas | 2026-12-25 | 2027-01-05
    back | since new year | 2027-01-01 | 2027-01-05
    back | all time | 2000-01-01 | 2027-01-05
    back | the whole month | 2027-01-01 | 2027-01-31
    back | year to date | 2027-01-01 | 2027-12-31
    back | last quarter | 2026-10-01 | 2026-12-31
    back | the week just gone | 2026-12-28 | 2027-01-03
    """),
)
def test_a_period_is_read(way, words, first, last):
    assert read_span(words, NOW, day_first=True, ahead=way == "ahead").words == f"{first} to {last}"
