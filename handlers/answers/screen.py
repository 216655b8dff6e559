""" "What was I doing yesterday at 3", from what Screenpipe saw."""

import datetime as dt

from handlers.answers.agenda import meeting_line, stale_lines
from handlers.conversation.reply import Reply, answer, menu
from handlers.turn import Turn
from handlers.wording.dates import due_words
from handlers.wording.entries import short
from handlers.wording.language import _
from heartbeat.agenda import meetings_on
from heartbeat.senses.screen import length_of, summary_of
from memory.state.sensed import Activity, Sensed
from mind.plan import Screen
from mind.times.when import Due

_AROUND = dt.timedelta(minutes=15)


async def what_was_i_doing(turn: Turn, question: Screen) -> Reply:
    day = turn.today - dt.timedelta(days=question.days_ago)
    moment = Due(day=day, time=None if question.hour is None else dt.time(question.hour))
    start, end = moment.start, moment.start + dt.timedelta(days=1)
    if question.hour is not None:
        start, end = start - _AROUND, start + 3 * _AROUND
    first, last = (turn.owner.instant(wall, turn.sent_at) for wall in (start, end))
    summary = summary_of(await Sensed(turn.database).between(Activity, first, last), first, last)
    situation = await turn.look(day, day)
    meetings = (m for m in meetings_on(situation, day) if m.start < end and m.end > start)
    lines = [f"🗓 {meeting_line(meeting, day)}" for meeting in meetings if meeting.start < turn.now]
    lines += [f"{app} · {length_of(minutes)}" for app, minutes in summary.minutes]
    for label, names in ((_("Documents"), summary.documents), (_("People"), summary.people)):
        lines += [f"{label}: {short(', '.join(names), 300)}"] if names else []
    lines += [f"“{short(excerpt)}”" for excerpt in summary.excerpts[:1]]
    said = [one for one in situation.said if start <= one.at < min(end, turn.now.replace(second=0))]
    lines += [f"{one.at:%H:%M} “{short(one.text, 80)}”" for one in said[-3:] if "?" not in one.text]
    health = [one for one in await turn.using.senses.health() if one.name == "screenpipe"]
    stale = stale_lines(health, turn.today)
    if not lines:
        return answer("\n".join([_("I checked and found nothing."), *stale]))
    return menu(due_words(moment, turn.today), lines + stale)
