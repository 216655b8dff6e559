"""What a message tells of the owner's own day, and of which day."""

import datetime as dt
import re
from collections.abc import Iterator
from functools import lru_cache

from heartbeat.clock import DAY
from memory.cycles.patterns import Cause, Effect
from mind.text.phrases import Phrase, words_of
from mind.text.sentences import is_past, sentences_in
from mind.times.names import A_MONTH, A_WEEKDAY, WEEKDAYS

_MEETING = (
    r"(?:meetings?|calls?|syncs?|stand-?ups?|workshops?|interviews?|webinars?|reviews?|demos?"
    r"|retros?|1:1s?|all-hands|zoom|reuni[oó]n(?:es)?|llamadas?)"
)
_WORK = rf"(?:{_MEETING}|work|worked|working|office|shift|coding|debugging|trabaj\w+)"
_NIGHT = (
    r"(?:(?:[89]|1[01])(?:[:.]\d\d)? ?pm|2[0-3][:.h]\d\d|(?:12|[1-3])(?:[:.]\d\d)? ?am"
    r"|midnight|late|tarde|medianoche)"
)
_AFTERNOON_ON = r"(?:(?:[3-9]|1[01])(?:[:.]\d\d)? ?pm|(?:1[5-9]|2[0-3]):\d\d|midnight)"
_COFFEE = r"(?:coffees?|espressos?|lattes?|cappuccinos?|flat whites?|americanos?|energy drinks?)"
_DRINK = (
    r"(?:(?<!ginger )(?<!root )beers?|pints?(?! of (?:milk|water))|wines?|cocktails?|whiske?ys?"
    r"|gins?|vodkas?|ciders?|prosecco|champagne|(?<!energy )(?<!soft )drinks|cervezas?|vino|copas)"
)
_SPORT = (
    r"(?:gym|work-?out|yoga|pilates|crossfit|spin class|tennis|squash|padel|football|climbing"
    r"|swim|swimming|jog|parkrun|bike ride|hike|gimnasio)"
)
_HAD = r"(?:had|having|drank|drinking|tom[eé]|beb[ií])"
_FEW_WORDS = r"(?: \S{1,20}){0,4}?"
_NOT_WORK = r"(?!.{0,20}\b(?:mum|mom|dad|gran\w*|sister|brother|family|parents|friends?)\b)"

