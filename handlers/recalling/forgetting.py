"""Forget: confirmed first, since it cannot be undone."""

from handlers.conversation.actions import Apply, Forget, Leave, Quote
from handlers.conversation.reply import Button, Reply, answer, button
from handlers.conversation.turn import Turn
from handlers.recalling.finding import Finding
from handlers.recalling.quoting import entry_at
from handlers.wording.entries import and_more, describe, short, text_of
from handlers.wording.language import _, ngettext
from memory.forgetting import erasing as forgetting
from memory.forgetting.elsewhere import goes_whole, is_in_the_header
from memory.state.sensed import Sensed
from memory.vault import layout
from memory.vault.markdown.entry import Entry
from memory.words import terms
from mind.intents import Remove

_MOST = 30


async def confirm_forgetting(turn: Turn, intent: Remove, finding: Finding) -> Reply:
    quotes = _holding_the_words(turn, intent.text, finding)
    if intent.text.strip():
        entries = forgetting.everything_about(turn.vault, intent.text, asked_with=intent.said)
        quoted = filter(None, (entry_at(turn, quote) for quote in quotes))
        searched = (e for e in quoted if not is_in_the_header(turn.vault, e))
        whole = {entry.path for entry in entries if goes_whole(turn.vault, entry)}
        entries = list(dict.fromkeys((*entries, *(e for e in searched if e.path not in whole))))
    else:
        entries = [found for entry in turn.spoken_of if (found := turn.vault.locate(entry))]
    named = forgetting.Traces(words=(intent.text,))
    sensed = await Sensed(turn.database).read_once(named.are_in_a_letter) if intent.text else []
    if not (entries or sensed) and quotes:
        text = _("That is inside {path}, which I can't edit. Delete the file and it is gone.")
        return answer(text.format(path=quotes[0].path))
    if not (entries or sensed):
        return answer(_("I checked and found nothing. Name it in words that it contains."))
    shown = entries[:_MOST]
    lines = [f"{n}. {_described(turn, entry)}" for n, entry in enumerate(shown, 1)]
    lines += and_more(len(entries) - len(shown))
    if sensed:
        copies = _("My copies of mail and screen activity that mention it: {count}")
        lines.append(copies.format(count=len(sensed)))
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
    drop = Apply(intent=Remove(text=""), entries=tuple(entries))
    filed = {e for e in entries if not layout.within(e.path, layout.DRAFTS, layout.SKILLS)}
    choices = (
        button(
            "Forget", Forget(entries=tuple(entries), request=request, words=intent.text), yes=True
        ),
        *([button("Just drop it", drop)] if entries and set(entries) <= filed else []),
        button("Keep", Leave()),
    )
    warning = _("This takes it out of your notes and logs for good. It cannot be undone.")
    if any(forgetting.files_of(turn.vault, entry) for entry in entries):
        warning += " " + _("The file that you sent is deleted too.")
    return Reply(
        kind="answer",
        title=ngettext("Forget this?", "Forget all {count}, or pick one?", len(entries) or 1),
        text="\n".join([*lines, warning]),
        buttons=(*each, choices),
    )


def forget(turn: Turn, action: Forget) -> Reply:
    entries: list[Entry] = [found for one in action.entries if (found := turn.vault.locate(one))]
    if action.entries and not entries:
        return answer(_("That is gone already."))
    named = forgetting.Traces(words=(action.words,))
    turn.forgotten = forgetting.forget(turn.vault, entries, action.request) + named
    turn.vault.summary = "Forget"
    text = _(
        "Forgotten: it is out of your notes, my logs, my index and my database. "
        "The vault's git history still holds it, and so does this chat."
    )
    return Reply(kind="receipt", text=text, is_final=True)


def _described(turn: Turn, entry: Entry) -> str:
    if goes_whole(turn.vault, entry):
        return _("All of {path}: {line}").format(path=entry.path, line=short(entry.text))
    return describe(turn.vault, entry, turn.today)


def _holding_the_words(turn: Turn, words: str, finding: Finding) -> list[Quote]:
    """The search also reaches prose, and the insides of documents."""
    return [quote for quote in finding.quotes if terms(words) <= terms(quote.text)]
