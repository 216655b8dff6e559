"""An owner's month on a standing clock: what the bot raised unasked, and what it left alone.

    python -m benchmarks.month [--show] [OWNER.txt ...]

An owner's file says how it is laid out.
"""

import argparse
import asyncio
import datetime as dt
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from mind.encoder import Encoder
from tests.dialogue import Dialogue
from tests.standins.files import calendar, meeting
from tests.standins.screenpipe import ScreenpipeStandIn


@dataclass(frozen=True)
class Planted:
    is_decoy: bool
    name: str
    first: str
    last: str
    way: str  # "nudge", or "any"
    pattern: str

    def fits(self, message):
        return (
            self.first <= f"{message.at:%m-%d}" <= self.last
            and self.way in ("any", message.kind)
            and re.search(self.pattern, message.plain, re.IGNORECASE)
        )


def read_owner(path):
    planted, steps, day = [], [], None
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith(("situation:", "decoy:")):
            name, days, way, pattern = line.partition(": ")[2].split(" | ")
            planted.append(Planted(line[0] == "d", name, *days.split(".."), way, pattern))
        elif line.startswith("## "):
            day = line.split()[1]
        elif found := re.fullmatch(r"(\d\d:\d\d) (\w+): (.*)", line):
            steps.append((dt.datetime.fromisoformat(f"{day}T{found[1]}Z"), found[2], found[3]))
    return planted, steps


def commit(repository, subject, at):
    dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), at.isoformat())
    command = ["git", "commit", "--quiet", "--allow-empty", "--no-gpg-sign", "-m", subject]
    subprocess.run(command, cwd=repository, env=os.environ | dates, check=True)


def prepare(folder, steps, screenpipe):
    """The calendar knows the month beforehand; the screen is only ever asked about the past."""
    events = []
    for at, kind, text in steps:
        minutes, _, rest = text.partition(" ")
        if kind == "event":
            title, *more = rest.split(" | ")
            events.append(meeting(title, f"{at:%Y-%m-%dT%H:%M}", *more, minutes=int(minutes)))
        elif kind == "screen":
            screenpipe.worked(*rest.split(" | "), at, int(minutes))
    (folder / "calendar.ics").write_text(calendar(*events), encoding="utf-8")
    for command in ("init -q .", "config user.name Owner", "config user.email me@example.org"):
        (folder / "work").mkdir(exist_ok=True)
        subprocess.run(["git", *command.split()], cwd=folder / "work", check=True)
    os.environ.update(
        JOTKEEP_HOME=str(folder / "home"),
        JOTKEEP_TIMEZONE="Europe/London",
        JOTKEEP_MODEL="",
        JOTKEEP_CALENDARS=str(folder / "calendar.ics"),
        JOTKEEP_REPOSITORIES=str(folder / "work"),
        SCREENPIPE_URL=screenpipe.url,
        SCREENPIPE_TOKEN=screenpipe.token,
    )


async def rehearse(steps, encoder, show):
    """All the briefings and nudges."""
    unasked = []
    with tempfile.TemporaryDirectory() as name:
        async with ScreenpipeStandIn() as screenpipe:
            prepare(Path(name), steps, screenpipe)
            chat = Dialogue(encoder)
            await chat.restart(at=steps[0][0].isoformat())
            for at, kind, text in sorted(steps, key=lambda step: step[0]):
                await chat.wait_until(at.isoformat())
                unasked += [one for one in chat.messages if one.kind in ("briefing", "nudge")]
                for one in chat.messages if show else ():
                    print(f"{one.at:%a %d %H:%M} [{one.kind}] {one.plain}")
                if kind == "me":
                    receipt = await chat.say(text)
                    if show:
                        print(f"{at:%a %d %H:%M} > {text} → {receipt!r}")
                elif kind == "commit":
                    commit(Path(name) / "work", text, at)
            await chat.close()
    return unasked


def report(planted, unasked):
    situations = [one for one in planted if not one.is_decoy]
    decoys = [one for one in planted if one.is_decoy]
    nudges = [message for message in unasked if message.kind == "nudge"]
    faults = {
        "missed": [one.name for one in situations if not any(map(one.fits, unasked))],
        "decoys raised": [one.name for one in decoys if any(map(one.fits, unasked))],
        "nudges for nothing planted": [
            nudge.plain for nudge in nudges if not any(one.fits(nudge) for one in situations)
        ],
        "at night": [message.plain for message in unasked if not 8 <= message.at.hour < 22],
        # A briefing lists what is open each day. A nudge must never repeat anything.
        "twice": [
            one.name
            for one in situations
            if any(message.kind == "nudge" for message in list(filter(one.fits, unasked))[1:])
        ],
    }
    raised = len(situations) - len(faults["missed"])
    print(f"  {raised} of {len(situations)} situations raised, among {len(decoys)} decoys")
    print(f"  {len(nudges)} nudges, {len(unasked) - len(nudges)} briefings")
    for name, found in faults.items():
        print(f"  {name}: {len(found)}", *found, sep="\n    ")


async def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("owners", nargs="*", type=Path)
    parser.add_argument("--show", action="store_true", help="print the whole conversation")
    arguments = parser.parse_args()
    encoder = Encoder()
    encoder.load()
    for path in arguments.owners or sorted(Path(__file__).parent.glob("*.txt")):
        print(path.stem)
        planted, steps = read_owner(path)
        report(planted, await rehearse(steps, encoder, arguments.show))


if __name__ == "__main__":
    asyncio.run(main())
