"""What goes into the events that the bot sends."""

import asyncio
import mimetypes
from pathlib import Path

from nio.crypto import encrypt_attachment

from bot.channel import Outgoing
from bot.channels.matrix.api import Api, Json
from bot.channels.parts import Part, split

# An event takes 65,536 bytes. A unit may need 6 in JSON, twice with HTML, and a third more sealed.
_MOST_UNITS = 3500
_PREVIEW = 200


def parts_of(outgoing: Outgoing, legend: str) -> list[Part]:
    return split(f"{outgoing.plain}\n\n{legend}", len(outgoing.title), _MOST_UNITS)


def text_content(part: Part) -> Json:
    return {
        "msgtype": "m.text",  # a notice would not ring the phone
        "body": part.plain,
        "format": "org.matrix.custom.html",
        "formatted_body": part.html.replace("\n", "<br>"),
        "m.mentions": {},  # so that no "@room" or name in the text pings
    }


def edit_content(new: Json, event: str) -> Json:
    return {
        "msgtype": "m.text",
        "body": f"* {new['body'][:_PREVIEW]}",
        "m.mentions": {},
        "m.new_content": new,
        "m.relates_to": {"rel_type": "m.replace", "event_id": event},
    }


def reply_relation(event: str, thread: str | None, *, is_quoted: bool) -> Json:
    relation: Json = {"m.in_reply_to": {"event_id": event}}
    if thread:
        relation |= {"rel_type": "m.thread", "event_id": thread, "is_falling_back": not is_quoted}
    return {"m.relates_to": relation} if thread or is_quoted else {}


async def file_content(api: Api, file: Path, *, is_encrypted: bool) -> Json:
    """It uploads the file."""
    data = await asyncio.to_thread(file.read_bytes)
    mime_type = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
    content: Json = {
        "msgtype": "m.image" if file.suffix == ".png" else "m.file",
        "body": file.name,
        "info": {"mimetype": mime_type, "size": len(data)},
        "m.mentions": {},
    }
    if not is_encrypted:
        return content | {"url": await api.upload(data, mime_type)}
    sealed, keys = await asyncio.to_thread(encrypt_attachment, data)
    return content | {"file": keys | {"url": await api.upload(sealed, "application/octet-stream")}}
