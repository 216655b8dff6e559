"""Works out a draft's next version and its thread. It may ask a model, and changes nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from handlers.conversation.buttons import Address, Rewording
from handlers.dependencies import Dependencies
from handlers.mail.contacts import Contacts, contacts_in
from handlers.mail.loose_ends import Origin, origins
from handlers.turn import Prepared
from handlers.wording.language import _
from memory.mail.drafts import OPEN, Draft, read_draft
from memory.notes import links, subjects
from memory.rules.rule import Rule
from memory.rules.rulebook import Rulebook
from memory.state.marks import Marks
from memory.state.sensed import Attendee, Letter
from memory.style.manner import manner_for
from memory.tasks.lookup import open_tasks
from memory.tasks.task import REPLY, WAITING, Task
from memory.vault.markdown.entry import Entry
from mind.interface import DraftRequest, Mind, Passage
from mind.mail.prose import topic_in
from mind.mail.wording import Wording, held_to, is_a_role, opens_with_a_greeting, taken_apart
from mind.plan import Compose, Revise
from mind.rules.demands import Avoid, Emoji, Greeting, SignOff
from mind.scene import Scene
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

_MOST_NOTES = 6
_A_DETAIL = re.compile(r"[\w ]{1,20}: ")  # such as a phone number, which no writer needs


@dataclass(frozen=True)
class Threads:
    """Which conversation a draft continues, and which task it answers or chases."""

    contacts: Contacts
    origins: dict[str, Origin]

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


async def prepare(action: Rewording, scene: Scene, using: Dependencies) -> Prepared:
    vault = using.vault
    contacts = await contacts_in(vault, using.database, scene.now, using.own)
    threads = Threads(contacts, await origins(Marks(using.database)))
    drafter = _Drafter(contacts, threads, scene, using.mind)
    if isinstance(action, Compose):
        return await drafter.completed(drafter.begun(action))
    before = read_draft(vault, action.path)
    if before is None or before.status != OPEN:
        return Prepared(before, before)
    if isinstance(action, Address):
        prepared = await drafter.completed(drafter.addressed(before, action))
    else:
        prepared = await drafter.revised(before, action)
    return replace(prepared, before=before)


def _named(names: Sequence[str]) -> tuple[Attendee, ...]:
    return tuple(Attendee(name=name) for name in names)


@dataclass(frozen=True)
class _Drafter:
    contacts: Contacts
    threads: Threads
    scene: Scene
    mind: Mind

    def begun(self, action: Compose) -> Draft:
        draft = Draft(
            to=_named(action.to),
            cc=_named(action.cc),
            subject=action.subject,
            asked=action.said,
            gist=action.text,
            thread=action.thread or "",
            is_chat=action.is_chat,
        )
        return self.threads.tied_to_a_task(draft, Entry.of(action.about) if action.about else None)

    def addressed(self, draft: Draft, answer: Address) -> Draft:
        def settled(people: tuple[Attendee, ...]) -> tuple[Attendee, ...]:
            asked = Attendee(name=answer.name)
            return tuple(answer.chosen if one == asked and answer.chosen else one for one in people)

        return replace(draft, to=settled(draft.to or (Attendee(),)), cc=settled(draft.cc))

    async def revised(self, draft: Draft, action: Revise) -> Prepared:
        if action.to or action.cc is not None:
            draft = self._readdressed(draft, action)
        if not (action.text and draft.text):
            joint = " " if re.match(r"(?i)(?:that|about|saying) ", action.text) else ": "
            words = (joint + action.text) if action.text else ""
            gist = words.strip() or draft.gist
            return await self.completed(replace(draft, asked=draft.asked + words, gist=gist))
        wording = taken_apart(draft.text, draft.subject)
        written = await self.mind.write(self._request(draft, wording, action.text), self.scene)
        if written.wording and not written.is_dictated:
            written = replace(written, wording=self._kept_in_rule(draft, written.wording))
        if written.wording and written.wording != wording:
            draft = replace(draft, subject=written.wording.subject, text=written.wording.text)
        return Prepared(draft, None, not written.wording, (), written.model_calls, written.trouble)

    async def completed(self, draft: Draft) -> Prepared:
        """With each address that a name can only mean; and then with its text."""
        draft = replace(draft, to=self._found(draft.to, draft.thread), cc=self._found(draft.cc))
        # A model's words are worth seeing at once. A reply needs its thread, and so its reader.
        is_previewed = self.mind.reads_rules and draft.to and not (draft.thread or draft.about)
        if (draft.unaddressed and not is_previewed) or draft.text:
            return Prepared(draft)
        nameless = (
            Attendee(email=p.email) if p.email and is_a_role(p.name, draft.asked) else p
            for p in draft.to
        )
        draft = self.threads.continued(replace(draft, to=tuple(nameless)))
        request = self._request(draft, self._frame(draft))
        if not request.gist:
            return Prepared(draft)
        written = await self.mind.write(request, self.scene)
        wording, rules = written.wording or request.wording, self._rules(draft)
        if opens_with_a_greeting(wording.body):
            wording = replace(wording, greeting="")
        wording = held_to(wording, [rule.demand for rule in rules])
        draft = replace(draft, subject="" if draft.is_chat else wording.subject, text=wording.text)
        shaping = tuple(rule.key for rule in rules if rule.demand or self.mind.reads_rules)
        return Prepared(draft, None, False, shaping, written.model_calls, written.trouble)

    def _found(self, people: tuple[Attendee, ...], thread: str = "") -> tuple[Attendee, ...]:
        def found(person: Attendee) -> Attendee:
            fitting = self.contacts.called(person.name, replying=thread in ("reply", "all"))
            return fitting[0] if len(fitting) == 1 else person

        return tuple(dict.fromkeys(one if one.email else found(one) for one in people))

    def _readdressed(self, draft: Draft, action: Revise) -> Draft:
        if action.cc is not None:
            draft = replace(
                draft, cc=self._found(draft.cc + _named(action.cc)) if action.cc else ()
            )
        if not action.to:
            return draft
        # The thread and the greeting were the other person's.
        moved = replace(draft, to=self._found(_named(action.to)), references=(), about="")
        wording = taken_apart(draft.text)
        greeting = self._frame(moved).greeting if wording.greeting else ""
        return replace(moved, text=replace(wording, greeting=greeting).text)

    def _frame(self, draft: Draft) -> Wording:
        first, *others = draft.to or (Attendee(),)
        first = Attendee() if not first.email and is_a_role(first.name, draft.asked) else first
        manner = manner_for(self.contacts.vault, first.name, first.email, chat=draft.is_chat)
        greeting, sign_off = manner.greeting, manner.sign_off
        if others and greeting:  # a greeting for one would leave the others out
            names = [one.name.split()[0] for one in draft.to if one.name]
            them = " and ".join(names) if len(names) == len(draft.to) == 2 else "all"
            greeting = f"{greeting.split()[0].rstrip(',')} {them},"
        if sign_off.endswith(","):  # neither VOICE.md nor USER.md has the owner's name
            own = [name for one in self.contacts.own[:1] for name in one.name.split()[:1]]
            sign_off = f"{sign_off}\n{own[0]}" if own else sign_off.rstrip(",")
        return Wording(draft.subject, greeting, "", sign_off)

    def _rules(self, draft: Draft) -> list[Rule]:
        book = Rulebook(self.contacts.vault)
        readers = " ".join(f"{one.name} {one.email}" for one in draft.to)
        rules = book.on("drafts", book.names.project_in(draft.asked), readers)
        return [
            r for r in rules if not (draft.is_chat and isinstance(r.demand, Greeting | SignOff))
        ]

    def _kept_in_rule(self, draft: Draft, wording: Wording) -> Wording:
        """Only the bans: a length or a greeting would undo the very change that was asked for."""
        demands = (rule.demand for rule in self._rules(draft))
        return held_to(wording, [one for one in demands if isinstance(one, Avoid | Emoji)])

    def _request(self, draft: Draft, wording: Wording, change: str = "") -> DraftRequest:
        vault, reader = self.contacts.vault, next(iter(draft.to), Attendee())
        manner = manner_for(vault, reader.name, reader.email, chat=draft.is_chat)
        path = self.contacts.note_of(reader)
        entries = (e for note in vault.documents([path] if path else []) for e in note.entries)
        notes = [entry for entry in entries if entry.date or not _A_DETAIL.match(entry.text)]
        habits = {
            "Register": manner.register,
            "Language": manner.language,
            "Never uses": ", ".join(manner.avoided),
        }
        return DraftRequest(
            asked=draft.asked,
            gist=chase_words(draft, self.threads.task_of(draft)) or draft.gist,
            reader=draft.readers,
            is_chat=draft.is_chat,
            wording=wording,
            change=change,
            manner=[*(f"{name}: {v}" for name, v in habits.items() if v), *manner.guidance],
            rules=[rule.guidance for rule in self._rules(draft)],
            thread=self.threads.so_far(draft),
            notes=[Passage(e.text, reader.name, e.date) for e in notes[-_MOST_NOTES:]],
        )
