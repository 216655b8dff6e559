"""A calendar on a server: a private link, or CalDAV (RFC 4791).

Its address is a secret, so nothing here puts one in an error or a log.
"""

import asyncio
import datetime as dt
import functools
import logging
import socket
import ssl
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from xml.etree import ElementTree

import httpx
from publicsuffixlist import PublicSuffixList

from heartbeat.senses.calendar.source import (
    MOST_BYTES,
    TOO_LARGE,
    Fetched,
    is_calendar,
    not_a_calendar,
)
from heartbeat.senses.sense import SenseError

SECONDS_IN_ALL = 14.0
_MOST_REDIRECTS = 5
_REFUSALS = {
    401: "the user name or password was refused",
    403: "access was refused",
    404: "nothing is at that address",
    410: "nothing is at that address",
    429: "the server is busy",
}

# These log URLs and Location headers. Requests of other tasks are logged as before.
_private = ContextVar("private", default=False)
for _name in ("httpx", "httpcore.connection", "httpcore.http11", "httpcore.proxy"):
    logging.getLogger(_name).addFilter(lambda _: not _private.get())

# Loading the certificates is slow, so it happens once, and off the event loop.
_certificates = functools.cache(httpx.create_ssl_context)
_suffixes = functools.cache(PublicSuffixList)

# Office 365 answers 500 to a client that does not look like a browser.
_AS_A_BROWSER = {
    "User-Agent": "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36"
    " (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36 jotkeep"
}

_NAMES = {"d": "DAV:", "c": "urn:ietf:params:xml:ns:caldav"}
_DECLARED = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in _NAMES.items())
_MULTI_STATUS = 207
_DESCRIBE = f"""<?xml version="1.0" encoding="utf-8"?>
<d:propfind {_DECLARED}><d:prop>
  <d:resourcetype/><d:current-user-principal/>
  <c:calendar-home-set/><c:calendar-user-address-set/><c:supported-calendar-component-set/>
</d:prop></d:propfind>"""
_EVENTS_BETWEEN = f"""<?xml version="1.0" encoding="utf-8"?>
<c:calendar-query {_DECLARED}>
  <d:prop><c:calendar-data/></d:prop>
  <c:filter><c:comp-filter name="VCALENDAR"><c:comp-filter name="VEVENT">
    <c:time-range start="{{:%Y%m%dT%H%M%SZ}}" end="{{:%Y%m%dT%H%M%SZ}}"/>
  </c:comp-filter></c:comp-filter></c:filter>
</c:calendar-query>"""
_HEADERS = {"Depth": "1", "Content-Type": "application/xml; charset=utf-8"}
_MOST_STEPS = 6


@dataclass(frozen=True, repr=False)
class _Answer:
    url: httpx.URL  # after redirects
    status: int
    headers: httpx.Headers
    content: bytes

    def refusal(self) -> SenseError:
        return SenseError(f"{_REFUSALS.get(self.status, 'the server failed')} ({self.status})")


class _Server:
    def __init__(self, client: httpx.AsyncClient, url: httpx.URL) -> None:
        self.url = url.copy_with(userinfo=b"")
        self.user = url.username
        self._client = client
        self._login = (url.username, url.password)
        self._auth: httpx.Auth | None = httpx.BasicAuth(*self._login) if url.userinfo else None
        self._bytes_left = MOST_BYTES

    async def ask(
        self, method: str, url: httpx.URL, headers: Mapping[str, str], body: str | None = None
    ) -> _Answer:
        for _ in range(_MOST_REDIRECTS + 1):
            answer = await self._ask_once(method, url, headers, body)
            if self._wants_digest(answer):
                self._auth = httpx.DigestAuth(*self._login)
                answer = await self._ask_once(method, url, headers, body)
            if answer.status == 401 and self._auth and not self._is_trusted(url):
                raise SenseError("it leads to another site, which is not given the password")
            if answer.status not in (301, 302, 303, 307, 308) or "location" not in answer.headers:
                return answer
            url = url.join(answer.headers["location"])
        raise SenseError("it redirects too many times")

    async def _ask_once(
        self, method: str, url: httpx.URL, headers: Mapping[str, str], body: str | None
    ) -> _Answer:
        auth = self._auth if self._is_trusted(url) else None
        content = bytearray()
        async with self._client.stream(
            method, url, headers=headers, content=body, auth=auth
        ) as response:
            async for chunk in response.aiter_bytes():
                self._bytes_left -= len(chunk)
                if self._bytes_left < 0:
                    raise SenseError(TOO_LARGE)
                content += chunk
        return _Answer(url, response.status_code, response.headers, bytes(content))

    def _is_trusted(self, url: httpx.URL) -> bool:
        """The same domain and port, and never a step down from HTTPS."""
        if url.port != self.url.port or url.scheme not in (self.url.scheme, "https"):
            return False
        return url.host == self.url.host or _domain(url.host) == _domain(self.url.host)

    def _wants_digest(self, answer: _Answer) -> bool:
        challenge = answer.headers.get("www-authenticate", "").lower()
        is_basic = isinstance(self._auth, httpx.BasicAuth)
        return answer.status == 401 and is_basic and challenge.startswith("digest")


