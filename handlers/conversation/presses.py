"""Words that stand for a button, or for what a question has left open."""

import re
from string import capwords

from handlers.conversation.buttons import (
    Address,
    Approve,
    GiveReason,
    Judge,
    Leave,
    Operation,
    Settle,
    ShowDraft,
    Undo,
)
from handlers.conversation.incoming import Message
from handlers.conversation.offers import Conversation, Offer
from handlers.conversation.reply import Button, Reply
from memory.mail.account import read_address
from memory.state.sensed import Attendee
from mind.introductions import places, wishes
from mind.mail.wording import ADDRESS
from mind.plan import Alteration, Introduce, Note, Press, Respond, Revise
from mind.scene import Scene
from mind.text.words import words


def pressed_by(message: Message, text: str, talk: Conversation, scene: Scene) -> list[Operation]:
    """By a button's exact label or number, which needs no mind."""
    offers = [offer for one in scene.open if (offer := talk.offer(one.offer))]
    if message.attachment and (place := message.attachment.place):
        is_asked = any(offer.reply.asks == Introduce(question="zone") for offer in offers)
        zone = (
            is_asked
            and not message.forwarded_from
            and places.zone_at(place.latitude, place.longitude)
        )
        return [Introduce(question="zone", answers={"zone": zone})] if zone else []
    if words(text) in (["undo"], ["deshacer"]):
        # As a reply it means that receipt, and else the last change, whatever has come since.
        own = talk.replied and by_label(talk.replied.reply, "Undo")
        if own or not talk.replied or text.startswith("/"):
            return [own.action if own else Undo()]
    if scene.is_a_caption or text.startswith("/") or len(text) > 80:
        return []
    for offer in offers:
        if button := by_label(offer.reply, text) or _by_number(offer.reply, text):
            return button.plan
    return []


def by_label(reply: Reply, label: str, *, loosely: bool = False) -> Button | None:
    """Whatever the case, accents or emoji. Loosely, some words of one label will do."""
    typed, buttons = words(label), reply.flat_buttons
    fitting = [b for b in buttons if typed in (words(b.label), words(b.english))]
    if loosely and not fitting:
        fitting = [b for b in buttons if set(typed) <= set(words(b.label))]
    return fitting[0] if typed and len(fitting) == 1 else None


def pressed_in_words(press: Press, offer: Offer | None) -> list[Operation]:
    if offer is None or press.button is None:
        nudge = offer and offer.reply.nudge
        return [Judge(nudge=nudge, verdict="answered") if nudge else Leave()]
    button = offer.reply.flat_buttons[press.button]
    if isinstance(button.action, Approve):  # whatever it does, agreeing only asks for the tap
        return [button.action.model_copy(update={"way": "send"})]
    return button.plan


def answered_with(answer: Respond, offer: Offer | None) -> Operation:
    """The operation that was waiting for these words."""
    text = answer.text.strip()
    match asks := offer and offer.reply.asks:
        case GiveReason():
            return asks.model_copy(update={"reason": text})
        case Settle():
            return asks.model_copy(update={"words": text})
        case Revise():
            return asks.model_copy(update={"text": text, "said": answer.said})
        case Address():
            return asks.model_copy(update={"chosen": _person(text, asks.name)})
        case Alteration(to_kind="person"):
            return asks.model_copy(update={"name": text})
        case Introduce(question=question):
            read = {"zone": places.zone_in, "briefing": wishes.briefing_in}.get(question, str)
            return Introduce(question=question, answers={question: str(read(text) or text)})
    return answer if offer and offer.reply.nudge else Note(text=answer.said, said=answer.said)


def _by_number(reply: Reply, text: str) -> Button | None:
    listed = [b for b in reply.flat_buttons if isinstance(b.action, ShowDraft | Address)]
    numbered = listed or reply.flat_buttons[: len(reply.numbered)]
    number = int(text) if re.fullmatch("[0-9]{1,3}", text) else 0
    return numbered[number - 1] if 0 < number <= len(numbered) else None


def _person(text: str, asked_for: str) -> Attendee:
    if (address := ADDRESS.search(text)) is None:
        return Attendee(name=text)
    given = read_address(text) or read_address(address[0])
    name = (given and given.name) or ("" if "@" in asked_for else capwords(asked_for))
    return Attendee(name=name, email=address[0])
