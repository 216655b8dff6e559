"""The wording of a nudge, and the owner's answer to it."""

import datetime as dt
from collections.abc import Sequence

from handlers.capture.notes import file
from handlers.conversation.buttons import Always, Judge, Nudged, Operation, entries_of, on
from handlers.conversation.reply import Button, Reply, answer, button, receipt
from handlers.mail.cards import draft_button
from handlers.rules.news import tell_of
from handlers.turn import Turn
from handlers.wording.dates import day_words, due_words
from handlers.wording.entries import short, text_of
from handlers.wording.language import _, later
from handlers.wording.patterns import cause_words, evidence_words, rhythm_question, rhythm_words
from heartbeat.nudges.beat import Silence
from heartbeat.nudges.candidate import Candidate, Fact, Kind
from heartbeat.nudges.gate import Reason
from memory.log import log_done_on
from memory.rules import corrections as log
from memory.rules.corrections import Correction
from memory.rules.rule import rule_saying
from memory.rules.rulebook import Rulebook
from memory.state.raised import Raised
from memory.tasks.task import WAITING, read_task
from memory.vault import layout
from mind.plan import (
    Ask,
    Change,
    Done,
    Note,
    Respond,
    Targeted,
    Task,
)
from mind.query import Query
from mind.text.sentences import sentence
from mind.times.when import Due, When

_FORMS = {
    "promise": later("{meeting} is at {time}. On {day} you promised: {task}. Is it done?"),
    "waiting": later("{meeting} is at {time}. Open since {day}: {task}. Worth asking then?"),
    "early": later("Tomorrow starts early: {meeting} at {time}. Is your alarm set?"),
    "project": later(
        "{project} is due {day}, and nothing has happened on it for {days} days. "
        "What is the next step?"
    ),
    "task": later("“{task}” is due {day}, and untouched for {days} days. Is that still realistic?"),
    "check-lapse": later("You asked: “{check}”. The last time was {day}, {days} days ago."),
    "check-never": later("You asked: “{check}”. I have heard of none since {day}."),
    "check-limit": later("You asked: “{check}”. It was {amount} on {day}."),
    "pattern-ahead": later("{meeting} is at {time}. {pattern} {question}"),
    "pattern-packed": later("Today is packed with meetings. {pattern} Is there one to drop?"),
    "pattern-today": later("You have noted {cause} today. {pattern} {question}"),
    "pattern-weekday": later("It is {cause}. {pattern} {question}"),
    "anomaly": later(
        "{name} was {amount} on {day}, against your usual {usual}. Anything behind it?"
    ),
    "lapse": later(
        "No “{habit}” since {day}, after {times} times from {first} on. Put one down for today?"
    ),
    "mood": later("You have said “{words}” on {days} of the last seven days. What is behind it?"),
    "plans": later(
        "Of {planned} tasks planned for the past week, {done} got done. Go through the late ones?"
    ),
    "uncommitted": later(
        "{hours} hours in {app} today with no commit; the last was in {repository} on {day}. "
        "Worth saving your work?"
    ),
    "thread": later("“{task}” has been open for {days} days with no news. Is it settled?"),
    "question": later("Still open since {day}: “{text}”. Have you decided?"),
    "revisit": later("On {day} you decided “{text}”. Revisit if: {condition}. Does it still hold?"),
    "revisit-sign": later(
        "You said “{said}”. On {day} you decided “{text}”, and to revisit if {condition}. "
        "Time to look again?"
    ),
}
_KINDS = {
    Kind.MEETING: later("meetings with open threads"),
    Kind.EARLY_START: later("early starts"),
    Kind.DEADLINE: later("deadlines"),
    Kind.CHECK: later("your checks"),
    Kind.RHYTHM: later("personal patterns"),
    Kind.ANOMALY: later("unusual measurements"),
    Kind.LAPSE: later("lapsed habits"),
    Kind.MOOD: later("moods"),
    Kind.PLANS: later("unfinished plans"),
    Kind.UNCOMMITTED: later("uncommitted work"),
    Kind.THREAD: later("open threads"),
    Kind.QUESTION: later("open questions"),
    Kind.REVISIT: later("decisions to revisit"),
}
_REASONS = {
    Reason.NOTHING: later("there was nothing worth saying"),
    Reason.HUSHED: later("you had asked for quiet"),
    Reason.QUIET_HOURS: later("it was your quiet hours"),
    Reason.OWNERS_HOURS: later("USER.md says not to disturb you then"),
    Reason.MEETING: later("you were in a meeting"),
    Reason.DEEP_WORK: later("you were deep in work"),
    Reason.BUDGET: later("the day's nudges were used up"),
    Reason.TOO_SOON: later("I had spoken within the hour"),
    Reason.MUTED: later("you have muted it"),
    Reason.STALE: later("the measurement was over two hours old"),
    Reason.DISCUSSED: later("you had just spoken of it"),
    Reason.BRIEFED: later("it had been in a briefing"),
    Reason.NUDGED: later("I had already said it"),
    Reason.IGNORED: later("you have passed over the last ones like it"),
}


