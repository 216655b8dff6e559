"""Forget: confirmed first, since it cannot be undone."""

import re
from collections.abc import Sequence

from handlers.conversation.buttons import Erase, Leave, entries_of, on
from handlers.conversation.reply import Button, Reply, answer, button, notice
from handlers.turn import Turn
from handlers.wording.entries import and_more, at_most, describe, short, text_of
from handlers.wording.language import _, later, ngettext
from memory.forget import erasure
from memory.forget.elsewhere import (
    files_named,
    files_still_holding,
    goes_whole,
    is_in_the_header,
    lines_holding,
)
from memory.forget.history import Survey, survey
from memory.forget.state import waiting_messages
from memory.forget.traces import Traces, words_of
from memory.query.rows import entry_at
from memory.state.sensed import Activity, Commit, Event, Item, Letter, Sensed
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.entry import Entry
from memory.writer.history import Obstacle
from mind.plan import Forget, Remove
from mind.query import Known, Query
from mind.text.words import terms

_MOST, _MOST_VERSIONS = 30, 5
_TELLING = 3  # so many words are enough to know a thing by in a draft or a skill
_HEADING = re.compile(r"^#{1,6} ")
_KEEPERS = {
    "remote": later("the remote {name}and its clones"),
    "branch": later("your branch {name}"),
    "tag": later("your tag {name}"),
    "stash": later("your stash"),
    "worktree": later("your worktree {name}"),
    "ref": later("your ref {name}"),
}
_SOURCES: dict[type[Item], str] = {
    Letter: later("your mailbox"),
    Activity: later("Screenpipe"),
    Event: later("your calendar"),
    Commit: later("the commits of your repositories"),
}
_DELAYS = {
    Obstacle.MERGING: later(
        "The vault's git history and my database keep it until your merge or rebase is over."
    ),
    Obstacle.NO_GIT: later("The vault's git history keeps it until git is installed."),
    Obstacle.FAILED: later("The vault's git history keeps it until git can read that again."),
}


async def confirm_forgetting(turn: Turn, intent: Forget) -> Reply:
    words = intent.text.strip()
    known = erasure.everything_about(turn.vault, words, asked_with=intent.said) if words else []
    if words and all(layout.within(entry.path, layout.LOGS) for entry in known):
        # It may be named by the words inside a secret.
        words = next(iter(turn.using.secrets.holding(words)), words)
        intent = intent.model_copy(update={"text": words})
    found = (await turn.finder.run(Query(words=words), "sure")).entries if words else ()
    quotes = [one for one in found if one.kind != "event" and terms(words) <= terms(one.text)]
    named_by_words = _named(turn, intent, quotes) if words else []
    entries = list(dict.fromkeys((*named_by_words, *_pointed_at(turn, intent))))
    named = _traces(turn, words, entries)
    linked = {path for entry in entries for path in erasure.files_of(turn.vault, entry)}
    quoted = (
        quote.handle.path for quote in quotes if layout.within(quote.handle.path, layout.FILES)
    )
    files = sorted({*files_named(turn.vault, named), *quoted} - linked)
    # "Forget that" repeats nothing, so the request itself may stay in the log.
    request = intent.said if words else ""
    action = Erase(entries=tuple(entries), request=request, words=words, files=tuple(files))
    draft, past = Editor(turn.vault), await survey(turn.vault.root, turn.database)
    traces, earlier = _erase(turn, draft, action, entries, past)
    store = Sensed(turn.database)
    sensed = sum([len(await store.holding(named.are_in_a_letter, k)) for k in (Letter, Activity)])
    if not (entries or files or earlier or sensed):
        if (path := next((q.handle.path for q in quotes), None)) is None:
            return answer(_("I checked and found nothing. Name it in words that it contains."))
        text = _("That is inside {path}, which I can't edit. Delete the file and it is gone.")
        return answer(text.format(path=path))
    lines = _listing(turn, entries, files, earlier)
    if sensed:
        copies = _("My copies of mail and screen activity that mention it: {count}")
        lines.append(copies.format(count=sensed))
    warning = _("This takes it out of your notes and logs for good. It cannot be undone.")
    if any(layout.within(path, layout.FILES) for path in draft.deletions):
        warning += " " + _("The file that you sent is deleted too.")
    documents = [
        quote.handle.path for quote in quotes if not quote.handle.path.lower().endswith(".md")
    ]
    remains = await _remains(turn, draft, traces, past, documents)
    return Reply(
        kind="answer",
        title=ngettext("Forget this?", "Forget all {count}, or pick one?", len(entries) or 1),
        text="\n".join([*lines, warning, *remains]),
        buttons=_choices(action),
    )


async def forget(turn: Turn, action: Erase) -> Reply:
    # One that has been dropped since the question is still in the logs and the history.
    entries = [turn.vault.locate(one) or one for one in action.entries]
    past = await survey(turn.vault.root, turn.database)
    traces, _earlier = _erase(turn, turn.vault, action, entries, past)
    turn.forgotten = traces + Traces(turns=(turn.number,))
    turn.vault.summary = "Forget"
    if past.obstacle is Obstacle.MERGING:
        done = _("Forgotten: it is out of your notes and my logs.")
    else:
        done = _("Forgotten: it is out of your notes, my logs, my index and my database.")
    remains = await _remains(turn, turn.vault, traces, past)
    return Reply(kind="receipt", text="\n".join([done, *remains]), is_final=True)


def history_not_rewritten(cause: str) -> Reply:
    text = _(
        "What you had me forget is still in the vault's git history: {cause}. "
        "I will keep trying, and push nothing until it is gone."
    )
    return notice(text.format(cause=short(cause, 200)))


