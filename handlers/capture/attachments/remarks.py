"""What the receipt says of a file: what was made of it, or why nothing was."""

from handlers.capture.attachments.contents import Taken
from handlers.conversation.incoming import MAX_FILE_BYTES, Attachment, Message
from handlers.wording.entries import short
from handlers.wording.language import _, later
from memory.documents import Reason, is_document
from mind.media.speech import MAX_MINUTES, Unheard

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


def transcript_line(taken: Taken) -> str:
    """Always shown, since "nine" can be heard as "night"."""
    return f"🎤 “{short(taken.transcript, _TRANSCRIPT_SHOWN)}”" if taken.transcript else ""


def remarks_on(message: Message, taken: Taken) -> str:
    remarks = [transcript_line(taken)]
    for attachment in message.attachments:
        remark = _remark_on(attachment, taken)
        is_one_of_several = remark and message.album and attachment.name
        remarks.append(f"{short(attachment.name, 60)}: {remark}" if is_one_of_several else remark)
    if taken.private:
        remarks.append(_("🔒 The file holds a secret, so it stays on this machine."))
    if taken.seen.failed:
        remarks.append(_("The model could not describe it this time."))
    return "\n".join(filter(None, dict.fromkeys(remarks)))


def _remark_on(attachment: Attachment, taken: Taken) -> str:
    file = attachment.file
    if attachment.problem:
        return _(_NOT_FETCHED[attachment.problem]).format(limit=MAX_FILE_BYTES >> 20)
    if file and file in taken.heard:
        problem = taken.heard[file].problem
        return _(_UNHEARD[problem]).format(minutes=MAX_MINUTES) if problem else ""
    if file and file in taken.unreadable:
        return _(_UNREADABLE[taken.unreadable[file]])
    if attachment.kind == "document" and is_document(attachment.name):
        return _("You can ask me about what it says.")
    if attachment.kind == "document" and not taken.seen.description:
        return _("Kept, but the documents that I can read are PDF, docx, text and markdown.")
    if attachment.kind in ("video", "other"):
        return _("Kept, but I can't read this kind of message yet.")
    return ""
