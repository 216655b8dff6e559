"""Asking which stored thing the owner means."""

from handlers.conversation.buttons import Choose, Leave, on
from handlers.conversation.reply import Button, Reply, button
from handlers.turn import Turn
from handlers.wording.entries import and_more, describe, text_of
from handlers.wording.language import _
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import short
from mind.plan import Done, Edits

_CHOICES = 8


def choose(turn: Turn, action: Choose) -> Reply:
    return ask_which(turn, list(action.entries), action.intent)


def ask_which(turn: Turn, entries: list[Entry], then: Edits) -> Reply:
    offered = entries[:_CHOICES]
    lines = [
        f"{n}. {describe(turn.vault, entry, turn.today)}" for n, entry in enumerate(offered, 1)
    ]
    lines += and_more(len(entries) - len(offered))
    questions = {"done": _("Tick off which?"), "remove": _("Drop which?")}
    if len(offered) == 1:
        questions = {"done": _("Tick this off?"), "remove": _("Drop this?")}
    rows = numbered_buttons(offered, then, yes=len(offered) == 1)
    return Reply(
        kind="answer",
        title=questions.get(then.kind, _("Change which?")),
        text="\n".join(lines),
        buttons=(*rows, (button("None of these", Leave()),)),
        numbered=tuple(offered),
    )


def numbered_buttons(
    entries: list[Entry], intent: Edits, *, yes: bool = False
) -> list[tuple[Button, ...]]:
    sign = "✓ " if isinstance(intent, Done) else ""
    return [
        (Button(label=f"{sign}{n}. {short(text_of(entry), 32)}", action=action, yes=yes, line=n),)
        for n, entry in enumerate(entries, 1)
        for action in [on(intent, (entry,))]
    ]
