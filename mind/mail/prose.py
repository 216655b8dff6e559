"""The owner's words as plain sentences to the reader. Nothing is added to what they say."""

import re

from mind.mail.wording import Wording
from mind.text.phrases import Phrase, is_in, words_of
from mind.text.sentences import is_grammar
from mind.times.names import WEEKDAYS

_THEM = r"(?: (?:him|her|them))?"
_TELLING = (
    rf"(?:(?:to )?(?:say(?:ing)?|tell(?:ing)?{_THEM}|let(?:ting)?{_THEM} know|mention(?:ing)?)\b"
    r"(?: that\b)?|that\b(?!['’]| (?:is|was|works|sounds)\b)|with(?: an?)?\b|(?:diciendo )?que\b)"
)
_ASKING = rf"(?:to )?ask(?:ing)?\b{_THEM}"
_THANKING = r"(?:to )?thank(?:ing)? (?:him|her|them)\b"
_REMINDING = r"(?:to )?remind(?:ing)? (?:him|her|them)"
_NEXT_POINT = Phrase(
    rf"(?:[,.;] (?:and |then |also )*| (?:and |then |also )+)"
    rf"(?={_ASKING}|{_THANKING}|(?:say|tell (?:him|her|them)|mention|let (?:him|her|them) know)\b)"
)
_HOW = Phrase(
    r"[,.]? ?(?:but |and )?\b(?:(?:be|keep it|make it) (?:nice|polite|short|brief|formal|friendly)"
    r"|don't (?:be|sound) (?:too )?(?:rude|harsh|pushy|formal|cold))(?: about it)?\.?$"
)
# Each is what a point opens with, and the sentence that the rest of it goes into.
_POINTS = (
    (Phrase(rf"{_ASKING} for (?=(?:the|a copy|his|her|their) )"), "Could you send me {}?"),
    (Phrase(rf"{_ASKING} for "), "Could I ask for {}?"),
    (Phrase(rf"{_ASKING} (?:about|re) "), "Could you let me know about {}?"),
    (Phrase(rf"{_ASKING} (?=(?:if|whether|{{question_word}}) )"), "Could you let me know {}?"),
    (Phrase(rf"{_ASKING} (?={{auxiliary}} )"), "{}?"),
    (Phrase(rf"{_REMINDING} to "), "Just a reminder to {}."),
    (Phrase(rf"{_REMINDING} (?:about|of) "), "Just a reminder about {}."),
    (Phrase(rf"{_REMINDING} (?:that )?"), "Just a reminder that {}."),
    (
        Phrase(r"(?:with )?an? (?:polite|nice|firm|gentle) no to "),
        "I'm sorry, but it's a no to {}.",
    ),
    (Phrase(rf"{_THANKING}"), "Thank you{}."),
    (Phrase(r"(?:to )?apologi[sz](?:e|ing) (?=for )"), "I'm sorry {}."),
    (Phrase(r"to (?=(?:confirm|cancel|accept|decline|book|request|arrange) )"), "I'd like to {}."),
    (Phrase(rf"(?:{_ASKING} |tell(?:ing)?{_THEM} )?not to "), "Please don't {}."),
    (Phrase(rf"(?:{_ASKING} |tell(?:ing)?{_THEM} )?to (?!say|tell|let|mention)"), "Could you {}?"),
    (Phrase(r"(?:about|re:?|regarding) "), "I'm writing about {}."),
    (Phrase(rf"(?:{_TELLING})?[\s:,]*"), "{}"),
)
_TOPIC = Phrase(
    r"(?:about|re:?|regarding) (?P<topic>[^:,.\n]{2,60}?)"
    r"(?:(?=[:,.] )|(?= - )|,? (?:and )?(?=(?:saying|say|asking|ask|tell|telling) )|$)"
)
_TO_YOU = {
    r"(?:s?he|they)(?:['’]s|['’]re)(?= (?:got|been|had)\b)": "you've",
    r"(?:s?he|they)(?:['’]s|['’]re)": "you're",
    r"s?he (is|was|has|does)(n['’]t)?": None,
    r"(?:s?he|they)(?=['’](?:ll|d|ve))": "you",
    r"s?he|him": "you",
    r"his|her(?= (?!(?:to|at|on|in|for|the|an?|know|by|that|if|soon|there|tomorrow)\b)\w)": "your",
    r"her": "you",
}
_AGREEING = {"is": "are", "was": "were", "has": "have", "does": "do"}
_HE_DOES = re.compile(
    r"(?i)\b(s?he(?: still| also| really| never| always)?) "
    r"(?!(?:is|was|has|does|always)\b)(\w+[^\Ws]s)\b"
)
_AN_IT = Phrase(r"\b(?:my|our|your) (?:son|daughter|wife|husband|partner|mum|mom|dad|boss|\w*er)\b")
_A_QUESTION = Phrase(r"(?:{question_word} (?:\w+ )?)?{auxiliary} (?:you|we|i|it|there|the|that)\b")
_SPELT = {"i": "I", "im": "I'm", "ive": "I've", "u": "you", "pls": "please", "thx": "thanks"}
_DAYS = "|".join(WEEKDAYS).lower()
_MONTHS = "january|february|april|june|july|september|october|november|december"
_LATE = Phrase(r"\bi(?:'m|'ll| am| will)\b[^.]{0,40}\blate\b")
_SUBJECT_WORDS = 6


