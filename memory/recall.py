"""Finding filed entries by their words."""

from memory.notes.filing import is_pointer
from memory.vault import layout
from memory.vault.entry import Entry
from memory.vault.folder import Vault
from memory.words import terms

_INSTRUCTIONS = ("AGENTS.md", "CLAUDE.md", layout.HEARTBEAT)


def filed_entries(vault: Vault) -> list[Entry]:
    """Everything but the logs, the bot's own manuals and files that others wrote."""
    paths = [
        path
        for path in vault.paths()
        if path not in _INSTRUCTIONS and not layout.within(path, layout.LOGS, layout.FILES)
    ]
    entries = (entry for note in vault.documents(paths) for entry in note.entries)
    return [entry for entry in entries if not is_pointer(entry) and entry.body[-1:] != ":"]


def look_up(vault: Vault, question: str, most: int = 5) -> list[Entry]:
    """The entries that hold at least half of a question's words: the best, then newest, first."""
    wanted = terms(question)
    scored = [(len(wanted & terms(entry.text)), entry) for entry in filed_entries(vault)]
    found = [pair for pair in scored if pair[0] and pair[0] * 2 >= len(wanted)]
    found.sort(key=lambda pair: (pair[0], str(pair[1].date or ""), pair[1].line), reverse=True)
    return [entry for _, entry in found[:most]]
