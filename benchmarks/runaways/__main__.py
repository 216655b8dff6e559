"""Whether long, repetitive text makes a regular expression or a parser run away.

python -m benchmarks.runaways

Each expression is pumped with what its own repeats take. That alone overstates, since most of them
only ever see short text, so the pumps that slowed one down are then given to every parser, at the
lengths that the parser accepts. It fails if an expression explodes or a parser is too slow.
"""

import sys
from collections.abc import Iterable

from benchmarks.runaways.patterns import Expression, Pump, expressions, pumps
from benchmarks.runaways.readers import READERS
from benchmarks.runaways.timing import seconds_for

SHORT, LONG = 200, 1_000  # characters
SUSPECT, EXPLODED, TOO_SLOW = 0.003, 0.1, 2.0  # seconds
PLAIN = {Pump("", unit) for unit in (*" \n,.1a-*#%<[(\\'📅", "<!--", "1 ", "1, ", "a ", "at 5 ")}
# Some expressions are reached only by a message of their own kind.
OPENINGS = ("remind me to call ", "buy milk ", "cancel the van ", "paid the rent ", "what is the ")
PLAIN |= {Pump(opening, mark) for opening in OPENINGS for mark in "-.,?("}


def main() -> int:
    every = expressions()
    suspects, faults = set(PLAIN), 0
    for expression in every:
        seconds, worst = _slowest(expression, pumps(expression.pattern), SHORT)
        if seconds > EXPLODED:
            print(f"{expression.place} explodes on {worst[0]}")
            faults += 1
        seconds, worst = _slowest(expression, worst[:3], LONG)
        suspects.update(worst[:1] if seconds > SUSPECT else ())
    print(f"{len(every):,} expressions, of which {faults} explode; {len(suspects)} pumps kept")
    for name, (read, lengths) in READERS.items():
        read("call the dentist at 3")  # compiles what it needs
        timed = sorted(
            (seconds_for(read, pump.text(length), TOO_SLOW * 1.5), length, pump)
            for pump in suspects
            for length in lengths
        )
        too_slow = [one for one in timed if one[0] > TOO_SLOW]
        faults += len(too_slow)
        for seconds, length, pump in too_slow or timed[-1:]:
            print(f"{name:22}{seconds:5.2f} s at worst, for {length:,} characters of {pump}")
    return 1 if faults else 0


def _slowest(
    expression: Expression, tried: Iterable[Pump], length: int
) -> tuple[float, list[Pump]]:
    """The longest time that it took, and the pumps from the slowest down."""
    timed = sorted((seconds_for(expression.run, p.text(length), 2 * EXPLODED), p) for p in tried)
    return timed[-1][0] if timed else 0, [pump for _, pump in reversed(timed)]


if __name__ == "__main__":
    sys.exit(main())
