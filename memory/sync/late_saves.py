"""Merging in what an editor wrote to a note's old file, after the bot had replaced it."""

from pathlib import Path

from memory.sync.merge.files import merge_file
from memory.vault.change import Edit
from memory.vault.markdown.document import Document
from memory.writer.displaced import Displaced, is_in_use
from memory.writer.files import Save, VaultFile
from memory.writer.overwrites import Overwrites


async def take_in(displaced: Displaced, root: Path, overwrites: Overwrites) -> None:
    """It is safe to do twice, so it needs no journal."""
    try:
        # In this order, a file that is no longer in use has been read whole.
        in_use, late = is_in_use(displaced.file), displaced.file.read_bytes()
    except FileNotFoundError:
        return displaced.drop()
    is_unfinished = not late or (in_use and displaced.seen.startswith(late))
    if late != displaced.seen and not is_unfinished:
        path, file = displaced.path, VaultFile(root, displaced.path)
        found = file.save()
        merged, _clashes = merge_file(path, displaced.seen, found.content, late) or (late, [])
        await overwrites.examine(path, Save(late))
        if merged != found.content:
            left = file.put(merged)
            # An editor that has read the note meanwhile does not have these lines.
            await overwrites.follow(path, _additions(path, found.content, merged), found, left)
        displaced.remember(late)
    return None if in_use else displaced.drop()


def _additions(path: str, before: bytes | None, after: bytes | None) -> list[Edit]:
    known = set(Document(path, before or b"").lines)
    lines = [line for line in Document(path, after or b"").lines if line.strip()]
    return [
        Edit(path=path, after=line, follows=above, line=number, derived=True)
        for number, (above, line) in enumerate(zip(["", *lines], lines, strict=False))
        if line not in known
    ]
