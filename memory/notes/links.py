"""The graph: which notes an entry links to, and which names in it could be links."""

import posixpath
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from memory.notes import destinations, subjects
from memory.tasks.task import read_task
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.links import links_in
from memory.vault.markdown.text import LINK, link, short
from mind.text.words import words

# Names that are everyday words too count only where their capital shows them to be names.
_ALSO_WORDS = frozenset(
    """
    april art august bill bob carol chip cliff dawn don dot drew eve faith frank gene grace grant
    guy holly hope ivy jack jan joy june lily mark max may nick pat penny ray rich rob rose sandy
    sue summer will
    """.split()  # noqa: SIM905
)
_TITLES = frozenset(["dr", "mr", "mrs", "ms", "miss", "prof", "aunt", "uncle", "the"])
# Looked for only where a word or a link ends, since trying every letter of a long one is quadratic.
_NOT_PROSE = rf"{LINK.pattern}|(?:(?<!\S)\S*|(?<=[\])])\S{{0,40}})(?:[/@#]|\w\.\w)\S*"
_TOKEN = re.compile(rf"(?P<other>{_NOT_PROSE})|[^\W\d_]+(?:-[^\W\d_]+|['’][^\W\d_]{{2,}})*")
_A_MONTH = re.compile(r"(?i)(?:\d\w{0,2}|\b(?:in|of|by|until|since|next|last)) $")
_LONGEST_NAME = 4  # words


@dataclass(frozen=True)
class Mention:
    start: int  # in the entry's body
    name: str  # as it was written
    paths: tuple[str, ...]  # more than one if it could mean either


def label_for(entry: Entry, most: int = 200) -> str:
    """An entry's words on one line, for a link or a line that stands for it elsewhere."""
    task = read_task(entry)
    is_measured = layout.within(entry.path, layout.METRICS)
    text = task.text if task else entry.text.rpartition(" · ")[2] if is_measured else entry.text
    return short(text, most)


def links_to(entry: Entry, path: str) -> bool:
    """Whether it links there: by name, by path, with a label in either order, or in markdown."""
    note = path.removesuffix(".md").casefold()
    for found in links_in(entry.markdown):
        target = found.target.removesuffix(".md")
        relative = posixpath.normpath(posixpath.join(posixpath.dirname(entry.path), target))
        if target and (f"/{note}".endswith(f"/{target}".casefold()) or relative.casefold() == note):
            return True
    return False


def linked(vault: Vault, entry: Entry, prefix: str) -> list[str]:
    paths = subjects.named(vault, prefix) if LINK.search(entry.markdown) else []
    return [path for path in paths if links_to(entry, path)]


def linking_to(vault: Vault, path: str) -> list[Entry]:
    """Worked out when asked for, so that no note fills up with backlinks."""
    unread = (path, layout.CORRECTIONS)  # like the logs, it only repeats what was said
    others = [p for p in vault.paths() if p not in unread and not layout.within(p, layout.LOGS)]
    entries = (entry for note in vault.documents(others) for entry in note.entries)
    linking = (entry for entry in entries if "[" in entry.body[1:] and links_to(entry, path))
    return [entry for entry in linking if not destinations.is_listing(entry)]


def mentions(vault: Vault, entry: Entry, company: Collection[str] = ()) -> list[Mention]:
    """The first mention of each person or project that the entry is not in or linked to."""
    names, body = _names(vault), entry.body
    tokens = [token for token in _TOKEN.finditer(body) if not token["other"]] if names else []
    task = read_task(entry)
    tagged = subjects.project_called(vault, task.project) if task and task.project else None
    seen, found, position = {entry.path, tagged}, [], 0
    for first, token in enumerate(tokens):
        ends = (last.end() for last in reversed(tokens[first : first + _LONGEST_NAME]))
        spans = (body[token.start() : end] for end in ends if token.start() >= position)
        name = next((span for span in spans if _key(span) in names), None)
        if name is None:
            continue
        paths = names[_key(name)]
        is_present = any(path in company for path in paths)
        if not (is_present or _is_meant_as_a_name(name, body, token.start(), is_first=not first)):
            continue
        position = token.start() + len(name)
        if not any(path in seen or links_to(entry, path) for path in paths):
            found.append(Mention(token.start(), name, paths))
        seen.update(paths)
    return found


def link_up(vault: Editor, entry: Entry, chosen: list[tuple[Mention, str]]) -> Entry:
    body = entry.body
    for mention, path in sorted(chosen, key=lambda pair: -pair[0].start):
        rest = body[mention.start + len(mention.name) :]
        body = f"{body[: mention.start]}{link(PurePosixPath(path).stem, mention.name)}{rest}"
    return vault.replace(entry, body) if chosen else entry


def _names(vault: Vault) -> dict[str, tuple[str, ...]]:
    """A whole name or alias means its own note, even where it is someone else's first name."""
    whole: dict[str, dict[str, None]] = {}
    first: dict[str, dict[str, None]] = {}
    for prefix in (subjects.PERSON, subjects.PROJECT):
        for path, written, _ in subjects.every_name(vault, prefix):
            name = _key(written)
            whole.setdefault(name, {})[path] = None
            if prefix == subjects.PERSON and (given := name.split(" ")[0]) not in _TITLES:
                first.setdefault(given, {})[path] = None
    return {name: tuple(paths) for name, paths in (first | whole).items() if name[1:]}


@lru_cache(maxsize=8192)
def _key(name: str) -> str:
    return "" if re.search(r"[,;:!?·\[\n]", name) else " ".join(words(name))


def _is_meant_as_a_name(name: str, body: str, start: int, *, is_first: bool) -> bool:
    if name.lower() not in _ALSO_WORDS:
        return True
    is_a_date = _A_MONTH.search(body, 0, start) or re.match(r" \d", body[start + len(name) :])
    return name[0].isupper() and not is_first and not is_a_date
