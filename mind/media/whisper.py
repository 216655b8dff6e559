"""Transcription on this machine, with faster-whisper from the `voice` extra."""

import asyncio
import logging
import os
import threading
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from mind.media.speech import Heard, Unheard

if TYPE_CHECKING:
    from mind.media.sound import Samples

log = logging.getLogger(__name__)

# A few words are often too little to tell their language by.
_SURE_OF_LANGUAGE = 0.7


def is_installed() -> bool:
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
