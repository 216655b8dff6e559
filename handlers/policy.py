"""Whether to act, ask or refuse. It goes by what a target is, and is the same for both minds."""

from collections.abc import Sequence

from handlers.conversation.buttons import Leave, Operation, entries_of, on
from handlers.conversation.reply import Button, Reply, answer, button, receipt
from handlers.tasks.choices import ask_which
from handlers.turn import Turn
from handlers.wording.entries import and_more, text_of
from handlers.wording.language import _, later, ngettext
from memory.query.rows import of_entry
from memory.tasks.edits import steps_of
from memory.vault import layout
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import short
from mind.plan import (
    Alteration,
    Change,
    Correct,
    Done,
    Edits,
    Forget,
    Note,
    Remove,
    Targeted,
    Task,
)
from mind.query import CALENDAR, Handle
from mind.text.words import share_a_word
from mind.times.periods import QueryError

_MOST_UNASKED = 3  # entries dropped or rewritten by one message
_MOST_SHOWN = 15


async def decide(turn: Turn, plan: Sequence[Operation]) -> list[Operation | Reply]:
    """Each operation with its entries, or the question or refusal that takes its place."""
    decided = [await _aimed(turn, one) if _is_a_minds(one) else one for one in plan]
    asked_for = (one for one, was in zip(decided, plan, strict=True) if _is_a_minds(was))
    risky = [
        one for one in asked_for if isinstance(one, Remove | Change | Correct) and _destroys(one)
    ]
    lost = [entry for one in risky for entry in _losses(turn, one)]
    # The owner has not seen what a query finds, however little it is.
    is_blind = any(isinstance(one, Remove) and one.target.query for one in risky)
    if len(lost) <= _MOST_UNASKED and not is_blind:
        return decided
    return [*(one for one in decided if one not in risky), _confirm(risky, lost)]


def _is_a_minds(operation: Operation) -> bool:
    """Forget always asks, in words of its own."""
    is_aimed = isinstance(operation, Targeted) and operation.target.by != "owner"
    return is_aimed and not isinstance(operation, Forget)


async def _aimed(turn: Turn, operation: Operation) -> Operation | Reply:
    assert isinstance(operation, Targeted)
    target = operation.target
    if target.is_just_filed or (isinstance(operation, Correct) and not operation.has_a_wish):
        return operation
    if target.query:
        try:
            found = await turn.finder.run(target.query)
        except QueryError as error:
            return unreadable_period(error)
        sure = tuple(one.handle for one in found.entries if one.fit == "sure")
        near = tuple(one.handle for one in found.entries if one.fit == "near")
        target = target.model_copy(update={"entries": sure, "near": near})
    own = tuple(filter(_can_be_edited, target.entries))
    if target.entries and not own:
        return _not_ours(operation, target.entries[0])
    near = tuple(filter(_can_be_edited, target.near))
    aimed = operation.model_copy(update={"target": target.model_copy(update={"entries": own})})
    if not own:
        return _without_a_target(turn, aimed, [Entry.of(handle) for handle in near])
    entries = entries_of(aimed)
    if target.by == "sweep" and entries[1:] and isinstance(aimed, Edits):
        return _confirm([aimed], entries)
    is_doubtful = target.by in ("guess", "sweep") or any(_may_be_planted(turn, e) for e in entries)
    return ask_which(turn, entries, aimed) if is_doubtful and isinstance(aimed, Edits) else aimed


def unreadable_period(error: QueryError) -> Reply:
    text = _("I can't tell which days “{words}” are. Try “this week” or “in March”.")
    return answer(text.format(words=short(str(error), 60)))


def _can_be_edited(handle: Handle) -> bool:
    is_a_note = handle.path.lower().endswith(".md") and bool(handle.markdown)
    return is_a_note and not layout.within(handle.path, layout.LOGS, layout.FILES)


def _may_be_planted(turn: Turn, entry: Entry) -> bool:
    """Someone else's words named it to the model, and the owner's did not."""
    text = text_of(entry)
    is_own = not of_entry(turn.vault, entry, turn.now).is_others
    if share_a_word(text, turn.words) or (is_own and entry.id in (e.id for e in turn.spoken_of)):
        return False
    return any(share_a_word(text, theirs) for theirs in turn.material)


def _not_ours(operation: Targeted, handle: Handle) -> Reply:
    if handle.path != CALENDAR:
        return answer(_("That is only in my log or in a file, so there is nothing to change."))
    text = _("“{title}” is in your calendar, which I can only read. Please change it there.")
    task = Task(text=handle.markdown, when=operation.when, appointment=True)
    adding = [button("Add as task", task)] if isinstance(operation, Alteration) else []
    return answer(text.format(title=short(handle.markdown, 80)), *adding)


def _without_a_target(turn: Turn, operation: Targeted, near: list[Entry]) -> Operation | Reply:
    """Nothing else is ever taken in its place."""
    text, said = operation.text.strip(), (operation.said or operation.text).rstrip(",")
    if text.isdecimal():
        return receipt(_("There is no number {number}.").format(number=text))
    if isinstance(operation, Done) and text and not operation.target.query:
        return operation  # something got done, whether or not it was on a list
    keep = button("Keep as note", Note(text=said))
    if near and isinstance(operation, Edits):
        asked = ask_which(turn, near, operation)
        return asked.model_copy(update={"buttons": (*asked.buttons, (keep,))})
    if operation.target.query:
        if isinstance(operation, Remove):
            return answer(_("There is nothing there to drop."))
        return answer(_("Nothing fits that, so nothing has changed."))
    if not text:
        return answer(_("Which one do you mean? Name it, or reply to its message."))
    if isinstance(operation, Change) and operation.reopen:
        told = _(
            "“{text}” is not ticked. If it repeats and has moved on, use Undo on that receipt."
        )
        return answer(told.format(text=short(text, 60)))
    told = _("I found nothing like “{text}”, so nothing has changed.").format(text=short(text, 60))
    task = Task(text=text if operation.when else said, when=operation.when)
    return answer(told, button("Add as task", task), keep)


def _destroys(operation: Remove | Alteration) -> bool:
    return not operation.only_pauses if isinstance(operation, Remove) else operation.rewrites


def _losses(turn: Turn, operation: Remove | Alteration) -> list[Entry]:
    entries = entries_of(operation)
    steps = (
        s.entry for e in entries if isinstance(operation, Remove) for s in steps_of(turn.vault, e)
    )
    return list(dict.fromkeys((*entries, *steps)))


def _confirm(risky: Sequence[Edits], lost: list[Entry]) -> Reply:
    first, *rest = (on(one, entries_of(one)) for one in risky)
    if all(isinstance(one, Remove) for one in risky):
        question, label = ngettext("Drop this one?", "Drop all {count}?", len(lost)), later("Drop")
    elif all(isinstance(one, Done) for one in risky):
        question, label = _("Tick off all {count}?").format(count=len(lost)), later("Done")
    else:
        question, label = (
            ngettext("Change this one?", "Change all {count}?", len(lost)),
            later("Change"),
        )
    names = ", ".join(short(text_of(entry), 60) for entry in lost[:_MOST_SHOWN])
    agree = Button(label=_(label), english=label, action=first, then=tuple(rest), yes=True)
    lines = [question, names, *and_more(len(lost) - _MOST_SHOWN)]
    return answer("\n".join(lines), agree, button("Keep", Leave()))
