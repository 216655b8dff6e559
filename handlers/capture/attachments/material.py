"""Words that are kept without being read: others', and texts too long to be a message."""

from handlers.capture.record import filed
from handlers.conversation.incoming import Message
from handlers.conversation.reply import Reply
from handlers.turn import Turn
from handlers.wording.entries import short
from handlers.wording.language import _
from memory.notes.destinations import file_loose
from memory.vault.markdown.text import escape, escape_line
from mind.interface import MAX_CHARACTERS


def is_material(message: Message) -> bool:
    """Only the owner is heard: a forward is quoted, and can never tick, drop or instruct."""
    return message.forwarded_from is not None or len(message.text) > MAX_CHARACTERS


def keep_text(turn: Turn, message: Message) -> Reply:
    entry = file_loose(turn.vault, credited(turn, message, escape(message.text)), turn.today)
    if message.forwarded_from is not None:
        return filed(turn, entry)
    remark = _("That is over {limit} characters, so I kept it whole, unread.")
    return filed(turn, entry, remark.format(limit=MAX_CHARACTERS))


def credited(turn: Turn, message: Message, markdown: str) -> str:
    """A forward goes under its author's name, with the day on which they sent it."""
    if (author := message.forwarded_from) is None:
        return markdown
    day = turn.owner.wall(message.first_sent_at or message.sent_at).date()
    dated = "" if day == turn.today else " " + _("(sent {day})").format(day=day)
    return f"{escape_line(forwarder(author))}: {markdown}{dated}"


def forwarder(author: str) -> str:
    return f"{short(author, 80) or '?'} (forwarded)"
