"""A personal pattern, with its count, and the evidence for it."""

import datetime as dt

from handlers.wording.dates import day_words
from handlers.wording.language import _, language, later
from memory.cycles.patterns import Cause, Effect, Pattern, Trace

_CAUSES = {
    Cause.LATE_WORK: later("a late meeting or late work"),
    Cause.PACKED_DAY: later("a day packed with meetings"),
    Cause.ALCOHOL: later("alcohol"),
    Cause.LATE_COFFEE: later("a late coffee"),
    Cause.EXERCISE: later("exercise"),
    Cause.TRAVEL: later("travel"),
    Cause.SHORT_SLEEP: later("a short night"),
}
_EFFECTS = {
    Effect.SHORT_SLEEP: later("short sleep"),
    Effect.GOOD_SLEEP: later("good sleep"),
    Effect.TIRED: later("tiredness"),
    Effect.STRESSED: later("stress"),
    Effect.LOW: later("low mood"),
    Effect.HEADACHE: later("a headache"),
}


def rhythm_words(rhythm: Pattern) -> str:
    if rhythm.cause.weekday is None:
        form = _("{effect} has followed {cause} {times} times out of {out_of}.")
    elif rhythm.effect.is_sleep:
        form = _("{effect} has come on a {cause} night {times} times out of {out_of}.")
    else:
        form = _("{effect} has come on a {cause} {times} times out of {out_of}.")
    effect, cause = _(_EFFECTS[rhythm.effect]), cause_words(rhythm.cause)
    words = form.format(effect=effect, cause=cause, times=rhythm.times, out_of=rhythm.out_of)
    return words[:1].upper() + words[1:]


def cause_words(cause: Cause) -> str:
    if cause.weekday is None:
        return _(_CAUSES[cause])
    from babel.dates import get_day_names

    return str(get_day_names(locale=language())[cause.weekday])


def rhythm_question(rhythm: Pattern) -> str:
    if rhythm.effect is Effect.GOOD_SLEEP:
        return _("Can you keep to it?")
    if rhythm.effect is Effect.SHORT_SLEEP:
        return _("Can you keep tomorrow morning free?")
    return _("Can you leave room for a break?")


def evidence_words(rhythm: Pattern, today: dt.date) -> list[str]:
    def traced(trace: Trace) -> str:
        source = trace.target.partition("#")[0]
        named = source if "/" in source else source and _("log")
        return f"{day_words(trace.day, today)} ({named})".removesuffix(" ()")

    return [f"• {traced(cause)} → {traced(effect)}" for cause, effect in rhythm.evidence]
