"""The slash commands. Each is one operation."""

import re
from collections.abc import Callable
from typing import Literal, get_args

from handlers.conversation import buttons
from handlers.conversation.buttons import Help, Operation, Run
from handlers.skills.calls import COMMAND, read_managing
from handlers.wording.language import later
from memory.vault.folder import Vault
from mind.plan import Ask, Forget, Note, Setting, Target
from mind.query import AGENDA, Query, Status
from mind.scene import Scene
from mind.times.periods import split_period

COMMANDS = {
    "today": later("What is due today"),
    "brief": later("Your briefing, now"),
    "tasks": later("All open tasks"),
    "list": later("Your lists, or one by name"),
    "free": later("When you are free: /free thursday"),
    "total": later("Add up money or a measurement: /total run this week"),
    "drafts": later("Emails that wait for your tap"),
    "notes": later("What you noted: /notes last week"),
    "journal": later("Read your journal, or write in it"),
    "who": later("What you know about someone"),
    "project": later("How a project stands"),
    "find": later("Search by words, or by a name like proj.2027.*"),
    "forget": later("Remove something for good"),
    "undo": later("Take back the last change"),
    "correct": later("Put right what I just did"),
    "rules": later("What I have learned from you"),
    "why": later("As a reply: the rule or source behind a message"),
    "quiet": later("No nudges for a while: /quiet 3h"),
    "proposals": later("Go through what may be out of date"),
    "weekly": later("The week in review"),
    "skills": later("Your own procedures"),
    "packs": later("Add skills for work, personal life or writing"),
    "status": later("What is stored, waiting and spent"),
    "export": later("All that I know, as a file"),
    "setup": later("Your name, time zone, briefing and language"),
    "help": later("What you can say"),
}
_NAME_PATTERN = re.compile(r"\S*\*\S*|(?:user|proj|meet|idea)\.\S*")
_ALL_TIME = "all time"
_DAYS = re.compile(r"(\d{1,3})(?: days?)?")
_PLAIN: dict[str, Operation] = {
    "start": buttons.Welcome(is_first=True),
    "status": buttons.Status(),
    "why": buttons.Why(),
    "brief": buttons.Brief(),
    "drafts": Ask(query=Query(kinds=("draft",))),
    "proposals": buttons.Review(),
    "reflect": Run(chore="reflect"),
    "daily": Run(chore="daily"),
    "weekly": Run(chore="weekly"),
    "monthly": Run(chore="monthly"),
}


def read_command(
    text: str, scene: Scene, vault: Vault, *, is_a_skill: bool = False
) -> Operation | None:
    """None for what is no command, for a skill's name, and for the words of a /correct."""
    if (found := COMMAND.fullmatch(text.strip())) is None:
        return None
    name, words = found[1].lower(), (found[2] or "").strip()
    if name == "correct":
        return None
    known = _WITH_WORDS[name](words, scene) if name in _WITH_WORDS else _PLAIN.get(name)
    known = known or read_managing(name, words, vault)
    if isinstance(known, Ask | Forget | Note):
        known = known.model_copy(update={"said": text, "text": known.text or words})
    return known or (None if is_a_skill else Help(unknown=found[0]))


def is_bare_look(text: str, plan: list[Operation]) -> bool:
    """A command such as /tasks says nothing that is worth a line in the log."""
    is_bare = len(text.split()) == 1 and not isinstance(next(iter(plan), None), _LOGGED)
    return text.startswith("/") and (is_bare or any(isinstance(one, Run) for one in plan))


_LOGGED = (buttons.Undo, Forget, Setting, buttons.Use, buttons.Checklist)


def _ask(**fields: object) -> Ask:
    return Ask(query=Query.model_validate(fields))


def _tasks(words: str, _scene: Scene) -> Ask:
    if words in get_args(Status):
        return _ask(kinds=["task"], status=words)
    return _ask(kinds=["task"], project=words)


def _shelf(kind: Literal["note", "journal"], words: str, scene: Scene) -> Operation:
    days = _DAYS.fullmatch(words)
    period, rest = split_period(f"the last {days[1]} days" if days else words, scene.now.date())
    if rest in ("", "in", "from", "for", "of"):
        return _ask(kinds=[kind], period=period)
    entry = words[:1].upper() + words[1:] if "://" not in words.split()[0] else words
    return Note(text=entry, journal=True) if kind == "journal" else _ask(words=words)


def _total(words: str, scene: Scene) -> Ask:
    period, rest = split_period(words, scene.now.date())
    if words.lower().endswith(_ALL_TIME):
        period, rest = _ALL_TIME, words[: -len(_ALL_TIME)].strip()
    kinds = ["metric", "money"] if rest else ["money"]
    return _ask(kinds=kinds, words=rest, period=period or "this month", measure="sum")


def _find(words: str, _scene: Scene) -> Operation:
    is_a_name = not words or _NAME_PATTERN.fullmatch(words)
    return buttons.Find(pattern=words or "*") if is_a_name else _ask(words=words)


def _forget(words: str, scene: Scene) -> Forget:
    spoken_of = () if words else tuple(one.handle for one in scene.spoken_of)
    return Forget(text=words, target=Target(entries=spoken_of))


def _dream(words: str, _scene: Scene) -> Run | None:
    curator = words.lower() or "dream"
    return Run.model_validate({"chore": curator}) if curator in ("rot", "lint", "dream") else None


_WITH_WORDS: dict[str, Callable[[str, Scene], Operation | None]] = {
    "today": lambda words, _: None if words else _ask(kinds=AGENDA, period="today"),
    "free": lambda words, _: _ask(kinds=AGENDA, period=words, measure="free"),
    "tasks": _tasks,
    "total": _total,
    "list": lambda words, _: _ask(kinds=["item"], list=words),
    "lists": lambda words, _: _ask(kinds=["item"], list=words),
    "notes": lambda words, scene: _shelf("note", words, scene),
    "journal": lambda words, scene: _shelf("journal", words, scene),
    "who": lambda words, _: _ask(kinds=["person"], person=words),
    "project": lambda words, _: _ask(kinds=["project"], project=words.lstrip("#")),
    "projects": lambda words, _: _ask(kinds=["project"], project=words.lstrip("#")),
    "find": _find,
    "forget": _forget,
    "dream": _dream,
    "undo": lambda words, _: None if words else buttons.Undo(),
    "rules": lambda words, _: buttons.Rules(about=words),
    "quiet": lambda words, _: Setting(name="quiet", text=words),
    "help": lambda words, _: Help(topic=words.lower() or None),
    "setup": lambda words, _: buttons.Welcome(language=words),
    "export": lambda words, _: Run(chore="zip" if words.lower() in ("zip", "vault") else "export"),
}
