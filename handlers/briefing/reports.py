"""Setting up a standing report, and wording one."""

import datetime as dt

from handlers.answers.lists import listing
from handlers.conversation.reply import Reply, answer, button, receipt
from handlers.dependencies import Dependencies
from handlers.policy import unreadable_period
from handlers.turn import Turn
from handlers.wording.dates import due_words, repeat_words
from handlers.wording.language import _
from heartbeat.hours import read_hours
from heartbeat.reports import REPORTS, StandingReport
from memory.vault import layout
from memory.vault.markdown.text import short
from mind.plan import Ask, Report, Task
from mind.times.periods import QueryError
from mind.times.when import Due


def add_report(turn: Turn, wanted: Report) -> Reply:
    """What could never come is refused, with a reminder as the next best thing."""
    when, query = wanted.when, wanted.query
    if query is None or query.steps_of or not (when and when.due and when.repeat):
        text = _(
            "I can't send that by myself. A report needs a repeat, and something in your notes."
        )
        return answer(text, button("Add as task", Task(text=wanted.text or wanted.said, when=when)))
    try:
        turn.finder.span_of(query)
    except QueryError as error:
        return unreadable_period(error)
    time = read_hours(turn.vault).morning if when.due.time is None else when.due.time
    first, title = dt.datetime.combine(when.due.day, time), short(wanted.text, 80) or _("Report")
    report = StandingReport(title, when.repeat, first, query)
    turn.vault.start(layout.HEARTBEAT, "# When to speak")
    entry = turn.vault.add_once(layout.HEARTBEAT, report.line, section=REPORTS)
    turn.vault.summary = turn.vault.summary or f"Change {layout.HEARTBEAT}"
    coming = due_words(Due.at(report.after(turn.now) or first), turn.today)
    parts = (f"📊 {title}", repeat_words(when.repeat), _("next {when}").format(when=coming))
    return receipt(" · ".join(parts), entry)


async def word_report(report: StandingReport, now: dt.datetime, using: Dependencies) -> Reply:
    reply = await listing(Ask(query=report.query), using.finder(now), using)
    return reply.model_copy(
        update={
            "kind": "briefing",
            "title": report.title,
            "text": "\n".join(filter(None, (reply.title, reply.text))),
            "why": _("You asked for this report. It is a line of HEARTBEAT.md."),
        }
    )
