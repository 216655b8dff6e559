"""Forget: confirmed first, since it cannot be undone."""

from handlers.conversation.actions import Apply, Forget, Leave, Quote
from handlers.conversation.reply import Button, Reply, answer, button
from handlers.conversation.turn import Turn
from handlers.recalling.finding import Finding
from handlers.recalling.quoting import entry_at
from handlers.wording.entries import and_more, describe, short, text_of
from handlers.wording.language import _, ngettext
from memory import forgetting
from memory.vault.entry import Entry
from memory.words import terms
from mind.intents import Remove

_MOST = 30


def confirm_forgetting(turn: Turn, intent: Remove, finding: Finding) -> Reply:
    quotes = _holding_the_words(turn, intent.text, finding)
    if intent.text.strip():
        entries = forgetting.everything_about(turn.vault, intent.text, asked_with=intent.said)
        searched = filter(None, (entry_at(turn, quote) for quote in quotes))
        entries = list(dict.fromkeys((*entries, *searched)))
    else:
        entries = [found for entry in turn.spoken_of if (found := turn.vault.locate(entry))]
    if not entries and quotes:
        text = _("That is inside {path}, which I can't edit. Delete the file and it is gone.")
        return answer(text.format(path=quotes[0].path))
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
    if any(forgetting.files_of(turn.vault, entry) for entry in entries):
        warning += " " + _("The file that you sent is deleted too.")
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
    text = _(
        "Forgotten: it is out of your notes, my logs, my index and my database. "
        "The vault's git history still holds it, and so does this chat."
    )
    return Reply(kind="receipt", text=text, is_final=True)


def _holding_the_words(turn: Turn, words: str, finding: Finding) -> list[Quote]:
    """The search also reaches prose, and the insides of documents."""
    return [quote for quote in finding.quotes if terms(words) <= terms(quote.text)]
