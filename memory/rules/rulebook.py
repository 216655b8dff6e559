"""Every rule in the vault, read afresh from the files, and which file a rule belongs in."""

import datetime as dt
import re
from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

from memory.notes import subjects
from memory.rules import corrections as log
from memory.rules.corrections import Correction
from memory.rules.rule import Confidence, MalformedError, Rule, read_rule, rule_saying
from memory.tasks.lookup import list_names
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document, name_in
from memory.vault.markdown.entry import Entry
from mind.rules.demands import FileAt, HalfOfDay, KeepOff, Place, Show, Term, UsualTime, sentence_of
from mind.rules.forms import whole
from mind.rules.instructions import Area
from mind.rules.likeness import Example, Habit
from mind.rules.places import Names

DISTILLED_AT = 3  # corrections; until then a rule is on trial, beside its evidence

_SECTION, _MUTED = log.TRIALS, "Muted"
_GLOSS = re.compile(r"(.{1,40}?)(?::| [-–—→]|,? ->) (.+)")  # "KB: kitchen budget"
_ALL_RULES = {layout.LEXICON: "Lexicon", layout.MISTAKES: "Mistakes", layout.PATTERNS: "Patterns"}
_TITLES = _ALL_RULES | {layout.SOUL: "Character", layout.HEARTBEAT: "When to speak"}


@dataclass(frozen=True)
class Malformed:
    entry: Entry
    part: str


_read: WeakKeyDictionary[Document, tuple[Names, list[Rule | Malformed]]] = WeakKeyDictionary()


class Rulebook:
    """The rules as they stood when it was made."""

    def __init__(self, vault: Vault) -> None:
        projects = subjects.named(vault, subjects.PROJECT)
        self.names = Names(tuple(list_names(vault)), tuple(map(name_in, projects)))
        # A file that someone else wrote makes no rule, whatever it is called.
        own = [path for path in projects if not layout.within(path, layout.FILES)]
        notes = vault.documents([layout.CORRECTIONS, *_TITLES, *own])
        lines = [line for note in notes for line in _lines_of(note, self.names)]
        self.malformed = [line for line in lines if isinstance(line, Malformed)]
        # Where two fit, the first holds.
        self.rules = sorted((line for line in lines if isinstance(line, Rule)), key=_rank)[::-1]
        self._vault = vault

    @cached_property
    def corrections(self) -> dict[str, Correction]:
        return {one.id: one for one in log.corrections(self._vault) if one.id and one.wanted}

    def find(self, key: str) -> Rule | None:
        return next((rule for rule in self.rules if key in (rule.key, rule.text)), None)

    def in_scope(self, project: str | None) -> list[Rule]:
        return [rule for rule in self.rules if is_within(project, rule.project)]

    def on(self, area: Area, project: str | None = None, recipient: str = "") -> list[Rule]:
        """For one thing that the bot writes."""
        return [
            rule
            for rule in self.in_scope(project)
            if rule.area == area
            if not rule.recipient or whole(rule.recipient).search(recipient)
        ]

    def evidence(self, ids: tuple[str, ...]) -> list[Correction]:
        return [self.corrections[one] for one in ids if one in self.corrections]

    def habit_of(self, rule: Rule) -> Habit:
        demand = rule.demand
        subject = demand.subject if isinstance(demand, FileAt | KeepOff | UsualTime) else None
        place = demand.place if isinstance(demand, FileAt) else Place()
        corrected = [one for one in self.evidence(rule.evidence) if one.via != log.INSTRUCTION]
        examples = {one.text: one for one in map(example_of, corrected)}
        quoted = subject.like if subject else ()
        unseen = (q for q in quoted if not any(e.startswith(q.rstrip("…")) for e in examples))
        return Habit(
            topic=subject.topic if subject else "",
            is_stated=not rule.inferred,
            place=place.list or place.project or "",
            kind=place.kind or "",
            examples=(*examples.values(), *map(Example, unseen)),
            exceptions=tuple(map(example_of, self.evidence(rule.against))),
        )


def is_within(project: str | None, scope: str | None) -> bool:
    return scope is None or Names(projects=(scope,)).project(project or "") is not None


def example_of(correction: Correction) -> Example:
    """Without its project's name, which would make any two of its messages look alike."""
    said, did = correction.said, correction.did
    if correction.project:
        said = without_project(said, correction.project)
    return Example(said, "item" if did.endswith(" list") else did)


def without_project(text: str, project: str) -> str:
    name = r"[\s-]+".join(map(re.escape, project.split()))
    around = (
        rf"(?i)(?:\b(?:for|on|in|of) )?(?:\b(?:the|project) )*#?\b{name}\b(?:['’]s| project)?[:,]?"
    )
    return " ".join(re.sub(around, " ", text).split()) or text


