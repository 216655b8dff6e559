"""One thing that the owner wrote, whichever source it came from."""

from dataclasses import dataclass

from memory.state.sensed import Attendee


@dataclass(frozen=True)
class Message:
    text: str
    writer: Attendee
    recipient: Attendee  # the first, if there are several; empty for a group chat
    sent: float  # seconds since 1970
    to_several: bool = False
    context: str = ""  # its subject, or what it answers: "the wifi password?"
