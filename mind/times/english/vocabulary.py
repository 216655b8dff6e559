"""The words that times are made of, and the ways they get typed."""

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
