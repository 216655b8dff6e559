"""Whom a name means, and where to write to them: by people's notes, and by past mail."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from memory.mail.account import read_address
from memory.notes import people, subjects
from memory.state.database import Database
from memory.state.sensed import Attendee, Letter, Sensed
from memory.style.greetings import is_title
from memory.style.manner import written_to
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.text import slug
from mind.mail.wording import ADDRESS
from mind.text.words import terms, words

WRITTEN_TO_AS = "Written to as"  # the owner's answer to "which Sam?"
_PAST_MAIL = dt.timedelta(days=400)


@dataclass(frozen=True)
class Contacts:
    vault: Vault
    letters: Sequence[Letter]  # oldest first
    own: Sequence[Attendee] = ()  # the owner, at each of their addresses

    def is_known(self, name: str) -> bool:
        wanted = words(name)
        known = [one.name for one in self._correspondents.values()] + [
            other for note in self.vault.documents(self._notes) for other in subjects.names_of(note)
        ]
        return bool(wanted) and any(_name_words(one)[: len(wanted)] == wanted for one in known)

    def called(self, name: str, *, replying: bool = False) -> list[Attendee]:
        """Everyone whom it could mean. One with a note and no address has no `email`."""
        if not words(name):
            return []
        if given := read_address(name):
            return [given if given.name else self._named(given.email)]
        if chosen := [path for path in self._notes if words(name) in self._chosen_for(path)]:
            return self._in_notes(chosen)
        paths = subjects.people_called(self.vault, name) or people.reachable(self.vault, name)
        # "Sam Patel" may not be the Sam whose note has no surname.
        noted = [
            one
            for one in self._in_notes(paths)
            if not (one.email and words(name)[1:] and words(name)[:-1] == words(one.name))
        ]
        # Anyone can put a friend's name on a mail, so writing in is not enough to rival a note.
        is_noted = any(one.email for one in noted)
        from_mail = [
            one
            for address, one in self._correspondents.items()
            if _goes_by(one, name) and all(address != other.email.lower() for other in noted)
            if not is_noted or replying or address in self._written_to
        ]
        found = [o for o in noted if o.email or not any(_goes_by(m, o.name) for m in from_mail)]
        found += from_mail
        have_written = [one for one in found if self.last_from(one.email)]
        # Nor does a stranger who has written oust someone whom the owner knows.
        is_safe = any(map(self.is_trusted, have_written)) or not any(map(self.is_trusted, found))
        return have_written if replying and have_written and is_safe else found

    def last_from(self, address: str, about: str = "") -> Letter | None:
        """Their latest letter, or the latest whose subject these words name."""
        own = [one for one in self.letters if not one.is_mine and _is(one.sender, address)]
        topic = terms(about) - {"re"}
        fitting = [one for one in own if terms(one.subject) & topic]
        return next(reversed(fitting or own), None)

    def is_own(self, person: Attendee) -> bool:
        return any(_is(person, one.email) for one in self.own)

    def is_trusted(self, person: Attendee) -> bool:
        return person.email.lower() in self._written_to or self.note_of(person) is not None

    def note_of(self, person: Attendee) -> str | None:
        """By address. By name only if the note has no address, and the name is its whole name."""
        for path in self._notes:
            if person.email.lower() in map(str.lower, self._addresses_in(path)):
                return path
        named = [
            path
            for path in subjects.people_called(self.vault, " ".join(_name_words(person.name)))
            if not (person.email and self._addresses_in(path))
            if not person.email or _name_words(person.name) == words(self.title_of(path))
        ]
        return named[0] if len(named) == 1 else None

    @cached_property
    def _notes(self) -> list[str]:
        named = subjects.named(self.vault, subjects.PERSON)
        return [path for path in named if not layout.within(path, layout.FILES)]

    @cached_property
    def _written_to(self) -> set[str]:
        readers = (p for one in self.letters if one.is_mine for p in one.to + one.cc)
        return {reader.email.lower() for reader in readers} | self._in_voice_profile.keys()

    @cached_property
    def _in_voice_profile(self) -> dict[str, Attendee]:
        return {p.email: Attendee(name=p.name, email=p.email) for p in written_to(self.vault)}

    @cached_property
    def _correspondents(self) -> dict[str, Attendee]:
        known = dict(self._in_voice_profile)
        for letter in self.letters:
            for one in letter.to + letter.cc if letter.is_mine else (letter.sender,):
                if one.name or one.email.lower() not in known:
                    known[one.email.lower()] = one
        return known

    def _named(self, address: str) -> Attendee:
        path = self.note_of(Attendee(email=address))
        name = (
            self.title_of(path)
            if path
            else self._correspondents.get(address.lower(), Attendee()).name
        )
        return Attendee(name=name, email=address)

    def _in_notes(self, paths: list[str]) -> list[Attendee]:
        return [
            Attendee(name=self.title_of(path), email=next(iter(self._addresses_in(path)), ""))
            for path in paths
            if path in self._notes
        ]

    def _addresses_in(self, path: str) -> list[str]:
        return ADDRESS.findall(subjects.detail(self.vault, path, "Email") or "")

    def _chosen_for(self, path: str) -> list[list[str]]:
        listed = subjects.detail(self.vault, path, WRITTEN_TO_AS) or ""
        return [words(one) for one in listed.split(",") if one.strip()]

    def title_of(self, path: str) -> str:
        return "".join(note.title for note in self.vault.documents([path]))


async def contacts_in(
    vault: Vault, database: Database, now: dt.datetime, own: Sequence[Attendee] = ()
) -> Contacts:
    letters = await Sensed(database).between(Letter, now - _PAST_MAIL, now + dt.timedelta(days=2))
    return Contacts(vault, letters, own)


def remember(vault: Editor, person: Attendee, today: dt.date, called: str = "") -> str | None:
    """Give someone's note their address, first, and the name that the owner chose them by."""
    path = Contacts(vault, ()).note_of(person)
    if path is None and not slug(person.name):
        return None
    path = path or subjects.start_person(vault, person.name, today)
    known = ADDRESS.findall(subjects.detail(vault, path, "Email") or "")
    if person.email and (called or not known):
        addresses = {one.lower(): one for one in (person.email, *known)}.values()
        subjects.set_detail(vault, path, "Email", ", ".join(addresses))
    if called:
        names = (subjects.detail(vault, path, WRITTEN_TO_AS) or "").split(", ")
        listed = ", ".join(dict.fromkeys(filter(None, (*names, called))))
        subjects.set_detail(vault, path, WRITTEN_TO_AS, listed)
    return path


def _is(person: Attendee, address: str) -> bool:
    return person.email.lower() == address.lower()


def _name_words(name: str) -> list[str]:
    """Also as address books give it: "Reed, Sam"."""
    return words(" ".join(reversed(name.split(", "))))


def _goes_by(person: Attendee, name: str) -> bool:
    wanted = words(name)
    own = _name_words(person.name) or words(person.email.partition("@")[0])
    titled = own[1:] if own and is_title(own[0]) else own
    is_titled = len(wanted) == 2 and own[:1] + own[-1:] == wanted
    return bool(wanted) and (wanted in (own[: len(wanted)], titled[: len(wanted)]) or is_titled)
