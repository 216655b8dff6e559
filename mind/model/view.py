"""What a model is shown of a scene. Each entry gets a short name that lasts the turn."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from mind.endpoint.budget import clipped, estimate_tokens, fitting
from mind.query import AGENDA, Figure, Found, Handle, Known, Query
from mind.scene import Scene, Sent
from mind.text.words import terms

Json = dict[str, object]

_LINE = 110  # estimated tokens, as are the shares below
_TURNS, _LAST_TURN, _QUOTED = 330, 420, 300
_SPOKEN_OF, _TO_DO, _NOTES, _EVENTS = 330, 330, 300, 130
_OWNER, _NAMES, _IN_MIND, _LOOKS = 110, 60, 60, 900
_PICTURE = 400
# Of a turn, whose shares add up to more. With the instructions and a look it fits in 4,096.
_WHOLE, _LEAST_ROOM = 1_100, 0.25
_FRONTMATTER_OR_COMMENT = re.compile(r"\A\ufeff?---\r?\n.*?\n---|<!--.{0,2000}?-->", re.S)


@dataclass
class View:
    scene: Scene
    room: float  # times each share. What a hosted model looks up has more than a local one's
    named: dict[str, Known] = field(default_factory=dict)
    told: list[str] = field(default_factory=list)  # all that it has been shown, as text
    has_figures: bool = False  # a look has given it some
    _names: dict[tuple[Handle, str], str] = field(default_factory=dict)

    async def material(self, text: str, beside: int = 0) -> Json:
        """Every share shrinks alike until it fits, with the `beside` tokens that go with it."""
        memory = self.scene.memory
        fetched = (
            (await memory.run(Query(kinds=("task", "item")))).entries,
            (await memory.run(Query(words=text), "far")).entries if text else (),
            (await memory.run(Query(kinds=AGENDA[1:], period="next 14 days"))).entries,
            await memory.measured(),
        )
        room = 1.0
        while True:
            trial = View(self.scene, room)
            shown = trial._drawn(text, *fetched)
            fits = estimate_tokens(str(shown)) + beside <= _WHOLE
            if fits or (room := room * 0.85) < _LEAST_ROOM:
                break
        self.named, self._names = trial.named, trial._names
        self.told.append(str(shown))
        return shown

    def _drawn(
        self,
        text: str,
        to_do: Sequence[Known],
        hits: Sequence[Known],
        coming: Sequence[Known],
        measures: Sequence[str],
    ) -> Json:
        scene = self.scene
        last = [*scene.open, *scene.talk][:3]
        spoken_of = [*scene.numbered, *(one for sent in last for one in sent.about)]
        likest = [*scene.alike, *(one for one in hits if one.is_to_do and one.fit != "far")]
        numbers = {one.handle: n for n, one in enumerate(scene.numbered, 1)}
        material: Json = {
            "about_owner": self._likest(lines_of(scene.owner), text, _OWNER),
            "people": self._likest(scene.people, text, _NAMES),
            "projects": self._likest(scene.projects, text, _NAMES),
            "lists": self._likest(scene.lists, text, _NAMES),
            "measures": self._likest(measures, text, _NAMES),
            "often_needed": fitting(scene.in_mind, int(_IN_MIND * self.room), each=_LINE // 2),
            "just_shown": self._lines(spoken_of, _SPOKEN_OF, numbers),
            "open": self._lines([*likest, *to_do], _TO_DO),
            "open_not_shown": sum(self._key(one) not in self._names for one in to_do),
            "calendar": self._lines(_sharing_first(coming, text), _EVENTS),
            "notes_like_the_message": self._lines(hits, _NOTES),
            "conversation": self._conversation(),
            "replied_to": clipped(scene.quoted or "", int(_QUOTED * self.room)),
            "picture": clipped(scene.picture, int(_PICTURE * self.room)),
            **_left_open(scene.open),
        }
        return {name: part for name, part in material.items() if part}

    def result(self, found: Found, among: int) -> Json:
        entries = self._lines(found.entries, _LOOKS // among, again=True)
        result: Json = {
            "total": found.total,
            "days": found.days and " to ".join(f"{day:%a %Y-%m-%d}" for day in found.days),
            "figures": [_figure(one, found) for one in found.figures[:8]],
            "free": [f"{start:%a %H:%M}-{end:%H:%M}" for start, end in found.gaps[:12]],
            "entries": entries,
            "not_shown": found.total - len(entries),
        }
        shown = {name: part for name, part in result.items() if part or name == "total"}
        self.has_figures |= bool(found.figures)
        self.told.append(str(shown))
        return shown

    @property
    def others_words(self) -> list[str]:
        scene = self.scene
        # A receipt that answers no words of the owner's tells of a forward or a file.
        echoes = (
            one.text
            for one in scene.talk
            if one.kind == "receipt"
            and one.turn
            and not one.said
            and any(k.is_others for k in one.about)
        )
        theirs = (one.text for one in self.named.values() if one.is_others and one.kind != "task")
        quoted = (
            scene.quoted
            if not scene.replied or any(k.is_others for k in scene.replied.about)
            else ""
        )
        return list(filter(None, (scene.picture, quoted, *echoes, *theirs)))

    def _lines(
        self,
        entries: Iterable[Known],
        share: int,
        numbers: dict[Handle, int] | None = None,
        *,
        again: bool = False,
    ) -> list[str]:
        lines, left, seen = [], share * self.room, set()
        for one in entries:
            key = self._key(one)
            if key in seen or (key in self._names and not again):
                continue
            name = self._names.get(key, f"e{len(self._names) + 1}")
            number = f" (no. {numbers[one.handle]})" if numbers and one.handle in numbers else ""
            line = f"{name}{number} {_line(one, self.scene.now.year)}"
            if (left := left - estimate_tokens(line)) < 0:
                break
            seen.add(key)
            self._names[key], self.named[name] = name, one
            lines.append(line)
        return lines

    def _key(self, one: Known) -> tuple[Handle, str]:
        """An event or a line of a file has no markdown of its own to be known by."""
        is_an_entry = one.kind != "event" and one.handle.markdown
        return one.handle, "" if is_an_entry else f"{one.text} {one.due} {one.day}"

    def _likest(self, lines: Iterable[str], text: str, share: int) -> list[str]:
        ranked = sorted(lines, key=lambda line: -len(terms(line) & terms(text)))
        return fitting(ranked, int(share * self.room), each=_LINE)

    def _conversation(self) -> list[str]:
        talk, turns = self.scene.talk, []
        for sent, before in zip(talk, [*talk[1:], None], strict=False):
            turns.append(f"you: {sent.text}")
            if sent.said and not (before and before.turn == sent.turn):
                turns.append(f"owner: {sent.said}")
        last = fitting(turns[:1], int(_LAST_TURN * self.room), each=int(_LAST_TURN * self.room))
        return (last + fitting(turns[1:], int(_TURNS * self.room), each=2 * _LINE))[::-1]


def lines_of(markdown: str) -> list[str]:
    lines = map(str.strip, _FRONTMATTER_OR_COMMENT.sub("", markdown).splitlines())
    return [line.removeprefix("- ") for line in lines if line and not re.match(r"#+ ", line)]


def _left_open(last: Sequence[Sent]) -> Json:
    awaited = ("name", "reason", "wording", "address", "text", "introduction")
    asking = next((one for one in last if one.awaits in awaited), None)
    labels = [one.english or one.label for sent in last for one in sent.choices]
    return {
        "buttons": labels[:12] if labels != ["Undo", "Move"] else [],
        "awaits": asking and f"{asking.awaits} {asking.subject}".strip(),
        "just_rang": any(one.kind == "reminder" for one in last),
        "nudge": any(one.nudge for one in last),
        "open_draft": any(one.draft for one in last),
    }


def _sharing_first(entries: Sequence[Known], text: str) -> list[Known]:
    return sorted(entries, key=lambda one: not terms(one.text) & terms(text))


def _line(one: Known, year: int) -> str:
    def day_of(day: object) -> str:
        return format(day, "%a %-d %b %Y").removesuffix(f" {year}")

    due = one.due and day_of(one.due.day) + (
        f" {one.due.time:%H:%M}" if one.due.time is not None else ""
    )
    due = f"{due}-{one.ends:%H:%M}" if one.ends and one.due and one.due.time is not None else due
    said = one.day and f"{'done' if one.is_done else 'noted'} {day_of(one.day)}"
    is_ticked = one.is_done and not one.day and "done"
    place = clipped(one.place, 20) if one.kind != "metric" else ""
    parts = (clipped(" ".join(one.text.split()), _LINE), due, *one.marks, said, is_ticked, place)
    return f"{one.kind}: " + " · ".join(str(part) for part in parts if part)


def _figure(figure: Figure, found: Found) -> str:
    parts = ", ".join(
        f"{name or 'other'} {round(value, 2):.12g}" for name, value in figure.parts[:14]
    )
    value = f"{round(figure.value, 2):.12g} {figure.unit}".strip()
    told = (
        f"{figure.name}: {found.measure} {value} of {figure.count}, {figure.first} to {figure.last}"
    )
    told += f" · {clipped(figure.about, 30)}" if figure.about else ""
    return f"{told} ({parts})" if parts else told
