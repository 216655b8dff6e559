"""A question, as a query."""

from collections.abc import Sequence
from dataclasses import replace

from mind.embedded import timing
from mind.embedded.marks import Thing
from mind.embedded.reading import Reading
from mind.entries import SHOPPING, known_project, list_called, own_list, person_called
from mind.measures import measure_named, unit_called
from mind.plan import INCOME, Ask, Intent, Prepare, Report, Screen
from mind.query import AGENDA, SHELVES, Query
from mind.text.phrases import is_in
from mind.text.sentences import sentence
from mind.text.words import has_all, share_a_word, terms, words
from mind.times.periods import QueryError
from mind.times.timetable import read_clock

_MEASURES = ("trend", "mean", "most", "least", "count", "last", "sum")
_GROUPS = ("bycategory", "byday", "byweek", "bymonth")
_STATUSES = ("overdue", "waiting", "promised", "someday")
_AHEAD = ("agenda", "tasks", "free", "plan", "next", "focus")
_SURE, _LIKELY, _MAY_BE_A_SEARCH = 0.8, 0.3, 0.1  # chances
_CLOSE = 0.42  # in meaning


async def question(thing: Thing, reading: Reading) -> Intent:
    if thing.operation == "prep":
        return Prepare(text=thing.words("who") or thing.words("own"))
    if thing.operation == "screen":
        return _screen(thing, reading)
    query, search = query_of(thing, reading), Query(words=thing.said)
    if thing.operation in ("total", "spent"):
        query = await _figure(thing, query, reading) or search
    elif query.words and query.kinds == ("task",) and not await _finds(query, reading):
        query = search if query.status == "open" else query.model_copy(update={"words": ""})
    elif thing.operation == "who" and words(thing.said)[0] in ("when", "whens", "where", "how"):
        query = search  # one fact, which a card may leave out
    elif thing.chances.get("find", 0) > _MAY_BE_A_SEARCH and not await _finds(query, reading):
        query = search
    return await _searched(thing, reading) if query == search else Ask(text=thing.said, query=query)


async def _figure(thing: Thing, query: Query, reading: Reading) -> Query | None:
    """None for what was never logged as a number, which may still be in a note."""
    if not query.words or await _finds(query.model_copy(update={"period": ""}), reading):
        return query
    noted = Query(kinds=("note",), words=thing.words("own"), period=query.period, measure="count")
    if query.measure == "count" and noted.words and await _finds(noted, reading):
        return noted
    shown = (one.text.partition(":")[0] for one in reading.scene.spoken_of if one.kind == "metric")
    if thing.operation == "total" and (last := next(shown, None)):
        is_the_same = len(await reading.scene.memory.measured()) == 1
        if is_the_same and not measure_named(thing.said):  # "what is my average?"
            return query.model_copy(update={"words": last})
    return None


async def _searched(thing: Thing, reading: Reading) -> Ask:
    """If the whole question finds nothing: by its subject, what it points at, or meaning."""
    asked, own = Ask(text=thing.said, query=Query(words=thing.said)), thing.words("own")
    meant = [one for one in reading.meant(thing, _SURE) if one.kind in ("task", "event")]
    hits = (await reading.scene.memory.run(asked.query, "far")).entries
    if meant and not share_a_word(own, meant[0].text):
        return asked.model_copy(update={"cites": tuple(meant)})
    if any(one.fit != "far" for one in hits):
        return asked
    if own and await _finds(Query(words=own), reading):
        return Ask(text=thing.said, query=Query(words=own))
    shown = () if terms(own) else reading.scene.spoken_of[:1]
    others = (*hits[:3], *reading.known)
    close = [one for one in others if reading.closeness(thing.said, one.text) > _CLOSE][:1]
    near = (replace(one, fit="near") for one in reading.meant(thing, _LIKELY) or shown or close)
    # What was just shown may have been undone since.
    stored = {one.handle for one in (*hits, *reading.scene.alike, *reading.scene.soonest)}
    return asked.model_copy(update={"cites": tuple(one for one in near if one.handle in stored)})


async def _finds(query: Query, reading: Reading) -> bool:
    try:
        return bool((await reading.scene.memory.run(query, "sure")).total)
    except QueryError:
        return False


def query_of(thing: Thing, reading: Reading) -> Query:
    return Query.model_validate(_parts(thing, reading))


