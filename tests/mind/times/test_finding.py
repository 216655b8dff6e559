"""What the grammar makes of a clause sent on Wednesday 10 March 2027 at 09:00."""

import datetime as dt
import time
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mind.times.finder import Found, find_time, next_anniversary
from mind.times.when import Doubt
from tests.effort import examples

LONDON = ZoneInfo("Europe/London")
NOW = dt.datetime(2027, 3, 10, 9, tzinfo=LONDON)


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.strip().splitlines()]


def table(rows: str) -> list[list[str]]:
    return [row.split(" | ") for row in lines(rows)]


def found(text: str, now: dt.datetime = NOW, *, day_first: bool = True) -> Found:
    result = find_time(text, now, day_first=day_first)
    assert result is not None
    return result


DAYS = """
    post the parcel today | 2027-03-10
    ring gran tommorow | 2027-03-11
    2moro | 2027-03-11
    collect it the day after tmrw | 2027-03-12
    invoice by fri | 2027-03-12
    haircut sat | 2027-03-13
    swim on wednesday | 2027-03-17
    swim this wednesday | 2027-03-10
    this monday | 2027-03-15
    next friday | 2027-03-19
    friday next week | 2027-03-19
    thursday of this week | 2027-03-11
    a week on friday | 2027-03-19
    friday week | 2027-03-19
    a week tomorrow | 2027-03-18
    the friday after next | 2027-03-26
    monday in two weeks | 2027-03-22
    three mondays from now | 2027-03-29
    tomorrow, thursday | 2027-03-11
    rent on the 14th | 2027-03-14
    rent on the 2nd | 2027-04-02
    on the twenty-first | 2027-03-21
    on the 20th water plants | 2027-03-20
    sun 14th | 2027-03-14
    tuesday 16 | 2027-03-16
    friday the 9th | 2027-04-09
    the 3rd of next month | 2027-04-03
    next month on the 20th | 2027-04-20
    visa 2 april | 2027-04-02
    Oct. 5 | 2027-10-05
    march 3rd | 2028-03-03
    friday 19 march | 2027-03-19
    the ninth of june two thousand and thirty | 2030-06-09
    5 jan '29 | 2029-01-05
    12-Aug-2027 | 2027-08-12
    29 feb | 2028-02-29
    2027-06-01 | 2027-06-01
    mot 14.4.2027 | 2027-04-14
    second tuesday in may | 2027-05-11
    last friday of april | 2027-04-30
    end of month | 2027-03-31
    eom | 2027-03-31
    last day of next month | 2027-04-30
    end of the week | 2027-03-12
    early next week | 2027-03-15
    mid-april | 2027-04-15
    by the end of the quarter | 2027-03-31
    in 3 days | 2027-03-13
    in a fortnight | 2027-03-24
    in two weeks' time | 2027-03-24
    in a couple of months | 2027-05-10
    in 3 working days | 2027-03-15
    get back 3 weeks from now | 2027-03-31
    in a year and a half | 2028-09-10
    3 days before christmas | 2027-12-22
    on good friday | 2027-03-26
    by easter | 2027-03-28
    new year's eve | 2027-12-31
    on thanksgiving | 2027-11-25
    mother's day | 2027-05-09
    after the weekend | 2027-03-15
    clear tomorrow's reminders | 2027-03-11
    later today | 2027-03-10
    tomorrow when I get home | 2027-03-11
    remind me tomorrow to book a table for saturday | 2027-03-11
    on friday tell Ana that the party is on sunday | 2027-03-12
    send the notes from yesterday tomorrow | 2027-03-11
    plan movie night friday | 2027-03-12
    table for 4 on friday | 2027-03-12
"""
HOURS = """
    tmrw 5pm | 2027-03-11T17:00
    next tue at 3 | 2027-03-16T15:00
    tmrw call Sam at 5 | 2027-03-11T17:00
    at 10 | 2027-03-10T10:00
    at 8 | 2027-03-10T20:00
    at 8am | 2027-03-11T08:00
    today at 8 | 2027-03-10T20:00
    friday at 8 | 2027-03-12T08:00
    dinner friday at 8 | 2027-03-12T20:00
    wake me at 6 | 2027-03-11T06:00
    alarm for 7 | 2027-03-11T07:00
    move it to 4 | 2027-03-10T16:00
    move gym from 5 to 6 | 2027-03-10T18:00
    move it from thursday to friday at 2 | 2027-03-12T14:00
    remind me at 6 bins | 2027-03-10T18:00
    4 tmrw | 2027-03-11T16:00
    at 12 | 2027-03-10T12:00
    half 4 | 2027-03-10T16:30
    quarter past four | 2027-03-10T16:15
    ten to five | 2027-03-10T16:50
    quarter to 12pm | 2027-03-10T11:45
    five to midnight | 2027-03-10T23:55
    at four forty-five | 2027-03-10T16:45
    at three oh five | 2027-03-10T15:05
    5ish | 2027-03-10T17:00
    fiveish | 2027-03-10T17:00
    taxi 0730 | 2027-03-11T07:30
    at 1530 | 2027-03-10T15:30
    530pm | 2027-03-10T17:30
    train 5.40 | 2027-03-10T17:40
    at 17h30 | 2027-03-10T17:30
    6 p.m. | 2027-03-10T18:00
    at six p m | 2027-03-10T18:00
    gym @6 | 2027-03-10T18:00
    sat 3pm | 2027-03-13T15:00
    sun morning | 2027-03-14T09:00
    thurs 4 | 2027-03-11T16:00
    room 4 10am | 2027-03-10T10:00
    2027-06-01T14:05 | 2027-06-01T14:05
    april 2 10:15 | 2027-04-02T10:15
    noon | 2027-03-10T12:00
    midnight | 2027-03-11T00:00
    tonight | 2027-03-10T20:00
    tonight at 9 | 2027-03-10T21:00
    tonight at 1 | 2027-03-11T01:00
    this arvo | 2027-03-10T15:00
    tomorrow evening | 2027-03-11T18:00
    tomorrow pm | 2027-03-11T15:00
    6 in the morning | 2027-03-11T06:00
    first thing monday | 2027-03-15T09:00
    friday lunchtime | 2027-03-12T12:00
    by eod | 2027-03-10T18:00
    the night before easter | 2027-03-27T20:00
    3-5pm | 2027-03-10T15:00
    friday 11-1pm | 2027-03-12T11:00
    friday 7 to 9pm | 2027-03-12T19:00
    between 2 and 4 | 2027-03-10T14:00
    3pm EST | 2027-03-10T20:00
    friday 6pm tokyo time | 2027-03-12T09:00
    16:00 UTC+2 | 2027-03-10T14:00
    in 20 | 2027-03-10T09:20
    in half an hour | 2027-03-10T09:30
    in an hour and a half | 2027-03-10T10:30
    in three quarters of an hour | 2027-03-10T09:45
    in 1h30 | 2027-03-10T10:30
    in 2 hrs 15 mins | 2027-03-10T11:15
    in 30 seconds | 2027-03-10T09:01
    in 2 days at 4 | 2027-03-12T16:00
    remind me at 2 about the 3pm call | 2027-03-10T14:00
    remind me in 10 mins to book a room for friday | 2027-03-10T09:10
"""


