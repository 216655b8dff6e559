"""The passes. Each is drafted on a thread without the lock, so chat goes on, and is one commit."""

import asyncio
import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from bot.wiring import Bot
from handlers.scene import scene_for
from handlers.wording.charts import chart_of
from heartbeat.clock import DAY
from heartbeat.patterns.statistics import find_patterns
from heartbeat.situation import look
from memory.curators.curation import Curator, Findings, borne_out, examine, hand_in
from memory.curators.world import World
from memory.cycles import daily as the_daily
from memory.cycles import reflect as reflecting
from memory.cycles import reviews
from memory.cycles.context import PassContext, Prose
from memory.cycles.indexes import keep_indexes
from memory.cycles.patterns import Pattern, keep_patterns
from memory.cycles.usage import read_usage
from memory.errors import StorageError
from memory.log import logs_by_day, said_since
from memory.proposals import docket
from memory.proposals.proposal import Proposal
from memory.state.sensed import Event, Letter, Sensed
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.inherited import inherited, release_edited
from mind.interface import Passage
from mind.scene import Scene

T = TypeVar("T")

_ATTEMPTS = 5

_LOOKS_BACK = 60 * DAY
_JUDGED_THROUGH = "rot-judged"  # a mark: the day, the last message's time, and the mail count
CURATORS: tuple[Curator, ...] = ("rot", "lint")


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
            context = await self.context()
            with context.vault.marking("derived"):
                outcome = await asyncio.to_thread(work, context, prose)
            if self.can_wait:
                bot.writer.give_way(context.vault, bot.clock.now())
            if attempt == 0 and await self._write(prose):
                continue
            if not context.vault.edits:
                return outcome
            async with bot.writer.changing(self.turn) as vault:
                is_taken = vault.take_over(context.vault)
                release_edited(vault)
                vault.summary = summary
            await bot.writer.catch_up()
            if is_taken:
                self.has_changed = bool(vault.edits)
                return outcome
        raise StorageError(bot.vault.root, "its files kept changing while I worked")

    async def context(self) -> PassContext:
        bot = self.bot
        situation = await bot.look()
        editor = Editor(self.vault, frozenset() if self.is_asked else inherited(bot.vault))
        # Where something newer says that a task has moved on, a summary does not repeat it.
        doubted = {one.current for one in docket.awaiting(bot.vault) if one.is_rot}
        tasks = [task for task in situation.tasks if task.entry.markdown not in doubted]
        return PassContext(editor, situation.now, bot.encoder, tasks, await bot.uses.by_day())

    async def _write(self, prose: Prose) -> bool:
        """Whether the mind wrote any of what the draft had room for."""
        for what, lines in prose.written:
            passages = [Passage(line, "") for line in lines]
            answer = await self.bot.mind.recount(what, passages, self.scene)
            self.model_calls += answer.model_calls
            prose.written[what, lines] = answer.prose
        return any(prose.written.values())


async def reflect(draft: PassDraft) -> reflecting.Reflection:
    def work(context: PassContext, _prose: Prose) -> reflecting.Reflection:
        return reflecting.reflect(context, context.open_days(context.today))

    return await draft.commit("Reflect", work)


async def daily(draft: PassDraft, through: dt.date) -> the_daily.Daily:
    outcome = await draft.commit(
        f"Daily: {through}", lambda context, prose: the_daily.daily(context, prose, through)
    )
    # They are kept a while, so that reverting a pass loses no count.
    await draft.bot.uses.drop_before(through - _LOOKS_BACK)
    return outcome


async def weekly(draft: PassDraft, last: dt.date) -> tuple[reviews.Week, list[Pattern]]:
    bot = draft.bot
    situation = await look(
        bot.vault, bot.owner, bot.clock.now(), bot.database, [last - _LOOKS_BACK]
    )
    rhythms = await asyncio.to_thread(find_patterns, replace(situation, vault=draft.vault))
    findings = await _examine(draft, CURATORS, situation.today)

    def work(context: PassContext, prose: Prose) -> tuple[reviews.Week, list[Pattern]]:
        week = reviews.weekly(context, prose, last)
        context.vault.write(week.chart, chart_of(week))
        new = keep_patterns(context.vault, rhythms, context.today)
        keep_indexes(context.vault, read_usage(context.vault).levels)
        for found in findings:
            hand_in(context.vault, found, context.today)
        return week, new

    return await draft.commit(f"Weekly: {last}", work)


async def monthly(draft: PassDraft, last: dt.date) -> reviews.Month:
    return await draft.commit(
        f"Monthly: {last:%Y-%m}", lambda context, prose: reviews.monthly(context, prose, last)
    )


async def dream(draft: PassDraft, curators: Sequence[Curator]) -> list[Proposal]:
    # A rehearsed vault can be ahead of the machine's clock.
    today = max([draft.bot.now.date(), *list(logs_by_day(draft.bot.vault))[-1:]])
    findings = await _examine(draft, curators, today)

    def work(context: PassContext, _prose: Prose) -> list[Proposal]:
        return [one for found in findings for one in hand_in(context.vault, found, today)]

    return await draft.commit(f"Dream: {', '.join(curators)}", work)


async def _examine(draft: PassDraft, curators: Sequence[Curator], today: dt.date) -> list[Findings]:
    bot = draft.bot
    sensed, span = Sensed(bot.database), (bot.now - _LOOKS_BACK, bot.now + _LOOKS_BACK)
    letters, events = await sensed.between(Letter, *span), await sensed.between(Event, *span)
    world = World(draft.vault, bot.owner, today, bot.encoder, letters, events)
    findings = [await asyncio.to_thread(examine, curator, world) for curator in curators]
    return [
        await _judged_by_the_model(draft, world, one) if one.curator == "rot" else one
        for one in findings
    ]


async def _judged_by_the_model(draft: PassDraft, world: World, findings: Findings) -> Findings:
    """It is asked only about what has been said since it was last asked."""
    bot = draft.bot
    said = [one.at for one in said_since(bot.vault, world.today - _LOOKS_BACK)]
    state = f"{world.today} {said[-1] if said else ''} {len(world.letters)}"
    before = await bot.marks.get(_JUDGED_THROUGH) or ""
    if bot.model is None or before[10:] == state[10:]:
        return findings
    from memory.curators.rot import judged

    is_past = before and before[:10] <= str(world.today)  # else the clock was ahead
    since = dt.date.fromisoformat(before[:10]) if is_past else None
    calls = (await bot.spend.used()).calls
    more = await judged(world, bot.mind, draft.scene, since, findings.proposals)
    draft.model_calls += max((await bot.spend.used()).calls - calls, 0)
    await bot.marks.set(_JUDGED_THROUGH, state)
    return replace(findings, proposals=[*findings.proposals, *borne_out(world, more)])
