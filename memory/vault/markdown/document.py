"""One markdown file. Changing some lines leaves every other byte as it was."""

import re
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from posixpath import splitext
from typing import Any

from memory.vault import layout
from memory.vault.markdown.encoding import detect, readable
from memory.vault.markdown.entry import BULLET, CHECKBOX, Entry
from memory.vault.markdown.text import CODE, plain

# One # with no space after it is a tag.
HEADING = re.compile(r" ?(#{1,6})(?:[ \t\xa0]++|(?<=##)(?=[^\W\d]))(.*)")
_UNDERLINE = re.compile(r"(?:={3,}|-{3,})\s*")
_A_TITLE = re.compile(r"[\w*][^.:^]{0,60}:?\s*")
_EMPHASISED = re.compile(r"(\*\*?|__?)([^*_]+)\1")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_FENCE = re.compile(r"[ \t]*(`{3,}(?!.*`)|~{3,})")
_COMMENT_OPENS = re.compile(rf"{CODE.pattern}|(?P<mark>(?<!\\)<!--|(?<![\\\d])%%)")
_COMMENT_CLOSES = {"<!--": "-->", "%%": "%%"}
_HEADER_KEY = re.compile(r"[\w\"'][^:]*:")
_FIELD = re.compile(r"[*_]*+([^:=*]{1,40})[*_]*+ ?(?:::?|=)[*_]*+(?!//)(.*)", re.DOTALL)


