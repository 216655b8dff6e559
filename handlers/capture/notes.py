"""Files a thing of any kind: an idea, decision, lesson, metric, fact, meeting or note."""

import datetime as dt
import re

from handlers.capture.links import connect, filed, meet
from handlers.capture.tasks import add_birthday, add_items, add_task
from handlers.conversation.buttons import on
from handlers.conversation.reply import Button, Reply, receipt
from handlers.turn import Turn
from handlers.wording.dates import day_words
from handlers.wording.entries import (
    PROJECT_STATUSES,
    describe,
    describe_task,
    place_of,
    short,
    text_of,
)
from handlers.wording.language import _
from memory.notes import destinations, meetings, people, projects, subjects
from memory.notes.destinations import with_date
from memory.notes.metrics import usual_currency
from memory.owner import record_trip
from memory.tasks.lookup import open_tasks
from memory.tasks.task import read_task
from memory.vault import layout
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import slug
from mind import plan
from mind.plan import MONEY, Change, Filing, Note, Person
from mind.text.money import currency_of
from mind.text.words import sharing_words


async def file(turn: Turn, intent: Filing) -> Reply:
    match intent:
        case plan.Task():
            return await add_task(turn, intent)
        case plan.Item():
            return add_items(turn, [intent])
        case plan.Person() if slug(intent.name):
            return await file_person(turn, intent)
        case plan.Note(trip=plan.Trip() as trip):
            return _travel(turn, trip)
        case plan.Note(journal=True):
            return filed(
                turn, destinations.file_in_the_journal(turn.vault, intent.text, turn.today)
            )
        case plan.Note(meeting=True):
            return open_meeting(turn, intent)
        case plan.Note(met=(_, *_)) if turn.meeting is None:
            return file_contact(turn, intent)
    name = getattr(intent, "project", None)
    project = subjects.project_note(turn.vault, name, turn.today) if name and slug(name) else None
    entry = _write(turn, intent, project)
    if isinstance(intent, plan.Note) and project:
        return filed(turn, entry, _update_project(turn, intent, project))
    kept = filed(turn, entry)
    is_decided = isinstance(intent, plan.Decision) and not intent.undecided
    return _offer_to_close(turn, kept, project) if is_decided else kept


def dated_text(intent: Filing, today: dt.date) -> str:
    when = intent.when
    if when is None or when.due is None or when.repeat or when.due.day == today:
        return intent.text
    return with_date(intent.text, when.due)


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
        subjects.note_day(turn.vault, path, subjects.LAST_CONTACT, day)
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


def _write(turn: Turn, intent: Filing, project: str | None) -> Entry:
    vault, today, text = turn.vault, turn.today, dated_text(intent, turn.today)
    match intent:
        case plan.Idea():
            unnamed = project and not subjects.note_about(text, [project])
            about = f"{text} ({place_of(vault, project)})" if project and unnamed else text
            return destinations.file_idea(vault, about, intent.title, today)
        case plan.Decision():
            decision = intent.model_copy(update={"text": text})
            return destinations.file_decision(vault, decision, project, today)
        case plan.Lesson():
            return destinations.file_lesson(vault, text, project, today)
        case plan.Metric():
            return destinations.file_metric(
                vault, _in_a_currency(turn, intent), turn.now - dt.timedelta(intent.days_ago)
            )
        case plan.Note(about_owner=True):
            return destinations.file_fact(vault, text, layout.OWNER, today)
        case _ if turn.meeting:
            return destinations.file_in(vault, turn.meeting.path, text, today, meetings.NOTES)
    return destinations.file_note(vault, text, project, today)


def _in_a_currency(turn: Turn, metric: plan.Metric) -> plan.Metric:
    if metric.name not in MONEY:
        return metric
    usual = usual_currency(turn.vault, turn.owner.locale)
    return metric.model_copy(
        update={"unit": currency_of(metric.unit, usual) or metric.unit or usual}
    )


def _update_project(turn: Turn, intent: plan.Note, project: str) -> str:
    news = []
    if intent.project_status:
        projects.set_status(turn.vault, project, intent.project_status)
        news.append(_(PROJECT_STATUSES[intent.project_status]))
    if intent.deadline and intent.when and (due := intent.when.due):
        subjects.set_detail(turn.vault, project, projects.DEADLINE, str(due.day))
        news.append(_("Deadline: {day}").format(day=day_words(due.day, turn.today)))
    return " · ".join([f"📁 {place_of(turn.vault, project)}", *news]) if news else ""


def _offer_to_close(turn: Turn, kept: Reply, project: str | None) -> Reply:
    """A decision may settle one that was still open. Only the owner can tell."""
    notes = turn.vault.documents([project or layout.UNDECIDED])
    waiting = [
        e
        for note in notes
        for e in note.entries
        if note.section_of(e.line) == destinations.UNDECIDED
    ]
    waiting += [task.entry for task in open_tasks(turn.vault) if task.is_a_choice]
    alike = sharing_words(re.sub(r"(?i)\bdecided?\b", "", kept.about[0].text), waiting, text_of)
    own = [entry for entry in waiting if entry.path == project and entry not in alike]
    rows = []
    for entry in (alike + own)[:2]:
        label = _("Settles: {text}").format(text=short(text_of(entry), 30))
        closing: plan.Edits = plan.Done() if read_task(entry) else plan.Remove()
        rows.append((Button(label=label, action=on(closing, (entry,))),))
    return kept.model_copy(update={"buttons": tuple(rows)})


def _travel(turn: Turn, trip: plan.Trip) -> Reply:
    entry = record_trip(turn.vault, turn.owner, trip, turn.scene.now)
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
