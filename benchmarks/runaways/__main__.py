"""Whether long, repetitive text makes a regular expression or a parser run away.

python -m benchmarks.runaways

Each expression is pumped with what its own repeats take. That alone overstates, since most of them
only ever see short text, so the pumps that slowed one down are then given to every parser, at the
lengths that the parser accepts. It fails if an expression explodes or a parser is too slow.
"""

import sys

from benchmarks.runaways.patterns import Pump, expressions, pumps
from benchmarks.runaways.readers import READERS
from benchmarks.runaways.timing import seconds_for

SHORT, LONG = 80, 1_000  # characters
SUSPECT, EXPLODED, TOO_SLOW = 0.003, 0.1, 2.0  # seconds
PLAIN = {Pump("", unit) for unit in (*" \n,.1a-*#%<[(\\'📅", "<!--", "1 ", "1, ", "a ", "at 5 ")}


def main() -> int:
    every = expressions()
    suspects, faults = set(PLAIN), 0
    for expression in every:
        timed = []
        for pump in sorted(pumps(expression.pattern)):
            timed.append((seconds_for(expression.run, pump.text(LONG), EXPLODED), pump))
            is_slow = timed[-1][0] > EXPLODED / 2
            if is_slow and seconds_for(expression.run, pump.text(SHORT), EXPLODED) > EXPLODED / 2:
                print(f"{expression.place} explodes on {pump}")
                faults += 1
                break
        suspects.update(pump for seconds, pump in sorted(timed)[-1:] if seconds > SUSPECT)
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


if __name__ == "__main__":
    sys.exit(main())
