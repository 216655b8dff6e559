"""Which words of a message say that something is so, and which only ask, hope or deny."""

import re

from mind.claims.cues import ENDS, OPEN, REFUSED, any_of
from mind.text.phrases import Phrase

LONGEST_SENTENCE = 600  # characters: a longer run of words is pasted matter

_SENTENCE_END = re.compile(
    r"\[\[[^\[\]]{1,200}\]\]|\([^()]{0,200}\)|\b(?i:dr|mrs?|ms|prof|st|no|vs|approx|e\.g|i\.e)\. "
    r"|(?P<end>(?<=[.!?]) +|; | · |(?:^| )\|(?: |$)|\n)"
)
_CLAUSE_END = re.compile(
    r"(?i)(, | [-–—]{1,2} |—| \(|\) |,? (?:but|so|though|although|because|which) "
    r"| and (?=(?:still|now|i|we|he|she|they|it|the|my|nobody|no one|nothing)\b))"
)
_ASKS = Phrase(
    r"(?:(?:did|does|do|has|have|is|are|was|were) (?:i|we|you|he|she|they|it|there)|did|does"
    r"|(?:has|is) (?!been|now)\w+|{question_word}|can|could|should|would|will|any (?:news|word))\b"
)
_UNSURE = any_of(
    r"""
    if, unless, whether, once(?! a\b| again), as soon as, when, in case, assuming, suppos\w+, maybe,
    might, may (?:be|have|\w+ (?:to|the|a)), perhaps, possibly, probably, likely, could, would,
    \w+['’]d (?:like|love|rather|be), should, hop(?:e|es|ed|ing|efully), wish\w*, fingers crossed,
    want(?:s|ed)? to, wanna, tempted, think(?:s|ing)?, thought, consider(?:s|ing), wonder\w*,
    reckons?, guess, not sure, unsure, rumou?r\w*, dream\w*, imagine, pretend, jok(?:e|ed|ing),
    almost, nearly, plan(?:s|ning)? (?:to|on), (?:talk(?:ed|ing|s)?) (?:about|of), toying,
    looking (?:at|into|to), interview(?:ing|ed)?, needs? to, (?:have|has|got) to, must, remind me,
    remember to, let's, try(?:ing)? to, ask, expect\w*, due to (?:be|arrive), about to,
    (?:^|(?<=to )|(?<=and )|(?<=please )|(?<=double-))check,
    propos\w+, suggest\w*, threaten\w*, asked (?:to|for)
    """
)
_TO_COME = any_of(r"will, \w+['’]ll, going to (?:be|get|have|\w+ (?:the|my|it)), gonna, soon")
_SETTLED_AHEAD = any_of(
    "from now on, going forward, instead, no longer, now, from (?:next|{month})"
)
_DENIES = any_of(
    r"not, no, never, nothing, nobody, none, neither, nor, without, \w+n['’]t, {negated}, cannot"
)
_LONG_AGO = any_of(
    r"""
    used to(?! be\b), years (?:ago|back), in (?:19\d|20[01])\d, back in the day, back then,
    as a (?:kid|child|student|teenager), (?:previously|formerly|originally) \w+ed
    """
)
_NO_DENIAL = any_of("no (?:objections?|problems?|issues?|conditions?|changes needed)")
_GONE_OFF = Phrase(r"\b(?:{negated}|no longer) (?:wants?|needs?) to\b")
_ORDER = Phrase(
    r"(?:to-?do:|(?:please |(?!put|set|cut))"  # these may as well tell what was done
    r"{plain_action}(?! (?:is|are|has|was|number|now)\b) (?:the|my|a|to) )"
)
_CONTRAST = re.compile(r"(?i)not \S+(?: \S+){0,2} ?")
_MOST_WORDS_OF_AN_AFTERTHOUGHT = 2


def sentences(text: str) -> list[str]:
    """Each stands in the text as it is given. Links and brackets are never cut."""
    found, start = [], 0
    for end in _SENTENCE_END.finditer(text):
        if end["end"] is not None:
            found.append(text[start : end.start()])
            start = end.end()
    pieces = (piece.strip() for piece in (*found, text[start:]))
    return [piece for piece in pieces if 0 < len(piece) <= LONGEST_SENTENCE]


def clauses(sentence: str) -> list[str]:
    return [clause for clause in _CLAUSE_END.split(sentence)[::2] if clause]


def asserted(sentence: str) -> str:
    """The sentence without the clauses that do not state what is so."""
    if "?" in sentence[-3:] or _ASKS.match(sentence) or _ORDER.match(sentence):
        return ""
    if "back when" in sentence.lower():  # it dates the clauses before it too
        return ""
    parts = ["", *_CLAUSE_END.split(sentence)]
    kept: list[str] = []
    in_doubt = False
    for seam, clause in zip(parts[::2], parts[1::2], strict=True):
        in_doubt = in_doubt and "but" not in seam
        if _is_in_doubt(clause):
            if len(clause.split()) <= _MOST_WORDS_OF_AN_AFTERTHOUGHT:
                return ""  # "…, I think" takes back all that came before
            in_doubt = True
        elif not (in_doubt or _is_withheld(clause, follows=bool(kept))):
            kept += [seam if kept else "", clause]
    said = "".join(kept).strip(" ,")
    return said + ")" * (said.count("(") > said.count(")"))


def is_unsure(sentence: str) -> bool:
    """It hopes, wonders or supposes."""
    return _UNSURE.search(sentence) is not None


def _is_in_doubt(clause: str) -> bool:
    is_to_come = _TO_COME.search(clause) and not _SETTLED_AHEAD.search(clause)
    return bool(is_to_come or _UNSURE.search(_GONE_OFF.strip(clause)))


def _is_withheld(clause: str, *, follows: bool) -> bool:
    if follows and _CONTRAST.fullmatch(clause) and not OPEN.search(clause):
        return False  # "on Thursdays, not Tuesdays"
    rest = _NO_DENIAL.strip(REFUSED.strip(ENDS.strip(clause)))
    return bool(_DENIES.search(rest) or _LONG_AGO.search(clause))
