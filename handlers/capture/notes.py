"""Filing a thing of any kind."""

import datetime as dt
import re

from handlers.capture.people import file_contact, file_person, open_meeting
from handlers.capture.record import dated_text, filed
from handlers.capture.tasks import add_items, add_task
from handlers.conversation.buttons import on
from handlers.conversation.reply import Button, Reply, receipt
from handlers.turn import Turn
from handlers.wording.dates import day_words
from handlers.wording.entries import PROJECT_STATUSES, place_of, short, text_of
from handlers.wording.language import _
from memory.notes import destinations, meetings, projects, subjects
from memory.notes.metrics import usual_currency
from memory.owner import record_trip
from memory.tasks.lookup import open_tasks
from memory.tasks.task import read_task
from memory.vault import layout
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import slug
from mind import plan
from mind.plan import MONEY, Filing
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
    rows = tuple(
        (
            Button(
                label=_("Settles: {text}").format(text=short(text_of(entry), 30)),
                action=on(_settling(entry), (entry,)),
            ),
        )
        for entry in (alike + own)[:2]
    )
    return kept.model_copy(update={"buttons": rows})


def _settling(entry: Entry) -> plan.Done | plan.Remove:
    return plan.Done() if read_task(entry) else plan.Remove()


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
