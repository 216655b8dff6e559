"""What Telegram and Matrix are sent."""

import datetime as dt
import json
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.channel import Outgoing
from bot.channels.text import MAX_MESSAGE_UNITS, split, units, well_formed
from tests.effort import examples
from tests.fuzz import grammars as g

SIGNS = ["<b>", "</b>", "<br>", "<a href='x'>", "&amp;", "&#60;", "&", "<", "<!--", "🛒", "\x01"]
UNSENDABLE = ["\ud83d", "\0"]
LARGEST_EVENT = 65_536  # bytes, on Matrix

texts = g.jumbles(SIGNS, UNSENDABLE)
runs = st.tuples(st.sampled_from([*SIGNS, *g.AWKWARD, "a"]), st.sampled_from([1, 700, 3500, 4097]))
long_texts = st.lists(runs, max_size=2).map(
    lambda each: "".join(s * (n // len(s)) for s, n in each)
)


class Rendered(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.bold, self.tags = "", "", []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        if tag == "br":
            self.handle_data("\n")
        else:
            self.tags.append(tag)

    def handle_endtag(self, tag):
        self.tags.append(f"/{tag}")

    def handle_data(self, data):
        self.text += data
        self.bold += data if self.tags == ["b"] else ""


def squeezed(*texts):
    return "".join(well_formed("".join(texts)).split())


def message(title, text):
    return Outgoing(1, 1, "receipt", dt.datetime(2027, 1, 4), text, title)


@given(texts, texts | long_texts, st.sampled_from([2, 7, 40, MAX_MESSAGE_UNITS]))
def test_telegram_shows_the_text_as_it_is_with_only_the_title_in_bold(title, text, limit):
    text = text[: limit * 3]
    parts = split(message(title, text).plain, len(title), limit)
    shown = [Rendered(part.html) for part in parts]
    assert [one.text for one in shown] == [part.plain for part in parts]
    assert all(one.tags in ([], ["b", "/b"]) for one in shown)
    assert all(one.text.strip() and units(one.text) <= limit for one in shown)
    assert squeezed(*(one.text for one in shown)) == squeezed(title, text)
    assert squeezed(*(one.bold for one in shown)) == squeezed(title)


@settings(max_examples=examples(40))
@given(texts, texts | long_texts)
def test_matrix_shows_the_text_as_it_is_in_events_that_fit_when_edited_and_sealed(title, text):
    matrix = pytest.importorskip("bot.channels.matrix.chat")
    outgoing = replace(message(title, text), buttons=[["Undo"]])
    events = [matrix.text_content(part) for part in matrix.parts_of(outgoing, ["1"])]
    assert squeezed(*(event["body"] for event in events)) == squeezed(title, text, "1 Undo")
    for event in events:
        shown = Rendered(event["formatted_body"])
        assert (shown.text, shown.tags in ([], ["b", "/b"])) == (event["body"], True)
        edit = json.dumps(matrix.edit_content(event, "$event"))
        assert len(edit) * 4 / 3 < LARGEST_EVENT - 2000  # base64, and the envelope
