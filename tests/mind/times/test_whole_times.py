"""No piece of a time is lost, in sentences sent on Wednesday 10 March 2027 at 09:00."""

import datetime as dt
from zoneinfo import ZoneInfo

import pytest

from mind.times.finder import Found, find_time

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


@pytest.mark.parametrize(
    ("time", "dues", "repeat"),
    table("""
    tomorrow at 8am and 8pm | 03-11T08:00 03-11T20:00 | None
    every day at 8am and 8pm | 03-10T20:00 03-11T08:00 | every day
    twice a day at 8am and 8pm | 03-10T20:00 03-11T08:00 | every day
    every morning and evening | 03-10T18:00 03-11T09:00 | every day
    at 9 and 5 | 03-10T09:00 03-10T17:00 | None
    friday 7 and 9pm | 03-12T19:00 03-12T21:00 | None
    tomorrow at 9, 1 and 5 | 03-11T09:00 03-11T13:00 03-11T17:00 | None
    4/15, 6/15 and 9/15 | 04-15 06-15 09-15 | None
    on 3, 10 and 17 may | 05-03 05-10 05-17 | None
    mon wed fri at 8:20 | 03-12T08:20 03-15T08:20 03-17T08:20 | None
    mon/wed/fri | 03-12 03-15 03-17 | None
    tuesday and thursday next week | 03-16 03-18 | None
    monday at 3 and tuesday at 4 | 03-15T15:00 03-16T16:00 | None
    every monday at 9 and thursday at 5 | 03-11T17:00 03-15T09:00 | every week
    twice a week on mon and thu | 03-11 | every week on Monday, Thursday
    on the 1st and 15th of every month | 03-15 04-01 | every month
    """),
)
def test_every_time_of_a_list_is_kept(time: str, dues: str, repeat: str) -> None:
    result = found(f"stretch {time}")
    when = result.when
    assert [str(due)[5:] for due in (when.due, *when.also)] == dues.split()
    assert (str(when.repeat and when.repeat.words), result.rest) == (repeat, "stretch")


def test_a_bare_date_names_no_month() -> None:
    assert not found("the 22nd at 3").when.names_month
    for text in ("22 april", "the 22nd of next month", "friday", "monthly on the 22nd"):
        assert found(text).when.names_month


@pytest.mark.parametrize("day", [10, 14])
@pytest.mark.parametrize("text", ["7pm this week", "this week at 7pm"])
def test_a_stretch_with_an_hour_keeps_its_last_day(text: str, day: int) -> None:
    when = found(text, NOW.replace(day=day)).when
    assert (str(when.due), str(when.until)) == (f"2027-03-{day}T19:00", "2027-03-14")


@pytest.mark.parametrize(
    ("text", "outcome", "rest"),
    table("""
    bill on the last day of every month | 2027-03-31 | bill
    chase in 2 weeks if she hasn't replied | 2027-03-24 | chase if she hasn't replied
    dentist 3 tomorrow | 2027-03-11T15:00 | dentist
    buy 3 tomorrow | 2027-03-11 | buy 3
    the boiler was serviced on 3 Feb | past | the boiler was serviced
    I was in Tokyo until friday | past | I was in Tokyo
    on 3 feb I met Ana | past | I met Ana
    I was told to call on friday | 2027-03-12 | I was told to call
    it was moved to friday | 2027-03-12 | it was moved
    got dentist on friday | 2027-03-12 | got dentist
    Al was out, try on friday | 2027-03-12 | Al was out, try
    vet friday at 3, remind me an hour before | 2027-03-12T15:00 | vet, remind me an hour before
    remind me the day before, friday vet | 2027-03-12 | remind me the day before, vet
    pills twice a day | unclear | pills twice a day
    pills 3 times a day at 8 and 8 | unclear | pills 3 times a day at 8 and 8
    call Jo at 3 or 4 | unclear | call Jo
    """),
)
def test_the_sentence_decides(text: str, outcome: str, rest: str) -> None:
    result = found(text)
    assert (str(result.when.due or result.when.doubt), result.rest) == (outcome, rest)


@pytest.mark.parametrize(
    ("time", "due", "repeat"),
    table("""
    every morning at 7 except weekends | 03-11T07:00 | every weekday
    every tuesday for 6 sessions | 03-16 | every week on Tuesday until April 20, 2027
    the next two fridays at 4 | 03-12T16:00 | every week on Friday until March 19, 2027
    every day for the rest of the week | 03-10 | every day until March 14, 2027
    every sat from april to june | 04-03 | every week on Saturday until June 30, 2027
    mon-fri at 9:30 | 03-15T09:30 | every day until March 19, 2027
    every sunday at midnight | 03-15T00:00 | every week on Monday
    every month 2 days before the 15th | 03-13 | every month on the 13th
    weekday evenings at 6 | 03-10T18:00 | every weekday
    every 2-3 days | 03-12 | every 2 days
    in 2 or 3 weeks | 03-24 | None
    in a day or two | 03-11 | None
    in 1 hr and 20 | 03-10T10:20 | None
    within the hour | 03-10T10:00 | None
    this time next week | 03-17T09:00 | None
    early friday | 03-12T09:00 | None
    the week of 5 april | 04-05 | None
    """),
)
def test_no_piece_is_left_over(time: str, due: str, repeat: str) -> None:
    result = found(f"stretch {time}")
    when = result.when
    assert (str(when.due)[5:], str(when.repeat and when.repeat.words)) == (due, repeat)
    assert result.rest == "stretch"


@pytest.mark.parametrize(
    "time",
    [
        "3x a day",
        "every sunday except easter",
        "every hour and a half",
        "every hour until 5pm",
        "3 days before the end of every month",
        "weekdays at 7 and weekends at 9",
        "tomorrow at 3 his time",
    ],
)
def test_what_no_rule_can_hold_is_doubted_and_kept(time: str) -> None:
    result = found(f"stretch {time}")
    assert (result.when.doubt, result.rest) == ("unclear", f"stretch {time}")