@asynccontextmanager
async def _connected(address: str) -> AsyncIterator[_Server]:
    """One time limit and one size limit cover all that is asked inside."""
    before = _private.set(True)
    try:
        url = httpx.URL(address)
        if url.scheme in ("webcal", "webcals"):
            url = url.copy_with(scheme="https")
        async with asyncio.timeout(SECONDS_IN_ALL):
            certificates = await asyncio.to_thread(_certificates)
            async with httpx.AsyncClient(verify=certificates, timeout=None) as client:
                yield _Server(client, url)
    # `from None`, because the libraries' own texts can quote the address.
    except TimeoutError:
        raise SenseError("the server took too long") from None
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, ValueError, OverflowError):
        raise SenseError("the address is not a valid http, https or webcal URL") from None
    except httpx.HTTPError as error:
        raise SenseError(_cause(error)) from None
    finally:
        _private.reset(before)


def _domain(host: str) -> str:
    """What one owner registered: icloud.com of p42-caldav.icloud.com, but all of me.duckdns.org."""
    is_number = ":" in host or host.rstrip(".")[-1:].isdigit()
    return host if is_number else _suffixes().privatesuffix(host) or host


def _cause(error: httpx.HTTPError) -> str:
    reason: BaseException | None = error
    while reason:
        match reason:
            case ssl.SSLCertVerificationError():
                return "the server's certificate is not trusted"
            case socket.gaierror():
                return "the server's name was not found"
            case ConnectionRefusedError():
                return "the connection was refused"
        reason = reason.__cause__ or reason.__context__
    if isinstance(error, httpx.ConnectError):
        return "the server cannot be reached"
    return "the connection broke"


async def fetch_url(
    address: str, known_tag: str | None, first: dt.datetime, last: dt.datetime
) -> Fetched | None:
    """None if it is unchanged. It is a link if a GET gives a calendar, and else may be CalDAV."""
    async with _connected(address) as server:
        condition = {"If-None-Match": known_tag} if known_tag else {}
        answer = await server.ask("GET", server.url, _AS_A_BROWSER | condition)
        if answer.status == 304 and known_tag:
            return None
        holder = f"{server.user} {server.url.path}"  # Google's links have the address in them
        if answer.status == 200 and is_calendar(answer.content):
            tag = answer.headers.get("etag", "")
            return Fetched([answer.content], tag if tag and tag.isascii() else None, holder=holder)
        if answer.status not in (401, 429):
            calendars, addresses = await _discover(server)
            if calendars:
                fetched = await _fetch_caldav(server, calendars, first, last)
                return replace(fetched, holder=f"{holder} {addresses}")
        raise not_a_calendar(answer.content) if answer.status < 300 else answer.refusal()


async def _discover(server: _Server) -> tuple[list[httpx.URL], str]:
    """The calendars at the address or in its owner's home, and the owner's mail addresses.

    No calendars if it is not CalDAV.
    """
    places = [server.url]
    if server.url.path == "/":
        places.append(server.url.join("/.well-known/caldav"))
    is_dav, addresses = False, ""
    # The list grows as the root names the principal, and the principal its home.
    for step, place in enumerate(places):
        if step == _MOST_STEPS:
            break
        answer = await server.ask("PROPFIND", place, _HEADERS, _DESCRIBE)
        if answer.status == 401 and (is_dav or server.url.path == "/"):
            raise answer.refusal()
        if answer.status != _MULTI_STATUS:
            continue
        is_dav = True
        listing = await _parsed(answer)
        # Only the first response is about the place itself.
        for address in listing.iterfind("d:response[1]//c:calendar-user-address-set/*", _NAMES):
            addresses += f" {address.text}"
        if calendars := _links(answer, [r for r in listing if _holds_events(r)], "d:href"):
            return calendars, addresses
        homes = _links(answer, [listing], ".//c:calendar-home-set/d:href")
        principals = _links(answer, [listing], ".//d:current-user-principal/d:href")
        places += [url for url in homes or principals if url not in places]
    if is_dav:
        raise SenseError("the account has no calendars")
    return [], ""


async def _fetch_caldav(
    server: _Server, calendars: Sequence[httpx.URL], first: dt.datetime, last: dt.datetime
) -> Fetched:
    # The server places floating and all-day times in a zone of its own choosing.
    margin = dt.timedelta(days=1)
    query = _EVENTS_BETWEEN.format(*(t.astimezone(dt.UTC) for t in (first - margin, last + margin)))
    documents: list[bytes] = []
    closed = 0
    for calendar in calendars:
        answer = await server.ask("REPORT", calendar, _HEADERS, query)
        if answer.status == _MULTI_STATUS:
            found = (await _parsed(answer)).iterfind(".//c:calendar-data", _NAMES)
            documents += [data.text.encode() for data in found if data.text]
        # A share that was withdrawn stays so. After a passing failure, what is stored is kept.
        elif answer.status in (403, 404) and closed + 1 < len(calendars):
            closed += 1
        else:
            raise answer.refusal()
    problem = f"{closed} of {len(calendars)} calendars could not be opened" if closed else None
    return Fetched(sorted(documents), problem=problem)


async def _parsed(answer: _Answer) -> ElementTree.Element:
    try:
        return await asyncio.to_thread(ElementTree.fromstring, answer.content)
    except (ElementTree.ParseError, LookupError, ValueError):
        raise SenseError("the server's answer is garbled") from None


def _holds_events(resource: ElementTree.Element) -> bool:
    kinds = [kind.get("name") for kind in resource.iterfind(".//c:comp", _NAMES)]
    is_calendar = resource.find(".//d:resourcetype/c:calendar", _NAMES) is not None
    return is_calendar and (not kinds or "VEVENT" in kinds)


def _links(answer: _Answer, within: Sequence[ElementTree.Element], path: str) -> list[httpx.URL]:
    links = {link.text.strip() for e in within for link in e.iterfind(path, _NAMES) if link.text}
    return [answer.url.join(link) for link in sorted(links)]
