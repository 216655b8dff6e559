"""Words that mark a writer's style, and stock phrases that they never use.

Only words of manner are looked for: the most frequent ones would be subjects and names.
"""

import re
from collections import Counter
from collections.abc import Sequence


def _phrases(listed: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in listed.split(",")]


SLANG = _phrases(
    """lol, lmao, haha, hahaha, omg, btw, tbh, imo, gonna, wanna, gotta, kinda, dunno, yeah, yep,
    yup, nah, nope, ugh, yay, pls, thx, np, cos, mate, dude, jaja, jajaja, porfa, tío, tía, guay,
    finde, mdr"""
)
CEREMONY = _phrases(
    """would be grateful, should be grateful, please find, kindly, further to, with regard to,
    at your earliest convenience, do not hesitate, i am writing, look forward to hearing, enclosed,
    would appreciate, usted, ustedes, le agradecería, le escribo, quedo a, veuillez, ihnen"""
)
_MANNER = _phrases(
    """lovely, brilliant, awesome, cool, great, super, fab, grand, splendid, perfect, amazing, nice,
    wonderful, excellent, cheers, ta, no worries, no problem, no rush, sounds good, happy to, fyi,
    heads up, let me know, quick, a bit, quite, rather, perhaps, maybe, indeed, however, therefore,
    moreover, nevertheless, whilst, shall, reckon, folks, y'all, ok, okay, sure, sorry, apologies,
    anyway, i think, i guess, i suspect, i wonder, i'm afraid, i am afraid, keen, ping, delighted,
    grateful, vale, genial, venga, bueno, pues, claro, o sea, la verdad, estupendo, sin embargo"""
)
# What a model writes when it is left to itself.
_STOCK = {
    "English": _phrases(
        """finds you well, hope you are well, hope you're doing well, reach out, reaching out,
        circle back, touch base, just checking in, do not hesitate, don't hesitate, kindly,
        at your earliest convenience, as per, please be advised, delve, leverage, thrilled"""
    ),
    "Spanish": _phrases(
        """espero que se encuentre bien, espero que te encuentres bien, no dude en, no dudes en,
        por medio de la presente, a la mayor brevedad, quedo a su disposición"""
    ),
}
_ADVERB = r"[a-zà-ú]{4,}(?:ly|mente)"
_NO_ADVERBS = frozenset(
    "family supply assembly weekly monthly quarterly yearly hourly friendly elderly".split()  # noqa: SIM905
)
_ENOUGH_TO_TELL = 20  # messages, before the absence of a phrase means anything
_LEAST_SHARE, _LEAST_USES, _MOST_WORDS = 0.08, 3, 8


def any_of(phrases: Sequence[str], *patterns: str) -> re.Pattern[str]:
    """For text in lower case."""
    longest_first = map(re.escape, sorted(phrases, key=len, reverse=True))
    return re.compile(rf"\b(?:{'|'.join([*longest_first, *patterns])})\b")


_MARKERS = any_of(SLANG + CEREMONY + _MANNER, _ADVERB)


def characteristic(bodies: Sequence[str]) -> list[str]:
    uses: Counter[str] = Counter()
    for body in bodies:
        found = dict.fromkeys(_MARKERS.findall(_evened(body)))
        # "Beverly" ends like an adverb.
        uses.update(
            w for w in found if not w.endswith("ly") or (w in body and w not in _NO_ADVERBS)
        )
    least = max(_LEAST_USES, _LEAST_SHARE * len(bodies))
    return [re.sub(r"^i\b", "I", w) for w, count in uses.most_common(_MOST_WORDS) if count >= least]


def avoided(bodies: Sequence[str], languages: Counter[str]) -> list[str]:
    judged = (name for name in _STOCK if languages[name] >= _ENOUGH_TO_TELL)
    unused = [phrase for name in judged for phrase in _STOCK[name]]
    for body in map(_evened, bodies):
        unused = [phrase for phrase in unused if phrase not in body]
    return unused


def _evened(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split())
