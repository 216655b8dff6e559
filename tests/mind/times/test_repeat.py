import datetime as dt
from itertools import islice

import pytest

from mind.times.repeat import Repeat


@pytest.mark.parametrize(
    ("words", "rrule"),
    [
        ("every day", "FREQ=DAILY"),
        ("every weekday", "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"),
        ("every 2 weeks on Friday", "FREQ=WEEKLY;INTERVAL=2;BYDAY=FR"),
        ("every month on the 1st Monday", "FREQ=MONTHLY;BYDAY=1MO"),
        ("every month on the last", "FREQ=MONTHLY;BYMONTHDAY=-1"),
    ],
)
def test_a_repeat_keeps_its_words(words: str, rrule: str) -> None:
    repeat = Repeat.from_words(words)
    assert repeat is not None
    assert (repeat.words, repeat.rrule) == (words, rrule)


@pytest.mark.parametrize("words", ["every", "every 0 days", "every blue moon", "often"])
def test_other_words_are_no_repeat(words: str) -> None:
    assert Repeat.from_words(words) is None


def test_a_short_month_is_not_skipped() -> None:
    occurrences = Repeat(unit="month").occurrences(dt.datetime(2027, 1, 31))
    assert [moment.day for moment in islice(occurrences, 4)] == [31, 28, 31, 30]


@pytest.mark.parametrize("end", ["January 9, 2027", "2027-01-09", "jan 9th 2027 when done"])
def test_a_repeat_ends_with_its_last_day(end: str) -> None:
    repeat = Repeat.from_words(f"every day until {end}")
    assert repeat is not None
    assert repeat.words == "every day until January 9, 2027"
    assert repeat.rrule == "FREQ=DAILY;UNTIL=20270109T235959"
    assert [each.day for each in repeat.occurrences(dt.datetime(2027, 1, 7, 20))] == [7, 8, 9]


@pytest.mark.parametrize("end", ["whenever", "February 30, 2027", "Smarch 1, 2027"])
def test_an_unreadable_end_is_no_repeat(end: str) -> None:
    assert Repeat.from_words(f"every day until {end}") is None


def test_a_leap_day_repeat_ends_too() -> None:
    repeat = Repeat(unit="year", until=dt.date(2029, 6, 1))
    assert [each.year for each in repeat.occurrences(dt.datetime(2028, 2, 29))] == [2028, 2029]
