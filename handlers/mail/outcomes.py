"""What became of an approved mail: in the vault, and in words."""

import datetime as dt
from dataclasses import replace

from handlers.conversation.reply import Reply, notice
from handlers.mail.cards import Cards
from handlers.mail.contacts import remember
from handlers.mail.loose_ends import settle
from handlers.wording.entries import short
from handlers.wording.language import _
from memory.log import log_deed
from memory.mail import drafts
from memory.mail.drafts import Draft, read_draft
from memory.notes import destinations, people, subjects
from memory.state.dispatches import Dispatch
from memory.state.sensed import Attendee
from memory.tasks import edits
from memory.tasks.lookup import open_tasks
from memory.tasks.task import PROMISED, REPLY, WAITING
from memory.vault import layout
from memory.vault.editor import Editor
from mind.secrets.placeholders import PLACEHOLDER

_STATUSES = {"send": "sent", "save": "saved", "hand": "handed"}


async def conclude(
    vault: Editor, dispatch: Dispatch, cards: Cards, now: dt.datetime
) -> list[Reply]:
    """None of this can be undone."""
    draft, mail = read_draft(vault, dispatch.path), dispatch.mail
    if dispatch.fate != "went":
        return [notice(_why_not(dispatch)), *(await cards.of(draft) if draft else [])]
    reached = [one for one in mail.to + mail.cc if one.email not in dispatch.refused]
    vault.summary = f"Mail {_STATUSES[dispatch.way]}: {dispatch.path}"
    with vault.marking("permanent"):
        if dispatch.way == "send":
            _keep_track(vault, dispatch, draft, reached, now)
        if draft and draft.version == dispatch.version:  # else it has been edited since, and stays
            draft = drafts.save(vault, _afterwards(draft, dispatch), now.date())
    file = file_for(dispatch) if dispatch.way == "hand" else None
    told = Reply(kind="receipt", text=_went(dispatch, reached), file=file, is_final=True)
    if dispatch.way == "send":
        told = told.model_copy(update={"draft": dispatch.path})
    return [told, *(await cards.of(draft) if dispatch.refused and draft else [])]


def file_for(dispatch: Dispatch) -> str:
    file = f"{dispatch.path.removesuffix('.md')}.eml"
    has_a_secret = PLACEHOLDER.search(dispatch.mail.subject + dispatch.mail.body)
    return f"{layout.SECRETS}/{file.rpartition('/')[2]}" if has_a_secret else file


def no_copy(cause: str) -> Reply:
    return notice(
        _("The mail went, but no copy is in your Sent folder: {cause}.").format(cause=cause)
    )


def _afterwards(draft: Draft, dispatch: Dispatch) -> Draft:
    """What is left of it is for those who were refused, so that nobody gets it twice."""
    if refused := tuple(one for one in draft.to + draft.cc if one.email in dispatch.refused):
        return replace(draft, to=refused, cc=())
    return replace(draft, status=_STATUSES[dispatch.way])


def _keep_track(
    vault: Editor,
    dispatch: Dispatch,
    draft: Draft | None,
    reached: list[Attendee],
    now: dt.datetime,
) -> None:
    today, subject = now.date(), dispatch.mail.subject
    log_deed(vault, now, "sent", dispatch.path.removesuffix(".md"), subject)
    for person in (one for one in reached if one in dispatch.mail.to):
        if path := remember(vault, person, today):
            subjects.note_day(vault, path, subjects.LAST_CONTACT, today)
            destinations.file_in(vault, path, f"Emailed: {short(subject)}", today, people.HISTORY)
    for task in (task for task in open_tasks(vault) if draft and task.entry.id == draft.about):
        if WAITING in task.tags:  # the wait begins anew
            log_deed(vault, now, "chased", task.entry.target, short(task.text))
        elif REPLY in task.tags:
            settle(vault, task, now)
        elif PROMISED not in task.tags:  # only the mail's own words show a promise kept
            edits.complete(vault, task, now)


def _went(dispatch: Dispatch, reached: list[Attendee]) -> str:
    subject, names = short(dispatch.mail.subject), ", ".join(p.name or p.email for p in reached)
    if dispatch.way == "save":
        return _("✉ In your Drafts folder, not sent: {subject}").format(subject=subject)
    if dispatch.way == "hand":
        text = _("✉ Not sent. Open {path} in your mail program, or copy this:")
        return f"{text.format(path=file_for(dispatch))}\n\n{dispatch.mail.body}"
    line = _("✉ Sent to {names}: {subject}").format(names=names, subject=subject)
    return "\n".join([line, *_refusals(dispatch)])


def _why_not(dispatch: Dispatch) -> str:
    names = ", ".join(one.name or one.email for one in dispatch.mail.to)
    if dispatch.fate == "unsure":
        text = _(
            "The mail to {names} may have gone: {cause}. I have not sent it again. "
            "Check before you tap Send once more."
        )
    elif dispatch.way == "send":
        text = _("Not sent to {names}: {cause}. The draft is kept.")
    else:
        text = _("The mail to {names} was not saved: {cause}. The draft is kept.")
    return "\n".join([text.format(names=names, cause=dispatch.cause), *_refusals(dispatch)])


def _refusals(dispatch: Dispatch) -> list[str]:
    text = _("⚠ Refused for {address}: {reason}")
    return [text.format(address=a, reason=reason) for a, reason in dispatch.refused.items()]