def plainly(gist: str) -> Wording:
    """Its subject and body."""
    gist = _HOW.pattern.sub("", gist.strip())
    topic = _TOPIC.match(gist)
    rest = gist[topic.end() :] if topic and gist[topic.end() :].strip(" .") else gist
    is_dictated = rest.lstrip().startswith((":", '"', "“", "-"))
    rest = re.sub(r"^[\s:,.-]*(?:and )?", "", rest)
    if quoted := re.fullmatch(r'(?s)(?:saying|say)?:? ?["“](.+)["”]\.?', rest):
        body = tidied(quoted[1])
    else:
        first, *others = _NEXT_POINT.split(rest) or [""]
        is_as_typed = is_dictated and not re.match(r"(?i)ask|tell|say|thank (?!you)", first)
        body = " ".join([tidied(first) if is_as_typed else _point(first), *map(_point, others)])
    return Wording(subject=_headline(topic["topic"]) if topic else _subject_of(body), body=body)


def topic_in(gist: str) -> str:
    found = _TOPIC.match(gist)
    return found["topic"] if found else ""


def tidied(text: str) -> str:
    """Capitals, apostrophes and a full stop, as a phone's thumbs leave them out."""
    text = re.sub(
        r"(?<![\w@/.'’-])(?:i|im|ive|u|pls|thx)(?![\w@/-]|\.\w)", lambda w: _SPELT[w[0]], text
    )
    text = re.sub(r"\b(do|does|did|is|was|has|have|ca|wo|could|would)nt\b", r"\1n't", text)
    text = re.sub(rf"(?<![\w@/.])(?:{_DAYS}|{_MONTHS})\b(?![@/])", lambda w: w[0].title(), text)
    text = re.sub(
        r"(?:^|(?<=\w\w[.!?] )|(?<=\n\n))[^\W\d_]+(?=[\s,!?'’]|\.?$)",
        lambda word: word[0].capitalize() if word[0].islower() else word[0],
        text.strip(),
    )
    last = re.split(r"[.!?] |\n", text)[-1]
    if "\n" in text or not text[-1:].isalnum() or re.search(r"[@/]\S*$| x+$", text):
        return text
    return text + ("?" if _A_QUESTION.match(last) else ".")


def _point(words: str) -> str:
    opening, form = next((found, form) for each, form in _POINTS if (found := each.match(words)))
    rest = words[opening.end() :]
    if ":" not in opening[0]:
        rest = _to_the_reader(rest, is_asked=form != "{}")
    return tidied(form.format(rest if form == "{}" else rest.rstrip(".?! ")))


def _to_the_reader(words: str, *, is_asked: bool) -> str:
    """ "If he can come" is put to him. With someone else named, "he" may be that one."""
    named = (w for w in words_of(words) if w.istitle() and not is_grammar(w))
    if _AN_IT.search(words) or any(not (is_in("day_word", w) or is_in("month", w)) for w in named):
        return words
    if is_asked:
        words = re.sub(r"(?i)(?<=^if )they\b|(?<=^when )they\b|(?<=^whether )they\b", "you", words)
    words = re.sub(r"(?i)\b(s?he)s\b", r"\1's", words)
    words = _HE_DOES.sub(lambda found: f"{found[1]} {_plain_form(found[2])}", words)
    for pattern, you in _TO_YOU.items():
        words = re.sub(
            rf"(?i)\b(?:{pattern})\b",
            you or (lambda found: f"you {_AGREEING[found[1].lower()]}{found[2] or ''}"),
            words,
        )
    return words


def _plain_form(verb: str) -> str:
    return re.sub(
        r"(?<=[ox])es$|(?<=[cs]h)es$|(?<=ss)es$|s$", "", re.sub(r"(?<=..)ies$", "y", verb)
    )


def _subject_of(body: str) -> str:
    if _LATE.search(body):
        return "Running late"
    first = re.split(r"[.!?,;:]\s|[.!?]$|\n", body)[0]
    asked = (
        r"^Could (?:you (?:send me|let me know(?: about| (?:if|whether) you (?:can|could))?)"
        r"|I ask for) |^Just a reminder \w+ "
    )
    words = re.sub(asked, "", first).split()
    kept = words[: len(words) if len(words) <= _SUBJECT_WORDS + 2 else _SUBJECT_WORDS]
    while len(kept) < len(words) and kept[1:] and is_grammar(kept[-1]):
        kept.pop()
    return _headline(" ".join(kept))


def _headline(words: str) -> str:
    return tidied(re.sub(r"(?i)^the ", "", words)).rstrip(".")
