"""Reading a message against the question that the set-up has open, if it has one."""

import datetime as dt
from collections.abc import Sequence

from handlers.conversation.actions import Introduce, Question
from handlers.conversation.answers import by_label
from handlers.conversation.incoming import Message
from handlers.conversation.offers import Offer
from mind import introductions

_OPEN_FOR = dt.timedelta(hours=1)
_LONGEST_REPLY = 240


def read_introduction(
    text: str, message: Message, replied: Offer | None, recent: Sequence[Offer]
) -> Introduce | None:
    """It stays open past a brain dump, and then takes only what could not be another."""
    offers = [replied] if replied else [o for o in recent if message.sent_at - o.at < _OPEN_FOR]
    offer = next((one for one in offers if isinstance(one.reply.asks, Introduce)), None)
    asks = offer.reply.asks if offer else None
    if offer is None or not isinstance(asks, Introduce) or message.forwarded_from or message.edited:
        return None
    is_expected = offer is offers[0]
    later = offers[0].reply
    # "5pm" after a task's receipt, or a button's label, is for that later message.
    is_taken = (later.asks and (later.kind == "answer" or asks.question == "briefing")) or by_label(
        later, text
    )
    if is_taken and not is_expected:
        return None
    if message.attachment and message.attachment.kind != "voice":
        place = message.attachment.place if asks.question == "zone" else None
        zone = place and introductions.zone_at(place.latitude, place.longitude)
        return asks.model_copy(update={"answer": zone}) if zone else None
    if (pressed := by_label(offer.reply, text)) and isinstance(pressed.action, Introduce):
        return pressed.action
    is_free = replied is not None and len(text) <= _LONGEST_REPLY
    answer = None if text.startswith("/") else _answer(asks.question, text, is_expected, is_free)
    return asks.model_copy(update={"answer": answer}) if answer else None


def _answer(question: Question, text: str, is_expected: bool, is_free: bool) -> str | None:
    match question:
        case "name":
            return introductions.name_in(text, is_expected=is_expected)
        case "zone":
            is_unknown = is_expected and introductions.may_be_a_place(text)
            return introductions.zone_in(text) or (text if is_unknown else None)
        case "purpose":
            return text if is_free or introductions.is_a_purpose(text) else None
        case "briefing":
            times = introductions.briefing_in(text)
            return str(times) if times and (is_expected or any(times.times)) else None
        case "style":
            return text if is_free or introductions.is_a_style(text) else None
    return None
