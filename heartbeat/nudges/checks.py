"""The owner's own checks. Code judges those that it can, and a model the rest."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass

from heartbeat.clock import DAY
from heartbeat.nudges.candidate import Candidate, Fact, Kind
from heartbeat.nudges.trends import days_doing, is_partial, lapse_key, measured_at
from heartbeat.situation import Situation
from memory.search.search import Search
from memory.state.marks import Marks
from memory.state.raised import digest_of
from memory.vault.markdown.entry import Entry
from mind.interface import Mind, Passage
from mind.rules.checks import Lapse, Limit, read_check
from mind.scene import Scene
from mind.text.phrases import Phrase
from mind.text.words import gist, sharing_words, terms

JUDGED_AGAIN_AFTER = 7 * DAY

_LOOKS_BACK = 14 * DAY
_MOST_LINES, _REMEMBERED = 8, 200
# Told to stay silent, a model may say that it has nothing to say.
_ALL_CLEAR = Phrase(
    r"\b(?:heartbeat.ok|all.clear|nothing to (?:report|flag|worry about)|no (?:concerns?|alerts?"
    r"|action (?:is )?needed)|(?:all|everything) (?:is|looks|seems) (?:fine|good|well|ok))\b[^?]*$"
)
_ASKING = "tell warn alert nudge let know keep eye ever whenever start seem too much"


def own_checks(situation: Situation) -> Iterator[Candidate]:
    for entry in situation.hours.checks:
        match read_check(entry.text):
            case Lapse() as lapse:
                yield from _lapsed(situation, entry, lapse)
            case Limit() as limit:
                yield from _beyond(situation, entry, limit)


def _lapsed(situation: Situation, entry: Entry, lapse: Lapse) -> Iterator[Candidate]:
    days = days_doing(situation, lapse.what)
    last = days[-1] if days else situation.filed_on(entry)
    if (gap := situation.days_since(last)) >= lapse.days:
        facts: dict[str, Fact] = {"check": entry.text, "day": last, "days": gap}
        form, key = "check-lapse" if days else "check-never", lapse_key(lapse.what, last)
        yield Candidate(Kind.CHECK, form, key, lapse.what, facts, (entry,))


def _beyond(situation: Situation, entry: Entry, limit: Limit) -> Iterator[Candidate]:
    def is_beyond(value: float) -> bool:
        return value < limit.value if limit.under else value > limit.value

    for (name, _unit), every in situation.series.items():
        # An export's steps so far today are not yet too few.
        points = [p for p in every if p.entry or not (limit.under and is_partial(p, situation))]
        if not points:
            continue
        latest = points[-1]
        is_fresh = situation.days_since(latest.at.date()) <= 1
        if terms(name) == terms(limit.metric) and is_fresh and is_beyond(latest.value):
            # It speaks when the line is crossed, and not on each day that it stays so.
            within = next((p.at for p in reversed(points) if not is_beyond(p.value)), None)
            yield Candidate(
                Kind.CHECK,
                "check-limit",
                f"limit {entry.text} {within}",
                name,
                {"check": entry.text, "amount": latest.amount, "day": latest.at.date()},
                (entry, *filter(None, [latest.entry])),
                measured_at=measured_at(latest, points[:-1]),
            )


@dataclass(frozen=True)
class ModelVerdicts:
    """Asks the mind about a free-form check, and only when its lines have changed."""

    mind: Mind
    search: Search
    marks: Marks

    async def candidate(self, situation: Situation, entry: Entry, scene: Scene) -> Candidate | None:
        passages = await self._lines_for(situation, entry.text)
        mark = f"check:{digest_of(entry.text)}"
        judged = (await self.marks.get(mark) or "").split()
        seen = {digest_of(f"{one.date} {one.text}") for one in passages}
        if seen <= set(judged):  # a line that has merely grown too old is no change
            return None
        answer = await self.mind.judge(entry.text, passages, scene)
        if answer.trouble is None or answer.model_calls:
            await self.marks.set(mark, " ".join([*seen - set(judged), *judged][:_REMEMBERED]))
        if not answer.prose or _ALL_CLEAR.search(answer.prose):
            return None
        cited = "\n".join(f"“{passages[n].text}” · {passages[n].date}" for n in answer.cited)
        return Candidate(
            Kind.CHECK,
            "check-judged",
            judged_key(entry),
            entry.text,
            {"prose": answer.prose, "cited": cited},
            (entry,),
            again_after=JUDGED_AGAIN_AFTER,
        )

    async def _lines_for(self, situation: Situation, check: str) -> list[Passage]:
        subject = " ".join(word for word in check.split() if not terms(word) <= terms(_ASKING))
        first = situation.today - _LOOKS_BACK
        said = [one for one in reversed(situation.said) if one.at.date() >= first]
        lines = [
            Passage(one.text, "log", one.at.date())
            for one in sharing_words(subject, said, lambda one: one.text[:2000])
        ]
        lines += [
            Passage(hit.text, hit.title, hit.date)
            for hit in await self.search.find(subject, situation.today, _MOST_LINES)
            if hit.date and first <= hit.date <= situation.today
        ]
        lines += _series_in(situation, subject, first)
        fresh = {gist(one.text): one for one in lines if not terms(check) <= terms(one.text)}
        return sorted(fresh.values(), key=lambda one: one.date or first)[-_MOST_LINES:]


def judged_key(check: Entry) -> str:
    return f"check {check.text}"


def _series_in(situation: Situation, subject: str, first: dt.date) -> Iterator[Passage]:
    for (name, _unit), points in situation.series.items():
        recent = [point for point in points if point.at.date() >= first and not point.entry]
        for point in recent[-_MOST_LINES:] if terms(name) <= terms(subject) else ():
            yield Passage(f"{name} on {point.at.date()}: {point.amount}", name, point.at.date())
