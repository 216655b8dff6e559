"""The owner's messages in Telegram Desktop's result.json: one chat, or a whole account."""

import datetime as dt
import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from memory.state.sensed import Attendee
from memory.style.corpus import Message
from memory.style.greetings import name_words
from memory.style.sources.files import SourceError, ask_who, naming
from memory.vault.markdown.encoding import read_text, readable

_PERSONAL, _SAVED = "personal_chat", "saved_messages"
_NOT_TYPED = ("forwarded_from", "saved_from", "via_bot")
_NOT_PROSE = ("blockquote", "pre", "code", "spoiler", "bot_command")
_GAP = "\ufffc"  # where such a piece stood, which keeps the message from becoming a sample


class _Said(NamedTuple):
    sender: str  # "user1234"
    name: str
    text: str
    sent: float


@dataclass(frozen=True)
class _Chat:
    kind: str
    name: str
    partner: str  # a personal chat has the id of the other person
    said: list[_Said]


class OwnChats:
    """`tell` hears who was taken to be the owner."""

    def __init__(self, me: Sequence[str], tell: Callable[[str], None]) -> None:
        self._names = [one for one in me if "@" not in one[1:]]
        self._tell = tell
        self._owners: set[str] = set()
        self._seen: set[int] = set()

    def in_export(self, path: Path) -> Iterator[Message]:
        account, chats = _read(path)
        owner = self._owner(path, account, chats)
        messages = (message for chat in chats for message in _messages(chat, owner))
        is_empty = True
        for message in messages:
            is_empty = False
            mark = hash((message.recipient.name, message.sent, message.text))
            if mark not in self._seen:  # exports overlap
                self._seen.add(mark)
                yield message
        if is_empty:
            raise SourceError(
                f"{path} holds no words of yours. Forwards, Saved Messages, channels and "
                "chats with bots do not count."
            )

    def _owner(self, path: Path, account: str, chats: list[_Chat]) -> str:
        names = {one.sender: one.name for chat in chats for one in chat.said}
        wanted = [words for words in map(name_words, self._names) if words]
        if self._names:
            ids = {_user(one.strip()) for one in self._names} & names.keys()
            found = ids or {who for who, name in names.items() if name_words(name) in wanted}
            reason = ""
        elif account:
            found, reason = {account}, "this is the export of that account"
        else:
            private = (chat for chat in chats if chat.kind in (_PERSONAL, _SAVED) and chat.partner)
            found = {
                one.sender
                for chat in private
                for one in chat.said
                if chat.kind == _SAVED or one.sender != chat.partner
            }
            if not found and any(chat.kind == _PERSONAL and chat.partner for chat in chats):
                return ""  # only the other person wrote
            found = found or self._owners & names.keys()
            reason = "the chat is with the other person"
        if not names:
            return ""
        if len(found) != 1:
            problem = f"I cannot tell which messages in {path} are yours."
            if self._names:
                problem = f"{len(found) or 'No'} people in {path} are called “{self._names[0]}”."
            writers = Counter(f"{names[s.sender]} [{s.sender}]" for c in chats for s in c.said)
            raise ask_who(readable(problem), writers, "NAME or --me ID")
        (owner,) = found
        if reason and owner not in self._owners:
            self._tell(f"Taking you to be {names.get(owner) or owner}: {reason}.")
        self._owners.add(owner)
        return owner


def _messages(chat: _Chat, owner: str) -> Iterator[Message]:
    is_group = chat.kind.endswith("group")
    if not (is_group or chat.kind == _PERSONAL):
        return
    recipient = Attendee(name="" if is_group else chat.name)
    for at, one in enumerate(chat.said):
        if one.sender == owner and one.text.strip(f"{_GAP} \n"):
            before = " ".join(other.text for other in chat.said[max(0, at - 3) : at])
            yield Message(one.text, Attendee(name=one.name), recipient, one.sent, is_group, before)


def _read(path: Path) -> tuple[str, list[_Chat]]:
    """The account's own id, if the export has it, and the chats."""
    chats: list[_Chat] = []

    def shrunk(item: dict[str, Any]) -> object:
        """Done while parsing: whole, the messages take many times the size of the file."""
        if isinstance(item.get("messages"), list):
            said = [one for one in item["messages"] if isinstance(one, _Said)]
            kind, name = str(item.get("type")), _line(item.get("name"))
            chats.append(_Chat(kind, name, _user(item.get("id")), said))
            return None
        return _said(item) if item.get("type") in ("message", "service") else item

    try:
        with naming(path):
            export = json.loads(read_text(path.read_bytes()), object_hook=shrunk)
    except json.JSONDecodeError as error:
        raise SourceError(
            f"{path} is not complete JSON (line {error.lineno}: {error.msg}). "
            "If the export was interrupted, run it again."
        ) from None
    except (RecursionError, ValueError):
        chats.clear()
    if not chats:
        raise SourceError(f"{path} is not a Telegram export with chats: it lists no messages.")
    about = export.get("personal_information") if isinstance(export, dict) else None
    return _user(about.get("user_id")) if isinstance(about, dict) else "", chats


def _said(item: dict[str, Any]) -> _Said | None:
    name = _line(item.get("from"))
    sender = _user(item.get("from_id")) or name
    if item["type"] != "message" or not sender or any(key in item for key in _NOT_TYPED):
        return None
    pieces = item.get("text") or item.get("text_entities") or ""
    text = "".join(map(_piece, pieces if isinstance(pieces, list) else [pieces]))
    own = (_GAP if line.startswith("> ") else line for line in readable(text).splitlines())
    try:
        sent = dt.datetime.fromisoformat(str(item.get("date"))).timestamp()
    except (ValueError, OverflowError):
        sent = 0
    return _Said(sender, name, "\n".join(own).strip(), sent)


def _piece(piece: object) -> str:
    if isinstance(piece, dict):
        return _GAP if piece.get("type") in _NOT_PROSE else str(piece.get("text") or "")
    return str(piece)


def _user(number: object) -> str:
    """Older exports give a bare number."""
    text = _line(number)
    return f"user{text}" if text.isdigit() else text


def _line(value: object) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in str(value or "")).split())
