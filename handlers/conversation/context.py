"""What a mind is told besides the message."""

import datetime as dt
from collections.abc import Sequence

from handlers.conversation.offers import Offer
from memory.notes import subjects
from memory.owner import Owner
from memory.tasks.finding import list_names, open_tasks
from memory.vault import layout
from memory.vault.document import name_in
from memory.vault.folder import Vault
from memory.words import sharing_words
from mind.interface import MAX_CHARACTERS, Context, Utterance

_RELATED = 8
_CONVERSATION_LASTS = dt.timedelta(hours=6)


def context_for(
    text: str,
    sent_at: dt.datetime,
    vault: Vault,
    owner: Owner,
    recent: Sequence[Offer] = (),
    replied_to: str | None = None,
) -> Context:
    return Context(
        now=owner.local(sent_at),
        day_first=owner.day_first,
        language=owner.locale.partition("_")[0],
        people=[name_in(path) for path in subjects.named(vault, subjects.PERSON)],
        projects=[name_in(path) for path in subjects.named(vault, subjects.PROJECT)],
        lists=list(list_names(vault)),
        related=related_to(text, vault),
        recent=_conversation([o for o in recent if sent_at - o.at < _CONVERSATION_LASTS]),
        replied_to=replied_to,
        soul=_text_of(vault, layout.SOUL),
        owner=_text_of(vault, layout.OWNER),
    )


def related_to(text: str, vault: Vault) -> list[str]:
    tasks = sharing_words(text[:MAX_CHARACTERS], open_tasks(vault), lambda task: task.text)
    return [task.text for task in tasks[:_RELATED]]


def _conversation(newest_first: Sequence[Offer]) -> list[Utterance]:
    utterances, turn = [], None
    for offer in reversed(newest_first):
        if offer.said and offer.turn != turn:
            utterances.append(Utterance("me", offer.said))
        if offer.reply.kind != "notice":
            utterances.append(Utterance("bot", offer.reply.text))
        turn = offer.turn
    return utterances


def _text_of(vault: Vault, path: str) -> str:
    return "".join(note.text for note in vault.documents([path]))
