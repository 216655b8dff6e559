"""What a file is, by its first bytes: a name may be missing, or wrong."""

import re
from pathlib import Path

_SIGNATURES = {
    "image/jpeg": rb"\xff\xd8\xff",
    "image/png": rb"\x89PNG",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
    "audio/ogg": rb"OggS",
    "audio/wav": rb"RIFF....WAVE",
    "audio/flac": rb"fLaC",
    "audio/mp3": rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
    "audio/m4a": rb"....ftyp",
    "audio/webm": rb"\x1a\x45\xdf\xa3",
}


def type_of(file: Path) -> str:
    """Empty unless it is a picture or a recording in a format that providers take."""
    with file.open("rb") as opened:
        head = opened.read(12)
    return next((name for name, sign in _SIGNATURES.items() if re.match(sign, head, re.S)), "")
