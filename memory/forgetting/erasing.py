"""Forget: taking something out of the notes, the logs and the state database, for good."""

import json
import re
from dataclasses import dataclass

from memory.cycles.forgetting import forget_in_summaries, unlist
from memory.files import digests
from memory.forgetting.elsewhere import forget_whole, goes_whole, lines_holding
from memory.learning.corrections import corrections
from memory.learning.rulebook import Rulebook
from memory.log import looks_back
from memory.notes import filing, links, people, projects, subjects
from memory.notes.filed import filed_entries
from memory.state.database import Database
from memory.state.marks import Marks
from memory.state.sensed import Sensed
from memory.syncing.standing import keep_clashes, take_clashes
from memory.tasks.task import read_task
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.document import Document, name_in
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import LINK, link_parts, plain
from memory.words import gist, terms
from mind.value import Value

FORGOTTEN = "(forgotten)"

_SAID = re.compile(r"(- \d\d:\d\d [^:\n]{1,100}: )(.*)", re.DOTALL)
_DEED = re.compile(r"- \d\d:\d\d bot: ")
_ID = re.compile(r"#\^([\w-]+)")
_CLAUSE = re.compile(r"[^\n]+?(?:[.!?;,](?=\s)|$)\s*", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_NEARLY_ALL = 0.8


class Traces(Value):
    """What gives a forgotten thing away wherever it is stored."""

    ids: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()  # of notes and files that went with it
    words: tuple[str, ...] = ()  # as the owner named it, for what was sensed

    def __add__(self, other: "Traces") -> "Traces":
        ids, texts = self.ids + other.ids, self.texts + other.texts
        paths, words = self.paths + other.paths, self.words + other.words
        return Traces(ids=ids, texts=texts, paths=paths, words=words)

    def are_in_a_letter(self, text: str) -> bool:
        """Sentence by sentence, since a long one holds most words somewhere."""
        named = (wanted and wanted <= terms(text) for wanted in map(terms, self.words))
        return any(named) or any(map(self.are_in, _SENTENCE_END.split(text) if self.texts else ()))

    def are_in(self, text: str) -> bool:
        if any(f"^{one}" in text for one in self.ids) or any(path in text for path in self.paths):
            return True
        held = terms(text)
        return any(_is_told(own, held, text) for own in self.texts)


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
    entries += (e for e in said if wanted <= terms(_words(e)) and asked_with not in e.text)
    return [*entries, *(lines_holding(vault, wanted) if wanted else ())]


def forget(vault: Editor, entries: list[Entry], request: str) -> Traces:
    """The request to forget may repeat their words, so it goes too."""
    ids = tuple(entry.id for entry in entries if entry.id)
    traces = Traces(ids=ids, texts=tuple(_words(e) for e in entries if not _is_a_date_of_ours(e)))
    said = []
    with vault.marking("permanent"):
        whole = {entry.path for entry in entries if goes_whole(vault, entry)}
        for path in whole:
            linked_as = path.removesuffix(".md")
            traces += Traces(texts=tuple(forget_whole(vault, path)), paths=(f"{linked_as}|",))
        for entry in (entry for entry in entries if entry.path not in whole):
            _forget_files(vault, entry)
            if not layout.within(entry.path, layout.LOGS):
                filing.unfile(vault, entry)
            _forget_details(vault, entry)
        for path in {
            entry.path for entry in entries if subjects.is_a(vault, entry.path, subjects.PERSON)
        }:
            _forget_person_if_nothing_is_left(vault, path)
        _forget_lessons(vault, traces)
        forget_in_summaries(vault, traces.texts, traces.are_in)
        for log in _logs(vault):
            for message in _messages(log):
                said += _scrub(vault, message, traces, request)
    gone = [edit.path for edit in vault.edits if edit.what == "note" and edit.after is None]
    with vault.marking("permanent"):
        unlist(vault, gone)
    # A concept is named after the words that its lines had in common.
    concepts = (
        name_in(path) for path in gone if layout.within(layout.home_of(path), layout.CONCEPTS)
    )
    return traces + Traces(texts=(*said, *concepts), paths=(*gone, *vault.deletions))


async def scrub_state(database: Database, traces: Traces) -> None:
    """Blank each turn that holds a trace. Its number stays, so that nothing is taken twice."""
    blank = json.dumps({"kind": "notice", "text": FORGOTTEN})
    async with database.transaction():
        turns = set()
        for table, turn, text in (
            ("inbox", "id", "incoming"),
            ("journal", "inbox", "change"),
            ("offers", "inbox", "reply || coalesce(said, '')"),
        ):
            for row, number, stored in await database.rows(
                f"SELECT id, {turn}, {text} FROM {table}"
            ):
                if traces.are_in(stored.replace("\\n", " ")):
                    turns.add(number)
                    if table == "offers":
                        await database.run(f"{_BLANK_OFFERS} id = ?", blank, row)
        for number in turns - {None}:
            await database.run(_BLANK_INBOX, number)
            await database.run(_BLANK_JOURNAL, number)
            await database.run("UPDATE offers SET said = NULL WHERE inbox = ?", number)
        clashes = await take_clashes(Marks(database))
        kept = [one for one in clashes if not traces.are_in(f"{one.path} {one.here} {one.there}")]
        await keep_clashes(database, kept)
        sensed = Sensed(database)
        await sensed.drop(await sensed.read_once(traces.are_in_a_letter))
        for path in traces.paths:
            await database.run("DELETE FROM dispatches WHERE draft = ? AND dispatch IS NULL", path)
            await database.run("DELETE FROM uses WHERE path = ?", path)
        for (task,) in await database.rows("SELECT task FROM reminders"):
            if traces.are_in(f"^{task} {task}"):
                await database.run("DELETE FROM reminders WHERE task = ?", task)


_BLANK_OFFERS = "UPDATE offers SET reply = ?, said = NULL WHERE"
_BLANK_INBOX = """
    UPDATE inbox SET raw = NULL, state = 'done', incoming = json_remove(
        incoming, '$.text', '$.quoted', '$.wish', '$.attachment', '$.forwarded_from', '$.album'
    ) WHERE id = ? AND state != 'waiting'
"""
_BLANK_JOURNAL = """UPDATE journal SET change = '{"edits": []}', undoable = 0 WHERE inbox = ?"""


def _words(entry: Entry) -> str:
    if said := layout.within(entry.path, layout.LOGS) and _SAID.fullmatch(entry.markdown):
        return plain(said[2])
    task = read_task(entry)
    return task.text if task else filing.without_date(entry.text)[0]


def _is_a_date_of_ours(entry: Entry) -> bool:
    return entry.text.startswith((people.LAST_CONTACT, projects.LAST_ACTIVITY))


def _is_told(own: str, held: frozenset[str], text: str) -> bool:
    """One word is too little to go by, unless it is all that was said."""
    wanted = terms(own)
    if len(wanted) < 2:
        return gist(own) == gist(text) or f'"{own}"' in text
    return len(wanted & held) >= _NEARLY_ALL * len(wanted)


def _logs(vault: Editor) -> list[Document]:
    return vault.documents([path for path in vault.paths(layout.LOGS) if path != layout.LOG_INDEX])


def _messages(log: Document) -> list[_Message]:
    messages: list[_Message] = []
    for entry in (entry for entry in log.entries if not looks_back(entry)):
        if _DEED.match(entry.markdown) and messages:
            messages[-1].deeds.append(entry)
        else:
            messages.append(_Message(entry, []))
    return messages


def _scrub(vault: Editor, message: _Message, traces: Traces, request: str) -> list[str]:
    """Take one message's part in it out of the log, and give the words that went."""
    told = [deed for deed in message.deeds if traces.are_in(deed.markdown)]
    for deed in told:
        vault.remove(deed)
    found = _SAID.fullmatch(message.said.markdown)
    opening, words = found.groups() if found else (message.said.bullet, message.said.body)
    # A tap leaves a deed with no words of its own, under whatever was said before.
    filed_it = any(" bot: filed " in deed.markdown for deed in told)
    asked = bool(request) and request in plain(words)
    if not (filed_it or asked or traces.are_in(words)):
        return []
    others = [deed for deed in message.deeds if deed not in told and _ID.search(deed.markdown)]
    theirs = frozenset().union(*(terms(_text_behind(vault, deed)) for deed in others))
    own = frozenset().union(*map(terms, traces.texts)) - theirs
    clauses = _CLAUSE.findall(words)
    kept = [clause for clause in clauses if terms(clause) & theirs and not terms(clause) & own]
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


def _text_behind(vault: Editor, deed: Entry) -> str:
    note, _, block = link_parts(next(LINK.finditer(deed.markdown)))[0].partition("#")
    entry = vault.locate(Entry(f"{note}.md", f"- ? {block}"))
    return entry.text if entry else ""


def files_of(vault: Editor, entry: Entry) -> list[str]:
    """The received files that an entry links to."""
    paths = (link_parts(found)[0] for found in LINK.finditer(entry.markdown))
    received = (path for path in paths if layout.within(path, layout.FILES) and ".." not in path)
    return [path for path in dict.fromkeys(received) if (vault.root / path).is_file()]


def _forget_files(vault: Editor, entry: Entry) -> None:
    """A received file goes with its entry, and so does a digest of it."""
    paths = [path for path in files_of(vault, entry) if path not in vault.deletions]
    vault.deletions += paths
    for source in digests.sources(vault):
        for note in vault.documents([source.entry.path] if source.path in paths else []):
            for line in note.entries:
                vault.remove(line)
            vault.discard_if_bare(note.path)


def _forget_lessons(vault: Editor, traces: Traces) -> None:
    """A correction repeats the words that it was about, and a rule may quote them."""
    told = [one for one in corrections(vault) if one.entry and traces.are_in(one.entry.body)]
    ids = {one.id for one in told}
    for entry in filter(None, (one.entry for one in told)):
        vault.remove(entry)
    for rule in Rulebook(vault).rules:
        if rule.entry and rule.inferred and ids & set(rule.evidence) and "“" in rule.text:
            vault.remove(rule.entry)


def _forget_details(vault: Editor, entry: Entry) -> None:
    """A phone number is also a line of the person's details."""
    for note in vault.documents(
        [entry.path] if layout.is_named(entry.path, subjects.PERSON) else []
    ):
        for detail, value in note.fields("Phone", "Email", subjects.ALIAS):
            if value in entry.text:
                filing.unfile(vault, detail)


def _forget_person_if_nothing_is_left(vault: Editor, path: str) -> None:
    for note in vault.documents([path]):
        dates = [entry for entry, _ in note.fields(people.LAST_CONTACT)]
        if len(dates) == len(note.entries) and not links.linking_to(vault, path):
            for entry in dates:
                vault.remove(entry)
            vault.discard_if_bare(path)
