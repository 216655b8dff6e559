"""What a question asks for, and how English questions and their answers are worded."""

import datetime as dt
import re
from dataclasses import dataclass
from itertools import pairwise

from mind.text.numbers import A_CARDINAL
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

# Words of asking, which an answer need not repeat.
_FRAMING = frozenset(
    """
    actually anyone anywhere back called current currently earliest else everything exactly find
    first get go going good happen happened info information keep know last lately later latest
    leave like long look made make mention mentioned most name named need needed needs new next note
    noted notes often old one place put really recall recent recently remember remind right said
    save saved say search show someone still store stored stuff supposed tell thing things think
    time day days date using use used want wanted write yet
    gets getting keeps keeping knows likes liked makes puts says saying tells thinks uses wants
    """.split()  # noqa: SIM905
)
# Words that only frame a question in these turns of phrase.
_TURNS = re.compile(
    r"""(?<=mail\ )address | \bkicks?(?=\ in\b)
      | \b(?:ok|okay|alright|safe)(?=\ to\b) | \b(?:tips?|advice|details)(?=\ (?:on|for|about)\b)
      | \b(?:views?|opinions?|thoughts|stance|feedback|comments?)(?=\ (?:on|about)\b)
      | (?<=\bi\ )(?:reach|contact)(?=.*\bby\b)""",
    re.IGNORECASE | re.VERBOSE,
)
# Words that add little once the thing itself is named: "when am I seeing the dentist".
SLIGHT = frozenset(
    "buy buying come coming eat see seeing take taking visit visiting".split()  # noqa: SIM905
)
# A word of the question, and the words by which a line may say the same.
SAID_OTHERWISE = {
    asked: others.split()
    for group, others in {
        "decide decided decision decisions choose pick picked settle agree agreed": (
            "decision decide choose pick agree"
        ),
        "ask question questions": "ask question",
        "learn learned lesson lessons": "lesson learn",
        "see seeing meet meeting": "see meet lunch dinner coffee drink visit",
        "talk talked speak": "talk speak call ring chat meet",
        "work works working job employer company": "work job employer join hire",
        "live lives living address city town": "live address",
        "finish finished complete completed": "done finish",
        "buy": "buy purchase order pay",
        "borrow borrowed": "lend borrow",
        "husband wife partner spouse": "married partner",
        "kid kids child": "son daughter kid child baby twin",
        "boss manager": "boss manager",
        "group": "group type",
        "before previously formerly": "before previously formerly",
        "doctor gp": "dr doctor gp",
        "due deadline": "due deadline task",
    }.items()
    for asked in group.split()
}
# A word of the question, and the shape of a value that answers it without that word.
SHAPES = {
    asked: re.compile(shape, re.IGNORECASE)
    for group, shape in {
        "email mail": r"\w@\w",
        "phone mobile": r"(?<![\d-])\+?\d(?: ?\d){6,}|\b\d{3}[-.]\d{3}[-.]\d{4}",
        "number": r"(?<!\d)(?!20\d\d-)\d{3}",
        "cost costs price pay spend charge money": r"[£$€¥] ?\d|\d ?(?:€|quid|dollar|euro|pound)",
        "rate percent percentage": r"\d ?%|\d (?:an|a|per) \w+",
        "tall height wide width": r"\d ?(?:[cm]?m|ft|feet|foot|inches)\b",
        "link url website": r"https?://|www\.",
        "away": r"(?:\bis|\bare|\bbe|['’]s) (?:out|off|on (?:leave|holiday|vacation))\b(?! of)",
        "ip": r"\d+\.\d+\.\d+\.\d+",
    }.items()
    for asked in group.split()
}
# "Moved to" tells of a home or of a job, according to what follows it.
MOVED = re.compile(r"\b(?:moved|moving|relocated|switched) to ([^,.;·]+)", re.IGNORECASE)
HOME, JOB = "city town street", "company corporation"
MOVES_TO = {
    **dict.fromkeys(("live", "lives", "living", "address", "city", "town"), HOME),
    **dict.fromkeys(("work", "works", "working", "job", "employer", "company"), JOB),
}
ASKS_FORMER_JOB = re.compile(r"(?i)\bwork(?:ed)? (?:before|previously)\b|\bused? to work\b")
FORMER_JOB = re.compile(r"(?i)\b(?:previously|formerly|used to be) (?:at|with)\b")
CHANGE = re.compile(
    r"(?i)\b(?:now|no longer|any ?more|instead|switched|changed|pushed|postponed)\b"
)
WANTS_NEWEST = re.compile(r"(?i)\b(?:last|latest|recent(?:ly)?|current(?:ly)?|now)\b")
WANTS_OLDEST = re.compile(r"(?i)\b(?:did (?:\w+ )first|earliest|originally)\b")
NAME = re.compile(r"(?<=\w )[A-Z][a-z]+|\w+(?=['’]s\b)")
ASKS_AMOUNT = re.compile(r"(?i)\bhow (?:much|many) (?:is|was|are|were|did|does)\b")
AMOUNT = re.compile(
    rf"(?i)\d|\b(?:free|no|{A_CARDINAL}|half|dozen|hundred|thousand|grand|fiver|tenner)\b"
)
CAPITALISED = re.compile(r"\b[A-Z]\w+")
ASKS_ABOUT_ME = re.compile(r"(?i)(?!who).*\b(?:am i|do i have any|my(?! \w+['’]s))\b")
ABOUT_ANOTHER = re.compile(r"(?!.*\b(?:I|[Mm]y|me|[Oo]ur)\b)([A-Z]\w+)(?:['’]s| is) ")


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


def framing_in(question: str) -> frozenset[str]:
    return _FRAMING.union(_TURNS.findall(question.lower()))
