"""Logs a message, and keeps its files, contacts, locations and forwarded words."""

from collections.abc import Sequence

from handlers.capture.bookmarks import (
    LIST,
    is_bare_link,
    is_titled_link,
    keep_links,
    with_its_links,
)
from handlers.capture.contents import Contents, is_dictated, is_material
from handlers.capture.links import filed
from handlers.conversation.buttons import Operation
from handlers.conversation.incoming import MAX_FILE_BYTES, Attachment, Contact, Message, Place
from handlers.conversation.reply import Reply, receipt
from handlers.turn import Turn
from handlers.wording.entries import describe, short
from handlers.wording.language import _, later
from memory.documents import Reason, is_document
from memory.files import keep_file, note_files
from memory.log import log_deed, log_words
from memory.notes.destinations import file_loose
from memory.notes.people import set_details
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape, escape_line, link, slug
from mind.interface import MAX_CHARACTERS
from mind.media.speech import MAX_MINUTES, Unheard
from mind.plan import Chat, Item, Note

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

_TRANSCRIPT_SHOWN = 1500  # characters; the log has it all

_NOT_FETCHED = {
    "too-large": later("I could not keep the file itself: the limit is {limit} MB."),
    "unavailable": later("I could not fetch the file itself. Please send it again."),
    "not-served": later(
        "Your Bot API server does not hand out files. Set TELEGRAM_FILES_DIR to its working "
        "directory, where I can read it, and send the file again."
    ),
}
_UNHEARD = {
    Unheard.NO_LISTENER: later(
        "I kept the audio, but transcription is off. To turn it on, run “make voice” in "
        "jotkeep's folder and start me again."
    ),
    Unheard.SILENCE: later("I heard only silence. The audio is kept."),
    Unheard.TOO_LONG: later("I kept the audio, but I transcribe only up to {minutes} minutes."),
    Unheard.CORRUPT: later("I kept the audio, but it is damaged or in a format that I can't play."),
    Unheard.NO_WHISPER_MODEL: later(
        "I kept the audio, but could not download or load the speech model (JOTKEEP_VOICE_MODEL)."
    ),
    Unheard.PROVIDER: later(
        "I kept the audio, but the provider did not transcribe it (JOTKEEP_TRANSCRIPTION_MODEL). "
        "“make voice” in jotkeep's folder lets me do that myself."
    ),
    Unheard.CAP: later(
        "I kept the audio, but today's token allowance is used up (JOTKEEP_DAILY_TOKENS)."
    ),
}
_UNREADABLE = {
    Reason.TOO_LARGE: later("Kept, but it is too large for me to read."),
    Reason.TOO_SLOW: later("Kept, but reading it took too long, so I gave up."),
    Reason.ENCRYPTED: later("Kept, but it is encrypted, so I can't read it."),
    Reason.CORRUPT: later("Kept, but it is damaged, so I can't read it."),
    Reason.NO_TEXT: later("Kept, but I found no text in it. I can't read a scan."),
}


def log_message(turn: Turn, message: Message, contents: Contents) -> None:
    author = message.forwarded_from
    speaker = "me" if author is None else forwarder(author)
    sent = (" ".join(filter(None, (a.kind, a.name, a.details))) for a in message.attachments)
    # Under "me", an audio file's words would pass for the owner's. Its note has them.
    spoken = contents.transcript if is_dictated(message) or author is not None else ""
    parts = (
        "(edited)" * message.edited,
        f"({', '.join(sent)})" if message.attachment else "",
        "\n".join(filter(None, (message.text, spoken))),
    )
    if text := " ".join(filter(None, parts)).strip():
        log_words(turn.vault, turn.now, text, speaker)


async def keep(
    turn: Turn, message: Message, contents: Contents, intents: list[Operation]
) -> tuple[list[Reply], list[Operation]]:
    """Its part of the receipt, and the intents that are still to be followed."""
    text, intents = message.text, [with_its_links(intent) for intent in intents]
    if sent := message.attachment:
        if is_dictated(message) and contents.transcript:
            return [keep_dictation(turn, sent, contents)], intents
        # The caption is kept with the file, so only what else it asks for is left to do.
        rest: list[Operation] = [one for one in intents if not isinstance(one, Note | Chat)]
        return turn.noting(Note(text=text), _keep_attached(turn, message, sent, contents)), rest
    match kept_unread(message, intents):
        case [Item() as link]:
            return turn.noting(link, keep_links(turn, text)), []
        case [whole]:
            return turn.noting(whole, [keep_text(turn, message)]), []
    return [], intents


def kept_unread(message: Message, plan: Sequence[Operation]) -> list[Operation]:
    """What takes the plan's place for a forward, a very long text or a link."""
    if is_material(message):
        return [Note(text=message.text)]
    is_a_link = is_bare_link(message.text) or is_titled_link(message.text, plan)
    return [Item(text=message.text, list=LIST)] if is_a_link else []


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


