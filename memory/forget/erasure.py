"""Forget, in the notes, the logs and their summaries."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from memory.cycles.context import topics
from memory.cycles.days import SUMMARY, THEMES
from memory.files import sources
from memory.forget.elsewhere import forget_whole, goes_whole, lines_holding
from memory.forget.traces import FORGOTTEN, Traces, split_message, words_of
from memory.forget.versions import (
    Present,
    Step,
    earlier_versions,
    only_repeats,
    received_files,
)
from memory.log import bots_words, looks_back, read_deed
from memory.notes import destinations, links, subjects
from memory.notes.destinations import filed_entries, is_listing
from memory.notes.links import links_to
from memory.proposals import docket
from memory.rules.corrections import corrections
from memory.rules.rulebook import Rulebook
from memory.vault import layout
from memory.vault.change import Edit
from memory.vault.editor import Editor
from memory.vault.markdown.document import HEADING, Document, name_in
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.links import blocks_in, links_in
from memory.vault.markdown.text import INFERRED, LINK, link_parts, plain
from mind.text.words import terms
from mind.text.words import words as words_in

_CLAUSE = re.compile(r"[^\n]+?(?:[.!?;,](?=\s)|$)\s*", re.MULTILINE)


@dataclass(frozen=True)
class _Message:
    said: Entry
    deeds: list[Entry]


def everything_about(vault: Editor, words: str, asked_with: str) -> list[Entry]:
    """Every entry with all of these words, or in a note of that name. Else, such lines of a log."""
    wanted = terms(words)
    own_notes = subjects.people_called(vault, words)
    entries = [
        entry
        for entry in filed_entries(vault)
        if entry.path in own_notes or (wanted and wanted <= terms(entry.text))
    ]
    entries = [e for e in entries if not goes_whole(vault, e)]
    logs = _logs(vault) if wanted and not entries else []
    said = (message.said for log in logs for message in _messages(log))
    entries += (e for e in said if wanted <= terms(words_of(e)) and asked_with not in e.text)
    return [*entries, *(lines_holding(vault, wanted, besides=entries) if wanted else ())]


def forget(
    vault: Editor,
    entries: Sequence[Entry],
    named: Traces,
    request: str,
    pasts: Sequence[Sequence[Step]],
) -> tuple[Traces, list[Entry]]:
    """Removes the entries, and the files that `named` lists. Returns the traces and old versions.

    The request to forget may repeat the words, so it is removed too.
    """
    start = len(vault.edits)
    with vault.marking("permanent"):
        traces = named + _take_out(vault, entries, named.paths)
        traces += _traces_of(vault, vault.edits[start:])
        taken = {line for line, _ in traces.lines}
        earlier, traces = earlier_versions(traces, Present(vault), *pasts)
        # A file stays in the vault when its entry is undone or dropped.
        files = (path for entry in earlier for path in files_of(vault, entry))
        _forget_files(vault, [path for path in files if not links.linking_to(vault, path)])
        traces += _traces_of(vault, vault.edits[start:])
        traces += Traces(words=_telling_numbers(vault, traces))
        _forget_lessons(vault, traces)
        _forget_in_summaries(vault, traces.texts, traces.are_in)
        messages = (message for log in _logs(vault) for message in _messages(log))
        said = [words for one in messages for words in _scrub(vault, one, traces, request)]
        gone = [e.path for e in vault.edits[start:] if e.what == "note" and e.after is None]
        _unlist(vault, gone)
        _unlink(vault, gone)
    # A concept is named after the words that its lines had in common.
    concepts = (name_in(p) for p in gone if layout.within(layout.home_of(p), layout.CONCEPTS))
    traces += _traces_of(vault, vault.edits[start:]) + Traces(texts=(*said, *concepts))
    return traces, [entry for entry in earlier if entry.markdown not in taken]


def _take_out(vault: Editor, entries: Sequence[Entry], files: Sequence[str]) -> Traces:
    whole = [entry.path for entry in entries if goes_whole(vault, entry)]
    whole += (path for path in files if not layout.within(path, layout.FILES))
    notes = vault.documents([path for path in files if path in whole])
    entries = [*entries, *(line for n in notes for line in n.text_lines)]
    own = [
        entry
        for entry in entries
        if not (subjects.is_an_activity_date(entry) or destinations.is_pointer(entry))
    ]
    traces = Traces(
        texts=tuple(map(words_of, own)),
        lines=tuple((e.markdown, "") for e in own if not layout.within(e.path, layout.LOGS)),
    )
    _forget_files(vault, [path for path in files if path not in whole])
    for entry in entries:
        _forget_files(vault, files_of(vault, entry))
        if heading := HEADING.fullmatch(entry.markdown):
            vault.replace_line(entry, f"{heading[1]} {FORGOTTEN}")
        elif not layout.within(entry.path, layout.LOGS, layout.DRAFTS):
            destinations.unfile(vault, entry)
        _forget_details(vault, entry)
    for path in dict.fromkeys(whole):
        linked_as = path.removesuffix(".md")
        traces += Traces(texts=tuple(forget_whole(vault, path)), paths=(f"{linked_as}|",))
    for path in {e.path for e in entries if subjects.is_a(vault, e.path, subjects.PERSON)}:
        _forget_person_if_nothing_is_left(vault, path)
    return traces


def _traces_of(vault: Editor, edits: Sequence[Edit]) -> Traces:
    lines = [(e.before, e.after or "") for e in edits if e.before and e.what == "entry"]
    ids = (Entry("", before).id for before, after in lines if not after)
    gone = (edit.path for edit in edits if edit.what == "note" and edit.after is None)
    return Traces(ids=tuple(filter(None, ids)), lines=tuple(lines), paths=(*gone, *vault.deletions))


def _telling_numbers(vault: Editor, traces: Traces) -> tuple[str, ...]:
    """Long numbers that no note has any more. Each is enough to recognise it by."""
    files = vault.documents([path for path in vault.deletions if path.endswith(".txt")])
    told = "\n".join((*traces.texts, *(file.text for file in files))).lower()
    numbers = {word for word in words_in(told) if len(word) > 4 and re.search(r"\d{3}", word)}
    notes = vault.documents([path for path in vault.paths() if numbers and not only_repeats(path)])
    left = "\n".join(note.text for note in notes).lower()
    return tuple(number for number in sorted(numbers) if number not in left)


def _unlink(vault: Editor, gone: Iterable[str]) -> None:
    """Turns links to deleted notes into plain text, since a link shows the note's name."""
    for path in gone:
        for entry in links.linking_to(vault, path):
            markdown = entry.markdown
            for link in LINK.finditer(entry.markdown):
                if links.links_to(Entry(entry.path, link[0]), path):
                    target, label = link_parts(link)
                    markdown = markdown.replace(link[0], FORGOTTEN if label == target else label)
            vault.replace_line(entry, markdown)


