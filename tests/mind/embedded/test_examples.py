"""The examples are well marked, and the weights were trained on them."""

import pytest

from mind.embedded.marks import OPERATIONS
from mind.embedded.tagger import WEIGHTS, tagger_for
from training import examples, owners

FOLDERS = (examples.FOLDER, examples.LATER, examples.RECENT)


def test_the_weights_are_of_the_present_examples(loaded_encoder):
    trained_on = tagger_for(loaded_encoder).notes["examples"]
    assert trained_on == examples.fingerprint(*FOLDERS, owners.FOLDER), "run make train"
    assert WEIGHTS.stat().st_size <= 12_000_000


def test_every_example_is_well_marked_and_every_operation_has_some():
    every = [one for folder in FOLDERS for one in examples.examples(folder)]
    marked = [part.operation for one in every for part in one.parts]
    assert min(map(marked.count, OPERATIONS)) >= 15


@pytest.mark.parametrize(
    "line",
    [
        "no marks at all",
        "{errand [milk]}",
        "{task+soon [ring Jo]}",
        "{task [ring Jo] [at 4|hour]}",
        "{task ring Jo}",
        "{task [ring [Jo]]}",
        "Ring Jo || {done>2 rang [Jo]}",
        "after lunch: Ring Jo || {done>1 rang [Jo]}",
    ],
)
def test_a_badly_marked_example_is_refused(line):
    with pytest.raises(ValueError, match=r"unknown|broken|needs|no such"):
        examples.parse(line)
