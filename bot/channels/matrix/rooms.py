"""What follows a sync: getting a room with the owner, and saying why something was not filed."""

from collections.abc import Awaitable, Callable
from itertools import groupby

from bot.channels.health import CAN_WRITE, Trouble
from bot.channels.matrix.api import MatrixError, path
from bot.channels.matrix.chat import OwnersChat
from bot.channels.matrix.link import Link
from bot.channels.matrix.progress import Progress, has_others
from bot.channels.text import Json
from handlers.wording.language import later

_ENCRYPTION = {"type": "m.room.encryption", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}
_NOT_ALONE = later(
    "Others can read this room, so I file nothing from it and say nothing more in it. "
    "Write to me in a room with just the two of us."
)
_NO_KEY = later(
    "I could not decrypt this (messages: {count}), so it is not filed. I will file it if its "
    "key comes. If your app does not send keys to unverified sessions, allow that for this room."
)


class RoomKeeper:
    def __init__(self, link: Link, chat: OwnersChat) -> None:
        self._link = link
        self._chat = chat

    async def tend(self) -> bool:
        """Says whether nothing is left to do. A step that fails holds up no message."""
        link, is_settled = self._link, True
        progress = link.progress
        # The next sync will show the room, so there is no news in its being missing.
        is_room_coming = progress.may_invite or bool(progress.invitations)
        steps: tuple[Callable[[Progress], Awaitable[bool]], ...] = (
            self._keep_keys,
            self._accept,
            self._warn,
            self._invite,
            self._tell_of_locked,
        )
        for step in steps:
            try:
                is_settled &= await step(progress)
            except (MatrixError, TimeoutError):
                is_settled = False
        await link.save(progress)
        await self._report(progress, is_room_coming=is_room_coming)
        return is_settled and not is_room_coming

    async def _keep_keys(self, _progress: Progress) -> bool:
        await self._link.keys.keep_up()
        return True

    async def _accept(self, progress: Progress) -> bool:
        for room in list(progress.invitations):
            try:
                await self._link.api.call("POST", path("join", room), {})
                progress.may_invite = False
            except MatrixError as error:
                if not error.is_final:  # else it was withdrawn
                    continue
            progress.invitations.remove(room)
        return not progress.invitations

    async def _warn(self, progress: Progress) -> bool:
        account, is_done = self._link.account, True
        for name, room in progress.rooms.items():
            is_shared = account.owner in room.readers and has_others(room.readers, account)
            if is_shared and not room.is_warned:
                room.is_warned = await self._chat.warn_in(name, self._link.word(_NOT_ALONE))
                progress.may_invite = True
                is_done &= room.is_warned
        return is_done

    async def _invite(self, progress: Progress) -> bool:
        """Once: an owner who declines, or leaves, is not pestered."""
        link, owner = self._link, self._link.account.owner
        if progress.may_invite and not (progress.invitations or self._has_invited(progress)):
            state = [_ENCRYPTION] if await link.keys.can_reach_owner() else []
            room: Json = {
                "preset": "trusted_private_chat",
                "is_direct": True,
                "initial_state": state,
            }
            try:
                await link.api.call("POST", path("createRoom"), room | {"invite": [owner]})
            except MatrixError as error:
                # An invitation that cannot be delivered would leave an empty room at each try.
                if error.status in (0, 429):
                    raise
        progress.may_invite = False
        return True

    def _has_invited(self, progress: Progress) -> bool:
        account = self._link.account
        return any(
            account.owner in room.readers and not has_others(room.readers, account)
            for room in progress.rooms.values()
        )

    async def _tell_of_locked(self, progress: Progress) -> bool:
        overdue = self._link.bot.clock.now().timestamp() - self._link.timings.late_key
        untold = [one for one in progress.locked if not one.is_told]
        for room, group in groupby(untold, lambda one: one.room):
            first, *rest = group
            text = self._link.word(_NO_KEY).format(count=1 + len(rest))
            if first.since <= overdue and await self._chat.tell(
                text, room, first.event["event_id"]
            ):
                for one in (first, *rest):
                    one.is_told = True
        return all(one.is_told for one in untold)

    async def _report(self, progress: Progress, *, is_room_coming: bool) -> None:
        link = self._link
        if link.private_rooms(progress):
            await link.health.working("meeting")
        elif not is_room_coming:
            step = f"start a direct chat with {link.account.user}"
            if self._has_invited(progress):
                step = "accept the bot's invitation"
            problem = (
                f"The bot has no Matrix room alone with its owner. As {link.account.owner}, {step}."
            )
            await link.health.failing("meeting", Trouble(problem, CAN_WRITE))
