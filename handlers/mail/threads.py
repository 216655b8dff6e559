"""Which conversation a draft continues, and which task it answers or chases."""

import re
from dataclasses import dataclass, replace

from handlers.mail.contacts import Contacts
from handlers.mail.loose_ends import Origin, origins
from handlers.wording.language import _
from memory.mail.drafts import Draft
from memory.notes import links, subjects
from memory.state.marks import Marks
from memory.state.sensed import Attendee, Letter
from memory.tasks.lookup import open_tasks
from memory.tasks.task import REPLY, WAITING, Task
from memory.vault.markdown.entry import Entry
from mind.interface import Passage
from mind.mail.prose import topic_in
from mind.text.phrases import Phrase
from mind.text.words import terms

_MOST_LETTERS = 4
_WAITED_ON = Phrase(
    r"(?:wait\w* (?:for|on) |(?:to )?hear\w* (?:back )?from )?(?:the |my )?(?P<name>[\w'-]+)"
)
_AWAITED = Phrase(
    r".*\b(?:about|re|regarding|to (?:send|confirm|return|approve|sign)(?: me)?|owes me) (?P<a>.+)"
    r"|wait\w* (?:for|on) .+? for (?P<b>.+)|wait\w* (?:for|on) (?P<c>.+?) from .+"
)


@dataclass(frozen=True)
class Threads:
    contacts: Contacts
    origins: dict[str, Origin]

    @classmethod
    async def of(cls, contacts: Contacts, marks: Marks) -> "Threads":
        return cls(contacts, await origins(marks))

    def task_of(self, draft: Draft) -> Task | None:
        tasks = open_tasks(self.contacts.vault) if draft.about else ()
        return next((task for task in tasks if task.entry.id == draft.about), None)

    def tied_to_a_task(self, draft: Draft, shown: Entry | None) -> Draft:
        names = [one.name for one in draft.to]
        task = self.task_of(replace(draft, about=(shown and shown.id) or ""))
        if task is None and draft.thread == "chase" and names:
            theirs = [
                task
                for task in open_tasks(self.contacts.vault)
                if WAITING in task.tags and terms(names[0]) <= terms(task.text)
            ]
            task = max(theirs, key=lambda t: len(terms(t.text) & terms(draft.gist)), default=None)
        if task is None:
            return draft
        draft = replace(draft, about=task.entry.id or "")
        if origin := self.origins.get(draft.about):
            return self._answering(replace(draft, to=(origin.person,)), self._letter(origin.letter))
        linked = links.linked(self.contacts.vault, task.entry, subjects.PERSON)
        known = [note.title for note in self.contacts.vault.documents(linked[:1])]
        names = [
            *known,
            *names,
            *(found["name"] for found in [_WAITED_ON.match(task.text)] if found),
        ]
        return replace(draft, to=tuple(Attendee(name=name) for name in names[:1]))

    def continued(self, draft: Draft) -> Draft:
        """In the thread of the letter that it answers, once it is known who wrote that."""
        if draft.references or draft.is_chat or not draft.thread:
            return draft
        address = draft.to[0].email
        if draft.thread != "chase":
            letter = self.contacts.last_from(address, about=topic_in(draft.gist))
        else:
            task = self.task_of(draft)
            topic = terms(task.text if task else draft.gist) - terms(draft.readers)
            own = (one for one in reversed(self.contacts.letters) if one.is_mine)
            theirs = (one for one in own if any(it.email == address for it in one.to))
            letter = next((one for one in theirs if not topic or topic & terms(one.subject)), None)
        if letter and draft.thread == "all":
            others = [one for one in letter.to + letter.cc if not self.contacts.is_own(one)]
            draft = replace(draft, cc=tuple(dict.fromkeys((*draft.cc, *others))))
        return self._answering(draft, letter)

    def so_far(self, draft: Draft) -> list[Passage]:
        letters = [one for one in self.contacts.letters if one.key in draft.references]
        return [
            Passage(one.text, "the owner" if one.is_mine else one.sender.name, one.start.date())
            for one in letters[-_MOST_LETTERS:]
        ]

    def _letter(self, key: str) -> Letter | None:
        return next((one for one in self.contacts.letters if one.key == key), None)

    def _answering(self, draft: Draft, letter: Letter | None) -> Draft:
        if letter is None:
            return draft
        subject = (
            letter.subject if re.match(r"(?i)re:", letter.subject) else f"Re: {letter.subject}"
        )
        references = (*letter.references, letter.key)
        return replace(draft, subject=draft.subject or subject, references=references)


def chase_words(draft: Draft, task: Task | None) -> str:
    """What a follow-up says, unless the owner has given its words."""
    named = re.fullmatch(r"(?i)(?:about|on|re|for) ([^:,]+)", draft.gist)
    is_chase = draft.thread == "chase" or (task and WAITING in task.tags and REPLY not in task.tags)
    if not is_chase or (draft.gist and not named):
        return ""
    awaited = _AWAITED.fullmatch(task.text) if task and not draft.references else None
    topic = named[1] if named else next(filter(None, awaited.groups())) if awaited else ""
    if topic:
        return f"about {topic}: " + _("Is there any news on {topic}?").format(topic=topic)
    return ": " + _("Just following up on this. Is there any news?")