class Document:
    def __init__(self, path: str, content: bytes) -> None:
        self.path = path
        self.content = content
        self._encoding = detect(content)

    @cached_property
    def lines(self) -> list[str]:
        text = readable(self._encoding.decode(self.content))
        *ended, rest = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        return [*ended, rest] if rest else ended

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def spliced(self, start: int, end: int, lines: Sequence[str]) -> "Document":
        """A copy in which `lines` stand in place of lines[start:end]."""
        raw, ending = self._raw_lines()
        unterminated = bool(raw) and raw[-1] == raw[-1].rstrip("\r\n")
        if unterminated:
            raw[-1] += ending
        raw[start:end] = [line + ending for line in lines]
        if unterminated and raw:
            raw[-1] = raw[-1].rstrip("\r\n")
        return Document(self.path, self._encoding.encode("".join(raw)))

    def rewritten(
        self, replaced: Mapping[int, str], added: Mapping[int, Sequence[str]]
    ) -> "Document":
        """Many splices at once: lines are replaced, and added above others, by line number."""
        if not (replaced or any(added.values())):
            return self
        raw, ending = self._raw_lines()
        for number, line in replaced.items():
            raw[number] = line + raw[number][len(self.lines[number]) :]
        if added.get(len(raw)) and raw and raw[-1] == raw[-1].rstrip("\r\n"):
            raw[-1] += ending
        parts = (
            "".join(one + ending for one in added.get(number, ())) + line
            for number, line in enumerate([*raw, ""])
        )
        return Document(self.path, self._encoding.encode("".join(parts)))

    def _raw_lines(self) -> tuple[list[str], str]:
        """The lines with their endings and undecoded bytes, and the ending for a new line."""
        raw = _LINE.findall(self._encoding.decode(self.content))
        return raw, (raw[0][len(self.lines[0]) :] if raw else "") or "\n"

    @cached_property
    def body_start(self) -> int:
        """The first line after the frontmatter. Prose between two rules is not frontmatter."""
        lines = [line.rstrip() for line in self.lines]
        if lines[:1] != ["---"] or "---" not in lines[1:]:
            return 0
        end = lines.index("---", 1)
        first = next((line for line in lines[1:end] if line and not line.startswith("#")), "")
        return end + 1 if _HEADER_KEY.match(first) else 0

    @cached_property
    def header(self) -> dict[str, Any] | None:
        """The frontmatter's values, or None if it is broken. For reading only."""
        if not self.body_start:
            return {}
        import frontmatter
        import yaml

        try:
            values, _ = frontmatter.parse("\n".join(self.lines[: self.body_start]) + "\n")
        except (yaml.YAMLError, ValueError, RecursionError):
            return None
        return {str(key).lower(): value for key, value in values.items()}

    @cached_property
    def title(self) -> str:
        first = next((text for _, level, text in self.headings if level == 1), "")
        return first or name_in(self.path)

    @cached_property
    def headings(self) -> list[tuple[int, int, str]]:
        """The line, level and text of each."""
        found = []
        for number, line in self.prose():
            if marked := HEADING.fullmatch(line):
                found.append((number, len(marked[1]), _heading_words(marked[2])))
            elif self._is_underlined(number):
                level = 1 if self.lines[number + 1][0] == "=" else 2
                found.append((number, level, _heading_words(line)))
        return found

    def _is_underlined(self, number: int) -> bool:
        """Only a short line that stands alone: under more, a row of dashes is meant as a rule."""
        if number + 1 == len(self.lines) or not _UNDERLINE.fullmatch(self.lines[number + 1]):
            return False
        line = self.lines[number]
        is_alone = number == self.body_start or not self.lines[number - 1].strip()
        return is_alone and bool(_A_TITLE.fullmatch(line)) and not BULLET.match(line)

    @cached_property
    def entries(self) -> list[Entry]:
        return [
            Entry(self.path, "\n".join(self.lines[number : self._end_of(number, bullet)]), number)
            for number, line in self.prose()
            if (bullet := BULLET.match(line))
        ]

    @cached_property
    def paragraph_lines(self) -> list[Entry]:
        """The lines that are neither headings nor in a list."""
        lines = (
            Entry(self.path, line, number) for number, line in self.prose() if line[:1].strip()
        )
        headings = {number for number, _, _ in self.headings}
        return [
            line
            for line in lines
            if not (line.bullet or line.line in headings or _UNDERLINE.fullmatch(line.markdown))
        ]

    @cached_property
    def text_lines(self) -> list[Entry]:
        """The entries and the paragraph lines, in order."""
        return sorted((*self.entries, *self.paragraph_lines), key=lambda entry: entry.line)

    def fields(self, *names: str) -> list[tuple[Entry, str]]:
        """The `Name: value` lines with one of these names, bulleted or not, and their values."""
        wanted = {field_name(name) for name in names}
        found = []
        for number, line in self.prose():
            entry = Entry(self.path, line, number)
            field = _FIELD.fullmatch(entry.body) if ":" in line or "=" in line else None
            value = " ".join(field[2].split()) if field and field_name(field[1]) in wanted else ""
            if value and number not in self.hidden_lines:
                found.append((entry, plain(value)))
        return found

    def section(self, heading: str) -> tuple[int, int] | None:
        """The line of a heading, and the line at which the next one starts."""
        starts = [number for number, _, _ in self.headings] + [len(self.lines)]
        for position, (number, _, text) in enumerate(self.headings):
            if text.casefold() == heading.casefold():
                return number, starts[position + 1]
        return None

    def chapter(self, heading: str) -> tuple[int, int]:
        """Like `section`, with the headings under it, and empty if there is none."""
        for start, level, text in self.headings:
            if text.rstrip(":").casefold() == heading.casefold():
                ends = (at for at, depth, _ in self.headings if at > start and depth <= level)
                return start, next(ends, len(self.lines))
        return 0, 0

    @cached_property
    def hidden_lines(self) -> frozenset[int]:
        """Those that start inside a comment. As with a fence, one left open hides nothing."""
        if "%%" not in self.text and "<!--" not in self.text:
            return frozenset()
        prose = dict(self.prose())
        lines = [prose.get(number, "") for number in range(len(self.lines))]
        text, hidden = "\n".join(lines), set[int]()
        starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
        last = {mark: text.rfind(closing) for mark, closing in _COMMENT_CLOSES.items()}
        position = 0
        while found := _COMMENT_OPENS.search(text, position):
            position, mark = found.end(), found["mark"]
            if mark and last[mark] >= position:
                position = text.index(_COMMENT_CLOSES[mark], position) + len(_COMMENT_CLOSES[mark])
                first = bisect(starts, found.start()) - 1
                opens_its_line = lines[first][:80].lstrip("-*+ ").startswith(mark)
                hidden.update(range(first + (not opens_its_line), bisect(starts, position - 1)))
        return frozenset(hidden)

    def section_of(self, line: int) -> str:
        return "".join(self.headings_above(line)[-1:])

    def headings_above(self, line: int) -> tuple[str, ...]:
        """Those that a line stands under, the outermost first, without the title."""
        count = bisect(self.headings, (line,))
        return self._outline[count - 1] if count else ()

    @cached_property
    def _outline(self) -> list[tuple[str, ...]]:
        """For each heading, itself and those that it stands under."""
        outline, above = [], dict[int, str]()
        for _, level, text in self.headings:
            above = {depth: one for depth, one in above.items() if depth < level} | {level: text}
            outline.append(tuple(one for depth, one in above.items() if depth > 1))
        return outline

    def _end_of(self, start: int, bullet: re.Match[str]) -> int:
        if CHECKBOX.match(self.lines[start], bullet.end()) or layout.within(
            self.path, layout.LISTS
        ):
            return start + 1  # a task is one line; what is written under it is the owner's
        end = start + 1
        for number in range(start + 1, len(self.lines)):
            line = self.lines[number]
            if Entry(self.path, self.lines[end - 1]).id or BULLET.match(line):
                break
            if line.strip():
                if not line[0].isspace() or _FENCE.match(line) or HEADING.match(line):
                    break
                end = number + 1
        return end

    def prose(self) -> Iterator[tuple[int, str]]:
        """Numbered lines outside frontmatter and code. A fence that never closes hides nothing."""
        fence = ""
        held: list[tuple[int, str]] = []
        for number, line in enumerate(self.lines[self.body_start :], self.body_start):
            opened = _FENCE.match(line)
            if fence and opened and line.strip().startswith(fence):
                fence, held = "", []
            elif fence:
                held.append((number, line))
            elif opened:
                fence = opened[1]
            else:
                yield number, line
        yield from held


def content_of(document: Document | None) -> bytes | None:
    return document.content if document else None


@lru_cache(maxsize=8192)
def name_in(path: str) -> str:
    """The name in a dotted file name: `people/user.priya-sharma.md` is Priya Sharma."""
    return splitext(path.rpartition("/")[2])[0].rpartition(".")[2].replace("-", " ").title()


def field_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _heading_words(markdown: str) -> str:
    words = markdown.split()
    text = " ".join(words[:-1] if words[1:] and not words[-1].strip("#") else words)
    emphasised = _EMPHASISED.fullmatch(text)
    return plain(emphasised[2] if emphasised else text)
