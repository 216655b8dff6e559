"""Add a home made by this version: `python -m tests.homes.make 2`, when a stored format changes.

A home that is there is never made again or edited: it stands for those that owners have.
The story is model-written. It ends in a crash, at 10:05 on Tuesday 5 January 2027.
"""

import asyncio
import datetime as dt
import json
import os
import sys
import tempfile
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from unittest.mock import AsyncMock, patch

import pytest

from bot.channel import WaitingError
from handlers.conversation.incoming import Attachment, Gap, Message, Paired
from memory.errors import StorageError
from memory.writer.files import VaultFile
from mind.encoder import Encoder
from tests.bot.mcp.agent import beside
from tests.dialogue import Dialogue
from tests.homes import as_text
from tests.homes.phone import over_telegram
from tests.homes.shapes import STORED, names_in
from tests.standins.files import calendar, meeting
from tests.standins.mail import PASSWORD, ImapServer, SmtpServer, letter
from tests.standins.openai import says
from tests.standins.phone import with_model
from tests.standins.screenpipe import ScreenpipeStandIn

CONFIG = """timezone = "Europe/London"
locale = "en_GB"
mail_from = "Alex Moss <alex@example.org>"
calendars = "me.ics"
"""
# A line is said. After "!" a button is pressed, and after "@" the clock moves on.
# After " = " comes the name by which the test knows the reply.
STORY = """
/setup
!Skip
/help
Priya Sharma is my manager
Sam Reed is a plumber
Sam Lee is a potter
lunch with Sam was fun
Priya works at Acme
Priya is allergic to kiwi
I promised Priya the budget
new project: atlas
going with postgres for atlas because we need concurrent writes
the spare key is under the blue pot
out of rice and tea = shopping
/list shopping
/list
water the ferns every friday at 6pm
send the tax form tomorrow
remind me to move the car tomorrow at 10am
remind me to call the bank tomorrow at 9:45am
remind me to feed the cat tomorrow at 10:20am
remind me to ring gran when I get home
slept 6.5h
when I say EOD I mean 5pm
never put beer on the list
out of beer
a shed for the bikes
no, that's an idea
buy sandpaper
no, that goes on the diy list
buy wood glue
no, that goes on the diy list
buy wood screws
/rules
where's the spare key?
/find Priya
who is Sam?
/forget potter
the safe code is 4471
forget that
!Forget
note: a slip of the thumb
!Undo
/packs work
/packs
/next
new skill: when I say packing, add passport to the packing list
/skills
email Imran that the hall is booked
/drafts
Priya works at Globex now = proposal
@2027-01-04T13:00
/daily
/dream
/proposals
@2027-01-05T08:00 = briefing
@09:45
!Snooze
@10:00 = reminder
email sam@venue.example that the hall is free = draft
email jo@venue.example that the piano is tuned
"""


async def live(home, environment):
    chat, named = Dialogue(Encoder()), {}
    chat.encoder.load()
    async with AsyncExitStack() as stack:
        await _give_senses(home, environment, stack)
        await chat.restart(at="2027-01-04T08:30")
        stack.push_async_callback(chat.close)
        chat.write("user/metrics/weight.csv", "date,weight (kg)\n2027-01-03,71.5\n")
        await _from_elsewhere(chat, environment)
        for line in STORY.strip().splitlines():
            step, _, name = line.partition(" = ")
            act = {"!": chat.press, "@": chat.wait_until}.get(step[0])
            print(f"> {step}\n{await (act(step[1:]) if act else chat.say(step))}")
            if name:
                named[name] = chat.last.message
        await _crash(chat)
    return named