def _erase(
    turn: Turn, vault: Editor, action: Erase, entries: Sequence[Entry], past: Survey
) -> tuple[Traces, list[Entry]]:
    named = _traces(turn, action.words, entries) + Traces(paths=action.files)
    return erasure.forget(vault, entries, named, action.request, (past.journal, past.history))


def _traces(turn: Turn, words: str, entries: Sequence[Entry]) -> Traces:
    """Includes the value of a secret, which a mail, a document or an older note may hold."""
    revealed = turn.using.secrets.revealed
    told = (words_of(entry) for entry in entries if "🔒" in entry.markdown)
    return Traces(
        words=tuple(dict.fromkeys((words, revealed(words)))), texts=tuple(map(revealed, told))
    )


def _named(turn: Turn, intent: Forget, quotes: Sequence[Known]) -> list[Entry]:
    """The search also reaches the insides of documents."""
    spellings = dict.fromkeys((intent.text, turn.using.secrets.revealed(intent.text)))
    entries = [
        e for one in spellings for e in erasure.everything_about(turn.vault, one, intent.said)
    ]
    whole = {entry.path for entry in entries if goes_whole(turn.vault, entry)}
    quoted = filter(
        None, (entry_at(turn.vault, q.handle.path, q.handle.line, q.text) for q in quotes)
    )
    searched = (e for e in quoted if not (is_in_the_header(turn.vault, e) or e.path in whole))
    return list(dict.fromkeys((*entries, *searched)))


def _pointed_at(turn: Turn, intent: Forget) -> list[Entry]:
    meant = turn.filed[-1:] if intent.target.is_just_filed else entries_of(intent)
    entries = [found for entry in meant if (found := turn.vault.locate(entry))]
    for wanted in [terms(words_of(entry)) for entry in entries]:
        if len(wanted) >= _TELLING:
            entries += lines_holding(turn.vault, wanted, entries, in_prose=False)
    return list(dict.fromkeys(entries))


def _listing(
    turn: Turn, entries: Sequence[Entry], files: Sequence[str], earlier: Sequence[Entry]
) -> list[str]:
    lines = [f"{n}. {_described(turn, entry)}" for n, entry in enumerate(entries[:_MOST], 1)]
    lines += and_more(len(entries) - len(lines))
    lines += (_("All of {path}").format(path=path) for path in files)
    shown = set(map(words_of, entries))
    own = (entry for entry in earlier if entry.bullet or not entries)
    versions = sorted({words_of(entry) for entry in own} - shown)
    told = [_("Earlier: {text}").format(text=short(text)) for text in versions]
    return lines + at_most(_MOST_VERSIONS, told)


def _described(turn: Turn, entry: Entry) -> str:
    if goes_whole(turn.vault, entry):
        return _("All of {path}: {line}").format(path=entry.path, line=_unmarked(entry))
    if _HEADING.match(entry.markdown):
        return _("The heading “{text}” in {path}").format(text=_unmarked(entry), path=entry.path)
    return describe(turn.vault, entry, turn.today)


def _unmarked(entry: Entry) -> str:
    return short(_HEADING.sub("", text_of(entry)))


def _choices(action: Erase) -> tuple[tuple[Button, ...], ...]:
    entries = action.entries
    each = (
        Button(
            label=f"{n}. {short(_unmarked(entry), 32)}",
            action=Erase(entries=(entry,), request=action.request),
            line=n,
        )
        for n, entry in enumerate(entries[:8], 1)
        if len(entries) > 1 or action.files
    )
    is_filed = not any(layout.within(e.path, layout.DRAFTS, layout.SKILLS) for e in entries)
    drop = button("Just drop it", on(Remove(), entries))
    last = (button("Forget", action, yes=True), *[drop] * bool(entries and is_filed))
    return (*((one,) for one in each), (*last, button("Keep", Leave())))


async def _remains(
    turn: Turn, vault: Editor, traces: Traces, past: Survey, documents: Sequence[str] = ()
) -> list[str]:
    """What becomes of the history, and all else that will hold it. `vault` is without it."""
    kept = past.kept_by(vault, traces)
    lines = [_(_DELAYS[past.obstacle])] if past.obstacle else []
    if keepers := [one for one in kept if one.kind in _KEEPERS]:
        named = (_(_KEEPERS[kind]).format(name=f"{name} " * bool(name)) for kind, name in keepers)
        text = _("It stays in the vault's git history, which I must not rewrite under {keepers}.")
        lines.append(text.format(keepers=", ".join(name.strip() for name in named)))
    elif past.history and not past.obstacle:
        lines.append(_("It goes from the vault's git history too."))
    places = [path for path in documents if path not in vault.deletions]
    places += (
        p for p in files_still_holding(vault, traces) if not layout.within(p, layout.SECRETS)
    )
    outer = (one.name for one in kept if one.kind == "repository")
    places += (_("the git history of {folder}").format(folder=folder) for folder in outer)
    for kind, source in _SOURCES.items():
        if await Sensed(turn.database).holding(traces.are_in_a_letter, kind):
            places.append(_(source))
    if any(layout.within(path, layout.DRAFTS) for path in traces.paths):
        places.append(_("any mail that went out with it"))
    if await waiting_messages(turn.database, traces, turn.number):
        places.append(_("a message that I have yet to file"))
    if turn.using.mind.reads_rules:
        places.append(_("whatever the model's provider has kept"))
    places += (_("this chat"), _("any backup of yours"))
    return [*lines, _("Out of my reach: {places}.").format(places=", ".join(dict.fromkeys(places)))]
