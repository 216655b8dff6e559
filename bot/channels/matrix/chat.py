"""Writing to the owner, in a room that nobody else can read."""

import asyncio
import mimetypes
import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from nio.crypto import encrypt_attachment

from bot.channel import Outgoing, TryLaterError, UndeliverableError
from bot.channels.matrix.api import Api, MatrixError, NoDeviceError, path
from bot.channels.matrix.buttons import Reactions, buttons_of, described, legend, reactions_for
from bot.channels.matrix.events import MESSAGE, Ref, related
from bot.channels.matrix.keys import ENCRYPTED
from bot.channels.matrix.link import Link
from bot.channels.matrix.progress import after, is_private
from bot.channels.text import Json, Part, split
from handlers.wording.language import later

# An event takes 65,536 bytes. A unit may need 6 in JSON, twice with HTML, and a third more sealed.
_MOST_UNITS = 3500
_PREVIEW = 200
_TYPING_MILLISECONDS = 5000
_FILE_REFUSED = later(
    "The homeserver would not take the file, which may be too large. It is in {path}."
)


class _Room(NamedTuple):
    id: str
    is_encrypted: bool
    is_private: bool


class OwnersChat:
    def __init__(self, link: Link) -> None:
        self.reactions = Reactions(link.api, link.timings)
        self._link = link
        self._typing_in: str | None = None

    async def send(self, outgoing: Outgoing) -> AsyncIterator[str]:
        answered = Ref.of(outgoing.answers) if outgoing.answers else None
        # An offer's token is random and stays, so a try after a kill gives the same events.
        name = str(outgoing.offer or uuid.uuid4().hex)
        async with self._attempt():
            room = await self._private_room(answered.room if answered else None)
            if edited := await self._edit(room, outgoing, name):
                if not outgoing.parts_sent:
                    yield edited.platform_id
                return
            reactions = reactions_for(outgoing.roles)
            parts = parts_of(outgoing, reactions)
            relation = await self._relation(room, answered)
            for index, part in enumerate(parts[outgoing.parts_sent :], outgoing.parts_sent):
                own = reactions if index == len(parts) - 1 else []
                content = text_content(part) | described(outgoing.offer, own)
                sent = await self._post(room, content | relation, f"{name}.{index}")
                self.reactions.add(sent, own)
                yield sent.platform_id
            if outgoing.file and outgoing.file.is_file() and outgoing.parts_sent <= len(parts):
                content = await self._file(room, outgoing.file)
                yield (await self._post(room, content | relation, f"{name}.file")).platform_id

    async def tell(self, text: str, room: str | None = None, about: str | None = None) -> bool:
        """Write without the outbox. Says whether it went."""
        with suppress(TryLaterError, UndeliverableError):
            async with self._attempt():
                chosen, content = await self._private_room(room), text_content(Part(text))
                if about and chosen.id == room:
                    content |= _reply_relation(about, None, is_quoted=True)
                await self._post(chosen, content, about or uuid.uuid4().hex)
                return True
        return False

    async def warn_in(self, room: str, text: str) -> bool:
        """The one thing that is said where others can read it."""
        try:
            content = text_content(Part(text))
            await self._post(await self._look_at(room), content, uuid.uuid4().hex)
        except NoDeviceError:
            return False
        except MatrixError as error:
            return error.is_final
        return True

    async def show_typing(self) -> None:
        self._typing_in = self._link.last_room
        await self._set_typing(self._typing_in, typing=True)

    async def _set_typing(self, room: str | None, *, typing: bool) -> None:
        if room and self._link.is_open:
            where = path("rooms", room, "typing", self._link.account.user)
            with suppress(MatrixError, TimeoutError):
                state = {"typing": typing, "timeout": _TYPING_MILLISECONDS}
                await self._link.api.call("PUT", where, state)

    @asynccontextmanager
    async def _attempt(self) -> AsyncIterator[None]:
        link = self._link
        # Before a first sync, a word of the bot's would make unread messages pass for answered.
        if not (link.is_open and link.progress.since):
            raise TryLaterError(link.timings.shortest_retry)
        async with link.health.sending():
            try:
                yield
            except MatrixError as error:
                if error.is_final and error.status in (400, 413):
                    raise UndeliverableError(str(error)) from None
                if error.status == 429:
                    self.reactions.was_limited()
                raise
        shown, self._typing_in = self._typing_in, None
        await self._set_typing(shown, typing=False)

    async def _private_room(self, wanted: str | None) -> _Room:
        link = self._link
        known, private = link.progress.rooms, link.private_rooms(link.progress)
        # A room that is not known yet is in the sync that is being read.
        likely = [name for name in (wanted, link.last_room) if name in private or name not in known]
        for name in dict.fromkeys(filter(None, (*likely, *reversed(private)))):
            try:
                if (room := await self._look_at(name)).is_private:
                    return room
            except MatrixError as error:
                if not error.is_final:
                    raise
        raise TryLaterError(4 * link.timings.shortest_retry)

    async def _look_at(self, room: str) -> _Room:
        """Afresh for each message, since the last sync may be from before someone came in."""
        state = await self._link.api.get(path("rooms", room, "state"))
        is_encrypted = any(event["type"] == "m.room.encryption" for event in state)
        return _Room(room, is_encrypted, is_private(after({}, state), self._link.account))

    async def _edit(self, room: _Room, outgoing: Outgoing, name: str) -> Ref | None:
        """A reaction names a message and not its version, so an edit must keep each one's meaning.

        Any other new version goes as a new message, and the old one stays as it was.
        """
        if len(outgoing.replaces) != 1 or outgoing.kind == "draft" or outgoing.file:
            return None
        earlier = Ref.of(outgoing.replaces[0])
        message = await self._link.events.get(earlier) if earlier.room == room.id else {}
        offer, reactions = buttons_of(message)
        before, now = await self._actions_of(offer), await self._actions_of(outgoing.offer)
        parts = parts_of(outgoing, reactions)
        if not before or now[: len(before)] != before or len(parts) != 1:
            return None
        new = text_content(parts[0]) | described(offer, reactions)
        await self._post(room, edit_content(new, earlier.event), f"{name}.edit")
        return earlier

    async def _actions_of(self, token: int) -> Sequence[object]:
        offer = await self._link.bot.offers.tapped(token)
        return [button.action for button in offer.reply.flat_buttons] if offer else []

    async def _relation(self, room: _Room, answered: Ref | None) -> Json:
        """Right under the message that it answers, a quote would only repeat it."""
        if answered is None or answered.room != room.id:
            return {}
        thread = related(await self._link.events.get(answered), "m.thread")
        is_quoted = answered.platform_id != self._link.last_message
        return _reply_relation(answered.event, thread, is_quoted=is_quoted)

    async def _file(self, room: _Room, file: Path) -> Json:
        try:
            return await _file_content(self._link.api, file, is_encrypted=room.is_encrypted)
        except MatrixError as error:
            if not (error.is_final or error.status == 413):
                raise
        return text_content(Part(self._link.word(_FILE_REFUSED).format(path=file)))

    async def _post(self, room: _Room, content: Json, transaction: str) -> Ref:
        link, kind = self._link, MESSAGE
        if room.is_encrypted:
            kind, content = ENCRYPTED, await link.keys.encrypt(room.id, kind, content)
        self.reactions.count_message()
        answer = await link.api.call(
            "PUT", path("rooms", room.id, "send", kind, transaction), content
        )
        return Ref(room.id, answer["event_id"])


def parts_of(outgoing: Outgoing, reactions: Sequence[str]) -> list[Part]:
    text = f"{outgoing.plain}\n\n{legend(outgoing.buttons, reactions)}"
    return split(text, len(outgoing.title), _MOST_UNITS)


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


def _reply_relation(event: str, thread: str | None, *, is_quoted: bool) -> Json:
    relation: Json = {"m.in_reply_to": {"event_id": event}}
    if thread:
        relation |= {"rel_type": "m.thread", "event_id": thread, "is_falling_back": not is_quoted}
    return {"m.relates_to": relation} if thread or is_quoted else {}


async def _file_content(api: Api, file: Path, *, is_encrypted: bool) -> Json:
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
