"""Every entry that has been filed."""

from memory.notes.destinations import is_listing, is_pointer
from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry

_NOT_FILED = ("AGENTS.md", "CLAUDE.md", layout.HEARTBEAT, layout.CORRECTIONS)
_NOT_FILED_IN = (layout.LOGS, layout.FILES, layout.SKILLS)


def filed_entries(vault: Vault) -> list[Entry]:
    """Everything but the logs, the bot's own manuals and skills, and files that others wrote."""
    paths = [
        path
        for path in vault.paths()
        if path not in _NOT_FILED and not layout.within(path, *_NOT_FILED_IN)
    ]
    entries = (entry for note in vault.documents(paths) for entry in note.entries)
    own = (entry for entry in entries if not (is_pointer(entry) or is_listing(entry)))
    return [entry for entry in own if entry.body[-1:] != ":"]
