"""A picture as a model is sent it: the pixels, and nothing else that its file holds."""

import io
import math
from pathlib import Path

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from mind.endpoint.completion import Media

_FORMATS = ("JPEG", "PNG", "GIF", "WEBP")
_MOST_PIXELS_READ = 64_000_000
# Providers scale down to less than this, and the strictest refuse a longer side or a larger file.
_MOST_PIXELS_SENT = 4_000_000
_LONGEST_SIDE = 8_000
_LARGEST_PNG = 1_400_000  # so that an album of ten fits in one request


class DamagedPictureError(Exception):
    """Its pixels cannot be read, so it cannot be sent without the rest."""


def pixels_of(file: Path) -> Media | None:
    """None if the file is no picture. Raises DamagedPictureError."""
    try:
        with Image.open(file, formats=_FORMATS) as picture:
            is_lossless = picture.format in ("PNG", "GIF")
            redrawn = _redrawn(picture)
    except UnidentifiedImageError:
        return None
    except Exception as error:  # each of Pillow's decoders fails in its own way
        raise DamagedPictureError from error
    if is_lossless:
        redrawn.save(saved := io.BytesIO(), "PNG")
        if saved.tell() <= _LARGEST_PNG:
            return Media("image/png", saved.getvalue())
    redrawn.save(saved := io.BytesIO(), "JPEG", quality=85)
    return Media("image/jpeg", saved.getvalue())


def _redrawn(picture: Image.Image) -> Image.Image:
    """On a blank canvas, since Pillow carries comments and profiles over to a copy."""
    width, height = picture.size
    scale = min(1, math.sqrt(_MOST_PIXELS_SENT / width / height), _LONGEST_SIDE / max(picture.size))
    size = (math.ceil(width * scale), math.ceil(height * scale))
    picture.draft(None, size)
    if picture.width * picture.height > _MOST_PIXELS_READ:
        raise ValueError("too large to decode")
    # Converting would clip 16-bit greys to white.
    source = picture.point(lambda grey: grey / 256) if picture.mode == "I;16" else picture
    pixels = source.convert("RGBA").resize(size)
    canvas = Image.new("RGB", size, "white")
    canvas.paste(pixels, mask=pixels)
    orientation = ExifTags.Base.Orientation
    canvas.getexif()[orientation] = picture.getexif().get(orientation, 1)
    return ImageOps.exif_transpose(canvas)
