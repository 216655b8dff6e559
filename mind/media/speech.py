"""Speech to text, by the first listener that can."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from mind.interface import Trouble
from mind.media.request import allowance_of, in_time
from mind.model.calls.failure import ModelError
from mind.model.mind import ModelMind

if TYPE_CHECKING:
    from mind.media.sound import Samples

log = logging.getLogger(__name__)

# Later messages wait behind a recording.
MAX_MINUTES = 10
_SECONDS_FOR_A_MEGABYTE = 20


class Unheard(Enum):
    NO_LISTENER = auto()
    SILENCE = auto()
    TOO_LONG = auto()
    CORRUPT = auto()
    NO_WHISPER_MODEL = auto()
    PROVIDER = auto()
    CAP = auto()


@dataclass(frozen=True)
class Heard:
    text: str = ""
    problem: Unheard | None = None
    model_calls: int = 0


class Listener(Protocol):
    async def listen(self, samples: "Samples", language: str) -> Heard:
        """`language` is the owner's usual one, which they need not have spoken."""


@dataclass(frozen=True)
class Speech:
    listeners: Sequence[Listener]

    async def hear(self, file: Path, seconds: float | None, language: str) -> Heard:
        if not self.listeners:
            return Heard(problem=Unheard.NO_LISTENER)
        if (seconds or 0) > MAX_MINUTES * 60:
            return Heard(problem=Unheard.TOO_LONG)
        samples = await asyncio.to_thread(_decoded, file)
        if isinstance(samples, Unheard):
            return Heard(problem=samples)
        calls = 0
        for listener in self.listeners:
            heard = await listener.listen(samples, language)
            calls += heard.model_calls
            if heard.problem is None:
                break
        if heard.problem is None and not any(map(str.isalnum, heard.text)):
            heard = Heard(problem=Unheard.SILENCE)
        return replace(heard, text=" ".join(heard.text.split()), model_calls=calls)


def _decoded(file: Path) -> "Samples | Unheard":
    from mind.media.sound import TooLongError, samples_of  # FFmpeg is slow to load

    try:
        samples = samples_of(file, MAX_MINUTES * 60)
    except TooLongError:
        return Unheard.TOO_LONG
    return Unheard.CORRUPT if samples is None else samples


@dataclass(frozen=True)
class EndpointListener:
    model: ModelMind
    transcriber: str

    async def listen(self, samples: "Samples", language: str) -> Heard:
        from mind.media.sound import as_recording

        recording = await asyncio.to_thread(as_recording, samples)
        upload = _SECONDS_FOR_A_MEGABYTE * len(recording.content) / 1e6
        allowance = allowance_of(self.model.endpoint.timeout + upload)
        try:
            with in_time():
                text = await self.model.connection.transcribe(
                    self.transcriber, recording, allowance
                )
        except ModelError as error:
            log.warning("The provider did not transcribe a recording: %s", error.trouble)
            problem = Unheard.CAP if error.trouble is Trouble.CAP else Unheard.PROVIDER
            return Heard(problem=problem, model_calls=allowance.calls)
        return Heard(text, model_calls=allowance.calls)
