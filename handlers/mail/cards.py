"""A draft as the owner sees it: the whole card, or the question that stands in its way."""

import datetime as dt
import re
from dataclasses import dataclass

from handlers.conversation.buttons import Address, Approve, Discard
from handlers.conversation.reply import Button, Reply, answer, button
from handlers.mail.contacts import contacts_in
from handlers.wording.entries import short
from handlers.wording.language import _, later
from memory.mail.drafts import OPEN, Draft, written
from memory.state.database import Database
from memory.state.dispatches import Dispatches, Way
from memory.state.sensed import Attendee
from memory.tasks.task import WAITING, Task
from memory.vault.folder import Vault
from mind.plan import Compose, Revise

_LABELS: dict[Way, str] = {
    "send": later("Send"),
    "save": later("Save to Drafts"),
    "hand": later("Get as file"),
}
_ATTACHED = re.compile(r"(?i)\b(?:attach(?:ed|ing|ments?)|enclosed|adjunt[oa]s?)\b")
_MOST_CHOICES = 6


@dataclass(frozen=True)
class Cards:
    vault: Vault
    database: Database
    way: Way
    now: dt.datetime

    async def of(self, draft: Draft | None, remark: str = "") -> list[Reply]:
        """A remark goes apart, so that a card holds the mail and nothing else."""
        if draft is None or draft.status != OPEN:
            return [no_longer_open(draft)]
        remarks = [answer(remark)] if remark else []
        if person := draft.unaddressed:
            remarks += [answer(draft.text)] * bool(draft.text)
            return [*remarks, await self._ask_where(draft, person)]
        if not draft.text:
            return [*remarks, ask_what(draft)]
        edit, discard = button("Edit", Revise(path=draft.path)), _discard(draft)
        if draft.is_chat:
            remarks = remarks or [answer(_("To copy and send yourself:"))]
            card = Reply(
                kind="draft", text=draft.text, buttons=((edit, discard),), draft=draft.path
            )
            return [*remarks, card]
        if _ATTACHED.search(draft.text):
            remarks.append(answer(_("It speaks of an attachment, and I cannot attach anything.")))
        if draft.wants_a_blind_copy:
            remarks.append(answer(_("I cannot Bcc. It goes only to those on the card.")))
        attempt = await Dispatches(self.database).count(draft.path)
        approve = Approve(path=draft.path, version=draft.version, attempt=attempt, way=self.way)
        buttons = ((button(_LABELS[self.way], approve), edit, discard),)
        why = _("You asked: “{words}”. It is {path}.").format(
            words=short(draft.asked), path=draft.path
        )
        text = f"{headers_of(draft)}\n\n{draft.text}"
        return [
            *remarks,
            Reply(kind="draft", text=text, buttons=buttons, draft=draft.path, why=why),
        ]

    async def _ask_where(self, draft: Draft, person: Attendee) -> Reply:
        contacts = await contacts_in(self.vault, self.database, self.now)
        fitting = contacts.called(person.name, replying=True)
        fitting = list(dict.fromkeys(contacts.called(person.name) + fitting))[:_MOST_CHOICES]
        asks = Address(path=draft.path, name=person.name)
        choices = [
            Button(
                label=written(one),
                action=asks.model_copy(update={"chosen": one, "is_a_choice": True}),
            )
            for one in fitting
            if one != person
        ]
        if fitting[1:] and choices:
            lines = (f"{n}. {choice.label}" for n, choice in enumerate(choices, 1))
            text = "\n".join([_("Which {name}? Or give me the address."), *lines])
        elif person.name:
            text = _("What is the email address for {name}?")
        else:
            text = _("Who is it for? Give me a name or an address.")
        return Reply(
            kind="answer",
            text=text.replace("{name}", short(person.name, 60), 1),
            buttons=(*((choice,) for choice in choices), (_discard(draft),)),
            asks=asks,
            draft=draft.path,
        )


def draft_button(task: Task) -> Button:
    is_a_chase = WAITING in task.tags
    said = "nudge them" if is_a_chase else "reply to them"
    wanted = Compose(said=said, thread="chase" if is_a_chase else "reply", about=task.entry.handle)
    return button("Draft reply", wanted)


def headers_of(draft: Draft) -> str:
    lines = (
        (_("To"), ", ".join(map(written, draft.to))),
        (_("Cc"), ", ".join(map(written, draft.cc))),
        (_("Subject"), draft.subject or _("(none)")),
    )
    return "\n".join(f"{name}: {value}" for name, value in lines if value)


def ask_what(draft: Draft) -> Reply:
    if draft.text:
        text = _("What should change? Say “shorter” or “add that…”, or send the new text.")
    else:
        text = _("What should it say to {name}?").format(name=short(draft.readers, 60))
    asked = answer(text, _discard(draft))
    return asked.model_copy(update={"asks": Revise(path=draft.path), "draft": draft.path})


def no_longer_open(draft: Draft | None) -> Reply:
    if draft is None:
        return answer(_("That draft is gone, so nothing was sent."))
    if draft.status.startswith("sent"):
        return answer(_("That has already been sent. Nothing went again."))
    return answer(_("That has been dealt with."))


def _discard(draft: Draft) -> Button:
    return button("Discard", Discard(path=draft.path))
