"""A proposal as a card: before, after, and the evidence."""

import datetime as dt
from collections.abc import Sequence

from handlers.conversation.buttons import AcceptFixes, Review, Settle
from handlers.conversation.reply import Button, Reply, answer, button
from handlers.wording.dates import day_words
from handlers.wording.entries import place_of, short
from handlers.wording.language import _, later, ngettext
from memory.cycles.archive import stamp_line
from memory.log import without_speaker
from memory.proposals import docket
from memory.proposals.proposal import CALENDAR, Check, Evidence, Proposal
from memory.rules.rule import sentence_in
from memory.tasks.task import read_task
from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import LINK, plain, unescape

TITLES = {
    Check.STATUS_DRIFT: later("This seems to have moved on"),
    Check.CONTRADICTION: later("Something newer says otherwise"),
    Check.OLD_DETAIL: later("This detail seems to be old"),
    Check.PASSED_DATE: later("This date has passed"),
    Check.STALE_NEXT_STEP: later("An old next step"),
    Check.CONFLICTING_RULES: later("Two rules contradict each other"),
    Check.DUPLICATE: later("This is there twice"),
    Check.RELATIVE_DATE: later("A date that will lose its meaning"),
    Check.MISFILED: later("This seems to be in the wrong place"),
    Check.INDEX_ONLY_FACT: later("A fact that only an index holds"),
    Check.OVER_BUDGET: later("This file needs trimming"),
    Check.HALF_ARCHIVED: later("Only half archived"),
    Check.DEAD_LINK: later("A link that leads nowhere"),
    Check.DEAD_INDEX_LINE: later("An index line without its note"),
    Check.UNLISTED_NOTE: later("A note that its index lacks"),
    Check.NEW_RULE: later("Make this a rule?"),
    Check.NEW_SKILL: later("Make this a skill?"),
    Check.NEW_STRUCTURE: later("Gather these in one note?"),
    Check.TRAIT: later("Make this rule part of my character?"),
    Check.UNUSED_RULE: later("Retire this rule? It has long gone unused"),
    Check.ABANDONED: later("Archive this note? It has long gone unused"),
}
_SHOWN_AS_WRITTEN = (Check.DEAD_LINK, Check.DEAD_INDEX_LINE, Check.HALF_ARCHIVED)
_MOST_EVIDENCE = 3


def next_card(vault: Vault, today: dt.date, after: str | None = None) -> Reply:
    waiting = docket.awaiting(vault)
    keys = [one.key for one in waiting]
    position = keys.index(after) + 1 if after in keys else 0
    if position < len(waiting):
        return card(vault, today, waiting, position)
    if waiting:
        return answer(_("That was the last. /proposals brings back those that you skipped."))
    if docket.is_damaged(vault):
        text = _("I cannot read {path}. /dream makes it again.")
        return answer(text.format(path=docket.PROPOSALS))
    return answer(_("No proposals are waiting."))


def card(vault: Vault, today: dt.date, waiting: Sequence[Proposal], position: int = 0) -> Reply:
    proposal = waiting[position]
    grounds = _state_lines(vault, proposal) or [
        _evidence_line(one, today) for one in proposal.evidence_beside[:_MOST_EVIDENCE]
    ]
    place = f"{proposal.path}:{proposal.line}" if proposal.line else proposal.path
    where = (
        f"{place_of(vault, proposal.path)} · {place}" if vault.documents([proposal.path]) else place
    )
    fixes = tuple(one.key for one in waiting if one.mechanical)
    others = [button("Skip", Review(after=proposal.key))] if len(waiting) > 1 else []
    if proposal.mechanical and len(fixes) > 1:
        label = ngettext("All 1 small fix", "All {count} small fixes", len(fixes))
        others.append(
            Button(label=label, english="All small fixes", action=AcceptFixes(keys=fixes))
        )
    count = " · " + _("{count} waiting").format(count=len(waiting)) if len(waiting) > 1 else ""
    return Reply(
        kind="proposal",
        title=_(TITLES[proposal.check]) + count,
        text="\n".join([where, *_change_lines(proposal), *grounds]),
        buttons=tuple(filter(None, (verdict_buttons(proposal), tuple(others)))),
        asks=Settle(proposal=proposal, verdict="edit"),
        why="\n".join(_evidence_line(one, today) for one in proposal.evidence[:_MOST_EVIDENCE]),
    )


