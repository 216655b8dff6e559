"""Filing a thing of any kind."""

import datetime as dt

from handlers.conversation.actions import Apply
from handlers.conversation.reply import Button, Reply, receipt
from handlers.conversation.turn import Turn
from handlers.filing.tasks import add_birthday, add_items, add_task
from handlers.wording.dates import day_words
from handlers.wording.entries import describe, describe_task, place_of
from handlers.wording.language import _
from memory.notes import filing, ideas, subjects
from memory.owner import record_trip
from memory.vault import layout
from memory.vault.entry import Entry
from memory.vault.text import slug
from mind import intents
from mind.intents import Filing


async def file(turn: Turn, intent: Filing) -> Reply:
    match intent:
        case intents.Task():
            return await add_task(turn, intent)
        case intents.Item():
            return add_items(turn, [intent])
        case intents.Person() if slug(intent.name):
            return await _file_person(turn, intent)
        case intents.Note(trip=intents.Trip() as trip):
            return _travel(turn, trip)
    return filed(turn, _write(turn, intent))


def filed(turn: Turn, entry: Entry, remark: str = "") -> Reply:
    line = describe(turn.vault, entry, turn.today)
    if entry not in turn.vault.added:
        return receipt(_("Already there: {entry}").format(entry=line), entry)
    turn.record_filed(entry)
    return receipt(f"{line}\n{remark}".strip(), entry)


def _write(turn: Turn, intent: Filing) -> Entry:
    vault, today, text = turn.vault, turn.today, _with_date(intent, turn.today)
    name = getattr(intent, "project", None)
    project = subjects.project_note(vault, name, today) if name and slug(name) else None
    match intent:
        case intents.Idea():
            about = f"{text} {filing.link_to(vault, project)}" if project else text
            return ideas.file_idea(vault, about, intent.title, today)
        case intents.Decision():
            return filing.file_decision(
                vault, intent.model_copy(update={"text": text}), project, today
            )
        case intents.Lesson():
            return filing.file_lesson(vault, text, project, today)
        case intents.Metric():
            return filing.file_metric(vault, intent, turn.now)
        case intents.Note(about_owner=True):
            return filing.file_fact(vault, text, layout.OWNER, today)
    return filing.file_note(vault, text, project, today)


def _with_date(intent: Filing, today: dt.date) -> str:
    when = intent.when
    if when is None or when.due is None or when.repeat or when.due.day == today:
        return intent.text
    return filing.with_date(intent.text, when.due)


async def _file_person(turn: Turn, intent: intents.Person) -> Reply:
    fitting = subjects.people_called(turn.vault, intent.name)
    if len(fitting) > 1:
        return _ask_who(turn, intent, fitting)
    path = fitting[0] if fitting else subjects.start_person(turn.vault, intent.name, turn.today)
    text = intent.text if intent.birthday else _with_date(intent, turn.today)
    entry = filing.file_fact(turn.vault, text, path, turn.today)
    name = place_of(turn.vault, path)
    if intent.birthday is None:
        return filed(turn, entry)
    birthday = await add_birthday(turn, name, intent.birthday)
    kept = filed(turn, entry, describe_task(birthday, turn.today))
    return kept.model_copy(update={"about": (entry, birthday.entry)})


def _ask_who(turn: Turn, intent: intents.Person, fitting: list[str]) -> Reply:
    """It is kept as a note meanwhile, so ignoring the question loses nothing."""
    entry = filing.file_note(turn.vault, intent.text, None, turn.today)
    question = Apply(intent=intents.Change(text="", to_kind="person"), entries=(entry,))
    names = [place_of(turn.vault, path) for path in fitting[:8]]
    rows = tuple(
        (Button(label=name, action=question.model_copy(update={"name": name})),) for name in names
    )
    kept = filed(turn, entry, _("Which {name} is this about?").format(name=intent.name))
    return kept.model_copy(update={"buttons": rows})


def _travel(turn: Turn, trip: intents.Trip) -> Reply:
    entry = record_trip(turn.vault, turn.owner, trip, turn.context.now)
    turn.vault.summary = turn.vault.summary or "Follow a trip"
    if entry is None:
        zone = turn.owner.local(turn.sent_at).tzinfo
        line = _("🌍 Reminders follow {zone} time. It is {time} there.")
        return receipt(line.format(zone=zone, time=f"{turn.now:%H:%M}"))
    turn.record("filed", entry, "")
    parts = [_("🌍 Reminders follow {zone} time").format(zone=trip.zone)]
    if trip.since and trip.since > turn.today:
        parts.append(_("from {day}").format(day=day_words(trip.since, turn.today)))
    if trip.until:
        parts.append(_("through {day}").format(day=day_words(trip.until, turn.today)))
    else:
        parts.append(_("until you say “I'm back home”"))
    return receipt(" ".join(parts) + ".", entry)