async def _give_senses(home, environment, stack):
    sunday = dt.datetime(2027, 1, 3, 10, tzinfo=dt.UTC)
    (home / "me.ics").write_text(calendar(meeting("1:1", "2027-01-04T14:00", "Priya Sharma")))
    (home / "atlas").mkdir()
    as_text.commit_all(home / "atlas", "Add the schema", f"--date={sunday.isoformat()}")
    smtp, imap = stack.enter_context(SmtpServer()), stack.enter_context(ImapServer())
    sender, me = "Jo Bell <jo@venue.example>", "Alex Moss <alex@example.org>"
    imap.put("INBOX", letter(sender, me, "Hall", "Can you confirm?", sunday, "<1@venue.example>"))
    screen = await stack.enter_async_context(ScreenpipeStandIn())
    screen.worked("Code", "plan.md - Visual Studio Code", sunday, minutes=30)
    for name, value in {
        "JOTKEEP_REPOSITORIES": str(home / "atlas"),
        "JOTKEEP_SMTP_URL": smtp.url,
        "JOTKEEP_IMAP_URL": imap.url,
        "JOTKEEP_MAIL_PASSWORD": PASSWORD,
        "SCREENPIPE_URL": screen.url,
        "SCREENPIPE_TOKEN": screen.token,
    }.items():
        environment.setenv(name, value)


async def _from_elsewhere(chat, environment):
    now = chat.clock.now()
    for incoming in (Paired(), Gap(since=now - dt.timedelta(days=2), until=now)):
        await chat.session.receive(incoming)
    await chat.say("Alex")
    await over_telegram(chat, "lesson: measure twice")
    async with beside(chat) as agent:
        await agent.call("capture", text="Renew the certificate", due="2027-02-01T10:00")
    with environment.context() as briefly:
        async with with_model(chat, briefly) as model:
            model.will(says("idea", "a shared tool library"))
            await chat.say("a shared tool library")
    await chat.restart()
    chat.write("user/lists/garden.md", "")
    with patch.object(VaultFile, "stage", _failing("user/lists/garden.md", VaultFile.stage)):
        await chat.say("add twine to the garden list")  # it is parked
    await chat.press("Retry")


async def _crash(chat):
    """A mail is approved and not sent, a change planned and not written, a message not read."""
    await chat.wait_until("10:05")
    with patch("bot.channels.terminal.session.dispatch_approved", AsyncMock()):
        await chat.press("Send")
    stopped = patch.object(VaultFile, "publish", _failing("", VaultFile.publish))
    with stopped, suppress(WaitingError):
        await chat.say("todo: oil the gate")
    inbox, now = chat.bot.inbox, chat.clock.now()
    file = Attachment(kind="document", name="quote.txt", file=inbox.spool(b"Fence: 400 pounds\n"))
    await inbox.receive("terminal", Message(sent_at=now, text="todo: mend the fence"))
    await inbox.receive("terminal", Message(sent_at=now, attachment=file))


def _failing(path, method):
    def fail(file, *arguments, **options):
        if file._path.startswith(path):
            raise StorageError(file._path, "input/output error")
        return method(file, *arguments, **options)

    return fail


def main(number):
    folder = Path(__file__).with_name(str(int(number)))
    if folder.exists():
        sys.exit(f"{folder.name} is there already, and stays as it is. Take the next number.")
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as environment:
        ours = ("JOTKEEP_", "OPENAI_", "TELEGRAM_", "MATRIX_", "SCREENPIPE_", "GIT_")
        for name in [name for name in os.environ if name.startswith(ours)]:
            environment.delenv(name)
        home = Path(scratch).resolve()
        environment.setenv("JOTKEEP_HOME", str(home))
        environment.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        (home / "config.toml").write_text(CONFIG)
        named = asyncio.run(live(home, environment))
        as_text.write_out(home, folder)
    (folder / "messages.json").write_text(f"{json.dumps(named)}\n")
    lines = (
        f"{place}: {' '.join(sorted(names))}\n"
        for place, (shape, _query) in STORED.items()
        for names in names_in(shape)
    )
    (folder / "names.txt").write_text("".join(sorted(lines)))


if __name__ == "__main__":
    main(*sys.argv[1:])
