"""A rehearsed year of generated messages, with every pass running as it falls due.

python -m benchmarks.year [DAYS]
"""

import asyncio
import datetime as dt
import itertools
import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field

from benchmarks.prompt import prompt_tokens
from memory.proposals import docket
from mind.encoder import Encoder
from tests.dialogue import Dialogue

words = str.split

FIRST = dt.date(2027, 1, 4)
HOLIDAYS = (range(95, 109), range(215, 236))  # days of the year without a word

NAMES = words("Priya Marco Hannah Tom Aisha Felix Nadia Oscar Lena Hugo Clara Ivan Maya Noah Zoe")
POSSESSIONS = words("locker desk flat parking badge")
PLACES = words("shed garage studio gym allotment office cellar attic library workshop")
DEVICES = words("alarm padlock safe keypad router printer boiler gate freezer meter")
PROJECTS = words("atlas kitchen harbour juniper orchard falcon")
PARTS = words("budget contract survey invoice permit licence quote estimate")
ERRANDS = [
    ("call", "called", ("dentist", "bank", "plumber", "vet", "school")),
    ("pay", "paid", ("water bill", "council tax", "window cleaner")),
    ("book", "booked", ("haircut", "eye test", "train tickets")),
]
LESSONS = [
    f"lesson: {habit} {effect}"
    for habit in ("batching email", "walking at lunch", "writing the agenda first", "packing early")
    for effect in ("saves me an hour", "keeps the day calm", "stops last-minute panic")
]


@dataclass
class Year:
    facts: list[tuple[str, str]] = field(default_factory=list)  # a question, and its answer
    lines_lost: list[str] = field(default_factory=list)
    unasked: Counter = field(default_factory=Counter)
    messages: int = 0
    slowest_night: float = 0


def facts_to_tell(chance):
    """Each as a message and a question, to which a number of its own is the answer."""
    facts = [
        *(
            (f"{name}'s {thing} number is {{}}", f"what is {name}'s {thing} number?")
            for name, thing in itertools.product(NAMES, POSSESSIONS)
        ),
        *(
            (f"the {place} {device} code is {{}}", f"what is the {place} {device} code?")
            for place, device in itertools.product(PLACES, DEVICES)
        ),
        *(
            (
                f"project {name}: the {part} reference is {{}}",
                f"what is the {name} {part} reference?",
            )
            for name, part in itertools.product(PROJECTS, PARTS)
        ),
    ]
    chance.shuffle(facts)
    return [(told.format(n), asked, str(n)) for n, (told, asked) in enumerate(facts, 40_000)]


def messages_of_a_day(chance, year, untold, open_errands):
    if untold and chance.random() < 0.8:
        told, *fact = untold.pop()
        year.facts.append(tuple(fact))
        yield told
    if open_errands and chance.random() < 0.7:
        yield open_errands.pop(0)
    verb, past, things = chance.choice(ERRANDS)
    if (
        chance.random() < 0.6
        and (done := f"{past} the {chance.choice(things)}") not in open_errands
    ):
        open_errands.append(done)
        yield f"{done.replace(past, verb)} tomorrow"
    favourite = year.facts[:3] and chance.choice(year.facts[:3])[0]
    usual = [f"ran {chance.randint(3, 9)}k", f"slept {chance.randint(6, 8)}h", "out of oat milk"]
    yield from chance.sample([*usual, chance.choice(LESSONS), favourite or "thanks"], 2)


def desk(chat):
    files = chat.vault.glob("user/**/*.md")
    return Counter((f.name, line) for f in files for line in f.read_text("utf-8").splitlines())


async def rehearse(chat, days, seed=7):
    """Between two days only passes run, so any line that goes then was not the owner's doing."""
    chance, year, open_errands = random.Random(seed), Year(), []
    untold = facts_to_tell(chance)
    for number in range(days):
        before, began = desk(chat), time.perf_counter()
        await chat.wait_until(f"{FIRST + dt.timedelta(number)}T09:00")
        year.slowest_night = max(year.slowest_night, time.perf_counter() - began)
        year.lines_lost += [line for _, line in before - desk(chat) if line.strip()]
        year.unasked.update(message.kind for message in chat.messages)
        if not any(number in holiday for holiday in HOLIDAYS) and chance.random() < 0.9:
            for message in list(messages_of_a_day(chance, year, untold, open_errands)):
                await chat.say(message)
                year.messages += 1
    return year


async def unanswered(chat, year):
    return [question for question, answer in year.facts if answer not in await chat.say(question)]


async def main(days):
    encoder = Encoder()
    encoder.load()
    chat = Dialogue(encoder)
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"JOTKEEP_HOME": home, "JOTKEEP_MODEL": ""}
        await chat.restart(at=f"{FIRST}T08:30")
        chat.edit("HEARTBEAT.md", "Heartbeat: 30 minutes", "Heartbeat: 4 hours")
        year = await rehearse(chat, days)
        archived = len(list(chat.vault.glob("agent_brain/archive/*/*.md")))
        print(f"{year.messages} messages in {days} days; unasked: {dict(year.unasked)}")
        print(f"lines lost under user/: {len(year.lines_lost)}", *year.lines_lost, sep="\n  ")
        print(f"notes in the archive: {archived}; slowest day: {year.slowest_night:.1f} s")
        print(f"AGENTS.md: {len(chat.read('AGENTS.md').splitlines())} lines")
        await chat.say("/dream")
        proposals = docket.awaiting(chat.bot.vault)
        print(f"proposals waiting: {len(proposals)}")
        for one in proposals:
            print(f"  {one.check}: {one.current or one.path} | {one.evidence[-1].quote}")
        missed = await unanswered(chat, year)
        print(f"facts answered: {len(year.facts) - len(missed)} of {len(year.facts)}", *missed)
        tokens = await prompt_tokens(chat)
        print(f"prompt tokens: median {statistics.median(tokens):.0f}, most {max(tokens)}")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 365))
