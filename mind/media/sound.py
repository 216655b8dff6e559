"""A recording's sound, and nothing else that its file holds: no tags, place, cover or video."""

import io
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray

from mind.endpoint.completion import Media

Samples = NDArray[np.float32]

_SAMPLES_A_SECOND = 16_000
# FFmpeg would also open a playlist, and fetch whatever that names.
_CONTAINERS = "ogg,wav,flac,mp3,aac,mov,matroska,aiff,amr,caf"


class TooLongError(Exception):
    pass


def samples_of(file: Path, most_seconds: float) -> Samples | None:
    """None if it holds no sound. It stops at the limit, since 20 MB of Opus can hold hours."""
    resampler = av.AudioResampler(format="flt", layout="mono", rate=_SAMPLES_A_SECOND)
    pieces, room = [], most_seconds * _SAMPLES_A_SECOND
    options = {"format_whitelist": _CONTAINERS}
    try:
        with av.open(str(file), options=options, metadata_errors="ignore") as container:
            for frame in container.decode(audio=0):
                for piece in resampler.resample(frame):
                    pieces.append(piece.to_ndarray()[0])
                    room -= piece.samples
                if room < 0:
                    raise TooLongError
    except (av.FFmpegError, ValueError, IndexError):
        return None
    return np.concatenate(pieces) if pieces else None


def as_recording(samples: Samples) -> Media:
    frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
    frame.sample_rate, frame.pts = _SAMPLES_A_SECOND, 0
    with av.open(saved := io.BytesIO(), "w", "ogg") as container:
        quickly = {"b": "32k", "compression_level": "2"}
        stream = container.add_stream("libopus", _SAMPLES_A_SECOND, quickly, layout="mono")
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return Media("audio/ogg", saved.getvalue())
