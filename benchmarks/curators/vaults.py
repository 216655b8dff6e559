"""An owner's vault.txt, unpacked into the world that a curator reads."""

import datetime as dt
import re
from email import message_from_string
from email.utils import parseaddr
from pathlib import Path
from zoneinfo import ZoneInfo

from memory.curators.world import World
from memory.owner import Defaults, read_owner
from memory.proposals.proposal import CALENDAR, MAIL
from memory.state.sensed import Attendee, Event, Letter
from memory.vault.folder import Vault
from mind.encoder import Encoder

OWNERS = {
    file.parent.name: file.parent for file in sorted(Path(__file__).parent.glob("*/vault.txt"))
}


def unpack(owner: Path, root: Path, encoder: Encoder) -> World:
    """Files are written as they stand: the recall benchmark's made-up logs would replace ours."""
    header, *parts = re.split(r"(?m)^=== (.*)\n", (owner / "vault.txt").read_text("utf-8"))
    texts = dict(zip(parts[::2], parts[1::2], strict=True))
    for path, text in texts.items():
        if not path.startswith((MAIL, CALENDAR)):
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text, encoding="utf-8")
    vault = Vault(root)
    person = read_owner(vault, Defaults(ZoneInfo("UTC")))
    today = dt.date.fromisoformat(header.partition("\nToday:")[2].strip())
    letters = [_letter(p, text, person.home) for p, text in texts.items() if p.startswith(MAIL)]
    events = [_event(p, text, person.home) for p, text in texts.items() if p.startswith(CALENDAR)]
    return World(vault, person, today, encoder, letters, events)


def _letter(path: str, text: str, zone: ZoneInfo) -> Letter:
    header, _, body = text.partition("\n\n")
    fields = message_from_string(header)
    sent = dt.datetime.fromisoformat(fields["Date"]).replace(tzinfo=zone)
    name, address = parseaddr(fields["From"])
    return Letter(
        key=path.removeprefix(MAIL),
        start=sent,
        end=sent,
        is_mine=False,
        sender=Attendee(name=name, email=address),
        subject=fields["Subject"],
        text=body.strip(),
    )


def _event(path: str, text: str, zone: ZoneInfo) -> Event:
    fields = message_from_string(text)
    start = dt.datetime.fromisoformat(fields["Date"]).replace(tzinfo=zone)
    return Event(
        key=path.removeprefix(CALENDAR),
        start=start,
        end=start + dt.timedelta(hours=1),
        title=fields["Subject"],
        place=fields.get("Place", ""),
    )
