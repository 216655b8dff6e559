"""What was on the screen, from Screenpipe's local API, as stretches in one application."""

import asyncio
import datetime as dt
import re
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import AwareDatetime, ValidationError

from heartbeat.senses.sense import Changes, SenseError
from memory.state.sensed import Activity
from memory.vault.markdown.encoding import readable
from mind.value import Value

if TYPE_CHECKING:
    import httpx

_FIRST_LOOK, _LONGEST_LOOK = dt.timedelta(days=1), dt.timedelta(days=7)
# Frames and transcripts are stored a little after the moment that they are stamped with.
_SETTLING = dt.timedelta(minutes=2)
_SECONDS_A_CALL, _SLICES_A_CALL = 12, 100
_SHORTEST_SLICE, _LONGEST_SLICE = dt.timedelta(minutes=1), dt.timedelta(hours=4)
_PAGE, _PAGES_A_SLICE = 500, 4
_LONGEST_GAP = dt.timedelta(minutes=5)
_LONGEST_TEXT, _LONGEST_EXCERPT, _LONGEST_TITLE = 4000, 300, 120
_DOCUMENTS_COUNTED, _DOCUMENTS_KEPT = 50, 8

_PRIVATE = re.compile(
    r"inc[oó]gnito|inprivate|inkognito|private (?:browsing|window|tab)|\(private\)|tor browser"
    r"|navegaci[oó]n privada|navigation privée|privater modus"
)
_EDITOR = re.compile(
    r"\b(?:code|vscode|v?s?codium|visual studio|devenv|cursor|windsurf|zed|xcode|android studio"
    r"|intellij|idea|pycharm|webstorm|phpstorm|goland|clion|rider|rubymine|rustrover|datagrip"
    r"|eclipse|netbeans|sublime.text|(?:g|n|neo|mac)?vim|neovide|emacs|helix|kate|nova|bbedit"
    r"|textmate|rstudio|spyder|\w*terminal|iterm|xterm|konsole|alacritty|kitty|wezterm|ghostty"
    r"|warp|foot|tilix|terminator|powershell|pwsh|cmd)\d*\b|notepad\+\+"
)
# Windows gives the name of the program's file, and a title that of the product or its maker.
_PRODUCTS = {"winword": "word", "powerpnt": "powerpoint", "msedge": "edge"}
_MAKERS = {"microsoft", "google", "mozilla", "visual", "studio", "adobe", "apple", "intellij"}
_TITLE_PARTS = re.compile(r"( [-–—|] )")
_UNSAVED_OR_UNREAD = re.compile(r"^(?:[●•*]|\(\d+\))\s*|\s*[●•*]$")
_WORD = re.compile(r"\w+")


class _Frame(NamedTuple):
    at: dt.datetime
    app: str  # empty for speech
    window: str
    address: str
    text: str


@dataclass
class _Stretch:
    app: str
    start: AwareDatetime
    end: AwareDatetime
    documents: dict[str, int] = field(default_factory=dict)  # how many frames showed each
    people: set[str] = field(default_factory=set)
    excerpt: str = ""

    def activity(self, zone: dt.tzinfo | None) -> Activity:
        most_used = Counter(self.documents).most_common(_DOCUMENTS_KEPT)
        return Activity(
            key=f"{self.start.astimezone(dt.UTC).isoformat()} {self.app}",
            start=self.start.astimezone(zone),
            end=self.end.astimezone(zone),
            app=self.app,
            is_editor=bool(_EDITOR.search(self.app.casefold())),
            documents=tuple(document for document, _ in most_used),
            people=tuple(sorted(self.people)),
            text=self.excerpt,
        )


class _Cursor(Value):
    read_until: AwareDatetime
    unfinished: _Stretch | None = None


@dataclass(frozen=True)
class Screenpipe:
    url: str
    token: str | None = field(repr=False)
    people: Callable[[], Sequence[str]]
    excluded: Collection[str] = ()
    keep_text: bool = False
    name = "screenpipe"

    async def changes(self, cursor: str | None, now: dt.datetime) -> Changes:
        utc_now = now.astimezone(dt.UTC)
        before = _resumed(cursor, utc_now)
        read_until, problem = before.read_until, None
        people = await asyncio.to_thread(self.people)
        timeline = _Timeline(before.unfinished, people, self.excluded, self.keep_text)
        try:
            async for until, frames in slices(
                self.url, self.token, read_until, utc_now - _SETTLING
            ):
                await asyncio.to_thread(timeline.add, frames)
                read_until = until
        except SenseError as error:
            if read_until == before.read_until:
                raise
            problem = str(error)
        items = [one.activity(now.tzinfo) for one in timeline.changed if one.end > one.start]
        after = _Cursor(read_until=read_until, unfinished=timeline.current)
        return Changes(items, after.model_dump_json(), problem=problem)


