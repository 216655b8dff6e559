"""What the classifier sees of a text besides its meaning: its words, their sorts, its phrases."""

import re
from itertools import pairwise

from mind.embedded.wording import is_past
from mind.embedded.words import Phrase, is_in, plain, words_of

# A word is of the first sort that lists it.
_SORTS = (
    *("day_word", "habit_word", "month", "question_word", "auxiliary", "determiner", "subject"),
    *("preposition", "conjunction", "adverb", "relation", "honorific", "first_name", "store"),
    *("number_word", "action", "goods", "event"),
)
_SHAPES = {
    "clock": re.compile(r"\d\d?([:.]\d\d)?(am|pm|ish)|\d\d?:\d\d"),
    "ordinal": re.compile(r"\d\d?(st|nd|rd|th)"),
    "code": re.compile(r"\d{4,}|[a-z]+\d+\w*"),
    "number": re.compile(r"[\d.,/]+"),
    "amount": re.compile(r"[\d.,]+[a-z]+"),
    "doing": re.compile(r"\w{3,}ing"),
    "happened": re.compile(r"\w{3,}ed"),
}
_PHRASES = {
    name: Phrase(f"{{{name}}}")
    for name in (
        *("needing_to", "remembering", "lacking", "run_out", "buying", "suggesting", "deciding"),
        *("learning", "personal", "rescheduled", "correcting", "about_replies", "unwanted", "mail"),
        *("telling", "finishing", "dropping", "moving", "reference", "past_word", "event", "goods"),
        *("leaning", "pointer", "pleasantry", "engagement"),
    )
}
_MARKS = {"question": "?", "colon": ":", "comma": ",", "tick": "✅✔☑✓", "money": "$£€₹%"}
_MOST_WORDS = 40


def cues_of(text: str) -> set[str]:
    typed = words_of(text)[:_MOST_WORDS]
    sorts = [_sort(word, opens=not place) for place, word in enumerate(typed)]
    words = [
        f"<{sort}>" if sort == "first_name" or word[0].isdigit() else plain(word)
        for word, sort in zip(typed, sorts, strict=True)
    ]
    cues = {f"length {min(len(words), 12).bit_length()}"}
    for layer, tokens in (("word", words), ("sort", sorts)):
        cues |= {f"{layer} {token}" for token in tokens}
        cues |= {f"{layer} {one} {two}" for one, two in pairwise(["^", *tokens, "$"])}
        cues |= {f"{layer} ^ {' '.join(tokens[:count])}" for count in (2, 3)}
    for name, phrase in _PHRASES.items():
        if found := phrase.search(text):
            cues.add(f"has {name}")
            if not found.start():
                cues.add(f"opens {name}")
    return cues | {f"mark {name}" for name, marks in _MARKS.items() if set(marks) & set(text)}


def _sort(word: str, *, opens: bool) -> str:
    lower = word.lower()
    stem = re.sub(r"['’]s$", "", lower)
    if listed := next((sort for sort in _SORTS if is_in(sort, lower) or is_in(sort, stem)), None):
        return listed
    if is_past(lower):
        return "past"
    if shape := next((name for name, shape in _SHAPES.items() if shape.fullmatch(lower)), None):
        return shape
    if word.istitle() and not opens:  # phones capitalise any first word
        return "proper"
    return "owning" if stem != lower else "plural" if lower.endswith("s") else "other"
