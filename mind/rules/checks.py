"""The owner's own checks: "tell me if I haven't run in 4 days"."""

from dataclasses import dataclass

from mind.measures import measure_named
from mind.rules.forms import Forms
from mind.text.numbers import count_of

_ASKING = r"(?:(?:tell|warn|alert|nudge|ping|remind|ask) me|let me know|check|flag it) "
_IF = rf"(?:{_ASKING})?(?:if|when|whenever) "
_SPAN = r"(?:more than |over )?(?P<count>\d{1,3}|an?|{number_word}) (?P<unit>day|week|month)s?"
_LAPSE = Forms(
    rf"{_IF}i (?:haven't|have not|don't|do not|didn't|'ve not) (?P<what>.+?) (?:in|for) {_SPAN}",
    rf"{_IF}i(?: go|'ve gone| have gone) {_SPAN} without (?P<what>.+)",
    rf"{_IF}it(?:'s| has) been {_SPAN} since (?:i (?:last )?|my last )(?P<what>.+)",
)
_UNDER = r"under|below|less than|fewer than"
_LIMIT = Forms(
    rf"{_IF}(?:my |i )?(?P<what>.+?) (?:(?:is|are|goes|go|gets|drops|falls|rises|dips) )?(?:for )?"
    rf"(?:(?P<under>{_UNDER})|over|above|more than|exceeds|tops) "
    r"(?P<value>\d{1,3}(?:,\d{3})+|\d{1,9}(?:\.\d+)?) ?(?P<unit>[a-z% ]{0,20})"
)
_DAYS_IN = {"day": 1, "week": 7, "month": 30}


@dataclass(frozen=True)
class Lapse:
    what: str
    days: int


@dataclass(frozen=True)
class Limit:
    metric: str
    value: float
    under: bool


def read_check(text: str) -> Lapse | Limit | None:
    """None for one that only a model can judge."""
    text = " ".join(text.split()).rstrip(".! ")
    if parts := _LAPSE.first(text):
        times = count_of(parts["count"])
        return Lapse(parts["what"], max(times, 1) * _DAYS_IN[parts["unit"].lower()])
    if parts := _LIMIT.first(text):
        metric = measure_named(f"{parts['what']} {parts['unit']}") or parts["what"].lower()
        return Limit(metric, float(parts["value"].replace(",", "")), bool(parts["under"]))
    return None
