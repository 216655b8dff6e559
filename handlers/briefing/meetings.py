"""Meetings in words: a line for each, its context, and preparing for one."""

from handlers.answers.cards import card
from handlers.conversation.buttons import Card
from handlers.conversation.reply import Reply, answer
from handlers.turn import Turn
from handlers.wording.dates import day_words, due_words
from handlers.wording.entries import short
from handlers.wording.language import _
from heartbeat.agenda import Meeting, meetings_on
from heartbeat.clock import DAY
from heartbeat.situation import Situation
from memory.notes import people, projects, subjects
from memory.tasks.task import PROMISED, Task
from memory.vault.markdown.document import Document, name_in
from memory.vault.markdown.entry import Entry
from mind.plan import Prepare
from mind.text.words import terms
from mind.times.when import Due

_DAYS_AHEAD = 14
_MOST_CARDS = 3


def context_of(meeting: Meeting, thread: Task | None, situation: Situation) -> str:
    """The one thing most worth knowing beforehand, if anything is."""
    vault, today = situation.vault, situation.today
    if thread:
        is_owed = PROMISED in thread.tags
        text = _("You promised on {day}: {task}") if is_owed else _("Open since {day}: {task}")
        day = day_words(situation.filed_on(thread.entry), today)
        return ". " + text.format(day=day, task=short(thread.text, 60))
    for path in meeting.people:
        if last := subjects.day_of(vault, path, subjects.LAST_CONTACT):
            text = _("Last contact with {name}: {day}")
            return ". " + text.format(name=name_in(path), day=day_words(last, today))
    for note in vault.documents([*meeting.people, *filter(None, [meeting.project])]):
        if due := subjects.day_of(vault, note.path, projects.DEADLINE):
            return f". {note.title}: " + _("deadline {day}").format(day=day_words(due, today))
        if dated := [
            entry for entry in note.entries if entry.date and not _is_history(note, entry)
        ]:
            return f". {short(dated[-1].text, 70)}"
    return f". {short(meeting.place, 40)}" if meeting.place else ""


def _is_history(note: Document, entry: Entry) -> bool:
    return note.section_of(entry.line) in (people.HISTORY, people.THREADS)


async def prepare(turn: Turn, wanted: Prepare) -> Reply:
    name = wanted.text
    situation = await turn.look(turn.today, turn.today + _DAYS_AHEAD * DAY)
    named = subjects.people_called(turn.vault, name)
    coming = (
        meeting
        for ahead in range(_DAYS_AHEAD)
        for meeting in meetings_on(situation, turn.today + ahead * DAY)
        if meeting.end > turn.now and not meeting.all_day
        if terms(name) <= terms(meeting.title) or set(named) & set(meeting.people)
    )
    if meeting := next(coming, None):
        when = due_words(Due.at(meeting.start), turn.today)
        opening = " · ".join(
            filter(None, (f"🗓 {short(meeting.title)}", when, short(meeting.place)))
        )
        paths = sorted(meeting.people, key=lambda path: path not in named) or named[:1]
        paths += filter(None, [meeting.project])
    else:
        opening, paths = _("I found no such meeting in the next two weeks."), named[:1]
    cards = [card(turn.finder, Card(path=path)) for path in paths[:_MOST_CARDS]]
    known = [f"{one.title}\n{one.text}" for one in cards]
    if meeting and not known:
        known = [_("I have no note on anyone in it.")]
    buttons = (button for one in cards for button in one.flat_buttons)
    return answer("\n\n".join([opening, *known]), *buttons)
