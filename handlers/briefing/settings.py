"""Changing HEARTBEAT.md by chat: times, /quiet, checks and standing reports."""

import datetime as dt

from handlers.answers.lists import listing
from handlers.briefing.briefing import word_briefing
from handlers.conversation.buttons import Brief
from handlers.conversation.reply import Reply, answer, button, receipt
from handlers.dependencies import Dependencies
from handlers.onboarding import language_remarks, set_language
from handlers.policy import unreadable_period
from handlers.turn import Turn
from handlers.wording.dates import due_words, repeat_words
from handlers.wording.language import _, later, speaking
from heartbeat import hours
from heartbeat.briefing import compose
from heartbeat.hours import REPORTS, StandingReport, read_hours, set_hours
from memory.rules.rule import rule_saying
from memory.rules.rulebook import Rulebook, save
from memory.state.raised import Raised
from memory.vault import layout
from memory.vault.markdown.text import escape_line, short
from mind.plan import Ask, Report, Setting, Task, Watch
from mind.rules.checks import read_check
from mind.text.sentences import sentence
from mind.text.words import gist
from mind.times.periods import QueryError, end_of
from mind.times.timetable import Span, Timetable, read_clock, read_times
from mind.times.when import Due

_LONGEST_QUIET = dt.timedelta(days=366)


async def brief_now(turn: Turn, _action: Brief) -> Reply:
    situation, raised = await turn.look(), Raised(turn.database)
    briefing = await compose(situation, raised)
    await raised.record("briefing", "asked for", briefing.keys, turn.now)
    return word_briefing(briefing, situation, await turn.using.senses.health())


def set_up(turn: Turn, setting: Setting) -> Reply:
    value = setting.text.strip()
    if setting.name == "language":
        return _speak(turn, setting)
    turn.vault.summary = turn.vault.summary or f"Change {layout.HEARTBEAT}"
    if setting.name == "quiet":
        return _quiet(turn, value)
    if setting.name == "nudges a day":
        return _set(
            turn, later("Nudges a day"), value if value.isdecimal() and len(value) < 3 else None
        )
    if setting.name == "quiet hours":
        return _set(turn, later("Quiet hours"), _quiet_hours(value, read_hours(turn.vault).quiet))
    return _retime(turn, setting.name.capitalize(), value)


def _set(turn: Turn, name: str, value: str | None) -> Reply:
    if value is None:
        return _unreadable(_(name))
    set_hours(turn.vault, name, value)
    return receipt(f"🔔 {_(name)}: {value}")


def _unreadable(name: str) -> Reply:
    return answer(_("{name} is as it was: I could not tell what it should be.").format(name=name))


def _quiet_hours(value: str, old: Span) -> str | None:
    """An end that is left out stays as it is."""
    first, dash, last = value.partition("-")
    ends = [
        read_clock(new) if new.strip() else end
        for new, end in ((first, old.first), (last, old.last))
    ]
    return f"{ends[0]:%H:%M}-{ends[1]:%H:%M}" if dash and None not in ends else None


def _speak(turn: Turn, setting: Setting) -> Reply:
    """The rule is for a model, which would else answer in the language of each message."""
    if refusal := set_language(turn, setting.text):
        return refusal
    book, opening = Rulebook(turn.vault), "Always answer in "
    for old in (rule for rule in book.rules if rule.text.startswith(opening)):
        turn.ladder.retire(old)
    save(turn.vault, rule_saying(opening + short(setting.text, 30), book.names), turn.today)
    with speaking(turn.owner.locale):
        return receipt("\n".join([f"🌍 {short(setting.text, 30)}", *language_remarks(turn)]))


def _quiet(turn: Turn, span: str) -> Reply:
    if span.lower() in ("off", "no", "stop", "end"):
        set_hours(turn.vault, hours.QUIET_UNTIL, None)
        return receipt(_("🔔 I will speak up again when there is reason to."))
    until = end_of(span, turn.scene.now, day_first=turn.scene.day_first)
    if until is None or until - turn.now > _LONGEST_QUIET:
        return answer(_("For how long? Try /quiet 3h, /quiet until monday, or /quiet off."))
    set_hours(turn.vault, hours.QUIET_UNTIL, f"{until:%Y-%m-%d %H:%M}")
    when = Due.at(until) if until.time() != dt.time.min else Due(day=until.date())
    text = _("🔕 No nudges or briefings until {when}. Your reminders still come.")
    return receipt(text.format(when=due_words(when, turn.today)))


def _retime(turn: Turn, report: str, value: str) -> Reply:
    present = read_hours(turn.vault)
    name, old, usual = {
        "Briefing": (_("Briefing"), present.briefing, hours.USUAL_BRIEFING),
        "Wrap-up": (_("Wrap-up"), present.wrap_up, hours.USUAL_WRAP_UP),
        "Weekly review": (_("Weekly review"), present.review, hours.USUAL_REVIEW),
    }[report]
    if value.lower() == "on":
        new = old if any(old.times) else usual
    elif (times := read_times(value)) is None:
        return _unreadable(name)
    elif report == "Weekly review":
        new = hours.once_a_week(times)
    else:
        # "At 7 on weekdays" is the whole timetable, unless it adds to one that differs by day.
        starts_afresh = len(set(old.times)) == 1 and any(times.values())
        new = (Timetable() if starts_afresh else old).changed(times)
    set_hours(turn.vault, report, hours.timetable_line(report, new))
    line = f"🔔 {name}: {new}"
    coming = new.after(turn.now)
    upcoming = _("next {when}").format(when=due_words(Due.at(coming), turn.today)) if coming else ""
    return receipt(" · ".join(filter(None, (line, upcoming))))


def watch(turn: Turn, wanted: Watch) -> Reply:
    """In the owner's words, unless only a model's plainer ones let code see to it."""
    is_plainer = read_check(wanted.text) is None and read_check(wanted.plainly) is not None
    check = sentence(wanted.plainly if is_plainer else wanted.text)
    turn.vault.summary = turn.vault.summary or f"Change {layout.HEARTBEAT}"
    known = (entry for entry in read_hours(turn.vault).checks if gist(entry.text) == gist(check))
    turn.vault.start(layout.HEARTBEAT, "# When to speak")
    body = f"{turn.today} {escape_line(check)}"
    entry = next(known, None) or turn.vault.add(layout.HEARTBEAT, body, section=hours.CHECKS)
    lines = [_("👀 Watching: {check}").format(check=short(entry.text))]
    if read_check(check) is None and not turn.using.mind.reads_rules:
        lines.append(_("I can't follow this one without a language model. It is kept for one."))
    return receipt("\n".join(lines), entry)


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
