"""The job that digests documents, whether they were sent or dropped into the vault."""

import asyncio
import hashlib
import logging
import os
from pathlib import Path, PurePosixPath

from bot.wiring import Bot
from memory import files
from memory.documents import SUFFIXES, UnreadableError, is_document, text_of
from memory.log import log_deed
from memory.vault import layout
from memory.vault.conflicts import is_marked
from memory.vault.markdown.encoding import readable
from mind.endpoint.failure import ModelError
from mind.interface import Trouble
from mind.media.descriptions import Digester

log = logging.getLogger(__name__)

_MOST_IN_A_RUN = 3
_MOST_ATTEMPTS = 3
# Other troubles are the service's, cost nothing, and pass.
_MAY_BE_THE_DOCUMENT = (
    Trouble.NONSENSE,
    Trouble.UNFINISHED,
    Trouble.TIMEOUT,
    Trouble.REFUSED,
    Trouble.FORBIDDEN,
)


async def digest_new_documents(bot: Bot) -> None:
    digester, looked_at = bot.perception.digester, 0
    for path, stamp in (await asyncio.to_thread(_documents, bot.vault.root)).items():
        # Setting up a model makes every document new.
        mark, state = f"document:{path}", f"{stamp}:{digester is not None}"
        if await bot.marks.get(mark) == state:
            continue
        # A document that is being worked on would otherwise cost a call at every run.
        if await bot.marks.get(f"document-digested:{path}") == str(bot.now.date()):
            continue
        # A folder full of documents must leave tokens for the owner's messages.
        is_short = digester is not None and await bot.spend.tokens_left() <= bot.spend.cap // 2
        if is_short or looked_at == _MOST_IN_A_RUN:
            return
        looked_at += 1
        try:
            await _read_document(bot, path, digester)
        except OSError as error:
            log.warning("A document could not be opened: %s", error.strerror)
        except ModelError as error:
            log.warning("The model did not digest a document: %s", error.trouble)
            if error.trouble not in _MAY_BE_THE_DOCUMENT:
                return
            if await _count_attempt(bot, path) < _MOST_ATTEMPTS:
                continue
        await bot.marks.set(mark, state)
        await bot.marks.clear(f"document-attempts:{path}")


async def _read_document(bot: Bot, path: str, digester: Digester | None) -> None:
    file = bot.vault.root / path
    fingerprint = await asyncio.to_thread(_fingerprint, file)
    if same := [one for one in files.sources(bot.vault) if one.fingerprint == fingerprint]:
        if not (bot.vault.root / same[0].path).exists():
            async with bot.committing() as vault:
                files.follow_move(vault, same[0], path)
                vault.summary = f"Follow a moved document: {same[0].entry.path}"
        return
    try:
        text = await asyncio.to_thread(text_of, file)
    except UnreadableError as error:
        await _log_unreadable(bot, path, error)
    else:
        if digester:
            await _digest(bot, path, fingerprint, text, digester)


async def _digest(bot: Bot, path: str, fingerprint: str, text: str, digester: Digester) -> None:
    name, language = PurePosixPath(path).name, bot.owner.locale.partition("_")[0]
    digest = await digester.digest(name, bot.masked(text), language)
    remark = "only its start and end were read" if digest.is_partial else ""
    async with bot.committing() as vault:
        today = bot.now.date()
        entry = files.write_digest(vault, path, fingerprint, digest.lines, today, remark)
        log_deed(vault, bot.now, "digested", entry.target)
        vault.summary = f"Digest: {entry.path}"
        await bot.marks.set(f"document-digested:{path}", str(today))


async def _log_unreadable(bot: Bot, path: str, error: UnreadableError) -> None:
    async with bot.committing() as vault:
        if await bot.marks.update(f"document-unreadable:{path}", error.reason):
            log_deed(vault, bot.now, f"could not read ({error.reason})", path)
            vault.summary = "Log an unreadable document"


async def _count_attempt(bot: Bot, path: str) -> int:
    attempts = int(await bot.marks.get(f"document-attempts:{path}") or 0) + 1
    await bot.marks.set(f"document-attempts:{path}", str(attempts))
    return attempts


def _documents(root: Path) -> dict[str, str]:
    """The path of each, newest first, with a stamp that changes when it does."""
    found = {}
    for folder, below, names in os.walk(root / layout.DESK):
        below[:] = [name for name in below if not name.startswith(".")]
        for file in (Path(folder, name) for name in names):
            path = file.relative_to(root).as_posix()
            if _is_to_be_digested(path) and file.is_file():
                found[path] = file.stat()
    newest_first = sorted(found.items(), key=lambda pair: -pair[1].st_mtime_ns)
    return {path: f"{status.st_size}:{status.st_mtime_ns}" for path, status in newest_first}


def _is_to_be_digested(path: str) -> bool:
    if layout.within(path, layout.SECRETS):
        return False
    # Word keeps a "~$" file beside each document that is open.
    if (
        PurePosixPath(path).name.startswith((".", "~$"))
        or readable(path) != path
        or is_marked(path)
    ):
        return False
    # Anywhere else, markdown is the owner's own notes.
    return (
        is_document(path) if layout.within(path, layout.FILES) else path.lower().endswith(SUFFIXES)
    )


def _fingerprint(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()[:16]