def verdict_buttons(proposal: Proposal, *, goes_on: bool = True) -> tuple[Button, ...]:
    accept = Settle(proposal=proposal, verdict="accept", goes_on=goes_on)
    return (
        button("Accept", accept, yes=True),
        button("Edit", accept.model_copy(update={"verdict": "edit"})),
        button("Reject", accept.model_copy(update={"verdict": "reject"})),
    )


def shown(markdown: str, most: int = 400) -> str:
    """Without its bullet, stamp and block id."""
    entry = Entry("", markdown)
    if task := read_task(Entry(layout.INBOX, markdown)):
        return f"{'☐' if task.is_open else '☑'} {short(task.text, most)}"
    return short(sentence_in(entry) or entry.text, most)


def _change_lines(proposal: Proposal) -> list[str]:
    def words(markdown: str) -> str:
        is_about_markup = proposal.check in _SHOWN_AS_WRITTEN
        return (
            short(unescape(Entry("", markdown).body), 400) if is_about_markup else shown(markdown)
        )

    before = [_("Before: {text}").format(text=words(proposal.current))] if proposal.current else []
    if proposal.action == "flag":
        flagged = [f"“{words(proposal.current)}”"] if proposal.current else []
        return [
            *flagged,
            _("I cannot mend this myself. Accept means “noted”, Reject “it is fine”."),
        ]
    if proposal.action == "archive":
        after = _("archived, and still searchable")
    elif proposal.moves_to:
        after = _("moved to {path}").format(path=proposal.moves_to)
    elif not proposal.proposed:
        after = _("removed")
    elif proposal.current or "\n" not in proposal.proposed:
        after = words(proposal.proposed)
    else:
        body = proposal.proposed.rpartition("---\n")[2]
        lines = (plain(line) for line in body.split("\n") if line and not line.startswith("##"))
        return [_("A new note:"), *(line.removeprefix("# ") for line in lines)]
    is_added = proposal.action == "modify" and not (proposal.current or proposal.moves_to)
    return [*before, (_("Add: {text}") if is_added else _("After: {text}")).format(text=after)]


def _state_lines(vault: Vault, proposal: Proposal) -> list[str]:
    """Where the trouble is with a note as a whole, no quote from it would show that."""
    for note in vault.documents([] if proposal.current else [proposal.path]):
        if proposal.check is Check.OVER_BUDGET:
            text = _("It has {lines} lines and {words} words.")
            return [text.format(lines=len(note.lines), words=len(note.text.split()))]
        if proposal.check is Check.HALF_ARCHIVED and proposal.action == "archive":
            if not layout.within(note.path, layout.ARCHIVE):
                return [_("It is marked as archived, but has not been moved.")]
            if stamp_line(note) is None:
                return [_("It lies in the archive, but is not marked as archived.")]
    return []


def _evidence_line(evidence: Evidence, today: dt.date) -> str:
    entry, source = Entry(evidence.path, evidence.quote), f"{evidence.path}:{evidence.line}"
    text, day = shown(f"- {evidence.quote}"), entry.date
    if evidence.is_sensed:
        text = evidence.quote
        source = _("your calendar") if evidence.path.startswith(CALENDAR) else _("a mail")
    elif layout.within(evidence.path, layout.LOGS):
        text, day = without_speaker(text), None
    elif layout.within(evidence.path, layout.METRICS):
        text = text.rpartition(" · ")[2]
    elif LINK.fullmatch(evidence.quote):
        text = evidence.quote
    parts = (f"“{short(text.lstrip('# '), 200)}”", day and day_words(day, today), source)
    return _("Evidence: {text}").format(text=" · ".join(str(part) for part in parts if part))
