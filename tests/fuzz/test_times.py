import datetime as dt
from itertools import islice
from pathlib import Path

from hypothesis import example, given
from hypothesis import strategies as st

from heartbeat.hours import once_a_week, read_hours, set_hours, timetable_line
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from mind.times.finder import find_time, next_anniversary
from mind.times.names import MONTHS
from mind.times.repeat import Repeat
from mind.times.timetable import Timetable
from mind.times.written import read_day, read_time
from tests.fuzz import grammars as g

KNOWN = [
    *("call mum in 3 days at 5", "every 2 weeks on friday until 4 march", "the 2nd tuesday of may"),
    *("2 days before 31 december", "from 3 to 5 tomorrow", "at 8 and 20:00 every day for 3 weeks"),
    *("half past 7 tokyo time", "last day of every month", "in 2 hours and 30 minutes"),
    *("a week on friday", "push it back 2 days", "4/3/2027 at 9.30", "3 working days from now"),
]
words = st.one_of(*map(st.sampled_from, (g.TIME_WORDS, g.COMMON_TIME_WORDS, g.NUMBERS, g.AWKWARD)))
texts = g.mutated(KNOWN, words) | g.jumbles(g.TIME_WORDS, g.COMMON_TIME_WORDS)


@given(texts, g.moments, st.booleans())
def test_a_time_that_is_found_lies_in_the_text_and_can_be_kept(text, now, day_first):
    anniversary = next_anniversary(text, now, day_first=day_first)
    assert anniversary is None or 0 <= (anniversary - now.date()).days <= 366
    if (found := find_time(text, now, day_first=day_first)) is None:
        return
    edges = [0, *(edge for span in found.spans for edge in span), len(text)]
    assert edges == sorted(edges)
    letters = iter(text)
    assert all(letter in letters for letter in found.rest if letter.isalnum())
    when = found.when
    assert [bool(when.due), bool(when.doubt), bool(when.shift)].count(True) == 1
    if when.due:
        assert when.due.day >= now.date()
        assert read_day(f"{when.due.day}") == (when.due.day, "")
    if when.repeat:
        assert Repeat.from_words(when.repeat.words).rrule == when.repeat.rrule


@given(g.moments, st.integers(2, 700), g.clock_times, st.booleans())
def test_a_day_and_time_spelled_out_are_read_as_they_are(now, ahead, time, day_first):
    day = now.date() + dt.timedelta(days=ahead)
    half = "am" if time.hour < 12 else "pm"
    clock = f"{time.hour % 12 or 12}:{time.minute:02}{half}"
    text = f"see Jo on {day.day} {MONTHS[day.month - 1]} {day.year} at {clock}"
    found = find_time(text, now, day_first=day_first)
    assert (found.when.due.day, found.rest) == (day, "see Jo")
    assert found.when.due.time == time


@given(
    g.mutated(
        ["every 2 weeks on friday", "every month on the 31st", "every year until may 9, 2030"],
        st.sampled_from([*g.words_in("mind/times/repeat.py"), "monday", "5th", *g.NUMBERS]),
    ),
    g.moments,
)
def test_a_repeat_reads_back_and_moves_forward(text, now):
    if repeat := Repeat.from_words(text):
        assert Repeat.from_words(repeat.words) == repeat
        start = now.replace(tzinfo=None)
        times = list(islice(repeat.occurrences(start), 3))
        assert times == sorted(set(times))
        assert all(time >= start for time in times)


@given(st.tuples(*[st.none() | g.clock_times] * 7).map(Timetable), g.clock_times)
@example(Timetable((dt.time(10),) * 7), dt.time(11, 30))
def test_timetables_read_back_from_heartbeat_md(daily, time):
    weekly = once_a_week({6: time})
    vault = Editor(Vault(Path("/nonexistent")))
    for report, timetable in {"Briefing": daily, "Wrap-up": daily, "Weekly review": weekly}.items():
        set_hours(vault, report, timetable_line(report, timetable))
    hours = read_hours(vault)
    assert (hours.briefing, hours.wrap_up, hours.review) == (daily, daily, weekly)


@given(
    g.days,
    st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%d %b %Y", "%B %d, %Y", "%a %d-%b-%Y", "[[%F]]"]),
    g.clock_times,
    st.sampled_from(["%H:%M", "at %H.%M", "%I:%M %p", "%I:%M%p", "%H:%M:00"]),
)
def test_a_written_date_and_time_read_back(day, day_form, time, time_form):
    read, rest = read_day(f"{day:{day_form}} {time:{time_form}} vet")
    assert (read, read_time(rest)) == (day, (time, "vet"))
