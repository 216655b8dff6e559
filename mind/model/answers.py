"""Answers from lines, verdicts on pairs of lines, and drafts, each checked against its sources.

Each request raises ModelError if the model fails, or if its reply does not pass the checks.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Literal, TypeVar

from pydantic import ValidationError

from mind.endpoint.budget import estimate_tokens
from mind.endpoint.completion import Message
from mind.endpoint.connection import Calls
from mind.endpoint.failure import ModelError
from mind.interface import Answer, Comparison, DraftRequest, Outdated, Passage, Trouble
from mind.mail.wording import ADDRESS, Wording, taken_apart
from mind.model import prompt
from mind.model.numbers import numbers_in, stray_number, without_sums, worked_out
from mind.model.reply import FaultError, claims_action, flattened, parse
from mind.model.view import View
from mind.scene import Scene
from mind.text.phrases import is_in
from mind.text.words import has_all, share_a_word, terms
from mind.value import Value

T = TypeVar("T")

_MOST_PASSAGES = 8
_MOST_RECOUNTED, _RECOUNTED_TOKENS = 30, 1_500
_LONGEST_ANSWER, _LONGEST_REWORDING, _LONGEST_DRAFT = 1_000, 300, 6_000  # characters
_SHORTEST_QUOTE = 3
_LEAST_FROM_THE_PAIR = 0.5
_NAME_OR_ADDRESS = re.compile(r"(?<=\s)[^\W\da-z]\w+|\S*(?:@|://|\w\.\w)\S*\w")
_LINK = re.compile(rf"(?:https?://|www\.)\S+\w|{ADDRESS.pattern}")
_PLACEHOLDER = re.compile(r"\[[^\]]{2,30}\]|\{\w+\}")


class _Verdict(Value):
    n: int
    kind: Literal["status-drift", "contradiction", "old-detail", "stale-next-step"]
    quote: str
    reworded: str


async def answer(
    template: str, question: str, passages: Sequence[Passage], scene: Scene, calls: Calls
) -> Answer:
    """A short answer that keeps to the lines which it cites."""
    shown = _to_recount(passages) if template == "recount" else passages[:_MOST_PASSAGES]
    messages = prompt.question(question, shown, scene, template)
    return await _ask(messages, partial(_checked_answer, question, shown), calls)


async def outdated(pairs: Sequence[Comparison], calls: Calls) -> list[Outdated]:
    """The verdicts that keep to the words of their pair. A bad reply is not repaired."""
    messages, shown = prompt.compared(pairs)
    completion = await calls.complete(messages)
    try:
        given = parse(completion.text).outdated
    except FaultError:
        raise ModelError(Trouble.NONSENSE) from None
    sound: dict[int, Outdated] = {}
    for fields in given:
        with suppress(ValidationError):
            one = _Verdict.model_validate(fields)
            if 1 <= one.n <= shown and _is_grounded(one, pairs[one.n - 1]):
                sound.setdefault(one.n, Outdated(one.n - 1, one.kind, one.reworded))
    return list(sound.values())


async def draft(request: DraftRequest, view: View, calls: Calls) -> Wording:
    """A draft that brings in no figure or address of its own."""
    material = await view.material(f"{request.asked} {request.gist} {request.change}")
    messages = prompt.draft(request, view.scene, material)
    return await _ask(messages, partial(_checked_draft, request, view), calls)


async def _ask(messages: Sequence[Message], checked: Callable[[str], T], calls: Calls) -> T:
    """If `checked` raises FaultError, the model is asked once to repair its reply."""
    for _ in range(2):
        completion = await calls.complete(messages)
        try:
            return checked(completion.text)
        except FaultError as fault:
            messages = [*messages, *prompt.repair(completion.text, [str(fault)])]
    raise ModelError(Trouble.NONSENSE)


def _to_recount(passages: Sequence[Passage]) -> Sequence[Passage]:
    """A summary needs many short lines, where an answer needs a few whole ones."""
    spent = accumulate(estimate_tokens(one.text) for one in passages[:_MOST_RECOUNTED])
    return passages[: max(1, sum(tokens <= _RECOUNTED_TOKENS for tokens in spent))]


def _checked_answer(question: str, shown: Sequence[Passage], text: str) -> Answer:
    reply = parse(text)
    if reply.plan or reply.look:
        raise FaultError('it must hold "answer" and "cites"')
    if not reply.cites:
        return Answer(())  # whatever it says without a source is a guess
    if not all(1 <= number <= len(shown) for number in reply.cites):
        raise FaultError("cites has a number that is no line's")
    cited = [number - 1 for number in dict.fromkeys(reply.cites)]
    prose = flattened(reply.answer)
    if not prose or len(prose) > _LONGEST_ANSWER or claims_action(prose):
        raise FaultError("answer must be one or two sentences that only answer the question")
    lines = (f"{shown[n].text} {shown[n].source} {shown[n].date or ''}" for n in cited)
    grounds = "\n".join([question, *lines])
    if number := stray_number(prose, numbers_in(grounds)):
        raise FaultError(f"answer has the number {number}, which no cited line has")
    if not share_a_word(prose, grounds):
        raise FaultError("answer says nothing that the cited lines say")
    return Answer(cited, prose)


def _is_grounded(verdict: _Verdict, pair: Comparison) -> bool:
    words, quote = verdict.reworded, verdict.quote.casefold()
    grounds = " ".join(f"{one.text} {one.source}" for one in (pair.stored, pair.newer))
    if len(quote) < _SHORTEST_QUOTE or quote not in pair.newer.text.casefold():
        return False
    if len(words) > _LONGEST_REWORDING or words.casefold() == pair.stored.text.casefold():
        return False
    names, first = _NAME_OR_ADDRESS.findall(words), words.split()[0]
    # Any other first word may be a name, since its capital tells nothing.
    is_common = first.lower() in ("no", "now", "done", "done:", "el", "la")
    if not (is_common or is_in("determiner", first) or is_in("subject", first)):
        names.append(re.sub(r"['’]s$|\W+$", "", first))
    return (
        all(has_all(grounds, name) for name in names)
        and not stray_number(words, numbers_in(grounds))
        and len(terms(words) & terms(grounds)) >= _LEAST_FROM_THE_PAIR * len(terms(words))
    )


def _checked_draft(request: DraftRequest, view: View, text: str) -> Wording:
    reply, old = parse(text), request.wording
    inside = taken_apart(reply.body)  # models repeat the greeting there
    if not inside.body or len(reply.body) > _LONGEST_DRAFT:
        raise FaultError('it must hold a short "body"')
    wording = replace(
        inside,
        subject=(reply.subject if request.change else "") or old.subject or reply.subject,
        greeting=reply.greeting or inside.greeting or old.greeting,
        sign_off=reply.sign_off or inside.sign_off or old.sign_off,
    )
    written = without_sums(f"{wording.subject}\n{wording.text}")
    own = "\n".join((request.asked, request.gist, request.change, old.subject, old.text))
    # Only the owner can put an address into a mail: one in the thread may be a stranger's bait.
    for found in (*_LINK.findall(written), *_PLACEHOLDER.findall(written)):
        if found not in own:
            raise FaultError(f"it has {found}, which the owner did not give")
    notes = (one.text for one in request.notes)
    thread = (f"{one.text} {one.date or ''}" for one in request.thread)
    shown = numbers_in("\n".join([own, *view.told, *notes, *thread]))
    if number := stray_number(written, shown | {0}):
        raise FaultError(f"it has the number {number}, which nobody gave")
    parts = ("subject", "greeting", "body", "sign_off")
    return replace(wording, **{one: worked_out(getattr(wording, one), shown) for one in parts})
