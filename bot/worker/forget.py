"""The rest of a Forget, once the vault is written: the home's own files, then git's history."""

import logging
import shutil
import time
from contextlib import suppress
from pathlib import Path

from bot.wiring import Bot
from handlers.answers.forget import history_not_rewritten
from handlers.wording.language import speaking
from memory.forget.rewrite import rewrite_history
from memory.forget.state import PENDING, order_rewrite, scrub_state, waiting_rewrites
from memory.forget.traces import Traces
from memory.state.database import DAMAGED
from memory.writer.history import HistoryError, Obstacle
from memory.writer.writer import HELD_BY_A_MERGE

log = logging.getLogger(__name__)

LETTERS_KEPT = "mail:kept"  # a mark: how many letters there were when they were last filed
_FAILED_AT, _TOLD = "forgetting:failed", "told:forgetting"
_RETRY_SECONDS = 600
_ARRIVING_SECONDS = 3600  # a file is spooled before its message is stored


async def finish_forgetting(bot: Bot) -> None:
    pending = await bot.marks.get(PENDING)
    if pending is None or await bot.writer.journal.count("planned"):
        return
    if await bot.marks.get(HELD_BY_A_MERGE):  # were it aborted, the journal would be needed
        return
    traces, home = Traces.model_validate_json(pending), bot.settings.home
    order_rewrite(bot.vault.root, traces)
    await bot.writer.drop_copies(traces.are_in_a_note)
    bot.secrets.forget(traces.are_mentioned_in)
    await bot.search.purge()
    shutil.rmtree(bot.dependencies.exports, ignore_errors=True)
    _scrub_typed_lines(home / "history", traces)
    for file in home.glob(f"{DAMAGED}*"):
        file.unlink(missing_ok=True)
    async with bot.database.transaction():
        needed = await bot.inbox.spooled()
        await scrub_state(bot.database, traces)
        _sweep_spool(home / "spool", needed, await bot.inbox.spooled())
        if await bot.marks.get(LETTERS_KEPT):  # their number no longer shows what is new
            await bot.marks.set(LETTERS_KEPT, "unknown")
        if await bot.marks.get(PENDING) == pending:  # else another Forget has joined it
            await bot.marks.clear(PENDING)
    await bot.database.value("PRAGMA wal_checkpoint(TRUNCATE)")


async def forget_in_history(bot: Bot, channel: str | None = None) -> None:
    """It may be slow, but holds the writer's lock only briefly. `channel` hears of a failure."""
    if not waiting_rewrites(bot.vault.root):
        return
    if (
        abs(bot.clock.now().timestamp() - float(await bot.marks.get(_FAILED_AT) or 0))
        < _RETRY_SECONDS
    ):
        return
    try:
        await bot.database.value("PRAGMA wal_checkpoint(TRUNCATE)")  # in case a kill came before it
        async with bot.lock("sync"):
            await rewrite_history(bot.vault.root, bot.writer.journal, bot.lock("writer"))
    except (HistoryError, OSError) as error:
        if isinstance(error, HistoryError) and error.obstacle is not Obstacle.FAILED:
            return  # it passes, and costs nothing to try again
        log.warning("Forget could not rewrite the vault's history: %s", error)
        async with bot.database.transaction():
            await bot.marks.set(_FAILED_AT, str(bot.clock.now().timestamp()))
            if channel and await bot.marks.update(_TOLD, "yes"):
                with speaking(bot.owner.locale):
                    await bot.tell(channel, [history_not_rewritten(str(error))])
    else:
        await bot.marks.update(_TOLD, None)


def _scrub_typed_lines(history: Path, traces: Traces) -> None:
    """The terminal chat keeps each typed line after a plus sign."""
    if history.is_file():
        lines = history.read_text(encoding="utf-8", errors="replace").splitlines(keepends=True)
        kept = (line for line in lines if not traces.are_mentioned_in(line.removeprefix("+")))
        history.write_text("".join(kept), encoding="utf-8")


def _sweep_spool(spool: Path, needed_before: set[Path], needed: set[Path]) -> None:
    """Of the files of forgotten messages, and of any that a crash left without a message."""
    for file in set(spool.glob("*")) - needed:
        with suppress(FileNotFoundError):
            if file in needed_before or time.time() - file.stat().st_mtime > _ARRIVING_SECONDS:
                file.unlink()
