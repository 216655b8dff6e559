"""A short answer from lines of the vault. It stands only if it keeps to those that it cites."""

import re
from collections.abc import Sequence
from itertools import accumulate

from mind.interface import Answer, Passage
from mind.model import prompt
from mind.model.budget import estimate_tokens
from mind.model.calls.connection import Allowance, Connection
from mind.model.numbers import numbers_in
from mind.model.prose import claims_action, flattened
from mind.model.repair import ask_until_sound
from mind.model.reply import FaultError, parse
from mind.scene import Scene
from mind.text.words import share_a_word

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