TOLD: dict[Cause | Effect, Phrase] = {
    Cause.LATE_WORK: Phrase(
        rf"\b(?:(?:late|late-night|evening|midnight|{_NIGHT}) (?:\w+ )?(?<!for )(?<!to )"
        rf"(?:{_MEETING}|shift|work)\b{_NOT_WORK}|late (?:night )?(?:at|in) (?:work|the office)"
        rf"|{_WORK}\b(?! out\b){_NOT_WORK}(?:(?: \S{{1,20}}){{0,6}}? (?:until|till?|past|hasta)"
        rf"(?: \w+){{0,2}}? (?:{_NIGHT}|(?:10|11)(?:[:.]\d\d)?(?![:.]\d| ?am)(?=.*night))"
        rf"|(?<!from work)(?: (?:with|ran|went){_FEW_WORDS})? (?:at|to) (?!late){_NIGHT})"
        r"|(?:worked|working) (?:\w+ )?late|pulled an all-? ?nighter)\b"
    ),
    Cause.PACKED_DAY: Phrase(
        rf"\b(?:back[- ]to[- ]back {_MEETING}|(?:meetings|calls) (?:all day|back[- ]to[- ]back)"
        r"|(?:full of|packed with|wall[- ]to[- ]wall|non-?stop) (?:meetings|calls)"
        r"|(?:[5-9]|1\d|five|six|seven|eight|nine|ten) meetings(?! this week))\b"
    ),
    Cause.ALCOHOL: Phrase(
        rf"\b(?:(?:{_HAD}|(?:went|out) (?:out )?for|too (?:much|many)){_FEW_WORDS} {_DRINK}"
        rf"|^(?:\d\d? )?{_DRINK} (?:with|at|after|last night)"
        r"|(?:got|was|am|i'm) (?:\w+ )?(?:drunk|tipsy)"
        r"|drank too much|went to the pub)\b"
    ),
    Cause.LATE_COFFEE: Phrase(
        rf"\b(?:(?:late|evening|after[- ]dinner|{_AFTERNOON_ON}) {_COFFEE}"
        rf"|(?<!decaf ){_COFFEE}{_FEW_WORDS} (?:(?:at|around|after) {_AFTERNOON_ON}|after dinner"
        r"|(?:this|in the) evening|too late|late in the day|last night))\b"
    ),
    Cause.EXERCISE: Phrase(
        rf"\b(?:(?:went|been|did|played|hit|back from)(?: \w+){{0,3}}? {_SPORT}"
        r"|went (?:for a (?:\w+ )?(?:run|ride)|running|cycling)|ran (?:a )?\d[\d.]* ?(?:km?|miles?)"
        rf"|{_SPORT} (?:done|session|this morning|today)|worked out(?=$| (?:for|at|this|today))"
        r"|swam|jogged|cycled|hiked|exercised|corrí|nadé)\b"
    ),
    Cause.TRAVEL: Phrase(
        r"\b(?:(?:flew|flying) (?:to|back|home|out|in|from)|travell?(?:ed|ing)|landed (?:in|at)"
        r"|(?:long|overnight|red-?eye) (?:flight|drive)|travel day|volé|viajé"
        r"|took (?:the|a) (?:\w+ )?(?:flight|plane|eurostar|night train))\b"
    ),
    Effect.SHORT_SLEEP: Phrase(
        r"\b(?:slept (?:\w+ )?(?:badly|bad|poorly|terribly|awfully|horribly|little)"
        r"|(?:barely|hardly) (?:slept|(?:got )?any sleep)|insomnia"
        r"|dormí (?:muy )?(?:mal|poco|fatal)"
        r"|(?:couldn't|can't|could not) (?:get to |fall a)?sleep(?! (?:in|without|with|on)\b)"
        r"|(?:didn't|did not) (?:sleep(?! (?:in|badly|too|late)\b)|get (?:much|enough|any) sleep)"
        r"|(?:bad|rough|terrible|awful|sleepless|short) night(?! (?:out|at|for)\b)"
        r"|(?:bad|poor|terrible|awful|short|little|not enough|not much) sleep"
        r"|sleep was (?:\w+ )??(?<!not )(?:bad|poor|terrible|awful|short))\b"
    ),
    Effect.GOOD_SLEEP: Phrase(
        r"\b(?:slept (?:\w+ )?(?<!not )(?:well|great|soundly|brilliantly|like a (?:log|baby|rock))"
        r"|(?:good|great|solid|best) (?:night's )?sleep(?! is\b)|dormí (?:muy )?bien)\b"
    ),
}

# What an event or a task is, by its title. The first that fits counts.
TITLED = {
    Cause.TRAVEL: Phrase(r"^(?:flight|fly|flying|train to|travel|trip to|eurostar|vuelo|viaje)\b"),
    Cause.ALCOHOL: Phrase(rf"^(?:\w+ )?(?<!buy )(?<!get )(?:{_DRINK}|pub|happy hour)\b"),
    Cause.LATE_COFFEE: Phrase(rf"^{_COFFEE}(?:$| (?:with|at|chat)\b)"),
    Cause.EXERCISE: Phrase(
        rf"^(?:go (?:to the |for a |to )?|morning |evening |\d+ ?km? )?"
        rf"(?:{_SPORT}\b|run(?:ning)?(?:$| (?:with|club|\d)))"
    ),
}
A_MEETING = Phrase(rf"(?!call (?!with|ran|went|about)).{{0,80}}?\b(?:{_MEETING}|work on|shift)\b")
LEISURE = Phrase(
    r"\b(?:dinner|supper|lunch|party|birthday|wedding|date night|cinema|movie|film|concert|gig"
    r"|theatre|theater|game|match|quiz|club|choir|class|lesson|bed|bedtime|sleep|bins|focus|reading"
    r"|mum|mom|dad|family|kids|parents|friends|cena|fiesta|cine)\b"
)


