"""Length, punctuation and emoji, each as one line that a person or a model can follow."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median_low

from memory.plurals import counted
from mind.text.sentences import sentences_in

_PICTURE = (
    "[\U0001f000-\U0001faff\u2600-\u260f\u2613-\u2712\u2714-\u27bf\u2b50\u231a-\u23ff]"
    "[\ufe0f\U0001f3fb-\U0001f3ff]?"
)
EMOJI = re.compile(f"[\U0001f1e6-\U0001f1ff]{{2}}|{_PICTURE}(?:\u200d{_PICTURE})*")
SMILEY = re.compile(r"(?<!\S)(?:[:;]-?[)(DP]|<3)(?!\w)")
_LINK = re.compile(r"(?:https?://|www\.)\S+")
# A mail program breaks lines at about 72 characters, and a shorter one ends where its writer chose.
_WRAPPED = re.compile(r"(?m)^(.{55,})\n(?![-*•] |\d+[.)] )")
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{1,2}|\w+(?:['’-]\w+)*")
_MARKS = {
    "exclamation marks": re.compile("[!！]"),
    "dashes": re.compile(r"[—–]|\w --? \w"),
    "ellipses": re.compile(r"…|\.\.\."),
    "semicolons": re.compile(r"\w;\s"),
    "brackets": re.compile(r"\(\w[^()]*\)"),
}
_SHORT_FORM = re.compile(r"\b\w+['’](?:ll|re|ve|m|d|t)\b|\b(?:it|that|let)['’]s\b", re.IGNORECASE)
_FREQUENCIES = ((0.6, "usually"), (0.3, "often"), (0.1, "sometimes"))
_FAVOURITES = 4


def paragraphs(body: str) -> list[str]:
    return [_WRAPPED.sub(r"\1 ", one) for one in re.split(r"\n\s*\n", body) if one.strip()]


def sentences(paragraph: str) -> list[str]:
    return [one for one in sentences_in(paragraph) if _WORD.search(one)]


def habits(bodies: Sequence[str], *, in_english: bool) -> list[str]:
    bodies = [_LINK.sub("link", body) for body in bodies]
    words, per_paragraph, per_message = list[int](), list[int](), list[int]()
    for body in bodies:
        split = [found for found in map(sentences, paragraphs(body)) if found]
        words += [len(_WORD.findall(sentence)) for found in split for sentence in found]
        per_paragraph += map(len, split)
        per_message += [len(split)] if split else []
    if not words:
        return []
    return [
        f"Sentences: about {counted(median_low(words), 'word')}",
        f"Paragraphs: {median_low(per_message)} a message, "
        f"of about {counted(median_low(per_paragraph), 'sentence')}",
        f"Punctuation: {_punctuation(bodies, in_english)}",
    ]


def emoji(texts: Sequence[str]) -> str:
    used = [dict.fromkeys(EMOJI.findall(text)) for text in texts]
    favourites = Counter(one for found in used for one in found).most_common(_FAVOURITES)
    shown = " ".join(one for one, _ in favourites)
    return f"Emoji: {_frequency([bool(found) for found in used])} {shown}".strip()


def _punctuation(bodies: Sequence[str], in_english: bool) -> str:
    marks = {name: [bool(mark.search(body)) for body in bodies] for name, mark in _MARKS.items()}
    if in_english:
        marks["contractions"] = [bool(_SHORT_FORM.search(body)) for body in bodies]
    occasional = {
        "smileys like :)": [bool(SMILEY.search(body)) for body in bodies],
        "a lower-case start": [body[:1].islower() for body in bodies],
        "no final full stop": [EMOJI.sub("", body).rstrip()[-1:].isalpha() for body in bodies],
    }
    marks |= {name: seen for name, seen in occasional.items() if 10 * sum(seen) >= len(seen)}
    grouped = {
        frequency: [name for name, seen in marks.items() if _frequency(seen) == frequency]
        for frequency in ("usually", "often", "sometimes", "rarely", "never")
    }
    return "; ".join(f"{how} {', '.join(names)}" for how, names in grouped.items() if names)


def _frequency(seen: Sequence[bool]) -> str:
    share = sum(seen) / len(seen)
    often = (word for least, word in _FREQUENCIES if share >= least)
    return next(often, "rarely" if share else "never")
