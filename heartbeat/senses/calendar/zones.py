"""The time zones that a document defines for itself."""

import hashlib
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress

import icalendar
from icalendar.timezone import tzp

_DEFINED = re.compile(r"^TZID[^:]*:(.*?)\r?$", re.IGNORECASE | re.MULTILINE)
_MENTIONED = re.compile(r';TZID=(?:"([^"]*)"|([^;:]*))', re.IGNORECASE)
_NOT_YEARLY = re.compile(r"FREQ=(?!YEARLY)|INTERVAL=0", re.IGNORECASE)

# Thunderbird and Evolution put a prefix before a zone's name, and the guess is right.
warnings.filterwarnings("ignore", message="Timezone .* is a globally unique TZID")


class Zones:
    """icalendar keeps a zone by its name for as long as the process runs, and Outlook calls
    every unusual one "Customized Time Zone". So each is renamed after its definition."""

    def __init__(self, definitions: Sequence[str]) -> None:
        self._renamed: dict[str, str] = {}
        for definition in definitions:
            with suppress(Exception):  # the events in a broken zone are reported
                self._learn(definition)

    def _learn(self, definition: str) -> None:
        name = _DEFINED.findall(definition)[0].replace("\\", "").strip('"')
        if _is_known(name) or _NOT_YEARLY.search(definition):
            return
        unique = "zone-" + hashlib.sha256(definition.encode()).hexdigest()[:16]
        if not _is_known(unique):
            zone = icalendar.Timezone.from_ical(_DEFINED.sub(f"TZID:{unique}\r", definition))
            tzp.cache_timezone_component(zone)  # type: ignore[arg-type]
        self._renamed[name] = unique

    def resolve(self, line: str) -> str | None:
        """The line as icalendar should read it, or None if nobody knows its zone."""
        if not (mention := _MENTIONED.search(line)):
            return line
        name = mention[1] or mention[2] or ""
        if name in self._renamed:
            return line.replace(mention[0], f";TZID={self._renamed[name]}")
        return line if _is_known(name) else None


def floating(line: str) -> str:
    return _MENTIONED.sub("", line)


def _is_known(name: str) -> bool:
    try:
        return tzp.timezone(name) is not None
    except (OSError, ValueError):
        return False
