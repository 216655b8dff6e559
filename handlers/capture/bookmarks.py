"""Web links, which go on the list "links" and are never fetched."""

import re
from collections.abc import Sequence

from handlers.capture.links import filed
from handlers.conversation.buttons import Operation
from handlers.conversation.reply import Reply
from handlers.turn import Turn
from memory.tasks import edits
from mind.plan import Chat, Note, Task
from mind.text.words import words

LIST = "links"
_LINK = re.compile(r"""(?:https?://|\bwww\.)[^\s<>"]*[^\s<>".,;:!?]""", re.IGNORECASE)
_FOR_LATER = re.compile(
    r"((to|must|for|worth|a|para|por) )*"
    r"(read(ing)?|watch(ing)?|listen( to)?|save|bookmark|link|later|leer|ver|guardar|enlace|luego)"
    r"( (this|it|for|later|list|sometime|esto|para|luego|despues|mas|tarde))*"
)
_LONGEST_TITLE = 8  # words


def is_bare_link(text: str) -> bool:
    """Alone or with "read later", a link needs no mind to read it."""
    if text.startswith("/") or not _LINK.search(text):
        return False
    rest = _words_beside(text)
    return not rest or (len(rest) <= _LONGEST_TITLE and bool(_FOR_LATER.fullmatch(" ".join(rest))))


def is_titled_link(text: str, intents: Sequence[Operation]) -> bool:
    """A link with a few words in which the mind found nothing to do, and no subject."""
    is_short = bool(_LINK.search(text)) and len(_words_beside(text)) <= _LONGEST_TITLE
    return is_short and bool(intents) and all(map(_is_loose, intents))


def keep_links(turn: Turn, text: str) -> list[Reply]:
    """An item for each line, if each has a link of its own."""
    lines = [line for line in text.splitlines() if line.strip()]
    path = edits.start_list(turn.vault, LIST)
    # Compared letter for letter: unlike words, two addresses that look alike are not the same.
    return [
        filed(turn, turn.vault.add_once(path, edits.unfiled(item, path).body))
        for item in (lines if all(map(_LINK.search, lines)) else [text])
    ]


def with_its_links(intent: Operation) -> Operation:
    """A model that words a task afresh tends to leave the address out."""
    if not isinstance(intent, Task):
        return intent
    lost = [link for link in _LINK.findall(intent.said) if link.rstrip(")") not in intent.text]
    return intent.model_copy(update={"text": " ".join([intent.text, *lost])})


def _words_beside(text: str) -> list[str]:
    return words(_LINK.sub(" ", text))


def _is_loose(intent: Operation) -> bool:
    if isinstance(intent, Note):
        return not (intent.about_owner or intent.project or intent.trip or intent.when)
    return isinstance(intent, Chat)
