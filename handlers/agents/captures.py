"""Filing an agent's words under its name. Whatever they say, they are only filed."""

from collections.abc import Sequence

from handlers.capture.attachments.material import forwarder
from handlers.capture.notes import file
from handlers.capture.record import filed
from handlers.conversation.errands import Capture
from handlers.conversation.reply import Reply, receipt
from handlers.dependencies import Dependencies
from handlers.planner import understand
from handlers.turn import Turn
from handlers.wording.entries import describe, short
from memory.notes import destinations, projects, subjects
from memory.vault.markdown.text import escape, slug
from mind.entries import read_as
from mind.plan import Decision, Idea, Item, Lesson, Note, Task
from mind.scene import Scene

# A fact about a person could change whom mail goes to, and a trip when reminders ring.
Harmless = Task | Item | Idea | Decision | Lesson | Note
_LONGEST_LINE = 400


async def read_capture(capture: Capture, scene: Scene, using: Dependencies) -> list[Harmless]:
    """The slow half. When in doubt, it is one note with every word."""
    text, project = capture.text, capture.project
    whole = Note(text=text, project=project)
    is_a_line = "\n" not in text and len(text) <= _LONGEST_LINE
    match capture.kind:
        case None:
            guessed = await _guess(text, scene, using) if is_a_line else []
            return [_in_project(one, project) for one in guessed] or [whole]
        case "note":
            return [whole]
        case "idea":
            return [Idea(text=text, project=project)]
        case "lesson":
            return [Lesson(text=text, project=project)]
    # The other kinds are one line each, so a note beside it keeps the rest.
    line = text if is_a_line else short(text.partition("\n")[0], _LONGEST_LINE)
    return [_as_stated(capture, line, scene), *([] if is_a_line else [whole])]


async def file_captured(turn: Turn, intents: Sequence[Harmless], author: str) -> list[Reply]:
    replies = []
    for intent in intents:
        if isinstance(intent, Note):
            replies.append(_keep_note(turn, intent, author))
        else:
            replies.append(await file(turn, _credited(intent, author)))
    return replies


async def _guess(text: str, scene: Scene, using: Dependencies) -> list[Harmless]:
    bound = await understand(text, scene, using)
    things: list[Harmless] = [
        one.intent
        for one in bound
        if isinstance(one.intent, Task | Item | Idea | Decision | Lesson) and one.intent.text
        if not one.barred_by
    ]
    return things if len(things) == len(bound) and not text.startswith("/") else []


def _as_stated(capture: Capture, line: str, scene: Scene) -> Harmless:
    if capture.kind == "item":
        return Item(text=line, list=capture.list or "shopping")
    if capture.kind == "decision":
        return Decision(text=line, reason=capture.reason, project=capture.project)
    read = None if capture.when else read_as("task", line, scene)
    if isinstance(read, Task) and read.when and read.when.due:
        return _in_project(read, capture.project)
    return Task(text=line, when=capture.when, project=capture.project)


def _in_project(intent: Harmless, project: str | None) -> Harmless:
    takes_one = project and not isinstance(intent, Item)
    return intent.model_copy(update={"project": project}) if takes_one else intent


def _credited(intent: Harmless, author: str) -> Harmless:
    """What is read out in a reminder or a list has the name last, and the rest as a forward has."""
    if isinstance(intent, Task | Item):
        return intent.model_copy(update={"text": f"{intent.text} ({author})"})
    title = {"title": intent.title or intent.text} if isinstance(intent, Idea) else {}
    return intent.model_copy(update={"text": f"{forwarder(author)}: {intent.text}", **title})


def _keep_note(turn: Turn, note: Note, author: str) -> Reply:
    vault, today = turn.vault, turn.today
    # In a shell script, [[ … ]] is no link.
    markdown = escape(f"{forwarder(author)}: {note.text}").replace("[[", r"[\[")
    if note.project and slug(note.project):
        project = subjects.project_note(vault, note.project, today)
        entry = vault.add_once(project, f"{today} {markdown}", section="Notes")
    else:
        entry = destinations.file_loose(vault, markdown, today)
    if "\n" not in note.text or entry not in vault.added:
        return filed(turn, entry)
    # Names are left unlinked, since a link would break the code that they stand in.
    projects.record_activity(vault, entry, today)
    turn.record_filed(entry)
    return receipt(describe(vault, entry, today), entry)