def _logs(vault: Editor) -> list[Document]:
    return vault.documents([path for path in vault.paths(layout.LOGS) if path != layout.LOG_INDEX])


def _messages(log: Document) -> list[_Message]:
    messages: list[_Message] = []
    for entry in (entry for entry in log.entries if not looks_back(entry)):
        if bots_words(entry.body) and messages:
            messages[-1].deeds.append(entry)
        else:
            messages.append(_Message(entry, []))
    return messages


def _scrub(vault: Editor, message: _Message, traces: Traces, request: str) -> list[str]:
    """Removes a message's share of it from the log. Returns the words that held it."""
    told = [deed for deed in message.deeds if _is_told(deed, traces)]
    for deed in told:
        vault.remove(deed)
    opening, words = split_message(message.said)
    # A tap leaves a deed with no words of its own, under whatever was said before.
    filed_it = any(_verb(deed) == "filed" for deed in told)
    changed_it = any(deed.body[:5] == message.said.body[:5] for deed in told) and any(
        terms(text) & terms(words) for text in traces.texts
    )
    asked = bool(request) and request in plain(words)
    if not (filed_it or changed_it or asked or traces.are_mentioned_in(words)):
        return []
    recordings = (deed for deed in message.deeds if _verb(deed) == "kept")
    for deed in (deed for deed in recordings if received_files(deed)):
        _forget_files(vault, files_of(vault, deed))
        vault.remove(deed)
    others = [deed for deed in message.deeds if deed not in told and blocks_in(deed.markdown)]
    theirs = frozenset().union(*(terms(_text_behind(vault, deed)) for deed in others))
    own = frozenset().union(*map(terms, traces.texts)) - theirs
    clauses = _CLAUSE.findall(words)
    kept = [clause for clause in clauses if terms(clause) & theirs and not terms(clause) & own]
    kept = [] if traces.are_named_in("".join(kept)) else kept
    if kept == clauses and not filed_it:
        return []
    if kept:
        vault.replace_line(message.said, f"{opening}{''.join(kept).strip()} {FORGOTTEN}")
    elif others:
        vault.replace_line(message.said, f"{opening}{FORGOTTEN}")
    else:
        for line in (message.said, *(deed for deed in message.deeds if deed not in told)):
            vault.remove(line)
    return [words]


def _is_told(deed: Entry, traces: Traces) -> bool:
    labels = (link["second"] or "" for link in LINK.finditer(deed.markdown))
    return traces.are_in(deed.markdown) or any(map(traces.are_named_in, labels))


