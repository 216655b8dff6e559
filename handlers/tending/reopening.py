"""A tick that is taken back in words: "the costume isn't done", "untick the gutters"."""

import datetime as dt
from dataclasses import replace

from handlers.conversation.reply import Reply, answer, receipt
from handlers.conversation.turn import Turn
from handlers.wording.entries import describe_task, short, text_of
from handlers.wording.language import _
from memory.tasks import keeping
from memory.tasks.finding import every_task, open_tasks
from memory.tasks.task import Task, read_task
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry
from memory.words import matching
from mind.embedded.reading.targets import target_in
from mind.embedded.words import Phrase
from mind.intents import Change
from mind.interface import Context

_LATELY = dt.timedelta(days=7)
_THING = r"[^,.;:?\n]{1,60}?"
_NOT_DONE = Phrase(
    r"(?:(?:no|wait|oops|sorry|actually)\b[,.!]* ){0,3}"
    rf"(?:(?:un-?tick|un-?check) (?P<ordered>{_THING})"
    rf"|(?P<denied>{_THING})(?:['’]s not| (?:is|are|was)(?:n['’]?t| not)) (?:actually )?"
    r"(?:done|finished)"
    rf"|(?:i |we )?(?:have|did)(?:n['’]?t| not) (?:actually )?(?P<undone>{_THING}))"
    r"(?: yet| after all)?(?:[,.;!]+(?: (?P<rest>.+))?)?"
)
_DOING = Phrase(r"^(?:do|done|finish(?:ed)?) ")


def take_reopening(text: str, context: Context, vault: Vault) -> tuple[Change | None, str]:
    """With the words that follow it. Unless such a task was ticked lately, it is only news."""
    if (told := _NOT_DONE.fullmatch(text.strip())) is None:
        return None, text
    thing = target_in(_DOING.strip(told["ordered"] or told["denied"] or told["undone"]))
    if not (told["ordered"] or _was_ticked_lately(thing, context, vault)):
        return None, text
    rest = told["rest"] or ""
    return Change(text=thing, said=text.strip().removesuffix(rest).strip(), reopen=True), rest


def ticked_entries(vault: Vault, words: str) -> list[Entry]:
    """Milk is ticked every week, so only those of the latest day are meant."""
    tasks = _ticked(vault, words)
    latest = max((task.done_on for task in tasks if task.done_on), default=None)
    return [task.entry for task in tasks if task.done_on == latest]


def reopen(turn: Turn, entry: Entry) -> Reply:
    if (task := read_task(entry)) is None or task.is_open:
        return answer(_("That is not ticked: {text}").format(text=short(text_of(entry))))
    task = keeping.save(turn.vault, replace(task, status=" ", done_on=None))
    turn.record("reopened", task.entry, task.text)
    return receipt(describe_task(task, turn.today), task.entry)


def _was_ticked_lately(thing: str, context: Context, vault: Vault) -> bool:
    if not thing:  # "it's not done"
        last = next((one.text for one in reversed(context.recent) if one.speaker == "bot"), "")
        return (context.replied_to or last).startswith("☑")
    if matching(thing, open_tasks(vault), lambda task: task.text).sure:
        return False
    since = context.now.date() - _LATELY
    return any(task.done_on and task.done_on >= since for task in _ticked(vault, thing))


def _ticked(vault: Vault, words: str) -> list[Task]:
    ticked = (task for task in every_task(vault) if not task.is_open)
    return matching(words, ticked, lambda task: task.text).sure
