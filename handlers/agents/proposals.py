"""Corrections and rules that an agent passes on. None counts until the owner accepts it."""

from dataclasses import replace

from handlers.capture.attachments.material import forwarder
from handlers.conversation.buttons import AcceptTeaching, Leave
from handlers.conversation.errands import Corrected, Instructed
from handlers.conversation.reply import Reply, answer, button, notice, receipt
from handlers.rules.news import tell_of
from handlers.turn import Turn
from handlers.wording.entries import RULE
from handlers.wording.language import _
from memory.rules.corrections import INSTRUCTION, Correction, log_correction
from memory.rules.ladder import Step
from memory.rules.rule import rule_saying
from memory.rules.rulebook import Rulebook
from memory.state.marks import Marks
from memory.vault.markdown.text import slug
from mind.rules.instructions import read_instruction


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


def _mark(proposal: int) -> str:
    return f"accepted:{proposal}"


def _state(turn: Turn, wish: Instructed, project: str | None, author: str) -> Step:
    names = Rulebook(turn.vault).names
    given = read_instruction(wish.text, names)
    rule = replace(rule_saying(given.rule or wish.text, names), project=project or given.project)
    if turn.ladder.relating().same_as(rule) is None:  # else its reason may be the owner's own
        rule = replace(rule, reason=f"{wish.reason or given.reason or ''} ({author})".strip())
    said = f"{forwarder(author)}: {wish.text}"
    told = Correction(said, "", rule.text, INSTRUCTION, project=rule.project)
    step = turn.ladder.state(rule, log_correction(turn.vault, told, turn.now))
    if step.after and step.after.entry:
        turn.record("learned", step.after.entry, "")
    return step