def keep_dictation(turn: Turn, voice: Attachment, contents: Contents) -> Reply:
    """Its words are filed like typed ones, so only the log points to the recording."""
    if path := _keep(turn, voice, contents):
        log_deed(turn.vault, turn.now, "kept", path)
    return receipt(transcript_line(contents))


def keep_attachments(turn: Turn, message: Message, contents: Contents) -> Reply:
    numbered = enumerate(message.attachments, 1)
    mentions = [
        _mention(turn, one, contents, number if message.album else None) for number, one in numbered
    ]
    description = contents.seen.description
    parts = (
        ", ".join(mentions),
        *(escape(attachment.details) for attachment in message.attachments),
        escape(message.text),
        contents.transcript and f"“{escape_line(contents.transcript)}”",
        # The mark comes first, so that it is still there when a long line is cut.
        description and f"(inferred) {escape_line(description)}",
    )
    markdown = credited(turn, message, " · ".join(filter(None, parts)))
    return filed(turn, note_files(turn.vault, markdown, turn.today), remarks_on(message, contents))


def keep_contact(turn: Turn, message: Message, contact: Contact) -> list[Reply]:
    """No replies if it has to be a plain note: a forward never decides how someone is reached."""
    if message.forwarded_from is not None or not slug(contact.name):
        return []
    entries = set_details(
        turn.vault, contact.name, turn.today, phone=contact.phone, email=contact.email
    )
    return [_detail_kept(turn, entry) for entry in entries]


def keep_place(turn: Turn, message: Message, place: Place) -> Reply:
    # The address is short and the name cut, so that the receipt's line shows the whole link.
    address = f"https://osm.org/?mlat={place.latitude:.5f}&mlon={place.longitude:.5f}"
    name = escape_line(short(place.name, 100) or _("Location"))
    markdown = credited(turn, message, f"{name} · {address}")
    return filed(turn, file_loose(turn.vault, markdown, turn.today))


def transcript_line(contents: Contents) -> str:
    """Always shown, since "nine" can be heard as "night"."""
    return f"🎤 “{short(contents.transcript, _TRANSCRIPT_SHOWN)}”" if contents.transcript else ""


def remarks_on(message: Message, contents: Contents) -> str:
    remarks = [transcript_line(contents)]
    for attachment in message.attachments:
        remark = _remark_on(attachment, contents)
        is_one_of_several = remark and message.album and attachment.name
        remarks.append(f"{short(attachment.name, 60)}: {remark}" if is_one_of_several else remark)
    if contents.private:
        remarks.append(_("🔒 The file holds a secret, so it stays on this machine."))
    if contents.seen.failed:
        remarks.append(_("The model could not describe it this time."))
    return "\n".join(filter(None, dict.fromkeys(remarks)))


def _keep_attached(
    turn: Turn, message: Message, sent: Attachment, contents: Contents
) -> list[Reply]:
    if sent.place:
        return [keep_place(turn, message, sent.place)]
    if sent.contact and (replies := keep_contact(turn, message, sent.contact)):
        return replies
    return [keep_attachments(turn, message, contents)]


def _mention(turn: Turn, attachment: Attachment, contents: Contents, number: int | None) -> str:
    kind = _(_KINDS[attachment.kind])
    label = attachment.name or (f"{kind} {number}" if number else kind)
    path = _keep(turn, attachment, contents)
    mention = link(path, label) if path else escape_line(label)
    return f"{kind} {mention}" if attachment.name and not number else mention


def _keep(turn: Turn, attachment: Attachment, contents: Contents) -> str | None:
    name = attachment.name or _USUAL_NAMES.get(attachment.kind, "")
    if (file := attachment.file) is None:
        return None
    return keep_file(turn.vault, file, name, turn.today, is_private=file in contents.private)


def _detail_kept(turn: Turn, entry: Entry) -> Reply:
    is_replaced = any(edit.before and edit.after == entry.markdown for edit in turn.vault.edits)
    if not is_replaced:
        return filed(turn, entry)
    turn.record("changed", entry, "")
    line = describe(turn.vault, entry, turn.today)
    return receipt(_("Updated: {entry}").format(entry=line), entry)


def _remark_on(attachment: Attachment, contents: Contents) -> str:
    file = attachment.file
    if attachment.problem:
        return _(_NOT_FETCHED[attachment.problem]).format(limit=MAX_FILE_BYTES >> 20)
    if file and file in contents.heard:
        problem = contents.heard[file].problem
        return _(_UNHEARD[problem]).format(minutes=MAX_MINUTES) if problem else ""
    if file and file in contents.unreadable:
        return _(_UNREADABLE[contents.unreadable[file]])
    if attachment.kind == "document" and is_document(attachment.name):
        return _("You can ask me about what it says.")
    if attachment.kind == "document" and not contents.seen.description:
        return _("Kept, but the documents that I can read are PDF, docx, text and markdown.")
    if attachment.kind in ("video", "other"):
        return _("Kept, but I can't read this kind of message yet.")
    return ""
