"""Whether some words answer a question of the set-up. If not, they are a message like any other."""

import re

from mind.embedded.wording import asks_for_a_deed, is_grammar, is_past
from mind.embedded.words import Phrase, is_in, words_of
from mind.routine.timetable import Timetable, read_times
from mind.times.zones import zone_of

_LONGEST = 240  # characters
_GREETING = r"(?:(?:hi|hello|hey|hola)[,!]? )?"
_MY_NAME = Phrase(
    rf"{_GREETING}(?:(?P<sure>my name(?: is|'s)|(?:you can |just )?call me|me llamo|ll[aá]mame)"
    r"|i'm|i am|it's|soy) (?P<name>.+)"
)
_A_NAME = re.compile(r"[^\W\d_]+(?:['’.-][^\W\d_]*)*(?: [^\W\d_]+(?:['’.-][^\W\d_]*)*){0,3}")
_NO_NAME = (
    *("goods", "staple", "pleasantry", "exclamation", "day_word", "plain_action", "engagement"),
    *("event", "filler", "command_noun"),
)
_I_LIVE = Phrase(
    r"(?:(?:i'm|i am|i live|we're|we live|based|vivo|estoy) )?(?:in |en |near )?(?P<place>.+?)"
    r"(?: time(?: ?zone)?)?"
)
_COORDINATES = re.compile(r"(-?\d\d?\.\d+),? ?(-?\d{1,3}\.\d+)")
_OFFSET = re.compile(r"(?i)(?:utc|gmt) ?([+-])(\d\d?)(?::00)?")
_USES = {
    "work": Phrase(
        r"\b(?:work|job|projects?|team|clients?|business|meetings|trabajo|phd|research)\b"
    ),
    "personal": Phrase(
        r"\b(?:personal|life|family|home|house\w*|kids|errands|chores|familia|casa)\b"
    ),
    "writing": Phrase(r"\b(?:writ\w+|novel|blog|essays?|newsletter|thesis|escribir|escritura)\b"),
}
_EVERYTHING = Phrase(r"\b(?:everything|all of (?:it|them)|both|todo)\b")
_A_PURPOSE = Phrase(
    r"(?:(?:mostly|mainly|just) )?(?:for |para |i(?:'d| would)? (?:want|like|need) (?:you )?to |to "
    r"|help me )?(?:keep(?:ing)? (?:track|on top)|remember(?:ing)?(?! to)|organi[sz]\w+"
    r"|stay(?:ing)? |stop forgetting|not forget|manag\w+|recordar)|(?:mostly|mainly|for|para) "
)
_NO_BRIEFING = Phrase(r"no(?:ne|pe| thanks| briefings?)?|off|never|nunca|ninguno")
_A_STYLE = Phrase(
    r"\b(?:brief|short|concise|terse|warm|friendly|formal|informal|casual|direct|blunt|plain|funny"
    r"|playful|witty|gentle|kind|professional|detailed|chatty|to the point|emojis?|no fluff"
    r"|no nonsense|breve|cercano|directo|amable)\b"
)


def name_in(text: str, *, is_expected: bool) -> str | None:
    """`is_expected` right after the question, when a bare word in lower case can be a name."""
    words = text.strip(" .!")
    told = _MY_NAME.fullmatch(words)
    name = told["name"] if told else words
    if len(name) > 60 or not _A_NAME.fullmatch(name):
        return None
    first, *rest = parts = words_of(name)
    if not is_in("first_name", first):
        is_sure = bool(told and told["sure"])
        looks_like_one = name.istitle() or is_sure or (is_expected and not (told or rest))
        if not looks_like_one or not (is_expected or told) or _is_a_word(first):
            return None
    is_a_sentence = any(map(_is_a_word, rest)) and not all(part[0].isupper() for part in parts)
    return None if is_a_sentence else name.title() if name.islower() else name


def zone_in(text: str) -> str | None:
    words = text.strip(" .!")
    if found := _COORDINATES.fullmatch(words):
        return zone_at(float(found[1]), float(found[2]))
    if (found := _OFFSET.fullmatch(words)) and int(found[2]) <= 12:
        return (
            f"Etc/GMT{'-' if found[1] == '+' else '+'}{int(found[2])}"  # their signs are reversed
        )
    place = _I_LIVE.fullmatch(words) if len(words) <= 60 else None
    if place is None or len(place["place"].partition(",")[2].split()) > 2:
        return None
    return zone_of(place["place"]) or zone_of(place["place"].rpartition(",")[2])


def zone_at(latitude: float, longitude: float) -> str | None:
    from tzfpy import get_tz  # its map of the world takes 30 MB

    is_on_earth = abs(latitude) <= 90 and abs(longitude) <= 180
    return (get_tz(longitude, latitude) or None) if is_on_earth else None


def may_be_a_place(text: str) -> bool:
    place = _I_LIVE.fullmatch(text.strip(" .!")) if len(text) <= 60 else None
    return bool(place and name_in(place["place"].partition(",")[0], is_expected=True))


def is_a_purpose(text: str) -> bool:
    if len(text) > _LONGEST or re.search(r"[\d?:\n]", text):
        return False
    is_a_list_of_uses = (
        bool(uses_in(text))
        and len(text.split()) <= 6
        and not any(
            is_past(word) or is_in("day_word", word) or word.lower() in ("is", "are")
            for word in words_of(text)
        )
    )
    return bool(_A_PURPOSE.match(text)) or (
        is_a_list_of_uses and (_is_a_use(text) or not asks_for_a_deed(text))
    )


def uses_in(text: str) -> list[str]:
    return [name for name, cue in _USES.items() if cue.search(text) or _EVERYTHING.search(text)]


def briefing_in(text: str) -> Timetable | None:
    words = text.strip(" .!")
    if _NO_BRIEFING.fullmatch(words):
        return Timetable()
    times = read_times(words.lower().removeprefix("a las ")) if len(words) <= 80 else None
    return Timetable().changed(times) if times else None


def is_a_style(text: str) -> bool:
    is_an_errand = asks_for_a_deed(text) and not text.lower().startswith(("be ", "keep it", "use "))
    is_short = len(text.split()) <= 20 and not re.search(r"[\d?\n]", text)
    return is_short and not is_an_errand and bool(_A_STYLE.search(" ".join(text.split()[:5])))


def _is_a_use(text: str) -> bool:
    return any(cue.match(text) for cue in _USES.values())


def _is_a_word(word: str) -> bool:
    return is_grammar(word) or is_past(word) or any(is_in(name, word) for name in _NO_NAME)
