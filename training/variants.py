"""Makes each example a little different each time that it is seen."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from mind.embedded.marks import CHANGES, FILINGS, NAMED, QUESTIONS, Context, Stored
from mind.text.words import terms
from training.examples import Example, Part

_JOINTS = (", ", ", ", ". ", ". ", "\n", "\n", " and ", ", and ", ". also ", " also ", " oh and ")
_MOST_STORED = 7
_SHOWS = {
    "task": ("task", "dated", "repeat"),
    "item": ("item",),
    "note": ("note",),
    "metric": ("note",),
    "done": ("ticked", "dated"),
    "briefing": ("dated", "repeat"),
    "list": ("task", "dated"),
    "reminder": ("dated", "repeat"),
    "answer": ("note", "dated"),
}
# After these, only what is plainly a new request is sure to be no answer.
_ASKING = {"confirm": ("dated",), "when": ("task",), "draft": (), "nudge": ()}
_FREELY_SWAPPED = ("when", "who", "amount", "list", "project", "on", "num", "ahead")

Slot = tuple[str, frozenset[str], str, str]


class Variants:
    def __init__(self, examples: Sequence[Example], chance: random.Random) -> None:
        self._chance = chance
        self._fillings: dict[Slot, list[str]] = defaultdict(list)
        self._stored: dict[str, list[Stored]] = defaultdict(list)
        for example in examples:
            for one in example.context.stored:
                self._stored[one.sort].append(replace(one, is_shown=False))
            for part in example.parts:
                for place, (words, _field) in enumerate(part.words):
                    self._fillings[_slot(part, place)].append(words)
        self._others = [one for sort in self._stored.values() for one in sort]
        self._joinable = [one for one in examples if _can_be_joined(one) and len(one.text) < 70]

    def of(self, example: Example) -> Example:
        odds = self._chance.random
        if _can_be_joined(example) and len(example.text) < 90 and odds() < 0.1:
            example = self._joined(example, self._chance.choice(self._joinable))
        elif odds() < 0.12:
            example = _without_its_target(example)
        parts = [self._swapped(part) for part in example.parts]
        for change, often in ((str.lower, 0.15), (_unpunctuated, 0.08), (self._mistyped, 0.1)):
            if odds() < often:
                parts = [replace(p, words=[(change(w), f) for w, f in p.words]) for p in parts]
        example = replace(example, parts=parts)
        return replace(example, context=self._context(example))

    def _joined(self, one: Example, other: Example) -> Example:
        stored = list(dict.fromkeys([*one.context.stored, *other.context.stored]))
        joint = Part([(self._chance.choice(_JOINTS), "")])
        return Example(
            [*one.parts, joint, *other.parts],
            Context("", stored),
            "",
            [*one.written, *other.written],
        )

    def _swapped(self, part: Part) -> Part:
        """Words are swapped for others that have stood in the same place."""
        words = list(part.words)
        is_new = part.operation in ("task", "item") and [f for _, f in words].count("own") == 1
        for place, (_text, field) in enumerate(words):
            often = 0.3 if field in _FREELY_SWAPPED else 0.15 if field == "own" and is_new else 0
            is_tied = part.targets and field != "when"
            fillings = self._fillings.get(_slot(part, place))
            if fillings and not is_tied and self._chance.random() < often:
                words[place] = (self._chance.choice(fillings), field)
        return replace(part, words=words)

    def _mistyped(self, text: str) -> str:
        def slip(word: re.Match[str]) -> str:
            at, letters = self._chance.randrange(1, len(word[0]) - 1), word[0]
            swapped = letters[at + 1] + letters[at]
            middle = self._chance.choice((swapped, letters[at + 1], *[letters[at : at + 2]] * 9))
            return letters[:at] + middle + letters[at + 2 :]

        return re.sub("[a-z]{4,}", slip, text)

    def _context(self, example: Example) -> Context:
        """In use there is nearly always a last message, and things that are not meant."""
        chance, state = self._chance, example.context.state
        things = [part for part in example.parts if part.operation]
        meant = [one for part in things for one in part.targets]
        said = terms(example.text)
        stored = [
            one
            for one in example.context.stored
            if one in meant or one.is_shown or terms(one.text) & said or chance.random() < 0.45
        ]
        if not state and _stands_alone(example) and chance.random() < 0.45:
            first = things[0]
            is_plain = first.operation in QUESTIONS or "remind" in first.flags
            states = _SHOWS | (_ASKING if is_plain or first.operation == "task" else {})
            state = chance.choice([*states, "task", "task", "answer"])
            sorts = states[state]
            shown = [chance.choice(self._stored[chance.choice(sorts)])] if sorts else []
            stored += (replace(one, is_shown=True) for one in shown if not terms(one.text) & said)
        if chance.random() < 0.25:
            strangers = chance.sample(self._others, chance.randint(1, 3))
            is_safe = all(part.operation == "task" for part in things)
            stored += (one for one in strangers if is_safe or not terms(one.text) & said)
        stored.sort(key=lambda one: (one not in meant, not one.is_shown, chance.random()))
        stored = stored[: max(_MOST_STORED, len(meant))]
        chance.shuffle(stored)
        names = [(f, w) for part in things for w, f in part.words if f in NAMED]
        names = [one for one in names if chance.random() < 0.5]
        words = re.findall(r"[^\W\d]{4,}", example.text)
        if words and chance.random() < 0.1:
            names.append((chance.choice(NAMED), chance.choice(words)))
        return Context(state, stored, names)


def _without_its_target(example: Example) -> Example:
    """What is left of the scene only looks like what is meant."""
    aimed = [part for part in example.parts if part.targets]
    is_named = all(part.written[1:] and not part.flags and not part.is_a_guess for part in aimed)
    if len(aimed) != 1 or aimed[0].operation not in ("done", "drop", "find") or not is_named:
        return example
    if aimed[0].targets[0].is_shown:
        return example
    stored = [one for one in example.context.stored if one not in aimed[0].targets]
    parts = [replace(part, targets=()) for part in example.parts]
    return replace(example, parts=parts, context=replace(example.context, stored=stored))


def _slot(part: Part, place: int) -> Slot:
    before = "".join(words for words, _ in part.words[:place]).lower().split()
    words, field = part.words[place]
    return part.operation, part.flags, field if words else "", before[-1] if before else ""


def _stands_alone(example: Example) -> bool:
    """It means the same whatever came before."""
    things = [part for part in example.parts if part.operation]
    is_named = all(
        any(field == "own" for _, field in part.words)
        for part in things
        if part.operation in CHANGES
    )
    is_plain = all(p.operation not in ("yes", "no", "answer", "revise", "correct") for p in things)
    return is_named and is_plain and not any(one.is_shown for one in example.context.stored)


def _can_be_joined(example: Example) -> bool:
    usual = (*FILINGS, "done", "drop", "change", "agenda", "find", "list", "")
    is_usual = all(
        p.operation in usual and not p.flags & {"journal", "meeting"} for p in example.parts
    )
    return is_usual and not example.context.state and _stands_alone(example)


def _unpunctuated(text: str) -> str:
    return re.sub(r"[,.!?](?!\w)|['’]", "", text) or text
