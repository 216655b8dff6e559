"""Where the model is, and which request options that provider takes."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

OPENAI_URL = "https://api.openai.com/v1"


class Provider(StrEnum):
    OPENAI = "openai"
    OLLAMA = "ollama"
    LLAMA_CPP = "llama.cpp"
    OPENROUTER = "openrouter"
    ANTHROPIC = "anthropic"
    GEMINI = "gemini"
    UNKNOWN = "unknown"


# Sought in the whole URL, since gateways name the provider in the path. The order matters:
# "openai" is also in Gemini's path, and "llama" in "ollama".
_SIGNS = {
    Provider.OPENROUTER: r"openrouter",
    Provider.ANTHROPIC: r"anthropic",
    Provider.GEMINI: r"generativelanguage|gemini",
    Provider.OLLAMA: r"ollama|:11434\b",
    Provider.OPENAI: r"openai",
    Provider.LLAMA_CPP: r"llama|:8080\b",
}
_JSON_MODE = {"response_format": {"type": "json_object"}}
_STEADY = {"temperature": 0}


@dataclass(frozen=True)
class Endpoint:
    model: str
    base_url: str | None = None
    api_key: str | None = field(default=None, repr=False)
    timeout: float = 20  # seconds for a whole turn, look-ups and repair included

    @property
    def url(self) -> str:
        return self.base_url or OPENAI_URL

    @property
    def provider(self) -> Provider:
        known = (name for name, sign in _SIGNS.items() if re.search(sign, self.url.lower()))
        return next(known, Provider.UNKNOWN)

    @property
    def needs_cache_breakpoint(self) -> bool:
        """From gpt-5.6, a changing last message misses the cache unless the rest is marked."""
        return self.provider is Provider.OPENAI and _gpt_version(self.model) >= (5, 6)

    @property
    def usual_transcriber(self) -> str | None:
        """The others have no transcription, or none under a name that could be guessed."""
        return "gpt-transcribe" if self.provider is Provider.OPENAI else None

    def options(self, token_cap: int) -> dict[str, object]:
        """Everything beyond the model and the messages. A request also works without them."""
        match self.provider:
            case Provider.OPENAI:
                return {"max_completion_tokens": token_cap, **_JSON_MODE, **self._effort()}
            case Provider.ANTHROPIC:
                # It ignores a response format, and its newer models refuse a temperature.
                return {"max_tokens": token_cap}
            case Provider.OPENROUTER:
                # It drops what the model behind it lacks, which suits a reply that is checked here.
                return {"max_tokens": token_cap, **_JSON_MODE}
            case Provider.LLAMA_CPP:
                # Its JSON mode is content with a bare string unless a schema asks for an object.
                an_object = {"type": "json_object", "schema": {"type": "object"}}
                return {"max_tokens": token_cap, "response_format": an_object, **_STEADY}
            case _:
                return {"max_tokens": token_cap, **_JSON_MODE, **_STEADY}

    def _effort(self) -> dict[str, object]:
        """As little reasoning as the model allows. Only with none may the temperature be set."""
        version = _gpt_version(self.model)
        if "-luna" in self.model:
            return {"reasoning_effort": "none", **_STEADY}
        if version >= (5, 0) or re.match(r"o\d", self.model):
            return {"reasoning_effort": "low"}
        return {**_STEADY}


def _gpt_version(model: str) -> tuple[int, int]:
    found = re.match(r"gpt-(\d)(?:\.(\d+))?(?!\d)", model)
    return (int(found[1]), int(found[2] or 0)) if found else (0, 0)
