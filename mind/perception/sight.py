"""What photos show, where the model can see."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from mind.interface import Trouble
from mind.model.budget import clipped
from mind.model.calls.completion import Media
from mind.model.calls.failure import BlindError, ModelError
from mind.model.mind import ModelMind
from mind.perception.asking import allowance_of, ask, one_line, request
from mind.perception.formats import type_of
from mind.value import Value

log = logging.getLogger(__name__)

# Encoded, these stay under the strictest providers' 5 MB a picture and 20 MB a request.
_LARGEST_PICTURE = 3_500_000
_LARGEST_ALBUM = 14_000_000
_CAPTION_TOKENS = 200
_LONGEST_DESCRIPTION = 600
# Some servers refuse pictures without saying why, and some drop them in silence.
_MISSES_OF_THE_BLIND = 3


@dataclass(frozen=True)
class Seen:
    description: str = ""
    failed: bool = False  # it could have been described, but for some trouble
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
        if self._misses >= _MISSES_OF_THE_BLIND or not (pictures := _pictures(files)):
            return Seen()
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
        return Seen(description, model_calls=allowance.calls)


def _pictures(files: Sequence[Path]) -> tuple[Media, ...]:
    pictures, room = [], _LARGEST_ALBUM
    for file in files:
        media_type, size = type_of(file), file.stat().st_size
        if media_type.startswith("image/") and size <= min(room, _LARGEST_PICTURE):
            pictures.append(Media(media_type, file.read_bytes()))
            room -= size
    return tuple(pictures)
