"""The connection to the homeserver: one try a request, plain JSON, and every failure raised.

nio's own calls retry for ever, return errors as values, and fail a sync for one odd event.
"""

import asyncio
import json
import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import quote, urlencode

from aiohttp import ClientError, ClientResponse, ClientSession
from nio import AsyncClient

from bot.channels.health import CAN_WRITE, RATE_LIMITED, REFUSED, UNREACHABLE, Trouble
from bot.channels.text import Json, object_at
from bot.channels.timings import Timings
from handlers.conversation.incoming import MAX_FILE_BYTES

CLIENT = "/_matrix/client/v3"
_LONGEST_WAIT = 3600

NOT_MATRIX = Trouble(
    "What answers at MATRIX_HOMESERVER is no homeserver. It should be the address that your"
    " client shows as the homeserver's, without /_matrix."
)
NO_DEVICE = Trouble(
    "The owner has no Matrix session that can decrypt. Replies wait until they sign in to one.",
    CAN_WRITE,
)


class MatrixError(Exception):
    """It never holds the server's own words, which could echo a secret."""

    def __init__(self, status: int = 0, answer: Json | None = None) -> None:
        answer = answer or {}
        super().__init__(f"HTTP {status}" if status else "no answer")
        self.status = status
        self.code = answer.get("errcode")
        self.has_expired = answer.get("soft_logout") is True
        asked = answer.get("retry_after_ms")
        self.wait = min(asked / 1000, _LONGEST_WAIT) if isinstance(asked, int | float) else None

    @property
    def is_final(self) -> bool:
        """The homeserver itself refuses this very request, so another try is of no use."""
        return bool(self.code) and self.status in (400, 403, 404, 413)


class NoDeviceError(Exception):
    """Nobody could read what would be sent."""


class TooLargeError(Exception):
    """A download is over its limit."""


def path(*segments: str, root: str = CLIENT) -> str:
    return "/".join((root, *(quote(segment, safe="") for segment in segments)))


def diagnose(error: Exception) -> Trouble:
    if not isinstance(error, MatrixError):
        return NO_DEVICE if isinstance(error, NoDeviceError) else UNREACHABLE
    trouble = UNREACHABLE
    if error.status == 429:
        trouble = RATE_LIMITED
    elif 0 < error.status < 500:
        trouble = REFUSED if error.code and error.code != "M_UNRECOGNIZED" else NOT_MATRIX
    return replace(trouble, wait=error.wait)


class Api:
    def __init__(self, url: str, timings: Timings) -> None:
        self.url = url.rstrip("/")
        self.token: str | None = None
        self._timings = timings
        self._client = AsyncClient(self.url)
        self._client.client_session = ClientSession(trust_env=True)  # for HTTPS_PROXY
        # It warns of what is dealt with here, and quotes decrypted events as it does.
        logging.getLogger("nio").setLevel(logging.CRITICAL)

    async def get(self, where: str, *, seconds: float | None = None, **query: object) -> Any:
        return _parsed(await self._transfer("GET", where, query=query, seconds=seconds))

    async def call(self, method: str, where: str, body: Json) -> Json:
        return object_at(_parsed(await self._transfer(method, where, json.dumps(body).encode())))

    async def upload(self, content: bytes, mime_type: str) -> str:
        answer = await self._transfer(
            "POST",
            "/_matrix/media/v3/upload",
            content,
            mime_type=mime_type,
            seconds=self._timings.transfer,
        )
        return str(_parsed(answer)["content_uri"])

    async def download(self, server: str, media: str) -> bytes:
        async def under(root: str) -> bytes:
            where, seconds = path("download", server, media, root=root), self._timings.transfer
            return await self._transfer("GET", where, seconds=seconds, most_bytes=MAX_FILE_BYTES)

        try:
            return await under("/_matrix/client/v1/media")
        except MatrixError as error:
            if error.code != "M_UNRECOGNIZED":
                raise
        return await under("/_matrix/media/v3")  # before Matrix 1.11

    async def _transfer(
        self,
        method: str,
        where: str,
        body: bytes | None = None,
        *,
        query: Mapping[str, object] | None = None,
        mime_type: str = "application/json",
        seconds: float | None = None,
        most_bytes: int | None = None,
    ) -> bytes:
        """Raises MatrixError, TimeoutError and TooLargeError."""
        headers = {"Content-Type": mime_type}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if given := {name: value for name, value in (query or {}).items() if value is not None}:
            where = f"{where}?{urlencode(given)}"
        try:
            async with (
                asyncio.timeout(seconds or self._timings.answer),
                await self._client.send(method, where, body, headers, timeout=0) as response,
            ):
                if response.status != 200:
                    raise await _refusal(response)
                content = bytearray()
                async for chunk in response.content.iter_any():
                    content += chunk
                    if most_bytes and len(content) > most_bytes:
                        raise TooLargeError
                return bytes(content)
        except ClientError:
            raise MatrixError from None  # the library's error holds the headers

    async def close(self) -> None:
        await self._client.close()


def _parsed(content: bytes) -> Any:
    try:
        return json.loads(content)
    except ValueError:
        raise MatrixError(200) from None


async def _refusal(response: ClientResponse) -> MatrixError:
    try:
        answer = object_at(json.loads(await response.read()))
    except ValueError:
        answer = {}
    if (seconds := response.headers.get("Retry-After", "")).isdecimal():
        answer.setdefault("retry_after_ms", int(seconds) * 1000)
    return MatrixError(response.status, answer)
