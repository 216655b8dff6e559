"""What the bot has made in a vault that other users can enter, and has left open to them."""

import stat
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bot.doctor.finding import Finding, Fix
from bot.doctor.history import added_by_hand
from bot.settings import Settings
from memory.plurals import counted
from memory.vault import inherited, layout, new_vault
from memory.vault.folder import Vault

_OTHERS = stat.S_IRWXG | stat.S_IRWXO
_FILES = (*new_vault.FIRST_NOTES, layout.FORMAT_FILE, layout.INHERITED_FILE)
_FOLDERS = (layout.LOGS, layout.DESK, layout.BRAIN)


def left_open(settings: Settings) -> Iterator[Finding]:
    vault = Vault(settings.vault)
    is_shut_in = vault.root.is_relative_to(settings.home) and not _is_open(settings.home)
    if is_shut_in or not (_is_open(vault.root) and inherited.is_recorded(vault)):
        return
    if exposed := list(filter(_is_open, _made_by_the_bot(vault))):
        names = ", ".join(str(path.relative_to(vault.root)) for path in exposed[:3])
        yield Finding(
            "permissions",
            "problem",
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
