"""What a question asks for: its telling words, exact phrases and period."""

import datetime as dt
import re
from dataclasses import dataclass
from itertools import pairwise

from mind.text.words import STOP_WORDS, UNSPACED, bare_words, tokens
from mind.times.names import A_MONTH, A_WEEKDAY
from mind.times.periods import Period, take_period

_MOST_CHARACTERS = 2000
_MOST_TERMS = 24

_KIND_OF = re.compile(r"\b(?:kind|type|sort)s? of\b", re.IGNORECASE)
_GO_WITH = re.compile(r"\b(?:go|going) (?:with|for)(?=\W*$)", re.IGNORECASE)
_WHO_IS_AWAY = re.compile(
    r"(?i)\b(?:who(?:['’]?s| is| will be)|is anyone) (?:out|off|away)\b(?! of)"
)
_NEXT_WEEK = re.compile(r"(?i)\bnext week\b")
_QUOTED = re.compile(r'["“„«「]([^"“”„«»「」]+)["”“»」]')
_UNSPACED = re.compile(f"{UNSPACED}+")
# The stop words of Chinese, and Japanese endings and particles.
_UNSPACED_FILLER = re.compile(
    "什么|什麼|哪里|哪裡|哪儿|怎么|多少|时候|我们|[的了吗呢是在我谁]"
    "|どこ|いつ|ですか|ますか|でしたか|ましたか|[私何](?=[のはがを])"
    r"|(?<![\u3040-\u309f])[\u3040-\u309f]{1,4}(?![\u3040-\u309f])(?<=[^\s]{2})"
)
_ON_CALENDAR = re.compile(rf"{A_MONTH}|\d+|{A_WEEKDAY}")
_ASKS_NAME = re.compile(r"(?i)(?:where|which|who)")
_ASKS_WHEN = re.compile(r"(?i)\b(?:when|how long|(?:what|which) (?:day|date|month|year|time))\b")


def telling_terms(text: str) -> list[str]:
    """The words worth looking up. Unspaced text gives pairs of characters, as two-token terms."""
    spaced = _UNSPACED.sub(" ", _KIND_OF.sub(" ", _GO_WITH.sub("decide", text)))
    terms = [word for word in tokens(spaced) if word not in STOP_WORDS]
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
        held = f" {' '.join(bare_words(text))} "
        return all(f" {' '.join(bare_words(phrase))} " in held for phrase in self.phrases)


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