def save(vault: Editor, rule: Rule, today: dt.date) -> Rule:
    """Write a rule in place, or in the file where it now belongs."""
    old = rule.entry and vault.locate(rule.entry)
    path = _home(vault, rule, old, today)
    if old and old.path == path:
        entry = vault.replace(old, rule.body)
    else:
        entry = _add(vault, path, replace(rule, since=rule.since or today), old)
    log.keep_tally(vault, entry.id or "", rule.evidence)
    return replace(rule, since=entry.date, entry=entry)


def character_in(soul: Document) -> str:
    """SOUL.md without its rules, which a model is given one by one."""
    start, end = soul.chapter(_SECTION)
    return "\n".join(soul.lines[:start] + soul.lines[end:])


def _add(vault: Editor, path: str, rule: Rule, old: Entry | None) -> Entry:
    if path == layout.CORRECTIONS:
        log.start(vault)
    elif path in _TITLES:
        vault.start(path, f"# {_TITLES[path]}")
    section = "" if path in _ALL_RULES else _section_in(path)
    if old is None:
        return vault.add(path, rule.body, section=section)
    vault.remove(old)
    with vault.moving(old):
        return vault.add(path, rule.body, section=section)


def _home(vault: Editor, rule: Rule, old: Entry | None, today: dt.date) -> str:
    in_a_project = old is not None and subjects.is_a(vault, old.path, subjects.PROJECT)
    if old and old.path != layout.CORRECTIONS and in_a_project == bool(rule.project):
        return old.path
    if rule.project:
        return subjects.project_note(vault, rule.project, today)
    evidence = (one for one in log.corrections(vault) if one.id in rule.evidence)
    if rule.inferred and len({one.project.casefold() for one in evidence if one.project}) > 1:
        return layout.PATTERNS
    if rule.inferred and rule.count < DISTILLED_AT and rule.confidence is Confidence.LOW:
        return layout.CORRECTIONS
    match rule.demand:
        case Term():
            return layout.LEXICON
        case Show(wanted=False) if rule.area == "nudges":
            return layout.HEARTBEAT
        case HalfOfDay() | FileAt(place=Place(kind=str())) if rule.inferred:
            return layout.MISTAKES
    return layout.SOUL


def _lines_of(note: Document, names: Names) -> list[Rule | Malformed]:
    if note not in _read or _read[note][0] != names:
        entries = note.entries if note.path in _ALL_RULES else _under_rules(note)
        shown = (entry for entry in entries if entry.line not in note.hidden_lines)
        _read[note] = names, [_line(e, names) for e in shown if not e.body.startswith("~~")]
    return _read[note][1]


def _section_in(path: str) -> str:
    return _MUTED if path == layout.HEARTBEAT else _SECTION


def _under_rules(note: Document) -> list[Entry]:
    start, end = note.chapter(_section_in(note.path))
    if note.path not in (layout.CORRECTIONS, *_TITLES) and note.title.casefold() == "rules":
        # In a project that is called Rules, the title heads no rules.
        parts = (entry for entry in note.entries if note.section_of(entry.line) == _SECTION)
        return list(parts)
    prose = note.paragraph_lines if note.path == layout.SOUL else []
    entries = [entry for entry in (*note.entries, *prose) if start < entry.line < end]
    return [e for e in entries if note.path != layout.CORRECTIONS or not log.is_incident(e)]


def _line(entry: Entry, names: Names) -> Rule | Malformed:
    try:
        rule = read_rule(entry, names)
    except MalformedError as error:
        return Malformed(entry, str(error))
    if entry.path == layout.LEXICON and (pair := _GLOSS.fullmatch(rule.text)) and not rule.demand:
        said = rule_saying(sentence_of(Term(*pair.groups())), names)
        return replace(rule, demand=said.demand, area=said.area)
    if entry.path == layout.HEARTBEAT and not isinstance(rule.demand, Show):  # a bare subject
        return replace(rule, area="nudges", demand=Show(rule.text.lower(), wanted=False))
    in_a_project = entry.path not in (layout.CORRECTIONS, *_TITLES)
    return replace(rule, project=name_in(entry.path)) if in_a_project else rule


def _rank(rule: Rule) -> tuple[bool, bool, dt.date, int]:
    is_narrow = bool(rule.project or rule.recipient)
    line = rule.entry.line if rule.entry else 0
    return is_narrow, not rule.inferred, rule.since or dt.date.max, line
