"""Applies the rules on how the bot writes to a text."""

import re
from collections.abc import Iterable

from mind.rules.demands import Avoid, Demand, Emoji, Greeting, Length, Require, SignOff
from mind.rules.forms import whole
from mind.text.sentences import sentences_in

# A plain box or tick, as in a task's line, is no emoji.
_EMOJI = re.compile(
    "[ ]?(?:[\U0001f000-\U0001faff\u2600-\u260f\u2613-\u2712\u2714-\u27bf\u2b00-\u2bff"
    "\u231a-\u23ff\u21a9\u21aa\u203c\u2049][\ufe0f\u200d]*)+(?P<after> ?)|\ufe0f\u20e3?"
)


def reworded(prose: str, demands: Iterable[Demand | None]) -> str:
    """For the bot's own prose only: a receipt or a quotation must stay true."""
    wanted = list(demands)
    for demand in wanted:
        if isinstance(demand, Avoid):
            prose = _without(prose, demand)
    return next((_cut(prose, one) for one in wanted if isinstance(one, Length)), prose)


def framed(text: str, demands: Iterable[Demand | None]) -> str:
    """With the required words. Of two greetings or sign-offs, the first holds."""
    wanted = list(demands)
    required = [one.words for one in wanted if isinstance(one, Require)]
    greeting = next((one.words for one in wanted if isinstance(one, Greeting)), "")
    sign_off = next((one.words for one in wanted if isinstance(one, SignOff)), "")
    lines = (
        "" if whole(greeting).match(text) else greeting,
        text,
        *(words for words in required if not whole(words).search(f"{greeting} {text} {sign_off}")),
        "" if text.casefold().rstrip(".! ").endswith(sign_off.casefold()) else sign_off,
    )
    return "\n".join(filter(None, lines))


def bans_emoji(demands: Iterable[Demand | None]) -> bool:
    return next((not one.wanted for one in demands if isinstance(one, Emoji)), False)


def without_emoji(text: str) -> str:
    return _EMOJI.sub(lambda found: " " if found[0][0] == " " and found["after"] else "", text)


def _without(prose: str, ban: Avoid) -> str:
    if ban.words in ("!", "—", ";"):
        return re.sub(rf"(\?)?[ ]*{ban.words}+( ?)", lambda f: _for_mark(f, ban.instead), prose)
    words = whole(ban.words).pattern
    if ban.instead:
        return re.sub(f"(?i){words}", lambda found: _cased(ban.instead, found[0]), prose)
    opening = rf"(?im)(?:^|(?<=[.!?] )){words}[,.!:;]* ?(\w?)"
    prose = re.sub(opening, lambda found: found[1].upper(), prose)
    return re.sub(rf"(?i),? ?{words}", "", prose).strip()


def _for_mark(found: re.Match[str], instead: str) -> str:
    return (found[1] or instead) + (" " if instead == "," else found[2])


def _cased(words: str, like: str) -> str:
    return words[:1].upper() + words[1:] if like[:1].isupper() else words


def _cut(prose: str, limit: Length) -> str:
    """At the end of a sentence, if one fits."""
    ends, end = [], 0
    for one in sentences_in(prose):
        end = prose.index(one, end) + len(one)
        if not one.rstrip(".").isdecimal():  # the "1." of a list is no sentence
            ends.append(end)
    starts = [prose[:end] for end in ends[: limit.sentences]] or [prose]
    fitting = [start for start in starts if not limit.words or len(start.split()) <= limit.words]
    return fitting[-1] if fitting else " ".join(prose.split()[: limit.words]).rstrip(",;:") + "…"
