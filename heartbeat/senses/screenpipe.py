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

_SECONDS_A_CALL = 12
_SLICES_A_CALL = 100
_LONGEST_SLICE = dt.timedelta(hours=4)
_SHORTEST_SLICE = dt.timedelta(minutes=1)
_PAGES_A_SLICE = 4
_PAGE = 500
_LONGEST_TEXT = 4000


class Frame(NamedTuple):
    at: dt.datetime
    app: str  # empty for speech
    window: str
    address: str
    text: str


class Search:
    """Screenpipe answers newest first, so going forward means reading whole slices of time."""

    def __init__(self, url: str, token: str | None) -> None:
        self._url = f"{url.rstrip('/')}/search"
        self._token = (token or "").strip()

    async def slices(
        self, start: dt.datetime, last: dt.datetime
    ) -> AsyncIterator[tuple[dt.datetime, list[Frame]]]:
        """The end and the frames of each slice, for as many as fit in one call."""
        deadline = asyncio.get_running_loop().time() + _SECONDS_A_CALL
        first, length = start, _LONGEST_SLICE / 4
        async with await asyncio.to_thread(self._client) as client:
            for _ in range(_SLICES_A_CALL):
                if start >= last:
                    return
                end = min(start + length, last)
                try:
                    async with asyncio.timeout_at(deadline):
                        items = await self._slice(client, start, end)
                except TimeoutError:
                    if start == first:
                        raise SenseError("Screenpipe took too long to answer") from None
                    return
                if items is None:
                    length = (end - start) / 2
                    continue
                # Both bounds are inclusive there, and a frame must belong to one slice only.
                frames = filter(None, map(_frame, items))
                yield end, [frame for frame in frames if start <= frame.at < end]
                start = end
                if len(items) < _PAGE:
                    length = min(length * 2, _LONGEST_SLICE)

    def _client(self) -> "httpx.AsyncClient":
        import httpx

        if not (self._token.isascii() and self._token.isprintable()):
            raise SenseError("SCREENPIPE_TOKEN holds characters that no token has")
        headers = {"Authorization": f"Bearer {self._token}"} if self._token else {}
        # A proxy from the environment would be shown the token and the screen.
        return httpx.AsyncClient(headers=headers, timeout=None, trust_env=False)

    async def _slice(
        self, client: "httpx.AsyncClient", start: dt.datetime, end: dt.datetime
    ) -> list[Any] | None:
        """None if it holds too much, and a shorter one should be asked for."""
        items: list[Any] = []
        # Under "all" each frame is found twice. The "ocr" search has accessibility text too.
        for kind in ("ocr", "audio"):
            offset, total = 0, 1
            while offset < total:
                page, total = await self._page(client, kind, start, end, offset)
                if total > _PAGE * _PAGES_A_SLICE and end - start > _SHORTEST_SLICE:
                    return None
                items += page
                offset += _PAGE  # it drops items after paging, so a page's length says nothing
        return items

    async def _page(
        self,
        client: "httpx.AsyncClient",
        kind: str,
        start: dt.datetime,
        end: dt.datetime,
        offset: int,
    ) -> tuple[list[Any], int]:
        import httpx

        query: dict[str, str | int] = {
            "content_type": kind,
            "start_time": start.isoformat().replace("+00:00", "Z"),
            "end_time": end.isoformat().replace("+00:00", "Z"),
            "max_content_length": _LONGEST_TEXT,
            "limit": _PAGE,
            "offset": offset,
        }
        try:
            response = await client.get(self._url, params=query)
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


def _frame(item: object) -> Frame | None:
    """None for other kinds of item, and for windows in the background."""
    match item:
        case {"type": "OCR", "content": dict(content)}:
            app, text = one_line(content.get("app_name")), content.get("text")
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
    window, address = one_line(content.get("window_name")), one_line(content.get("browser_url"))
    words = text if isinstance(text, str) else ""
    return Frame(at.replace(tzinfo=at.tzinfo or dt.UTC), app, window, address, words)


