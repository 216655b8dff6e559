"""What the owner wants the bot for, when, and in what voice; and their wish to move on."""

import re
from typing import Literal

from mind.text.numbers import A_CARDINAL, count_of
from mind.text.phrases import Phrase, is_in, words_of
from mind.text.sentences import asks_for_a_deed, is_grammar, is_past
from mind.times.timetable import Timetable, read_times

Move = Literal["skip", "stop", "back", "yes"]

_LONGEST = 240  # characters
_MOVES: dict[Move, Phrase] = {
    "stop": Phrase(
        r"skip (?:all|everything|the rest|(?:the )?set ?up)|stop(?: asking(?: me)?(?: questions)?)?"
        r"|(?:(?:can we|let's|i'll) do (?:this|it) |maybe )?later|not now|cancel|enough"
        r"|no more questions|that's (?:all|enough)|luego|más tarde"
    ),
    "skip": Phrase(
        r"skip(?: (?:it|this|that)(?: one| question)?)?|pass|next(?: question)?"
        r"|no(?:pe| thanks)?|nah|(?:i'd )?(?:rather|prefer) not(?: to)?(?: say)?|dunno|idk"
        r"|(?:i )?don't (?:know|care|mind)"
        r"|whatever|not sure|no idea|no preference|none of your business|paso|saltar|no sé"
    ),
    "back": Phrase(r"(?:go )?back|previous|atrás"),
    "yes": Phrase(r"y(?:es|ep|eah|up)|correct|(?:that's )?(?:right|fine)|ok(?:ay)?|s[ií]|vale"),
}
_USES = {
    "work": Phrase(
        r"\b(?:work|job|projects?|team|clients?|business|meetings|trabajo|phd|research)\b"
    ),
    "personal": Phrase(
        r"\b(?:personal|life|family|home|house\w*|kids|errands|chores|familia|casa)\b"
    ),
    "writing": Phrase(r"\b(?:writ\w+|novel|blog|essays?|newsletter|thesis|escribir|escritura)\b"),
}
_EVERYTHING = Phrase(r"\b(?:everything|all of (?:it|them)|both|de todo)\b")
_A_PURPOSE = Phrase(
    r"(?:(?:mostly|mainly|just) )?(?:for |para |i(?:'d| would)? (?:want|like|need) (?:you )?to |to "
    r"|help me )?(?:keep(?:ing)? (?:track|on top)|remember(?:ing)?(?! to)|organi[sz]\w+"
    r"|stay(?:ing)? |stop forgetting|not forget|manag\w+|recordar)|(?:mostly|mainly|for|para) "
)
_NO_BRIEFING = Phrase(
    r"no(?:ne|pe| thanks| briefings?)?|nah|off|never|nunca|ninguno"
    r"|(?:i )?don't (?:want|need) (?:one|it|a briefing)"
)
_AROUND_A_TIME = Phrase(
    r"^(?:(?:briefing|brief me|around|about|maybe|say|make it|let's say|a las|sobre las) )+"
    r"|(?:-?ish| or so| please| thanks| is (?:fine|good|ok)| works)+$"
)
_STYLE = Phrase(
    r"\b(?:brief|short|concise|terse|warm|friendly|formal|informal|casual|direct|blunt|plain|funny"
    r"|playful|witty|gentle|kind|professional|detailed|chatty|sweet|simple|sarcastic|to the point"
    r"|emojis?|fluff|nonsense|breve|cercano|directo|amable)\b"
)
_AROUND_A_STYLE = Phrase(
    r"\b(?:be|keep|it|things|use|no|very|bit|quite|too|please|sound|answers|replies|tone|sin|y)\b"
)
_A_LIKENESS = Phrase(r"(?:(?:sound|talk|be) )?(?:like|as if) (?:an?|my|you) ")


def move_in(text: str) -> Move | None:
    words = text.strip(" .!?")
    return next((move for move, phrase in _MOVES.items() if phrase.fullmatch(words)), None)


def is_a_purpose(text: str) -> bool:
    if len(text) > _LONGEST or re.search(r"[\d?:\n]", text):
        return False
    words = words_of(text)
    tells_news = any(
        is_past(w) or is_in("day_word", w) or w.lower() in ("is", "are") for w in words
    )
    opens_with_one = any(cue.match(text) for cue in _USES.values())
    is_a_list = (
        bool(uses_in(text)) and len(words) <= (12 if opens_with_one else 6) and not tells_news
    )
    return bool(_A_PURPOSE.match(text)) or (
        is_a_list and (opens_with_one or not asks_for_a_deed(text))
    )


def uses_in(text: str) -> list[str]:
    return [name for name, cue in _USES.items() if cue.search(text) or _EVERYTHING.search(text)]


def briefing_in(text: str) -> Timetable | None:
    words = text.strip(" .!").lower()
    if _NO_BRIEFING.fullmatch(words):
        return Timetable()
    if len(words) > 80:
        return None
    words = re.sub(rf"\b{A_CARDINAL}\b", lambda word: str(count_of(word[0])), words)
    times = read_times(_AROUND_A_TIME.strip(words))
    return Timetable().changed(times) if times else None


def is_a_style(text: str) -> bool:
    """ "Warm and brief" is one. "Warm socks" is not."""
    if len(text) > _LONGEST or re.search(r"[\d?\n]", text):
        return False
    others = words_of(_AROUND_A_STYLE.strip(_STYLE.strip(text)))
    telling = [word for word in others if not is_grammar(word)]
    return bool(_A_LIKENESS.match(text)) or len(_STYLE.pattern.findall(text)) > len(telling)
