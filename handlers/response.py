"""The second half of a turn: carry out the plan, and make one receipt of it, with one Undo."""

from collections.abc import Sequence

from handlers.answers.lists import refreshed
from handlers.briefing.nudges import note_answer
from handlers.capture.attachments import keep
from handlers.capture.links import ask_who
from handlers.capture.secrets import secrets_remark
from handlers.conversation import buttons
from handlers.conversation.buttons import Move, Operation, Undo
from handlers.conversation.incoming import Message
from handlers.conversation.offers import Offer
from handlers.conversation.reply import Reply, Rows, button, notice, receipt
from handlers.dispatch import carry_out
from handlers.onboarding import with_open_question
from handlers.planner import Reading
from handlers.proposals.updates import offer_updates
from handlers.rules.provenance import left_off, remarks_on_trials
from handlers.status import troubles
from handlers.turn import Turn
from handlers.undo import account, take_back
from handlers.wording.entries import describe, text_of
from handlers.wording.language import _
from memory.log import log_answered
from memory.state.raised import Raised
from mind.interface import Trouble
from mind.plan import Ask, Discuss, Introduce, Meaning, Prepare, Screen, Targeted
from mind.text.words import gist


async def respond(
    turn: Turn, message: Message, reading: Reading, earlier_versions: Sequence[int] = ()
) -> list[Reply]:
    plan = reading.plan
    replies: list[Reply] = []
    if message.edited:
        plan, replies = await _unfile_earlier(turn, earlier_versions, plan)
    if not any(isinstance(one, Introduce) for one in plan):
        kept, plan = await keep(turn, message, reading.contents, plan)
        replies += kept
    await note_answer(turn, plan)
    barred = [one for one in reading.ruled if one.barred_by and one.intent in plan]
    plan = [one for one in plan if all(one != other.intent for other in barred)]
    done = await carry_out(turn, [*plan, *_what_follows(turn, plan)], reading.ruled)
    replies += done + left_off(barred) + remarks_on_trials(turn, done) + secrets_remark(turn)
    replies += ask_who(turn) + await offer_updates(turn, replies, reading.touched_on)
    turn.finder.consulted.update(filter(None, [reading.skill]))
    only_asks = plan and all(isinstance(one, Ask | Prepare | Screen | Discuss) for one in plan)
    if (only_asks or (reading.skill and not turn.has_changed)) and turn.is_logged:
        log_answered(turn.vault, turn.now)
    if taken_back := [edit for edit in turn.vault.edits if edit.reverting and message.edited]:
        lines = [_("✎ Filed again:")] if turn.has_changed else account(turn, taken_back)[0]
        replies.insert(0, receipt("\n".join(lines)))
    if not (replies or plan):
        return [notice(_("That message was empty, so there is nothing to file."))]
    fell_back = reading.trouble not in (None, Trouble.NO_ENCODER, Trouble.LANGUAGE)
    replies = _with_one_receipt(turn, replies, fell_back=fell_back)
    if not message.edited:
        replies = with_open_question(turn, replies)
    notes = turn.vault.documents(list(dict.fromkeys(entry.path for entry in turn.filed)))
    return replies + [troubles.broken_header(note.path) for note in notes if note.header is None]


def plan_of_tap(offer: Offer | None, position: int) -> list[Operation]:
    pressable = offer.reply.flat_buttons if offer else []
    return pressable[position].plan if 0 <= position < len(pressable) else []


async def respond_to_tap(turn: Turn, offer: Offer | None, plan: list[Operation]) -> list[Reply]:
    if offer is None or not plan:
        return [notice(_("I no longer know that button. Please say it in words."))]
    if offer.reply.nudge and not isinstance(plan[0], buttons.Judge):
        await Raised(turn.database).respond(offer.reply.nudge.key, "answered")
    if not (replies := _with_one_receipt(turn, await carry_out(turn, plan) + ask_who(turn))):
        return []  # what it asked for is done after the turn
    first, *rest = replies
    if offer.reply.is_list and first.kind == "receipt":
        first = refreshed(turn, offer, first)
    elif _turns_the_page(plan[0], offer):
        first = first.model_copy(update={"replaces": offer.message})
    return [first, *rest]


def _what_follows(turn: Turn, plan: list[Operation]) -> list[Operation]:
    """A tool that goes through tasks one by one goes on, however the last was answered."""
    for reply in (offer.reply for offer in turn.shown[:1]):
        asked = tuple(entry.handle for entry in reply.about)
        is_answered = (
            len(plan) == 1 and isinstance(plan[0], Targeted) and plan[0].target.entries == asked
        )
        if reply.then and is_answered:
            return [reply.then]
    return []


def _turns_the_page(action: Operation, offer: Offer) -> bool:
    if isinstance(action, Ask) and {"task", "item"} & set(action.query.kinds):
        return offer.reply.kind == "answer"
    if isinstance(action, buttons.Open | buttons.Find | buttons.Rules | Ask):
        pressed = (b.english for b in offer.reply.flat_buttons if b.action == action)
        return next(pressed, "") in ("Back", "Next")
    return isinstance(action, Move) and offer.reply.kind == "answer"


async def _unfile_earlier(
    turn: Turn, earlier_versions: Sequence[int], plan: list[Operation]
) -> tuple[list[Operation], list[Reply]]:
    clashes = await take_back(turn, earlier_versions)
    replies = []
    for clash in clashes:
        if clash.current:
            line = describe(turn.vault, clash.current, turn.today)
            replies.append(receipt(_("Changed since, so left alone: {entry}").format(entry=line)))
    left = {gist(text_of(clash.written)) for clash in clashes}
    return [
        one for one in plan if not (isinstance(one, Meaning) and gist(one.text) in left)
    ], replies


def _with_one_receipt(turn: Turn, replies: list[Reply], *, fell_back: bool = False) -> list[Reply]:
    """Join the parts of the receipt. It holds one question; further ones follow apart."""
    questions = [reply for reply in replies if reply.kind == "receipt" and reply.buttons]
    parts = [reply for reply in replies if reply.kind == "receipt" and reply not in questions[1:]]
    if not parts:
        return replies
    asking = [part.asks for part in questions[:1] if part.asks] or [p.asks for p in parts if p.asks]
    lines = [part.text for part in parts]
    if fell_back:
        lines.append(_("(read without the model)"))
    joined = Reply(
        kind="receipt",
        text="\n".join(lines),
        buttons=(questions[0].buttons if questions else ()) + _undo_and_move(turn),
        about=tuple(entry for part in parts for entry in part.about),
        grounds=tuple(origin for part in parts for origin in part.grounds),
        rules=tuple(rule for part in parts for rule in part.rules),
        is_final=any(part.is_final for part in parts),
        asks=asking[0] if len(asking) == 1 else None,
    )
    return [joined, *(reply for reply in replies if reply not in parts)]


def _undo_and_move(turn: Turn) -> Rows:
    if not turn.has_changed:
        return ()
    undo = button("Undo", Undo(turn=turn.number))
    return ((undo, button("Move", Move(entries=tuple(turn.filed)))) if turn.filed else (undo,),)
