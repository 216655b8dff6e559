"""Undo, and taking back what an edited message had filed."""

from collections.abc import Sequence

from handlers.conversation.agent_calls import BY_AN_AGENT
from handlers.conversation.buttons import Leave, Undo
from handlers.conversation.reply import Reply, answer, button, gone, receipt
from handlers.turn import Turn
from handlers.wording.entries import and_more, describe, short, text_of
from handlers.wording.language import _
from memory.log import log_deed, reverse_deeds
from memory.rules.corrections import is_incident
from memory.vault import layout
from memory.vault.change import Edit
from memory.vault.editor import Clash, Editor
from memory.vault.markdown.entry import Entry
from memory.writer.journal import Journal, Record
from mind.plan import Snooze

_LINES_SHOWN = 8


async def undo(turn: Turn, action: Undo) -> Reply:
    journal, last = turn.using.journal, next((offer.reply for offer in turn.shown), None)
    if action.turn is None and last and last.draft and last.is_final:
        return answer(_("Mail that has been sent cannot be taken back."))
    record = await (journal.of_turn(action.turn) if action.turn else journal.last_undoable())
    if record is None or record.turn is None:
        return answer(_("There is nothing to undo."))
    if refusal := await _why_not(journal, record, action):
        return answer(refusal)
    edits = record.change.undoable
    # The owner may not know of what an agent did after their own last message.
    is_an_agents = record.change.summary.startswith(BY_AN_AGENT)
    if action.turn is None and (is_an_agents or (last and _awaits_an_answer(last))):
        return _confirm(turn, edits, Undo(turn=record.turn))
    if not action.force and (clashes := Editor(turn.vault).revert(edits)):
        return _ask_first(turn, clashes, action.model_copy(update={"turn": record.turn}))
    turn.vault.revert(edits, force=True)
    await journal.mark_undone(record.turn)
    if not (reverted := [edit for edit in turn.vault.edits if edit.reverting]):
        return answer(_("That is gone already, so there is nothing to undo."))
    lines, entries = account(turn, reverted)
    if _unlearn(turn):
        lines.append(_("That correction no longer counts."))
    turn.vault.summary = f"Undo “{record.change.summary}”"
    for entry in entries:
        log_deed(turn.vault, turn.now, "undid", entry.target, short(text_of(entry)))
    reverse_deeds(turn.vault, turn.now, record.change.edits)
    if action.redoing:
        await journal.mark_undone(action.redoing, undone=False)
        title, back = _("↪ Redone"), button("Undo", Undo(turn=action.redoing))
    else:
        title, back = _("↩ Undone"), button("Redo", Undo(turn=turn.number, redoing=record.turn))
    if record.change.copies and not action.redoing:
        lines.append(_("The file itself stays in {folder}.").format(folder=layout.FILES))
    return receipt("\n".join([title, *lines]), *entries, buttons=((back,),))


async def _why_not(journal: Journal, record: Record, action: Undo) -> str | None:
    if record.undone:
        return _("That has already been undone.")
    if not record.change.edits:
        return _("Part of that was forgotten, so it can no longer be undone.")
    # One version of a message is in force at a time, and this would bring back a second.
    named = action.redoing or action.turn
    later = await journal.of_later_versions(named) if named else []
    if any(edit.change.undoable and not edit.undone for edit in later):
        return _("That message has been edited since. Use Undo on its newest receipt.")
    return None


async def take_back(turn: Turn, earlier_turns: Sequence[int]) -> list[Clash]:
    """Unfiles what the last version of an edited message filed. What has changed since stays."""
    for number in reversed(earlier_turns):
        record = await turn.using.journal.of_turn(number)
        if record and not record.undone:
            own = [edit for edit in record.change.undoable if not edit.reverting]
            clashes = turn.vault.revert(own)
            if not clashes:
                reverse_deeds(turn.vault, turn.now, record.change.edits, restoring=False)
            _unlearn(turn)
            return clashes
    return []


def _unlearn(turn: Turn) -> bool:
    """Take back the evidence of the corrections that were just undone, if there were any."""
    edits = (e for e in turn.vault.edits if e.path == layout.CORRECTIONS and e.after is None)
    removed = (Entry(edit.path, edit.before or "") for edit in edits if edit.what == "entry")
    if gone := {entry.id for entry in removed if entry.id and is_incident(entry)}:
        with turn.vault.marking("reverting"):
            turn.ladder.recount(gone)
    return bool(gone)


def _awaits_an_answer(reply: Reply) -> bool:
    """After a question or a snooze, "undo" may well mean that, and not the change before it."""
    snoozed = reply.kind == "receipt" and isinstance(reply.asks, Snooze)
    return snoozed or any(isinstance(one.action, Leave) for one in reply.flat_buttons)


def _confirm(turn: Turn, edits: list[Edit], action: Undo) -> Reply:
    lines, _entries = account(turn, edits)
    return answer(
        "\n".join([_("The last change to your notes was:"), *lines, _("Undo it?")]),
        button("Undo it", action, yes=True),
        button("Keep", Leave()),
    )


def _ask_first(turn: Turn, clashes: list[Clash], action: Undo) -> Reply:
    lines = [
        describe(turn.vault, clash.current, turn.today)
        if clash.current
        else gone(clash.written).text
        for clash in clashes[:_LINES_SHOWN]
    ]
    return answer(
        "\n".join([_("This has changed since:"), *lines, _("Undo it anyway?")]),
        button("Undo anyway", action.model_copy(update={"force": True}), yes=True),
        button("Keep", Leave()),
    )


def account(turn: Turn, edits: list[Edit]) -> tuple[list[str], list[Entry]]:
    """A line for each entry as it now stands. One that moved back is told of once."""
    touched = [
        Entry(e.path, e.after or e.before or "")
        for e in edits
        if e.what == "entry" and not e.derived
    ]
    own = [entry for entry in touched if entry.bullet]  # not a header's field
    entries = list({entry.id or entry.markdown: entry for entry in own}.values())[::-1]
    restored = {edit.after for edit in edits}
    lines = [
        describe(turn.vault, entry, turn.today)
        if entry.markdown in restored
        else _("Removed: {text}").format(text=short(text_of(entry), 80))
        for entry in entries[:_LINES_SHOWN]
    ]
    lines += and_more(len(entries) - len(lines))
    return lines, entries
