"""Transcribes, describes and checks what came with a message. It is slow, and changes nothing."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from handlers.capture.bookmarks import is_bare_link
from handlers.conversation.incoming import Attachment, Message
from memory.documents import Reason, UnreadableError, is_document, text_of
from mind.interface import MAX_CHARACTERS
from mind.media.descriptions import Seen
from mind.media.perception import Perception
from mind.media.speech import Heard
from mind.secrets.placeholders import PLACEHOLDER
from mind.secrets.recognition import find_secrets


@dataclass(frozen=True)
class Contents:
    words: str = ""  # the owner's own, typed or spoken, for a mind to read
    heard: Mapping[Path, Heard] = field(default_factory=dict)
    seen: Seen = field(default_factory=Seen)
    unreadable: Mapping[Path, Reason] = field(default_factory=dict)
    private: frozenset[Path] = frozenset()  # the files that hold a secret

    @property
    def transcript(self) -> str:
        return "\n".join(heard.text for heard in self.heard.values() if heard.text)

    @property
    def model_calls(self) -> int:
        return self.seen.model_calls + sum(heard.model_calls for heard in self.heard.values())


def is_dictated(message: Message) -> bool:
    """An audio file or a forwarded voice note may be anyone speaking."""
    sent = message.attachment
    return sent is not None and sent.kind == "voice" and message.forwarded_from is None


async def read_contents(message: Message, language: str, perception: Perception) -> Contents:
    if not message.attachments:
        return Contents("" if is_material(message) or is_bare_link(message.text) else message.text)
    files = _files(message, "photo", "document")
    # A picture under such a caption may well show the secret.
    pictures = [] if PLACEHOLDER.search(message.text) else list(files)
    seen = await perception.sight.see(pictures, message.text, language)
    seen = replace(seen, description=perception.without_secrets(seen.description))
    heard = await _hear(_files(message, "voice", "audio"), language, perception)
    unreadable, private = await asyncio.to_thread(_skim, _files(message, "document"))
    private.update(file for file, one in heard.items() if PLACEHOLDER.search(one.text))
    private.update(files if PLACEHOLDER.search(message.text + seen.description) else ())
    contents = Contents(heard=heard, seen=seen, unreadable=unreadable, private=frozenset(private))
    own = (message.text, contents.transcript if is_dictated(message) else "")
    return (
        contents if is_material(message) else replace(contents, words="\n".join(filter(None, own)))
    )


def is_material(message: Message) -> bool:
    """Only the owner is heard: a forward is quoted, and can never tick, drop or instruct."""
    return message.forwarded_from is not None or len(message.text) > MAX_CHARACTERS


def _files(message: Message, *kinds: str) -> dict[Path, Attachment]:
    return {one.file: one for one in message.attachments if one.file and one.kind in kinds}


async def _hear(
    recordings: Mapping[Path, Attachment], language: str, perception: Perception
) -> dict[Path, Heard]:
    found = {}
    for file, recording in recordings.items():
        heard = await perception.hearing.hear(file, recording.seconds, language)
        found[file] = replace(heard, text=perception.without_secrets(heard.text))
    return found


def _skim(documents: Mapping[Path, Attachment]) -> tuple[dict[Path, Reason], set[Path]]:
    """Those that search will be unable to read, for the receipt, and those with a secret."""
    reasons, private = {}, set()
    for file, document in documents.items():
        try:
            if is_document(document.name) and find_secrets(text_of(file, document.name)):
                private.add(file)
        except UnreadableError as error:
            reasons[file] = error.reason
    return reasons, private
