"""Transcription on this machine, with faster-whisper from the `voice` extra."""

import asyncio
import logging
import os
import threading
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from mind.perception.hearing import MAX_MINUTES, Heard, Unheard

log = logging.getLogger(__name__)

_SAMPLES_A_SECOND = 16_000
# FFmpeg would also open a playlist, and fetch whatever that names.
_CONTAINERS = "ogg,wav,flac,mp3,aac,mov,matroska,aiff,amr,caf"
# A few words are often too little to tell their language by.
_SURE_OF_LANGUAGE = 0.7


def is_installed() -> bool:
    return find_spec("faster_whisper") is not None


class WhisperListener:
    def __init__(self, name_or_folder: str) -> None:
        self._name = os.path.expanduser(name_or_folder)  # noqa: PTH111 (a name is no path)
        self._lock = threading.Lock()
        self._model: Any = None

    async def listen(self, file: Path, language: str) -> Heard:
        return await asyncio.to_thread(self._transcribe, file, language)

    def _transcribe(self, file: Path, language: str) -> Heard:
        samples = _decoded(file)
        if isinstance(samples, Unheard):
            return Heard(problem=samples)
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


def _decoded(file: Path) -> Any | Unheard:
    """Whisper's own decoder would not stop at the limit, and 20 MB of Opus can hold hours."""
    import av
    import numpy as np

    resampler = av.AudioResampler(format="flt", layout="mono", rate=_SAMPLES_A_SECOND)
    pieces, room = [], MAX_MINUTES * 60 * _SAMPLES_A_SECOND
    options = {"format_whitelist": _CONTAINERS}
    try:
        with av.open(str(file), options=options, metadata_errors="ignore") as container:
            for frame in container.decode(audio=0):
                for piece in resampler.resample(frame):
                    pieces.append(piece.to_ndarray()[0])
                    room -= piece.samples
                if room < 0:
                    return Unheard.TOO_LONG
    except (av.FFmpegError, ValueError, IndexError):
        return Unheard.CORRUPT
    return np.concatenate(pieces) if pieces else Unheard.CORRUPT
