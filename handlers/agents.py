"""What a coding agent may do. It reads strangers' text, so it has less say than the owner.

Its words are only filed, under its name. Its rules and corrections wait for the owner's Accept.
What only an agent reads is in English.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from handlers.capture.attachments import forwarder
from handlers.capture.links import filed
from handlers.capture.notes import file
from handlers.conversation.agent_calls import (
    BY_AN_AGENT,
    AgentCall,
    Capture,
    Complete,
    Corrected,
    Instructed,
    TakeBack,
)
from handlers.conversation.buttons import AcceptTeaching, Leave, Undo
from handlers.conversation.reply import Reply, answer, button, notice, receipt
from handlers.dependencies import Dependencies
from handlers.planner import understand
from handlers.rules.news import tell_of
from handlers.tasks.ticks import tick
from handlers.turn import Turn
from handlers.undo import undo
from handlers.wording.entries import RULE, describe, short
from handlers.wording.language import _
from memory.log import log_words
from memory.notes import destinations, projects, subjects
from memory.rules.corrections import INSTRUCTION, Correction, log_correction
from memory.rules.ladder import Step
from memory.rules.rule import rule_saying
from memory.rules.rulebook import Rulebook
from memory.state.marks import Marks
from memory.tasks.lookup import every_task
from memory.tasks.task import Task as TaskLine
from memory.vault.folder import Vault
from memory.vault.markdown.text import escape, slug
from mind.entries import read_as
from mind.plan import Decision, Idea, Item, Lesson, Note, Task
from mind.rules.instructions import read_instruction
from mind.scene import Scene

# A fact about a person could change whom mail goes to, and a trip when reminders ring.
Harmless = Task | Item | Idea | Decision | Lesson | Note
_LONGEST_LINE = 400


@dataclass(frozen=True)
class CallResult:
    replies: Sequence[Reply]  # any but a receipt is a refusal
    for_the_owner: Sequence[Reply] = ()


async def run_call(turn: Turn, call: AgentCall, captured: Sequence[Harmless]) -> CallResult:
    match wish := call.wish:
        case Capture():
            done = CallResult(await file_captured(turn, captured, call.author))
        case Complete():
            done = CallResult([_complete(turn, wish.task)])
        case TakeBack():
            done = CallResult([await _take_back(turn, wish.turn)])
        case _:
            reply, question = propose(turn, wish, call.author)
            done = CallResult([reply], [question])
    turn.vault.summary = BY_AN_AGENT + (turn.vault.summary or "Log a message")
    return done


def log_call(turn: Turn, call: AgentCall) -> None:
    """Even a call without words gets a line, or what it did would look like the owner's."""
    wish = call.wish
    label = "" if isinstance(wish, Capture) else f"({wish.type})"
    words = "" if isinstance(wish, Complete | TakeBack) else wish.text
    log_words(turn.vault, turn.now, f"{label} {words}", forwarder(call.author))


def id_of(task: TaskLine) -> str:
    """A repeat's id names its turn too, so that ticking twice does not skip the next one."""
    entry = task.entry
    own = entry.id or hashlib.sha256(f"{entry.path} {entry.body}".encode()).hexdigest()[:8]
    return f"{own}@{task.due}" if task.repeat and task.due else own


def task_with(vault: Vault, wanted: str) -> TaskLine | None:
    """Also by the block id alone, as it stands in the note."""
    tasks = sorted(every_task(vault), key=lambda task: not task.is_open)
    return next((task for task in tasks if wanted in (id_of(task), task.entry.id)), None)


def no_such_task(wanted: str) -> str:
    return f"No task has the id “{wanted}”. It may be done or changed: call list_tasks again."


async def read_capture(capture: Capture, scene: Scene, using: Dependencies) -> list[Harmless]:
    """Runs before the turn, since it may be slow. When in doubt, all of it is one note."""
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


