"""Every reason to say nothing."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import takewhile

from heartbeat.agenda import meetings_on
from heartbeat.clock import DAY
from heartbeat.nudges.candidate import Candidate, Kind
from heartbeat.senses.screen import is_deep_work
from heartbeat.situation import Situation
from memory.state.raised import Raised, RaisedItem
from memory.vault import layout
from mind.measures import measure_named
from mind.text.words import terms
from mind.times.timetable import busy_in

_STALE_AFTER = _JUST_NOW = dt.timedelta(hours=2)
_A_MOMENT = dt.timedelta(minutes=1)
_APART = dt.timedelta(hours=1)
_IGNORED_TWICE, _LONGEST_BACK_OFF = 2, 28  # the latter in days
_BUDGETED = ("nudge", "review")
_REMEMBERS = 90 * DAY
_PUT_OFF_FOR = 3 * DAY  # by "Not now"


class Reason(StrEnum):
    NOTHING = auto()
    HUSHED = auto()
    QUIET_HOURS = auto()
    OWNERS_HOURS = auto()
    MEETING = auto()
    DEEP_WORK = auto()
    BUDGET = auto()
    TOO_SOON = auto()
    MUTED = auto()
    STALE = auto()
    DISCUSSED = auto()
    BRIEFED = auto()
    NUDGED = auto()
    IGNORED = auto()


@dataclass(frozen=True)
class Gate:
    situation: Situation
    raised: Raised
    history: Sequence[RaisedItem]

    @classmethod
    async def at(cls, situation: Situation, raised: Raised) -> "Gate":
        return cls(situation, raised, await raised.since(situation.now - _REMEMBERS))

    async def objection_to(self, candidate: Candidate) -> Reason | None:
        return (
            await self.said_before(candidate.key, candidate.again_after)
            or self.against_the_subject(candidate)
            or self.against_the_moment(is_urgent=candidate.is_urgent)
        )

    async def said_before(self, key: str, again_after: dt.timedelta | None) -> Reason | None:
        last = await self.raised.last(key)
        if last and last.response == "not now":
            again_after = _PUT_OFF_FOR
        if last is None or (again_after and self.situation.now - last.at >= again_after):
            return None
        return Reason.NUDGED if last.way == "nudge" else Reason.BRIEFED

    def against_the_moment(self, *, is_urgent: bool = False) -> Reason | None:
        situation = self.situation
        now, hours = situation.now, situation.hours
        today = sum(one.way in _BUDGETED and one.at.date() == now.date() for one in self.history)
        is_too_soon = any(dt.timedelta() <= now - one.at < _APART for one in self.history[-1:])
        meetings = meetings_on(situation, now.date())
        reasons = {
            Reason.HUSHED: now < hours.quiet_until,
            Reason.QUIET_HOURS: hours.quiet.covers(now) and not is_urgent,
            Reason.OWNERS_HOURS: self._is_against_their_hours(),
            Reason.MEETING: any(
                m.busy and not m.all_day and m.start <= now < m.end for m in meetings
            ),
            Reason.DEEP_WORK: is_deep_work(situation.activities, situation.owner, now),
            Reason.BUDGET: today >= hours.nudges_a_day,
            Reason.TOO_SOON: is_too_soon and not is_urgent,
        }
        return next((reason for reason, holds in reasons.items() if holds), None)

    def against_the_subject(self, candidate: Candidate) -> Reason | None:
        situation = self.situation
        facts = (fact for fact in candidate.facts.values() if isinstance(fact, str))
        rule = situation.rule_on("nudges", candidate.kind.value, candidate.subject, *facts)
        if rule and not rule.wanted:
            return Reason.MUTED
        if candidate.measured_at and situation.now - candidate.measured_at > _STALE_AFTER:
            return Reason.STALE
        if self._was_just_discussed(candidate):
            return Reason.DISCUSSED
        is_asked_for = candidate.kind is Kind.CHECK or rule is not None
        return Reason.IGNORED if not is_asked_for and self._is_backing_off(candidate.kind) else None

    def _is_against_their_hours(self) -> bool:
        notes = self.situation.vault.documents([layout.OWNER])
        lines = (line.text for note in notes for line in (*note.entries, *note.paragraph_lines))
        return any(span.covers(self.situation.now) for line in lines for span in busy_in(line))

    def _was_just_discussed(self, candidate: Candidate) -> bool:
        situation, subject = self.situation, terms(candidate.subject)
        since = situation.now - _JUST_NOW
        recent = [said for said in situation.said[-50:] if said.at > since]
        if candidate.measured_at:  # sending a reading is no discussion, and this one cannot wait
            recent = [s for s in recent if s.at > candidate.measured_at + _A_MOMENT]
        touched = situation.touches.get((candidate.about and candidate.about.id) or "", [])
        return any(at > since for at in touched) or any(
            said.entry in candidate.evidence
            or measure_named(said.text[:500]) == candidate.subject
            or 2 * len(subject & terms(said.text[:2000])) > len(subject)
            for said in recent
        )

    def _is_backing_off(self, kind: Kind) -> bool:
        """Each further one of a kind that goes unanswered doubles the wait for the next."""
        own = (
            one for one in reversed(self.history) if one.way == "nudge" and one.kind == kind.name
        )
        ignored = list(takewhile(lambda one: one.response in (None, "not now"), own))
        if len(ignored) < _IGNORED_TWICE:
            return False
        return self.situation.now - ignored[0].at < min(2 ** len(ignored), _LONGEST_BACK_OFF) * DAY
