"""What lint leaves alone. The cases are model-written and model-labelled."""

import pytest

from memory.curators.lint import lint
from tests.memory.curators.test_rot import HOME, world_of


@pytest.mark.parametrize(
    "note",
    [
        "- I hope the mortgage offer comes through\n- The mortgage offer came through",
        "- Decided to paint the hall green\n- We're painting the hall blue instead of green",
        "- Until 2026-12-10: The gate code is 1111\n- The gate code is 1111",
        "- The spare van key is in the drawer\n- The spare van key is on the hook now",
        "- Rest the dough until tomorrow",
        "- Cover it and leave it to rise until tomorrow",
        "## Method\n\n- Eat half, and keep the rest for tomorrow",
    ],
)
def test_a_look_alike_is_no_fault(tmp_path, loaded_encoder, note):
    assert lint(world_of(tmp_path, {HOME: note}, loaded_encoder)) == []


def test_a_plan_for_tomorrow_is_still_one(tmp_path):
    [found] = lint(world_of(tmp_path, {HOME: "- The rest of the tiles come tomorrow"}))
    assert found.check == "relative-date"