def _resumed(cursor: str | None, now: dt.datetime) -> _Cursor:
    with suppress(ValidationError):
        stored, earliest = _Cursor.model_validate_json(cursor or ""), now - _LONGEST_LOOK
        if stored.read_until <= now:  # else the clock was ahead
            return stored if stored.read_until >= earliest else _Cursor(read_until=earliest)
    return _Cursor(read_until=now - _FIRST_LOOK)


async def slices(
    url: str, token: str | None, start: dt.datetime, last: dt.datetime
) -> AsyncIterator[tuple[dt.datetime, list[_Frame]]]:
    """The end and the frames of each slice of time, for as many as fit in one call.

    Screenpipe answers newest first, so only whole slices can be read in order.
    """
    deadline = asyncio.get_running_loop().time() + _SECONDS_A_CALL
    first, length = start, _LONGEST_SLICE / 4
    async with await asyncio.to_thread(_client, (token or "").strip()) as client:
        for _ in range(_SLICES_A_CALL):
            if start >= last:
                return
            end = min(start + length, last)
            try:
                async with asyncio.timeout_at(deadline):
                    items = await _items(client, url, start, end)
            except TimeoutError:
                if start == first:
                    raise SenseError("Screenpipe took too long to answer") from None
                return
            if items is None:
                length = (end - start) / 2
                continue
            # Both bounds are inclusive there, and a frame must belong to one slice only.
            yield end, [one for one in map(_frame, items) if one and start <= one.at < end]
            start = end
            if len(items) < _PAGE:
                length = min(length * 2, _LONGEST_SLICE)


def _client(token: str) -> "httpx.AsyncClient":
    import httpx

    if not (token.isascii() and token.isprintable()):
        raise SenseError("SCREENPIPE_TOKEN holds characters that no token has")
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    # A proxy from the environment would be shown the token and the screen.
    return httpx.AsyncClient(headers=headers, timeout=None, trust_env=False)


async def _items(
    client: "httpx.AsyncClient", url: str, start: dt.datetime, end: dt.datetime
) -> list[Any] | None:
    """None if the slice holds too much, and a shorter one should be asked for."""
    items: list[Any] = []
    query = {
        "start_time": start.isoformat().replace("+00:00", "Z"),
        "end_time": end.isoformat().replace("+00:00", "Z"),
        "max_content_length": _LONGEST_TEXT,
        "limit": _PAGE,
    }
    # Under "all" each frame is found twice. The "ocr" search has accessibility text too.
    for kind in ("ocr", "audio"):
        offset, total = 0, 1
        while offset < total:
            page, total = await _page(client, url, query | {"content_type": kind, "offset": offset})
            if total > _PAGE * _PAGES_A_SLICE and end - start > _SHORTEST_SLICE:
                return None
            items += page
            offset += _PAGE  # it drops items after paging, so a page's length says nothing
    return items


async def _page(
    client: "httpx.AsyncClient", url: str, query: dict[str, Any]
) -> tuple[list[Any], int]:
    import httpx

    try:
        response = await client.get(f"{url.rstrip('/')}/search", params=query)
    except (httpx.InvalidURL, httpx.UnsupportedProtocol):
        raise SenseError("Screenpipe's address is not a valid URL") from None
    except httpx.HTTPError:
        raise SenseError("Screenpipe is not answering") from None
    if response.status_code in (401, 403):
        raise SenseError(
            "Screenpipe refused: set SCREENPIPE_TOKEN to what `screenpipe auth token` prints"
        )
    if not response.is_success:
        raise SenseError(f"Screenpipe answered with error {response.status_code}")
    with suppress(ValueError):
        match await asyncio.to_thread(response.json):
            case {"data": list(items), "pagination": {"total": int(total)}}:
                return items, total
    raise SenseError("what answers at that address is not Screenpipe")


def _frame(item: object) -> _Frame | None:
    """None for other kinds of item, and for windows in the background."""
    match item:
        case {"type": "OCR", "content": dict(content)}:
            app, text = _one_line(content.get("app_name")), content.get("text")
            if not app or content.get("focused") is False:
                return None
        case {"type": "Audio", "content": dict(content)}:
            app, text = "", content.get("transcription")
        case _:
            return None
    try:
        at = dt.datetime.fromisoformat(str(content.get("timestamp")))
    except ValueError:
        return None
    window, address = _one_line(content.get("window_name")), _one_line(content.get("browser_url"))
    words = text if isinstance(text, str) else ""
    return _Frame(at.replace(tzinfo=at.tzinfo or dt.UTC), app, window, address, words)


