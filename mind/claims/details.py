"""Where someone works, what as, and where they live: as a note has it, and as news of a change."""

import re
from typing import Literal, NamedTuple

from mind.claims.cues import REFUSED, any_of
from mind.text.phrases import Phrase
from mind.times.zones import zone_of

Facet = Literal["employer", "role", "home", "phone", "email"]

_ROLES = r"""
manager|director|engineer|developer|dev|designer|analyst|lead|head|chief|vp|c[eftom]o|pm
|president|officer|partner|associate|consultant|assistant|intern|nurse|teacher|lecturer|professor
|researcher|scientist|editor|producer|architect|accountant|solicitor|lawyer|chef|coordinator|chair
|supervisor|principal|registrar|resident|postdoc|student|founder|secretary|treasurer|recruiter|rep
|administrator|technician|specialist|executive|foreman|apprentice|trainee|barista|pharmacist|buyer
|paramedic|midwife|librarian|journalist|reporter|writer|curator|therapist|advis[eo]r|headteacher
|doctor|vet|dentist|plumber|electrician|carpenter|baker|cook|waiter|tutor|coach|trainer|boss
|programmer|marketer|strategist|economist|auditor|broker|banker|surveyor|paralegal|barrister
|photographer|illustrator|physio|carer|pilot|sergeant|inspector|fellow|counsel|contact|sre|qa
|deputy|captain|dean|surgeon|receptionist|mechanic|driver|clerk|agent|planner|owner|freelancer"""
ROLE = "(?:" + _ROLES.replace("\n", "") + r")\b"
_STOP = r"(?:as|at|in|on|now|and|last|this|next|from|since|for|to|with|today|yesterday|after|these)"
_WORD = rf"(?!{_STOP}\b)[\w&][\w&'’-]*"
_NAME = rf"(?P<value>{_WORD}(?: (?:& )?{_WORD}){{0,3}})"
_RANK = rf"(?!(?:is|am|was|has|an?|the|my|our|\w+['’]s) ){_WORD}"  # "senior", "data"
_TITLE = rf"(?P<value>(?:{_RANK} ){{0,3}}?{ROLE}(?: {ROLE})?(?: of {_WORD}(?: {_WORD})?)?)"
_STREET = Phrase(
    r"(?:(?:flat|apt|unit) \w+,? )?\b\d{1,5}[a-z]?,? (?:[\w'’]+ ){1,3}?(?:street|st|road|rd|avenue"
    r"|ave|lane|ln|drive|close|way|court|place|terrace|crescent|gardens|grove|square|row|hill|blvd"
    r"|boulevard|mews|park|walk|rise|view|parade)\b|\b\w+(?:stra(?:ß|ss)e|straat|weg|gatan) \d+"
)
_ADDRESS = (
    rf"(?P<value>\d\w* {_WORD}(?: {_WORD}){{0,3}}(?:, (?-i:[A-Z])\w+(?: (?-i:[A-Z\d])\w+)*)?)"
)
_PLACE = rf"(?:{_ADDRESS}|{_NAME.replace('<value>', '<name>')})"

