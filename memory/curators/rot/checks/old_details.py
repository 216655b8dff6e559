"""A job, address, phone or email that someone no longer has."""

import re

from memory.curators.rot.finding import Finding, superseded, with_value
from memory.curators.rot.text.people import subject_of
from memory.curators.rot.text.statements import News, Statement, read_once
from memory.curators.rot.text.topics import SURE, terms_in
from memory.proposals.proposal import Check
from mind.claims.detail_phrases import STREET
from mind.claims.details import Detail, facet_of_field, is_a_place

_ORIGIN = re.compile(r"(?i)\b(?:moved|switched|transferred) from (\w+(?: \w+)?) to\b")
_WAYS = re.compile(r"(?i)\b(?:work|office|home|landline|personal|emergency)\b")


def old_detail(claim: Statement, news: News) -> Finding | None:
    if not _changes(news) or claim.is_of_the_past or news.is_an_exception or news.line.box:
        return None
    for change in _changes(news):
        for held in _held(claim):
            old, new = subject_of(claim, held.start), subject_of(news, change.start)
            if not (old and new and old.may_be(new)):
                continue
            # With two Priyas, "Priya" is the one whose old firm or town is named.
            is_one_of_two = not new.surname and news.known.get(new.name, 0) > 1
            if is_one_of_two and not terms_in(held.value) & news.topic.words:
                continue
            if found := _compared(claim, held, news, change):
                return found
    return None


@read_once
def _held(claim: Statement) -> list[Detail]:
    moves = News(claim.line, claim.markdown, claim.text, claim.known).changes
    held = claim.details or [move for move in moves if not move.is_gone and not claim.label]
    return [*(one for one in held if one.facet not in ("phone", "email")), *_contacts(claim)]


@read_once
def _changes(news: News) -> list[Detail]:
    is_given = news.is_a_change or re.search(
        r"(?i)\b(?:number|phone|mobile|e-?mail) is\b", news.text
    )
    return [*news.changes, *(_contacts(news) if is_given else ())]


def _contacts(statement: Statement) -> list[Detail]:
    text = statement.text
    is_a_phone = facet_of_field(statement.label) == "phone" or re.search(
        r"(?i)\b(?:phone|mobile|cell|tel|reach|call|ring|text)|(?:s|new|my|her|their) (?:number"
        r"|no)\b",
        text,
    )
    return [
        Detail("email" if one.kind == "email" else "phone", one.text, text.find(one.text))
        for one in statement.figures
        if not one.is_former and (one.kind == "email" or (one.kind == "phone" and is_a_phone))
    ]


def _compared(claim: Statement, held: Detail, news: News, change: Detail) -> Finding | None:
    if not change.facet and claim.line.tells_of_a_job and claim.line.tells_of_a_home:
        return None  # nothing says whether Ely is a town or a firm
    facet = change.facet or (
        "home" if held.facet == "home" and not claim.line.tells_of_a_job else "employer"
    )
    if (held.facet or facet) != facet or (
        facet == "employer" and is_a_place(change.value) and not change.facet
    ):
        return None
    if (origin := _ORIGIN.search(news.text)) and not terms_in(origin[1]) & claim.topic.every:
        return None  # "we've moved from SumUp to Square" is no move of house
    if change.is_gone:
        is_that = not change.value or terms_in(change.value) & terms_in(held.value)
        is_replaced = any(one.facet == facet and not one.is_gone for one in news.changes)
        if is_that and not (is_replaced and not change.value):
            return Finding(Check.OLD_DETAIL, claim, news, superseded(claim, news))
        return None
    if _is_the_same(claim, held, change):
        return Finding(Check.OLD_DETAIL, claim, news, "", confirms=True)
    if facet in ("phone", "email"):
        ways = [set(_WAYS.findall(one.text.lower())) for one in (claim, news)]
        if ways[0] != ways[1] and (all(ways) or (facet == "phone" and ways[1])):
            return None
    elif not _is_a_name(claim, held) or (facet == "home" and _is_within(change, held)):
        return None
    is_alike = facet == "home" and held.value[:1].isdigit() == change.value[:1].isdigit()
    is_alone = len(_held(claim)) == 1 and (is_alike or facet_of_field(claim.label))
    # A promotion leaves the firm, and all else in the line, as it was.
    is_a_promotion = all(one.facet == "role" for one in news.changes)
    fits = (is_alone or is_a_promotion) and not change.value.startswith("the ")
    is_plain = facet in ("phone", "email") or fits
    line = (
        with_value(claim, news, held.value, change.value) if is_plain else superseded(claim, news)
    )
    return Finding(Check.OLD_DETAIL, claim, news, line, SURE)


def _is_the_same(claim: Statement, held: Detail, change: Detail) -> bool:
    if held.facet == "phone":
        return re.sub(r"\D", "", change.value)[-7:] in re.sub(r"\D", "", claim.text)
    if held.facet == "email":
        return change.value.lower() in claim.text.lower()
    new, old = terms_in(change.value), terms_in(claim.text)
    return new <= old or (held.facet != "role" and frozenset() < terms_in(held.value) <= new)


def _is_a_name(claim: Statement, held: Detail) -> bool:
    """ "Works at night" names no employer, and "lives on coffee" no home."""
    is_typed_small = claim.text[1:] == claim.text[1:].lower() and claim.line.entry.id
    is_proper = re.search(r"[A-Z\d]", held.value) or is_typed_small or is_a_place(held.value)
    return bool(held.facet == "role" or claim.label or is_proper)


def _is_within(change: Detail, held: Detail) -> bool:
    """A new street may well be in the same town."""
    has_only_a_street = STREET.fullmatch(change.value)
    return bool(has_only_a_street and not re.search(r"\d", held.value) and is_a_place(held.value))
