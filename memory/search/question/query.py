"""What a question asks for: its telling words, exact phrases and period."""

import datetime as dt
import re
from dataclasses import dataclass
from itertools import pairwise

from mind.text.words import words
from mind.times.names import A_MONTH, A_WEEKDAY
from mind.times.periods import Period, take_period

_MOST_CHARACTERS = 2000
_MOST_TERMS = 24

_STOP_WORDS = frozenset(
    """
    a about again all already also am an and any anything are arent as at be been being both but by
    can cant could did didnt do does doesnt doing dont during each ever for from had has have having
    he her hers him his how i if im in into is isnt it its ive just many may me might much must my
    myself no not now of off on or our out over please s shall she should so some something such
    than that the their them then there these they this those to too up us very was wasnt we were
    what whats when where wheres which while who whom whos whose why will with would you your
    al como con cual cuando de del donde el en es esta la las los mi mis para por que quien se su un
    una y
    """.split()  # noqa: SIM905
)
# The stemmer knows only regular endings.
_BASE_FORM = {
    form: base
    for base, *forms in map(
        str.split,
        """
        become became; begin began begun; break broke broken; bring brought; build built;
        buy bought; catch caught; child children; choose chose chosen; come came; draw drew drawn;
        drink drank; drive drove driven; eat ate eaten; feed fed; feel felt; find found;
        fly flew flown; forget forgot forgotten; get got gotten; give gave given; go went gone goes;
        grow grew grown; hear heard; hide hid hidden; hold held; keep kept; know knew known;
        learn learnt; leave left; lend lent; lose lost; make made; meet met; pay paid; ride rode;
        ring rang; run ran; say said; see saw seen; sell sold; send sent; sing sang; sleep slept;
        speak spoke spoken; spend spent; swim swam; take took taken; teach taught; tell told;
        think thought; wear wore worn; win won; write wrote written
        """.split(";"),  # noqa: SIM905
    )
    for form in forms
}
_POSSESSIVE = re.compile(r"['’](?<=\w.)[sS]\b")
_ASCII_WORD = re.compile("[a-z0-9]+")
_KIND_OF = re.compile(r"\b(?:kind|type|sort)s? of\b", re.IGNORECASE)
_GO_WITH = re.compile(r"\b(?:go|going) (?:with|for)(?=\W*$)", re.IGNORECASE)
_WHO_IS_AWAY = re.compile(
    r"(?i)\b(?:who(?:['’]?s| is| will be)|is anyone) (?:out|off|away)\b(?! of)"
)
_NEXT_WEEK = re.compile(r"(?i)\bnext week\b")
_QUOTED = re.compile(r'["“„«「]([^"“”„«»「」]+)["”“»」]')
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]+")
# The stop words of Chinese, and Japanese endings and particles.
_UNSPACED_FILLER = re.compile(
    "什么|什麼|哪里|哪裡|哪儿|怎么|多少|时候|我们|[的了吗呢是在我谁]"
    "|どこ|いつ|ですか|ますか|でしたか|ましたか|[私何](?=[のはがを])"
    r"|(?<![\u3040-\u309f])[\u3040-\u309f]{1,4}(?![\u3040-\u309f])(?<=[^\s]{2})"
)
_ON_CALENDAR = re.compile(rf"{A_MONTH}|\d+|{A_WEEKDAY}")
_ASKS_NAME = re.compile(r"(?i)(?:where|which|who)")
_ASKS_WHEN = re.compile(r"(?i)\b(?:when|how long|(?:what|which) (?:day|date|month|year|time))\b")


def tokens(text: str) -> list[str]:
    """Words as the index holds them. Where a script has no spaces, each character is one."""
    return [_BASE_FORM.get(word, word) for word in _words(text)]


def _words(text: str) -> list[str]:
    text = _POSSESSIVE.sub("", text)
    # The same result ten times sooner, which counts when a whole vault is read.
    return _ASCII_WORD.findall(text.lower().replace("'", "")) if text.isascii() else words(text)


def telling_terms(text: str) -> list[str]:
    """The words worth looking up. Unspaced text gives pairs of characters, as two-token terms."""
    spaced = _UNSPACED.sub(" ", _KIND_OF.sub(" ", _GO_WITH.sub("decide", text)))
    terms = [word for word in tokens(spaced) if word not in _STOP_WORDS]
    for run in _UNSPACED.findall(text):
        for part in _UNSPACED_FILLER.sub(" ", run).split():
            characters = tokens(part)
            terms += [" ".join(pair) for pair in pairwise(characters)] or characters
    return list(dict.fromkeys(terms))


@dataclass(frozen=True)
class Query:
    text: str  # without its period
    terms: list[str]
    phrases: list[str]  # each must stand in a line word for word
    only_phrases: bool
    period: Period | None
    period_terms: list[str]  # the period's own words, which a line may also hold: "due in March"
    asks_when: bool
    asks_name: bool

    def fits_phrases(self, text: str) -> bool:
        held = f" {' '.join(_words(text))} "
        return all(f" {' '.join(_words(phrase))} " in held for phrase in self.phrases)


def read_query(typed: str, today: dt.date) -> Query:
    typed = " ".join(typed[:_MOST_CHARACTERS].split())
    phrases = [phrase for phrase in _QUOTED.findall(typed) if tokens(phrase)]
    typed, is_of_absence = _WHO_IS_AWAY.subn("who is away", typed)
    if is_of_absence and _NEXT_WEEK.search(typed):  # in any other question, days lie in the past
        typed, today = _NEXT_WEEK.sub("this week", typed), today + dt.timedelta(weeks=1)
    period, rest = take_period(_QUOTED.sub(" ", typed), today)
    text = " ".join([*rest.split(), *phrases]) if period else typed
    # "The Who" is all stop words, and is still something to look for.
    terms = telling_terms(text) or ([] if period and not phrases else tokens(text))
    period_terms = [term for term in tokens(typed) if _ON_CALENDAR.fullmatch(term)]
    period_terms = [term for term in period_terms if period and term not in tokens(text)]
    only_phrases = not telling_terms(rest)
    asks = bool(_ASKS_WHEN.search(typed)), bool(_ASKS_NAME.match(typed))
    return Query(text, terms[:_MOST_TERMS], phrases, only_phrases, period, period_terms[:4], *asks)
