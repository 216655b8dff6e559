"""The message that reports each pass."""

import datetime as dt
from collections.abc import Sequence

from handlers.conversation.buttons import Open, Operation, Review, Settle, on
from handlers.conversation.reply import Button, Reply, answer, button
from handlers.proposals.cards import card
from handlers.wording.dates import day_words
from handlers.wording.entries import and_more, describe_task, place_of, short
from handlers.wording.language import _, ngettext
from handlers.wording.patterns import rhythm_words
from memory.cycles.daily import Daily
from memory.cycles.patterns import Pattern
from memory.cycles.reflect import DECISION, LESSON, THREAD, Reflection
from memory.cycles.reviews import Month, Week
from memory.proposals import docket
from memory.proposals.proposal import Check, Evidence, Proposal
from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry
from mind.plan import Change, Remove

_LINES = 4  # of each part of a review


def word_reflection(reflection: Reflection) -> Reply:
    logged = reflection.logged
    counts = (
        logged[DECISION] and ngettext("1 decision", "{count} decisions", logged[DECISION]),
        logged[LESSON] and ngettext("1 lesson", "{count} lessons", logged[LESSON]),
        logged[THREAD] and ngettext("1 open thread", "{count} open threads", logged[THREAD]),
    )
    things, observed = ", ".join(str(count) for count in counts if count), reflection.observed
    lines = (
        things and _("In the day's log: {things}.").format(things=things),
        observed
        and ngettext(
            "Counted 1 thing that may recur.", "Counted {count} things that may recur.", observed
        ),
    )
    return answer(_joined(lines) or _("Nothing new to reflect on."))


def word_daily(vault: Vault, daily: Daily, today: dt.date, *, has_changed: bool) -> Reply:
    days = [
        day_words(day, today) for day in dict.fromkeys(daily.summed_up[:1] + daily.summed_up[-1:])
    ]
    logs = daily.logs_archived
    lines = (
        days and _("Summed up: {days}.").format(days=" – ".join(days)),
        daily.concepts and _("New concepts: {names}.").format(names=_names(vault, daily.concepts)),
        daily.revived
        and _("Back from the archive: {names}.").format(names=_names(vault, daily.revived)),
        logs and ngettext("Archived 1 old log.", "Archived {count} old logs.", logs),
        has_changed and _("The indexes and AGENTS.md are up to date."),
    )
    return _with_proposals(vault, answer(_joined(lines) or _("Nothing new to sum up.")))


def word_week(vault: Vault, week: Week, rhythms: Sequence[Pattern], today: dt.date) -> Reply:
    done = list(dict.fromkeys(text for _day, text in reversed(week.done)))
    parts = {
        _("Done ({count})").format(count=len(week.done)): [f"☑ {short(text, 80)}" for text in done],
        _("Slipping"): [describe_task(task, today) for task in week.slipping],
        _("Waiting"): [f"☐ {short(task.text, 80)}" for task in week.waiting],
        _("Decided"): [f"⚖ {short(entry.text, 100)}" for entry in week.decided],
        _("Next week's focus"): [describe_task(task, today) for task in week.focus],
        _("Patterns"): [rhythm_words(rhythm) for rhythm in rhythms],
        _("Ideas to advance or drop"): [f"💡 {short(entry.text, 80)}" for entry in week.ideas],
        _("Unused lately, and soon archived (still searchable)"): [
            ", ".join(n.title for n in week.unused[:_LINES])
        ]
        * bool(week.unused),
    }
    blocks = [
        "\n".join([title, *lines[:_LINES], *and_more(len(lines) - _LINES)])
        for title, lines in parts.items()
        if lines
    ]
    reply = Reply(
        kind="answer",
        title=_("Week to {day}").format(day=day_words(week.last, today)),
        text="\n\n".join(filter(None, [week.prose, *blocks]))
        or _("A quiet week: nothing done, late or decided."),
        buttons=tuple(map(_idea_buttons, week.ideas)),
        file=week.chart,
        why=_("The weekly review. Its time is in HEARTBEAT.md, and it is kept in {path}.").format(
            path=week.path
        ),
    )
    return _with_proposals(vault, reply)


def word_month(vault: Vault, month: Month) -> Reply:
    archived, cleared = [note.path for note in month.archived], month.cleared
    lines = (
        month.prose,
        month.path and _("The month is in {path}.").format(path=month.path),
        archived
        and _("Archived, and still searchable: {names}.").format(names=_names(vault, archived)),
        month.generals and _("New concepts: {names}.").format(names=_names(vault, month.generals)),
        cleared
        and ngettext("Cleared 1 old observation.", "Cleared {count} old observations.", cleared),
    )
    opening = [button("Open", Open(path=month.path))] if month.path else []
    return _with_proposals(vault, answer(_joined(lines) or _("Nothing new to sum up."), *opening))


def word_findings(vault: Vault, found: Sequence[Proposal], today: dt.date) -> Reply:
    if not found:
        return _with_proposals(vault, answer(_("I checked, and have nothing to propose.")))
    waiting = docket.awaiting(vault)
    first = next((at for at, one in enumerate(waiting) if one.key == found[0].key), None)
    return (
        answer(_("No proposals are waiting."))
        if first is None
        else card(vault, today, waiting, first)
    )


def _with_proposals(vault: Vault, reply: Reply) -> Reply:
    if not (count := len(docket.awaiting(vault))):
        return reply
    waiting = ngettext("1 proposal is waiting.", "{count} proposals are waiting.", count)
    gap = "\n\n" if reply.title else "\n"
    row = (button("Review", Review()),)
    return reply.model_copy(
        update={"text": f"{reply.text}{gap}{waiting}", "buttons": (*reply.buttons, row)}
    )


def _idea_buttons(idea: Entry) -> tuple[Button, ...]:
    name = short(idea.text, 18)
    is_a_line = idea.path == layout.SCRATCHPAD
    advance = on(Change(status="developing" if is_a_line else "ready"), (idea,))
    drop: Operation = on(Remove(), (idea,))
    if not is_a_line:  # a whole note is put away, and not deleted
        archiving = Proposal(
            check=Check.ABANDONED,
            action="archive",
            path=idea.path,
            confidence="high",
            evidence=(Evidence.of(idea),),
        )
        drop = Settle(proposal=archiving, verdict="accept", goes_on=False)
    return (
        Button(label=_("Advance: {idea}").format(idea=name), action=advance),
        Button(label=_("Drop: {idea}").format(idea=name), action=drop),
    )


def _names(vault: Vault, paths: Sequence[str]) -> str:
    names = [place_of(vault, path) for path in paths[:8]]
    return ", ".join(names + ["…"] * (len(paths) > len(names)))


def _joined(lines: Sequence[object]) -> str:
    return "\n".join(str(line) for line in lines if line)
