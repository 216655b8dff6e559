"""A completion or a transcript, read leniently: compatible servers leave out or reshape much."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, ValidationError

from mind.endpoint.failure import ModelError, trouble_of
from mind.interface import Trouble
from mind.value import Value

# Some chat templates open the tag themselves, so only its end shows.
_TAG = "(?:think|thinking|thought)"
_THINKING = re.compile(rf"\A(?!\s*[{{\[`]).*</{_TAG}>|\A\s*<{_TAG}>.*", re.S)


@dataclass(frozen=True)
class Media:
    """A picture or a recording."""

    type: str  # such as image/png
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str
    pictures: tuple[Media, ...] = ()


class _Part(Value):
    type: str = "text"
    text: str = ""


class _Said(Value):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(Value):
    message: _Said | None = None
    finish_reason: str | None = None


class _Usage(Value):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None

    @property
    def written(self) -> int:
        """Gemini bills for thinking, and counts it only in the total."""
        rest = (self.total_tokens or 0) - self.prompt_tokens if self.prompt_tokens else 0
        return max(self.completion_tokens or 0, rest)


class _Fault(Value):
    code: int | str | None = None


class _Body(Value):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: _Fault | str | None = None


@dataclass(frozen=True)
class Completion:
    text: str  # without the thinking
    # Refused, filtered or cut off at the token cap: asking again would end the same way.
    abandoned: bool
    is_cut: bool
    prompt_tokens: int | None
    completion_tokens: int | None

    @classmethod
    def from_json(cls, raw: str) -> Self:
        try:
            body = _Body.model_validate_json(raw)
        except ValidationError:
            raise ModelError(Trouble.SERVER) from None
        # OpenRouter reports a provider's failure inside HTTP 200.
        if not body.choices or body.choices[0].finish_reason == "error":
            code = body.error.code if isinstance(body.error, _Fault) else None
            raise ModelError(trouble_of(code if isinstance(code, int) else 500, raw))
        choice, usage = body.choices[0], body.usage or _Usage()
        said = choice.message or _Said()
        return cls(
            text=_THINKING.sub("", _text_of(said.content)),
            abandoned=bool(said.refusal) or choice.finish_reason in ("length", "content_filter"),
            is_cut=choice.finish_reason == "length",
            prompt_tokens=usage.prompt_tokens,
            completion_tokens=usage.written,
        )


def _text_of(content: str | list[_Part] | None) -> str:
    if isinstance(content, list):
        return "".join(part.text for part in content if part.type == "text")
    return content or ""


class _AudioUsage(Value):
    # Absent where the provider bills by the minute.
    input_tokens: int | None = None
    output_tokens: int | None = None


class Transcription(Value):
    text: str
    usage: Annotated[_AudioUsage, BeforeValidator(lambda usage: usage or {})] = _AudioUsage()

    @classmethod
    def from_json(cls, raw: str) -> Self:
        try:
            return cls.model_validate_json(raw)
        except ValidationError:
            raise ModelError(Trouble.SERVER) from None
