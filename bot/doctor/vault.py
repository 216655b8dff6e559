"""The vault: its files, the lines that the bot cannot follow, and who else can read it."""

import os
import stat
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bot.doctor.finding import Finding, Fix, Note, Ok, Problem
from bot.doctor.history import added_by_hand, age_of, last_version
from bot.doctor.home import nearest, open_writer
from bot.home import LOCKS
from bot.settings import Settings
from heartbeat.hours import read_hours
from memory.errors import StorageError
from memory.owner import Defaults, read_owner
from memory.plurals import counted
from memory.rules.corrections import corrections
from memory.rules.rulebook import Rulebook
from memory.tasks.lookup import open_tasks
from memory.vault import inherited, layout, new_vault
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.writer.files import STAGED_SUFFIX
from mind.rules.instructions import LONGEST_RULE

_ALLOW_WRITING = "Allow writing: chmod u+w, or chmod -R u+w on the whole vault."
_LONGEST_QUOTE = 80
_STAGED_SECONDS = 60  # a younger one may be a running bot's


_OTHERS = stat.S_IRWXG | stat.S_IRWXO
_FILES = (*new_vault.FIRST_NOTES, layout.FORMAT_FILE, layout.INHERITED_FILE)
_FOLDERS = (layout.LOGS, layout.DESK, layout.BRAIN)


def files(settings: Settings) -> Iterator[Finding]:
    root = settings.vault
    if not root.exists():
        yield _absent(settings)
        return
    vault = Vault(root)
    try:
        is_created = new_vault.is_created(vault)
    except StorageError as error:
        if "newer" in error.cause:
            yield Problem("A newer jotkeep wrote this vault.", "Upgrade jotkeep.")
        else:
            advice = f"Restore it: `git checkout -- {layout.FORMAT_FILE}` in the vault."
            yield Problem(f"{error.cause}.", advice, path=layout.FORMAT_FILE)
        return
    if is_created or inherited.is_recorded(vault):
        found = list(_missing(settings))
    else:
        text = f"{root} is not in use yet."
        found = [Note(text, "The first start adds a few notes, and rewrites none.")]
    found += _walked(settings)
    paths = vault.paths()
    for path in paths:
        found += _note(vault, path)
    for copy, original in vault.conflicts.items():
        advice = "Take from it what you need and delete it, or rename it if it is a note."
        text = f"it is a conflict copy of {original}, and is not used."
        found.append(Problem(text, advice, path=copy))
    found += _unfollowed(vault, settings.defaults)
    if not any(isinstance(one, Problem) for one in found):
        yield Ok(f"{counted(len(paths), 'note')} in {root}, all readable.")
    yield from found


def _absent(settings: Settings) -> Finding:
    root = settings.vault
    if not os.access(nearest(root), os.W_OK) or not nearest(root).is_dir():
        return Problem(f"{root} cannot be made.", "Check JOTKEEP_VAULT.")
    if (settings.home / LOCKS).exists():  # the bot has been started
        advice = "Check JOTKEEP_VAULT, and that its disk is mounted. A start would make it empty."
        return Problem(f"{root} is missing.", advice)
    return Ok(f"The first start will make {root}.")


def _missing(settings: Settings) -> Iterator[Finding]:
    async def restore(path: str, content: bytes) -> None:
        async with open_writer(settings) as writer:
            async with writer.changing() as vault:
                vault.summary = f"Restore {path}"
                if vault.read(path) is None:
                    vault.write(path, content)
            await writer.catch_up()

    # A draft that is never written shows what a new vault holds.
    new = Editor(Vault(Path(os.devnull)))
    new_vault.create(new)
    for note in new.documents(list(new.originals)):
        is_first = note.path.endswith(".md") and not layout.within(note.path, layout.SKILLS)
        is_needed = is_first or note.path == layout.FORMAT_FILE
        if is_needed and _is_gone(settings.vault / note.path):
            kept = last_version(settings.vault, note.path)
            advice = "Restore it from git." if kept else "Start a new one."
            done = f"Restored {note.path} from git." if kept else f"Started a new {note.path}."
            fix = Fix(done, partial(restore, note.path, kept or note.content))
            yield Problem("it is missing.", advice, fix, note.path)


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
        return Problem(text, advice, fix, str(file.relative_to(settings.vault)))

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
    problem, file = partial(Problem, path=path), vault.root / path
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
    yield from _broken(note)


def _is_read_only(file: Path) -> bool:
    return not (os.access(file, os.W_OK) and file.stat().st_mode & 0o222)


