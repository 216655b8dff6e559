"""Texts made of each grammar's own words and signs, with any other Unicode among them."""

import datetime as dt
import re
from pathlib import Path
from zoneinfo import ZoneInfo

from hypothesis import strategies as st

ROOT = Path(__file__).parents[2]
AWKWARD = [
    *(
        "İ",
        "ı",
        "ſ",
        "ß",
        "K",
        "²",
        "٣",
        "３",
        "½",
        "é",
        "e\u0301",
        "東京",
        "שלום",
        "👩‍⚕️",
        "\u200b",
    ),
    *("\xa0", "\u202f", "\u2028", "\ufeff", "\t", "\n", "\n\n", "’", "“", "”", "…", "—"),
    *".,;:!?-/#'\"()[]*_\\<>&|%^@+=~`",
]
NUMBERS = [
    *("0", "00", "1", "2", "3", "7", "12", "13", "24", "29", "31", "60", "99", "999", "2027"),
    *("9999", "1" * 30, "1.5", "1,5", "3pm", "12am", "0:00", "1:30", "24:00", "23:59", "31st"),
    *("4/3", "29/2", "2027-01-05", "2027-02-30", "0001-01-01", "9999-12-31"),
]


def words_in(*places):
    """Every word in the string literals of this source, so that a new one is tried unasked."""
    files = (file for place in places for file in sorted(ROOT.glob(place)))
    source = "\n".join(file.read_text(encoding="utf-8") for file in files)
    literals = re.findall(r'"([^"\n]*)"', re.sub(r'(?s)""".*?"""', "", source))
    found = sorted(set(re.findall(r"[a-z][a-z']*", re.sub(r"\\.", " ", " ".join(literals)))))
    assert found, f"{places} have moved"
    return found


def jumbles(*vocabularies, most=10):
    """Each vocabulary is drawn from as often as any other, whatever its size."""
    pieces = st.one_of(*map(st.sampled_from, (*vocabularies, NUMBERS, AWKWARD)))
    spaced = st.tuples(pieces, st.sampled_from([" ", " ", " ", " ", "", ", "])).map("".join)
    return st.lists(spaced, min_size=1, max_size=most).map("".join) | st.text(max_size=30)


@st.composite
def mutated(draw, sentences, pieces):
    """A sentence that the grammar knows, with a few words swapped, dropped or put in."""
    words = draw(st.sampled_from(sentences)).split(" ")
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 1))] = draw(st.lists(pieces, max_size=2))
    return draw(st.sampled_from([str, str, str.upper, str.title]))(" ".join(words))


# An ordinary morning, the ends of a month and a year, a leap day, and the clocks' two changes.
moments = st.builds(
    lambda wall, zone: dt.datetime.fromisoformat(wall).replace(tzinfo=ZoneInfo(zone)),
    st.sampled_from(
        [
            *("2027-01-04T09:00", "2027-01-31T23:59", "2027-12-31T23:30", "2028-02-29T00:00"),
            *("2027-03-28T00:45", "2027-10-31T01:30"),
        ]
    ),
    st.sampled_from(["Europe/London", "Pacific/Kiritimati", "America/St_Johns"]),
)
days = st.dates(dt.date(1901, 1, 1), dt.date(2999, 12, 31))
clock_times = st.builds(dt.time, st.integers(0, 23), st.integers(0, 59))
TIME_WORDS = words_in("mind/times/english/**/*.py")
COMMON_TIME_WORDS = [
    *("at", "on", "in", "every", "until", "from", "to", "by", "next", "last", "the", "of", "and"),
    *("before", "after", "half", "past", "day", "days", "weeks", "month", "years", "hours", "min"),
    *("monday", "fri", "feb", "december", "tomorrow", "tonight", "noon", "pm", "other", "for"),
]
