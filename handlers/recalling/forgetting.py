"""Forget: confirmed first, since it cannot be undone."""

from handlers.conversation.actions import Apply, Forget, Leave
from handlers.conversation.reply import Button, Reply, answer, button, receipt
from handlers.conversation.turn import Turn
from handlers.wording.entries import and_more, describe, short, text_of
from handlers.wording.language import _, ngettext
from memory import forgetting
from memory.vault.entry import Entry
from mind.intents import Remove

_MOST = 30


def confirm_forgetting(turn: Turn, intent: Remove) -> Reply:
    if intent.text.strip():
        entries = forgetting.everything_about(turn.vault, intent.text, asked_with=intent.said)
    else:
        entries = [found for entry in turn.spoken_of if (found := turn.vault.locate(entry))]
    if not entries:
        return answer(_("I checked and found nothing."))
    shown = entries[:_MOST]
    lines = [f"{n}. {describe(turn.vault, entry, turn.today)}" for n, entry in enumerate(shown, 1)]
    lines += and_more(len(entries) - len(shown))
    # "Forget that" repeats nothing, so the request itself may stay in the log.
    request = intent.said if intent.text.strip() else ""
    each = [
        (
            Button(
                label=f"{n}. {short(text_of(entry), 32)}",
                action=Forget(entries=(entry,), request=request),
            ),
        )
        for n, entry in enumerate(shown[:8], 1)
        if len(entries) > 1
    ]
    choices = (
        button("Forget", Forget(entries=tuple(entries), request=request), yes=True),
        button("Just drop it", Apply(intent=Remove(text=""), entries=tuple(entries))),
        button("Keep", Leave()),
    )
    warning = _("This takes it out of your notes and logs for good. It cannot be undone.")
    return Reply(
        kind="answer",
        title=ngettext("Forget this?", "Forget all {count}, or pick one?", len(entries)),
        text="\n".join([*lines, warning]),
        buttons=(*each, choices),
    )


def forget(turn: Turn, action: Forget) -> Reply:
    entries: list[Entry] = [found for one in action.entries if (found := turn.vault.locate(one))]
    if not entries:
        return answer(_("That is gone already."))
    turn.forgotten = forgetting.forget(turn.vault, entries, action.request)
    turn.vault.summary = "Forget"
    return receipt(
        _(
            "Forgotten: it is out of your notes, my logs, my index and my database. "
            "The vault's git history still holds it, and so does this chat."
        )
    )
