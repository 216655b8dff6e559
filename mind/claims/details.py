"""Where someone works, what as, and where they live: as a note has it, and as news of a change."""

import re
from typing import NamedTuple

from mind.claims.cues import REFUSED, any_of
from mind.claims.detail_phrases import FIELDS, GONE, HELD, NEW, STREET, Facet
from mind.claims.vocabulary import TOWNS
from mind.text.phrases import Phrase
from mind.times.zones import zone_of

_TOWN_ENDING = re.compile(
    r"(?:ton|ham|bury|ford|field|mouth|pool|ville|bridge|wich|by|chester|caster|burgh?|borough"
    r"|shire|land|stow|wick|port|beach|bay|city|town|coast|side|valley|heights|sea)$"
)
_AT_HOME = any_of(
    "house, flat, apartment, home, address, live, lives, living, family, kids, closer"
)
_A_TEAM = any_of("team, department, division, marketing, sales, finance, management")
_A_COMMON_NOUN = Phrase(r"(?:{determiner}|{day_word}|{month}|\d)")
_ONLY_OFFERED = any_of("applied, applying, offered, going for, visit(?:ed|ing), volunteer\\w*")
_PASTIME = any_of(
    """
    gym, club, choir, class, call, quiz, committee, meeting, party, dinner, lunch, library, group,
    society, band, union, scouts, parkrun, strava, facebook, instagram, tiktok, linkedin, bluesky,
    mastodon, whatsapp, tinder, hinge, bumble, duolingo
    """
)


class Detail(NamedTuple):
    facet: Facet | None  # None if "moved to" may mean a firm or a town
    value: str
    start: int = 0  # of the words that say so
    is_gone: bool = False  # the value is the one that was left, and may be empty


def facet_of_field(label: str) -> Facet | None:
    return next((facet for facet, names in FIELDS.items() if names.fullmatch(label)), None)


def details_held(text: str) -> list[Detail]:
    found = ((facet, phrase.search(text)) for facet, phrase in HELD)
    return [Detail(facet, _value(one), _start(one)) for facet, one in found if one]


def details_changed(text: str) -> list[Detail]:
    changes: list[Detail] = []
    if REFUSED.search(text) or _ONLY_OFFERED.search(text):
        return changes
    for facet, phrase in NEW:
        value = _value(found) if (found := phrase.search(text)) else ""
        if found and not _PASTIME.search(text if facet == "role" else value):
            meant = facet or _what_a_move_is(value, text)
            is_a_habit = found[0].lower().startswith("switched")  # to decaf, to Android
            if meant or not (is_a_habit or _A_COMMON_NOUN.match(value)):
                changes.append(Detail(meant, value, _start(found)))
    gone = ((facet, phrase.search(text)) for facet, phrase in GONE)
    return changes + [Detail(facet, _value(one), one.start(), True) for facet, one in gone if one]


def _what_a_move_is(value: str, text: str) -> Facet | None:
    if _A_TEAM.search(value):
        return "role"
    return "home" if is_a_place(value) or _AT_HOME.search(text) else None


def is_a_place(name: str) -> bool:
    words = name.lower().split()
    is_known = any(word in TOWNS.split() or _TOWN_ENDING.search(word) for word in words)
    return is_known or bool(STREET.search(name) or zone_of(name))


def _value(found: re.Match[str]) -> str:
    return found["value"] or found.groupdict().get("name") or ""


def _start(found: re.Match[str]) -> int:
    """After the name in "Priya's now at Globex", so that the name counts as coming before."""
    name = re.match(r"(?i)\w+['’]s\b|i['’]?m\b", found[0])
    return found.start() + (name.end() if name else 0)
