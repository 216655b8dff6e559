"""Conflict copies, and saves in an editor that overwrote what the bot had just written."""

from handlers.conversation.buttons import Leave, Redo, TakeLines
from handlers.conversation.reply import Reply, answer, button, notice, receipt
from handlers.turn import Turn
from handlers.undo import account
from handlers.wording.entries import at_most, short, text_of
from handlers.wording.language import _
from memory.vault.conflicts import lines_of
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry
from memory.writer.overwrites import Overwrite, redo

_SHOWN = 8


def word_conflict(vault: Vault, copy: str, original: str) -> Reply:
    text = _(
        "{copy} looks like a sync service's conflict copy of {original}, so I don't use it. "
        "Delete it when you are done with it, or rename it if it is a note of its own."
    ).format(copy=copy, original=original)
    extra, differing = _compare(vault, copy, original)
    lines = [text]
    if differing:
        lines += [_("It has these in another version, which I leave to you:"), *_listed(differing)]
    if not extra:
        return notice("\n".join(lines))
    lines += [_("Only the copy has these:"), *_listed(extra)]
    taking = button("Add them", TakeLines(copy_path=copy, original=original))
    return notice("\n".join(lines), taking, button("Ignore", Leave()))


def take_lines(turn: Turn, action: TakeLines) -> Reply:
    vault = turn.vault
    if (copy := vault.read(action.copy_path)) is None:
        return answer(_("{path} is no longer there.").format(path=action.copy_path))
    extra, _differing = _compare(vault, copy.path, action.original)
    if not extra:
        return answer(_("That has been dealt with."))
    vault.start(action.original, f"# {copy.title}")
    for entry in extra:
        vault.add_line(action.original, entry.markdown, section=copy.section_of(entry.line))
    vault.summary = f"Add lines from a conflict copy: {action.original}"
    added = _("Added to {path}:").format(path=action.original)
    return receipt("\n".join([added, *_listed(extra)]))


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
    return notice("\n".join([opening, *at_most(_SHOWN, lines)]), *buttons)


def settle_overwrite(turn: Turn, action: Redo) -> Reply:
    wanted = [edit.model_copy(update={"reverting": False}) for edit in action.edits]
    if not (made := redo(turn.vault, wanted)):
        return answer(_("That is so already."))
    turn.vault.summary = f"Settle an outside save: {made[0].path}"
    lines, entries = account(turn, made)
    return receipt("\n".join(lines), *entries)


def _compare(vault: Vault, copy: str, original: str) -> tuple[list[Entry], list[Entry]]:
    """The lines that only the copy has, and those that it has otherwise."""
    own, theirs = (
        {key: line for note in vault.documents([path]) for key, line in lines_of(note).items()}
        for path in (copy, original)
    )
    headlines = {line.headline for line in theirs.values()}  # a line gains an id when it is ticked
    editor = Editor(vault)
    extra = [
        line
        for key, line in own.items()
        if key not in theirs and (line.id or line.headline not in headlines)
        if not (line.id and editor.locate(Entry(original, line.markdown)))  # it has been moved
    ]
    return extra, [line for key, line in own.items() if not line.same_as(theirs.get(key, line))]


def _listed(lines: list[Entry]) -> list[str]:
    return at_most(_SHOWN, [f"• {short(text_of(line), 120)}" for line in lines])
