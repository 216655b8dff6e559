"""The times in HEARTBEAT.md."""

import datetime as dt
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from memory.tasks.task import read_time
from memory.vault import layout
from memory.vault.entry import Entry
from memory.vault.folder import Vault

_NOTICE = re.compile(r"(\d{1,4})\s*(?:(m|h)[a-z]*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Hours:
    morning: dt.time = dt.time(8)
    notice: dt.timedelta = dt.timedelta(minutes=30)
    quiet: tuple[dt.time, dt.time] = (dt.time(22), dt.time(8))
    unreadable: tuple[Entry, ...] = ()  # lines for which the default stands in

    def after_quiet(self, moment: dt.datetime) -> dt.datetime:
        """The moment itself, or the end of the quiet hours that it falls in."""
        start, end = self.quiet
        time = moment.time()
        if not (start <= time < end if start <= end else time >= start or time < end):
            return moment
        ends = dt.datetime.combine(moment.date(), end)
        return ends if ends > moment else ends + dt.timedelta(days=1)


def read_hours(vault: Vault) -> Hours:
    readers: dict[str, tuple[str, Callable[[str], Any]]] = {
        "Morning": ("morning", _time),
        "Appointment notice": ("notice", _notice),
        "Quiet hours": ("quiet", _span),
    }
    hours = Hours()
    for note in vault.documents([layout.HEARTBEAT]):
        for name, (field, read) in readers.items():
            for entry, typed in note.fields(name):
                if (value := read(typed)) is None:
                    hours = replace(hours, unreadable=(*hours.unreadable, entry))
                else:
                    hours = replace(hours, **{field: value})
    return hours


def _time(typed: str) -> dt.time | None:
    time, rest = read_time(f"{typed}:00" if typed.isdecimal() else typed)
    return None if rest else time


def _notice(typed: str) -> dt.timedelta | None:
    if (found := _NOTICE.fullmatch(typed)) is None:
        return None
    return dt.timedelta(minutes=int(found[1]) * (60 if found[2] in ("h", "H") else 1))


def _span(typed: str) -> tuple[dt.time, dt.time] | None:
    if typed.lower() in ("none", "off"):
        return dt.time.min, dt.time.min
    match [_time(part.strip()) for part in re.split(r"[-–—]|\bto\b", typed)]:
        case [dt.time() as start, dt.time() as end]:
            return start, end
    return None