def propose(turn: Turn, wish: Corrected | Instructed, author: str) -> tuple[Reply, Reply]:
    """The agent's receipt, and the question for the owner, which shows all that would be kept."""
    details = {_("Why"): wish.reason, _("Project"): wish.project}
    if isinstance(wish, Corrected):
        asks = _("Count this as a correction of yours? {wanted}").format(wanted=wish.text)
        details = {_("You said"): wish.said, _("It did"): wish.did, **details}
    else:
        asks = _("Make this a rule? {rule}").format(rule=wish.text)
    lines = [_("From {agent}:").format(agent=author), f"{RULE} {asks}"]
    lines += [f"{name}: {' '.join(value.split())}" for name, value in details.items() if value]
    accepting = AcceptTeaching(wish=wish, author=author, turn=turn.number)
    return (
        receipt(f"Proposed to the owner. It counts only once they press Accept: {wish.text}"),
        notice("\n".join(lines), button("Accept", accepting), button("Reject", Leave())),
    )


async def accept(turn: Turn, action: AcceptTeaching) -> list[Reply]:
    proposal = await turn.using.journal.of_turn(action.turn)
    if proposal and proposal.undone:
        return [answer(_("The agent has taken that back."))]
    if await is_accepted(turn, action.turn):
        return [answer(_("That has been dealt with."))]
    await Marks(turn.database).set(_mark(action.turn), str(turn.number))
    wish, names = action.wish, Rulebook(turn.vault).names
    # A comma would end the name in a rule's scope.
    project = wish.project and (names.project(wish.project) or slug(wish.project).replace("-", " "))
    if isinstance(wish, Corrected):
        correction = Correction(wish.said, wish.did, wish.text, action.author, wish.reason, project)
        turn.vault.summary = "Log a correction"
        steps = turn.ladder.weigh(log_correction(turn.vault, correction, turn.now))
    else:
        steps = [_state(turn, wish, project, action.author)]
    lone = _("Noted.") if steps else _("Noted. If it comes up again, I will make it a rule.")
    # It is for agents to follow, so that the bot may be unable to is not worth a remark.
    return tell_of(steps, turn.ladder, mind_reads_rules=True) or [receipt(lone)]


async def is_accepted(turn: Turn, proposal: int) -> bool:
    """By the turn that proposed it. After an Undo it can be accepted again."""
    tap = await Marks(turn.database).get(_mark(proposal))
    record = await turn.using.journal.of_turn(int(tap)) if tap else None
    return record is not None and not record.undone


def _complete(turn: Turn, wanted: str) -> Reply:
    if (task := task_with(turn.vault, wanted)) is None:
        return answer(no_such_task(wanted))
    return tick(turn, task.entry, task.entry, None)


async def _take_back(turn: Turn, number: int) -> Reply:
    record = await turn.using.journal.of_turn(number)
    if record and not (record.change.undoable or record.undone):  # it only proposed something
        if await is_accepted(turn, number):
            return answer("The owner has accepted that, so only they can take it back.")
        await turn.using.journal.mark_undone(number)
        return receipt("↩ The proposal is withdrawn.")
    reply = await undo(turn, Undo(turn=number))
    if reply.kind != "receipt" and reply.buttons:  # only the owner may undo it anyway
        return answer("That has been changed since, so it was left as it is.")
    return reply


async def _guess(text: str, scene: Scene, using: Dependencies) -> list[Harmless]:
    ruled = await understand(text, scene, using)
    things: list[Harmless] = [
        one.intent
        for one in ruled
        if isinstance(one.intent, Task | Item | Idea | Decision | Lesson) and one.intent.text
        if not one.barred_by
    ]
    return things if len(things) == len(ruled) and not text.startswith("/") else []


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
    """A task or item ends in the agent's name. Anything else starts with it, like a forward."""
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


def _mark(proposal: int) -> str:
    return f"accepted:{proposal}"


def _state(turn: Turn, wish: Instructed, project: str | None, author: str) -> Step:
    names = Rulebook(turn.vault).names
    given = read_instruction(wish.text, names)
    rule = replace(rule_saying(given.rule or wish.text, names), project=project or given.project)
    if turn.ladder.relations().same_as(rule) is None:  # else its reason may be the owner's own
        rule = replace(rule, reason=f"{wish.reason or given.reason or ''} ({author})".strip())
    said = f"{forwarder(author)}: {wish.text}"
    told = Correction(said, "", rule.text, INSTRUCTION, project=rule.project)
    step = turn.ladder.state(rule, log_correction(turn.vault, told, turn.now))
    if step.after and step.after.entry:
        turn.record("learned", step.after.entry, "")
    return step
