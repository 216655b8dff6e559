"""Sentences read as demands, and demands written as sentences that read back the same."""

import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mind.rules import demands as d
from mind.rules.demands import sentence_of
from mind.rules.instructions import demand_in, is_an_instruction, read_instruction
from mind.rules.places import Names
from mind.rules.style import reworded, without_emoji

NAMES = Names(lists=("reading",), projects=("Atlas",))
BOOKS = d.Subject(topic="books")


@pytest.mark.parametrize(
    ("sentence", "demand"),
    [
        ("Always put books on the reading list", d.FileAt(BOOKS, d.Place(list="reading"))),
        ("books go on reading", d.FileAt(BOOKS, d.Place(list="reading"))),
        ("anything about books is for Atlas", d.FileAt(BOOKS, d.Place(project="atlas"))),
        ("by the office I mean Leeds", d.Term("the office", "Leeds")),
        ("when I say 8 I mean 8pm", d.HalfOfDay(8, 8, pm=True)),
        ("stop using emojis", d.Emoji(wanted=False)),
        ("call me Al, not Alexander", d.Avoid("Alexander", "Al")),
        ("keep emails under 80 words", d.Length(words=80)),
        ('start emails to Sam with "Hey mate"', d.Greeting("Hey mate")),
        ("sign my emails with Cheers, Al", d.SignOff("Cheers, Al")),
        ("leave birthdays out of the briefing", d.Show("birthdays", wanted=False)),
        ("never use emoji except on birthdays", None),
        ("answer in rhyme", None),
    ],
)
def test_what_code_can_check(sentence, demand):
    assert demand_in(sentence, NAMES) == demand


@pytest.mark.parametrize(
    "text",
    [
        "put milk on the reading list",
        "I always put my keys on the hook",
        "always get three quotes",
        "from now on I walk to work",
        "never use emoji. also buy milk",
        "do books always go on the reading list?",
    ],
)
def test_these_are_left_to_a_mind(text):
    assert not is_an_instruction(text, NAMES)


@pytest.mark.parametrize(
    "text", ["always sign off with Best", "keep emails under 80 words", "no emoji in my emails"]
)
def test_these_hold_for_every_draft(text):
    assert is_an_instruction(text, NAMES)


def test_the_reason_and_the_project_are_taken_apart_from_the_rule():
    read = read_instruction("in Atlas, never use emoji because clients read it", NAMES)
    assert (read.rule, read.reason, read.project) == ("Never use emoji", "clients read it", "Atlas")


WORDS = st.lists(
    st.sampled_from(["put", "on", "the", "list", "as", "pm", "but", "it's", "5", "or", "é", "a,"]),
    min_size=1,
    max_size=4,
).map(" ".join)
PLACES = [d.Place(kind="idea"), d.Place(list="days out"), d.Place(project="atlas")]


@given(WORDS, st.sampled_from(PLACES), st.integers(1, 11))
def test_a_learned_rule_reads_back_whatever_its_example_says(words, place, hour):
    like = d.Subject(like=(words,))
    for demand in (
        d.FileAt(like, place),
        d.UsualTime(like, dt.time(hour)),
        d.HalfOfDay(1, hour, True),
    ):
        assert demand_in(sentence_of(demand), NAMES) == demand


@pytest.mark.parametrize(
    ("demand", "prose", "wanted"),
    [
        (d.Avoid("just"), "It is just fine. Adjust it.", "It is fine. Adjust it."),
        (d.Avoid("utilise", "use"), "Utilise it.", "Use it."),
        (d.Length(words=4), "Go by train. It is quicker.", "Go by train."),
        (d.Length(words=2), "Go by train.", "Go by…"),
        (d.Length(sentences=1), "Ask Dr. Lee first. Then book.", "Ask Dr. Lee first."),
        (d.Length(sentences=1), "It costs 20. Pay by card.", "It costs 20."),
        (d.Length(sentences=2), "1. Pack.\n2. Go.\n3. Rest.", "1. Pack.\n2. Go."),
    ],
)
def test_prose_is_held_to_a_demand(demand, prose, wanted):
    assert reworded(prose, [demand]) == wanted


def test_a_tasks_box_is_no_emoji():
    assert without_emoji("☐ Call 👩‍⚕️ Jo\n⚖ Rent → Decisions") == "☐ Call Jo\nRent → Decisions"
