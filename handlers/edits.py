"""Carrying out "done", "drop", "change" and "that's wrong" on their entries."""

from handlers.capture.links import filed
from handlers.capture.notes import file_contact
from handlers.conversation.buttons import Move, Undo, entries_of, on
from handlers.conversation.reply import Reply, answer, button, gone, receipt
from handlers.rules.corrections import learn_from, placement_of
from handlers.rules.instructions import amend_rule
from handlers.tasks.changes import change, merge
from handlers.tasks.choices import ask_which
from handlers.tasks.ticks import drop, reopen, tick
from handlers.turn import Turn
from handlers.wording.entries import and_more, describe, text_of
from handlers.wording.language import _
from memory.notes.destinations import file_note
from memory.rules.rule import sentence_in
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import short
from mind.plan import Alteration, Change, Correct, Done, Edits, Note, Remove

_MOST_LINES = 10  # of a receipt for a whole pile


async def edit(turn: Turn, wanted: Edits) -> list[Reply]:
    entries = turn.filed[-1:] if wanted.target.is_just_filed else entries_of(wanted)
    if isinstance(wanted, Correct) and not wanted.has_a_wish:
        return [_ask_what_was_wrong(turn)]
    if not entries:
        if isinstance(wanted, Done):
            return _keep_as_done(turn, wanted)
        return [answer(_("Which one do you mean? Name it, or reply to its message."))]
    if isinstance(wanted, Alteration) and wanted.merge:
        return await merge(turn, entries, wanted)
    replies = [reply for shown in entries for reply in await _edit_one(turn, wanted, shown)]
    plain = [reply for reply in replies if reply.kind == "receipt" and not reply.buttons]
    hidden = plain[_MOST_LINES:]
    about = (entry for reply in hidden for entry in reply.about)
    rest = [receipt(line, *about) for line in and_more(len(hidden))]
    return [reply for reply in replies if reply not in hidden] + rest


async def _edit_one(turn: Turn, wanted: Edits, shown: Entry) -> list[Reply]:
    if (entry := turn.vault.locate(shown)) is None:
        was_just_dropped = any(edit.before == shown.markdown for edit in turn.vault.edits)
        return [] if was_just_dropped else [gone(shown)]
    match wanted:
        case Done():
            is_twice = any(edit.after == entry.markdown for edit in turn.vault.edits if edit.before)
            return [] if is_twice else [tick(turn, entry, shown, wanted.occurrence)]
        case Remove():
            return [drop(turn, entry, wanted)]
        case Change(reopen=True, when=None):  # a new time opens it too
            return [reopen(turn, entry)]
        case Change(keep=True):
            turn.record("kept", entry, short(text_of(entry)))
            return [receipt(describe(turn.vault, entry, turn.today), entry)]
        case Alteration(to_kind=None) if sentence_in(entry):
            return [amend_rule(turn, entry, wanted)]
    before = placement_of(turn, entry)
    return await learn_from(turn, before, wanted, await change(turn, entry, shown, wanted))


def _keep_as_done(turn: Turn, done: Done) -> list[Reply]:
    """Something got done that was on no list. It is filed, and then what is near is offered."""
    said, near = (done.said or done.text).rstrip(","), [Entry.of(one) for one in done.target.near]
    guesses = [ask_which(turn, near, done)] if near else []
    if done.met:
        contact = Note(text=said[:1].upper() + said[1:], met=done.met, days_ago=done.days_ago)
        return [file_contact(turn, contact), *guesses]
    kept = filed(turn, file_note(turn.vault, said, None, turn.today))
    turn.record("done", kept.about[0], short(said))
    return [kept, *guesses]


def _ask_what_was_wrong(turn: Turn) -> Reply:
    last = next((offer for offer in turn.shown if offer.reply.about), None)
    question = _("What should it have been? Say “that's an idea”, “I meant 8pm” or “25 not 27”.")
    if last is None:
        return answer(question)
    undoing = [b for b in last.reply.flat_buttons if isinstance(b.action, Undo)]
    move = button("Move", Move(entries=last.reply.about))
    asked = answer(question, *undoing, move, about=last.reply.about)
    awaited = None if last.reply.about[1:] else on(Correct(), last.reply.about)
    return asked.model_copy(update={"asks": awaited})
