"""Speech to text: by the provider, or on this machine with faster-whisper."""

import asyncio
import logging
import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from mind.endpoint.connection import Calls, Connection
from mind.endpoint.failure import ModelError
from mind.interface import Trouble

if TYPE_CHECKING:
    from mind.media.sound import Samples

log = logging.getLogger(__name__)

# Later messages wait behind a recording.
MAX_MINUTES = 10
_SECONDS_FOR_A_MEGABYTE = 20

# A few words are often too little to tell their language by.
_SURE_OF_LANGUAGE = 0.7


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
    connection: Connection
    transcriber: str

    async def listen(self, samples: "Samples", language: str) -> Heard:
        from mind.media.sound import as_recording

        recording = await asyncio.to_thread(as_recording, samples)
        upload = _SECONDS_FOR_A_MEGABYTE * len(recording.content) / 1e6
        calls = Calls(self.connection, extra_seconds=upload)
        try:
            text = await calls.transcribe(self.transcriber, recording)
        except ModelError as error:
            log.warning("The provider did not transcribe a recording: %s", error.trouble)
            problem = Unheard.CAP if error.trouble is Trouble.CAP else Unheard.PROVIDER
            return Heard(problem=problem, model_calls=calls.count)
        return Heard(text, model_calls=calls.count)


def has_whisper() -> bool:
    return find_spec("faster_whisper") is not None


class WhisperListener:
    def __init__(self, name_or_folder: str) -> None:
        self._name = os.path.expanduser(name_or_folder)  # noqa: PTH111 (a name is no path)
        self._lock = threading.Lock()
        self._model: Any = None

    async def listen(self, samples: "Samples", language: str) -> Heard:
        return await asyncio.to_thread(self._transcribe, samples, language)

    def _transcribe(self, samples: "Samples", language: str) -> Heard:
        with self._lock:
            try:
                self._model = model = self._model or _load(self._name)
            except Exception as error:  # no network, a wrong name, a damaged file: all one to us
                log.warning("The Whisper model is unavailable (%s).", type(error).__name__)
                return Heard(problem=Unheard.NO_WHISPER_MODEL)
            # Without the filter, Whisper makes words of silence.
            segments, guess = model.transcribe(samples, vad_filter=True)
            is_doubtful = guess.language_probability < _SURE_OF_LANGUAGE
            if is_doubtful and language in model.supported_languages:
                segments, _ = model.transcribe(samples, vad_filter=True, language=language)
            return Heard("".join(segment.text for segment in segments))


def _load(name: str) -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from faster_whisper import WhisperModel

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    with suppress(Exception):  # once it is downloaded, the hub is not asked again
        return WhisperModel(name, device="cpu", compute_type="int8", local_files_only=True)
    return WhisperModel(name, device="cpu", compute_type="int8")
