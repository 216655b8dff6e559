"""Asking for something that code checks, with one try at a repair."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from mind.interface import Trouble
from mind.model import prompt
from mind.model.calls.completion import Message
from mind.model.calls.connection import Allowance, Connection
from mind.model.calls.failure import ModelError
from mind.model.reply import FaultError

T = TypeVar("T")


async def ask_until_sound(
    messages: Sequence[Message],
    checked: Callable[[str], T],
    connection: Connection,
    allowance: Allowance,
) -> T:
    """`checked` raises FaultError. This raises ModelError or TimeoutError."""
    for _ in range(2):
        completion = await connection.complete(messages, allowance)
        try:
            return checked(completion.text)
        except FaultError as fault:
            messages = [*messages, *prompt.repair(completion.text, [str(fault)])]
    raise ModelError(Trouble.NONSENSE)
