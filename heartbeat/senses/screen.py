"""What stretches of screen activity add up to."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from memory.owner import Owner
from memory.state.sensed import Activity

_MINUTE = dt.timedelta(minutes=1)
_DEEP_FROM = 25 * _MINUTE
_A_GLANCE = 3 * _MINUTE  # away, which does not end deep work
_SENSED_WITHIN = 10 * _MINUTE  # the sense lags this much at most


@dataclass(frozen=True)
class Summary:
    minutes: list[tuple[str, int]]  # by application, the most first
    documents: list[str]
    people: list[str]
    deep_work: list[tuple[dt.datetime, dt.datetime]]
    excerpts: list[str]


def summary_of(activities: Sequence[Activity], first: dt.datetime, last: dt.datetime) -> Summary:
    apps: Counter[str] = Counter()
    documents: Counter[str] = Counter()
    for one in activities:
        seconds = max(int((min(one.end, last) - max(one.start, first)).total_seconds()), 0)
        apps[one.app] += seconds
        documents.update(dict.fromkeys(one.documents[:3], seconds + 1))
    longest = sorted(activities, key=lambda one: one.start - one.end)
    return Summary(
        minutes=[(app, max(round(seconds / 60), 1)) for app, seconds in apps.most_common(6)],
        documents=[name for name, _ in documents.most_common(6)],
        people=list(dict.fromkeys(name for one in activities for name in one.people)),
        deep_work=deep_work_in(activities),
        excerpts=[one.text for one in longest if one.text][:3],
    )


def deep_work_in(activities: Sequence[Activity]) -> list[tuple[dt.datetime, dt.datetime]]:
    """Long spells in one document, or among editors and terminals."""
    spells: dict[str, list[tuple[dt.datetime, dt.datetime]]] = {}
    for one in activities:
        if one.is_editor or len(one.documents) <= 2:
            own = spells.setdefault("" if one.is_editor else one.app, [])
            goes_on = own and one.start - own[-1][1] <= _A_GLANCE
            own.append((own.pop()[0] if goes_on else one.start, one.end))
    return sorted(s for own in spells.values() for s in own if s[1] - s[0] >= _DEEP_FROM)


def is_deep_work(activities: Sequence[Activity], owner: Owner, now: dt.datetime) -> bool:
    return any(now - owner.wall(end) <= _SENSED_WITHIN for _, end in deep_work_in(activities))


def length_of(minutes: int) -> str:
    return f"{minutes // 60} h {minutes % 60:02}" if minutes >= 60 else f"{minutes} min"
