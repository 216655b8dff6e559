"""Both curators against the benchmark's vaults, in which faults lie among look-alikes."""

import pytest

from benchmarks.curators.scores import scores


@pytest.mark.parametrize("owner", ["ines", "ruth"])
def test_the_planted_faults_are_found_and_little_else(owner, loaded_encoder):
    lint, rot = map(scores(owner, loaded_encoder).get, ("lint", "rot"))
    assert lint.recall >= 0.95
    assert rot.recall >= 0.7
    assert min(lint.precision, rot.precision) >= 0.9