def word_nudge(candidate: Candidate, today: dt.date) -> Reply:
    facts = {name: _worded(fact, today) for name, fact in candidate.facts.items()}
    is_judged = candidate.form == "check-judged"
    nudged = Nudged(
        kind=candidate.kind,
        key=candidate.key,
        subject=short(candidate.subject, 80),
        project=candidate.project,
        check=candidate.evidence[0] if candidate.kind is Kind.CHECK else None,
    )
    verdicts = (
        button("Useful", Judge(nudge=nudged, verdict="useful")),
        button("Not now", Judge(nudge=nudged, verdict="not now")),
        button("Stop these", Judge(nudge=nudged, verdict="stop")),
    )
    about = tuple(filter(None, [candidate.about]))
    evidence = [f"• “{short(text_of(one), 80)}” · {one.path}" for one in candidate.evidence[:6]]
    if pattern := candidate.pattern:
        facts |= {
            "pattern": rhythm_words(pattern),
            "cause": cause_words(pattern.cause),
            "question": rhythm_question(pattern),
        }
        evidence = [
            f"{facts['pattern']} · {layout.PERSONAL_PATTERNS}",
            *evidence_words(pattern, today),
        ]
    why = [_("I watch for {kind}.").format(kind=kind_words(candidate.kind)), *evidence]
    is_a_task = any(map(read_task, about))
    return Reply(
        kind="nudge",
        text=str(candidate.facts["prose"])
        if is_judged
        else _(_FORMS[candidate.form]).format(**facts),
        buttons=tuple(filter(None, (_own_moves(candidate, today), verdicts))),
        about=about,
        asks=on(Change(when=When()), about) if is_a_task else None,
        nudge=nudged,
        why="\n".join([*why, str(candidate.facts["cited"])] if is_judged else why),
    )


def kind_words(kind: Kind) -> str:
    return _(_KINDS[kind])


def word_silence(silence: Silence, today: dt.date) -> str:
    text = _("I last kept silent {when}: {reason}.")
    if silence.held_back:
        text = _("I last kept silent {when}, on {kind}: {reason}.")
    kind = kind_words(silence.held_back) if silence.held_back else ""
    when = due_words(Due.at(silence.at), today)
    return text.format(when=when, kind=kind, reason=_(_REASONS[silence.reason]))


def _own_moves(candidate: Candidate, today: dt.date) -> tuple[Button, ...]:
    """ "Yes" presses the one that the nudge's question asks about."""
    action: Operation
    if candidate.about and (task := read_task(candidate.about)):
        action = on(Done(), (candidate.about,))
        done = button("Done", action, yes=candidate.form in ("promise", "thread"))
        return (done, draft_button(task)) if WAITING in task.tags else (done,)
    if candidate.kind is Kind.LAPSE:
        text = candidate.subject[:1].upper() + candidate.subject[1:]
        action = Task(text=text, when=When(due=Due(day=today)))
        return (button("Add as task", action, yes=True),)
    if candidate.kind is Kind.PLANS:
        return (button("Show them", Ask(query=Query(kinds=("task",), status="overdue")), yes=True),)
    return ()


def _worded(fact: Fact, today: dt.date) -> str:
    if isinstance(fact, dt.date):
        return day_words(fact, today)
    return f"{fact:%H:%M}" if isinstance(fact, dt.time) else short(str(fact), 90).rstrip(".?")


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
        targets = (e for one in plan if isinstance(one, Targeted) for e in entries_of(one))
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
    if wanting := turn.ladder.relations().contradicted_by(rule):
        turn.ladder.retire(wanting)
    rule = turn.ladder.state(rule, log.log_correction(turn.vault, told, turn.now)).after or rule
    text = _("No more nudges about {kind}. /rules can lift that.")
    return Reply(kind="receipt", text=text.format(kind=kind_words(nudge.kind)), rules=(rule.key,))
