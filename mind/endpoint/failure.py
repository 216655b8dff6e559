"""What went wrong with the service."""

import re

from mind.endpoint.provider import Options
from mind.interface import Trouble

_NO_CREDIT = re.compile(
    r"insufficient.(quota|credit|funds|balance)|credit balance|billing_|key limit exceeded", re.I
)
_BAD_KEY = re.compile(
    r"api.key.(not.valid|invalid|expired|was reported as leaked)|(invalid|incorrect|valid).api.key"
    r"|unregistered callers",
    re.I,
)
_BLOCKED = re.compile(r"moderation|flagged|country|region", re.I)


class ModelError(Exception):
    """Carries only the cause: a provider's own words may hold the key or the owner's text."""

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble)
        self.trouble = trouble


class OptionRefusedError(Exception):
    """The endpoint does not take one of the optional parameters."""

    def __init__(self, fewer: Options) -> None:
        super().__init__(fewer)
        self.fewer = fewer


class BlindError(ModelError):
    """The model takes no pictures."""

    def __init__(self) -> None:
        super().__init__(Trouble.REFUSED)


def trouble_of(status: int, body: str) -> Trouble:
    # Anthropic reports an empty balance, and Gemini a bad key, as a plain 400.
    if status == 402 or _NO_CREDIT.search(body):
        return Trouble.NO_CREDIT
    if status == 401 or _BAD_KEY.search(body):
        return Trouble.BAD_KEY
    if status == 403:
        is_about_the_model = "model" in body.lower() and not _BLOCKED.search(body)
        return Trouble.NO_ACCESS if is_about_the_model else Trouble.FORBIDDEN
    if status == 429:
        return Trouble.RATE_LIMIT
    if status == 408:
        return Trouble.TIMEOUT
    return Trouble.SERVER if status >= 500 else Trouble.REFUSED
