"""One sentence of a line, read as something stored or as news."""

import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from memory.curators.past import OVER, UPDATE
from memory.curators.rot.text.lines import Line
from memory.curators.rot.text.topics import Names, Terms, Topic, terms_in, topic_of
from memory.notes.destinations import without_date
from memory.proposals.proposal import Evidence
from memory.vault.markdown.text import plain
from mind.claims import cues, stance
from mind.claims.details import Detail, details_changed, details_held, facet_of_field
from mind.claims.values import Figure, figures_in
from mind.text.phrases import Phrase

_LABEL = re.compile(r"[*_]{0,2}([^\W\d][^:*_\[\]]{0,40}(?:_\w+)?)[*_]{0,2}::?[*_]{0,2} +(?=\S)")
_ASIDES = ("why", "trade-off", "revisit if", "reason")
_TAGS = re.compile(r"(?:\s+#[\w/-]+)+$")
_IS_OVER = "\0"  # in place of the mark, whose own words may be several sentences
_MOST_SENTENCES = 12

P = ParamSpec("P")
S = TypeVar("S", bound="Statement")
T = TypeVar("T")


@dataclass(eq=False)
class Statement:
    line: Line
    markdown: str  # as it stands in the line
    text: str  # of news, only what it asserts
    known: Names
    before: str = ""  # the sentences that lead up to it
    readings: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def prefix(self) -> str:
        """The `Name: ` of a field."""
        found = _LABEL.match(self.markdown)
        return found[0] if found else ""

    @cached_property
    def label(self) -> str:
        return self.prefix.strip("*_: ").lower()

    @cached_property
    def around(self) -> Terms:
        line = self.line
        return terms_in(
            f"{line.title} {line.heading} {plain(UPDATE.sub('', line.markdown)[:1000])}"
        )

    @cached_property
    def topic(self) -> Topic:
        return self.topic_without()

    def topic_without(self, *phrases: Phrase, within: str | None = None) -> Topic:
        """The words that tell of a change are no part of what has changed."""
        text = self.text if within is None else within
        for phrase in phrases:
            text = phrase.pattern.sub(" , ", text)
        return topic_of(text, self.around, self.known)

    @cached_property
    def figures(self) -> list[Figure]:
        return figures_in(without_date(self.text)[0])  # the bot's own date only repeats a day

    @cached_property
    def is_of_the_past(self) -> bool:
        return bool(cues.OWN_PAST.search(self.text) or "~~" in self.markdown)

    @cached_property
    def details(self) -> list[Detail]:
        if facet := facet_of_field(self.label):
            value = self.text.partition(":")[2].strip(" \"'*:")
            return [Detail(facet, value), *(d for d in details_held(value) if d.facet != facet)]
        return details_held(self.text)


@dataclass(eq=False)
class News(Statement):
    @cached_property
    def around(self) -> Terms:
        line = self.line
        whole = " ".join(map(stance.asserted, stance.sentences(plain(line.markdown)[:1000])))
        sender = "" if line.speaker == "me" else line.speaker
        return terms_in(f"{line.title} {line.heading} {sender} {whole}")

    @cached_property
    def changes(self) -> list[Detail]:
        return details_changed(self.text)

    @cached_property
    def is_a_change(self) -> bool:
        return cues.CHANGED.search(self.text) is not None

    @cached_property
    def is_an_exception(self) -> bool:
        return cues.EXCEPTION.search(plain(self.markdown)) is not None


def read_once(read: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """Kept on the statement. A cache of its own would keep every old version of the note alive."""

    @wraps(read)
    def reading(statement: S, /, *rest: P.args, **named: P.kwargs) -> T:
        key = (read, *rest, *named.items())
        if key not in statement.readings:
            statement.readings[key] = read(statement, *rest, **named)
        found: T = statement.readings[key]
        return found

    return reading


def evidence_for(statement: Statement) -> Evidence:
    entry = statement.line.entry
    for number, text in enumerate(entry.markdown.split("\n")[1:], start=2):
        if statement.markdown in text:
            return Evidence(path=entry.path, line=entry.line + number, quote=statement.markdown)
    return Evidence.of(entry)


def claims_in(line: Line, known: Names) -> Iterator[Statement]:
    if line.is_lasting and not line.speaker:
        for markdown, before in _sentences(UPDATE.sub("\n", line.markdown)):
            claim = Statement(line, markdown, _plain(markdown), known, before)
            if claim.label not in _ASIDES and not markdown.endswith("?"):
                yield claim


def news_in(line: Line, known: Names) -> Iterator[News]:
    """Also those that assert nothing, with no text: "still no word" keeps a thing open."""
    if line.is_stamped and line.box in ("", "x") and not UPDATE.search(line.markdown):
        for markdown, before in _sentences(line.markdown):
            text = _plain(markdown)
            news = News(line, markdown, text if line.box else stance.asserted(text), known, before)
            if news.label not in _ASIDES:
                yield news


def _sentences(markdown: str) -> Iterator[tuple[str, str]]:
    every = stance.sentences(_TAGS.sub("", OVER.sub(_IS_OVER, markdown[:4000])))
    found = [one for one in every[:_MOST_SENTENCES] if _IS_OVER not in one]
    return ((one, plain(" ".join(found[:at])) if at else "") for at, one in enumerate(found))


def _plain(markdown: str) -> str:
    return plain(markdown).replace("**", "")
