"""What an endpoint made of a recording."""

from typing import Annotated, Self

from pydantic import BeforeValidator, ValidationError

from mind.interface import Trouble
from mind.model.calls.failure import ModelError
from mind.value import Value


class _Usage(Value):
    # Absent where the provider bills by the minute.
    input_tokens: int | None = None
    output_tokens: int | None = None


class Transcription(Value):
    text: str
    usage: Annotated[_Usage, BeforeValidator(lambda usage: usage or {})] = _Usage()

    @classmethod
    def from_json(cls, raw: str) -> Self:
        try:
            return cls.model_validate_json(raw)
        except ValidationError:
            raise ModelError(Trouble.SERVER) from None
