"""Dates as they stand in notes and file names."""

import datetime as dt

import pytest

from mind.times.written import day_in, last_day_named, read_day


@pytest.mark.parametrize(
    "date", ["2027-01-15", "15/1/2027", "1/15/2027", "Fri 15th of January 2027", "Jan. 15, 2027"]
)
def test_a_date_that_reads_one_way_is_read_and_the_rest_is_kept(date):
    assert read_day(f"{date}. Vet") == (dt.date(2027, 1, 15), ". Vet")


@pytest.mark.parametrize("text", ["4/3/2027", "5 Jan 10:00", "5 marathons 2027", "2027-02-30"])
def test_what_is_no_certain_date_is_left_as_words(text):
    assert read_day(text) == (None, text)


def test_a_date_in_a_name_is_not_part_of_a_longer_number():
    assert day_in("journals/2027_01_15.md") == dt.date(2027, 1, 15)
    assert day_in("order 92027-01-15") is None


def test_a_date_without_a_year_is_the_first_one_after_the_line_was_written():
    written, today = dt.date(2026, 11, 20), dt.date(2028, 1, 1)
    assert last_day_named("from 3 Dec, done by February", written, today) == dt.date(2027, 2, 28)
