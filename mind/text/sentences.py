"""Splitting text into sentences, trimming them, and telling their tense and language."""

import re

from mind.text.phrases import Phrase, is_in, words_of

_STOP = re.compile(r"(?<![.!?…])[.!?…]++[\"”)]?\s++(?=\W{0,9}\w)|[。！？]+")
_ABBREVIATION = Phrase(r"(?:{abbreviation}|{month}|\b[ap]\.m)\.$|…$")
_TITLE = Phrase(r"\b(?:mrs?|ms|dra?|prof|sra?|st|e\.g|i\.e|vs)\.$")
_LOOSE_ENDS = " ,;:.-–—"
_LEAD_IN = Phrase(
    r"(?:(?!so (?:much|many|far|very|tired|proud|glad|happy|good|sad)\b|google \w+ ){filler}"
    r"(?:[,.!:]* |,)|(?<=[hH]ey )google |(?<=[hH]i )google |now (?=i |we )"
    r"|{filler_before_comma}[,!] )+"
)
_REQUEST = Phrase(r"{asking_nicely},? (?:(?:please|pls|just|also) )?")
_SIGN_OFF = Phrase(r"(?:(?<!say)(?<!saying)[, ] ?(?:please|pls|plz|thx)|, {sign_off})[.!?]*$")
_WAS = Phrase(
    r"(?:\S+ ){0,4}?(?:was|were|went|had|overran|lasted|dragged on|ran (?:till?|until|over|late))"
    r"\b(?! \w+ing\b| better)"
    r"|(?!{action}|.*\b(?:from|since|of|about|needs?)\b).*\b(?:ago|last (?:year|month|week))$"
)
_LOOKS_AHEAD = Phrase(
    r"{rescheduled}|\b(?:will|due|next|tomorrow|tonight|for|got an?|got \w+ (?:on|at))\b|\w['’]ll"
)
_A_DEED = Phrase(
    r"{plain_action}|.*(?:{needing_to}|{remembering}|{lacking}|{buying}|\bneeds?\b|\bremind|list\b)"
    r"|to-?do\b"
)
_GRAMMAR = (
    *("determiner", "subject", "pointer", "leaning", "auxiliary", "preposition"),
    *("subordinator", "conjunction", "question_word", "adverb"),
)

_END_OF_LATIN = "\u024f"


def sentences_in(text: str) -> list[str]:
    """A line break ends one too. "Dr. Lee" and "5 p.m. on Friday" do not."""
    found = []
    for line in text.split("\n"):
        start = 0
        for stop in _STOP.finditer(line):
            ending = line[max(0, stop.start() - 10) : stop.start() + 1]
            is_capital = line[stop.end() : stop.end() + 1].isupper()
            if not (_TITLE.search(ending) or (not is_capital and _ABBREVIATION.search(ending))):
                found.append(line[start : stop.end()])
                start = stop.end()
        found.append(line[start:])
    return [one.strip() for one in found if one.strip()]


def bare(text: str) -> str:
    """`text` without "ok so", "can you" and "please". Never empty unless `text` is."""
    point = " ".join(text.split())
    if lead_in := _LEAD_IN.match(point):
        point = point[lead_in.end() :]
    if request := _REQUEST.match(point):
        point = point[request.end() :].rstrip("?")
    point = _SIGN_OFF.strip(point).rstrip(" ,;.")
    return point if words_of(point) else text.strip()


def trimmed(text: str) -> str:
    """Without the punctuation that is left dangling when words are cut out."""
    text = " ".join(text.split()).replace(" ,", ",").replace(",,", ",")
    text = text.rstrip(_LOOSE_ENDS)
    # A leading sign or dot may belong to its word: "-5", ".env".
    while text[:1] in tuple(",;:–—") or text[:2] in ("- ", ". "):
        text = text[1:].lstrip()
    return text


def sentence(text: str) -> str:
    """Capitalised, unless the first word has a spelling of its own: "iPad", an address, "n = 5"."""
    text = trimmed(text)
    first, _, rest = text.partition(" ")
    is_a_symbol = rest.startswith(tuple("=<>≈≤≥"))
    if first.islower() and not (is_a_symbol or any(mark in first for mark in "@/.:_=<>")):
        return text[0].upper() + text[1:]
    return text


def asks_for_a_deed(text: str) -> bool:
    """Whether its very words say that something is to be done, or got."""
    return bool(_A_DEED.match(bare(text)))


def is_grammar(word: str) -> bool:
    return any(is_in(name, word) for name in _GRAMMAR)


def is_past(word: str) -> bool:
    """Whether `word` is the past of something that people do: "paid", "booked", "dropped"."""
    word = word.lower()
    stems = (word[:-1], word[:-2], word[:-3], f"{word[:-3]}y") if word.endswith("ed") else ()
    regular = not is_in("action", word) and any(is_in("action", stem) for stem in stems)
    return regular or is_in("irregular_past", word)


def is_past_tense(text: str) -> bool:
    """Whether `text` tells of the past, so that its "friday" is not the coming one."""
    opening = next((word for word in words_of(text) if word.lower() not in ("i", "we")), "")
    return bool(is_past(opening) or _WAS.match(text)) and not _LOOKS_AHEAD.search(text)


def first_word(text: str) -> str:
    return next(iter(words_of(text)), "")


def is_english(text: str) -> bool:
    """A foreign name or dish in an English sentence leaves it English."""
    letters = [character for character in text if character.isalpha()]
    if sum(letter > _END_OF_LATIN for letter in letters) * 2 > len(letters):
        return False
    words = words_of(text)
    foreign = sum(is_in("foreign", word) for word in words)
    english = sum(
        len(word) > 1 and (is_grammar(word) or is_in("action", word) or is_in("day_word", word))
        for word in words
    )
    return foreign < 2 or foreign <= english * 2
