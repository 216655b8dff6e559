"""Results, citations and readings, which are kept whole and as they were typed."""

import pytest

READINGS = {
    "I'm reading Middlemarch": ["note: I'm reading Middlemarch"],
    "currently working on the index": ["note: Currently working on the index"],
    "need more sleep": ["note: Need more sleep"],
    "run 9: 61.2% top-1, 2.5 h on one GPU": ["note: Run 9: 61.2% top-1, 2.5 h on one GPU"],
    "N = 5 mice": ["note: N = 5 mice"],
    "AUC 0.8 vs. 0.9, p < 0.01, n = 12": ["note: AUC 0.8 vs. 0.9, p < 0.01, n = 12"],
    "paper: Ng and Li 2020. no labels, fast": ["note: paper: Ng and Li 2020. no labels, fast"],
    "hypothesis: the cache is cold": ["idea: hypothesis: the cache is cold"],
    "result: 3% better. buy milk": ["note: result: 3% better", "item: milk"],
    "result: no change. remind me to rerun it tomorrow": [
        "note: result: no change",
        "task: Rerun it",
    ],
    "question for Jo: is the room free?": ["task: Question for Jo: is the room free?"],
    "need to read Ng et al. 2020": ["task: Read Ng et al. 2020"],
    "add Ng et al. 2020 to my reading list": ["item: Ng et al. 2020"],
    "remind me to redo Fig. 3 with k = 5": ["task: Redo Fig. 3 with k = 5"],
}


@pytest.mark.parametrize("text", READINGS)
async def test_a_record_is_kept_whole(read, text):
    assert [f"{intent.kind}: {intent.text}" for intent in await read(text)] == READINGS[text]