def one_line(text: object) -> str:
    return readable(" ".join(text.split())) if isinstance(text, str) else ""


_LONGEST_GAP = dt.timedelta(minutes=5)
_LONGEST_EXCERPT = 300
_LONGEST_TITLE = 120
_DOCUMENTS_COUNTED = 50
_DOCUMENTS_KEPT = 8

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
_TITLE_PARTS = re.compile(r"( [-–—|] )")
_UNSAVED_OR_UNREAD = re.compile(r"^(?:[●•*]|\(\d+\))\s*|\s*[●•*]$")
_MAKERS = {"microsoft", "google", "mozilla", "visual", "studio", "adobe", "apple", "intellij"}


@dataclass
class Stretch:
    app: str
    start: AwareDatetime
    end: AwareDatetime
    documents: dict[str, int] = field(default_factory=dict)  # how many frames showed each
    people: set[str] = field(default_factory=set)
    excerpt: str = ""

    def activity(self) -> Activity:
        most_used = Counter(self.documents).most_common(_DOCUMENTS_KEPT)
        return Activity(
            key=f"{self.start.astimezone(dt.UTC).isoformat()} {self.app}",
            start=self.start,
            end=self.end,
            app=self.app,
            is_editor=bool(_EDITOR.search(self.app.casefold())),
            documents=tuple(document for document, _ in most_used),
            people=tuple(sorted(self.people)),
            text=self.excerpt,
        )


class Names:
    """Finds people by their full name, or by a capitalised first name that only one has."""

    def __init__(self, people: Sequence[str]) -> None:
        self._words = {person: _words(person.casefold()) for person in people if _words(person)}
        sharing = Counter(words[0] for words in self._words.values())
        self._by_first_name = {
            words[0]: person
            for person, words in self._words.items()
            if sharing[words[0]] == 1 and len(words[0]) > 1
        }

    def found_in(self, text: str) -> set[str]:
        words = _words(text)
        folded = [word.casefold() for word in words]
        present, spaced = set(folded), f" {' '.join(folded)} "
        in_full = {
            person
            for person, name in self._words.items()
            if len(name) > 1 and name[-1] in present and f" {' '.join(name)} " in spaced
        }
        capitalised = {
            word.casefold() for word in words if word[0].isupper() and not word.isupper()
        }
        first_names = capitalised & self._by_first_name.keys()
        return in_full | {self._by_first_name[name] for name in first_names}


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


class Timeline:
    """Folds frames into stretches. Nothing of an excluded window gets past here."""

    def __init__(
        self, unfinished: Stretch | None, names: Names, excluded: Sequence[str], keep_text: bool
    ) -> None:
        self._names = names
        self._excluded = excluded
        self._keep_text = keep_text
        self._touched: dict[int, Stretch] = {}
        self.current = unfinished
        # The settings may have become stricter since the cursor was made.
        if unfinished and self._is_excluded(unfinished.app, *unfinished.documents):
            self.current = None
        elif unfinished and not keep_text:
            unfinished.excerpt = ""

    def add(self, frames: Sequence[Frame]) -> None:
        for _, together in groupby(sorted(frames), key=lambda frame: frame.at):
            # At one instant, the application being left comes first, and speech last.
            leaving = self.current.app if self.current else None
            for frame in sorted(together, key=lambda one: (one.app != leaving, not one.app)):
                self._add(frame)

    def activities(self, zone: dt.tzinfo | None) -> list[Activity]:
        lasting = (one.activity() for one in self._touched.values() if one.end > one.start)
        return [
            one.model_copy(
                update={"start": one.start.astimezone(zone), "end": one.end.astimezone(zone)}
            )
            for one in lasting
        ]

    def _add(self, frame: Frame) -> None:
        if self.current and frame.at - self.current.end > _LONGEST_GAP:
            self.current = None
        if frame.app:
            self._follow(frame)
        if stretch := self.current:
            self._touched[id(stretch)] = stretch
            stretch.people |= self._names.found_in(f"{frame.window}\n{frame.text}")
            if self._keep_text:
                excerpt = one_line(frame.text)[:_LONGEST_EXCERPT]
                stretch.excerpt = max(stretch.excerpt, excerpt, key=len)

    def _follow(self, frame: Frame) -> None:
        if self.current:
            self.current.end = frame.at  # it lasted until this frame, even one that ends it
            self._touched[id(self.current)] = self.current
        if self._is_excluded(frame.app, frame.window, frame.address):
            self.current = None
            return
        if self.current is None or self.current.app != frame.app:
            self.current = Stretch(frame.app, frame.at, frame.at)
        documents, document = self.current.documents, _document(frame.window, frame.app)
        if document and document not in documents and len(documents) >= _DOCUMENTS_COUNTED:
            del documents[min(documents, key=documents.__getitem__)]
        if document:
            documents[document] = documents.get(document, 0) + 1

    def _is_excluded(self, *labels: str) -> bool:
        shown = "\n".join(labels).casefold()
        return bool(_PRIVATE.search(shown)) or any(name in shown for name in self._excluded)


