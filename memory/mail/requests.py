"""Finds what a letter asks, and of whom. A courtesy asks nothing."""

import re
from dataclasses import dataclass
from functools import lru_cache

from memory.state.sensed import Attendee, Letter
from mind.text.phrases import Phrase, words_of
from mind.text.sentences import sentences_in
from mind.text.words import words

_CLAUSE = r"(?:^|[,;:–—-] |\b(?:and|but|so|also|just) )"
_NOT_THEIR_WORDS = Phrase(r"https?://\S+|www\.\S+|[\"“][^\"“”]*[\"”]")
_QUESTION = Phrase(r"\?[!?) ]*(?:[:;]-?\)|[^\w\s])?$")
_OPENS_A_QUESTION = Phrase(
    rf"{_CLAUSE}(?:{{auxiliary}}|{{question_word}}|any|thoughts|ok|okay|free|fancy)\b|¿"
)
_PLAINLY_A_QUESTION = Phrase(r"(?:are|r|do|did|have|will|can) (?:you|u) [^.!]+$")
_WITHDRAWN = Phrase(
    r"^\W*(?:never ?mind|nvm|ignore (?:that|my last|me)|scratch that|all sorted|found it)\b"
)
_ABOUT_THE_READER = Phrase(r"\b(?:you|your|works?|suits?|ok|okay|alright|te|puedes|{day_word})\b")
_ASKING = Phrase(
    rf"{_CLAUSE}(?:(?:can|could|would|will) you (?:please |kindly |also |just )?"
    r"(?:{action}|be able|mind)"
    r"|(?:please|pls|kindly),? (?:can you |could you |also |do )?(?:{action}|advise|provide|revert)"
    r"|(?:do )?let (?:me|us) know (?:what|when|which|whether|where|who|how (?:many|much)|by|your"
    r"|if (?:you (?:can|could|are able|are free|agree|approve)|you're (?:free|able|coming|ok)"
    r"|.{1,40} (?:works?|suits?|is (?:ok|okay|possible))\b))"
    r"|(?:send|give|email|text) (?:me|us) (?:the|your|a))"
    r"|\b(?:I|we)(?: still| also| just)? need (?:you to|your (?!help\b|support\b))"
    r"|\bwould be (?:good|great|helpful) to (?:get|have) your|^just checking (?:if|whether)"
    r"|\bwonder(?:ing|ed)? (?:if|whether) you (?:could|can|would|might|have|had)"
    r"|\b(?:great|grateful|helpful|appreciate(?: it|d)?) if you (?:could|can|would)"
    r"|\b(?:I'm|I am|we're|we are|still) (?:still )?waiting (?:for|on) your?\b"
    r"|\bpor favor,? (?:env[ií]|m[aá]nd|conf[ií]rm|rev[ií]s|f[ií]rm|d[ií]me|ll[aá]m)"
    r"|\bnecesito que\b|^(?:env[ií]ame|m[aá]ndame|conf[ií]rmame|dime (?:si|qué|cuándo))\b"
)
_COURTESY = Phrase(
    # Asking after someone
    r"\bhow(?: are|'re| have| has| is|'s|'ve) (?:you|u|things|life|it going|everything|everyone"
    r"|tricks|(?:the|your) (?:family|kids|baby|day|week|summer|new \w+))\b(?! (?:getting|plan|fix))"
    r"|\bhow(?: was|'d| did| were) (?:your|the) (?:\w+ )?(?:weekend|holidays?|vacation|trip|break"
    r"|christmas|summer|birthday|day|week|flight|party|wedding|move)"
    r"|\b(?:what's (?:up|new)|what have you been|(?:how|what) about you(?:rself)?|and you)"
    r"(?: up to)?\?"
    r"|\b(?:did you have|have you had|are you having) an? (?:good|nice|great|lovely)"
    r"|(?:^|, )(?:are you|you|all|is all|everything|is everything)(?: keeping| doing)? "
    r"(?:well|good|ok|okay|alright)(?: with you)?\?|\bhope (?:you|all|every|things|this finds)"
    r"(?!.*\b(?:can|could|would) you\b)"
    r"|\b(?:cómo|como|qué tal|que tal) (?:est[aá](?:s|is|n)?|te va|va todo|todo|andas)\?"
    r"|\b(?:qué|que) tal(?: (?:el|tu|tus|la|las) \w+)?\?|¿todo bien"
    # Said for effect
    r"|\b(?:can|would) you (?:believe|imagine)|\bwho (?:knew|knows|would have)|\bguess what"
    r"|\b(?:isn't|wasn't|aren't|weren't) (?:it|that|he|she|they)\b|\bwhat (?:could go|can I say"
    r"|are the odds|was I thinking)|\bwhere (?:does|did|has) the (?:time|year)|\bwhy not\?"
    r"|\bhow (?:cool|great|good|nice|lovely|funny|mad|crazy) (?:is|was) (?:that|this|it)\b"
    r"|, (?:right|eh|huh|no|you know)\?"
    r"|\b(?:makes? sense|that help)\?|^why (?:does|do|is|are|must) (?!you).{0,20}\balways\b"
    # Offers, and forms of words
    r"|\b(?:any|further|other|more) (?:\w+ )?(?:questions|queries|concerns)\b|\bif you have quest"
    r"|\b(?:if|should) (?:you (?:ever )?(?:need|require)|there(?:'s| is| are) any|anything|I can"
    r"|you(?:'d| would) like|you have any|not\b)|\banything else\b|\bfeel free|\bhesitate"
    r"|\b(?:please|kindly) (?:see|find|note|accept|ignore|disregard|excuse|forgive|keep|enjoy|take"
    r" care|have a|look after|give my|send my|pass on my|do not|don't|get well|thank"
    r"|join (?:me|us) in|welcome|feel|stop by any|drive (?:safe|careful))"
    r"|\bhow(?:'s| is| are) your (?:mum|mom|dad|mother|father|parents|wife|husband|son|daughter)"
    r"|\blet (?:me|us) know (?:how (?:it|you|things)|when you're (?:next )?in town)"
    r"|\bno need to\b|\bunsubscribe\b|\bcualquier (?:duda|cosa|pregunta)"
)
_SHORTEST_BARE_QUESTION = 2

