"""Filing what concerns someone: a fact, having seen them, a meeting."""

import datetime as dt

from handlers.capture.links import connect, meet
from handlers.capture.record import dated_text, filed
from handlers.capture.tasks import add_birthday
from handlers.conversation.buttons import on
from handlers.conversation.reply import Button, Reply, receipt
from handlers.turn import Turn
from handlers.wording.entries import describe, describe_task, place_of, short
from handlers.wording.language import _
from memory.notes import destinations, meetings, people, subjects
from mind.plan import Change, Note, Person


async def file_person(turn: Turn, intent: Person) -> Reply:
    fitting = subjects.people_called(turn.vault, intent.name)
    fitting = [path for path in fitting if path in turn.company] or fitting
    if len(fitting) > 1:
        return _ask_who(turn, intent, fitting)
    path = fitting[0] if fitting else subjects.start_person(turn.vault, intent.name, turn.today)
    text = intent.text if intent.birthday else dated_text(intent, turn.today)
    entry = destinations.file_fact(turn.vault, text, path, turn.today)
    if intent.met:
        day = turn.today - dt.timedelta(intent.days_ago)
        subjects.note_day(turn.vault, path, people.LAST_CONTACT, day)
    with turn.vault.marking("derived"):
        people.keep_details(turn.vault, path, people.details_in(intent.text))
        if intent.alias:
            people.add_alias(turn.vault, path, intent.alias)
    if intent.birthday is None:
        return filed(turn, entry)
    birthday = await add_birthday(turn, place_of(turn.vault, path), intent.birthday)
    kept = filed(turn, entry, describe_task(birthday, turn.today))
    return kept.model_copy(update={"about": (*kept.about, birthday.entry)})


def file_contact(turn: Turn, intent: Note) -> Reply:
    """It goes into the history of the first of those met, and the others' point to it."""
    day, paths = turn.today - dt.timedelta(intent.days_ago), meet(turn, intent.met)
    text = dated_text(intent, turn.today)
    if paths:
        entry = destinations.file_in(turn.vault, paths[0], text, day, people.HISTORY)
    else:
        entry = destinations.file_note(turn.vault, text, None, turn.today)
    kept = filed(turn, entry, met_on=day)
    for path in paths:
        people.record_contact(turn.vault, path, kept.about[0], short(intent.text), day)
    return kept


def open_meeting(turn: Turn, intent: Note) -> Reply:
    day, paths = turn.today - dt.timedelta(intent.days_ago), meet(turn, intent.met)
    entry = meetings.start_meeting(turn.vault, intent.text, day)
    if entry in turn.vault.added:
        entry = connect(turn, entry, met_on=day)
        turn.record("filed", entry, "")
    for path in paths:
        people.record_contact(turn.vault, path, entry, entry.text, day)
    turn.meeting = entry
    return receipt(describe(turn.vault, entry, turn.today), entry)


def _ask_who(turn: Turn, intent: Person, fitting: list[str]) -> Reply:
    """It is kept as a note meanwhile, so ignoring the question loses nothing."""
    entry = destinations.file_note(turn.vault, intent.text, None, turn.today)
    turn.record_filed(entry)
    names = [place_of(turn.vault, path) for path in fitting[:8]]
    rows = tuple(
        (Button(label=name, action=on(Change(to_kind="person", name=name), (entry,))),)
        for name in names
    )
    asked = _("Which {name} is this about?").format(name=intent.name)
    return receipt(f"{describe(turn.vault, entry, turn.today)}\n{asked}", entry, buttons=rows)
