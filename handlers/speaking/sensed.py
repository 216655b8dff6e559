"""What the calendar or a CSV file can answer: "when's the dentist", "what's my weight"."""

from handlers.conversation.turn import Turn
from handlers.wording.dates import day_words, due_words
from handlers.wording.entries import short
from heartbeat.situation import DAY
from memory.words import terms
from mind.embedded.reading.metrics import measure_named
from mind.embedded.words import Phrase
from mind.times.when import Due

_LOOKS_AHEAD = 60 * DAY
_WHEN = Phrase(
    r"(?:when(?:'s| is| am i| are we| do i)|what (?:time|day)(?:'s| is)|where(?:'s| is)) "
)
_AROUND_A_TITLE = terms("next appointment appt meeting seeing see going")
_LATEST = Phrase(r"(?:what(?:'s| is| was) my|how (?:much|many|long|did i)) ")


async def sensed_answer(turn: Turn, question: str) -> str:
    if asked := _WHEN.match(question):
        return await _next_event(turn, terms(question[asked.end() :]))
    if _LATEST.match(question) and (metric := measure_named(question)):
        return await _latest_measurement(turn, metric)
    return ""


async def _next_event(turn: Turn, named: frozenset[str]) -> str:
    if not any(sense.name.startswith("calendar") for sense in turn.senses.senses):
        return ""
    situation = await turn.look(turn.today, turn.today + _LOOKS_AHEAD)
    wanted = (named - _AROUND_A_TITLE) or named
    for event in sorted(situation.events, key=lambda event: event.start):
        if wanted and wanted <= terms(event.title) and situation.wall(event.end) > turn.now:
            start = situation.wall(event.start)
            when = due_words(Due(day=start.date()) if event.all_day else Due.at(start), turn.today)
            return " · ".join(filter(None, (f"🗓 {short(event.title)}", when, short(event.place))))
    return ""


async def _latest_measurement(turn: Turn, metric: str) -> str:
    series = (await turn.look()).series
    latest = (points[-1] for (name, _unit), points in series.items() if name == metric and points)
    point = max(latest, key=lambda point: point.at, default=None)
    if point is None or point.entry:  # one that was sent by chat is among the notes
        return ""
    return f"📈 {metric.capitalize()}: {point.amount} · {day_words(point.at.date(), turn.today)}"
