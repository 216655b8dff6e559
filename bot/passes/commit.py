"""One pass, one commit. It is drafted on a thread and without the lock, so chat goes on."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from bot.wiring import Bot
from handlers.scene import scene_for
from heartbeat.situation import look
from memory.cycles.context import PassContext
from memory.cycles.prose import Prose
from memory.errors import StorageError
from memory.proposals import docket
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.inherited import inherited, release_edited
from mind.interface import Passage
from mind.scene import Scene

T = TypeVar("T")

_ATTEMPTS = 5


@dataclass
class PassDraft:
    bot: Bot
    turn: int | None = None  # the message that asked for it, whose Undo then takes it back
    is_asked: bool = False
    can_wait: bool = False  # for a note that the owner is editing
    model_calls: int = 0
    has_changed: bool = False
    vault: Vault = field(init=False)  # for the thread: the bot's own is the event loop's

    def __post_init__(self) -> None:
        self.vault = Vault(self.bot.vault.root, keeps_all=True)

    @property
    def scene(self) -> Scene:
        return scene_for("", self.bot.clock.now(), self.bot.vault, self.bot.owner)

    async def commit(self, summary: str, work: Callable[[PassContext, Prose], T]) -> T:
        """If a file of the draft's changes meanwhile, it is drafted again."""
        bot, prose = self.bot, Prose()
        for attempt in range(_ATTEMPTS):
            sitting = await self.sitting()
            with sitting.vault.marking("derived"):
                outcome = await asyncio.to_thread(work, sitting, prose)
            if self.can_wait:
                bot.writer.give_way(sitting.vault, bot.clock.now())
            if attempt == 0 and await self._write(prose):
                continue
            if not sitting.vault.edits:
                return outcome
            async with bot.writer.changing(self.turn) as vault:
                is_taken = vault.take_over(sitting.vault)
                release_edited(vault)
                vault.summary = summary
            await bot.writer.catch_up()
            if is_taken:
                self.has_changed = bool(vault.edits)
                return outcome
        raise StorageError(bot.vault.root, "its files kept changing while I worked")

    async def sitting(self) -> PassContext:
        bot = self.bot
        situation = await look(bot.vault, bot.owner, bot.clock.now(), bot.database)
        draft = Editor(self.vault, frozenset() if self.is_asked else inherited(bot.vault))
        # Where something newer says that a task has moved on, a summary does not repeat it.
        doubted = {one.current for one in docket.awaiting(bot.vault) if one.is_rot}
        tasks = [task for task in situation.tasks if task.entry.markdown not in doubted]
        return PassContext(draft, situation.now, bot.encoder, tasks, await bot.uses.by_day())

    async def _write(self, prose: Prose) -> bool:
        """Whether the mind wrote any of what the draft had room for."""
        for what, lines in prose.written:
            passages = [Passage(line, "") for line in lines]
            answer = await self.bot.mind.recount(what, passages, self.scene)
            self.model_calls += answer.model_calls
            prose.written[what, lines] = answer.prose
        return any(prose.written.values())
