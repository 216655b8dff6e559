"""Links a new entry to its people, projects and meeting, and words its line of the receipt."""

import datetime as dt
from collections.abc import Sequence

from handlers.conversation.buttons import Link
from handlers.conversation.reply import Button, Reply, answer, gone, menu, receipt
from handlers.turn import Turn
from handlers.wording.entries import describe, place_of, short, text_of
from handlers.wording.language import _
from memory.notes import destinations, links, meetings, people, projects, subjects
from memory.tasks.task import read_task
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import slug

_CHOICES = 8


def meet(turn: Turn, names: Sequence[str]) -> list[str]:
    """The notes of these people, created if new. A name that fits two is left out."""
    fitting = {name: subjects.people_called(turn.vault, name) for name in names if slug(name)}
    paths = [
        paths[0] if paths else subjects.start_person(turn.vault, name, turn.today)
        for name, paths in fitting.items()
        if len(paths) < 2
    ]
    turn.company.update(paths)
    return paths


def connect(turn: Turn, entry: Entry, met_on: dt.date | None = None) -> Entry:
    """Link its names. Where two people fit one, it stays a plain name and the owner is asked."""
    sure, unsure = [], []
    for mention in links.mentions(turn.vault, entry, turn.company):
        fitting = [path for path in mention.paths if path in turn.company] or list(mention.paths)
        if len(fitting) == 1:
            sure.append((mention, fitting[0]))
        else:
            unsure.append(mention)
    entry = links.link_up(turn.vault, entry, sure)
    for mention in unsure:
        _note_unsure_name(turn, entry, mention, met_on)
    _keep_track(turn, entry)
    if turn.meeting and entry.path != turn.meeting.path:
        section = meetings.ACTIONS if read_task(entry) else meetings.OUTCOMES
        label = short(text_of(entry).partition(" · ")[0])
        destinations.point(turn.vault, turn.meeting.path, section, entry, label, str(turn.today))
    return entry


def link(turn: Turn, action: Link) -> Reply:
    lines = []
    entries: list[Entry] = []
    for entry in filter(None, map(turn.vault.locate, action.entries)):
        named = [one for one in links.mentions(turn.vault, entry) if action.path in one.paths]
        entry = links.link_up(turn.vault, entry, [(mention, action.path) for mention in named])
        if named:
            _keep_track(turn, entry)
            turn.record("linked", entry, "")
        if named and action.met_on and not entries:
            people.record_contact(turn.vault, action.path, entry, short(entry.text), action.met_on)
        entries.append(entry)
        lines.append(describe(turn.vault, entry, turn.today))
    if not entries:
        return gone(action.entries[0])
    if not turn.has_changed:
        return answer(_("That has been dealt with."))
    linked = _("🔗 That is {name}.").format(name=place_of(turn.vault, action.path))
    return receipt("\n".join([linked, *lines]), *entries)


def ask_who(turn: Turn) -> list[Reply]:
    """One question for each name, however many of the turn's entries use it."""
    questions = []
    for name, choices in turn.unsure_names.items():
        buttons = (Button(label=place_of(turn.vault, one.path), action=one) for one in choices)
        questions.append(menu("", [_("Which {name} do you mean?").format(name=name)], buttons))
    return questions


def filed(turn: Turn, entry: Entry, remark: str = "", met_on: dt.date | None = None) -> Reply:
    if entry not in turn.vault.added:
        line = describe(turn.vault, entry, turn.today)
        return receipt(_("Already there: {entry}").format(entry=line), entry)
    entry = connect(turn, entry, met_on)
    turn.record_filed(entry)
    return receipt(f"{describe(turn.vault, entry, turn.today)}\n{remark}".strip(), entry)


def _note_unsure_name(
    turn: Turn, entry: Entry, mention: links.Mention, met_on: dt.date | None
) -> None:
    name = mention.name.title()
    fresh = [Link(entries=(), path=path, met_on=met_on) for path in mention.paths[:_CHOICES]]
    turn.unsure_names[name] = [
        choice.model_copy(update={"entries": (*choice.entries, entry)})
        for choice in turn.unsure_names.get(name, fresh)
    ]


def _keep_track(turn: Turn, entry: Entry) -> None:
    projects.record_activity(turn.vault, entry, turn.today)
    if task := read_task(entry):
        people.open_thread(turn.vault, task, turn.today)
