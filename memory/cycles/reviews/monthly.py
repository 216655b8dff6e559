"""The monthly pass: a journal entry, and putting away what is no longer used."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass

from memory.cycles.archive import archive
from memory.cycles.concepts.general import generalize
from memory.cycles.concepts.growth import clear_old
from memory.cycles.context import PassContext
from memory.cycles.days import with_themes
from memory.cycles.indexes import keep_indexes
from memory.cycles.prose import Prose
from memory.cycles.reviews import page
from memory.cycles.reviews.period import Period
from memory.cycles.visibility.levels import settle_usage
from memory.cycles.visibility.unused import ABANDONED_AFTER, unused_notes, unused_rules
from memory.proposals import docket
from memory.proposals.proposal import Check, Evidence, Proposal
from memory.rules.rule import Confidence
from memory.rules.rulebook import Rulebook, character_in
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.text import escape_line

_PROPOSED = (Check.TRAIT, Check.UNUSED_RULE, Check.ABANDONED)
_MOST_DONE, _MOST_PROPOSED = 40, 10


@dataclass(frozen=True)
class Month:
    path: str | None  # None for a month without conversation
    prose: str | None
    archived: list[Document]
    generals: list[str]
    cleared: int  # observations


def monthly(sitting: PassContext, prose: Prose, last: dt.date) -> Month:
    vault, period = sitting.vault, Period(sitting, last.replace(day=1), last)
    generals = generalize(sitting, since=None)
    prose.introduce(sitting, generals)
    abandoned = unused_notes(sitting, ABANDONED_AFTER)
    spared = [note for note in abandoned if note.path in vault.spared][:_MOST_PROPOSED]
    found = [*_traits(sitting), *_retirements(sitting), *filter(None, map(_put_away, spared))]
    archived = vault.documents(archive(vault, [note.path for note in abandoned], sitting.today))
    docket.put(vault, _PROPOSED, found)
    path = None if period.is_empty else f"{layout.MONTHLY}/monthly.journal.{last:%Y.%m}.md"
    words = path and _write_entry(period, prose, path, archived)
    if archived or generals:
        usage, _ = settle_usage(sitting, last)
        keep_indexes(vault, usage.levels)
    return Month(path, words, archived, list(generals), clear_old(sitting))


def _write_entry(period: Period, prose: Prose, path: str, archived: list[Document]) -> str | None:
    vault, talked = period.sitting.vault, [day for day in period.days if day.messages]
    words = page.prose_in(vault, path) or prose.of("month", period.story)
    figures = (
        f"Through {talked[-1].date if talked else period.last}",
        f"Days of conversation: {len(talked)}",
        f"Messages: {sum(len(day.messages) for day in talked)}",
        f"Done: {len(period.done)}",
    )
    done = list(dict.fromkeys(text for _, text in period.done))[:_MOST_DONE]
    parts = {
        page.IN_SHORT: page.prose_line(words),
        "In figures": [" · ".join(figures) + with_themes(period.themes)],
        "Done": map(escape_line, done),
        "Decided": map(page.line_for, period.decided),
        "Learned": map(page.line_for, period.learned),
        "Archived": map(page.line_for_note, archived),
    }
    page.write_page(vault, path, f"{period.last:%Y-%m}", parts)
    return words


def _traits(sitting: PassContext) -> Iterator[Proposal]:
    """The rule stays too, since it is what code enforces."""
    character = "".join(map(character_in, sitting.vault.documents([layout.SOUL])))
    for rule in Rulebook(sitting.vault).rules:
        line = escape_line(rule.text)
        is_general = rule.confidence is Confidence.HIGH and not (rule.project or rule.recipient)
        if rule.entry and is_general and line not in character:
            said = Evidence.of(rule.entry)
            yield Proposal(
                check=Check.TRAIT,
                action="modify",
                path=layout.SOUL,
                proposed=f"- {line}",
                section="Character",
                confidence="high",
                # Without its count, or each further correction would be new evidence.
                evidence=(said.model_copy(update={"quote": said.quote.partition(" · ")[0]}),),
            )


def _retirements(sitting: PassContext) -> Iterator[Proposal]:
    for entry in filter(None, (rule.entry for rule in unused_rules(sitting))):
        yield Proposal(
            check=Check.UNUSED_RULE,
            action="modify",
            path=entry.path,
            line=entry.line + 1,
            current=entry.markdown,
            confidence="low",
            evidence=(Evidence.of(entry),),
        )


def _put_away(note: Document) -> Proposal | None:
    """One that the owner had before the bot came is not moved unasked."""
    for number, line in note.prose():
        if line.strip():
            evidence = (Evidence(path=note.path, line=number + 1, quote=line.strip()),)
            return Proposal(
                check=Check.ABANDONED,
                action="archive",
                path=note.path,
                confidence="medium",
                evidence=evidence,
            )
    return None
