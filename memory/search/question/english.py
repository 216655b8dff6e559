"""How English questions and their answers are worded."""

import re

from mind.text.numbers import A_CARDINAL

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


def framing_in(question: str) -> frozenset[str]:
    return _FRAMING.union(_TURNS.findall(question.lower()))
