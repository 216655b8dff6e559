"""How many planted faults each curator finds, and how much of what it proposes is right.

python -m benchmarks.curators [--misses] [OWNER…]
"""

import argparse
import sys

from benchmarks.curators.scores import Score, scores
from benchmarks.curators.vaults import OWNERS
from mind.encoder import Encoder


def summary(score: Score) -> str:
    found, right = len(score.found), len(score.right)
    dropped = f", dropped for their evidence {len(score.unfounded)}" if score.unfounded else ""
    return (
        f"found {found}/{found + len(score.missed)} ({score.recall:.0%}), "
        f"precision {right}/{right + len(score.false)} ({score.precision:.0%}), "
        f"look-alikes raised {len(score.wrongly_raised)}/{len(score.look_alikes)}{dropped}"
    )


def print_misses(score: Score) -> None:
    for label in score.missed:
        print(f"  missed: {label.row}")
    for verdict, proposals in (("false", score.false), ("dropped", score.unfounded)):
        for one in proposals:
            print(f"  {verdict}: {one.check} | {one.path} | {one.current or one.proposed}")
            for evidence in one.evidence:
                print(f"      {evidence.path}:{evidence.line} {evidence.quote}")
    for label in score.wrongly_raised:
        print(f"  raised: {label.row}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.curators")
    parser.add_argument("--misses", action="store_true", help="list both kinds of error")
    parser.add_argument("owners", nargs="*", metavar="OWNER", help=", ".join(OWNERS))
    asked = parser.parse_args()
    if unknown := [owner for owner in asked.owners if owner not in OWNERS]:
        parser.error(f"no vault for {', '.join(unknown)}; there are {', '.join(OWNERS)}")
    encoder = Encoder()
    encoder.load()
    if encoder.failed:
        print(f"Without the encoder ({encoder.problem}), so by words alone.", file=sys.stderr)
    for owner in asked.owners or OWNERS:
        for curator, score in scores(owner, encoder).items():
            print(f"{owner}, {curator}: {summary(score)}")
            if asked.misses:
                print_misses(score)


if __name__ == "__main__":
    main()
