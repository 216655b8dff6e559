"""Corrections and rules that an agent passes on. The owner is told what they did to the rules."""

from dataclasses import replace

from handlers.conversation.actions import Undo
from handlers.conversation.errands import Corrected, Instructed
from handlers.conversation.reply import Reply, button, receipt
from handlers.conversation.turn import Turn
from handlers.learning.telling import tell_of
from handlers.receiving.material import forwarder
from handlers.wording.language import _
from memory.learning.corrections import INSTRUCTION, Correction, log_correction
from memory.learning.ladder import Step
from memory.learning.rule import rule_saying
from memory.learning.rulebook import Rulebook
from memory.vault.markdown.text import slug
from mind.rules.reading import read_instruction


def teach(turn: Turn, wish: Corrected | Instructed, author: str) -> tuple[Reply, list[Reply]]:
    """The agent's receipt, and the owner's notices."""
    names = Rulebook(turn.vault).names
    # A comma would end the name in a rule's scope.
    project = wish.project and (names.project(wish.project) or slug(wish.project).replace("-", " "))
    if isinstance(wish, Corrected):
        correction = Correction(wish.said, wish.did, wish.text, author, wish.reason, project)
        correction = log_correction(turn.vault, correction, turn.now)
        turn.vault.summary = "Log a correction"
        steps = turn.ladder.weigh(correction)
    else:
        correction, step = _state(turn, wish, project, author)
        steps = [step]
    # It is for agents to follow, so that the bot may be unable to is not worth a remark.
    news = tell_of(steps, turn.ladder, mind_reads_rules=True)
    lone = _("Noted.") if steps else _("Noted. If it comes up again, I will make it a rule.")
    text = "\n".join(one.text for one in news if one.kind == "receipt") or lone
    rules = (step.after.entry for step in steps if step.after)
    entries = filter(None, (*rules, correction.entry))
    return receipt(text, *entries), [_for_the_owner(turn, one, author) for one in news]


def _state(
    turn: Turn, wish: Instructed, project: str | None, author: str
) -> tuple[Correction, Step]:
    names = Rulebook(turn.vault).names
    given = read_instruction(wish.text, names)
    rule = replace(rule_saying(given.rule or wish.text, names), project=project or given.project)
    if turn.ladder.relating().same_as(rule) is None:  # else its reason may be the owner's own
        rule = replace(rule, reason=f"{wish.reason or given.reason or ''} ({author})".strip())
    said = f"{forwarder(author)}: {wish.text}"
    told = Correction(said, "", rule.text, INSTRUCTION, project=rule.project)
    told = log_correction(turn.vault, told, turn.now)
    step = turn.ladder.state(rule, told)
    if step.after and step.after.entry:
        turn.record("learned", step.after.entry, "")
    return told, step


def _for_the_owner(turn: Turn, news: Reply, author: str) -> Reply:
    text = _("From {agent}:").format(agent=author) + f"\n{news.text}"
    buttons = (*news.buttons, (button("Undo", Undo(turn=turn.number)),))
    return news.model_copy(update={"kind": "notice", "text": text, "buttons": buttons})