_FIELDS: dict[Facet, Phrase] = {
    "employer": Phrase(r"employer|company|org(?:ani[sz]ation)?|works?(?: at| for)?|workplace|firm"),
    "role": Phrase(r"role|job(?:[ _]title)?|position|occupation|title"),
    "home": Phrase(r"(?:home |postal )?address|lives(?: in| at)?|location|city|based(?: in)?|home"),
    "phone": Phrase(r"(?:\w+ )?(?:phone|mobile|cell|tel|number)"),
    "email": Phrase(r"(?:\w+ )?e-?mail"),
}
# How a note has it.
_HELD: list[tuple[Facet, Phrase]] = [
    (
        "employer",
        Phrase(
            rf"\b(?:work(?:s|ing)?|employed|teach(?:es)?) (?:\w+ ){{0,5}}?(?:at|for|by) {_NAME}"
        ),
    ),
    (
        "employer",
        Phrase(
            rf"\b{ROLE}(?: of \w+(?: \w+)?)?(?: at| @|,| with| for) (?=(?:the )?"
            rf"(?-i:[A-Z])){_NAME}"
        ),
    ),
    (
        "employer",
        Phrase(
            rf"\b(?:is|am|i'm|(?:runs|leads|heads|manages|does) (?:\w+ ){{0,2}}\w+) at (?="
            rf"(?-i:[A-Z])){_NAME}"
        ),
    ),
    (
        "role",
        Phrase(
            rf"(?:^|\b(?:is|am|i'm|as|\w+['’]s(?= (?:an?|the|our|my) )) |[,:—–] )"
            rf"(?:(?:an?|the|our|my) )?{_TITLE}"
        ),
    ),
    (
        "home",
        Phrase(
            rf"\b(?:liv(?:es?|ing)|based|rents?(?: a \w+)?) (?:\w+ ){{0,4}}?(?:in|at|on) (?!an? "
            rf"|the (?-i:[a-z])){_PLACE}"
        ),
    ),
    ("home", Phrase(rf"\b(?:address|flat|house|home|place) is (?:at |in |on )?{_ADDRESS}")),
]
# How news gives another. "Moved to" does not say of what.
_NEW: list[tuple[Facet | None, Phrase]] = [
    (
        "employer",
        Phrase(
            r"\b(?:(?:new )?(?:job|role|gig|position|post|offer accepted)|first (?:day|week)"
            r"|(?:works|(?<=\bi )work|(?<=now )work(?:ing)?|working(?=[^,;]{1,40} now\b)"
            r"|start(?:ed|s)(?: work(?:ing)?)?)(?! with)|hired|poached|accepted (?:a|an|the) \w+)"
            rf"(?: now)?(?: as (?:\w+ ){{0,4}}\w+)? (?:at|by|for|with) (?!home|\d|(?:an?|me|us"
            rf"|my|our|his|her)\b){_NAME}"
        ),
    ),
    (
        "employer",
        Phrase(
            rf"\b(?:joined|joining|jumped ship to|(?:left|leaving|quit) (?:\w+ ){{1,3}}(?:for"
            r"|to join)|new employer is|(?:is|\w+['’]s|i'm|am) now (?:at|with)) (?!(?:an?|me|us"
            rf"|my|our|in|him|her|them|late|early|remotely)\b|the (?-i:[a-z])){_NAME}"
        ),
    ),
    (
        "employer",
        Phrase(rf"\b(?:is|\w+'s|i'm|am) (?:over )?(?:at|with) {_NAME} (?:now|these days)"),
    ),
    (
        "employer",
        Phrase(rf"\b(?:now|new|as|became) (?:\w+ ){{0,4}}?{ROLE}(?: of \w+)? at {_NAME}"),
    ),
    (
        "role",
        Phrase(
            r"\b(?:promoted(?: \w+)? to|promotion to|(?:been|got|was) made|made(?= partner|head)"
            r"|became|appointed(?: as)?|named|(?:stepped|moved) up to|(?:is|\w+'s|i'm|am) now|"
            r"(?:is|\w+'s) (?:the|our|their) new|new (?:title|role|job)(?: is|:)?|(?:started"
            r"|starts|joined|took over|taken over|retrained|job|now works|moved to|gone to)"
            rf"(?: \w+){{0,3}} as) (?:(?:an?|the|our|their|my) )?{_TITLE}"
        ),
    ),
    (
        "role",
        Phrase(
            rf"\b(?:is|\w+'s|i'm|am) (?:(?:an?|the|our) )?{_TITLE}(?: at \w+)? (?:now|these days)"
        ),
    ),
    (
        "home",
        Phrase(
            r"\b(?:new (?:home )?address(?: is)?:?|address (?:is now|(?:has )?changed to|is)|"
            r"(?:liv(?:es?|ing)|based|settl(?:ed|ing)(?= in))(?: now)? (?:in|at|on)|new (?:flat"
            r"|house"
            r"|place|home|apartment)(?: is)?,? (?:in|at|on)|(?:bought|keys to|renting) (?:a|the"
            r"|their|his|her|our) (?:\w+ )?(?:flat|house|place|cottage) (?:in|at|on)|moved "
            rf"(?:house|home|flat|in|out) (?:to|at)|mov(?:ed?|ing) into (?:\w+ ){{1,3}}?(?:in|at"
            rf"|on)|moved into|(?:relocated|emigrated) to) {_PLACE}"
        ),
    ),
    (
        None,
        Phrase(
            r"\b(?:moved|transferred)(?: (?:back|over|up|down|from \w+"
            rf"(?: \w+)?))? to {_PLACE}"
        ),
    ),
]
# How news says that it is over, with or without naming it.
_GONE: list[tuple[Facet, Phrase]] = [
    (
        "employer",
        Phrase(
            r"\b(?:left|quit|resigned from|(?:laid off|let go|fired|redundant) (?:from|by|at)"
            r"|no longer (?:works? )?(?:at|for|with)|doesn't work (?:at|for)|last day at) "
            rf"(?P<value>(?:the )?{_WORD})"
        ),
    ),
    (
        "employer",
        Phrase(
            r"\b(?:retired(?! (?!from|last|this|on|in|at|today|yesterday|after)\w)|resigned"
            r"|laid off|made redundant|got (?:fired|sacked)|(?:quit|left"
            r"|lost) (?:his|her|my|their) job|(?:gone|went) freelance|changed jobs|(?:has|got"
            r"|started) a new job)\b(?! (?:the|my|our|as|early tonight)\b)(?P<value>)"
        ),
    ),
    (
        "role",
        Phrase(
            r"\b(?:retired(?! (?!from|last|this|on|in|at|today|yesterday|after)\w)|got promoted"
            r"|been promoted|stepped down|(?:quit|left) (?:his|her|my"
            r"|their) job)\b(?! (?:the|my|our|on (?!\w+day))\b)(?P<value>)"
        ),
    ),
    (
        "home",
        Phrase(
            r"\b(?:moved (?:out of|away from)|no longer lives? (?:in|at|on)|left) "
            rf"(?P<value>{_WORD})"
        ),
    ),
    ("home", Phrase(r"\bmoved (?:house|home|flats?|abroad|away)\b(?P<value>)")),
]
# Places that have no time zone named after them.
_TOWNS = """
    aberdeen adelaide alberta atlanta austin bangalore barcelona basel bath belfast bengaluru bergen
    bilbao bologna bordeaux boulder brighton bristol brooklyn calgary california cardiff carlisle
    chennai colorado cologne cork cornwall coventry croydon dallas delhi devon dorset dundee durham
    edinburgh essex exeter florence florida galway geneva ghent glasgow gothenburg hackney hove hull
    hyderabad inverness kent krakow leeds leicester leipzig leith lille limerick lincoln lyon malaga
    margate marseille miami milan minneapolis montreal mumbai munich naples newcastle oakland ohio
    oregon osaka ottawa philadelphia porto pune queens reading rotterdam scotland seattle seville
    stirling surrey sussex swansea swindon texas turin utrecht valencia wales york yorkshire
"""
_TOWN_ENDING = re.compile(
    r"(?:ton|ham|bury|ford|field|mouth|pool|ville|bridge|wich|by|chester|caster|burgh?|borough"
    r"|shire|land|stow|wick|port|beach|bay|city|town|coast|side|valley|heights|sea)$"
)
_AT_HOME = any_of("house, flat, apartment, home, address, lives?, living, family, kids, closer")
_A_COMMON_NOUN = Phrase(r"(?:{determiner}|{day_word}|{month}|\d)")
_A_TEAM = any_of("team, department, division, marketing, sales, finance, management")
_ONLY_OFFERED = any_of("applied, applying, offered, going for")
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
    return next((facet for facet, names in _FIELDS.items() if names.fullmatch(label)), None)


