"""How many offers to update a stale note are right, in a running conversation.

    python -m benchmarks.curators.offers [--misses] [FILE ...]

Each line of a file is `stale` or `true`, what the owner says first, and what they say days later.
"""

import argparse
import asyncio
from pathlib import Path

from benchmarks.habits.__main__ import new_chat
from memory.proposals import docket
from memory.vault.folder import Vault
from mind.encoder import Encoder
from mind.text.words import terms


async def measure(path, encoder, show_misses):
    lines = path.read_text(encoding="utf-8").splitlines()
    rows = [line.split(" | ") for line in lines if not line.startswith("#")]
    is_stale = {
        said: label == "stale" and said is old for label, old, new in rows for said in (old, new)
    }
    async with new_chat(encoder) as chat:
        for _, old, _ in rows:
            await chat.say(old)
        await chat.restart(at="2027-01-09T10:00")
        for _, _, new in rows:
            await chat.say(new)
        offered = {"receipts": docket.awaiting(Vault(chat.vault))}
        await chat.say("/dream rot")
        offered["/dream"] = docket.awaiting(Vault(chat.vault))
    for when, proposals in offered.items():
        found, wrong = set(), []
        for one in (one for one in proposals if one.is_rot):
            words = terms(one.current)
            said = max(
                is_stale, key=lambda said: len(terms(said) & words) / len(terms(said) | words)
            )
            found.add(said) if is_stale[said] else wrong.append(one)
        total = sum(is_stale.values())
        print(f"{path.stem}, {when}: found {len(found)}/{total}, wrong offers {len(wrong)}")
    for one in wrong if show_misses else ():
        print(f"  wrong: {one.check} | {one.current} | {one.evidence[0].quote}")
    for said in (said for said in is_stale if show_misses and is_stale[said] and said not in found):
        print(f"  missed: {said}")


async def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.curators.offers")
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--misses", action="store_true")
    given = parser.parse_args()
    encoder = Encoder()
    encoder.load()
    for path in given.files or sorted(Path(__file__).parent.glob("conversations/*.txt")):
        await measure(path, encoder, given.misses)


if __name__ == "__main__":
    asyncio.run(main())
