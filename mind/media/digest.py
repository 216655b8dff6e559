"""What a document says, in a few lines. They are only ever stored, so they can order nothing."""

import re
from dataclasses import dataclass

from mind.interface import Trouble
from mind.media.request import allowance_of, ask, one_line, request
from mind.model.budget import clipped, estimate_tokens
from mind.model.calls.failure import ModelError
from mind.model.mind import ModelMind
from mind.value import Value

# In estimated tokens. With the instructions and an answer they fit a local model's 4,096.
_OPENING = 2_200
_ENDING = 600  # where totals, conclusions and signatures are
_NAME = 60
_MOST_POINTS = 6
_LONGEST_LINE = 400


@dataclass(frozen=True)
class Digest:
    lines: list[str]  # the summary first
    is_partial: bool  # the middle of the document was left out


class _Answer(Value):
    summary: str
    points: list[str] | None = None


@dataclass(frozen=True)
class Digester:
    model: ModelMind

    async def digest(self, name: str, text: str, language: str) -> Digest:
        """Raises ModelError."""
        excerpt = _excerpt(text)
        messages = request("digest", {"name": clipped(name, _NAME), "text": excerpt}, language)
        answer = await ask(self.model, messages, _Answer, allowance_of(self.model.endpoint.timeout))
        said = [answer.summary, *(answer.points or [])[:_MOST_POINTS]]
        # A wrong amount or date is the invention that would do the most harm.
        known = _numbers(f"{name} {excerpt}")
        lines = [one_line(line, _LONGEST_LINE) for line in said if _numbers(line) <= known]
        if not any(lines):
            raise ModelError(Trouble.NONSENSE)
        return Digest(list(filter(None, lines)), is_partial=excerpt != text)


def _excerpt(text: str) -> str:
    if clipped(text, _OPENING + _ENDING) == text:
        return text
    ending = text[-4 * _ENDING :]
    while estimate_tokens(ending) > _ENDING:
        ending = ending[len(ending) // 10 :]
    return f"{clipped(text, _OPENING).removesuffix('…')}\n[…]\n{ending}"


def _numbers(text: str) -> set[str]:
    return {digits.lstrip("0") for digits in re.findall(r"\d+", text)} - {""}
