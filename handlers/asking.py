"""Questions about tasks, lists and what has been filed."""

from handlers.conversation.actions import Show
from handlers.conversation.reply import Reply, answer
from handlers.conversation.turn import Turn
from handlers.tending.viewing import show
from handlers.wording.dates import day_words
from handlers.wording.entries import describe
from handlers.wording.language import _
from memory.recall import look_up
from memory.vault.entry import Entry
from mind.intents import Ask


def ask(turn: Turn, intent: Ask) -> Reply:
    due = intent.when.due if intent.when else None
    if intent.about == "memory" and (entries := look_up(turn.vault, intent.text)):
        lines = [_quoted(turn, entry) for entry in entries]
        return answer("\n".join(lines), about=tuple(entries))
    if intent.about in ("memory", "tasks") and due and intent.when:
        return show(
            turn, Show(view="day", name=intent.project, first=due.day, last=intent.when.until)
        )
    if intent.about == "memory":
        return answer(_("I checked and found nothing."))
    name = intent.list if intent.about == "list" else intent.project
    return show(turn, Show(view=intent.about, name=name))


def _quoted(turn: Turn, entry: Entry) -> str:
    line = describe(turn.vault, entry, turn.today)
    return f"{line} · {day_words(entry.date, turn.today)}" if entry.date else line