def _broken(note: Document) -> Iterator[Finding]:
    if b"\0" in note.content and "\0" in note.text:
        advice = "Restore it from git, or give it another ending than .md."
        yield Problem("it is not text.", advice, path=note.path)
        return
    if note.header is None:
        advice = "Mend the lines between the two ---. A value with a colon in it needs quotes."
        yield Problem("its header is not valid YAML.", advice, None, note.path, 1)
    # Markers in a code block are someone's notes about git.
    opened = None
    for number, line in note.prose() if "<<<<<<<" in note.text else ():
        if line.startswith("<<<<<<<"):
            opened = number + 1
        elif line.startswith(">>>>>>>") and opened:
            text = "it holds the markers of a merge conflict."
            advice = "Keep the lines that you want, and delete <<<<<<<, ======= and >>>>>>>."
            yield Problem(text, advice, None, note.path, opened)
            opened = None


def _unfollowed(vault: Vault, defaults: Defaults) -> Iterator[Finding]:
    for task in open_tasks(vault):
        if task.unreadable:
            advice = "Write ⏰ 2027-01-05 15:00, 📅 2027-01-05 or 🔁 every week."
            yield _at(
                task.entry, f"{_quoted(task.unreadable)} cannot be read in this task.", advice
            )
    for entry in read_owner(vault, defaults).unreadable:
        advice = (
            "Write Time zone: Europe/Madrid, Locale: es_ES, or Away: Asia/Tokyo until 2027-01-20."
        )
        yield _at(entry, f"{_quoted(entry.text)} cannot be followed.", advice)
    for entry in read_hours(vault).unreadable:
        advice = "Write 08:00, 22:00-08:00, 30 minutes, Sunday 18:00, a number or off, as it fits."
        yield _at(entry, f"{_quoted(entry.text)} cannot be followed: the default holds.", advice)
    for rule in Rulebook(vault).malformed:
        fault = f"{_quoted(rule.part)} is not known" if rule.part else "it is empty or too long"
        advice = f"One plain sentence of up to {LONGEST_RULE} characters is enough for a rule."
        yield _at(rule.entry, f"this rule is skipped: {fault}.", advice)
    for correction in corrections(vault):
        if correction.entry and not correction.wanted:
            advice = "Add “· Wanted:” and what should have been done."
            yield _at(correction.entry, "this correction is skipped: it has no “Wanted:”.", advice)


def _quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text[:_LONGEST_QUOTE]}{'…' * (len(text) > _LONGEST_QUOTE)}”"


def _at(entry: Entry, text: str, advice: str) -> Finding:
    return Problem(text, advice, path=entry.path, line=entry.line + 1)


def left_open(settings: Settings) -> Iterator[Finding]:
    vault = Vault(settings.vault)
    is_shut_in = vault.root.is_relative_to(settings.home) and not _is_open(settings.home)
    if is_shut_in or not (_is_open(vault.root) and inherited.is_recorded(vault)):
        return
    if exposed := list(filter(_is_open, _made_by_the_bot(vault))):
        names = ", ".join(str(path.relative_to(vault.root)) for path in exposed[:3])
        yield Problem(
            f"Other users can read {counted(len(exposed), 'path')} that jotkeep keeps in the "
            f"vault: {names}{', …' * (len(exposed) > 3)}",
            "Make them yours alone, with chmod go-rwx.",
            Fix(f"Made {counted(len(exposed), 'path')} yours alone.", partial(_shut, exposed)),
        )


def _made_by_the_bot(vault: Vault) -> list[Path]:
    """With the history, which holds it all. A folder with a file of the owner's is theirs."""
    root = vault.root
    below = [path for folder in _FOLDERS for path in (root / folder).rglob("*")]
    files = {*_FILES, *(path.relative_to(root).as_posix() for path in below if not path.is_dir())}
    own = inherited.inherited(vault) | added_by_hand(root)
    made = {
        root / path
        for path in files - own
        if path in _FILES
        or path.endswith(".md")
        or layout.within(path, layout.FILES, layout.WEEKLY)
    }
    folders = {folder for file in made for folder in file.parents}
    folders -= {folder for path in files & own for folder in (root / path).parents}
    inside = (path for path in made | folders if root.resolve() in path.resolve().parents)
    return [*sorted(inside), root / ".git"]


def _is_open(path: Path) -> bool:
    return path.exists() and bool(path.stat().st_mode & _OTHERS)


async def _shut(paths: list[Path]) -> None:
    for path in paths:
        path.chmod(stat.S_IMODE(path.stat().st_mode) & ~_OTHERS)
