"""Pick the owner's own mail out of a mailbox."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from email.message import Message as Head

from memory.mail import mime
from memory.mail.account import read_address
from memory.mail.letters import read_letter
from memory.mail.mime import parse
from memory.state.sensed import Attendee
from memory.style.corpus import Message
from memory.style.greetings import name_words
from memory.style.sources.files import SourceError, ask_who

_WHOLE = 60_000  # a mail that is cut short has lost its sign-off
_FORWARD = re.compile(r"\s*\[?(?:fwd?|rv|wg|tr|enc)\s*:", re.IGNORECASE)
_NOTHING_LEFT = "Forwards, quotes, automatic mail and notes to yourself do not count."


class OwnMail:
    """`tell` hears who was taken to be the owner, and what was left out."""

    def __init__(self, known: Iterable[str], me: Sequence[str], tell: Callable[[str], None]):
        self._vouched_for = {one.email.lower() for one in map(read_address, me) if one}
        self._names = [one for one in me if not read_address(one)]
        self._addresses = {*known, *self._vouched_for}
        self._tell = tell
        self._seen: set[str] = set()

    @property
    def needs_finding(self) -> bool:
        return bool(self._names) or not self._addresses

    def find_owner(self, mails: Iterable[bytes]) -> None:
        senders: Counter[str] = Counter()
        named, labelled, recipients = set[str](), set[str](), set[str]()
        wanted = [words for words in map(name_words, self._names) if words]
        for raw, head, sender in _with_senders(mails):
            senders[sender.email] += 1
            if wanted and name_words(sender.name) in wanted:
                named.add(sender.email)
            if len(recipients) < 2:
                recipients |= {one.email for one in mime.people(head, "to")[:1]}
            if sender.email not in labelled and mime.is_labelled_sent(head):
                letter = read_letter(raw, [sender.email])
                labelled |= {sender.email} if letter and letter.is_mine else set()
        if not senders:
            raise SourceError("None of this mail names its sender.")
        if named:
            self._take(named, "that is where mail under your name comes from")
        elif self._addresses:
            return
        elif self._names:
            raise ask_who(f"No mail is from “{self._names[0]}”.", senders, "ADDRESS")
        elif labelled:
            self._take(labelled, "Gmail marks that mail as sent")
        elif len(senders) == 1 and len(recipients) > 1:
            self._take(set(senders), "all of this mail is from there, to several people")
        else:
            raise ask_who("I cannot tell which of this mail is yours.", senders, "ADDRESS")

    def in_files(self, mails: Iterable[bytes]) -> Iterator[Message]:
        senders: Counter[str] = Counter()
        doubted: Counter[str] = Counter()
        for raw, head, sender in _with_senders(mails):
            senders[sender.email] += 1
            if sender.email not in self._addresses:
                continue
            # Outlook's sent mail has Received lines, which otherwise give a forged sender away.
            is_sent = sender.email in self._vouched_for and "delivered-to" not in head
            yield from self._message(raw, is_sent, doubted)
        left_out = f"{doubted.total():,} with your address came from outside, so may be forged."
        if self._seen:
            if doubted:
                self._tell(f"Left out: {left_out}")
        elif doubted:
            raise ask_who(f"No mail is surely yours: {left_out}", doubted, "ADDRESS")
        elif senders and not senders.keys() & self._addresses:
            own = " or ".join(sorted(self._addresses))
            raise ask_who(f"No mail is from {own}.", senders, "ADDRESS")
        else:
            raise SourceError(f"This mail holds no words of yours. {_NOTHING_LEFT}")

    def in_sent_folder(self, mails: Iterable[bytes]) -> Iterator[Message]:
        for raw in mails:
            yield from self._message(raw, True, Counter())
        if not self._seen:
            raise SourceError(f"The Sent folder holds no words of yours. {_NOTHING_LEFT}")

    def _take(self, addresses: set[str], reason: str) -> None:
        self._addresses |= addresses
        self._tell(f"Taking you to be {', '.join(sorted(addresses))}: {reason}.")

    def _message(self, raw: bytes, is_sent: bool, doubted: Counter[str]) -> Iterator[Message]:
        folder = True if is_sent else None  # None leaves it to the headers
        letter = read_letter(raw, self._addresses, from_sent_folder=folder, longest=_WHOLE)
        if letter is None or letter.key in self._seen or _FORWARD.match(letter.subject):
            return
        own = {*self._addresses, letter.sender.email}
        others = [one for one in letter.to if one.email not in own]
        if not (others and letter.text):
            return
        if not letter.is_mine:
            doubted[letter.sender.email] += 1
            return
        self._seen.add(letter.key)
        sent = letter.start.timestamp()
        yield Message(letter.text, letter.sender, others[0], sent, len(others) > 1, letter.subject)


def _with_senders(mails: Iterable[bytes]) -> Iterator[tuple[bytes, Head, Attendee]]:
    for raw in mails:
        head = parse(raw, headers_only=True)
        for sender in mime.people(head, "from")[:1]:
            yield raw, head, sender
