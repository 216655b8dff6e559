"""The one file that holds the owner's secrets. Everywhere else a placeholder stands for each."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from filelock import FileLock

from memory.vault import layout
from memory.vault.cache import Cache
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.text import escape_line, short, unescape
from memory.writer.files import VaultFile
from mind.secrets.placeholders import MASK, PLACEHOLDER, new_placeholder
from mind.secrets.recognition import find_secrets
from mind.text.words import terms

FILE = f"{layout.SECRETS}/secrets.md"
_HARMLESS = ".jotkeep-harmless"  # the placeholders of false alarms
_OPENING = """# Secrets

Git ignores this folder. Under each placeholder stands its value, indented.
"""
_KEPT = re.compile(rf"^## ({PLACEHOLDER.pattern}) ?(.*)\n\s*?((?:^(?: {{4}}|\t).*\n?|\n)+)", re.M)
_INDENT = re.compile(r"^(?: {4}|\t)", re.M)


@dataclass(frozen=True)
class _Secret:
    value: str
    label: str  # the words around it, for whoever reads the file


class Secrets:
    def __init__(self, vault: Vault, lock: Path) -> None:
        self._vault = vault
        self._lock = FileLock(lock, thread_local=False)
        self.newest: Collection[str] = ()  # the placeholders that the last text to need any got

    def hidden(self, text: str, earlier: str = "", *, keep: bool = True) -> str:
        """With a placeholder for each secret, whose value is on disk by the time this returns."""
        kept, harmless = self._kept(), self._harmless()
        known = {one.value for one in kept.values() if _is_telling(one.value)}
        spans = _spans(text, find_secrets(text, earlier), known - harmless, harmless)
        if not spans:
            return text
        with self._lock:
            kept = dict(self._kept())
            names = {one.value: name for name, one in kept.items()}
            new = {text[a:b]: new_placeholder() for a, b in spans if text[a:b] not in names}
            hidden = _replaced(text, spans, names | new)
            self.newest = list(new.values())
            if new and keep:
                label = escape_line(short(PLACEHOLDER.sub("…", hidden), 80))
                self._store(kept | {name: _Secret(value, label) for value, name in new.items()})
        return hidden

    def revealed(self, text: str) -> str:
        """For the owner alone. One that is kept on another machine stays a placeholder."""
        kept = self._kept() if "🔒" in text else {}
        return PLACEHOLDER.sub(lambda at: kept[at[0]].value if at[0] in kept else at[0], text)

    def masked(self, text: str) -> str:
        """For anyone else: also without the secrets that stand in the notes as they were typed."""
        kept, harmless = self._kept(), self._harmless()
        names = {one.value: name for name, one in kept.items()}
        known = {value for value in names if _is_telling(value)}
        known.update(_in_notes(self._vault, self._vault.paths()))
        return _replaced(text, _spans(text, _found(text), known - harmless, harmless), names)

    def holding(self, words: str) -> list[str]:
        """The placeholders of whole sentences with most of these words, which no search sees."""
        wanted = terms(words)
        return [
            name
            for name, one in self._kept().items()
            if " " in one.value and 2 * len(wanted & terms(one.value)) > len(wanted)
        ]

    def forget(self, is_told: Callable[[str], bool]) -> None:
        """Drop each value that no note stands for any more, and each label that gives it away."""
        with self._lock:
            if kept := self._kept():
                notes = self._vault.documents(self._vault.paths())
                used = {name for note in notes for name in PLACEHOLDER.findall(note.text)}
                self._store(
                    {
                        name: _Secret(one.value, "" if is_told(one.label) else one.label)
                        for name, one in kept.items()
                        if name in used
                    }
                )

    def _kept(self) -> dict[str, _Secret]:
        note = self._vault.read(FILE)
        return _parsed("\n".join(note.lines)) if note else {}

    def _harmless(self) -> set[str]:
        names = "".join(note.text for note in self._vault.documents([_HARMLESS]))
        return {one.value for name, one in self._kept().items() if name in names}

    def _store(self, kept: dict[str, _Secret]) -> None:
        """Only the sections that changed are written, so the owner's own lines stay."""
        root, before = self._vault.root, self._kept()
        if not (root / layout.SECRETS / ".gitignore").is_file():
            VaultFile(root, f"{layout.SECRETS}/.gitignore").put(b"*\n")
        note = self._vault.read(FILE)

        def section(name: str) -> str:
            lines = "\n".join(f"    {line}" for line in kept[name].value.split("\n"))
            return f"## {name} {kept[name].label}\n\n{lines}\n\n"

        def anew(found: re.Match[str]) -> str:
            if kept.get(name := found[1]) == before.get(name):
                return found[0]
            return section(name) if name in kept else ""

        text = _KEPT.sub(anew, "\n".join(note.lines) if note else _OPENING).rstrip()
        added = "".join(section(name) for name in kept if name not in before)
        VaultFile(root, FILE).put(f"{text}\n\n{added}".rstrip().encode() + b"\n")
        (root / FILE).chmod(0o600)  # an editor's save may have widened it


def call_harmless(vault: Editor, names: Iterable[str]) -> None:
    """From now on their values are left as they are typed."""
    with vault.marking("derived"):
        for name in names:
            vault.add_line(_HARMLESS, f"- {name}")


@lru_cache(maxsize=1)
def _parsed(text: str) -> dict[str, _Secret]:
    return {
        name: _Secret(_INDENT.sub("", lines).strip(), label.strip())
        for name, label, lines in _KEPT.findall(text)
        if lines.strip()
    }


def _is_telling(value: str) -> bool:
    """Whether it is the secret wherever it stands, as "sunshine", "2027" and "1500" are not."""
    if value.isdecimal():
        return len(value) >= 4 and not re.fullmatch(r"(?:19|20)\d\d|\d\d[05]0", value)
    return len(value) >= (12 if value.replace(" ", "").isalpha() else 5)


def _spans(
    text: str, found: Iterable[tuple[int, int]], known: Iterable[str], harmless: Collection[str]
) -> list[tuple[int, int]]:
    spans = [(a, b) for a, b in found if text[a:b] not in harmless]
    for value in sorted((value for value in known if value in text), key=len, reverse=True):
        for at in re.finditer(rf"(?<!\w){re.escape(value)}(?!\w)", text):
            if not any(a < at.end() and at.start() < b for a, b in spans):
                spans.append(at.span())
    return sorted(spans)


def _replaced(text: str, spans: list[tuple[int, int]], names: dict[str, str]) -> str:
    parts, done = list[str](), 0
    for start, end in spans:
        value = text[start:end]
        # A note's lines keep their numbers.
        parts += text[done:start], names.get(value) or MASK + "\n" * value.count("\n")
        done = end
    return "".join(parts) + text[done:]


_found = lru_cache(maxsize=512)(find_secrets)


def _typed_in(note: Document) -> Iterator[str]:
    """A line may be quoted without the heading that shows it to be a secret."""
    for start, end in find_secrets(note.text):
        value = note.text[start:end]
        for line in {*value.splitlines(), *unescape(value).splitlines()}:
            if _is_telling(line.strip()):
                yield line.strip()


_in_notes = Cache(_typed_in)
