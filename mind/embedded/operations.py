"""Turns what the tagger has marked into a plan."""

from collections.abc import Sequence
from dataclasses import replace

from mind.embedded.answers import answer
from mind.embedded.changes import changes
from mind.embedded.drafts import compose, revise
from mind.embedded.filings import filings, note
from mind.embedded.marks import CHANGES, FILINGS, QUESTIONS, Thing
from mind.embedded.questions import question, report
from mind.embedded.reading import Reading
from mind.embedded.settings import setting
from mind.embedded.timing import future_in
from mind.plan import (
    Alteration,
    Ask,
    Change,
    Chat,
    Command,
    Correct,
    Discuss,
    Done,
    Instruct,
    Intent,
    Remove,
    Respond,
    Target,
    Targeted,
    Watch,
)
from mind.query import Handle, Query
from mind.rules.demands import FileAt, Subject
from mind.rules.instructions import demand_in, read_instruction
from mind.rules.places import Names
from mind.scene import Scene
from mind.text.sentences import is_past_tense
from mind.text.words import words

_COMMANDS = {name: name for name in ("brief", "undo", "why", "drafts")} | {"review": "weekly"}
_MAY_BE_NEW = 0.3  # chance
_TOPICS = {
    **dict.fromkeys(("undo", "correct", "teach"), "corrections"),
    **dict.fromkeys(("search", "journal"), "memory"),
    "commands": "commands",
}
_PACKS = ("work", "personal", "writing")


async def plan_of(reading: Reading) -> list[Intent]:
    plan: list[Intent] = []
    for thing in reading.things:
        plan += (
            one.model_copy(update={"said": thing.said}) for one in await _operations(thing, reading)
        )
    plan = [_with_its_time(one, reading.scene) for one in plan]
    plan = [one for place, one in enumerate(plan) if not _is_idle(place, plan)] or plan[:1]
    plan = [_asked_if_twice(one, plan[:place]) for place, one in enumerate(plan)]
    nudge = next((one for one in reading.scene.open[:1] if one.nudge), None)
    is_heard = (
        nudge
        and (reading.scene.replied or nudge.project)
        and not any(hasattr(one, "offer") for one in plan)
    )
    return [*plan, Respond(offer=nudge.offer)] if nudge and is_heard else plan


def _with_its_time(intent: Intent, scene: Scene) -> Intent:
    """`jotkeep parse` tells of the time in a question or a remark too."""
    is_talk = isinstance(intent, Ask | Chat | Discuss) and not is_past_tense(intent.said)
    return intent.model_copy(update={"when": future_in(intent.said, scene)}) if is_talk else intent


def _asked_if_twice(intent: Intent, before: Sequence[Intent]) -> Intent:
    """A second new day for one thing is more likely a misreading."""
    entries = _given_a_day(intent)
    if not (isinstance(intent, Alteration) and entries and entries in map(_given_a_day, before)):
        return intent
    return intent.model_copy(update={"target": intent.target.model_copy(update={"by": "sweep"})})


def _given_a_day(intent: Intent) -> tuple[Handle, ...]:
    if isinstance(intent, Alteration) and intent.when and intent.when.names_day:
        return intent.target.entries
    return ()


def _is_idle(place: int, plan: Sequence[Intent]) -> bool:
    """It only leads up to another operation, or repeats one."""
    moves = [one for one in plan if isinstance(one, Change) and one.has_a_wish]
    moved = {handle for one in moves for handle in one.target.entries}
    match one := plan[place]:
        case Chat():
            return True
        case Done():
            later = (other for other in plan[place + 1 :] if not _covers(one, other))
            return any(_covers(other, one) for other in (*plan[:place], *later))
        case Ask():
            return any(
                isinstance(other, Ask) and other.query == one.query for other in plan[:place]
            )
        case Change(has_a_wish=False, keep=False, reopen=False):
            return bool(moves)
        case Change(has_a_wish=False) | Remove(text=""):  # a new time opens or keeps it too
            return bool(one.target.entries) and moved.issuperset(one.target.entries)
    return False


