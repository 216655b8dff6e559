"""The values in a request to change when the bot speaks first: "brief me at 7 on weekdays"."""

import datetime as dt
import re

from mind.embedded.marks import Thing
from mind.measures import number_in
from mind.plan import Setting
from mind.text.words import words
from mind.times.names import WEEKDAY_STEMS
from mind.times.timetable import days_in, read_clock

_CLOCK = re.compile(r"(?i)\b(?:\d\d?(?:[:.]\d\d)?(?: ?[ap]m)?|noon|midnight)\b(?! ?(?:h|d|w|min))")
_SPAN = re.compile(r"(?i)\b(?:(?:for|until|till?) .+|today|the rest of the day)")
_OFF = {"no", "not", "off", "stop", "dont", "never", "skip", "cancel", "without", "disable"}
_REPORTS = {"brief": "briefing", "wrap": "wrap-up", "recap": "wrap-up", "review": "weekly review"}


def setting(thing: Thing) -> Setting:
    """A value that cannot be read is left empty, and the owner is told so."""
    said = re.sub(r"\bhalf (?:past )?(\d\d?)\b", r"\1:30", thing.said.lower())
    if "language" in thing.flags:
        return Setting(name="language", text=thing.words("new") or said.split()[-1])
    named = [name for stem, name in _REPORTS.items() if stem in said]
    if "nudge" in said and not _SPAN.search(said) and not re.search(r"after|before|between", said):
        count = number_in(said) or 0
        is_read = count or _OFF & set(words(said))
        return Setting(name="nudges a day", text=f"{count:g}" if is_read else "")
    if not named and (hours := _quiet_hours(said)):
        return Setting(name="quiet hours", text=hours)
    span = _SPAN.search(said)
    if not named and (span or not _CLOCK.search(said)):
        is_over = {"again", "unmute", "resume", "back"} & set(words(said))
        return Setting(
            name="quiet", text=re.split(r"[,.!]", span[0])[0] if span else "off" * bool(is_over)
        )
    name = next(iter(named), "briefing")
    return Setting.model_validate({"name": name, "text": _timetable(said, name != "briefing")})


def _quiet_hours(said: str) -> str | None:
    clocks = list(_CLOCK.finditer(said))
    ends = {"first": "", "last": ""}
    for place, clock in enumerate(clocks[:2]):
        lead = words(said[: clock.start()])[-1:]
        if not (clocks[1:] or lead in (["after"], ["before"], ["past"], ["from"])):
            return None
        is_last = lead == ["before"] or (place > 0 and lead != ["after"])
        time = read_clock(clock[0], evening=not is_last)
        ends["last" if is_last else "first"] = f"{time:%H:%M}" if time else ""
    return "-".join(ends.values()) if clocks else None


def _timetable(said: str, is_late: bool) -> str:
    times: dict[int, dt.time | None] = {}
    for part in re.split(
        r"(?:[,;]|\band\b|\bbut\b)(?=[^,;]*?(?:\d|\b(?:off|no|not|none)\b))", said
    ):
        if clocks := _CLOCK.findall(re.sub(r"\b(?:not|instead of|from) \d\S*", "", part)):
            times |= dict.fromkeys(days_in(part), read_clock(clocks[-1], evening=is_late))
        elif _OFF & set(words(part)):
            times |= dict.fromkeys(days_in(part))
    if not times:
        return (
            "on"
            if {"on", "back", "start", "resume", "again", "enable", "want"} & set(words(said))
            else ""
        )
    return ", ".join(
        f"{f'{t:%H:%M}' if t else 'off'} {WEEKDAY_STEMS[day]}" for day, t in times.items()
    )
