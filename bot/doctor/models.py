"""The language model's endpoint, and the sentence encoder on this machine."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator
from functools import partial
from pathlib import Path

from bot.doctor.addresses import docker_advice, host_of
from bot.doctor.finding import Check, Finding, Fix, Note, Ok, Problem
from bot.home import STATE
from bot.settings import Settings
from memory.errors import StorageError
from mind.encoder import DEFAULT_MODEL, Encoder
from mind.endpoint.provider import Endpoint, Provider
from mind.interface import Trouble

_TROUBLES = {
    Trouble.BAD_KEY: ("does not accept the key", "Copy OPENAI_API_KEY again from the provider."),
    Trouble.NO_ACCESS: (
        "is not a model that this key may use",
        "Allow it for the key or its project at the provider, or change JOTKEEP_MODEL.",
    ),
    Trouble.FORBIDDEN: (
        "forbids the request",
        "Check the key's permissions, and that the provider serves your region and network.",
    ),
    Trouble.UNFINISHED: (
        "reached its token limit before it finished answering",
        "Switch its thinking off at the server, give it a larger context, or change JOTKEEP_MODEL.",
    ),
    Trouble.NO_CREDIT: ("says that the account is out of credit", "Add credit there."),
    Trouble.RATE_LIMIT: ("asks for fewer requests", "Try again in a minute."),
    Trouble.UNREACHABLE: ("cannot be reached", "Check that it is running, and OPENAI_BASE_URL."),
    Trouble.REFUSED: (
        "refuses the request",
        "Check that it has a model of that very name, and that the address is whole "
        "(most end in /v1).",
    ),
    Trouble.TIMEOUT: (
        "did not answer in time",
        "A local model may still be loading: try again. "
        "If it is that slow, raise JOTKEEP_MODEL_TIMEOUT (in seconds).",
    ),
}
_FAILING = ("answers with an error", "Try again later, and check OPENAI_BASE_URL.")
_MORE_CONTEXT = {
    Provider.OLLAMA: "Start Ollama with OLLAMA_CONTEXT_LENGTH=8192, or raise the model's num_ctx.",
    Provider.LLAMA_CPP: "Start llama-server with -c 8192.",
}


async def endpoint_findings(endpoint: Endpoint) -> AsyncIterator[Finding]:
    from mind.endpoint.failure import ModelError
    from mind.endpoint.probe import WORDS, Reading, probe

    name = f"{endpoint.model} at {host_of(endpoint.url)}"
    try:
        found = await probe(endpoint)
    except ModelError as error:
        text, advice = _TROUBLES.get(error.trouble, _FAILING)
        if error.trouble is Trouble.UNREACHABLE:
            advice = f"{advice} {docker_advice(endpoint.url)}".strip()
        yield Problem(f"{name} {text}.", advice)
        return
    advice = _MORE_CONTEXT.get(endpoint.provider, "Give it a context of 4,096 tokens or more.")
    match found.reading:
        case Reading.WHOLE:
            yield Ok(f"{name} answers, and reads a long prompt whole.")
        case Reading.UNSURE:
            text = f"{name} answers, but could not repeat three words of a long prompt."
            yield Note(text, "A stronger model will understand more.")
        case Reading.TOO_LONG:
            text = f"{name} has too small a context: it refuses a prompt of {WORDS:,} words."
            yield Problem(text, advice)
        case Reading.CUT:
            read = f"{found.tokens_read:,} tokens" if found.tokens_read else "the end"
            text = f"{name} silently truncates its context: of {WORDS:,} words it read only {read}."
            yield Problem(text, advice)


def encoder_checks(settings: Settings) -> list[Check]:
    # The embedded mind needs the default one, whichever serves the search.
    models = dict.fromkeys([DEFAULT_MODEL, settings.encoder])
    has_started = all(os.access(one, os.F_OK) for one in (settings.home / STATE, settings.vault))
    return [Check("encoder", _encoder(model, has_started)) for model in models]


def _encoder(model: str, has_started: bool) -> Iterator[Finding]:
    own = Path(model).expanduser()
    if not (own.is_dir() or own.is_absolute() or _is_downloaded(model)):
        yield (Problem if has_started else Note)(
            f"{model} has not been downloaded. Without it the bot only keeps each message.",
            "Start the bot once while online."
            + " Check JOTKEEP_ENCODER too." * (model != DEFAULT_MODEL),
            Fix(f"Downloaded {model}.", partial(_download, model)),
        )
        return
    encoder = Encoder(model)
    encoder.load()
    if encoder.ready:
        yield Ok(f"{model} loads.")
    else:
        advice = "Check JOTKEEP_ENCODER, or delete it from the Hugging Face cache to get it anew."
        yield Problem(f"{model} does not load: {encoder.problem}", advice)


def _is_downloaded(model: str) -> bool:
    from huggingface_hub import try_to_load_from_cache

    try:
        tokenizer = try_to_load_from_cache(model, "tokenizer.json")
    except ValueError:  # no hub has such a name
        return False
    return isinstance(tokenizer, str) and any(Path(tokenizer).parent.rglob("*.onnx"))


async def _download(model: str) -> None:
    encoder = Encoder(model)
    await asyncio.to_thread(encoder.load)
    if encoder.failed:
        raise StorageError(model, "it could not be downloaded")
