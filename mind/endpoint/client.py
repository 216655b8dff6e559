"""One request through the `openai` client. Importing this takes seconds: do it in a thread."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import cast

import openai
from openai.types.chat import ChatCompletionMessageParam

from mind.endpoint.completion import Completion, Media, Message, Transcription
from mind.endpoint.failure import BlindError, ModelError, OptionRefusedError, trouble_of
from mind.endpoint.provider import Endpoint, Options
from mind.interface import Trouble

# The client insists on a key, and would otherwise take one that lies in the environment.
_NO_KEY = "none"
_ABOUT_AN_OPTION = re.compile(
    r"max_tokens|max_completion_tokens|temperature|response_format|json.(object|mode)"
    r"|prompt_cache|(unknown|unsupported|unrecognized) (param|field|request)",
    re.I,
)
_ABOUT_THINKING = re.compile(r"reasoning|think|chat_template_kwargs", re.I)
# It comes with 400, 404 or 500, by provider. "An unsupported image" is only about that picture.
_TAKES_NO_PICTURES = re.compile(
    r"support\w* (image input|images\b|vision|multimodal)|required for image input"
    r"|image(_url|s| input)? (is|are) (not|only) supported|variant .image_url|must be a string",
    re.I,
)


class Client:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._openai = openai.AsyncOpenAI(
            base_url=endpoint.url,
            api_key=endpoint.api_key or _NO_KEY,
            timeout=endpoint.timeout,
            max_retries=0,
        )
        # Reaching this attribute is the second half of the slow import.
        self._completions = self._openai.chat.completions.with_raw_response

    async def complete(
        self, messages: Sequence[Message], token_cap: int, options: Options
    ) -> Completion:
        bare = options is Options.NONE
        try:
            with self._reaching():
                response = await self._completions.create(
                    model=self._endpoint.model,
                    messages=[self._on_the_wire(message, bare) for message in messages],
                    extra_body=self._endpoint.options(token_cap, options),
                )
        except openai.APIStatusError as error:
            body = error.response.text
            if any(message.pictures for message in messages) and _TAKES_NO_PICTURES.search(body):
                raise BlindError from None
            is_refusal = error.status_code in (400, 422) and not bare
            if is_refusal and options is Options.ALL and _ABOUT_THINKING.search(body):
                raise OptionRefusedError(Options.NO_THINKING_SWITCH) from None
            if is_refusal and _ABOUT_AN_OPTION.search(body):
                raise OptionRefusedError(Options.NONE) from None
            raise ModelError(trouble_of(error.status_code, body)) from None
        return Completion.from_json(response.http_response.text)

    async def transcribe(self, model: str, recording: Media, seconds: float) -> Transcription:
        # Providers go by the name, and refuse Telegram's own `.oga`.
        name = f"voice.{recording.type.partition('/')[2]}"
        try:
            with self._reaching():
                response = await self._openai.audio.transcriptions.with_raw_response.create(
                    model=model,
                    file=(name, recording.content, recording.type),
                    response_format="json",
                    timeout=seconds,
                )
        except openai.APIStatusError as error:
            raise ModelError(trouble_of(error.status_code, error.response.text)) from None
        return Transcription.from_json(response.http_response.text)

    async def close(self) -> None:
        await self._openai.close()

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        if not self._openai.api_key.isascii():
            raise ModelError(Trouble.BAD_KEY)  # pasted with a stray sign: no header can carry it
        try:
            yield
        except openai.APITimeoutError:
            raise ModelError(Trouble.TIMEOUT) from None
        except openai.APIConnectionError:
            raise ModelError(Trouble.UNREACHABLE) from None

    def _on_the_wire(self, message: Message, bare: bool) -> ChatCompletionMessageParam:
        content: object = message.content
        if message.pictures:
            content = [{"type": "text", "text": content}, *map(_picture_part, message.pictures)]
        elif message.role == "system" and not bare and self._endpoint.needs_cache_breakpoint:
            mark = {"mode": "explicit"}
            content = [{"type": "text", "text": content, "prompt_cache_breakpoint": mark}]
        return cast(ChatCompletionMessageParam, {"role": message.role, "content": content})


def _picture_part(picture: Media) -> dict[str, object]:
    url = f"data:{picture.type};base64,{b64encode(picture.content).decode()}"
    return {"type": "image_url", "image_url": {"url": url}}
