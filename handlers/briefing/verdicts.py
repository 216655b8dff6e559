"""What the owner makes of a nudge: a verdict by button, or an answer in words."""

import datetime as dt
from collections.abc import Sequence

from handlers.briefing.nudges import kind_words
from handlers.capture.notes import file
from handlers.conversation.buttons import Always, Judge, Nudged, Operation, entries_of
from handlers.conversation.reply import Reply, answer, button, receipt
from handlers.rules.news import tell_of
from handlers.turn import Turn
from handlers.wording.entries import short
from handlers.wording.language import _
from memory.log import log_done_on
from memory.rules import corrections as log
from memory.rules.corrections import Correction
from memory.rules.rule import rule_saying
from memory.rules.rulebook import Rulebook
from memory.state.raised import Raised
from memory.vault import layout
from mind.plan import (
    Note,
    Referring,
    Respond,
)
from mind.text.sentences import sentence


async def judge(turn: Turn, action: Judge) -> list[Reply]:
    nudge = action.nudge
    is_news = await Raised(turn.database).respond(nudge.key, action.verdict)
    if action.verdict == "answered":
        return [answer("👍")]
    if not is_news:
        return [answer(_("That has been dealt with."))]
    turn.vault.summary = "Log what was made of a nudge"
    if action.verdict == "stop":
        return [_stop(turn, nudge)]
    is_useful = action.verdict == "useful"
    wanted = f"{'Nudge' if is_useful else 'Never nudge'} me about {nudge.kind.value}"
    correction = Correction(action.verdict, f"nudged about {nudge.subject}", wanted, log.TAP)
    correction = log.log_correction(turn.vault, correction, turn.now)
    if told := tell_of(turn.ladder.weigh(correction), turn.ladder, turn.using.mind.reads_rules):
        return told
    if is_useful:
        return [receipt(_("Noted."))]
    always = button("Always", Always(correction=correction.id))
    return [receipt(_("Noted. I will leave that for a few days."), buttons=((always,),))]


async def note_answer(turn: Turn, plan: Sequence[Operation]) -> None:
    """Whatever is said in reply to a nudge, or done to its task, shows that it was of use."""
    for reply in (offer.reply for offer in turn.shown[:1]):
        targets = (e for one in plan if isinstance(one, Referring) for e in entries_of(one))
        is_answered = turn.scene.replied or any(entry in reply.about for entry in targets)
        if reply.nudge and is_answered and not any(isinstance(one, Judge) for one in plan):
            await Raised(turn.database).respond(reply.nudge.key, "answered")


async def respond(turn: Turn, answer_to: Respond) -> list[Reply]:
    """An answer such as "the baby was up" means little a week later without its question."""
    asked = (offer.reply.nudge for offer in turn.shown if offer.id == answer_to.offer)
    if (nudge := next(asked, None)) is None:
        return [await file(turn, Note(text=answer_to.said))]
    await Raised(turn.database).respond(nudge.key, "answered")
    if answer_to.has_done_it:
        day = turn.today - dt.timedelta(days=answer_to.days_ago)
        log_done_on(turn.vault, turn.now, day, layout.HEARTBEAT.removesuffix(".md"), nudge.subject)
    note = Note(text=f"{sentence(nudge.subject)}: {answer_to.text}", project=nudge.project)
    return [await file(turn, note)] if answer_to.text else []


def _stop(turn: Turn, nudge: Nudged) -> Reply:
    if nudge.check:
        if entry := turn.vault.locate(nudge.check):
            turn.vault.remove(entry)
        return receipt(_("I have stopped watching: {check}").format(check=short(nudge.check.text)))
    rule = rule_saying(f"Never nudge me about {nudge.kind.value}", Rulebook(turn.vault).names)
    told = Correction("stop these", f"nudged about {nudge.subject}", rule.text, log.INSTRUCTION)
    if wanting := turn.ladder.relating().contradicted_by(rule):
        turn.ladder.retire(wanting)
    rule = turn.ladder.state(rule, log.log_correction(turn.vault, told, turn.now)).after or rule
    text = _("No more nudges about {kind}. /rules can lift that.")
    return Reply(kind="receipt", text=text.format(kind=kind_words(nudge.kind)), rules=(rule.key,))
