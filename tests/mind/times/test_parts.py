"""Parts as a model might fill them, on Wednesday 10 March 2027 at 09:00."""

import datetime as dt
from zoneinfo import ZoneInfo

import pytest

from mind.times.parts import TimeParts, resolve
from mind.times.when import Doubt, When

NOW = dt.datetime(2027, 3, 10, 9, tzinfo=ZoneInfo("Europe/Madrid"))


def resolved(fields: dict[str, object]) -> When:
    when = resolve(TimeParts.model_validate(fields), NOW, "the words")
    assert when is not None
    assert when.words == "the words"
    return when


@pytest.mark.parametrize(
    ("fields", "due"),
    [
        ({"days": 1, "hour": 5}, "2027-03-11T17:00"),
        ({"days": 1, "weekday": "thu"}, "2027-03-11"),
        ({"weekday": "tue", "which": "next", "hour": 15}, "2027-03-16T15:00"),
        ({"days": 0, "day_part": "night", "hour": 9}, "2027-03-10T21:00"),
        ({"period": "month", "edge": "end"}, "2027-03-31"),
        ({"month": 2, "edge": "middle"}, "2028-02-15"),
        ({"holiday": "New Year's Day"}, "2028-01-01"),
        ({"minutes": 90}, "2027-03-10T10:30"),
        ({"until": {"weekday": "fri"}}, "2027-03-12"),
        ({"hour": 9, "meridiem": "am", "zone": "America/New_York"}, "2027-03-10T15:00"),
        ({"repeat": "every 2 weeks", "weekday": "fri", "hour": 10}, "2027-03-12T10:00"),
    ],
)
def test_parts_become_a_due_time(fields: dict[str, object], due: str) -> None:
    assert str(resolved(fields).due) == due


@pytest.mark.parametrize(
    "fields",
    [
        {"unclear": True},
        {"month": 13},
        {"month": 2, "day": 30},
        {"day": 0},
        {"hour": 25},
        {"hour": 3, "minute": 60},
        {"year": 99_999},
        {"days": 10**12},
        {"minutes": 10**30},
        {"shift": 10**12},
        {"nth": 6, "weekday": "mon"},
        {"holiday": "whenever"},
        {"hour": 3, "zone": "Nowhere/Land"},
        {"repeat": "now and then"},
        {"repeat": "every month on the 31st", "day": 40},
    ],
)
def test_impossible_parts_are_unclear(fields: dict[str, object]) -> None:
    when = resolved(fields)
    assert (when.doubt, when.due) == (Doubt.UNCLEAR, None)


def test_empty_parts_are_no_time() -> None:
    assert resolve(TimeParts(), NOW) is None


def test_a_further_time_shares_what_it_does_not_say() -> None:
    when = resolved({"days": 1, "hour": 9, "also": [{"hour": 5}, {"weekday": "fri"}]})
    assert [str(due) for due in when.also] == ["2027-03-11T17:00", "2027-03-12T09:00"]


def test_an_hour_that_lasts_for_days_is_a_daily_repeat() -> None:
    repeat = resolved({"hour": 20, "lasting": {"days": 5}}).repeat
    assert repeat is not None
    assert repeat.words == "every day until March 14, 2027"
