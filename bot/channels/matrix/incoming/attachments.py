"""What a message holds besides its words."""

import asyncio
import re
from typing import Literal

from nio.crypto import decrypt_attachment

from bot.channels.matrix.api import Api, Json, MatrixError, TooLargeError, object_at, path
from bot.channels.matrix.timings import Timings
from bot.channels.matrix.troubles import wait_asked
from handlers.conversation.incoming import MAX_FILE_BYTES, Attachment, NotFetched, Place

FILE_KINDS: dict[str, Literal["photo", "audio", "video", "document"]] = {
    "m.image": "photo",
    "m.audio": "audio",
    "m.video": "video",
    "m.file": "document",
}
_DOWNLOAD_TRIES = 3
_GEO = re.compile(r"geo:(-?\d+(?:\.\d+)?),(-?\d+(?:\.\d+)?)")
_MXC = re.compile(r"mxc://(\[?\w[\w.:\]-]*|\[:[\w:\]]+)/([\w-]+)", re.ASCII)


def files_in(content: Json) -> list[Json]:
    """A gallery (MSC4274) lists several, each shaped like a message that holds one."""
    items = content.get("itemtypes")
    if isinstance(items, list):
        return [{**one, "msgtype": one.get("itemtype")} for one in items if isinstance(one, dict)]
    return [content] if str(content.get("msgtype")) in FILE_KINDS else []


def caption_of(file: Json) -> str:
    """Its body, unless that is its name."""
    body = file.get("body")
    return body if isinstance(body, str) and file.get("filename") not in (None, "", body) else ""


def file_in(content: Json) -> Attachment:
    """Described, but not yet downloaded."""
    kind = FILE_KINDS.get(str(content["msgtype"]), "document")
    length = object_at(content, "info").get("duration") if kind == "audio" else None
    return Attachment(
        kind="voice" if kind == "audio" and "org.matrix.msc3245.voice" in content else kind,
        name=content.get("filename") or content.get("body", ""),
        seconds=length / 1000 if isinstance(length, int | float) else None,
    )


def location_in(content: Json) -> Attachment:
    if (found := _GEO.match(content["geo_uri"])) is None:
        raise ValueError("not a position")
    name = object_at(content, "org.matrix.msc3488.location").get("description") or ""
    if "geo:" in name:  # a client's own filler
        name = ""
    place = Place(name=name, latitude=float(found[1]), longitude=float(found[2]))
    details = ", ".join(filter(None, (name, found[1], found[2])))
    return Attachment(kind="location", details=details, place=place)


async def download(api: Api, content: Json, timings: Timings) -> bytes | NotFetched:
    """Tries are few, since every later message waits behind this one."""
    size, sealed = object_at(content, "info").get("size"), object_at(content, "file")
    if isinstance(size, int) and size > MAX_FILE_BYTES:
        return "too-large"
    # Only ever from the bot's own homeserver, whatever address the message gives.
    if (media := _MXC.fullmatch(str((sealed or content).get("url")))) is None:
        return "unavailable"
    wait, root = 0.0, "/_matrix/client/v1/media"
    for _ in range(_DOWNLOAD_TRIES):
        await asyncio.sleep(wait)
        try:
            where = path("download", *media.groups(), root=root)
            data = await api.transfer(
                "GET", where, seconds=timings.transfer, most_bytes=MAX_FILE_BYTES
            )
            return await asyncio.to_thread(_opened, data, sealed) if sealed else data
        except TooLargeError:
            return "too-large"
        except Exception as error:
            if isinstance(error, MatrixError) and error.code == "M_UNRECOGNIZED":
                root = "/_matrix/media/v3"  # before Matrix 1.11
            wait = min(wait_asked(error) or timings.download_retry, timings.longest_retry)
    return "unavailable"


def _opened(data: bytes, file: Json) -> bytes:
    return bytes(decrypt_attachment(data, file["key"]["k"], file["hashes"]["sha256"], file["iv"]))
