import pytest

from mind.endpoint.budget import estimate_tokens
from mind.interface import Comparison, Outdated, Passage
from mind.model import prompt
from mind.scene import Scene
from tests.mind.model.bench import MONDAY
from tests.standins.openai import SERVER_ERROR

PAIR = Comparison(Passage("Works at Initech", "Priya"), Passage("she is a Globex person", "me"))
SOUND = {"n": 1, "kind": "old-detail", "quote": "a Globex person", "reworded": "Works at Globex"}


async def test_only_the_verdict_that_keeps_to_its_pair_stands(bench):
    faults = [
        {"n": 2},
        {"kind": "gossip"},
        {"quote": "she has left Initech"},
        {"reworded": "Works at Globex in Paris"},
        {"reworded": "Bob works at Globex"},
        {"reworded": "Works at Globex, floor 12"},
        {"reworded": "Works at Globex, see evil.example"},
        {"reworded": "Works at Initech"},
        {"reworded": ""},
    ]
    bench.model.will({"outdated": [*(SOUND | fault for fault in faults), SOUND]})
    found = await bench.mind.compare([PAIR], Scene(MONDAY))
    assert found == [Outdated(0, "old-detail", "Works at Globex")]


@pytest.mark.parametrize("answer", [SERVER_ERROR, "They all look fine.", {"outdated": []}])
async def test_trouble_yields_nothing(bench, answer):
    bench.model.otherwise = answer
    assert await bench.mind.compare([PAIR], Scene(MONDAY)) == []


def test_many_long_pairs_stay_within_the_budget():
    long = Passage("żółć " * 500, "x" * 500)
    messages, shown = prompt.compared([Comparison(long, long)] * 50)
    assert 0 < shown < 50
    assert sum(estimate_tokens(message.content) for message in messages) < 3_000
