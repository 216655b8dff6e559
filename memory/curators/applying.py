"""Whether a proposal still fits its note, and carrying out one that the owner has accepted."""

import datetime as dt
import json
import re

from memory.curators.proposal import Proposal
from memory.cycles.archive import archive
from memory.cycles.indexes import keep_indexes
from memory.cycles.visibility.usage import read_usage
from memory.notes.moving import move_notes
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.entry import CHECKBOX, Entry
from memory.vault.folder import Vault
from memory.vault.text import escape_line, escape_page, escape_task

_HEADER_FIELD = re.compile(r"([a-z_]+:) ")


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


def reworded(proposal: Proposal, words: str) -> Proposal:
    """With the owner's words in place of the curator's, and all that frames them kept."""
    model = Entry(proposal.path, proposal.proposed or proposal.current)
    if not proposal.current and "\n" in proposal.proposed:  # a new note keeps its headings
        above = proposal.proposed[: proposal.proposed.rfind("\n#")]
        heading = proposal.proposed[len(above) :].lstrip("\n").partition("\n")[0]
        line = f"{above}\n{heading}\n\n{escape_page(words)}"
    elif box := CHECKBOX.match(model.body):
        fields = model.body[box.end() :].removeprefix(model.headline)
        line = f"{model.bullet}{box[0]}{escape_task(words)}{fields}"
    elif (field := _HEADER_FIELD.match(model.markdown)) and not words.lower().startswith(field[1]):
        is_bare = re.fullmatch(r"\w[\w ]*", words)
        line = field[0] + (words if is_bare else json.dumps(words, ensure_ascii=False))
    else:
        line = f"{model.bullet}{model.stamp}{escape_line(words)}"
    ending = f" ^{model.id}" if model.id else ""
    return proposal.model_copy(update={"action": "modify", "proposed": line + ending})


def carry_out(vault: Editor, proposal: Proposal, today: dt.date) -> Entry | None:
    """Gives the line as it now stands, if it was one that changed. The caller has seen it fit."""
    target = target_of(vault, proposal)
    if proposal.action == "archive":
        archive(vault, [proposal.path], today)
        keep_indexes(
            vault, read_usage(vault).levels, around=[proposal.path, layout.archived(proposal.path)]
        )
    elif proposal.action == "flag":
        return None
    elif proposal.moves_to:
        move_notes(vault, {proposal.path: proposal.moves_to})
        keep_indexes(vault, read_usage(vault).levels, around=[proposal.path, proposal.moves_to])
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
