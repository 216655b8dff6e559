"""A made-up vault in the bot's own formats. At 10,000 notes it has five years of logs, 400 people
and 5,000 tasks, and at any other size as many in proportion."""

import datetime as dt
import itertools
import random
import re
from pathlib import Path

from tests.dialogue import git

_WORDS = Path(__file__).parent.parent / "recall/alex/vault.txt"
_SYLLABLES = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
_VERBS = ("Call", "Send", "Book", "Pay", "Fix", "Order", "Return", "Check", "Renew", "Email")
MESSAGES_A_DAY = 8
OPEN_SHARE = 0.2  # of the tasks; a third of those have a day


class Life:
    def __init__(self, notes, today):
        self.chance, self.today, self.notes = random.Random(notes), today, notes
        self.days = [today - dt.timedelta(back) for back in range(notes * 1826 // 10_000, 0, -1)]
        self.files = {}
        self._ids = (f"b{number:05x}" for number in itertools.count())
        self._words = sorted(set(re.findall("[a-z]{3,}", _WORDS.read_text("utf-8").lower())))
        self.chance.shuffle(self._words)
        self._words += [self.name().lower() for _ in range(6000)]
        self._weights = list(itertools.accumulate(1 / n for n in range(20, len(self._words) + 20)))

    def name(self):
        return "".join(self.chance.choices(_SYLLABLES, k=3)).title()

    def words(self, least, most):
        count = self.chance.randint(least, most)
        return " ".join(self.chance.choices(self._words, cum_weights=self._weights, k=count))

    def start(self, path, title, **header):
        fields = [f"{key}: {value}" for key, value in header.items()]
        opening = ["---", *fields, f"created: {self.days[0]}", "---", ""] if fields else []
        self.files.setdefault(path, [*opening, f"# {title}", ""])
        return path

    def add(self, path, text):
        block = next(self._ids)
        self.files[path].append(f"- {text} ^{block}")
        return f"[[{path}#^{block}]]"

    def live(self):
        people = [f"{self.name()} {self.name()}" for _ in range(self.notes // 25)]
        subjects = [self._person(name) for name in people]
        subjects += [self._project(self.name()) for _ in range(self.notes // 100)]
        for day in self.days:
            self._day(day, subjects, people)
        self.start("user/inbox", "Inbox")
        while len(self.files) < self.notes:
            self._own_note()
        for _ in range(self.notes // 2):
            self._task()
        return self.files

    def _person(self, name):
        path = f"agent_brain/people/user.{name.lower().replace(' ', '-')}"
        self.files[self.start(path, name, type="person")] += ["## Facts", ""]
        return path

    def _project(self, name):
        path = f"agent_brain/projects/proj.{self.chance.choice(self.days).year}.{name.lower()}"
        return self.start(path, name, type="project", status="active")

    def _day(self, day, subjects, people):
        chance, is_old = self.chance, (self.today - day).days > 28
        log = self.start(f"logs/archive/{day:%Y-%m}/{day}" if is_old else f"logs/{day}", day)
        monthly = [
            self.start(f"user/notes/{day:%Y-%m}", f"Notes, {day:%Y-%m}"),
            self.start(f"agent_brain/decisions/{day:%Y-%m}", f"Decisions, {day:%Y-%m}"),
        ]
        for hour in range(9, 9 + MESSAGES_A_DAY):
            text, path = self.words(4, 16), chance.choice(chance.choice((monthly, subjects)))
            link = self.add(path, f"{day} {text.capitalize()}")
            self.files[log] += [f"- {hour:02}:00 me: {text}", f"- {hour:02}:00 bot: filed {link}"]
        if chance.random() < 0.5:
            journal = self.start(f"user/journal/daily.journal.{day:%Y.%m.%d}", day)
            self.files[journal].append(f"{self.words(20, 60).capitalize()}.")
        if chance.random() < 0.5:
            folder = "agent_brain/archive/meetings" if is_old else "agent_brain/meetings"
            title = f"Meeting with {chance.choice(people)}"
            meeting = self.start(f"{folder}/meet.{day:%Y.%m.%d}", title, type="meeting")
            for _ in range(3):
                self.add(meeting, self.words(4, 12).capitalize())

    def _own_note(self):
        """Half are on the owner's desk, where any checkbox is a task."""
        chance, title = self.chance, self.words(2, 4)
        top = chance.choice(("user/notes", "agent_brain/archive/concepts"))
        path = self.start(f"{top}/{title[0]}/{title.replace(' ', '-')}", title.capitalize())
        linked = chance.choice(list(itertools.islice(self.files, self.notes // 20)))
        self.files[path] += [f"{self.words(15, 40).capitalize()}. See [[{linked}]].", ""]

    def _task(self):
        chance = self.chance
        text = f"{chance.choice(_VERBS)} {self.words(2, 5)}"
        if chance.random() >= OPEN_SHARE:
            day = chance.choice(self.days)
            self.add(f"user/notes/{day:%Y-%m}", f"[x] {text} 📅 {day} ✅ {day}")
            return
        if chance.random() < 1 / 3:
            day = self.today + dt.timedelta(chance.randint(3, 365))
            text += chance.choice((f" 📅 {day}", f" ⏰ {day} 15:00 📅 {day}"))
        elsewhere = f"user/notes/{chance.choice(self.days):%Y-%m}"
        self.add(chance.choice(("user/inbox", elsewhere)), f"[ ] {text}")


def fill(vault, notes, today):
    """Into a vault that the bot has founded, so that the notes count as its own."""
    for path, lines in Life(notes, today).live().items():
        (vault / path).parent.mkdir(parents=True, exist_ok=True)
        (vault / f"{path}.md").write_text("\n".join(lines) + "\n", encoding="utf-8")
    git(vault, "add", "--all")
    options = ("user.name=owner", "user.email=owner@localhost", "gc.auto=0")
    git(vault, *(part for option in options for part in ("-c", option)), "commit", "-qm", "Years")
    git(vault, "gc", "--quiet")
