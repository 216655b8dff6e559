"""The words that times are made of, the ways they get typed, and a clause as such words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mind.text.numbers import CARDINALS, ORDINALS
from mind.times.names import MONTHS as _MONTH_NAMES
from mind.times.names import WEEKDAYS as _WEEKDAY_NAMES


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


WEEKDAYS = tuple(name.lower() for name in _WEEKDAY_NAMES)
MONTHS = tuple(name.lower() for name in _MONTH_NAMES)
# These are words in their own right, so they keep their spelling and need a second sign.
SHORT_WEEKDAYS = ("wed", "sat", "sun")

_VARIANTS = {
    "today": "tdy 2day tday todya toady todat tody",
    "tonight": "tonite tnite 2nite 2night tonigth tonght tonihgt tonigt tngt tn",
    "tomorrow": "tmrw tmr tmw tmro tmrrw tmrow tmoro tmorrow tomo tomoz tomoro tomorow tommorow "
    "tommorrow tomorro tomorrw tomrw tomrrow tomorrwo tomarrow tommorw 2moro 2morrow 2mrw 2moz",
    "yesterday": "yday ystrdy yesteday yesturday",
    "monday": "mon mondy monady munday mnday",
    "tuesday": "tue tues teusday tusday tuesady tuseday tuesdy",
    "wednesday": "weds wednes wensday wednsday wendsday wedensday wednesay wedsday wendesday",
    "thursday": "thu thur thurs thrusday thurday thursady thirsday thursdy thrs",
    "friday": "fri firday fridy friady frday",
    "saturday": "saterday satuday saturady satruday saturdy",
    "sunday": "sundy sunady",
    "january": "jan janurary",
    "february": "feb febuary feburary",
    "march": "mar",
    "april": "apr",
    "june": "jun",
    "july": "jul",
    "august": "aug",
    "september": "sep sept septmber",
    "october": "oct",
    "november": "nov",
    "december": "dec",
    "morning": "morn mornin moring morining mrng",
    "afternoon": "arvo aft aftn afternon afteroon",
    "evening": "evenin evng evning",
    "night": "nite nighttime",
    "noon": "midday noonish noontime",
    "midnight": "midnite",
    "seconds": "sec secs",
    "minute": "min mins minutes minuts mintues",
    "hour": "hr hrs hours hour's",
    "day": "days day's",
    "week": "wk wks weeks week's",
    "weekday": "wkday",
    "weekdays": "wkdays",
    "weekly": "wkly",
    "from": "frm",
    "weekend": "wknd wkend wkd",
    "fortnight": "fortnights fortnight's",
    "month": "mth mths mo mos months month's",
    "year": "yr yrs years year's",
    "quarter": "qtr quarters",
    "next": "nxt nex",
    "every": "each evry",
    "until": "till til untill",
    "through": "thru",
    "before": "b4",
    "around": "approx approximately roughly circa ~",
    "oclock": "o'clock",
    "at": "@",
    "and": "&",
    "a": "an",
    "-": "– —",
    "/": "\\",
    "'": "’",
    "st": "saint",
    "christmas": "xmas",
    "labor": "labour",
}
SPELLINGS = {variant: word for word, variants in _VARIANTS.items() for variant in variants.split()}

# Every ordinal ends in "th" here, "1th" too, which spares the patterns three more endings.
NUMBERS = (
    {word: f"{n}" for word, n in CARDINALS.items() if n not in (0, 70, 80)}
    | {word: f"{n}th" for word, n in ORDINALS.items()}
    | {"fourty": "40"}
)

MOVES = word_set("move moved push pushed change changed reschedule postpone snooze bump")
POINTS_AT_AN_HOUR = word_set("at by around before after until from")
POINTS_AT_A_DAY = word_set("on by until before after due from through for to starting between")

# What may follow a number or a name that stands for a time. A noun would claim it instead:
# "the 3rd floor", "in 20 boxes", "sun cream".
CARRIES_ON = word_set(
    """
    . , ; : ! ? ( ) - " … to at on in by for from with w and or but so then if about around until
    before after because as that when re is was are will would works please pls plz thanks ok okay
    instead not too again sharp latest starting i i'm i'll i've im we we're you he she they it it's
    same the a my our remind remember don't dont need must have let's can could call ring text email
    send pay buy get go take pick drop book check meet see make do put bring ask tell start leave
    finish submit cancel renew order collect clean water feed turn
    today tomorrow tonight this next every daily morning afternoon evening night noon
    """
) | {"", *WEEKDAYS, *SHORT_WEEKDAYS}


OPAQUE = "_"  # stands for something that holds no time, whatever it looks like

_PIECE = re.compile(
    r"""
      [ap]\.m\b\.?
    | (?:2(?:day|nite|night|moro|morrow|mrw|moz)|b4)\b
    | (?P<number>\d+(?:[:.]\d+)*)(?P<ordinal>(?:st|nd|rd|th)(?![a-z]))?
    | [^\W\d_]+(?:['’][^\W\d_]+)?
    | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Links, addresses, file names, tags, prices, percentages and thousands.
_NO_TIME = re.compile(
    r"://|[^\W\d]\.(?:com|org|net|io|co|pdf|md|txt|docx?|xlsx?|csv|png|jpg)\b|\w_\w|@[^\W\d]"
    r"|^\W?#\w|[$£€¥₹]|\d[%°]|\d,\d{3}\b",
    re.IGNORECASE,
)
_NAMES = frozenset((*WEEKDAYS, *SHORT_WEEKDAYS, *MONTHS))
# Letters that may touch a digit. With any others it is a code or a measure: "B12", "5kg".
_MAY_TOUCH = _NAMES | word_set(
    "am pm a p ish oclock noon at in t z h m d w seconds minute hour day week month year"
)
_TYPED_APART = {
    "o clock": "oclock",
    "mid day": "noon",
    "mid night": "midnight",
    "to morrow": "tomorrow",
    "week end": "weekend",
    "lunch time": "lunchtime",
    "dinner time": "dinnertime",
    "tea time": "teatime",
    "bed time": "bedtime",
    # As dictation writes them: "7 p m", "7 p . m ."
    "a .": "a.",
    "p .": "p.",
    "a m": "am",
    "p m": "pm",
    "a. m": "am",
    "p. m": "pm",
}


class Word(NamedTuple):
    text: str  # lower case, one spelling, numbers in digits
    start: int
    end: int


def words_of(text: str) -> list[Word]:
    words: list[Word] = []
    for chunk in re.finditer(r"\S+", text):
        if _NO_TIME.search(chunk[0]):
            words.append(Word(OPAQUE, *chunk.span()))
            continue
        pieces = list(_PIECE.finditer(text, *chunk.span()))
        for word in _untangled([Word(_spelling(each), *each.span()) for each in pieces], text):
            if words and (joined := _joined(words[-1], word, text)):
                words[-1] = Word(joined, words[-1].start, word.end)
            else:
                words.append(word)
    return words


def _spelling(piece: re.Match[str]) -> str:
    if piece["number"]:
        return piece["number"] + ("th" if piece["ordinal"] else "")
    word = piece[0].lower().replace("’", "'")
    if word[1:3] == ".m":
        return f"{word[0]}m"
    if word.endswith("ish") and word[:-3] in NUMBERS:
        return f"{NUMBERS[word[:-3]]}ish"
    if word.endswith("'s") and word not in SPELLINGS:
        return f"{SPELLINGS.get(word[:-2], word[:-2])}'s"
    return NUMBERS.get(word) or SPELLINGS.get(word, word)


def _untangled(pieces: list[Word], text: str) -> Iterator[Word]:
    """The pieces of one run of characters, read in the light of those that they touch."""
    edge = Word("", 0, 0)
    for before, word, after in zip([edge, *pieces], pieces, [*pieces[1:], edge], strict=False):
        sides = (before.text, after.text)
        if word.text == "-" and all(sides):
            # Between numbers or names it makes a date or a range; elsewhere it only joins words.
            spelled = all(side[0].isdigit() for side in sides) and text[after.start].isalpha()
            if not spelled and all(map(_may_bound_a_range, sides)):
                yield word
        elif text[word.start].isdigit() and any(_is_foreign(side) for side in sides):
            yield word._replace(text=OPAQUE)
        elif word.text in ("a", "p") and before.text[:1].isdigit():
            yield word._replace(text=f"{word.text}.")  # "9a", unlike "9 a day"
        else:
            yield word


def _may_bound_a_range(word: str) -> bool:
    return word[0].isdigit() or word in _NAMES or word in ("am", "pm", "noon", "midnight")


def _is_foreign(neighbour: str) -> bool:
    return neighbour.isalpha() and neighbour not in _MAY_TOUCH


def _joined(first: Word, second: Word, text: str) -> str | None:
    """The one word that two make: "twenty first", "Oct.", "5 ish", "o clock"."""
    typed = text[first.start : first.end]
    if typed.isalpha() and re.fullmatch(r"[2-9]0 [1-9](th)?", f"{first.text} {second.text}"):
        return first.text[0] + second.text if text[second.start].isalpha() else None
    if second.text == "." and first.text in _NAMES and len(typed) <= 5:
        is_short = typed.lower() != first.text or first.text in SHORT_WEEKDAYS
        return first.text if is_short and first.end == second.start else None
    if second.text == "ish" and first.text[0].isdigit():
        return f"{first.text}ish"
    return _TYPED_APART.get(f"{first.text} {second.text}")
