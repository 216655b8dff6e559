"""Whether an endpoint answers, and reads the whole of the longest prompt that it will be sent."""

import itertools
import random
from dataclasses import dataclass
from enum import Enum, auto

from mind.endpoint.completion import Completion, Message
from mind.endpoint.connection import Calls, Connection
from mind.endpoint.failure import ModelError
from mind.endpoint.provider import Endpoint
from mind.interface import Trouble

# Each is one token to every usual tokenizer, and none can make it less. With the answer they fit
# in Ollama's default of 4,096.
WORDS = 2_900
_FILLER = ("red", "dog", "sun", "map", "box", "car", "day", "sea", "cup", "tea", "bed")
_PASSWORDS = ("walrus", "quince", "bassoon", "glacier", "saffron", "lantern", "otter", "plinth")
_FEWEST_BELIEVED = 200  # no context is so small: a lower count is a server that does not count
_TOKEN_CAP = 800
_QUESTION = 'Reply with one JSON object only: {"passwords": [the three passwords above]}'


class Reading(Enum):
    WHOLE = auto()
    CUT = auto()  # in silence, as Ollama does
    TOO_LONG = auto()  # refused, though a short prompt is answered
    UNSURE = auto()  # it answered badly, with no sign that the prompt was cut


@dataclass(frozen=True)
class Probe:
    reading: Reading
    tokens_read: int | None = None


class _Uncounted:
    async def tokens_left(self) -> int:
        return WORDS

    async def record(self, prompt_tokens: int, completion_tokens: int) -> None:
        """A check must work without a home to keep the account in."""


async def probe(endpoint: Endpoint) -> Probe:
    """One call, and a short second one if that is refused. Raises ModelError."""
    connection = Connection(endpoint, _Uncounted())
    passwords = random.sample(_PASSWORDS, 3)
    try:
        await connection.open()
        calls = Calls(connection, _TOKEN_CAP)
        try:
            return _judged(await calls.complete(_long(passwords)), passwords)
        except ModelError as error:
            if error.trouble is not Trouble.REFUSED:
                raise
        await calls.complete([Message("user", "Reply with the JSON object {}")])
        return Probe(Reading.TOO_LONG)
    finally:
        await connection.close()


def _long(passwords: list[str]) -> list[Message]:
    first, second, third = passwords
    half = " ".join(itertools.islice(itertools.cycle(_FILLER), WORDS // 2))
    # The number keeps it out of a cache, whose tokens some servers leave out of their count.
    opening = f"{random.randrange(10**6)}. The first password is {first}."
    rest = f"{half}\nThe second password is {second}.\n{half}\nThe third password is {third}."
    return [Message("system", opening), Message("user", f"{rest}\n{_QUESTION}")]


def _judged(completion: Completion, passwords: list[str]) -> Probe:
    repeated = [password in completion.text.lower() for password in passwords]
    counted = completion.prompt_tokens or 0
    if _FEWEST_BELIEVED <= counted < WORDS:
        return Probe(Reading.CUT, counted)
    if completion.is_cut:
        raise ModelError(Trouble.UNFINISHED)
    if all(repeated):
        return Probe(Reading.WHOLE)
    # Without a count, the sign of a cut is that only the end got through.
    is_cut = counted < _FEWEST_BELIEVED and repeated[-1] and not repeated[0]
    return Probe(Reading.CUT if is_cut else Reading.UNSURE)
