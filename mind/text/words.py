"""Words, their stems and stop words, and which stored thing some words mean."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Generic, TypeVar

from Stemmer import Stemmer

T = TypeVar("T")

_ARTICLES = frozenset(["a", "an", "the", "my", "our", "some"])
_FILLERS = _ARTICLES | frozenset(
    """
    about again all already also am and any anything are as at be been but by can did do does done
    for from had has have he her him his how i if im in is it its ive just me now of off on or out
    s say said she so that their them there these they this those to up was we were what whats when
    where wheres which who whos why will with you your
    al con de del el en la las los mi para por que un una y
    """.split()  # noqa: SIM905
)
# A search drops more. It keeps "done" and "said", which a question may ask about.
STOP_WORDS = (_FILLERS - {"done", "say", "said"}) | frozenset(
    """
    arent being both cant could didnt doesnt doing dont during each ever having hers into isnt many
    may might much must myself no not over please shall should something such than then too us very
    wasnt while whom whose would como cual cuando donde es esta mis quien se su
    """.split()  # noqa: SIM905
)
# Ways of saying "that entry": "the dentist one", "the lunch reminder".
_POINTERS = frozenset(["one", "thing", "task", "todo", "item", "reminder", "job", "entry", "note"])


def _forms(table: str) -> dict[str, str]:
    return {form: base for base, *forms in map(str.split, table.split(";")) for form in forms}


# The stemmer knows only regular endings.
_PAST_FORMS = _forms(
    """
    break broke broken; bring brought; buy bought; eat ate eaten; feed fed; feel felt; find found;
    give gave given; go went gone; lend lent; lose lost; make made; meet met; pay paid; run ran;
    see saw seen; sell sold; send sent; sleep slept; speak spoke spoken; take took taken; tell told;
    think thought; write wrote written
    """
)
_SAME_VERB = _PAST_FORMS | _forms("buy get got; call ring rang rung phone phoned")
_BASE_FORM = _PAST_FORMS | _forms(
    """
    become became; begin began begun; build built; catch caught; child children;
    choose chose chosen; come came; draw drew drawn; drink drank; drive drove driven;
    fly flew flown; forget forgot forgotten; get got gotten; go goes; grow grew grown; hear heard;
    hide hid hidden; hold held; keep kept; know knew known; learn learnt; leave left; ride rode;
    ring rang; say said; sing sang; spend spent; swim swam; teach taught; wear wore worn; win won
    """
)
_POSSESSIVE = re.compile(r"['’](?<=\w.)[sS]\b")
_PLURAL = re.compile(r"(?<=...)s$")
UNSPACED = r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]"  # Thai, Japanese and Chinese


def words(text: str) -> list[str]:
    """Without case or accents. Where a script has no spaces, each character is a word."""
    if text.isascii():  # the same, many times as fast
        return re.findall("[a-z0-9]+", text.lower().replace("'", ""))
    folded = unicodedata.normalize("NFKD", re.sub("['’]", "", text.casefold()))
    bare = re.sub("[\u0300-\u036f]", "", folded)
    spaced = (c if unicodedata.category(c)[0] in "LMN" else " " for c in bare)
    return re.sub(UNSPACED, r" \g<0> ", "".join(spaced)).split()


def bare_words(text: str) -> list[str]:
    """Like `words`, without possessive endings."""
    return words(_POSSESSIVE.sub("", text))


def tokens(text: str) -> list[str]:
    """Like `bare_words`, with "bought" as "buy". The search index holds these."""
    return [_BASE_FORM.get(word, word) for word in bare_words(text)]


@lru_cache(maxsize=16_384)
def stem(word: str) -> str:
    return str(Stemmer("english", 0).stemWord(word))  # one cannot be shared between threads


@lru_cache(maxsize=16_384)
def terms(text: str) -> frozenset[str]:
    """The words that tell one thing from another."""
    return frozenset(stem(_SAME_VERB.get(w, w)) for w in words(text) if w not in _FILLERS)


@lru_cache(maxsize=16_384)
def gist(text: str) -> str:
    """Equal for two ways of typing the same thing, and never for Jan and Jane or C# and C++."""
    kept = (word.strip(".,;:!?\"'“”‘’()") for word in text.casefold().replace("’", "'").split())
    return " ".join(_PLURAL.sub("", word) for word in kept if word not in _ARTICLES) or text


@dataclass(frozen=True)
class Matches(Generic[T]):
    sure: list[T]  # every word asked for is there
    near: list[T]  # only some are: worth offering, never worth acting on


def matching(query: str, things: Iterable[T], text_of: Callable[[T], str]) -> Matches[T]:
    wanted = _telling(query)
    same, exact, whole, partial = [], [], [], []
    for thing in things:
        text = text_of(thing)
        held = terms(text)
        found = sum(_among(term, held) for term in wanted)
        if gist(text) == gist(query):
            same.append(thing)
        elif wanted and held == wanted:
            exact.append(thing)
        elif wanted and found == len(wanted):
            whole.append(thing)
        elif _shares_only_a_verb(wanted, held):
            continue
        elif found and (found * 2 >= len(wanted) or found * 2 >= len(held)):
            partial.append((found, thing))
    partial.sort(key=lambda scored: -scored[0])
    return Matches(same or exact or whole, [thing for _, thing in partial])


def has_all(text: str, words: str) -> bool:
    """Whether a text has each of the words that tell one thing from another."""
    held = terms(text)
    return all(_among(term, held) for term in _telling(words))


def _telling(words: str) -> frozenset[str]:
    return terms(words) - terms(" ".join(_POINTERS)) or terms(words)


def sharing_words(text: str, things: Iterable[T], text_of: Callable[[T], str]) -> list[T]:
    """The things that have a word in common with a text, those with most first."""
    wanted = terms(text)
    scored = [(len(wanted & terms(text_of(thing))), thing) for thing in things]
    return [thing for shared, thing in sorted(scored, key=lambda pair: -pair[0]) if shared]


def standing_alone(words: str) -> re.Pattern[str]:
    """Not as a part of a word, or of a number: 42 is not in 42.5, and is in 42mg."""
    before = r"(?<!\d[.,])" if words[:1].isdecimal() else ""
    after = r"(?![.,]?\d)" if words[-1:].isdecimal() else r"(?!\w)"
    return re.compile(rf"(?i)(?<!\w){before}{re.escape(words)}{after}")


def share_a_word(one: str, other: str) -> bool:
    return any(_among(term, terms(other)) for term in terms(one))


def _shares_only_a_verb(wanted: frozenset[str], held: frozenset[str]) -> bool:
    """ "Called mum" is no guess at "ring the bank"."""
    nouns = wanted - terms(" ".join(_SAME_VERB))
    return bool(nouns) and not any(_among(term, held) for term in nouns)


def _among(term: str, held: frozenset[str]) -> bool:
    """A slip of the thumb still counts in a long word, never in a number."""
    if term in held or len(term) < 5 or not term.isalpha():
        return term in held
    alike = (other for other in held if other[0] == term[0] and abs(len(other) - len(term)) < 2)
    return any(SequenceMatcher(None, term, other).ratio() > 0.85 for other in alike)
