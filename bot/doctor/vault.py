"""The vault as files: that they are there, and can be read and written."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bot.doctor import lines
from bot.doctor.finding import Finding, Fix
from bot.doctor.history import age_of, last_version
from bot.doctor.home import nearest, open_writer
from bot.settings import Settings
from memory.errors import StorageError
from memory.plurals import counted
from memory.vault import inherited, layout, new_vault
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.writer.files import STAGED_SUFFIX

_ALLOW_WRITING = "Allow writing: chmod u+w, or chmod -R u+w on the whole vault."
_STAGED_SECONDS = 60  # a younger one may be a running bot's
_finding = partial(Finding, "vault")


def files(settings: Settings) -> Iterator[Finding]:
    root = settings.vault
    if not root.exists():
        yield _absent(settings)
        return
    vault = Vault(root)
    try:
        is_founded = new_vault.is_founded(vault)
    except StorageError as error:
        if "newer" in error.cause:
            yield _finding("problem", "A newer jotkeep wrote this vault.", "Upgrade jotkeep.")
        else:
            advice = f"Restore it: `git checkout -- {layout.FORMAT_FILE}` in the vault."
            yield _finding("problem", f"{error.cause}.", advice, path=layout.FORMAT_FILE)
        return
    if is_founded or inherited.is_recorded(vault):
        found = list(_missing(settings))
    else:
        text = f"{root} is not in use yet."
        found = [_finding("note", text, "The first start adds a few notes, and rewrites none.")]
    found += _walked(settings)
    paths = vault.paths()
    for path in paths:
        found += _note(vault, path)
    for copy, original in vault.conflicts.items():
        advice = "Take from it what you need and delete it, or rename it if it is a note."
        text = f"it is a conflict copy of {original}, and is not used."
        found.append(_finding("problem", text, advice, path=copy))
    found += lines.unfollowed(vault, settings.defaults)
    if all(one.state != "problem" for one in found):
        yield _finding("ok", f"{counted(len(paths), 'note')} in {root}, all readable.")
    yield from found


def _absent(settings: Settings) -> Finding:
    root = settings.vault
    if not os.access(nearest(root), os.W_OK) or not nearest(root).is_dir():
        return _finding("problem", f"{root} cannot be made.", "Check JOTKEEP_VAULT.")
    if (settings.home / "locks").exists():  # the bot has been started
        advice = "Check JOTKEEP_VAULT, and that its disk is mounted. A start would make it empty."
        return _finding("problem", f"{root} is missing.", advice)
    return _finding("ok", f"The first start will make {root}.")


def _missing(settings: Settings) -> Iterator[Finding]:
    async def restore(path: str, content: bytes) -> None:
        async with open_writer(settings) as writer:
            async with writer.changing() as vault:
                vault.summary = f"Restore {path}"
                if vault.read(path) is None:
                    vault.write(path, content)
            await writer.catch_up()

    # A founding that is never written shows what a new vault holds.
    new = Editor(Vault(Path(os.devnull)))
    new_vault.found(new)
    for note in new.documents(list(new.originals)):
        is_first = note.path.endswith(".md") and not layout.within(note.path, layout.SKILLS)
        is_needed = is_first or note.path == layout.FORMAT_FILE
        if is_needed and _is_gone(settings.vault / note.path):
            kept = last_version(settings.vault, note.path)
            advice = "Restore it from git." if kept else "Start a new one."
            done = f"Restored {note.path} from git." if kept else f"Started a new {note.path}."
            fix = Fix(done, partial(restore, note.path, kept or note.content))
            yield _finding("problem", "it is missing.", advice, fix, note.path)


def _is_gone(file: Path) -> bool:
    """One in a closed folder is not."""
    try:
        file.lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return False


def _walked(settings: Settings) -> Iterator[Finding]:
    """What the vault's own listing passes over: closed folders and hidden files."""

    async def remove(file: Path) -> None:
        # Taking the writer's lock first finishes any change that still needs the file.
        async with open_writer(settings) as writer, writer.changing():
            file.unlink(missing_ok=True)

    def problem(file: Path, text: str, advice: str, fix: Fix | None = None) -> Finding:
        return _finding("problem", text, advice, fix, str(file.relative_to(settings.vault)))

    errors: list[OSError] = []
    for folder, folders, names in os.walk(settings.vault, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        if _is_read_only(Path(folder)):
            yield problem(Path(folder), "the folder is read-only.", _ALLOW_WRITING)
        for file in (Path(folder, name) for name in names if name.endswith(STAGED_SUFFIX)):
            if file.name.startswith(".") and age_of(file) >= _STAGED_SECONDS:
                fix = Fix(f"Cleared {file.relative_to(settings.vault)}.", partial(remove, file))
                yield problem(file, "a crash left this staged copy.", "It can be deleted.", fix)
    for error in errors:
        yield problem(Path(error.filename), "the folder cannot be read.", "Allow it: chmod u+rwx.")


def _note(vault: Vault, path: str) -> Iterator[Finding]:
    problem, file = partial(_finding, "problem", path=path), vault.root / path
    try:
        if not file.is_file():  # reading a pipe would never end
            if os.path.lexists(file):
                yield problem("it cannot be read: it leads to no file.", "Mend or remove it.")
            return
        note = vault.read(path)
    except (StorageError, OSError) as error:
        cause = error.cause if isinstance(error, StorageError) else "permission denied"
        advice = "Split it." if "larger" in cause else "Allow reading: chmod u+rw."
        yield problem(f"it cannot be read: {cause}.", advice)
        return
    if note is None:
        return
    if _is_read_only(file):
        yield problem("it is read-only, so nothing can be filed in it.", _ALLOW_WRITING)
    yield from lines.broken(note)


def _is_read_only(file: Path) -> bool:
    return not (os.access(file, os.W_OK) and file.stat().st_mode & 0o222)
