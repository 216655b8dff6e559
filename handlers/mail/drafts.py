"""Keeping a draft's new version, discarding one, and the tap that approves one."""

from string import capwords

from handlers.conversation import buttons
from handlers.conversation.reply import Reply, answer, receipt
from handlers.mail.cards import Cards, ask_what, no_longer_open
from handlers.mail.contacts import remember
from handlers.rules.news import tell_of
from handlers.turn import Prepared, Turn
from handlers.wording.entries import short
from handlers.wording.language import _, has_buttons
from memory.log import log_deed
from memory.mail import drafts
from memory.mail.drafts import OPEN, Draft, read_draft
from memory.mail.outgoing import new_message_id
from memory.rules import corrections as log
from memory.state.dispatches import Dispatch, Dispatches, Mail
from memory.state.sensed import Attendee
from mind.mail.changes import lesson_of_edit
from mind.plan import Compose, Revise


async def show(turn: Turn, action: buttons.ShowDraft) -> list[Reply]:
    return await _cards(turn).of(read_draft(turn.vault, action.path))


async def approve(turn: Turn, action: buttons.Approve) -> list[Reply]:
    """It only records the approval, in the turn's transaction. The mail leaves after the turn."""
    dispatches, draft = Dispatches(turn.database), read_draft(turn.vault, action.path)
    if action.way == "send" and not turn.is_a_tap:  # the one way by which mail is sent
        remark = (
            _("Nothing was sent: only a tap on Send does that.")
            if has_buttons()
            else _("Nothing was sent: only reacting to the draft with 📤 does that.")
        )
        return await _cards(turn).of(draft, remark)
    if await _is_on_its_way(turn, action.path):
        return [answer(_("That is already on its way."))]
    if draft is None or draft.status != OPEN:
        return [no_longer_open(draft)]
    if draft.version != action.version or action.way != turn.using.mail_way:
        remark = _("Nothing was sent: the draft has changed since that card. It now reads:")
        return await _cards(turn).of(draft, remark)
    if action.attempt != await dispatches.count(draft.path):
        remark = _(
            "That may have gone already, so I did not send it again. To do so, use this card:"
        )
        return await _cards(turn).of(draft, remark)
    sender = turn.using.mail_sender
    mail = Mail(
        message_id=new_message_id(sender),
        date=turn.owner.local(turn.sent_at),
        sender=sender,
        to=draft.to,
        cc=draft.cc,
        subject=draft.subject,
        body=draft.text,
        references=draft.references,
    )
    await dispatches.store(
        Dispatch(
            channel=turn.channel, path=draft.path, version=draft.version, way=action.way, mail=mail
        )
    )
    return []


async def keep(turn: Turn, action: buttons.Rewording) -> list[Reply]:
    prepared = turn.prepared[action]
    draft, before, cards = prepared.draft, prepared.before, _cards(turn)
    if draft is None or draft.status != OPEN:
        return [no_longer_open(draft)]
    if before and await _is_on_its_way(turn, before.path):
        return [answer(_("That is already on its way."))]
    if before and (present := read_draft(turn.vault, before.path)) != before:
        return await cards.of(
            present, _("The draft changed meanwhile, so I left it. It now reads:")
        )
    if isinstance(action, Revise) and not (action.text or action.to or action.cc is not None):
        return [ask_what(draft)]
    told = (
        _learn(turn, before, draft, action.text or action.said)
        if isinstance(action, Revise)
        else []
    )
    if draft == before and isinstance(action, Revise):
        return [*told, _unchanged(draft, prepared)]
    if isinstance(action, buttons.Address):
        _remember(turn, action)
    draft = drafts.save(turn.vault, draft, turn.today)
    log_deed(turn.vault, turn.now, "drafted", draft.path.removesuffix(".md"))
    turn.vault.summary = turn.vault.summary or f"Draft: {draft.path}"
    turn.followed.append((Compose(text=draft.asked, said=draft.asked), draft.path))
    *remarks, card = await cards.of(
        draft, _("(written without the model)") if prepared.trouble else ""
    )
    return [*told, *remarks, card.model_copy(update={"rules": prepared.rules})]


def _unchanged(draft: Draft, prepared: Prepared) -> Reply:
    if prepared.is_beyond_the_mind:
        text = _("I can't make that change without a language model. Send me the new text.")
    else:
        text = _("That leaves it as it is. You can send me the new text.")
    return ask_what(draft).model_copy(update={"text": text})


def _remember(turn: Turn, action: buttons.Address) -> None:
    if chosen := action.chosen:
        named = chosen if chosen.name else Attendee(name=capwords(action.name), email=chosen.email)
        remember(turn.vault, named, turn.today, called=action.name if action.is_a_choice else "")


def _learn(turn: Turn, before: Draft | None, after: Draft, words: str) -> list[Reply]:
    """Every edit is logged. One of manner counts towards a rule; one of content is this once."""
    if (
        before is None
        or not before.text
        or (wanted := lesson_of_edit(before.text, after.text, before.readers, words)) is None
    ):
        return []
    did = f"drafted “{short(before.text, 200)}”"
    correction = log.Correction(before.asked, did, wanted, log.WORDS)
    steps = turn.ladder.weigh(log.log_correction(turn.vault, correction, turn.now))
    turn.vault.summary = turn.vault.summary or "Log an edit of a draft"
    told = tell_of(steps, turn.ladder, turn.using.mind.reads_rules)
    return [reply.model_copy(update={"kind": "notice"}) for reply in told]


async def discard(turn: Turn, action: buttons.Discard) -> Reply:
    draft = read_draft(turn.vault, action.path)
    if await _is_on_its_way(turn, action.path):
        return answer(_("That is already on its way."))
    if draft is None or draft.status != OPEN:
        return no_longer_open(draft)
    turn.vault.discard(draft.path)
    turn.vault.summary = f"Discard: {draft.path}"
    line = _("🗑 Discarded: {text}").format(text=short(draft.subject or draft.asked, 60))
    return receipt(line)


async def _is_on_its_way(turn: Turn, path: str) -> bool:
    unfinished = await Dispatches(turn.database).unfinished()
    return any(one.path == path and one.step != "told" for one in unfinished)


def _cards(turn: Turn) -> Cards:
    return Cards(turn.vault, turn.database, turn.using.mail_way, turn.sent_at)
