"""CORRECTIONS.md: each incident as it happened, before anything is made of it."""

import datetime as dt
import re
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from memory.rules.fields import Fields
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.links import blocks_in
from memory.vault.markdown.text import link, plain

# How a correction came.
WORDS, TAP, FILE = "words", "tap", "file"
INSTRUCTION = "instruction"  # it states a rule, and is no example of one
OBJECTION = "objection"  # it only asks for what would have happened without a rule

TRIALS, COUNTED = "Rules", "Counted"
_INCIDENTS = "Incidents"
_FIELDS = Fields("Said", "Did", "Wanted", "Why", "Project", "About", "Via")
_WHEN = re.compile(r"(?:\d{4}-\d\d-\d\d)?[ T]?(?:\d\d?:\d\d(?::\d\d)?)?[ :]*")
_LONGEST_PART = 400  # characters

_read: WeakKeyDictionary[Document, list["Correction"]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Correction:
    said: str
    did: str
    wanted: str
    via: str = ""
    reason: str = ""
    project: str | None = None
    about: str = ""  # a link's target: the entry that was put right
    entry: Entry | None = None  # once it is logged

    @property
    def id(self) -> str:
        return (self.entry and self.entry.id) or ""

    @property
    def is_weighed(self) -> bool:
        """One that someone else logged is marked when it has been."""
        return bool(self.id and self.via)


def corrections(vault: Vault) -> list[Correction]:
    """Oldest first. A line that does not say what was wanted has an empty `wanted`."""
    for note in vault.documents([layout.CORRECTIONS]):
        if note not in _read:
            _read[note] = [_correction(entry) for entry in note.entries if _is_one(note, entry)]
        return _read[note]
    return []


def log_correction(vault: Editor, correction: Correction, at: dt.datetime) -> Correction:
    words = {
        "Said": correction.said,
        "Did": correction.did,
        "Wanted": correction.wanted,
        "Why": correction.reason,
        "Project": correction.project or "",
    }
    parts = {name: _FIELDS.escape(text[:_LONGEST_PART]) for name, text in words.items()}
    parts |= {"About": correction.about and link(correction.about, "entry"), "Via": correction.via}
    with vault.marking("derived"):
        start(vault)
        body = f"{at:%Y-%m-%d %H:%M} {_FIELDS.write('', parts)}"
        return _correction(vault.add(layout.CORRECTIONS, body, section=_INCIDENTS))


def mark_weighed(vault: Editor, correction: Correction) -> Correction:
    if (entry := correction.entry) is None:
        return correction
    body = entry.body if correction.via else f"{entry.body} · Via: {FILE}"
    return replace(correction, via=correction.via or FILE, entry=vault.replace(entry, body))


def start(vault: Editor) -> None:
    # The incidents come last, so that a line added at the end of the file is one.
    headings = (f"## {name}" for name in (TRIALS, COUNTED, _INCIDENTS))
    vault.start(layout.CORRECTIONS, "\n\n".join(("# Corrections", *headings)))


def counted(vault: Vault) -> set[str]:
    """The corrections that have gone into a rule. They stay spent when that rule is deleted."""
    return {one for tally in _tallies(vault) for one in blocks_in(tally.body)}


def keep_tally(vault: Editor, rule: str, evidence: tuple[str, ...]) -> None:
    """`rule` is its block id. With no evidence, what it had counted is free again."""
    opening = f"Rule {rule} counted "
    body = opening + " ".join(link(f"#^{one}", str(n)) for n, one in enumerate(evidence, 1))
    tally = next((entry for entry in _tallies(vault) if entry.body.startswith(opening)), None)
    with vault.marking("derived"):
        if tally and evidence:
            vault.replace(tally, body)
        elif tally:
            vault.remove(tally)
        elif evidence:
            vault.add(layout.CORRECTIONS, body, section=COUNTED)


def is_incident(entry: Entry) -> bool:
    return bool({"said", "did", "wanted"} & _parts(entry).keys())


def _tallies(vault: Vault) -> list[Entry]:
    notes = vault.documents([layout.CORRECTIONS])
    return [
        e for note in notes for e in note.entries if e.body.startswith("Rule ") and "#^" in e.body
    ]


def _is_one(note: Document, entry: Entry) -> bool:
    return is_incident(entry) or note.section_of(entry.line).title() not in (TRIALS, COUNTED)


def _parts(entry: Entry) -> dict[str, str]:
    return _FIELDS.read(_WHEN.sub("", entry.body, count=1))[1]


def _correction(entry: Entry) -> Correction:
    markdown = _parts(entry)
    parts = {name: " ".join(plain(value).split()) for name, value in markdown.items()}
    return Correction(
        said=parts.get("said", ""),
        did=parts.get("did", ""),
        wanted=parts.get("wanted", ""),
        via=parts.get("via", ""),
        reason=parts.get("why", ""),
        project=parts.get("project") or None,
        about=markdown.get("about", "").strip("[]").partition("|")[0],
        entry=entry,
    )
