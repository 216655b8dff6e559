"""Keeping the files of a message, with one note that links to them all."""

from handlers.capture.attachments.contents import Taken
from handlers.capture.attachments.material import credited
from handlers.capture.attachments.remarks import remarks_on, transcript_line
from handlers.capture.record import filed
from handlers.conversation.incoming import Attachment, Message
from handlers.conversation.reply import Reply, receipt
from handlers.turn import Turn
from handlers.wording.language import _, later
from memory.files import keep_file, note_files
from memory.log import log_deed
from memory.vault.markdown.text import escape, escape_line, link

_KINDS = {
    "photo": later("Photo"),
    "voice": later("Voice note"),
    "audio": later("Audio"),
    "video": later("Video"),
    "document": later("Document"),
    "contact": later("Contact"),
    "location": later("Location"),
    "other": later("Message"),
}
# What a phone makes itself comes without a name.
_USUAL_NAMES = {
    "photo": "photo.jpg",
    "voice": "voice.ogg",
    "audio": "audio.mp3",
    "video": "video.mp4",
}


def keep_dictation(turn: Turn, voice: Attachment, taken: Taken) -> Reply:
    """Its words are filed like typed ones, so only the log points to the recording."""
    if path := _keep(turn, voice, taken):
        log_deed(turn.vault, turn.now, "kept", path)
    return receipt(transcript_line(taken))


def keep_attachments(turn: Turn, message: Message, taken: Taken) -> Reply:
    numbered = enumerate(message.attachments, 1)
    mentions = [
        _mention(turn, one, taken, number if message.album else None) for number, one in numbered
    ]
    description = taken.seen.description
    parts = (
        ", ".join(mentions),
        *(escape(attachment.details) for attachment in message.attachments),
        escape(message.text),
        taken.transcript and f"“{escape_line(taken.transcript)}”",
        # The mark comes first, so that it is still there when a long line is cut.
        description and f"(inferred) {escape_line(description)}",
    )
    markdown = credited(turn, message, " · ".join(filter(None, parts)))
    return filed(turn, note_files(turn.vault, markdown, turn.today), remarks_on(message, taken))


def _mention(turn: Turn, attachment: Attachment, taken: Taken, number: int | None) -> str:
    kind = _(_KINDS[attachment.kind])
    label = attachment.name or (f"{kind} {number}" if number else kind)
    path = _keep(turn, attachment, taken)
    mention = link(path, label) if path else escape_line(label)
    return f"{kind} {mention}" if attachment.name and not number else mention


def _keep(turn: Turn, attachment: Attachment, taken: Taken) -> str | None:
    name = attachment.name or _USUAL_NAMES.get(attachment.kind, "")
    if (file := attachment.file) is None:
        return None
    return keep_file(turn.vault, file, name, turn.today, is_private=file in taken.private)
