"""One beat: at most one nudge, or the reason for silence."""

import datetime as dt
import logging

from heartbeat.nudges import checks, commitments, trends
from heartbeat.nudges.candidate import Candidate, Kind
from heartbeat.nudges.gate import Gate, Reason
from heartbeat.situation import Situation
from memory.state.raised import Raised
from mind.rules.checks import read_check
from mind.scene import Scene
from mind.value import Value

log = logging.getLogger(__name__)

LAST_SILENCE = "silence"  # its mark

# In order of priority.
_DETECTORS = (
    commitments.meetings_with_threads,
    commitments.early_start,
    commitments.idle_deadlines,
    checks.own_checks,
    trends.causes_at_hand,
    trends.anomalies,
    trends.lapsed_habits,
    trends.moods,
    trends.unfinished_plans,
    trends.uncommitted_work,
    commitments.silent_threads,
    commitments.deferred_questions,
    commitments.decisions_due,
)
_OLD_NEWS = (Reason.NUDGED, Reason.BRIEFED, Reason.MUTED)


class Silence(Value):
    at: dt.datetime
    reason: Reason
    held_back: Kind | None = None


async def beat(
    situation: Situation, raised: Raised, judging: checks.ModelVerdicts, scene: Scene
) -> Candidate | Silence:
    gate = await Gate.at(situation, raised)
    held_back = []
    for candidate in _candidates(situation):
        if (reason := await gate.objection_to(candidate)) is None:
            return candidate
        held_back.append(Silence(at=situation.now, reason=reason, held_back=candidate.kind))
    if judged := await _judged(gate, judging, scene):
        return judged
    telling = sorted(held_back, key=lambda silence: silence.reason in _OLD_NEWS)
    return telling[0] if telling else Silence(at=situation.now, reason=Reason.NOTHING)


def _candidates(situation: Situation) -> list[Candidate]:
    candidates: list[Candidate] = []
    for detector in _DETECTORS:
        try:
            candidates += detector(situation)
        except Exception:  # one odd line in the vault must not silence every other detector
            log.exception("The detector %s failed.", detector.__name__)
    return candidates


async def _judged(gate: Gate, judging: checks.ModelVerdicts, scene: Scene) -> Candidate | None:
    """A model is asked last, and only if its answer could be passed on."""
    free_form = [one for one in gate.situation.hours.checks if read_check(one.text) is None]
    if not (free_form and judging.mind.reads_rules) or gate.against_the_moment():
        return None
    for entry in free_form:
        likely = Candidate(Kind.CHECK, "", checks.judged_key(entry), entry.text, {})
        is_known = await gate.said_before(likely.key, checks.JUDGED_AGAIN_AFTER)
        if is_known or gate.against_the_subject(likely):
            continue
        if candidate := await judging.candidate(gate.situation, entry, scene):
            return candidate
    return None
