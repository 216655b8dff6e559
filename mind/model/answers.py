"""Answers from lines, verdicts on pairs of lines, and drafts, each checked against its sources."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from typing import Literal, TypeVar

from pydantic import ValidationError

from mind.interface import Answer, Comparison, DraftRequest, Outdated, Passage, Trouble
from mind.mail.wording import ADDRESS, Wording, taken_apart
from mind.model import prompt
from mind.model.budget import estimate_tokens
from mind.model.calls.completion import Message
from mind.model.calls.connection import Allowance, Connection
from mind.model.calls.failure import ModelError
from mind.model.numbers import numbers_in, without_sums, worked_out
from mind.model.reply import FaultError, claims_action, flattened, parse
from mind.model.view import View
from mind.scene import Scene
from mind.text.words import has_all, share_a_word, terms
from mind.value import Value

T = TypeVar("T")


async def ask_until_sound(
    messages: Sequence[Message],
    checked: Callable[[str], T],
    connection: Connection,
    allowance: Allowance,
) -> T:
    """`checked` raises FaultError. This raises ModelError or TimeoutError."""
    for _ in range(2):
        completion = await connection.complete(messages, allowance)
        try:
            return checked(completion.text)
        except FaultError as fault:
            messages = [*messages, *prompt.repair(completion.text, [str(fault)])]
    raise ModelError(Trouble.NONSENSE)


MOST_PASSAGES = 8
_MOST_RECOUNTED, _RECOUNTED_TOKENS = 30, 1_500
_LONGEST_ANSWER = 1_000


class Answers:
    def __init__(
        self,
        template: str,
        question: str,
        passages: Sequence[Passage],
        scene: Scene,
        connection: Connection,
        allowance: Allowance,
    ) -> None:
        self.answer: Answer | None = None
        self._question = question
        self._shown = _to_recount(passages) if template == "recount" else passages[:MOST_PASSAGES]
        self._messages = prompt.question(question, self._shown, scene, template)
        self._connection = connection
        self._allowance = allowance

    async def hold(self) -> None:
        """Raises ModelError or TimeoutError unless it ends with an answer, at the second try."""
        self.answer = await ask_until_sound(
            self._messages, self._checked, self._connection, self._allowance
        )

    def _checked(self, text: str) -> Answer:
        reply = parse(text)
        if reply.plan or reply.look:
            raise FaultError('it must hold "answer" and "cites"')
        if not reply.cites:
            return Answer(())  # whatever it says without a source is a guess
        if not all(1 <= number <= len(self._shown) for number in reply.cites):
            raise FaultError("cites has a number that is no line's")
        cited = [number - 1 for number in dict.fromkeys(reply.cites)]
        prose = flattened(reply.answer)
        if not prose or len(prose) > _LONGEST_ANSWER or claims_action(prose):
            raise FaultError("answer must be one or two sentences that only answer the question")
        self._check_grounds(prose, [self._shown[position] for position in cited])
        return Answer(cited, prose)

    def _check_grounds(self, prose: str, cited: list[Passage]) -> None:
        lines = (f"{one.text} {one.source} {one.date or ''}" for one in cited)
        grounds = "\n".join([self._question, *lines])
        allowed = numbers_in(grounds)
        for number in re.findall(r"\d+", prose):
            if float(number) not in allowed:
                raise FaultError(f"answer has the number {number}, which no cited line has")
        if not share_a_word(prose, grounds):
            raise FaultError("answer says nothing that the cited lines say")


def _to_recount(passages: Sequence[Passage]) -> Sequence[Passage]:
    """A summary needs many short lines, where an answer needs a few whole ones."""
    spent = accumulate(estimate_tokens(one.text) for one in passages[:_MOST_RECOUNTED])
    return passages[: max(1, sum(tokens <= _RECOUNTED_TOKENS for tokens in spent))]


_LONGEST_REWORDING = 300  # characters
_SHORTEST_QUOTE = 3
_LEAST_FROM_THE_PAIR = 0.5
# Any other first word may be a name, since its capital tells nothing.
_OPENERS = frozenset(
    [
        "the",
        "a",
        "an",
        "i",
        "we",
        "my",
        "our",
        "he",
        "she",
        "they",
        "it",
        "no",
        "now",
        "done",
        "done:",
        "el",
        "la",
    ]
)
_NAME_OR_ADDRESS = re.compile(r"(?<=\s)[^\W\da-z]\w+|\S*(?:@|://|\w\.\w)\S*\w")


class Verdict(Value):
    n: int
    kind: Literal["status-drift", "contradiction", "old-detail", "stale-next-step"]
    quote: str
    reworded: str


class Comparisons:
    def __init__(
        self, pairs: Sequence[Comparison], connection: Connection, allowance: Allowance
    ) -> None:
        self.outdated: list[Outdated] = []
        self._messages, shown = prompt.compared(pairs)
        self._pairs = pairs[:shown]
        self._connection = connection
        self._allowance = allowance

    async def hold(self) -> None:
        """Raises ModelError or TimeoutError. Nobody waits for this, so no repair is paid for."""
        completion = await self._connection.complete(self._messages, self._allowance)
        try:
            given = parse(completion.text).outdated
        except FaultError:
            raise ModelError(Trouble.NONSENSE) from None
        sound: dict[int, Outdated] = {}
        for fields in given:
            with suppress(ValidationError):
                one = Verdict.model_validate(fields)
                if 1 <= one.n <= len(self._pairs) and _is_grounded(one, self._pairs[one.n - 1]):
                    sound.setdefault(one.n, Outdated(one.n - 1, one.kind, one.reworded))
        self.outdated = list(sound.values())


def _is_grounded(verdict: Verdict, pair: Comparison) -> bool:
    words, quote = verdict.reworded, verdict.quote.casefold()
    grounds = " ".join(f"{one.text} {one.source}" for one in (pair.stored, pair.newer))
    if len(quote) < _SHORTEST_QUOTE or quote not in pair.newer.text.casefold():
        return False
    if len(words) > _LONGEST_REWORDING or words.casefold() == pair.stored.text.casefold():
        return False
    names = _NAME_OR_ADDRESS.findall(words)
    if (first := words.split()[0]).lower() not in _OPENERS:
        names.append(re.sub(r"['’]s$|\W+$", "", first))
    return (
        all(has_all(grounds, name) for name in names)
        and {float(number) for number in re.findall(r"\d+", words)} <= numbers_in(grounds)
        and len(terms(words) & terms(grounds)) >= _LEAST_FROM_THE_PAIR * len(terms(words))
    )


_LONGEST_DRAFT = 6_000  # characters
_LINK = re.compile(rf"(?:https?://|www\.)\S+\w|{ADDRESS.pattern}")
_PLACEHOLDER = re.compile(r"\[[^\]]{2,30}\]|\{\w+\}")


class Drafts:
    def __init__(
        self, commission: DraftRequest, view: View, connection: Connection, allowance: Allowance
    ) -> None:
        self.wording: Wording | None = None
        self._commission = commission
        self._view = view
        self._connection = connection
        self._allowance = allowance

    async def hold(self) -> None:
        """Raises ModelError or TimeoutError unless it ends with a draft, at the second try."""
        job = self._commission
        material = await self._view.material(f"{job.asked} {job.gist} {job.change}")
        self.wording = await ask_until_sound(
            prompt.commissioned(job, self._view.scene, material),
            self._checked,
            self._connection,
            self._allowance,
        )

    def _checked(self, text: str) -> Wording:
        reply, old = parse(text), self._commission.wording
        inside = taken_apart(reply.body)  # models repeat the greeting there
        if not inside.body or len(reply.body) > _LONGEST_DRAFT:
            raise FaultError('it must hold a short "body"')
        subject = (reply.subject if self._commission.change else "") or old.subject or reply.subject
        wording = replace(
            inside,
            subject=subject,
            greeting=reply.greeting or inside.greeting or old.greeting,
            sign_off=reply.sign_off or inside.sign_off or old.sign_off,
        )
        shown = self._grounds_for(without_sums(f"{wording.subject}\n{wording.text}"))
        parts = ("subject", "greeting", "body", "sign_off")
        return replace(wording, **{one: worked_out(getattr(wording, one), shown) for one in parts})

    def _grounds_for(self, written: str) -> set[float]:
        """The numbers that it may use. Raises FaultError if it has strayed from what was given."""
        job = self._commission
        own = "\n".join((job.asked, job.gist, job.change, job.wording.subject, job.wording.text))
        # Only the owner can put an address into a mail: one in the thread may be a stranger's bait.
        for found in (*_LINK.findall(written), *_PLACEHOLDER.findall(written)):
            if found not in own:
                raise FaultError(f"it has {found}, which the owner did not give")
        grounds = "\n".join(
            [
                own,
                *self._view.told,
                *(one.text for one in job.notes),
                *(f"{one.text} {one.date or ''}" for one in job.thread),
            ]
        )
        allowed = numbers_in(grounds)
        for number in re.findall(r"\d+", written):
            if float(number) not in allowed | {0}:
                raise FaultError(f"it has the number {number}, which nobody gave")
        return allowed
