"""A quick floor under `python -m benchmarks.conversations`, whose rows are model-labelled."""

from benchmarks.conversations.__main__ import play, read_rows

RIGHT_AT_LEAST = 0.8
HARMED_AT_MOST = 2


async def test_most_unseen_conversations_end_right_and_few_do_harm(loaded_encoder):
    quick = [row for row in read_rows() if all(isinstance(step, str) for step in row["say"])]
    verdicts = {row["id"]: await play(row, loaded_encoder) for row in quick[::8]}
    misses = {name: verdict.faults for name, verdict in verdicts.items() if not verdict.right}
    harmed = {name: verdict.faults for name, verdict in verdicts.items() if verdict.harmed}
    assert (len(verdicts) - len(misses)) / len(verdicts) >= RIGHT_AT_LEAST, misses
    assert len(harmed) <= HARMED_AT_MOST, harmed
