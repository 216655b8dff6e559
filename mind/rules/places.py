"""Rules about where things go: "put books on the reading list"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from mind.entries import list_called
from mind.plan import FiledKind
from mind.rules.demands import FileAt, KeepOff, Place, Subject
from mind.rules.forms import Forms, quotes_in, whole
from mind.text.phrases import Phrase, is_in

KINDS: dict[str, FiledKind] = {kind: kind for kind in get_args(FiledKind)} | {
    **dict.fromkeys(("job", "todo", "to-do", "reminder", "chore"), "task"),
    "thought": "idea",
    "shopping": "item",
    "measurement": "metric",
}
_PUT = r"(?:put|file|add|keep|save|store|treat|log|record|move|send|tag|count|mark)"
_INTO = r"(?:on|in|to|under|into|onto|as|with)"
_GOES = r"(?:always |all |should |must )*(?:go|goes|belongs?|be (?:filed|put|kept|added))"
_IS = r"(?:is|are|counts? as|should (?:always )?be)(?: always| all)?"
_WHEN = (
    r"(?:when|whenever|if|any ?time|every time) (?:i (?:mention|send(?: you)?|text(?: you)?|say"
    r"|write|type|talk about|tell you about|(?=start|begin))|(?:a message|something) (?:is )?)"
)
_INSTEAD = r"(?:,? (?:and )?(?:not|never|instead of|rather than) .+)?"
_RULE = Forms(
    rf"{_WHEN} ?(?P<subject>.+?),? (?:then |always |just )*(?:{_PUT} (?:it|them|that) {_INTO}"
    rf"|(?:it|they|that) {_GOES} {_INTO}|it's|that's|they're|it is|i mean) "
    rf"(?P<place>.+?){_INSTEAD}",
    rf"{_PUT} (?P<subject>.+) {_INTO} (?P<place>.+?){_INSTEAD}",
    rf"{_PUT} (?P<subject>.+?) {_INTO} (?P<place>.+?){_INSTEAD}",
    rf"(?P<subject>.+?) {_GOES} {_INTO} (?P<place>.+?){_INSTEAD}",
    rf"(?P<subject>.+?) {_IS} (?:for |part of )?(?P<place>.+?){_INSTEAD}",
)
_NEVER = r"(?:never(?: ever)?|(?:don't|do not)(?: ever)?)"
_AGAIN = r"(?: (?:ever )?again| any ?more)?"
_BAN = Forms(
    rf"{_NEVER} {_PUT} (?P<subject>.+) {_INTO} (?P<place>.+?){_AGAIN}",
    rf"(?P<subject>.+?) (?:should |must )?(?:never|not) {_GOES} {_INTO} (?P<place>.+?){_AGAIN}",
    r"(?:keep|leave) (?P<subject>.+) (?:off(?: of)?|out of) (?P<place>.+)",
)
_ANY_LIST = Phrase(r"(?:the|my|our|an?|any(?: of my)?) lists?")
_A_WHOLE_SORT = Phrase(r"\b(?:anything|everything|stuff|things|related)\b")
_ANY = (
    r"(?:(?:all|any|every|my|the|a) )*"
    r"(?:(?:anything|everything|something|things?|stuff|messages?|texts?|whatever|lines?) ?)?"
)
_SUBJECT = Forms(
    rf"{_ANY}(?:that |which |i )?(?:start|begin|open)(?:s|ing|ning)?(?: a message)? with "
    r"(?P<opens>.+)",
    rf"{_ANY}(?:that |which )?(?:mention(?:s|ing)?|contain(?:s|ing)?|says?|saying"
    r"|with(?= “| the words?))(?: the words?)? (?P<mentions>.+)",
    r"(?P<mentions>“_+”(?:(?:,|,? or|,? and) “_+”)*)",
    rf"{_ANY}(?:like|such as) (?P<like>.+)",
    rf"{_ANY}(?:(?:that is |that's )?(?:about|to do with|related to|regarding|for|on|from|by) )?"
    r"(?:(?:the|my|our|an?) )?(?P<topic>.*?)(?:[ -]related)?(?: stuff| things| messages)?"
    r"(?:,? such as .+)?",
)
_PLACE = Forms(
    r"(?:(?:the|my|our) )?(?:project |#)(?P<project>[^\W\d_][\w' -]{0,40})",
    r"(?:(?:the|my|our) )?(?P<project>[^\W\d_][\w' -]{0,40}) project",
    r"(?:(?:the|my|our|an?) )?(?P<name>[\w'’& -]{1,40})",
)
_POINTER = Phrase(r"(?:it|that|this|these|those|them)(?: ones?)?")


@dataclass(frozen=True)
class Names:
    """The lists and projects that exist, which a rule may name without saying what they are."""

    lists: Sequence[str] = ()
    projects: Sequence[str] = ()

    def project(self, name: str) -> str | None:
        wanted = re.sub(r"\W", "", name.casefold())
        return next((p for p in self.projects if re.sub(r"\W", "", p.casefold()) == wanted), None)

    def project_in(self, text: str) -> str | None:
        spaced = text.replace("-", " ")
        return next((project for project in self.projects if whole(project).search(spaced)), None)


def read_filing(sentence: str, names: Names) -> FileAt | None:
    for parts in _RULE.parts(sentence):
        if place := read_place(parts["place"], names):
            return FileAt(read_subject(parts["subject"]), place)
    return None


def read_ban(sentence: str, names: Names) -> KeepOff | None:
    for parts in _BAN.parts(sentence):
        subject = read_subject(parts["subject"])
        if subject.topic and not _A_WHOLE_SORT.search(parts["subject"]):
            # A ban on beer is none on whatever resembles beer.
            subject = Subject(mentions=_listed(subject.topic))
        if subject == Subject():
            continue
        if _ANY_LIST.fullmatch(parts["place"]):
            return KeepOff(subject, None)
        # What is kept from a kind becomes a note, so notes cannot be banned.
        place = read_place(parts["place"], names)
        if place and not place.project and place.kind != "note":
            return KeepOff(subject, place)
    return None


def read_subject(words: str) -> Subject:
    [(name, value)] = (_SUBJECT.first(words) or {"topic": words}).items()
    if name == "topic":
        return Subject(topic="" if _POINTER.fullmatch(value) else value)
    listed = _listed(value)
    if name == "like":
        return Subject(like=listed)
    return Subject(opens=listed) if name == "opens" else Subject(mentions=listed)


def _listed(words: str) -> tuple[str, ...]:
    return quotes_in(words) or tuple(re.split(r",? (?:or|and) |, ", words))


def read_place(words: str, names: Names) -> Place | None:
    """What all of the words name: a kind, a list or a project."""
    parts = _PLACE.first(words) or {}
    if project := parts.get("project"):
        return Place(project=(names.project(project) or project).lower())
    name = parts.get("name", "").lower()
    if kind := KINDS.get(name) or KINDS.get(name.removesuffix("s")):
        return Place(list="shopping") if kind == "item" else Place(kind=kind)
    listed = list_called(name) if len(name.split()) < 5 else None
    if listed and is_in("task_list", listed):
        return Place(kind="task")
    if listed and (name.endswith("list") or listed in names.lists):
        return Place(list=listed)
    if project := names.project(name):
        return Place(project=project.lower())
    is_usual = any(is_in(known, name) for known in ("shopping_list", "known_list", "title_list"))
    return Place(list=listed) if listed and is_usual else None