def details_held(text: str) -> list[Detail]:
    found = ((facet, phrase.search(text)) for facet, phrase in _HELD)
    return [Detail(facet, _value(one), _start(one)) for facet, one in found if one]


def details_changed(text: str) -> list[Detail]:
    if REFUSED.search(text) or _ONLY_OFFERED.search(text):
        return []
    changes = []
    for facet, phrase in _NEW:
        value = _value(found) if (found := phrase.search(text)) else ""
        if found and not _PASTIME.search(text if facet == "role" else value):
            meant = facet or _facet_of_a_move(value, text)
            if meant or not _A_COMMON_NOUN.match(value):
                changes.append(Detail(meant, value, _start(found)))
    gone = ((facet, phrase.search(text)) for facet, phrase in _GONE)
    return changes + [Detail(facet, _value(one), one.start(), True) for facet, one in gone if one]


def _facet_of_a_move(value: str, text: str) -> Facet | None:
    if _A_TEAM.search(value):
        return "role"
    if _STREET.search(value) or zone_of(value):
        return "home"
    words = value.lower().split()
    is_a_town = any(word in _TOWNS.split() or _TOWN_ENDING.search(word) for word in words)
    is_a_home = (is_a_town or _AT_HOME.search(text)) and not _A_COMMON_NOUN.match(value)
    return "home" if is_a_home else None


def _value(found: re.Match[str]) -> str:
    return found["value"] or found.groupdict().get("name") or ""


def _start(found: re.Match[str]) -> int:
    """After the name in "Priya's now at Globex", so that the name counts as coming before."""
    name = re.match(r"(?i)\w+['’]s\b|i['’]?m\b", found[0])
    return found.start() + (name.end() if name else 0)
