"""Where the model is, and which request options that provider takes."""

import re
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

OPENAI_URL = "https://api.openai.com/v1"


class Provider(StrEnum):
    OPENAI = "openai"
    OLLAMA = "ollama"
    LLAMA_CPP = "llama.cpp"
    OPENROUTER = "openrouter"
    ANTHROPIC = "anthropic"
    GEMINI = "gemini"
    UNKNOWN = "unknown"


class Options(IntEnum):
    """How much of them a request holds. It steps down when the endpoint refuses one."""

    NONE = 0
    NO_THINKING_SWITCH = 1
    ALL = 2


# Sought in the whole URL, since gateways name the provider in the path. "llama" is also in
# "ollama". OpenAI goes by its host alone: Groq, Gemini and others have "openai" in their paths.
_SIGNS = {
    Provider.OPENAI: r"^https?://([^/]*@)?(\w+\.)?api\.openai\.com(:\d+)?(/|$)",
    Provider.OLLAMA: r"ollama|:11434\b",
    Provider.OPENROUTER: r"openrouter",
    Provider.ANTHROPIC: r"anthropic",
    Provider.GEMINI: r"generativelanguage|gemini",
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
    def is_local(self) -> bool:
        """Then its context is likely small, and each token slow."""
        on_this_machine = re.search(r"//(?:localhost|127\.|\[::1\]|host\.docker)", self.url)
        is_unknown = self.provider is Provider.UNKNOWN and on_this_machine is not None
        return is_unknown or self.provider in (Provider.OLLAMA, Provider.LLAMA_CPP)

    @property
    def needs_cache_breakpoint(self) -> bool:
        """From gpt-5.6, a changing last message misses the cache unless the rest is marked."""
        return self._is_openais and _gpt_version(self.model) >= (5, 6)

    @property
    def usual_transcriber(self) -> str | None:
        """The others have no transcription, or none under a name that could be guessed."""
        return "gpt-transcribe" if self.provider is Provider.OPENAI else None

    @property
    def always_thinks(self) -> bool:
        """Its thinking cannot be switched off, and comes out of the token cap."""
        return self._least_thinking().get("reasoning_effort") == "low"

    def options(self, token_cap: int, wanted: Options) -> dict[str, object]:
        """Everything beyond the model and the messages. A request also works without them."""
        if wanted is Options.NONE:
            return {}
        return self._usual(token_cap) | (self._least_thinking() if wanted is Options.ALL else {})

    @property
    def _is_openais(self) -> bool:
        """At OpenAI, or one of its models behind Azure or a gateway."""
        is_named_so = bool(re.match(r"(gpt-|o)\d", self.model))
        return self.provider is Provider.OPENAI or (
            self.provider is Provider.UNKNOWN and is_named_so
        )

    def _usual(self, token_cap: int) -> dict[str, object]:
        if self._is_openais:
            return {"max_completion_tokens": token_cap, **_JSON_MODE}
        # From 3 on, Gemini can loop at a low temperature, whoever serves it.
        steady = {} if re.search(r"gemini-(?![12]\.)", self.model.lower()) else _STEADY
        match self.provider:
            case Provider.ANTHROPIC:
                # It ignores a response format, and its newer models refuse a temperature.
                return {"max_tokens": token_cap}
            case Provider.OPENROUTER:
                # It drops what the model behind it lacks, which suits a reply that is checked here.
                return {"max_tokens": token_cap, **_JSON_MODE}
            case Provider.LLAMA_CPP:
                # Its JSON mode is content with a bare string unless a schema asks for an object.
                an_object = {"type": "json_object", "schema": {"type": "object"}}
                return {"max_tokens": token_cap, "response_format": an_object, **steady}
            case _:
                return {"max_tokens": token_cap, **_JSON_MODE, **steady}

    def _least_thinking(self) -> dict[str, object]:
        model = self.model.lower()
        if self._is_openais:
            # Only with no reasoning may the temperature be set.
            if "-luna" in model:
                return {"reasoning_effort": "none", **_STEADY}
            reasons = _gpt_version(model) >= (5, 0) or re.match(r"o\d", model)
            return {"reasoning_effort": "low"} if reasons else {**_STEADY}
        match self.provider:
            case Provider.OLLAMA:
                return {"reasoning_effort": "low" if "gpt-oss" in model else "none"}
            case Provider.GEMINI:
                return {"reasoning_effort": "none" if "2.5-flash" in model else "low"}
            case Provider.LLAMA_CPP:
                return {"chat_template_kwargs": {"enable_thinking": False}}
            case _:
                return {}


def _gpt_version(model: str) -> tuple[int, int]:
    found = re.match(r"gpt-(\d)(?:\.(\d+))?(?!\d)", model)
    return (int(found[1]), int(found[2] or 0)) if found else (0, 0)
