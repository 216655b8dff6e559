"""What a photo shows and what a document says. The words are only stored, never obeyed."""

import asyncio
import json
import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

from mind.endpoint.budget import clipped, estimate_tokens
from mind.endpoint.completion import Media, Message
from mind.endpoint.connection import Calls, Connection
from mind.endpoint.failure import BlindError, ModelError
from mind.interface import Trouble
from mind.value import Value

Shape = TypeVar("Shape", bound=Value)

_ROOM_TO_ANSWER = 1_200

log = logging.getLogger(__name__)

# Encoded, this stays under the strictest providers' 20 MB a request.
_LARGEST_ALBUM = 14_000_000
_CAPTION_TOKENS = 200
_LONGEST_DESCRIPTION = 600
# Some servers refuse pictures without saying why, and some drop them in silence.
_MISSES_OF_THE_BLIND = 3

# In estimated tokens. With the instructions and an answer they fit a local model's 4,096.
_OPENING = 2_200
_ENDING = 600  # where totals, conclusions and signatures are
_NAME = 60
_MOST_POINTS = 6
_LONGEST_LINE = 400


async def _ask(
    calls: Calls,
    prompt: str,
    material: dict[str, str],
    language: str,
    shape: type[Shape],
    pictures: tuple[Media, ...] = (),
) -> Shape:
    """Raises ModelError, whatever went wrong with the call or the answer."""
    instructions = (files("mind.media") / "prompts" / f"{prompt}.md").read_text("utf-8")
    # As JSON strings, no text can pass itself off as the end of the material.
    given = json.dumps({"material": material, "language": language}, ensure_ascii=False)
    messages = [Message("system", instructions.strip()), Message("user", given, pictures)]
    text = (await calls.complete(messages)).text
    try:
        found, _ = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))
        return shape.model_validate(found)
    except (ValueError, RecursionError):
        raise ModelError(Trouble.NONSENSE) from None


def _one_line(prose: str, most: int) -> str:
    """A model's words about a stranger's material, which must not link to the owner's notes."""
    line = " ".join(re.sub(r"[\[\]\ud800-\udfff]", "", prose).split())
    return line if len(line) <= most else f"{line[:most].rstrip()}…"


@dataclass(frozen=True)
class Seen:
    description: str = ""
    failed: bool = False  # one could have been described, but for some trouble
    model_calls: int = 0


class _Description(Value):
    description: str


class Sight:
    def __init__(self, connection: Connection | None) -> None:
        self._connection = connection
        self._misses = 0

    async def see(self, files: Sequence[Path], caption: str, language: str) -> Seen:
        """One description of all the files that are pictures, if there is a model that sees."""
        if self._connection is None or self._misses >= _MISSES_OF_THE_BLIND:
            return Seen()
        pictures, left_out = await asyncio.to_thread(_pictures, files)
        if not pictures:
            return Seen(failed=left_out)
        calls = Calls(self._connection, _ROOM_TO_ANSWER)
        material = {"caption": clipped(caption, _CAPTION_TOKENS)}
        try:
            answer = await _ask(calls, "describe", material, language, _Description, pictures)
        except BlindError:
            self._misses = _MISSES_OF_THE_BLIND
            return Seen(model_calls=calls.count)
        except ModelError as error:
            log.warning("The model did not describe a photo: %s", error.trouble)
            self._misses += error.trouble is Trouble.REFUSED
            return Seen(failed=True, model_calls=calls.count)
        description = _one_line(answer.description, _LONGEST_DESCRIPTION)
        self._misses = 0 if description else self._misses + 1
        return Seen(description, left_out, calls.count)


def _pictures(files: Sequence[Path]) -> tuple[tuple[Media, ...], bool]:
    """Those that can be sent, and whether any cannot."""
    from mind.media.pictures import DamagedPictureError, pixels_of

    pictures, room, left_out = [], _LARGEST_ALBUM, False
    for file in files:
        try:
            picture = pixels_of(file)
        except DamagedPictureError:
            left_out = True
            continue
        if picture and len(picture.content) > room:
            left_out = True
        elif picture:
            pictures.append(picture)
            room -= len(picture.content)
    return tuple(pictures), left_out


@dataclass(frozen=True)
class Digest:
    lines: list[str]  # the summary first
    is_partial: bool  # the middle of the document was left out


class _Summary(Value):
    summary: str
    points: list[str] | None = None


@dataclass(frozen=True)
class Digester:
    connection: Connection

    async def digest(self, name: str, text: str, language: str) -> Digest:
        """Raises ModelError."""
        excerpt = _excerpt(text)
        calls = Calls(self.connection, _ROOM_TO_ANSWER)
        material = {"name": clipped(name, _NAME), "text": excerpt}
        answer = await _ask(calls, "digest", material, language, _Summary)
        said = [answer.summary, *(answer.points or [])[:_MOST_POINTS]]
        # A wrong amount or date is the invention that would do the most harm.
        known = _numbers(f"{name} {excerpt}")
        lines = [_one_line(line, _LONGEST_LINE) for line in said if _numbers(line) <= known]
        if not any(lines):
            raise ModelError(Trouble.NONSENSE)
        return Digest(list(filter(None, lines)), is_partial=excerpt != text)


def _excerpt(text: str) -> str:
    if clipped(text, _OPENING + _ENDING) == text:
        return text
    ending = text[-4 * _ENDING :]
    while estimate_tokens(ending) > _ENDING:
        ending = ending[len(ending) // 10 :]
    return f"{clipped(text, _OPENING).removesuffix('…')}\n[…]\n{ending}"


def _numbers(text: str) -> set[str]:
    return {digits.lstrip("0") for digits in re.findall(r"\d+", text)} - {""}