_MOODS = {
    "tired": "tired|exhausted|knackered|shattered|drained|worn out|wiped out|cansad[oa]|agotad[oa]",
    "stressed": "stressed|overwhelmed|anxious|frazzled|burnt out|burned out|estresad[oa]",
    "low": "depressed|miserable|lonely|feeling (?:low|down|sad|flat)|triste",
    "headache": "headache|migraine",
}
_NOT_THEIR_MOOD = Phrase(
    r"\b(?:not|never|no|less|if|when|without|{negated})\b(?: \w+){0,2} $"
    r"|(?<!\bi)(?:\w['’]s|\bs?hes| is| are| was| were| has| seems?| looks?| looked| sounds?)"
    r"(?: \w+){0,2} $"
)

EVENING = 21  # from this hour on, sleep is the coming night's

_LONGEST, _LONGEST_CLAUSE = 2000, 300  # characters
_SMALL_HOURS = 4
# Told in the past tense before this hour, it was the evening before.
_NOT_BEFORE = {Cause.LATE_WORK: 17, Cause.LATE_COFFEE: 15, Cause.ALCOHOL: 12}
_CLAUSE_END = re.compile(r"[,;]\s| [-–—] | (?:but|because|pero) ")
_NAMED_DAY = Phrase(rf"\b({A_WEEKDAY})\b")
_DAY_BEFORE = Phrase(r"\b(?:yesterday|last night|ayer|anoche)")
_A_NIGHT = Phrase(rf"\b(?:last|yesterday|{A_WEEKDAY}) night|\banoche")
_NO_ONE_DAY = Phrase(
    r"\b(?:ago|last (?:week|month|year)|every|always|usually|often|sometimes|whenever|used to"
    rf"|{A_WEEKDAY}s|in (?:19|20)\d\d|average)\b"
)
_AHEAD = Phrase(
    rf"\b(?:tomorrow|tmrw?|next|mañana|{A_WEEKDAY}|\d\d?(?:st|nd|rd|th)|in \w+ (?:days|weeks)"
    rf"|{A_MONTH}|mon|tue|wed|thu|fri|on s(?:at|un))\b"
    r"|\d/\d|\d-\d\d-\d"
)
_UNREAL = Phrase(
    r"\b(?:not|no|never|without|{negated}|skip\w*|missed|avoid\w*|if|unless|wish|hope|should|would"
    r"|could|might|maybe|will|must|needs?|wants?|wanted|meant|supposed|going to|gonna|had to buy"
    r"|remind|buy|bought|order|book|cancel\w*|move|stop|quit|try|nearly|almost|nudge|tell me)\b"
    r"|\w['’]ll\b"
)
_CALLED_OFF = Phrase(r"\b(?:cancell?ed|called off|postponed|moved|alcohol-free|non-alcoholic)\b")
_A_QUESTION = Phrase(r"/|(?:{question_word}|did|do|have|am|was) (?:\w+ ){0,3}i\b|.*\?$")
_MYSELF = Phrase(r"\b(?:i|i'm|i've|we|we've|me)\b")
_HEARSAY = Phrase(r"\b(?:think|guess|heard?|bet|know|told me|said|says)(?: that)? ")
_SOMEONE_ELSE = Phrase(
    r"\b(?:s?he|they|you|his|her|their|your|baby|kids?)\b"
    r"|(?<!day)(?<!night)(?<!\bit)(?<!that)['’]s\b"
)
_VERB = Phrase(
    r"is|are|was|were|has|have|had|got|gets|feels?|felt|says|said|did|didn't|can't|couldn't|could"
    r"|slept|flew|drank|swam|went|ran|took|played|worked|works|jogged|cycled|hiked|exercised"
    r"|travell?ed|landed|pulled|barely|hardly|working|flying|travell?ing"
)
_NO_SUBJECT = Phrase(
    r"{filler}|{adverb}|{preposition}|\w+ly|\d\S*|\w*day|tonight|last|night|this|morning|evening"
    r"|it|that|and|then|only|just|also|again|still|ugh|so|been|edited|voice"
)


