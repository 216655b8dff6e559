"""What photos show, where the model can see."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from mind.interface import Trouble
from mind.media.request import allowance_of, ask, one_line, request
from mind.model.budget import clipped
from mind.model.calls.completion import Media
from mind.model.calls.failure import BlindError, ModelError
from mind.model.mind import ModelMind
from mind.value import Value

log = logging.getLogger(__name__)

# Encoded, this stays under the strictest providers' 20 MB a request.
_LARGEST_ALBUM = 14_000_000
_CAPTION_TOKENS = 200
_LONGEST_DESCRIPTION = 600
# Some servers refuse pictures without saying why, and some drop them in silence.
_MISSES_OF_THE_BLIND = 3


@dataclass(frozen=True)
class Seen:
    description: str = ""
    failed: bool = False  # one could have been described, but for some trouble
    model_calls: int = 0


class Sight(Protocol):
    async def see(self, files: Sequence[Path], caption: str, language: str) -> Seen:
        """One description of all those files that are pictures."""


class NoSight:
    async def see(self, files: Sequence[Path], caption: str, language: str) -> Seen:
        return Seen()


class _Answer(Value):
    description: str


class ModelSight:
    def __init__(self, model: ModelMind) -> None:
        self._model = model
        self._misses = 0

    async def see(self, files: Sequence[Path], caption: str, language: str) -> Seen:
        if self._misses >= _MISSES_OF_THE_BLIND:
            return Seen()
        pictures, left_out = await asyncio.to_thread(_pictures, files)
        if not pictures:
            return Seen(failed=left_out)
        messages = request(
            "describe", {"caption": clipped(caption, _CAPTION_TOKENS)}, language, pictures
        )
        allowance = allowance_of(self._model.endpoint.timeout)
        try:
            answer = await ask(self._model, messages, _Answer, allowance)
        except BlindError:
            self._misses = _MISSES_OF_THE_BLIND
            return Seen(model_calls=allowance.calls)
        except ModelError as error:
            log.warning("The model did not describe a photo: %s", error.trouble)
            self._misses += error.trouble is Trouble.REFUSED
            return Seen(failed=True, model_calls=allowance.calls)
        description = one_line(answer.description, _LONGEST_DESCRIPTION)
        self._misses = 0 if description else self._misses + 1
        return Seen(description, left_out, allowance.calls)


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
