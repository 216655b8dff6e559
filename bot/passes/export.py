"""/export: the file is made in the home, and is there until the next one or a Forget."""

import asyncio
import shutil
from pathlib import Path

from bot.wiring import Bot
from handlers.conversation.buttons import Run
from handlers.conversation.reply import Reply, answer, button
from handlers.wording.language import _, ngettext
from memory.errors import StorageError
from memory.vault.folder import Vault

_MOST_BYTES = 50 * 1000 * 1000  # that Telegram takes from a bot


async def export(bot: Bot, *, as_zip: bool) -> Reply:
    from memory.transfer.exporter import write_markdown, write_zip

    folder, today, vault = _folder(bot), bot.now.date(), Vault(bot.vault.root)
    file = folder / f"jotkeep-{today}.{'zip' if as_zip else 'md'}"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        for earlier in folder.glob(f"*{file.suffix}"):
            earlier.unlink()
    except OSError as error:
        raise StorageError.of(folder, error) from error
    if as_zip:
        count = await asyncio.to_thread(write_zip, vault, file)
        reply = answer(
            ngettext("The vault as a zip: 1 file.", "The vault as a zip: {count} files.", count)
        )
    else:
        count = await asyncio.to_thread(write_markdown, vault, file, today)
        text = ngettext("All I know, from 1 note.", "All I know, from {count} notes.", count)
        reply = answer(text, button("Zip", Run(chore="zip")))
    if file.stat().st_size > _MOST_BYTES:
        return answer(_("It is over the 50 MB that I can send. It is in {path}.").format(path=file))
    return reply.model_copy(update={"file": str(file)})


def drop_exports(bot: Bot) -> None:
    shutil.rmtree(_folder(bot), ignore_errors=True)


def _folder(bot: Bot) -> Path:
    return bot.dependencies.exports
