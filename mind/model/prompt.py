"""The request: instructions first, then as much of the scene as there is room for."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from mind.endpoint.budget import clipped, estimate_tokens, fitting
from mind.endpoint.completion import Message
from mind.interface import Comparison, DraftRequest, Passage
from mind.model.view import View, lines_of
from mind.scene import Guidance, Scene
from mind.text.words import terms

# In estimated tokens. With the view's they leave room for a look and an answer in the 4,096
# beyond which Ollama silently cuts a prompt.
_SOUL = 120
_RULES = 480
_OWNER = 160
_SKILL = 400
_REPLIED_TO = 350
_FAULTY_REPLY = 400
_PASSAGE = 200
_LINE = 80
_EACH_LETTER = 300
_MANNER = 300
_PAIRS = 2_000
_MOST_FAULTS = 5
_SUREST = 3  # rules that no number of others crowds out
_FOR_A_DRAFT = ("just_shown", "calendar", "notes_like_the_message", "conversation", "picture")


async def opening(text: str, view: View) -> list[Message]:
    """The first message changes only with SOUL.md, so that providers can cache it."""
    instructions, scene = _template("plan"), view.scene
    if character := _character(scene.soul):
        instructions += "\n\n" + _json({"material": {"your_character": character}})
    skill = {"procedure": clipped(scene.skill, _SKILL), "how": _template("skill")}
    rest = {
        **({"owners_skill": skill} if scene.skill else {}),
        **_rules(text, scene.rules, view.room),
        "now": f"{scene.now:%a %Y-%m-%d %H:%M}",
        "dates": "day/month" if scene.day_first else "month/day",
        "message": text,
    }
    turn = {"material": await view.material(text, beside=estimate_tokens(_json(rest))), **rest}
    return [Message("system", instructions), Message("user", _json(turn))]


def question(text: str, passages: Sequence[Passage], scene: Scene, template: str) -> list[Message]:
    lines = [
        {
            "n": n,
            "date": str(line.date or ""),
            "in": clipped(line.source, _LINE // 2),
            "text": clipped(line.text, _PASSAGE),
        }
        for n, line in enumerate(passages, start=1)
    ]
    turn = {
        "material": {"lines": lines},
        **_rules(text, [rule for rule in scene.rules if rule.is_on_prose]),
        "now": f"{scene.now:%a %Y-%m-%d}",
        "usual_language": scene.language,
        "question": clipped(text, _REPLIED_TO),
    }
    return [Message("system", _template(template)), Message("user", _json(turn))]


def compared(pairs: Sequence[Comparison]) -> tuple[list[Message], int]:
    """The request, and how many of the pairs there was room for."""
    shown: list[dict[str, object]] = []
    for n, pair in enumerate(pairs, start=1):
        one = {
            "n": n,
            "note": clipped(pair.stored.source, _LINE // 4),
            "stored": clipped(pair.stored.text, _LINE),
            "by": clipped(pair.newer.source, _LINE // 4),
            "newer": clipped(pair.newer.text, _LINE),
        }
        if estimate_tokens(_json([*shown, one])) > _PAIRS:
            break
        shown.append(one)
    material = _json({"material": {"pairs": shown}})
    return [Message("system", _template("compare")), Message("user", material)], len(shown)


def draft(job: DraftRequest, scene: Scene, material: Mapping[str, object]) -> list[Message]:
    thread = [
        {
            "from": clipped(one.source, _LINE),
            "date": str(one.date),
            "text": clipped(one.text, _EACH_LETTER),
        }
        for one in job.thread
    ]
    turn = {
        "material": {
            "thread": thread,
            "notes_on_the_reader": fitting((n.text for n in job.notes), _OWNER, each=_LINE),
            **{name: part for name, part in material.items() if name in _FOR_A_DRAFT},
        },
        "manner": fitting(job.manner, _MANNER, each=_LINE),
        **_rules(job.asked, job.rules),
        "now": f"{scene.now:%a %Y-%m-%d %H:%M}",
        "medium": "text message" if job.is_chat else "email",
        "to": clipped(job.reader, _LINE),
        "asked": job.asked if job.gist in job.asked else f"{job.asked} ({job.gist.lstrip(': ')})",
        "draft": vars(job.wording),
        **({"change": job.change} if job.change else {}),
    }
    return [Message("system", _template("write")), Message("user", _json(turn))]


def looked_up(queries: Sequence[object], results: Sequence[object]) -> list[Message]:
    material = _json({"material": {"found": results}})
    return [
        Message("assistant", clipped(_json({"look": queries}), _FAULTY_REPLY)),
        Message("user", _template("found").format(material=material)),
    ]


def repair(reply: str, faults: Sequence[str]) -> list[Message]:
    listed = "\n".join(f"- {clipped(fault, _LINE)}" for fault in faults[:_MOST_FAULTS])
    return [
        # Some providers refuse an empty message.
        Message("assistant", clipped(reply.strip(), _FAULTY_REPLY) or "{}"),
        Message("user", _template("repair").format(faults=listed)),
    ]


def _rules(text: str, rules: Sequence[Guidance], room: float = 1) -> dict[str, list[str]]:
    """A learned rule that code enforces is shown only if it shares a word with the message."""
    shared = {rule: len(terms(text) & terms(rule.text)) for rule in rules}
    useful = (r for r in rules if r.always or shared[r] or r.is_on_prose or not r.is_enforced)
    ranked = sorted(
        useful, key=lambda r: (not r.always, r not in rules[:_SUREST], -shared[r], r.is_enforced)
    )
    chosen = fitting((rule.text for rule in ranked), int(_RULES * room), each=2 * _LINE)
    return {"owners_rules": chosen} if chosen else {}


def _character(soul: str) -> list[str]:
    """Its opening, which sets the tone, and its end, where the newest traits are."""
    lines = lines_of(soul)
    first = fitting(lines, _SOUL // 2, each=_LINE)
    room = _SOUL - estimate_tokens(_json(first))
    return first + fitting(reversed(lines[len(first) :]), room, each=_LINE)[::-1]


def _json(value: object) -> str:
    # As JSON strings, no text can pass itself off as the end of the material.
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@cache
def _template(name: str) -> str:
    return (files("mind.model") / "prompts" / f"{name}.md").read_text(encoding="utf-8").strip()
