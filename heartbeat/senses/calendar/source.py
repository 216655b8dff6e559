"""A calendar document: read from a file, cut into events, and whose it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from heartbeat.senses.sense import SenseError
from memory.vault.markdown.encoding import narrowed, read_text

MOST_BYTES = 20 * 1024 * 1024
TOO_LARGE = "it is larger than 20 MB"

_FOLD = re.compile(rb"(?:\r*\n|\r)[ \t]")
_NAME = re.compile(r"[^;:]*")
_RUNS_ON = re.compile(r"BEGIN:V(?:EVENT|CALENDAR).")
_USED = {
    *("UID", "SEQUENCE", "STATUS", "SUMMARY", "LOCATION", "TRANSP", "ORGANIZER", "ATTENDEE"),
    *("DTSTART", "DTEND", "DURATION", "RRULE", "RDATE", "EXDATE", "RECURRENCE-ID"),
    "X-MICROSOFT-CDO-ALLDAYEVENT",
}

Block = dict[str, list[str]]  # an event's lines, by property

_ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w.-]+")
_FEWEST_MEETINGS = 3


@dataclass(frozen=True)
class Fetched:
    documents: Sequence[bytes]
    tag: str | None = None  # a server's ETag
    problem: str | None = None
    holder: str = ""  # text that has the addresses of the account's holder, if the server tells


def is_calendar(content: bytes) -> bool:
    opening = read_text(content[:4096]).lstrip().upper()
    return "BEGIN:VCALENDAR" in opening and not opening.startswith("<")


def not_a_calendar(content: bytes) -> SenseError:
    opening = read_text(content[:4096]).strip().lower()
    if "<html" in opening or "<!doctype html" in opening:
        return SenseError("it is a web page, perhaps a login, and not a calendar")
    return SenseError("it is not a calendar" if opening else "it is empty")


def fetch_file(location: str) -> Fetched:
    try:
        path = Path(location).expanduser()
        status = path.stat()
        if not path.is_file():
            raise SenseError("it is not a file")
        if status.st_size > MOST_BYTES:
            raise SenseError(TOO_LARGE)
        content = path.read_bytes()
    except FileNotFoundError:
        raise SenseError("the file is missing") from None
    except (OSError, RuntimeError, ValueError):
        raise SenseError("the file cannot be read") from None
    if not is_calendar(content):
        raise not_a_calendar(content)
    return Fetched([content])


@dataclass
class Blocks:
    events: list[Block] = field(default_factory=list)
    zones: list[str] = field(default_factory=list)
    holder: str = ""  # the lines in which Google and Outlook name whose calendar it is
    is_cut_short: bool = False
    is_indented: bool = False  # in this format, that joins a line to the one above


def split(content: bytes) -> Blocks:
    """Into events and zones, so that each is parsed, or fails, alone."""
    blocks = Blocks()
    event: Block | None = None
    zone: list[str] = []
    in_alarm = False
    for line in _lines(content):
        marker = line[:24].upper()
        blocks.is_indented |= bool(_RUNS_ON.match(marker))
        if marker == "BEGIN:VEVENT":
            event, in_alarm = {}, False
            blocks.events.append(event)
        elif marker in ("END:VEVENT", "END:VCALENDAR"):
            event, zone = None, []
        elif event is not None:
            name = _NAME.findall(line[:40])[0].upper()
            if name in ("BEGIN", "END"):
                in_alarm = name == "BEGIN"
            elif name in _USED and not in_alarm:
                event.setdefault(name, []).append(line)
        elif marker.startswith(("X-WR-CALNAME", "X-OWNER")):
            blocks.holder += f" {line}"
        elif zone or marker == "BEGIN:VTIMEZONE":
            zone.append(line)
            if marker == "END:VTIMEZONE":
                blocks.zones.append("\r\n".join(zone))
                zone = []
        if marker.endswith(":VCALENDAR"):
            blocks.is_cut_short = marker != "END:VCALENDAR"
    if event is not None:
        blocks.events.pop()  # its missing half may be what cancels it
    return blocks


def value(block: Block, name: str) -> str:
    """Unparsed, and so only for properties whose parameters hold no colon."""
    return block.get(name, [""])[0].partition(":")[2]


def _lines(content: bytes) -> list[str]:
    # Before decoding, since a fold can fall in the middle of a character.
    text = read_text(_FOLD.sub(b"", narrowed(content)))
    # Files that were joined keep their BOMs.
    return [line.strip("\ufeff \t") for line in re.split(r"[\r\n]+", text)]


def addresses_in(text: str) -> set[str]:
    return set(_ADDRESS.findall(text.lower()))


def in_every_meeting(events: Sequence[Block], holders: set[str]) -> set[str]:
    """The one person who is in every meeting, if the holder is in none. Else nobody."""
    meetings = {
        value(event, "UID") or value(event, "SUMMARY"): addresses_in(
            " ".join([*event["ATTENDEE"], *event.get("ORGANIZER", [])])
        )
        for event in events
        if "ATTENDEE" in event
    }
    if len(meetings) < _FEWEST_MEETINGS or any(holders & people for people in meetings.values()):
        return set()
    common = set.intersection(*meetings.values())
    return common if len(common) == 1 else set()