@pytest.mark.parametrize(("text", "due"), table(DAYS) + table(HOURS))
def test_a_time_is_read(text: str, due: str) -> None:
    assert str(found(text).when.due) == due


@pytest.mark.parametrize(
    ("text", "sent", "due"),
    table("""
    tonight | 2027-03-10T21:00 | 2027-03-10
    this morning | 2027-03-10T10:00 | 2027-03-10
    in the morning | 2027-03-10T22:00 | 2027-03-11T09:00
    tomorrow | 2027-03-10T00:10 | 2027-03-11
    at 8 | 2027-03-10T21:00 | 2027-03-11T08:00
    at 3 | 2027-03-10T16:00 | 2027-03-11T15:00
    this weekend | 2027-03-14T10:00 | 2027-03-14
    end of the week | 2027-03-13T10:00 | 2027-03-14
    the 31st | 2027-04-02T10:00 | 2027-05-31
    in 2 hours | 2027-03-28T00:30 | 2027-03-28T03:30
    """),
)
def test_it_matters_when_it_was_sent(text: str, sent: str, due: str) -> None:
    now = dt.datetime.fromisoformat(sent).replace(tzinfo=LONDON)
    assert str(found(text, now).when.due) == due


@pytest.mark.parametrize(
    ("text", "day_first", "month_first"),
    table("""
    on 4/5 | 2027-05-04 | 2027-04-05
    dentist 14/3 | 2027-03-14 | 2027-03-14
    dentist 3/14 | 2027-03-14 | 2027-03-14
    06/07/28 | 2028-07-06 | 2028-06-07
    """),
)
def test_figures_follow_the_locale(text: str, day_first: str, month_first: str) -> None:
    assert str(found(text, day_first=True).when.due) == day_first
    assert str(found(text, day_first=False).when.due) == month_first


