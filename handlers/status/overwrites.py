"""Telling the owner that an outside save took away what the bot had just written."""

from handlers.conversation.buttons import Leave, Redo
from handlers.conversation.reply import Reply, answer, button, notice, receipt
from handlers.turn import Turn
from handlers.undo import account
from handlers.wording.entries import and_more, short, text_of
from handlers.wording.language import _
from memory.vault.markdown.entry import Entry
from memory.writer.overwrites import Overwrite, redo

_LINES_SHOWN = 8


def word_overwrite(overwrite: Overwrite) -> Reply:
    edits = tuple(edit.model_copy(update={"permanent": False}) for edit in overwrite.edits)
    if overwrite.is_put_back:
        text = _(
            "A save in your editor dropped what I had just written to {paths}, so I put it back:"
        )
        inverses = tuple(edit.inverse() for edit in reversed(edits))
        buttons = [button("Take it out", Redo(edits=inverses))]
    else:
        text = _("An edit of {paths} took away what I had written there. Shall I put it back?")
        buttons = [button("Put back", Redo(edits=edits), yes=True), button("Leave it", Leave())]
    entries = (Entry(e.path, e.after or e.before or "") for e in edits if e.what == "entry")
    lines = list(dict.fromkeys(f"• {short(text_of(entry), 80)}" for entry in entries))
    opening = text.format(paths=", ".join(dict.fromkeys(edit.path for edit in edits)))
    shown = [opening, *lines[:_LINES_SHOWN], *and_more(len(lines) - _LINES_SHOWN)]
    return notice("\n".join(shown), *buttons)


def settle_overwrite(turn: Turn, action: Redo) -> Reply:
    wanted = [edit.model_copy(update={"reverting": False}) for edit in action.edits]
    if not (made := redo(turn.vault, wanted)):
        return answer(_("That is so already."))
    turn.vault.summary = f"Settle an outside save: {made[0].path}"
    lines, entries = account(turn, made)
    return receipt("\n".join(lines), *entries)
