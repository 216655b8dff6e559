"""What the owner or a coding agent wrote into the learning files by hand."""

from handlers.conversation.reply import Reply, notice
from handlers.rules.news import tell_of
from handlers.wording.entries import short, text_of
from handlers.wording.language import _
from memory.rules.corrections import Correction, corrections, mark_weighed
from memory.rules.ladder import Ladder, merged
from memory.rules.rulebook import Rulebook
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry
from mind.rules.instructions import LONGEST_RULE

_AT_ONCE = 25  # a message waits for this, so a pile is taken in parts
_MOST_REPORTED = 5


def unweighed(vault: Vault) -> list[Correction]:
    return [one for one in corrections(vault) if one.wanted and not one.is_weighed]


def weigh_logged(ladder: Ladder, mind_reads_rules: bool) -> list[Reply]:
    ladder.vault.summary = "Count logged corrections"
    steps = []
    for correction in unweighed(ladder.vault)[:_AT_ONCE]:
        steps += ladder.weigh(mark_weighed(ladder.vault, correction))
    told = tell_of(merged(steps), ladder, mind_reads_rules)
    return [reply.model_copy(update={"kind": "notice"}) for reply in told]


def unreadable_lines(vault: Vault) -> list[Reply]:
    too_long = _("a rule is one sentence of up to {limit} characters").format(limit=LONGEST_RULE)
    faults = [
        (line.entry, _("I don't know “{part}”").format(part=line.part) if line.part else too_long)
        for line in Rulebook(vault).malformed
    ]
    no_wish = _("it has no “Wanted:”")
    faults += [(one.entry, no_wish) for one in corrections(vault) if one.entry and not one.wanted]
    return [_skipping(entry, short(fault, 80)) for entry, fault in faults[:_MOST_REPORTED]]


def _skipping(entry: Entry, fault: str) -> Reply:
    text = _("I am skipping “{line}” in {path}: {fault}.")
    return notice(text.format(line=short(text_of(entry), 60), path=entry.path, fault=fault))
