"""A stored pattern whose cause is at hand, while something can still be done about it."""

import datetime as dt
from collections.abc import Iterator

from heartbeat.nudges.candidate import Candidate, Fact, Kind
from heartbeat.patterns.causes import Sign, signs
from heartbeat.patterns.diary import told
from heartbeat.situation import DAY, Situation
from memory.cycles.patterns import Cause, Effect, Rhythm, rhythms_in

_AGAIN_AFTER = 14 * DAY
_NOTICE = dt.timedelta(minutes=30)
_MORNING_ENDS, _EVENING = dt.time(13), dt.time(18)


def causes_at_hand(situation: Situation) -> Iterator[Candidate]:
    if not (rhythms := rhythms_in(situation.vault)):
        return
    todays = [sign for sign in signs(situation) if sign.trace.day == situation.today]
    felt = {what.name for what, trace in told(situation) if trace.day == situation.today}
    for rhythm in rhythms:
        is_old_news = not rhythm.effect.is_sleep and rhythm.effect.name in felt
        occasion = _occasion(situation, rhythm, [s for s in todays if s.cause is rhythm.cause])
        if occasion and not is_old_news:
            form, facts = occasion
            yield Candidate(
                Kind.RHYTHM,
                form,
                f"rhythm {rhythm.key}",
                rhythm.cause.value,
                {**facts, "effect": rhythm.effect.value},  # so that a rule can mute "sleep"
                evidence=tuple(filter(None, [rhythm.entry])),
                again_after=_AGAIN_AFTER,
                rhythm=rhythm,
            )


def _occasion(
    situation: Situation, rhythm: Rhythm, todays: list[Sign]
) -> tuple[str, dict[str, Fact]] | None:
    """Its wording and facts, if this is the time to speak."""
    for sign in todays:
        if sign.start and sign.start - situation.now >= _NOTICE:
            if sign.cause is Cause.PACKED_DAY:
                return "rhythm-packed", {}
            return "rhythm-ahead", {"meeting": sign.title, "time": sign.start.time()}
    # With no hour to go by, a night is best spoken of in the evening, and a day in the morning.
    is_today = rhythm.cause.weekday == situation.today.weekday() or (
        todays and not any(sign.start for sign in todays)
    )
    time = situation.now.time()
    is_time = time >= _EVENING if rhythm.effect.is_sleep else time < _MORNING_ENDS
    if not (is_today and is_time) or rhythm.effect is Effect.GOOD_SLEEP:
        return None
    return "rhythm-today" if rhythm.cause.weekday is None else "rhythm-weekday", {}
