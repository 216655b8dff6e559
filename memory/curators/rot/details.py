"""A job, address, phone or email that someone no longer has."""

import re
from typing import NamedTuple

from memory.curators.rot.finding import Finding, superseded, with_value
from memory.curators.rot.news import Claim, News
from memory.curators.statements import Names, Statement
from memory.proposals.proposal import Check
from memory.vault import layout
from mind.claims.details import ROLE, Detail, facet_of_field
from mind.claims.vocabulary import POSSESSIVE, is_someone, terms_in
from mind.text.phrases import Phrase, is_in, plain

_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_FIRST_PERSON = frozenset(["i", "we", "im", "ive", "weve", "my", "our"])
_THIRD_PERSON = frozenset(["he", "she", "they", "hes", "shes", "theyve", "theyre", "his", "her"])
_OF_ANOTHER = Phrase(rf"\w+['’]s (?:\w+ )?(?:{ROLE}|{{relation}}\b)(?= (?:is|has|was)\b)")
_ORIGIN = re.compile(r"(?i)\b(?:moved|switched|transferred) from (\w+(?: \w+)?) to\b")
_WAYS = re.compile(r"(?i)\b(?:work|office|home|landline|personal|emergency)\b")
_A_JOB = re.compile(r"(?:[Ww]orks (?:at|for)|[Ee]mployer|[Cc]ompany\W*:|(?:er|or|st|d) at [A-Z])")
_A_HOME = re.compile(r"(?i)\b(?:lives|based) (?:in|at|on)\b|\baddress\W*:")


class _Person(NamedTuple):
    name: str  # a first name, a relation, or "me"
    surname: str = ""

    def may_be(self, other: "_Person") -> bool:
        return self.name == other.name and len({self.surname, other.surname} - {""}) < 2


def old_detail(claim: Claim, news: News) -> Finding | None:
    if not news.details or claim.is_of_the_past or news.is_an_exception or news.line.task:
        return None
    for change in news.details:
        for held in claim.details:
            old, new = _subject_of(claim, held), _subject_of(news, change)
            if not (old and new and old.may_be(new)):
                continue
            # With two Priyas, "Priya" is the one whose old firm or town is named.
            is_one_of_two = not new.surname and news.known.get(new.name, 0) > 1
            if is_one_of_two and not terms_in(held.value) & news.topic.words:
                continue
            if held.facet == _facet_of(change, claim) and (
                found := _compared(claim, held, news, change)
            ):
                return found
    return None


def _facet_of(change: Detail, claim: Claim) -> str | None:
    """ "Moved to Ely" may mean a firm or a town, so the note must tell of only one."""
    if change.facet:
        return change.facet
    text = claim.line.note.text if claim.line.is_about_a_person else claim.text
    if _A_JOB.search(text):
        return None if _A_HOME.search(text) else "employer"
    return "home"


def _compared(claim: Claim, held: Detail, news: News, change: Detail) -> Finding | None:
    facet, old, new = held.facet, terms_in(held.value), terms_in(change.value)
    if (origin := _ORIGIN.search(news.text)) and not terms_in(origin[1]) & claim.topic.every:
        return None  # "we've moved from SumUp to Square" is no move of house
    if change.is_gone:
        is_that = not change.value or old & new
        return Finding(Check.OLD_DETAIL, claim, news, superseded(claim, news)) if is_that else None
    if is_a_contact := facet in ("phone", "email"):
        ways = [set(_WAYS.findall(one.text.lower())) for one in (claim, news)]
        if ways[1] - ways[0]:
            return None  # a work number does not replace a mobile
        given = {one.same for one in news.figures if one.text == change.value}
        is_the_same = any(one.same in given for one in claim.figures)
    else:
        is_the_same = new <= terms_in(claim.text)
    if is_the_same:
        return Finding(Check.OLD_DETAIL, claim, news, "", confirms=True)
    is_alike = facet == "home" and held.value[:1].isdigit() == change.value[:1].isdigit()
    is_alone = len(claim.details) == 1 and (is_alike or facet_of_field(claim.label))
    # A promotion leaves the firm, and all else in the line, as it was.
    is_a_promotion = all(one.facet == "role" for one in news.details)
    if is_a_contact or ((is_alone or is_a_promotion) and not change.value.startswith("the ")):
        line = with_value(claim, news, held.value, change.value)
    else:
        line = superseded(claim, news)
    return Finding(Check.OLD_DETAIL, claim, news, line)


def _subject_of(statement: Statement, detail: Detail) -> _Person | None:
    """The last one named before the detail, or else the one whose note it is."""
    line, lead = statement.line, statement.text[: detail.start]
    if _OF_ANOTHER.match(statement.text):  # "Owen's apprentice is Kyle, his number…"
        return None
    words = _WORD.findall(lead)
    is_another = False  # "he" or "she" stands nearer than any "I"
    for at, word in reversed(list(enumerate(words))):
        is_theirs = is_another or (line.is_about_a_person and word.lower() in ("my", "our"))
        if plain(word) in _FIRST_PERSON and not is_theirs:
            return _named(line.speaker or "me")
        if person := _person_at(words, at, statement.known):
            return person
        is_another = is_another or plain(word) in _THIRD_PERSON
    if is_another and not line.is_about_a_person:
        return _named_earlier(statement)
    if isinstance(statement, News) and statement.topic.weight(terms_in(lead)) >= 1:
        return None  # something else is the subject
    if line.is_about_a_person:
        return _named(line.title)
    is_mine = isinstance(statement, News) or line.path in (layout.OWNER, layout.AGENTS)
    return _named(line.speaker or "me") if is_mine else None


def _named_earlier(statement: Statement) -> _Person | None:
    """Whom "he" or "she" means: the one person named earlier in the line."""
    words = _WORD.findall(statement.before)
    named = [one for at in range(len(words)) if (one := _person_at(words, at, statement.known))]
    if named:
        return named[-1] if all(map(named[-1].may_be, named)) else None
    return _Person("me") if statement.line.path in (layout.OWNER, layout.AGENTS) else None


def _person_at(words: list[str], at: int, known: Names) -> _Person | None:
    name, before = POSSESSIVE.sub("", words[at]).lower(), words[at - 1] if at else ""
    if not (is_someone(name) or name in known):
        return None
    if POSSESSIVE.search(before) or before.lower() in ("his", "her", "their"):
        return _Person(f"{before.lower()} {name}")  # "Raj's parents"
    if is_someone(before) or before.lower() in known:
        return _Person(before.lower(), name)
    after = "".join(words[at + 1 : at + 2]) if name == words[at].lower() else ""
    return _Person(name, POSSESSIVE.sub("", after).lower() if after[:1].isupper() else "")


def _named(name: str) -> _Person:
    words = _WORD.findall(name.partition("(")[0].lower()) or ["?"]
    words = [word for word in words if not is_in("honorific", word)] or words
    return _Person(words[0], words[-1] if words[1:] else "")
