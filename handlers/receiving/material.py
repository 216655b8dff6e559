"""What is kept without being read: others' words, files, and texts too long to be a message."""

from handlers.conversation.incoming import MAX_FILE_BYTES, Attachment, Message
from handlers.conversation.reply import Reply
from handlers.conversation.turn import Turn
from handlers.filing.notes import filed
from handlers.wording.entries import short
from handlers.wording.language import _, later
from memory.notes.filing import file_loose
from memory.notes.received import keep_file
from memory.vault.text import escape, escape_line, link
from mind.interface import MAX_CHARACTERS

_NAMES = {
    "photo": later("Photo"),
    "voice": later("Voice note"),
    "audio": later("Audio"),
    "video": later("Video"),
    "document": later("Document"),
    "contact": later("Contact"),
    "location": later("Location"),
    "other": later("Message"),
}


def is_material(message: Message) -> bool:
    """Only the owner is heard: a forward is quoted, and can never tick, drop or instruct."""
    return message.forwarded_from is not None or len(message.text) > MAX_CHARACTERS


def keep_text(turn: Turn, message: Message) -> Reply:
    if (author := message.forwarded_from) is not None:
        markdown = f"{escape_line(forwarder(author))}: {escape(message.text)}"
        return filed(turn, file_loose(turn.vault, markdown, turn.today))
    remark = _("That is over {limit} characters, so I kept it whole, unread.")
    entry = file_loose(turn.vault, escape(message.text), turn.today)
    return filed(turn, entry, remark.format(limit=MAX_CHARACTERS))


def keep_attachment(turn: Turn, message: Message, attachment: Attachment) -> Reply:
    kind = _(_NAMES[attachment.kind])
    author = "" if message.forwarded_from is None else f"{forwarder(message.forwarded_from)}: "
    parts = [escape_line(f"{author}{kind}")]
    if attachment.file:
        path = keep_file(turn.vault, attachment.file, attachment.name, turn.today)
        parts.append(link(path, attachment.name))
    else:
        parts.append(escape_line(attachment.name))
    parts += [escape(attachment.details), escape_line(short(message.text, 1024))]
    entry = file_loose(turn.vault, " · ".join(filter(None, parts)), turn.today)
    remarks = {
        "too-large": _("I could not keep the file itself: the limit is {limit} MB."),
        "unavailable": _("I could not fetch the file itself. Please send it again."),
        None: _("Kept, but I can't read this kind of message yet."),
    }
    readable = attachment.kind in ("contact", "location")
    remark = "" if readable else remarks[attachment.problem].format(limit=MAX_FILE_BYTES >> 20)
    return filed(turn, entry, remark)


def forwarder(author: str) -> str:
    return f"{short(author, 80) or '?'} (forwarded)"
