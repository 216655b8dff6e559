"""One request through the `openai` client. Importing this takes seconds: do it in a thread."""

import re
from collections.abc import Sequence
from typing import cast

import openai
from openai.types.chat import ChatCompletionMessageParam

from mind.interface import Trouble
from mind.model.calls.completion import Completion, Message
from mind.model.calls.failure import ModelError, OptionRefusedError, trouble_of
from mind.model.endpoint import Endpoint

# The client insists on a key, and would otherwise take one that lies in the environment.
_NO_KEY = "none"
_ABOUT_AN_OPTION = re.compile(
    r"max_tokens|max_completion_tokens|temperature|response_format|json.(object|mode)"
    r"|reasoning_effort|prompt_cache|(unknown|unsupported|unrecognized) (param|field|request)",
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

    async def complete(self, messages: Sequence[Message], token_cap: int, bare: bool) -> Completion:
        """A `bare` request holds the model and the messages, and no option."""
        if not self._openai.api_key.isascii():
            raise ModelError(Trouble.BAD_KEY)  # pasted with a stray sign: no header can carry it
        try:
            response = await self._completions.create(
                model=self._endpoint.model,
                messages=[self._on_the_wire(message, bare) for message in messages],
                extra_body=None if bare else self._endpoint.options(token_cap),
            )
        except openai.APITimeoutError:
            raise ModelError(Trouble.TIMEOUT) from None
        except openai.APIConnectionError:
            raise ModelError(Trouble.UNREACHABLE) from None
        except openai.APIStatusError as error:
            body = error.response.text
            if error.status_code in (400, 422) and not bare and _ABOUT_AN_OPTION.search(body):
                raise OptionRefusedError from None
            raise ModelError(trouble_of(error.status_code, body)) from None
        return Completion.from_json(response.http_response.text)

    async def close(self) -> None:
        await self._openai.close()

    def _on_the_wire(self, message: Message, bare: bool) -> ChatCompletionMessageParam:
        content: object = message.content
        if message.role == "system" and not bare and self._endpoint.needs_cache_breakpoint:
            mark = {"mode": "explicit"}
            content = [{"type": "text", "text": content, "prompt_cache_breakpoint": mark}]
        return cast(ChatCompletionMessageParam, {"role": message.role, "content": content})
