"""The chat in a terminal: a line is a message, and a number presses a button."""

import asyncio
import re
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from bot import pulse
from bot.channel import BadInputError, Outgoing, Terminal, WaitingError
from bot.channels.terminal.lines import standard_input
from bot.channels.terminal.session import Session
from bot.process import at_rest, cancel, stop_on
from handlers.conversation.incoming import Tap
from handlers.wording.language import _, speaking
from heartbeat.clock import tick_forever
from memory.errors import StorageError
from mind.secrets.recognition import find_secrets

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def show(outgoing: Outgoing, *, numbered: bool = True) -> None:
    from rich.console import Console
    from rich.text import Text

    # Rich's Text holds no markup, and without control characters nothing can steer the terminal.
    parts = [Text(_CONTROL.sub("", outgoing.title), "bold"), Text(_CONTROL.sub("", outgoing.text))]
    labels = [_CONTROL.sub("", label) for row in outgoing.buttons for label in row]
    if numbered:
        # A list's own buttons carry the numbers that its lines already show.
        own = [(n, label) for n, label in enumerate(labels, 1) if f"{n}. " not in label[:6]]
        parts.append(Text("  ".join(f"[{n}] {label}" for n, label in own), "cyan"))
    Console(soft_wrap=True).print(Text("\n").join(part for part in parts if part))


class Chat:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._last: Outgoing | None = None

    async def hold(self, stop: asyncio.Event | None = None) -> None:
        """Until the input ends, or `stop` is set, which by default SIGTERM does."""
        stop = stop or stop_on(signal.SIGTERM)
        talking = asyncio.create_task(self._talk())
        tasks = [talking, asyncio.create_task(stop.wait())]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if talking.done():
                talking.result()
            else:
                async with at_rest(self._session.bot, [Terminal.name]):
                    await cancel(tasks)
        finally:
            await cancel(tasks)
        self._show_unread()

    async def _talk(self) -> None:
        await self._tick()
        ticking = asyncio.create_task(tick_forever(self._tick))
        try:
            async for line in self._prompted() if sys.stdin.isatty() else standard_input():
                await self._take(line)
        finally:
            await cancel([ticking])

    async def _take(self, line: str) -> None:
        buttons = sum(map(len, self._last.buttons)) if self._last else 0
        number = int(line) if re.fullmatch(r"\s*[0-9]{1,2}\s*", line) else 0
        try:
            if self._last and 1 <= number <= buttons:
                await self._session.receive(Tap(offer=self._last.offer, button=number - 1))
            elif line.strip():
                await self._session.say(line)
        except (BadInputError, WaitingError) as error:
            print(error, file=sys.stderr)
        except StorageError as error:
            print(f"That was not saved: {error}.", file=sys.stderr)
        self._show_unread()

    async def _tick(self) -> None:
        # Here the tick waits for turns, and runs the passes too.
        longest = pulse.LONG_WORK_SECONDS + self._session.bot.settings.model_timeout
        # The next message says that nothing can be stored.
        with suppress(StorageError), pulse.excused("The tick", longest):
            await self._session.tick()
            pulse.alive("The tick")
        self._show_unread()

    def _show_unread(self) -> None:
        for outgoing in self._session.take_unread():
            show(outgoing)
            self._last = outgoing if outgoing.buttons else self._last

    async def _prompted(self) -> AsyncIterator[str]:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.history import FileHistory
        from prompt_toolkit.patch_stdout import patch_stdout

        class History(FileHistory):
            def store_string(self, string: str) -> None:
                if not find_secrets(string):
                    super().store_string(string)

        bot = self._session.bot
        with speaking(bot.owner.locale):
            print(_("Tell me anything. A number presses a button; /help helps; Ctrl-D leaves."))
        history = _private(bot.settings.home / "history")
        prompt: PromptSession[str] = PromptSession("> ", history=History(history))
        with patch_stdout(raw=True), suppress(EOFError, KeyboardInterrupt):
            while True:
                yield await prompt.prompt_async()


def _private(path: Path) -> Path:
    path.touch(mode=0o600)
    return path
