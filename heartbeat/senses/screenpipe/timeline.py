"""Frames become stretches in one application, with their documents and people."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from pydantic import AwareDatetime

from heartbeat.senses.screenpipe.search import Frame, one_line
from memory.state.sensed import Activity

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