def _covers(other: Intent, tick: Intent) -> bool:
    """Two clauses may tell of one deed."""
    if not (isinstance(other, Done) and isinstance(tick, Done) and tick.target.by == "guess"):
        return False
    return bool(tick.target.entries) and other.target.entries[:1] == tick.target.entries[:1]


async def _operations(thing: Thing, reading: Reading) -> Sequence[Intent]:
    if given := answer(thing, reading):
        return [given]
    if thing.operation in FILINGS:
        return filings(thing, reading)
    if thing.operation in CHANGES:
        wanted = await changes(thing, reading)
        # What fits nothing stored, and may as well be new, is filed.
        is_lost = all(isinstance(one, Targeted) and one.target == Target() for one in wanted)
        is_lost = is_lost and thing.operation not in ("forget", "done")
        is_of_another = max(thing.targets, default=0) > 0.5
        is_new = sum(thing.chances.get(name, 0) for name in FILINGS) > _MAY_BE_NEW or is_of_another
        return [await _next_likeliest(thing, reading)] if is_lost and is_new else wanted
    if thing.operation in QUESTIONS:
        return [await question(thing, reading)]
    if thing.operation == "day" and reading.things[1:]:
        return []
    return [_command(thing) or _request(thing, reading) or await _next_likeliest(thing, reading)]


def _command(thing: Thing) -> Command | None:
    said, own = words(thing.said), thing.words("own")
    pack = next((name for name in _PACKS if name in said), None)
    commands = {
        **_COMMANDS,
        "help": f"help {next((_TOPICS[word] for word in said if word in _TOPICS), '')}",
        "rules": f"rules {own}",
        "skills": f"skills remove {thing.said.partition(' skill ')[2] or own}"
        if own and "off" in thing.flags
        else "skills",
        "teach": f"skills {thing.said}",
        "pack": f"packs {'remove' if 'off' in thing.flags else 'add'} {pack}" if pack else "packs",
    }
    return (
        Command(text=f"/{commands[thing.operation]}".strip())
        if thing.operation in commands
        else None
    )


def _request(thing: Thing, reading: Reading) -> Intent | None:
    scene, said = reading.scene, thing.said
    match thing.operation:
        case "draft":
            return compose(thing, reading)
        case "revise" if path := next(
            (one.draft for one in (*scene.open, *scene.talk) if one.draft), None
        ):
            return revise(thing, path)
        case "rule" | "complaint":
            return _instruction(thing, reading)
        case "setting":
            return setting(thing)
        case "watch":
            return Watch(text=said)
        case "checks":
            return Ask(query=Query(kinds=("check",)))
        case "report":
            return report(thing, reading)
        case "discuss":
            return Discuss(text=said)
        case "no" if scene.open and scene.open[0].kind == "receipt" and not reading.things[1:]:
            return Correct()
        case "chat" | "yes" | "no":
            return Chat(text=said, greets="hello" in thing.flags)
    return None


def _instruction(thing: Thing, reading: Reading) -> Instruct:
    """ "No, those always go on the gifts list" is about the last thing filed, too."""
    scene = reading.scene
    names = Names(scene.lists, scene.projects)
    given = read_instruction(thing.said, names)
    demand = demand_in(given.rule, names)
    points = given.objects or (isinstance(demand, FileAt) and demand.subject == Subject())
    target = Target(entries=tuple(one.handle for one in scene.spoken_of if points))
    return Instruct(text=thing.said, is_a_complaint=thing.operation == "complaint", target=target)


async def _next_likeliest(thing: Thing, reading: Reading) -> Intent:
    """For an answer to nothing, or a change to nothing."""
    other = max(FILINGS, key=lambda name: thing.chances.get(name, 0)) if thing.chances else "note"
    is_plain = other in ("task", "item") and thing.words("own")
    return (
        filings(replace(thing, operation=other), reading)[0] if is_plain else note(thing, reading)
    )
