"""Several resolved times as one: the earliest is due, and the others come after it."""

import datetime as dt
from collections.abc import Sequence

from mind.times.repeat import Repeat
from mind.times.when import Due, When


def together(whens: Sequence[When]) -> When:
    """A doubt about one is a doubt about all. Raises ValueError if no one repeat fits them."""
    if doubt := next((when.doubt for when in whens if when.doubt), None):
        return When(doubt=doubt)
    by_due = {when.due: when for when in whens if when.due}
    if not by_due:
        return whens[0]
    first, *also = sorted(by_due, key=lambda due: due.start)
    until = max((when.until for when in whens if when.until), default=None)
    repeat = _shared([when.repeat for when in whens if when.repeat], [first, *also], until)
    if repeat and repeat.weekdays:  # the repeat itself brings the other days round
        also = [*{due.time: due for due in reversed(also) if due.time != first.time}.values()][::-1]
    update = {"also": tuple(also), "repeat": repeat, "readings": ()}
    return by_due[first].model_copy(update=update | ({"until": until} if repeat else {}))


def _shared(repeats: list[Repeat], dues: list[Due], until: dt.date | None) -> Repeat | None:
    rules = {repeat.model_copy(update={"until": until}) for repeat in repeats}
    if len(rules) < 2:
        return next(iter(rules), None)
    bare = Repeat(unit=repeats[0].unit, interval=repeats[0].interval, until=until)
    days = {day for rule in rules for day in rule.weekdays}
    if bare.unit == "week" and len({due.time for due in dues}) * len(days) == len(dues):
        return bare.model_copy(update={"weekdays": tuple(sorted(days))})
    if any(len(rule.weekdays) + bool(rule.nth) > 1 for rule in rules):
        raise ValueError("several repeats")
    return bare  # each comes round on its own day: "the 1st and 15th of every month"