def _verb(deed: Entry) -> str:
    return read_deed(bots_words(deed.body) or "").verb


def _text_behind(vault: Editor, deed: Entry) -> str:
    link = next(links_in(deed.markdown))
    entry = vault.locate(Entry(f"{link.target}.md", f"- ? {link.fragment}"))
    return entry.text if entry else ""


def files_of(vault: Editor, entry: Entry) -> list[str]:
    """The received files that an entry links to."""
    return [path for path in dict.fromkeys(received_files(entry)) if (vault.root / path).is_file()]


def _forget_files(vault: Editor, files: Iterable[str]) -> None:
    """Deletes received files, and their digests."""
    if not (paths := [path for path in dict.fromkeys(files) if path not in vault.deletions]):
        return
    vault.deletions += paths
    for source in sources(vault):
        for note in vault.documents([source.entry.path] if source.path in paths else []):
            for line in note.entries:
                vault.remove(line)
            vault.discard_if_bare(note.path)


def _forget_lessons(vault: Editor, traces: Traces) -> None:
    """Removes the corrections that repeat it, and the learned rules that quote them."""
    told = [
        one for one in corrections(vault) if one.entry and traces.are_mentioned_in(one.entry.body)
    ]
    ids = {one.id for one in told}
    for entry in filter(None, (one.entry for one in told)):
        vault.remove(entry)
    for rule in Rulebook(vault).rules:
        if rule.entry and rule.inferred and ids & set(rule.evidence) and "“" in rule.text:
            vault.remove(rule.entry)


def _forget_details(vault: Editor, entry: Entry) -> None:
    """Removes a phone number, email or alias from the person's details too."""
    for note in vault.documents(
        [entry.path] if layout.is_named(entry.path, subjects.PERSON) else []
    ):
        for detail, value in note.fields("Phone", "Email", subjects.ALIAS):
            if value in entry.text:
                destinations.unfile(vault, detail)


def _forget_person_if_nothing_is_left(vault: Editor, path: str) -> None:
    for note in vault.documents([path]):
        dates = [entry for entry, _ in note.fields(subjects.LAST_CONTACT)]
        if len(dates) == len(note.entries) and not links.linking_to(vault, path):
            for entry in dates:
                vault.remove(entry)
            vault.discard_if_bare(path)


def _forget_in_summaries(
    vault: Editor, texts: Sequence[str], is_told: Callable[[str], bool]
) -> None:
    """A summary is in other words, so one shared word is enough to remove it."""
    telling = frozenset().union(*map(topics, texts))
    for note in vault.documents([path for path in vault.paths() if _may_repeat(path)]):
        for entry in filter(_repeats, note.entries):
            head, _, themes = entry.markdown.partition(THEMES)
            is_loose = entry.body.endswith(INFERRED) or note.path == layout.AGENTS
            if themes and (is_told(themes) or telling & topics(themes)):
                vault.replace_line(entry, head + (f" ^{entry.id}" if entry.id else ""))
            elif is_told(entry.markdown) or (is_loose and telling & topics(entry.text)):
                is_only_counts = SUMMARY in entry.body or note.path in (
                    layout.LOG_INDEX,
                    layout.USAGE,
                )
                if not (is_only_counts or layout.is_index(note.path)):
                    vault.remove(entry)
        is_a_concept = layout.within(layout.home_of(note.path), layout.CONCEPTS)
        if is_a_concept and note.path in vault.originals and note.path != layout.LESSONS:
            vault.discard_if_bare(note.path)
    stored = docket.stored(vault)
    if (kept := [one for one in stored if not is_told(one.model_dump_json())]) != stored:
        docket.store(vault, kept)


def _unlist(vault: Editor, gone: Collection[str]) -> None:
    """Take the names of notes that are gone out of the indexes and the ledgers."""
    for note in vault.documents(list(filter(layout.is_about_notes, vault.paths())) if gone else []):
        for entry in note.entries:
            is_named = any(links_to(entry, path) or path in entry.markdown for path in gone)
            if is_named and is_listing(entry):
                vault.remove(entry)


def _may_repeat(path: str) -> bool:
    folders = (layout.LOGS, layout.CONCEPTS, layout.NOTES)
    return layout.is_about_notes(path) or layout.within(layout.home_of(path), *folders)


def _repeats(entry: Entry) -> bool:
    if is_listing(entry) or layout.within(entry.path, layout.LOGS):
        return is_listing(entry) or looks_back(entry)
    words = entry.body.removeprefix(entry.stamp)
    return entry.id is not None and (
        words.endswith(INFERRED) or (words.startswith("[[") and words.endswith("]]"))
    )
