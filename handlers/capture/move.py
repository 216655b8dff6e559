"""Move: filing something again as another kind."""

import datetime as dt
from dataclasses import replace
from typing import Literal

from handlers.capture.notes import file
from handlers.conversation.buttons import Expose, Move, on
from handlers.conversation.reply import Button, Reply, answer, button, gone
from handlers.turn import Turn
from handlers.wording.entries import KINDS, describe, place_of, short, text_of
from handlers.wording.language import _
from memory.notes.destinations import kind_of, unfile, without_date
from memory.rules.rule import sentence_in
from memory.tasks.lookup import list_names, list_path
from memory.tasks.task import read_task
from memory.vault.markdown.entry import Entry
from mind.entries import read_as
from mind.measures import payment
from mind.plan import Alteration, Correct, FiledKind, Filing, Note, Person, Task
from mind.secrets.placeholders import PLACEHOLDER
from mind.times.when import When

_OTHERS_OFFERED = 12
_IN_PROJECTS = ("idea", "decision", "lesson", "note")


def ask_where(turn: Turn, move: Move) -> Reply:
    """One button for each kind. A receipt's other entries are one tap further."""
    entries = move.entries
    entry = turn.vault.locate(entries[move.chosen])
    if entry is None and len(entries) > 1:
        rest = entries[: move.chosen] + entries[move.chosen + 1 :]
        return ask_where(turn, Move(entries=rest))
    if entry is None:
        return gone(entries[0])
    kinds = [
        button(label, on(Correct(to_kind=kind), (entry,))) for kind, (_sign, label) in KINDS.items()
    ]
    others = [
        (Button(label=f"↪ {short(text_of(other), 30)}", action=Move(entries=entries, chosen=n)),)
        for n, other in enumerate(entries[:_OTHERS_OFFERED])
        if n != move.chosen
    ]
    if PLACEHOLDER.search(entry.body):
        others.insert(0, (button("Not a secret", Expose(entry=entry)),))
    question = (
        _("What should this be? Or pick another line.") if others else _("What should this be?")
    )
    return Reply(
        kind="answer",
        text=f"{describe(turn.vault, entry, turn.today)}\n{question}",
        buttons=(tuple(kinds[:4]), tuple(kinds[4:]), *others),
        about=(entry,),
    )


async def refile(turn: Turn, entry: Entry, wanted: Alteration) -> Reply:
    kind: FiledKind | Literal["money"] = wanted.to_kind or ("item" if wanted.to_list else "task")
    if wanted.to_project and not (wanted.to_kind or wanted.to_list or read_task(entry)):
        kind = was if (was := kind_of(turn.vault, entry)) in _IN_PROJECTS else "note"
    same_list = not wanted.to_list or list_path(turn.vault, wanted.to_list) == entry.path
    is_there = kind == kind_of(turn.vault, entry) and same_list and not sentence_in(entry)
    if is_there and not (wanted.name or wanted.to_project):
        line = describe(turn.vault, entry, turn.today)
        choices = _other_lists(turn, entry) if kind == "item" else ()
        return answer(_("Already there: {entry}").format(entry=line), *choices, about=(entry,))
    intent = _read_again(turn, entry, kind, wanted)
    if intent is None and kind == "person":
        question = on(Correct(to_kind=kind), (entry,))
        return Reply(kind="answer", text=_("Who is it about?"), about=(entry,), asks=question)
    if intent is None:
        return answer(_("A metric needs a number, so I left it where it is."), about=(entry,))
    unfile(turn.vault, entry)
    with turn.vault.moving(entry):
        moved = await file(turn, intent)
    if kind == "item" and not wanted.to_list and (choices := _other_lists(turn, moved.about[0])):
        return moved.model_copy(update={"buttons": (choices,)})
    return moved


def _read_again(
    turn: Turn, entry: Entry, kind: FiledKind | Literal["money"], wanted: Alteration
) -> Filing | None:
    text, due = without_date(wanted.new_text or text_of(entry))
    if task := read_task(entry):
        due = task.due
    if kind_of(turn.vault, entry) == "metric":
        text = text.partition(" · ")[2] or text
    # Its "tomorrow" is the day after it was filed.
    scene = turn.scene
    if entry.date and entry.date < turn.today:
        scene = replace(scene, now=dt.datetime.combine(entry.date, dt.time(), scene.now.tzinfo))
    if kind == "money":
        paid = payment(text, text)
        return paid and paid.model_copy(update={"category": wanted.category or paid.category})
    intent = read_as(kind, text, scene, wanted.to_list)
    if kind == "person" and wanted.name:
        birthday = intent.birthday if isinstance(intent, Person) else None
        intent = Person(text=text, name=wanted.name, birthday=birthday)
    elif isinstance(intent, Note):
        intent = Note(text=text)
    if intent is None:
        return None
    if wanted.to_project and "project" in type(intent).model_fields:
        intent = intent.model_copy(update={"project": wanted.to_project})
    if isinstance(intent, Task):
        asked = {name: getattr(wanted, name) for name in ("steps", "priority", "minutes_ahead")}
        intent = intent.model_copy(update={name: v for name, v in asked.items() if v})
    own = When(due=due) if due else None
    return intent.model_copy(
        update={"when": wanted.when or own or (intent.when if isinstance(intent, Task) else None)}
    )


def _other_lists(turn: Turn, entry: Entry) -> tuple[Button, ...]:
    others = [(name, path) for name, path in list_names(turn.vault).items() if path != entry.path]
    return tuple(
        Button(
            label=f"→ {short(place_of(turn.vault, path), 20)}",
            action=on(Correct(to_list=name), (entry,)),
        )
        for name, path in others[:4]
    )
