"""What the tagger is shown of a scene: the last message, and the things likeliest to be meant."""

import datetime as dt
from collections.abc import Iterable, Sequence

from mind.embedded.marks import Context, Stored, Thing
from mind.query import Known, Query
from mind.scene import Scene, Sent
from mind.text.words import sharing_words

_MOST_SHOWN, _USUAL, _MOST = 4, 6, 8
_AWAITED_FOR = dt.timedelta(minutes=30)
_MOST_NAMES = 200


def at_hand(text: str, scene: Scene) -> list[Known]:
    """What was just shown or shares words with the message, and then what is soonest due."""
    shown = [*sharing_words(text, scene.spoken_of, lambda one: one.text), *scene.spoken_of]
    likely = _once([*_once(shown)[:_MOST_SHOWN], *scene.alike])[:_MOST]
    return _once([*likely, *scene.soonest])[: max(_USUAL, len(likely))]


async def looked_up(things: Sequence[Thing], kept: Sequence[Known], scene: Scene) -> list[Known]:
    """For things whose target is not at hand: notes, events, and tasks in other words."""
    found: list[Known] = []
    for thing in things[:_MOST_SHOWN]:
        words = thing.said if thing.operation == "find" else thing.words("own") or thing.said
        kinds = Query(kinds=("event", "check"))
        if thing.operation in ("reopen", "keep"):
            kinds = Query(kinds=("task", "item"), status="any", words=words)
        listed = (await scene.memory.run(kinds)).entries
        # Milk is ticked every week, so the latest is meant.
        listed = sorted(listed, key=lambda one: one.day or dt.date.min, reverse=True)
        hits = (await scene.memory.run(Query(words=words), "far")).entries
        found += _once(sharing_words(words, listed, lambda one: one.text), by="text")[:2]
        found += [one for one in hits if _is_an_entry(one, thing)][:3]
    return _once([*kept, *found])[:_MOST]


def context_of(scene: Scene, known: Sequence[Known]) -> Context:
    shown = [one.handle for one in scene.spoken_of]
    names = {"list": scene.lists, "project": scene.projects, "who": scene.people}
    return Context(
        "" if scene.is_a_caption or not scene.open else _state(scene.open[0], scene),
        [Stored(one.text, _sort(one), one.handle in shown) for one in known],
        [(field, name) for field, own in names.items() for name in own[:_MOST_NAMES]],
    )


def _state(sent: Sent, scene: Scene) -> str:
    is_fresh = bool(scene.replied) or sent.age < _AWAITED_FOR
    wants_words = sent.awaits in ("name", "reason", "wording", "address", "text")
    last = sent.about[-1] if sent.about else None
    states = {
        "nudge": sent.nudge,
        "asked": wants_words and is_fresh and sent.kind not in ("receipt", "proposal"),
        "draft": sent.draft,
        "reminder": sent.kind == "reminder" or sent.awaits == "snooze",
        "briefing": sent.kind == "briefing",
        "list": sent.is_list,
        "confirm": sent.kind != "receipt" and (sent.numbered or any(c.yes for c in sent.choices)),
        "when": sent.awaits == "time" and "?" in sent.text,
        "answer": sent.kind != "receipt" or last is None,
        "done": last and last.is_done,
        "money": last and last.kind == "metric" and last.handle.path.endswith("money.md"),
        **{kind: last and last.kind == kind for kind in ("task", "item", "metric")},
    }
    return next((state for state, holds in states.items() if holds), "note")


def _sort(one: Known) -> str:
    if one.is_done or one.kind != "task":
        return "ticked" if one.is_done else one.kind if one.kind in ("item", "event") else "note"
    return "repeat" if one.repeats else "dated" if one.due else "task"


def _is_an_entry(hit: Known, thing: Thing) -> bool:
    """A rule may quote the very note that is meant."""
    is_wanted = not hit.is_done and (hit.kind != "rule" or "rule" in thing.said.lower())
    is_wanted = is_wanted and hit.handle.path != "HEARTBEAT.md"  # a setting is no entry
    return is_wanted and hit.handle.markdown.startswith("- ") and hit.kind != "said"


def _once(known: Iterable[Known], by: str = "handle") -> list[Known]:
    firsts: dict[object, Known] = {}
    for one in known:
        firsts.setdefault(getattr(one, by), one)
    return list(firsts.values())
