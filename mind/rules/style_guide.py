"""Where a text breaks a rule of the owner's style guide, for the rules that code can check."""

import re

from mind.rules.conflicts import is_a_ban
from mind.rules.demands import Avoid, Emoji, Length
from mind.rules.forms import quotes_in, whole
from mind.rules.instructions import demand_in
from mind.rules.places import Names
from mind.rules.style import without_emoji
from mind.text.phrases import Phrase
from mind.text.sentences import sentences_in

_SHORT_SENTENCES = Phrase(
    r"\bsentences?\b\D{0,40}(\d{1,3}) words|(\d{1,3}) words\D{0,12}\bsentence"
)
_BANNED_SORTS = {
    "passive": re.compile(r"(?i)\b(?:is|are|was|were|been|being) \w+(?:ed|en) by\b"),
    "adverb": re.compile(r"(?i)\b(?!(?:on|fami|ear|rep|app|supp|Ju|Ita|dai|week)ly\b)\w{3,}ly\b"),
    "contraction": re.compile(r"(?i)\w(?:n['’]t|['’](?:re|ve|ll|m|d))\b"),
}


def is_checkable(rule: str) -> bool:
    is_a_demand = isinstance(demand_in(rule, Names()), Avoid | Emoji | Length)
    return is_a_demand or bool(_SHORT_SENTENCES.search(rule) or _banned_sort(rule))


def breach_of(rule: str, text: str) -> str | None:
    """The first sentence that breaks it."""
    sentences, demand = sentences_in(text), demand_in(rule, Names())
    if limit := _SHORT_SENTENCES.search(rule):
        breaking = [one for one in sentences if len(one.split()) > int(limit[1] or limit[2])]
    elif sort := _banned_sort(rule):
        breaking = [one for one in sentences if sort.search(one)]
    elif isinstance(demand, Avoid):
        is_a_word = any(character.isalnum() for character in demand.words)
        banned = whole(demand.words) if is_a_word else re.compile(re.escape(demand.words))
        breaking = [one for one in sentences if banned.search(one)]
    elif isinstance(demand, Emoji) and not demand.wanted:
        breaking = [one for one in sentences if without_emoji(one) != one]
    elif isinstance(demand, Length):
        beyond = [" ".join(text.split()[demand.words :])] if demand.words else []
        breaking = sentences[demand.sentences :] if demand.sentences else beyond
    else:
        breaking = []
    return next(filter(None, breaking), None)


def _banned_sort(rule: str) -> re.Pattern[str] | None:
    if is_a_ban(rule) and len(quoted := quotes_in(rule)) > 1 and " instead" not in rule:
        return re.compile("|".join(whole(words).pattern for words in quoted), re.IGNORECASE)
    named = (pattern for name, pattern in _BANNED_SORTS.items() if name in rule.lower())
    return next(named, None) if is_a_ban(rule) else None
