"""What can go wrong with a platform. The operator is told of each trouble once, and of its end."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Literal

from bot.channel import ChannelError, TryLaterError, UndeliverableError
from memory.errors import StorageError
from memory.state.marks import Marks

Activity = Literal["polling", "sharing", "storing", "sending", "meeting"]


@dataclass(frozen=True)
class Trouble:
    """In plain words, and never a server's own. {name} stands for the platform's."""

    problem: str
    recovery: str = "{name} is working again."
    wait: float | None = field(default=None, compare=False)  # the seconds that the server asks for


UNREACHABLE = Trouble("{name} cannot be reached. Trying again until it can.")
STALLED = Trouble("{name} has stopped answering. Reconnecting.")
RATE_LIMITED = Trouble("{name} asks the bot to slow down. Waiting as long as it says.")
REFUSED = Trouble("{name}, or a proxy on the way, refuses the bot's requests. Trying again.")
RIVAL = Trouble(
    "Another program is polling {name} with this bot's token and may take its messages."
    " Stop that program, or give this one a bot of its own.",
    "The other program has stopped polling {name}.",
)
CAN_WRITE = "The bot can write to its owner on {name} again."


class Health:
    def __init__(
        self,
        platform: str,
        marks: Marks,
        announce: Callable[[str], None],
        diagnose: Callable[[Exception], Trouble],
    ) -> None:
        self._platform = platform
        self._marks = marks
        self._mark = f"{platform}:problem"  # where `jotkeep status` looks
        self._announce = announce
        self._diagnose = diagnose
        # One outage stops polling and sending alike, and is over when both work.
        self._troubles: list[tuple[Activity, Trouble]] = []
        self._mark_is_stale = True  # an earlier run may have left one

    def named(self, words: str) -> str:
        return words.replace("{name}", self._platform.capitalize())

    @asynccontextmanager
    async def sending(self) -> AsyncIterator[None]:
        """However a send fails, the outbox learns whether to keep the message."""
        try:
            yield
        except (TryLaterError, UndeliverableError):
            raise
        except ChannelError:
            raise TryLaterError from None  # listening reports the wrong setting
        except Exception as error:
            trouble = self._diagnose(error)
            await self.failing("sending", trouble)
            # Never chained: a library's error can hold the token.
            raise TryLaterError(trouble.wait) from None
        await self.working("sending")

    async def failing(self, activity: Activity, trouble: Trouble) -> None:
        if (activity, trouble) not in self._troubles:
            if all(trouble != known for _, known in self._troubles):
                self._announce(self.named(trouble.problem))
            self._troubles.append((activity, trouble))
            self._mark_is_stale = True
        await self._write_mark()

    async def working(self, activity: Activity) -> None:
        ended = [trouble for other, trouble in self._troubles if other == activity]
        if ended:
            self._troubles = [entry for entry in self._troubles if entry[0] != activity]
            not_yet = {trouble.recovery for _, trouble in self._troubles}
            for recovery in sorted({trouble.recovery for trouble in ended} - not_yet):
                self._announce(self.named(recovery))
            self._mark_is_stale = True
        await self._write_mark()

    async def _write_mark(self) -> None:
        # The trouble may well be that nothing can be written.
        with suppress(StorageError):
            while self._mark_is_stale:
                latest = self._latest_problem()
                await self._marks.update(self._mark, latest)
                self._mark_is_stale = latest != self._latest_problem()

    def _latest_problem(self) -> str | None:
        return self.named(self._troubles[-1][1].problem) if self._troubles else None