@pytest.mark.parametrize(
    ("text", "first", "last"),
    table("""
    this weekend | 2027-03-13 | 2027-03-14
    this week | 2027-03-10 | 2027-03-14
    next week | 2027-03-15 | 2027-03-21
    the week after next | 2027-03-22 | 2027-03-28
    in june | 2027-06-01 | 2027-06-30
    from monday to friday | 2027-03-15 | 2027-03-19
    mon-wed | 2027-03-15 | 2027-03-17
    3-5 may | 2027-05-03 | 2027-05-05
    between the 20th and the 25th | 2027-03-20 | 2027-03-25
    from 28 dec to 3 jan | 2027-12-28 | 2028-01-03
    in Lima until friday | 2027-03-12 | 2027-03-12
    every day at 8pm until sunday | 2027-03-10T20:00 | 2027-03-14
    daily for a week | 2027-03-11 | 2027-03-17
    """),
)
def test_a_stretch_has_a_last_day(text: str, first: str, last: str) -> None:
    when = found(text).when
    assert (str(when.due), str(when.until)) == (first, last)


@pytest.mark.parametrize(
    ("text", "repeat", "due"),
    table("""
    daily | every day | 2027-03-11
    every day at 8 | every day | 2027-03-11T08:00
    every evening | every day | 2027-03-10T18:00
    weekdays except thursday | every week on Monday, Tuesday, Wednesday, Friday | 2027-03-12
    daily review at 4 | every day | 2027-03-10T16:00
    every other day | every 2 days | 2027-03-12
    weekdays at 7 | every weekday | 2027-03-11T07:00
    every mon-fri at 10 | every weekday | 2027-03-10T10:00
    every other friday | every 2 weeks on Friday | 2027-03-12
    every other monday | every 2 weeks on Monday | 2027-03-15
    fortnightly on mondays | every 2 weeks on Monday | 2027-03-15
    every week on tuesday | every week on Tuesday | 2027-03-16
    every mon, wed and fri at 6pm | every week on Monday, Wednesday, Friday | 2027-03-10T18:00
    tuesdays and thursdays | every week on Tuesday, Thursday | 2027-03-11
    sunday evenings | every week on Sunday | 2027-03-14T18:00
    every friday starting next week | every week on Friday | 2027-03-19
    every 6 months | every 6 months | 2027-09-10
    monthly on the 5th | every month on the 5th | 2027-04-05
    on the 31st of every month | every month on the 31st | 2027-03-31
    last day of each month | every month on the last | 2027-03-31
    first monday of the month | every month on the 1st Monday | 2027-04-05
    every 2 hours | every 2 hours | 2027-03-10T11:00
    every year on 1 feb | every year | 2028-02-01
    every 4 june | every year | 2027-06-04
    """),
)
def test_a_repeat_is_due_at_its_first_occurrence(text: str, repeat: str, due: str) -> None:
    when = found(text).when
    assert (when.repeat and when.repeat.words, str(when.due)) == (repeat, due)


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("by a week", 168),
        ("an hour earlier", -1),
        ("push it back 2 days", 48),
        ("30 mins later", 0.5),
    ],
)
def test_a_shift_has_no_due(text: str, hours: float) -> None:
    when = found(text).when
    assert (when.shift, when.due) == (dt.timedelta(hours=hours), None)


@pytest.mark.parametrize(
    ("text", "doubt"),
    table("""
    today at 8am | past
    yesterday | past
    last friday | past
    last night | past
    two weeks ago | past
    1 may 2020 | past
    when I get home | unclear
    do it later | unclear
    after the meeting | unclear
    2 days before the wedding | unclear
    an hour before 5pm | unclear
    31 feb | unclear
    at 25pm | unclear
    tomorrow on monday | unclear
    tuesday or thursday | unclear
    monday 19 march | unclear
    every 10 minutes | unclear
    """),
)
def test_a_doubtful_time_is_not_due(text: str, doubt: str) -> None:
    when = found(text).when
    assert (when.doubt, when.due) == (Doubt(doubt), None)


