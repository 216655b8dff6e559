"""How things stand: what is stored and learned, what is waiting, and what has been spent."""

import datetime as dt

from handlers.conversation.buttons import Review
from handlers.conversation.reply import Reply, button
from handlers.wording.dates import due_words
from handlers.wording.language import _
from heartbeat.senses.sense import Health
from mind.plan import Ask
from mind.query import Query
from mind.times.when import Due
from mind.value import Value


class Status(Value):
    """Its fields are those of `jotkeep status --json`, in order."""

    mind: str
    senses: tuple[Health, ...]
    notes: int
    archived_notes: int
    people: int
    projects: int
    open_tasks: int
    list_items: int
    rules: int
    corrections: int
    observations: int
    skills: int
    next_reminder: dt.datetime | None  # on the wall clock
    drafts_waiting: int
    proposals_waiting: int
    messages_waiting: int
    messages_parked: int
    replies_waiting: int
    commits_waiting: int
    model_calls_today: int
    tokens_today: int
    tokens_in_30_days: int
    daily_tokens: int


def word_status(status: Status, today: dt.date) -> Reply:
    def counted(heading: str, counts: dict[str, int]) -> str:
        parts = [f"{name} {count:,}" for name, count in counts.items() if count]
        return f"{heading}: {' · '.join(parts) or _('nothing')}"

    def when(moment: dt.datetime) -> str:
        return due_words(Due.at(moment), today)

    stored = {
        _("notes"): status.notes,
        _("archived"): status.archived_notes,
        _("people"): status.people,
        _("projects"): status.projects,
        _("open tasks"): status.open_tasks,
        _("list items"): status.list_items,
    }
    learned = {
        _("rules"): status.rules,
        _("corrections"): status.corrections,
        _("observations"): status.observations,
        _("skills"): status.skills,
    }
    waiting = {
        _("drafts"): status.drafts_waiting,
        _("proposals"): status.proposals_waiting,
        _("messages"): status.messages_waiting - 1,  # this very one is still among them
        _("parked messages"): status.messages_parked,
        _("commits"): status.commits_waiting,
    }
    lines = [
        counted(_("Stored"), stored),
        counted(_("Learned"), learned),
        counted(_("Waiting"), waiting),
    ]
    if status.next_reminder:
        lines.append(_("Next reminder: {when}").format(when=when(status.next_reminder)))
    for sense in status.senses:
        synced = (
            _("read {when}").format(when=when(sense.synced)) if sense.synced else _("not read yet")
        )
        lines.append(
            " · ".join(filter(None, (f"{sense.name.capitalize()}: {synced}", sense.problem)))
        )
    spent = _("{mind}: {today:,} of {cap:,} tokens today, {month:,} in 30 days")
    if status.mind == "embedded" and not status.tokens_in_30_days:
        spent = _("No model, so no tokens spent.")
    tokens = {"today": status.tokens_today, "month": status.tokens_in_30_days}
    lines.append(spent.format(mind=status.mind, cap=status.daily_tokens, **tokens))
    buttons = [button("Review", Review())] * bool(status.proposals_waiting)
    buttons += [button("Drafts", Ask(query=Query(kinds=("draft",))))] * bool(status.drafts_waiting)
    return Reply(kind="answer", text="\n".join(lines), buttons=(tuple(buttons),) if buttons else ())