def moods_in(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each mood's name, and the words that tell of it."""
    for mood, words in _MOODS.items():
        for hit in re.finditer(rf"(?i)\b(?:{words})\b(?! (?:of|with|tablets|pills)\b)", text):
            if not _NOT_THEIR_MOOD.search(text[max(hit.start() - 60, 0) : hit.start()]):
                yield mood, hit


def clauses_in(text: str) -> Iterator[str]:
    for sentence in sentences_in(text[:_LONGEST]):
        yield from (" ".join(one[:_LONGEST_CLAUSE].split()) for one in _CLAUSE_END.split(sentence))


@lru_cache(maxsize=4096)
def told_in(text: str, at: dt.datetime) -> tuple[tuple[Cause | Effect, dt.date], ...]:
    return tuple(
        told
        for clause in clauses_in(text)
        if not (_A_QUESTION.match(clause) or _CALLED_OFF.search(clause))
        for told in _told_in_clause(clause.rstrip(".!"), at)
    )


def is_about_the_owner(words: str) -> bool:
    """Whether a measurement is the owner's own, which "the baby slept 4h" is not."""
    return not (_is_anothers(words, len(words)) or _UNREAL.search(words.partition(",")[0]))


def day_of(what: Cause | Effect, words: str, at: dt.datetime, *, past: bool) -> dt.date | None:
    """None if it is still to come, or on no single day. A night's day is the morning after."""
    if _NO_ONE_DAY.search(words) or (not past and _AHEAD.search(words)):
        return None
    today, day = at.date(), None
    if named := _NAMED_DAY.search(words):
        day = today - (today.weekday() - WEEKDAYS.index(named[1].capitalize())) % 7 * DAY
    elif _DAY_BEFORE.search(words):
        day = today - DAY
    if isinstance(what, Effect) and what.is_sleep:
        if day:
            return min(day + DAY, today) if _A_NIGHT.search(words) else day
        return today + DAY if at.hour >= EVENING and not past else today
    begins = _NOT_BEFORE.get(what, 0) if past and isinstance(what, Cause) else 0
    return day or (today - DAY if at.hour < max(begins, _SMALL_HOURS) else today)


def _told_in_clause(clause: str, at: dt.datetime) -> Iterator[tuple[Cause | Effect, dt.date]]:
    for what, phrase in TOLD.items():
        if (hit := phrase.search(clause)) and _really_happened(clause, hit):
            past = _is_past(clause) or bool(_DAY_BEFORE.search(clause))
            if day := day_of(what, clause, at, past=past):
                yield what, day
    for mood, hit in moods_in(clause):
        # "Tired from yesterday" and "stressed about Friday" are felt now.
        effect, past = Effect[mood.upper()], _is_past(clause[: hit.start()])
        if _really_happened(clause, hit) and (
            day := day_of(effect, clause if past else clause[: hit.start()], at, past=past)
        ):
            yield effect, day


def _is_past(words: str) -> bool:
    return any(
        is_past(word) or word.lower() in ("was", "were", "slept", "drank")
        for word in words_of(words)
    )


def _really_happened(clause: str, hit: re.Match[str]) -> bool:
    before = re.split(r"\b(?:and|after)\b", clause[: hit.start()])[-1]
    # "Couldn't sleep" is a negation that tells of something; "had no wine" is not.
    inside = "" if "sleep" in hit[0].lower() else hit[0]
    first_word_ends = hit.start() + len(hit[0].split()[0])
    return not (_UNREAL.search(f"{before} {inside}") or _is_anothers(clause, first_word_ends))


def _is_anothers(clause: str, end: int) -> bool:
    """Whether what stands before the first verb names someone. A diary leaves out its "I"."""
    *reporting, opening = _HEARSAY.pattern.split(clause[:end])
    if _MYSELF.search(opening):
        return bool(_SOMEONE_ELSE.search(_MYSELF.pattern.split(opening)[-1]))
    if reporting:
        return True
    words = words_of(opening)
    subject = next((words[:n] for n, word in enumerate(words) if _VERB.fullmatch(word)), None)
    if subject is None:
        return bool(_SOMEONE_ELSE.search(opening))
    return not all(map(_NO_SUBJECT.fullmatch, subject))
