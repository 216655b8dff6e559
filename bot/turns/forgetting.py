"""The rest of a Forget, once the vault is written. A mark carries it across a crash."""

from pathlib import Path

from bot.caring.exporting import drop_exports
from bot.mail.keeping import keep_mail_anew
from bot.wiring import Bot
from memory.forgetting.erasing import Traces, scrub_state

PENDING = "forgetting"


async def finish_forgetting(bot: Bot) -> None:
    pending = await bot.marks.get(PENDING)
    if pending is None or await bot.writer.journal.count("planned"):
        return
    traces = Traces.model_validate_json(pending)
    await bot.search.purge()
    drop_exports(bot)
    _scrub_typed_lines(bot.settings.home / "history", traces)
    async with bot.database.transaction():
        await scrub_state(bot.database, traces)
        await keep_mail_anew(bot)
        await bot.marks.clear(PENDING)
    await bot.database.value("PRAGMA wal_checkpoint(TRUNCATE)")


async def begin_forgetting(bot: Bot, traces: Traces) -> None:
    if earlier := await bot.marks.get(PENDING):
        traces += Traces.model_validate_json(earlier)
    await bot.marks.set(PENDING, traces.model_dump_json())


def _scrub_typed_lines(history: Path, traces: Traces) -> None:
    """The terminal chat keeps each typed line after a plus sign."""
    if history.is_file():
        lines = history.read_text(encoding="utf-8", errors="replace").splitlines(keepends=True)
        kept = (line for line in lines if not traces.are_in(line.removeprefix("+")))
        history.write_text("".join(kept), encoding="utf-8")
