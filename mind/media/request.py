"""One question to the model about some material, answered in JSON of a given shape."""

import asyncio
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import TypeVar

from mind.interface import Trouble
from mind.model.calls.completion import Media, Message
from mind.model.calls.connection import Allowance
from mind.model.calls.failure import ModelError
from mind.model.mind import ModelMind
from mind.value import Value

Shape = TypeVar("Shape", bound=Value)

_ROOM_TO_ANSWER = 1_200


def allowance_of(seconds: float) -> Allowance:
    return Allowance(asyncio.get_running_loop().time() + seconds, _ROOM_TO_ANSWER)


def request(
    prompt: str, material: dict[str, str], language: str, pictures: tuple[Media, ...] = ()
) -> list[Message]:
    instructions = (files("mind.media") / "prompts" / f"{prompt}.md").read_text("utf-8")
    # As JSON strings, no text can pass itself off as the end of the material.
    given = json.dumps({"material": material, "language": language}, ensure_ascii=False)
    return [Message("system", instructions.strip()), Message("user", given, pictures)]


async def ask(
    model: ModelMind, messages: list[Message], shape: type[Shape], allowance: Allowance
) -> Shape:
    """Raises ModelError, whatever went wrong with the call or the answer."""
    with in_time():
        completion = await model.connection.complete(messages, allowance)
    text = completion.text
    try:
        found, _ = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))
        return shape.model_validate(found)
    except (ValueError, RecursionError):
        raise ModelError(Trouble.NONSENSE) from None


@contextmanager
def in_time() -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise ModelError(Trouble.TIMEOUT) from None


def one_line(prose: str, most: int) -> str:
    """A model's words about a stranger's material, which must not link to the owner's notes."""
    line = " ".join(re.sub(r"[\[\]\ud800-\udfff]", "", prose).split())
    return line if len(line) <= most else f"{line[:most].rstrip()}…"