_GREETING = re.compile(
    r"(?:hi|hello|hey|dear|thanks|hola|querid[oa]|estimad[oa]|(?:good )?(?:morning|afternoon))"
    r",? ([^\n,:!.]{1,40})",
    re.IGNORECASE,
)
_BY_NAME = re.compile(r"^@?(\w+(?: \w+)?)(?:[,:]| [–—-]) |@(\w+)|, (\w+)\?$")

_LONGEST_QUOTE = 160
_LONGEST_SENTENCE = 600
_SHORTEST_WRAPPED_LINE = 55
_BULLET = re.compile(r"(?:[-*•]|\d\d?[.)]) +")


@dataclass(frozen=True)
class Request:
    quote: str
    sentence: str


@lru_cache(maxsize=32_768)
def requests_in(text: str) -> tuple[Request, ...]:
    """Those that ask for something to be done come before mere questions."""
    demands, questions = [], []
    for sentence in sentences_of(text):
        own = _NOT_THEIR_WORDS.pattern.sub(lambda other: "_" * len(other[0]), sentence)
        asking = _ASKING.search(own)
        if not (asking or _is_question(own)) or _COURTESY.search(own):
            continue
        if asking:
            demands.append(Request(quoted(sentence, asking.start()), sentence))
        else:
            questions.append(Request(quoted(sentence), sentence))
    return (*demands, *questions)


def withdraws(text: str) -> bool:
    """As "never mind" does."""
    return any(_WITHDRAWN.match(sentence) for sentence in sentences_of(text)[:3])


def _is_question(sentence: str) -> bool:
    if _PLAINLY_A_QUESTION.match(sentence):
        return True
    if "?" not in sentence or not _QUESTION.search(sentence):
        return False
    if len(words_of(sentence)) < _SHORTEST_BARE_QUESTION:
        return sentence.lower().startswith("thoughts")
    return bool(_OPENS_A_QUESTION.search(sentence) or _ABOUT_THE_READER.search(sentence))


def singled_out(letter: Letter, sentence: str) -> list[Attendee]:
    """The readers that the sentence calls by name, or else the greeting. Often nobody."""
    readers = letter.to + letter.cc
    if len(readers) < 2:
        return []
    for called in (_called(sentence), _greeted(letter.text)):
        if named := [reader for reader in readers if called & _names(reader.name, reader.email)]:
            return named
    return []


@lru_cache(maxsize=16_384)
def _called(sentence: str) -> frozenset[str]:
    return frozenset(words(" ".join(map("".join, _BY_NAME.findall(sentence)))))


@lru_cache(maxsize=16_384)
def _greeted(text: str) -> frozenset[str]:
    greeting = _GREETING.match(text)
    return frozenset(words(greeting[1])) if greeting else _called(text.replace("\n", " ")[:40])


@lru_cache(maxsize=4_096)
def _names(name: str, email: str) -> frozenset[str]:
    return frozenset(words(name or email.partition("@")[0]))


def sentences_of(text: str) -> list[str]:
    return [one[:_LONGEST_SENTENCE] for one in sentences_in("\n".join(_unwrapped(text)))]


def quoted(sentence: str, point: int = 0) -> str:
    """Short enough for a briefing, and still showing what stands at `point`."""
    if len(sentence) > _LONGEST_QUOTE and point > _LONGEST_QUOTE // 3:
        sentence = "…" + sentence[point:]
    if len(sentence) <= _LONGEST_QUOTE:
        return sentence
    return sentence[: _LONGEST_QUOTE - 1].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def _unwrapped(text: str) -> list[str]:
    lines: list[str] = []
    above = ""
    for given in text.split("\n"):
        line = " ".join(given.split())
        if bullet := _BULLET.match(line):
            lines.append(line[bullet.end() :])
        elif line and _runs_on(above, line):
            lines[-1] += " " + line
        elif line:
            lines.append(line)
        above = line
    return lines


def _runs_on(above: str, line: str) -> bool:
    return len(above) >= _SHORTEST_WRAPPED_LINE or (above[-1:].isalnum() and line[0].islower())
