"""Whether a proposal still fits its note, and carrying out one that the owner has accepted."""

import datetime as dt

from memory.curators.proposal import Proposal
from memory.cycles.archive import archive
from memory.notes.moving import move_notes
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.entry import Entry
from memory.vault.folder import Vault


def target_of(vault: Vault, proposal: Proposal) -> Entry | None:
    """The lines that it is about, exactly as they were, wherever in the note they now stand."""
    wanted = proposal.current.split("\n")
    for note in vault.documents([proposal.path] if proposal.current else []):
        starts = (at for at, line in enumerate(note.lines) if line == wanted[0])
        if same := [at for at in starts if note.lines[at : at + len(wanted)] == wanted]:
            line = min(same, key=lambda at: abs(at + 1 - proposal.line))
            return Entry(note.path, proposal.current, line)
    return None


def still_fits(vault: Vault, proposal: Proposal) -> bool:
    notes = vault.documents([proposal.path])
    if proposal.moves_to and vault.documents([proposal.moves_to]):
        return False
    if proposal.current:
        return target_of(vault, proposal) is not None
    if proposal.action != "modify" or proposal.moves_to:
        return bool(notes)
    if "\n" in proposal.proposed:  # a whole note
        return not notes
    return bool(notes) and proposal.proposed not in notes[0].lines


def carry_out(vault: Editor, proposal: Proposal, today: dt.date) -> Entry | None:
    """Gives the line as it now stands, if it was one that changed. The caller has seen it fit."""
    target = target_of(vault, proposal)
    if proposal.action == "archive":
        archive(vault, [proposal.path], today)
    elif proposal.action == "flag":
        return None
    elif proposal.moves_to:
        move_notes(vault, {proposal.path: proposal.moves_to})
    elif target and proposal.proposed:
        return vault.replace_line(target, proposal.proposed)
    elif target:
        vault.remove(target)
    elif vault.read(proposal.path) is None:
        vault.start(proposal.path, proposal.proposed)
    elif layout.is_index(proposal.path):
        vault.add_line(proposal.path, proposal.proposed, section=proposal.section)
    else:
        body = Entry(proposal.path, proposal.proposed).body
        return vault.add(proposal.path, body, section=proposal.section)
    return None
