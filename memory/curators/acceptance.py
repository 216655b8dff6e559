"""Carries out a proposal that the owner has accepted, perhaps in their own words."""

import datetime as dt
import json
import re

from memory.curators import past
from memory.cycles.archive import archive
from memory.cycles.indexes import keep_indexes
from memory.cycles.usage import read_usage
from memory.notes.destinations import pointers_to
from memory.notes.graph import move_notes
from memory.notes.people import close_threads
from memory.proposals.docket import target_of
from memory.proposals.proposal import Check, Proposal
from memory.tasks.task import read_task
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.entry import CHECKBOX, Entry
from memory.vault.markdown.text import escape_line, escape_page, escape_task
from mind.times.written import day_in

_HEADER_FIELD = re.compile(r"([a-z_]+:) ")
_LABEL = re.compile(r"\|(?!Superseded: )")


def reworded(proposal: Proposal, words: str) -> Proposal:
    """With the owner's words in place of the curator's, and all that frames them kept.

    Those that mend rot are news, so they lose the old date, and `carry_out` gives them the day's.
    """
    model = Entry(proposal.path, proposal.proposed or proposal.current)
    if not proposal.current and "\n" in proposal.proposed:  # a new note keeps its headings
        above = proposal.proposed[: proposal.proposed.rfind("\n#")]
        heading = proposal.proposed[len(above) :].lstrip("\n").partition("\n")[0]
        line = f"{above}\n{heading}\n\n{escape_page(words)}"
    elif box := CHECKBOX.match(model.body):
        fields = model.body[box.end() :].removeprefix(model.headline)
        line = f"{model.bullet}{box[0]}{escape_task(words)}{fields}"
    elif (mark := _mark_of_a_decision(proposal)) is not None:
        by_these = past.superseded_on(mark["day"], f"“{escape_line(words)}”")
        return proposal.model_copy(update={"proposed": model.markdown.replace(mark[0], by_these)})
    elif (field := _HEADER_FIELD.match(model.markdown)) and not words.lower().startswith(field[1]):
        is_bare = re.fullmatch(r"\w[\w ]*", words)
        line = field[0] + (words if is_bare else json.dumps(words, ensure_ascii=False))
    else:
        line = f"{model.bullet}{'' if proposal.is_rot else model.stamp}{escape_line(words)}"
    ending = f" ^{model.id}" if model.id else ""
    return proposal.model_copy(update={"action": "modify", "proposed": line + ending})


def carry_out(vault: Editor, proposal: Proposal, today: dt.date) -> Entry | None:
    """Returns the changed line, if there is one. The caller has checked that it still fits."""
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
        if proposal.is_rot:
            return _mend_rot(vault, target, proposal, today)
        return vault.replace_line(target, proposal.proposed)
    elif target:
        vault.remove(target)
    elif vault.read(proposal.path) is None:
        vault.start(proposal.path, proposal.proposed)
    elif proposal.adds_to_an_index:
        vault.add_line(proposal.path, proposal.proposed, section=proposal.section)
    else:
        body = Entry(proposal.path, proposal.proposed).body
        return vault.add(proposal.path, body, section=proposal.section)
    return None


def _mark_of_a_decision(proposal: Proposal) -> re.Match[str] | None:
    """A decision keeps its words, so the owner's can only say what has superseded it."""
    marks = past.OVER.finditer(proposal.proposed if proposal.is_rot else "")
    return next((one for one in marks if " by " in one[0] and one[0] not in proposal.current), None)


def _mend_rot(vault: Editor, target: Entry, proposal: Proposal, today: dt.date) -> Entry:
    line = proposal.proposed
    (note,) = vault.documents([target.path])
    was_dated = target.stamp or (target.bullet and day_in(note.section_of(target.line)))
    new = Entry(target.path, line)
    has_old_words = past.tells_of_its_past(line) or past.PASSED in line
    if was_dated and not (new.stamp or has_old_words or CHECKBOX.match(new.body)):
        line = past.stamped(line, today)
    entry = vault.replace_line(target, line)
    if task := read_task(entry):
        if not task.is_open:
            close_threads(vault, task, today)
    elif proposal.check is not Check.PASSED_DATE:
        for pointer in pointers_to(vault, entry):  # each repeats the old words as its label
            with vault.marking("derived"):
                vault.replace_line(pointer, _LABEL.sub("|Superseded: ", pointer.markdown))
    return entry
