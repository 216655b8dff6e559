"""A model's verdicts on pairs of lines. Each stands only if it keeps to the words of its pair."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from pydantic import ValidationError

from mind.interface import Comparison, Outdated, Trouble
from mind.model import prompt
from mind.model.calls.connection import Allowance, Connection
from mind.model.calls.failure import ModelError
from mind.model.numbers import numbers_in
from mind.model.reply import FaultError, parse
from mind.text.words import has_all, terms
from mind.value import Value

_LONGEST = 300  # characters
_SHORTEST_QUOTE = 3
_LEAST_FROM_THE_PAIR = 0.5
# Any other first word may be a name, since its capital tells nothing.
_OPENERS = frozenset(
    [
        "the",
        "a",
        "an",
        "i",
        "we",
        "my",
        "our",
        "he",
        "she",
        "they",
        "it",
        "no",
        "now",
        "done",
        "done:",
        "el",
        "la",
    ]
)
_NAME_OR_ADDRESS = re.compile(r"(?<=\s)[^\W\da-z]\w+|\S*(?:@|://|\w\.\w)\S*\w")


class Verdict(Value):
    n: int
    kind: Literal["status-drift", "contradiction", "old-detail", "stale-next-step"]
    quote: str
    reworded: str


class Comparisons:
    def __init__(
        self, pairs: Sequence[Comparison], connection: Connection, allowance: Allowance
    ) -> None:
        self.outdated: list[Outdated] = []
        self._messages, shown = prompt.compared(pairs)
        self._pairs = pairs[:shown]
        self._connection = connection
        self._allowance = allowance

    async def hold(self) -> None:
        """Raises ModelError or TimeoutError. Nobody waits for this, so no repair is paid for."""
        completion = await self._connection.complete(self._messages, self._allowance)
        try:
            given = parse(completion.text).outdated
        except FaultError:
            raise ModelError(Trouble.NONSENSE) from None
        sound: dict[int, Outdated] = {}
        for fields in given:
            with suppress(ValidationError):
                one = Verdict.model_validate(fields)
                if 1 <= one.n <= len(self._pairs) and _is_grounded(one, self._pairs[one.n - 1]):
                    sound.setdefault(one.n, Outdated(one.n - 1, one.kind, one.reworded))
        self.outdated = list(sound.values())


def _is_grounded(verdict: Verdict, pair: Comparison) -> bool:
    words, quote = verdict.reworded, verdict.quote.casefold()
    grounds = " ".join(f"{one.text} {one.source}" for one in (pair.stored, pair.newer))
    if len(quote) < _SHORTEST_QUOTE or quote not in pair.newer.text.casefold():
        return False
    if len(words) > _LONGEST or words.casefold() == pair.stored.text.casefold():
        return False
    names = _NAME_OR_ADDRESS.findall(words)
    if (first := words.split()[0]).lower() not in _OPENERS:
        names.append(re.sub(r"['’]s$|\W+$", "", first))
    return (
        all(has_all(grounds, name) for name in names)
        and {float(number) for number in re.findall(r"\d+", words)} <= numbers_in(grounds)
        and len(terms(words) & terms(grounds)) >= _LEAST_FROM_THE_PAIR * len(terms(words))
    )
