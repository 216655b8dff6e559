"""What holds whatever is sent, and whatever became of the encoder."""

import asyncio
import time

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from mind.embedded.mind import EmbeddedMind
from mind.encoder import Encoder
from mind.entries import read_as
from mind.interface import MAX_CHARACTERS, Trouble
from tests.effort import examples

PIECES = [
    *("remind me", "to", "and", "also", "the", "list", "add", "delete", "move", "done", "not"),
    *("that", "no", "i meant", "going with", "because", "revisit if", "Sam's", "slept", "milk"),
    *("at 3", "friday", "5", "1,5", "#", "#a", ":", ",", ".", "?", "!!", "-", "\n", "\t", "✅"),
    *("todo:", "idea:", "please", "ok", "urgent", "I'm in", "Tokyo", "until", "İ", "²", "'"),
]
jumbles = st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join) | st.text(max_size=40)


@settings(max_examples=examples(200))
@given(text=jumbles)
def test_anything_said_gives_intents_that_quote_it(read, text):
    intents = asyncio.run(read(text))
    assert bool(intents) == bool(text.strip())
    assert all(intent.said and intent.said in text for intent in intents)


@settings(max_examples=examples(100))
@given(text=jumbles, kind=st.sampled_from(["task", "item", "idea", "decision", "lesson", "note"]))
def test_anything_can_be_moved_to_a_kind_that_needs_no_field(scene, text, kind):
    assert read_as(kind, text, scene).kind == kind


@settings(max_examples=examples(20), phases=[Phase.generate])
@given(opening=jumbles, repeated=jumbles.filter(bool))
def test_the_longest_message_is_read_quickly(read, opening, repeated):
    text = f"{opening} {f'{repeated} ' * MAX_CHARACTERS}"[:MAX_CHARACTERS]
    started = time.process_time()
    asyncio.run(read(text))
    assert time.process_time() - started < 3


async def test_a_message_waits_for_an_encoder_that_is_still_loading(scene):
    understanding = await EmbeddedMind(Encoder()).understand("pay the rates", scene)
    assert understanding.trouble is None
    assert [intent.kind for intent in understanding.plan] == ["task"]


@pytest.mark.parametrize(
    ("text", "kind", "kept", "due"),
    [
        ("remind me to pay the rates tomorrow at 9", "task", "Pay the rates", "2027-01-05T09:00"),
        (
            "pay the rates, and drop the dentist",
            "note",
            "pay the rates, and drop the dentist",
            None,
        ),
    ],
)
async def test_with_no_encoder_all_is_kept_and_a_plain_time_rings(
    scene, tmp_path, text, kind, kept, due
):
    understanding = await EmbeddedMind(Encoder(str(tmp_path))).understand(text, scene)
    assert understanding.trouble is Trouble.NO_ENCODER
    (entry,) = understanding.plan
    assert (entry.kind, entry.text, entry.when and str(entry.when.due)) == (kind, kept, due)
