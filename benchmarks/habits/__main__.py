"""An owner sends 300 messages in shuffled order, and corrects each that breaks one of their habits.

    python -m benchmarks.habits [--misses] [--seed N] [OWNER.txt ...]

The other messages are also sent to a bot that has learned nothing, to see what the rules cost them.
"""

import argparse
import asyncio
import os
import random
import tempfile
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path

from mind.encoder import Encoder
from tests.dialogue import Dialogue
from training.owners import read_owner

CORRECTIONS = {
    "list": "no, that goes on the {} list",
    "kind": "no, that's a {}",
    "project": "no, that's for the {} project",
}


def is_right(chat, wanted):
    field, value = wanted
    intents = [intent for intent, _path in chat.outcome.followed]
    return all(str(getattr(intent, field, "")).lower() == value for intent in intents)


async def correct(chat, wanted):
    """False if nothing was filed, so that there is nothing to move."""
    if "Move" not in [label for row in chat.messages[0].buttons for label in row]:
        return False
    await chat.say(CORRECTIONS[wanted[0]].format(wanted[1]), reply_to=chat.messages[0])
    if "None of these" in chat.buttons:
        await chat.say("1")
    return True


@asynccontextmanager
async def new_chat(encoder):
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(JOTKEEP_HOME=folder, JOTKEEP_TIMEZONE="Europe/London", JOTKEEP_MODEL="")
        chat = Dialogue(encoder)
        await chat.restart(at="2027-01-04T08:30")
        try:
            yield chat
        finally:
            await chat.close()


async def measure(rows, encoder, show_misses):
    untaught = {}
    async with new_chat(encoder) as chat:
        for text, is_a_habit, wanted in rows:
            if not is_a_habit:
                await chat.say(text)
                untaught[text] = is_right(chat, wanted)

    corrections, after_two, others = Counter(), [], []
    async with new_chat(encoder) as chat:
        for text, is_a_habit, wanted in rows:
            receipt = await chat.say(text)
            right = is_right(chat, wanted)
            is_judged = corrections[wanted] >= 2 if is_a_habit else untaught[text]
            if show_misses and is_judged and not right:
                print(f"  {wanted[1]}: {text} → {receipt!r}")
            if is_a_habit and is_judged:
                after_two.append(right)
            if not is_a_habit:
                others.append(right)
            if not right and (is_a_habit or is_judged):
                corrections[wanted] += await correct(chat, wanted) and is_a_habit
    return (
        f"right after the second correction {sum(after_two)}/{len(after_two)} "
        f"({sum(after_two) / len(after_two):.0%}); "
        f"others right {sum(others)}/{len(others)}, and {sum(untaught.values())} with no rules"
    )


async def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("owners", nargs="*", type=Path)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    encoder = Encoder()
    encoder.load()
    for path in given.owners or sorted(Path(__file__).parent.glob("*.txt")):
        owner = read_owner(path)
        rows = [
            (text, places is owner.habits, wanted)
            for places in (owner.habits, owner.others)
            for wanted, texts in places.items()
            for text in texts
        ]
        random.Random(given.seed).shuffle(rows)
        print(f"{path.stem}: {await measure(rows, encoder, given.misses)}")


if __name__ == "__main__":
    asyncio.run(main())