@pytest.mark.parametrize(
    "text",
    lines("""
    Email May about the sun cream
    ask April
    a present for June
    this may take a while
    give May 2 tickets
    fix the sat nav
    sit in the sun
    march
    open 24/7
    1/2 cup of sugar
    138/82
    pain 3/10
    version 3.11
    coffee 3.50
    it costs $5.40
    room 1015
    the pin is 0730
    call 020 7946 0730
    call 555-1230
    chapters 4, 5 and 6
    3rd floor
    on the 12th floor
    the second draft
    pick the second one
    Lee's 21st
    pack it in 20 boxes
    28 days later
    Monday's report
    the weekly report
    christmas presents
    black friday deals
    good morning
    ran 5k in 24:10
    slept 7h
    look at 3 options
    lives at 10 Mill Road
    at one point
    buy 2-3 lemons
    take B12
    https://example.org/2027/03/14
    ask Kim when she is free
    look after the cat
    """),
)
def test_what_only_looks_like_a_time_is_declined(text: str) -> None:
    assert find_time(text, NOW, day_first=True) is None


@pytest.mark.parametrize(
    ("text", "rest", "words"),
    table("""
    tmrw call Sam at 5 | call Sam | tmrw at 5
    Pay rent by the 14th. | Pay rent. | by the 14th
    On Friday, at around 3pm, ring Jo | ring Jo | On Friday, at around 3pm
    dentist (tue 3pm) with Al | dentist with Al | tue 3pm
    put the heating on tomorrow | put the heating on | tomorrow
    file it by monday at the latest | file it | by monday at the latest
    away from monday to friday | away | from monday to friday
    tomorrow book a table for saturday | book a table for saturday | tomorrow
    feed the cat when I get home | feed the cat when I get home | when I get home
    call Bo later | call Bo | later
    """),
)
def test_the_time_is_cut_out(text: str, rest: str, words: str) -> None:
    result = found(text)
    assert (result.rest, result.when.words) == (rest, words)


def test_spans_point_into_the_text() -> None:
    assert found("tmrw call Sam at 5").spans == ((0, 4), (14, 18))


def test_a_bare_hour_names_no_day() -> None:
    assert not found("at 4").when.names_day
    assert found("today at 4").when.names_day


def test_minutes_count_through_the_hour_that_repeats() -> None:
    when = found("in 40", dt.datetime(2027, 10, 31, 1, 30, tzinfo=LONDON)).when
    assert when.instant == dt.datetime(2027, 10, 31, 1, 10, tzinfo=dt.UTC)


@pytest.mark.parametrize(
    ("text", "day"),
    table("""
    Ana was born on 2 May 1984 | 2027-05-02
    birthday 1/2/1990 | 2028-02-01
    her birthday is 10 march | 2027-03-10
    his birthday is tomorrow | 2027-03-11
    his birthday was yesterday | 2028-03-09
    29 feb 1996 | 2028-02-29
    some time in june | None
    31 april | None
    likes tea | None
    """),
)
def test_an_anniversary_is_the_next_one(text: str, day: str) -> None:
    assert str(next_anniversary(text, NOW, day_first=True)) == day


_WORDS = sorted({word for text, _ in table(DAYS) + table(HOURS) for word in text.split()})
_AWKWARD = ["every", "until", "0", "00", "99", "9999", "-", "/", ".", "(", "²", "٣", "İ", "last"]


@settings(max_examples=examples(150))
@given(st.text() | st.lists(st.sampled_from(_WORDS) | st.sampled_from(_AWKWARD)).map(" ".join))
def test_any_text_gives_a_sound_answer(text: str) -> None:
    next_anniversary(text, NOW, day_first=True)
    if result := find_time(text, NOW, day_first=True):
        edges = [edge for span in result.spans for edge in span]
        assert edges == sorted(edges)
        when = result.when
        assert [bool(when.due), bool(when.doubt), bool(when.shift)].count(True) == 1
        assert when.due is None or when.due.day >= NOW.date()


@pytest.mark.parametrize("unit", ["1", "1 ", "1-", "1.", "a", " ", "mon ", "a day ", "at 5 "])
def test_the_longest_message_is_read_quickly(unit: str) -> None:
    started = time.process_time()
    find_time(unit * (8_000 // len(unit)), NOW, day_first=True)
    assert time.process_time() - started < 2