def _one_line(text: object) -> str:
    return readable(" ".join(text.split())) if isinstance(text, str) else ""


class _Timeline:
    """Turns frames into stretches. It keeps nothing of an excluded window."""

    def __init__(
        self,
        unfinished: _Stretch | None,
        people: Sequence[str],
        excluded: Collection[str],
        keep_text: bool,
    ) -> None:
        self._names = {one: name for one in people if (name := _WORD.findall(one.casefold()))}
        self._sharing = Counter(name[0] for name in self._names.values())
        self._excluded = [word.strip().casefold() for word in excluded if word.strip()]
        self._keep_text = keep_text
        self.changed: list[_Stretch] = []
        self.current = unfinished
        # The settings may have become stricter since the cursor was made.
        if unfinished and self._is_excluded(unfinished.app, *unfinished.documents):
            self.current = None
        elif unfinished and not keep_text:
            unfinished.excerpt = ""

    def add(self, frames: Sequence[_Frame]) -> None:
        for _, together in groupby(sorted(frames), key=lambda frame: frame.at):
            # At one instant, the application being left comes first, and speech last.
            leaving = self.current.app if self.current else None
            for frame in sorted(together, key=lambda one: (one.app != leaving, not one.app)):
                self._add(frame)

    def _add(self, frame: _Frame) -> None:
        if self.current and frame.at - self.current.end > _LONGEST_GAP:
            self.current = None
        if self.current and not self.changed:
            self.changed.append(self.current)
        if frame.app:
            self._follow(frame)
        if stretch := self.current:
            stretch.people |= self._people_in(f"{frame.window}\n{frame.text}")
            if self._keep_text:
                excerpt = _one_line(frame.text)[:_LONGEST_EXCERPT]
                stretch.excerpt = max(stretch.excerpt, excerpt, key=len)

    def _follow(self, frame: _Frame) -> None:
        if self.current:
            self.current.end = frame.at  # it lasted until this frame, even one that ends it
        if self._is_excluded(frame.app, frame.window, frame.address):
            self.current = None
            return
        if self.current is None or self.current.app != frame.app:
            self.current = _Stretch(frame.app, frame.at, frame.at)
            self.changed.append(self.current)
        documents = self.current.documents
        if document := _document(frame.window, frame.app):
            if document not in documents and len(documents) >= _DOCUMENTS_COUNTED:
                del documents[min(documents, key=documents.__getitem__)]
            documents[document] = documents.get(document, 0) + 1

    def _is_excluded(self, *labels: str) -> bool:
        shown = "\n".join(labels).casefold()
        return bool(_PRIVATE.search(shown)) or any(word in shown for word in self._excluded)

    def _people_in(self, text: str) -> set[str]:
        """By their full name, or by a capitalised first name that only one of them has."""
        words = _WORD.findall(text)
        spaced = f" {' '.join(words).casefold()} "
        capitalised = {one.casefold() for one in words if one[0].isupper() and not one.isupper()}
        present = set(spaced.split())
        return {
            person
            for person, name in self._names.items()
            if (name[1:] and name[-1] in present and f" {' '.join(name)} " in spaced)
            or (name[0] in capitalised and self._sharing[name[0]] == 1)
        }


def _document(window: str, app: str) -> str:
    """The title "● plan.md - atlas - Visual Studio Code" is the document "plan.md - atlas"."""
    program = app.casefold().removesuffix(".exe")
    own, parts = set(_WORD.findall(_PRODUCTS.get(program, program))), _TITLE_PARTS.split(window)
    words = [_WORD.findall(part.casefold()) for part in parts]
    # A browser may put a profile's name after its own.
    if naming := [n for n, part in enumerate(words) if n and own.intersection(part)]:
        parts = parts[: naming[-1] - 1]
    elif parts[1:] and _MAKERS.intersection(words[-1][:1]):
        parts = parts[:-2]
    elif not parts[1:] and own.intersection(words[0]) and set(words[0]) <= own | _MAKERS:
        return ""  # only the program's name
    title = "".join(parts)
    return "" if title == app else _UNSAVED_OR_UNREAD.sub("", title)[:_LONGEST_TITLE]
