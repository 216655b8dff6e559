"""The files that a new vault starts with, and the number of its format."""

from pathlib import Path

from memory.errors import StorageError
from memory.vault import layout
from memory.vault.document import Document
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.inherited import record_inherited

_TEMPLATES = Path(__file__).parent / "templates"
_FIRST_NOTES = ("AGENTS.md", "CLAUDE.md", layout.HEARTBEAT, layout.SOUL, layout.OWNER, layout.INBOX)


def is_founded(vault: Vault) -> bool:
    marker = vault.read(layout.FORMAT_FILE)
    if marker is None:
        return False
    number = marker.text.strip()
    if not number.isdecimal():
        raise StorageError(layout.FORMAT_FILE, f"it should hold the number {layout.FORMAT}")
    if int(number) > layout.FORMAT:
        raise StorageError(vault.root, "a newer jotkeep wrote this vault; upgrade to open it")
    return True


def template_of(path: str) -> Document:
    return Document(path, (_TEMPLATES / f"{Path(path).stem.lower()}.template.md").read_bytes())


def found(vault: Editor) -> None:
    """Add what is missing. Files that the owner already had are left alone."""
    vault.summary = "Start the vault"
    record_inherited(vault, vault.paths())
    for path in _FIRST_NOTES:
        vault.start(path, template_of(path).text, permanent=True)
    vault.start(layout.FORMAT_FILE, str(layout.FORMAT), permanent=True)
