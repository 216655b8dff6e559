"""Whom a sentence speaks of."""

import re
from dataclasses import dataclass

from memory.curators.rot.text.statements import News, Statement, read_once
from memory.curators.rot.text.topics import is_someone, terms_in
from memory.vault import layout
from mind.claims.detail_phrases import ROLE
from mind.claims.details import facet_of_field
from mind.text.phrases import Phrase, is_in

_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_FIRST_PERSON = frozenset(["i", "we", "im", "ive", "weve", "my", "our"])
_THIRD_PERSON = frozenset(["he", "she", "they", "hes", "shes", "theyve", "theyre", "his", "her"])
_LEADS_UP = re.compile(
    r"(?i)(?:\b(?:has|have|had|is|are|am|been|just|now|finally|officially|got|a|an|the|actually|all"
    r"|also|recently|started|apparently|been|today|so|and|new|phone|mobile|number|email|work)\b"
    r"|\W)*"
)
_A_POSSESSION = re.compile(
    r"(?i) (?:parents|folks|kids?|friends?|mate|family|colleague|ex|team|office|company|firm|shop"
    r"|flatmate|assistant|replacement|class|lesson|party|meeting|appointment|school)\b"
)
_OF_ANOTHER = Phrase(rf"\w+['’]s (?:\w+ )?(?:{ROLE}|{{relation}}\b)(?= (?:is|has|was)\b)")
_THEIR_OWN = Phrase(r"(.{2,40}?) (?:ha(?:s|ve) )?(?:\w+ed|put) (?:up )?(?:its|their) ")
_MOST_BETWEEN = 1  # words
_ME = "me"


@dataclass(frozen=True)
class Someone:
    name: str  # a first name, a relation, or "me"
    surname: str = ""

    def may_be(self, other: "Someone") -> bool:
        fits = self.surname == other.surname or not (self.surname and other.surname)
        is_by_surname = any(
            one.name == two.surname and not one.surname
            for one, two in ((self, other), (other, self))
        )
        return (self.name == other.name and fits) or is_by_surname


def is_of_someone_else(claim: Statement, news: News) -> bool:
    """What stands in a person's note is not outdated by news that never mentions them."""
    if (another := _OF_ANOTHER.match(claim.text)) and terms_in(another[0]) - news.topic.every:
        return True
    if (theirs := _THEIR_OWN.match(news.text)) and terms_in(theirs[1]) - claim.topic.every:
        return True  # "the cafe changed its password"
    if claim.line.is_about_a_person and not terms_in(claim.line.title) & news.topic.every:
        is_mine = re.search(r"(?i)\bmy\b", news.text) and not re.search(
            r"(?i)\b(?:i|my|me)\b", claim.text
        )
        return bool(is_mine or news.topic.people - claim.topic.every or news.line.is_about_a_person)
    return bool(claim.topic.owners - news.topic.every and re.search(r"(?i)\bmy\b", news.text))


def note_owner(statement: Statement) -> Someone | None:
    if statement.line.is_about_a_person:
        return _named(statement.line.title)
    return Someone(_ME) if statement.line.path in (layout.OWNER, layout.AGENTS) else None


@read_once
def subject_of(statement: Statement, end: int) -> Someone | None:
    """The last one named before the words at `end`."""
    lead = (
        ""
        if facet_of_field(statement.label) and not isinstance(statement, News)
        else statement.text[:end]
    )
    if another := _OF_ANOTHER.match(statement.text):  # "Owen's apprentice is Kyle, his number…"
        return Someone(another[0].lower())
    speaker = statement.line.speaker
    me = _named(speaker) if speaker not in ("", _ME) else Someone(_ME)
    named = _last_named(lead, statement)
    if named is None or named.name in _THIRD_PERSON:
        if named is None and not _LEADS_UP.fullmatch(lead):
            return None if isinstance(statement, News) else note_owner(statement)
        earlier = _last_named(f"{statement.before} {lead}", statement, by_name=True)
        if named and earlier and not statement.line.is_about_a_person:
            return earlier
        is_mine = not named and isinstance(statement, News)
        return note_owner(statement) or earlier or (me if is_mine else None)
    if named.name in _FIRST_PERSON:
        if len(terms_in(re.split(r"(?i)\b(?:i|we|my|our)\b", lead)[-1])) > _MOST_BETWEEN:
            return None  # "the man I sat next to has retired"
        is_theirs = statement.line.is_about_a_person and named.name in ("my", "our")
        return note_owner(statement) if is_theirs else me
    owner = note_owner(statement)
    return owner if owner and (owner.may_be(named) or _is_described(named, lead)) else named


def _last_named(text: str, statement: Statement, *, by_name: bool = False) -> Someone | None:
    words = _WORD.findall(text)
    for at in reversed(range(len(words))):
        word, before = _bare(words[at]), words[at - 1] if at else ""
        if word in _FIRST_PERSON | _THIRD_PERSON and not by_name:
            return Someone(word)
        if is_someone(word, statement.known):
            if re.search(r"['’]s$", before) or before.lower() in ("his", "her", "their"):
                return Someone(f"{_bare(before)}'s {word}")
            rest = text.rpartition(words[at])[2]
            if _bare(words[at]) != words[at].lower() and _A_POSSESSION.match(rest):
                return Someone(f"{word}'s")  # "Raj's parents"
            if is_someone(before, statement.known) and not is_in("relation", before):
                return Someone(_bare(before), word)
            after = (
                words[at + 1] if words[at + 1 :] and _bare(words[at]) == words[at].lower() else ""
            )
            is_a_surname = after.istitle() and f"{words[at]} {after}" in text
            return Someone(word, _bare(after) if is_a_surname else "")
    return None


def _is_described(named: Someone, lead: str) -> bool:
    """ "My sister, works at Acme", in her own note."""
    return is_in("relation", named.name) and lead.rstrip().endswith((",", "-", "—", ":"))


def _named(name: str) -> Someone:
    words = [_bare(word) for word in _WORD.findall(name.partition("(")[0])] or ["?"]
    words = [word for word in words if not is_in("honorific", word)] or words
    return Someone(words[0], words[-1] if words[1:] else "")


def _bare(word: str) -> str:
    lower = word.lower()
    joined = re.sub("['’]", "", lower)
    return joined if joined in _FIRST_PERSON | _THIRD_PERSON else re.sub(r"['’]s$", "", lower)
