"""The files that a new vault starts with, and the number of its format."""

from pathlib import Path

from memory.errors import StorageError
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.inherited import record_inherited
from memory.vault.markdown.document import Document

_TEMPLATES = Path(__file__).parent / "templates"
FIRST_NOTES = (*layout.INSTRUCTIONS, layout.SOUL, layout.OWNER, layout.INBOX)


def is_created(vault: Vault) -> bool:
    marker = vault.read(layout.FORMAT_FILE)
    if marker is None:
        return False
    number = marker.text.strip()
    if not number.isdecimal():
        raise StorageError(layout.FORMAT_FILE, f"it should hold the number {layout.FORMAT}")
    if int(number) > layout.FORMAT:
        raise StorageError(vault.root, "a newer jotkeep wrote this vault; upgrade to open it")
    return True


def is_untouched(vault: Vault) -> bool:
    """Whether it holds only the first notes, unchanged."""
    files = (file.relative_to(vault.root) for file in vault.root.rglob("*") if not file.is_dir())
    held = {file.as_posix() for file in files if file.parts[0] != ".git"}
    return held - {layout.INHERITED_FILE} == {*FIRST_NOTES, layout.FORMAT_FILE} and all(
        note.text.strip() == template_of(note.path).text.strip()
        for note in vault.documents([*FIRST_NOTES])
    )


def template_of(path: str) -> Document:
    return Document(path, (_TEMPLATES / f"{Path(path).stem.lower()}.template.md").read_bytes())


def create(vault: Editor) -> None:
    """Add what is missing. Files that the owner already had are left alone."""
    vault.summary = "Start the vault"
    record_inherited(vault, vault.paths())
    for path in FIRST_NOTES:
        vault.start(path, template_of(path).text, permanent=True)
    vault.start(layout.FORMAT_FILE, str(layout.FORMAT), permanent=True)
