"""An agent's turn. What only an agent reads is in English."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from handlers.agents.captures import Harmless, file_captured
from handlers.agents.proposals import is_accepted, propose
from handlers.capture.attachments.material import forwarder
from handlers.conversation.buttons import Undo
from handlers.conversation.errands import BY_AN_AGENT, AgentCall, Capture, Complete, TakeBack
from handlers.conversation.reply import Reply, answer, receipt
from handlers.tasks.ticks import tick
from handlers.turn import Turn
from handlers.undo import undo
from memory.log import log_words
from memory.tasks.lookup import every_task
from memory.tasks.task import Task
from memory.vault.folder import Vault


@dataclass(frozen=True)
class Done:
    replies: Sequence[Reply]  # any but a receipt is a refusal
    for_the_owner: Sequence[Reply] = ()


async def run_errand(turn: Turn, errand: AgentCall, captured: Sequence[Harmless]) -> Done:
    match wish := errand.wish:
        case Capture():
            done = Done(await file_captured(turn, captured, errand.author))
        case Complete():
            done = Done([_complete(turn, wish.task)])
        case TakeBack():
            done = Done([await _take_back(turn, wish.turn)])
        case _:
            reply, question = propose(turn, wish, errand.author)
            done = Done([reply], [question])
    turn.vault.summary = BY_AN_AGENT + (turn.vault.summary or "Log a message")
    return done


def log_errand(turn: Turn, errand: AgentCall) -> None:
    """Even one without words has a line, or the deeds under it would pass for the owner's."""
    wish = errand.wish
    label = "" if isinstance(wish, Capture) else f"({wish.type})"
    words = "" if isinstance(wish, Complete | TakeBack) else wish.text
    log_words(turn.vault, turn.now, f"{label} {words}", forwarder(errand.author))


def id_of(task: Task) -> str:
    """A repeat's id names its turn too, so that ticking twice does not skip the next one."""
    entry = task.entry
    own = entry.id or hashlib.sha256(f"{entry.path} {entry.body}".encode()).hexdigest()[:8]
    return f"{own}@{task.due}" if task.repeat and task.due else own


def task_with(vault: Vault, wanted: str) -> Task | None:
    """Also by the block id alone, as it stands in the note."""
    tasks = sorted(every_task(vault), key=lambda task: not task.is_open)
    return next((task for task in tasks if wanted in (id_of(task), task.entry.id)), None)


def no_such_task(wanted: str) -> str:
    return f"No task has the id “{wanted}”. It may be done or changed: call list_tasks again."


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
