"""Forget, in all that the passes have written about the notes."""

from collections.abc import Callable, Collection, Sequence

from memory.cycles.concepts.alike import topics
from memory.cycles.context import INFERRED
from memory.cycles.days import SUMMARY, THEMES
from memory.log import looks_back
from memory.notes.destinations import is_listing
from memory.notes.links import links_to
from memory.proposals import docket
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.entry import Entry


def forget_in_summaries(
    vault: Editor, texts: Sequence[str], is_told: Callable[[str], bool]
) -> None:
    """A summary keeps no line whole, so one word in common is reason enough for it to go."""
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


def unlist(vault: Editor, gone: Collection[str]) -> None:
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
