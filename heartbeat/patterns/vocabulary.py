"""The words for each cause, and for a night's sleep, in messages and in titles."""

from memory.cycles.patterns import Cause, Effect
from mind.text.phrases import Phrase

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