def _document(window: str, app: str) -> str:
    """The title "● plan.md - atlas - Visual Studio Code" is the document "plan.md - atlas"."""
    app_words = set(_words(app.casefold().removesuffix(".exe")))
    parts = _TITLE_PARTS.split(window)
    # A browser may put a profile's name after its own.
    for index in range(len(parts) - 1, -1, -2):
        words = {word for word in _words(parts[index].casefold()) if not word.isdigit()} - _MAKERS
        if words and words <= app_words and (index or len(parts) == 1):
            parts = parts[: max(index - 1, 0)]
            break
    else:
        if len(parts) > 1 and _MAKERS & set(_words(parts[-1].casefold())[:1]):
            parts = parts[:-2]  # Windows names the program, WINWORD.EXE, and not the product
    return _UNSAVED_OR_UNREAD.sub("", "".join(parts))[:_LONGEST_TITLE]


_FIRST_LOOK = dt.timedelta(days=1)
_LONGEST_LOOK = dt.timedelta(days=7)
# Frames and transcripts are stored a little after the moment that they are stamped with.
_SETTLING = dt.timedelta(minutes=2)


class _Cursor(Value):
    read_until: AwareDatetime
    unfinished: Stretch | None = None


class Screenpipe:
    name = "screenpipe"

    def __init__(
        self,
        url: str,
        token: str | None,
        people: Callable[[], Sequence[str]],
        excluded: Collection[str] = (),
        keep_text: bool = False,
    ) -> None:
        self._search = Search(url, token)
        self._people = people
        self._excluded = [name.strip().casefold() for name in excluded if name.strip()]
        self._keep_text = keep_text

    async def changes(self, cursor: str | None, now: dt.datetime) -> Changes:
        utc_now = now.astimezone(dt.UTC)
        before = _resumed(cursor, utc_now)
        names = await asyncio.to_thread(lambda: Names(self._people()))
        timeline = Timeline(before.unfinished, names, self._excluded, self._keep_text)
        read_until, problem = before.read_until, None
        try:
            async for until, frames in self._search.slices(read_until, utc_now - _SETTLING):
                await asyncio.to_thread(timeline.add, frames)
                read_until = until
        except SenseError as error:
            if read_until == before.read_until:
                raise
            problem = str(error)
        after = _Cursor(read_until=read_until, unfinished=timeline.current)
        return Changes(timeline.activities(now.tzinfo), after.model_dump_json(), problem=problem)


def _resumed(cursor: str | None, now: dt.datetime) -> _Cursor:
    try:
        stored = _Cursor.model_validate_json(cursor or "")
    except ValidationError:
        return _Cursor(read_until=now - _FIRST_LOOK)
    if stored.read_until > now:  # the clock was ahead
        return _Cursor(read_until=now - _FIRST_LOOK)
    earliest = now - _LONGEST_LOOK
    return stored if stored.read_until >= earliest else _Cursor(read_until=earliest)
