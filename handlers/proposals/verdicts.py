"""Accept, Edit and Reject."""

from handlers.conversation.buttons import AcceptFixes, Leave, Open, Settle
from handlers.conversation.reply import Reply, answer, button, receipt
from handlers.proposals.cards import card, shown
from handlers.turn import Turn
from handlers.wording.entries import place_of
from handlers.wording.language import _, ngettext
from memory.curators.acceptance import carry_out, reworded
from memory.log import log_deed
from memory.proposals import docket
from memory.proposals.docket import still_fits
from memory.proposals.proposal import Proposal
from memory.vault.inherited import release_edited


def settle(turn: Turn, action: Settle) -> list[Reply]:
    proposal, before = action.proposal, docket.awaiting(turn.vault)
    if docket.is_answered(turn.vault, proposal):
        return [answer(_("That has been dealt with."))]
    if not docket.standing(turn.vault, [proposal]):
        reply = answer(_("That has been mended or changed since, so the proposal is withdrawn."))
    elif action.verdict == "reject":
        docket.record_answer(turn.vault, proposal, "rejected", turn.today)
        turn.vault.summary = f"Reject a proposal: {proposal.path}"
        reply = receipt(_("Left as it is. It will not come up again without new evidence."))
    elif action.verdict == "edit" and not (action.words and proposal.has_words):
        return [_ask_for_words(action)]
    else:
        reply = _accept(
            turn, reworded(proposal, action.words) if action.words else proposal, proposal
        )
    return [reply, *(_following(turn, before, proposal) if action.goes_on else ())]


def accept_fixes(turn: Turn, action: AcceptFixes) -> list[Reply]:
    made = 0
    for proposal in docket.awaiting(turn.vault):
        # An earlier fix may have changed the same line.
        if proposal.key in action.keys and proposal.mechanical and still_fits(turn.vault, proposal):
            carry_out(turn.vault, proposal, turn.today)
            made += 1
    if not made:
        return [answer(_("That has been dealt with."))]
    turn.vault.summary = "Accept the mechanical fixes"
    release_edited(turn.vault)
    done = receipt(ngettext("✓ Made 1 small fix.", "✓ Made {count} small fixes.", made))
    return [done, *_following(turn, [], None)]


def _accept(turn: Turn, proposal: Proposal, offered: Proposal) -> Reply:
    vault, place = turn.vault, place_of(turn.vault, proposal.path)
    entry = carry_out(vault, proposal, turn.today)
    # Where no line of the note changes, nothing else would keep it from being found again.
    if proposal.action == "flag" or not (proposal.current or proposal.mechanical):
        docket.record_answer(vault, offered, "accepted", turn.today)
    vault.summary = f"Accept a proposal: {proposal.path}"
    if proposal.action == "flag":
        return receipt(_("Noted. Nothing was changed."))
    log_deed(vault, turn.now, "curated", proposal.path.removesuffix(".md"))
    if proposal.action == "archive":
        return receipt(_("🗄 Archived: {note}").format(note=place))
    if proposal.moves_to:
        return receipt(_("✓ Moved to {path}").format(path=proposal.moves_to))
    if not proposal.proposed:
        return receipt(_("Removed: {text}").format(text=shown(proposal.current, 160)))
    if entry is None and not proposal.adds_to_an_index:
        return receipt(_("✓ Started {path}").format(path=proposal.path))
    line = f"✎ {shown(proposal.proposed, 200)} → {place}"
    return receipt(line, *([entry] if entry and entry.id else []))


def _ask_for_words(action: Settle) -> Reply:
    proposal = action.proposal
    if not proposal.has_words:
        text = _("This one has no wording to change. Accept or reject it, or edit {path} yourself.")
        return answer(text.format(path=proposal.path), button("Open", Open(path=proposal.path)))
    asked = answer(_("What should it say?"), button("Cancel", Leave()))
    return asked.model_copy(update={"asks": action})


def _following(turn: Turn, before: list[Proposal], settled: Proposal | None) -> list[Reply]:
    """The next card, and not one that was skipped on the way to this one."""
    keys = [one.key for one in before]
    passed = keys[: keys.index(settled.key)] if settled and settled.key in keys else []
    waiting = docket.awaiting(turn.vault)
    ahead = (at for at, one in enumerate(waiting) if one.key not in passed)
    return [card(turn.vault, turn.today, waiting, at) for at in list(ahead)[:1]]
