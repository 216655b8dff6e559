"""Finds what a letter asks, and of whom. A courtesy asks nothing."""

import re
from functools import lru_cache

from memory.state.sensed import Attendee, Letter
from mind.mail.wording import OPENER
from mind.text.phrases import Phrase, words_of
from mind.text.sentences import sentences_in
from mind.text.words import words

_CLAUSE = r"(?:^|[,;:–—-] |\b(?:and|but|so|also|just) )"
_NOT_THEIR_WORDS = Phrase(r"https?://\S+|www\.\S+|[\"“][^\"“”]*[\"”]")
_QUESTION = Phrase(r"\?[!?) ]*(?:[:;]-?\)|[^\w\s])?$")
_OPENS_A_QUESTION = Phrase(
    rf"{_CLAUSE}(?:{{auxiliary}}|{{question_word}}|any|thoughts|ok|okay|free|fancy)\b"
)
_PLAINLY_A_QUESTION = Phrase(r"(?:are|r|do|did|have|will|can) (?:you|u) [^.!]+$")
_WITHDRAWN = Phrase(
    r"^\W*(?:never ?mind|nvm|ignore (?:that|my last|me)|scratch that|all sorted|found it)\b"
)
_ABOUT_THE_READER = Phrase(r"\b(?:you|your|works?|suits?|ok|okay|alright|{day_word})\b")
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
    r"|\bno need to\b|\bunsubscribe\b"
)


_GREETING = Phrase(rf"(?:{OPENER}|thanks),? ([^\n,:!.]{{1,40}})")
_BY_NAME = re.compile(r"^@?(\w+(?: \w+)?)(?:[,:]| [–—-]) |@(\w+)|, (\w+)\?$")

_LONGEST_QUOTE = 160
_LONGEST_SENTENCE = 600
_WRAPPED = 55  # a shorter line ends where its writer chose
_BULLET = re.compile(r"(?:[-*•]|\d\d?[.)]) +")


@lru_cache(maxsize=32_768)
def requests_in(text: str) -> list[tuple[str, str]]:
    """Each as its sentence and a quote. Those that ask for a deed come before mere questions."""
    demands, questions = [], []
    for sentence in sentences_of(text):
        own = own_words(sentence)
        asking = _ASKING.search(own)
        if not (asking or _is_question(own)) or _COURTESY.search(own):
            continue
        if asking:
            demands.append((sentence, quoted(sentence, asking.start())))
        else:
            questions.append((sentence, quoted(sentence)))
    return demands + questions


def own_words(sentence: str) -> str:
    """With its links and quotations blanked out."""
    return _NOT_THEIR_WORDS.pattern.sub(lambda other: "_" * len(other[0]), sentence)


def withdraws(text: str) -> bool:
    """As "never mind" does."""
    return any(_WITHDRAWN.match(sentence) for sentence in sentences_of(text)[:3])


def _is_question(sentence: str) -> bool:
    if _PLAINLY_A_QUESTION.match(sentence):
        return True
    if "?" not in sentence or not _QUESTION.search(sentence):
        return False
    if len(words_of(sentence)) < 2:
        return sentence.lower().startswith("thoughts")
    return bool(_OPENS_A_QUESTION.search(sentence) or _ABOUT_THE_READER.search(sentence))


def singled_out(letter: Letter, sentence: str) -> list[Attendee]:
    """The readers that the sentence calls by name, or else the greeting. Often nobody."""
    readers = letter.to + letter.cc
    if len(readers) < 2:
        return []
    greeting = _GREETING.match(letter.text)
    greeted = greeting[1] if greeting else _called(letter.text[:40].replace("\n", " "))
    for called in (set(words(_called(sentence))), set(words(greeted))):
        if named := [p for p in readers if called & {*words(p.name or p.email.partition("@")[0])}]:
            return named
    return []


def _called(sentence: str) -> str:
    return " ".join(map("".join, _BY_NAME.findall(sentence)))


def sentences_of(text: str) -> list[str]:
    """Across the line breaks that a mail program put in."""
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
        runs_on = len(above) >= _WRAPPED or (above[-1:].isalnum() and line[:1].islower())
        if bullet := _BULLET.match(line):
            lines.append(line[bullet.end() :])
        elif line and runs_on:
            lines[-1] += " " + line
        elif line:
            lines.append(line)
        above = line
    return lines