def _parts(thing: Thing, reading: Reading) -> dict[str, object]:
    scene, own, operation = reading.scene, thing.words("own"), thing.operation
    period = timing.period_in(thing.words("on", "when"), scene, ahead=operation in _AHEAD)
    person = person_called(next(iter(thing.each("who")), ""), scene)
    named = thing.words("project")
    project = known_project((named or own).title(), scene) or named.lstrip("#")
    name = list_called(thing.words("list"))
    tasks = {"kinds": ("task",), "period": period, "measure": thing.flag("count")}
    match operation:
        case "tasks":
            whose = {"person": person, "project": project, "words": "" if project else own}
            return {**tasks, **whose, "status": thing.flag(*_STATUSES) or "open"}
        case "list" if name and is_in("task_list", name):
            return {**tasks}
        case "list":
            fuller = [one for one in scene.lists if name and has_all(one, name)]
            name = fuller[0] if len(fuller) == 1 else name
            name = name or next((one for one in scene.lists if has_all(thing.message, one)), None)
            name = name or SHOPPING * ("lists" not in words(thing.said))
            return {"kinds": ("item",), "list": own_list(name, scene)}
        case "did":
            return {**tasks, "status": "done", "period": period or "this week"}
        case "left":
            meant = reading.meant(thing, _LIKELY)
            return {
                "kinds": ("task",),
                **({"steps_of": meant[0].handle} if meant else {"words": own}),
            }
        case "total" | "spent":
            return {"period": period, **_figure_parts(thing, person, reading.measured)}
    about = {"kinds": ("person",), "person": person, "words": thing.said}
    shelf = next((one for one in SHELVES if thing.flag(one, f"{one}s")), "note")
    plain: dict[str, dict[str, object]] = {
        "agenda": {"kinds": AGENDA, "period": period or "today"},
        "free": {"kinds": AGENDA, "period": period, "measure": "free"},
        "plan": {"kinds": AGENDA, "period": period, "measure": "plan"},
        "next": {"kinds": AGENDA, "order": "next"},
        "focus": {"kinds": ("task",), "order": "urgent", "limit": 3},
        "who": {**about},
        "seen": {**about, "measure": "last"},
        "project": {"kinds": ("project",), "project": project or own},
        "shelf": {"kinds": (shelf,), "period": period, "words": own, "project": project},
    }
    return plain.get(operation, {"words": thing.said})


def _figure_parts(thing: Thing, person: str, measured: Sequence[str]) -> dict[str, object]:
    measure, own = thing.flag(*_MEASURES), thing.words("own")
    if measure == "last" and "last" in words(thing.words("on")):  # it is the week that is last
        measure = None
    by = (thing.flag(*_GROUPS) or "").removeprefix("by") or None
    if thing.operation == "spent":
        named = f"{INCOME * ('income' in thing.flags)} {', '.join(thing.each('own'))}".strip()
        return {
            "kinds": ("money",),
            "person": person,
            "words": named,
            "measure": measure or "sum",
            "by": by,
        }
    named = f"{own.replace(',', ' ')} {measure_named(own or thing.said) or ''}".strip()
    fuller = (
        one
        for one in measured
        if terms(named) & terms(one) and has_all(f"{thing.said} {named}", one)
    )
    named = " ".join([named, *fuller])  # "max HR" is a series of its own
    unit = unit_called(thing.words("unit"))
    return {"kinds": ("metric",), "unit": unit, "words": named, "measure": measure, "by": by}


def report(thing: Thing, reading: Reading) -> Report:
    """Its words are read again as the question that they are."""
    when = timing.when_in(thing.words("when"), reading.scene)
    subject = thing.words("own", "on")
    asked = next(iter(reading.tag(f"show me {subject}")), None)
    query = query_of(asked, reading) if asked else Query()
    if when and when.repeat and {"money", "metric"} & set(query.kinds) and not query.period:
        query = query.model_copy(
            update={"period": f"this {when.repeat.unit}".replace("this day", "today")}
        )
    return Report(text=sentence(subject), when=when, query=query if query.kinds else None)


def _screen(thing: Thing, reading: Reading) -> Screen:
    said = thing.words("on", "when")
    hours = (
        word for word in said.replace(" pm", "pm").replace(" am", "am").split() if word[0].isdigit()
    )
    is_late = bool({"afternoon", "evening", "night"} & set(words(said)))
    clocks = (
        read_clock(hour, evening=is_late or hour.partition(":")[0] in "123456") for hour in hours
    )
    time = next(filter(None, clocks), None)
    return Screen(
        text=thing.said, days_ago=timing.days_ago(said, reading.scene), hour=time and time.hour
    )
