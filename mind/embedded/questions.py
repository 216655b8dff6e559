"""A question, as a query."""

import re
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
from mind.text.words import share_a_word, terms, words
from mind.times.periods import QueryError
from mind.times.timetable import read_clock

_MEASURES = ("trend", "mean", "most", "least", "count", "last", "sum")
_GROUPS = ("bycategory", "byday", "byweek", "bymonth")
_STATUSES = ("overdue", "waiting", "promised", "someday")
_AHEAD = ("agenda", "tasks", "free", "plan", "next", "focus")
_VAGUE = re.compile(r"(?i) (?:stuff|things|bits)\b")
_SURE, _CLOSE = 0.8, 0.42  # a chance; in meaning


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
    near = (replace(one, fit="near") for one in reading.meant(thing) or shown or close)
    # What was just shown may have been undone since.
    stored = {one.handle for one in (*hits, *reading.scene.alike, *reading.scene.soonest)}
    return asked.model_copy(update={"cites": tuple(one for one in near if one.handle in stored)})


async def _finds(query: Query, reading: Reading) -> bool:
    try:
        return bool((await reading.scene.memory.run(query, "sure")).total)
    except QueryError:
        return False


def query_of(thing: Thing, reading: Reading) -> Query:
    scene, own, operation = reading.scene, _VAGUE.sub("", thing.words("own")), thing.operation
    period = timing.period_in(thing.words("on", "when"), scene, ahead=operation in _AHEAD)
    person = person_called(next(iter(thing.each("who")), ""), scene)
    named = thing.words("project") or own
    project = known_project(named.title(), scene) or thing.words("project").lstrip("#")
    counting = {"measure": "count"} if "count" in thing.flags else {}
    if operation == "total":
        own = re.sub(
            r"(?i)\bhr\b", "heart rate", f"{own} max" if "max" in words(thing.said) else own
        )
    figure = {
        "period": period,
        "measure": None if "max" in words(own) else thing.flag(*_MEASURES),
        "by": (thing.flag(*_GROUPS) or "").removeprefix("by") or None,
    }
    name = list_called(thing.words("list"))
    shelf = next((one for one in SHELVES if thing.flag(one, f"{one}s")), "note")
    tasks: dict[str, object] = {"kinds": ("task",), "period": period, **counting}
    categories = _VAGUE.sub("", ", ".join(thing.each("own")))
    meant = reading.meant(thing, 0.3)
    queries: dict[str, dict[str, object]] = {
        "agenda": {"kinds": AGENDA, "period": period or "today"},
        "tasks": tasks
        | {"status": thing.flag(*_STATUSES) or "open", "person": person, "project": project}
        | {"words": "" if project else own},
        "list": tasks
        if name and is_in("task_list", name)
        else {
            "kinds": ("item",),
            "list": own_list(name or SHOPPING * ("lists" not in words(thing.said)), scene),
        },
        "did": tasks | {"status": "done", "period": period or "this week"},
        "free": {"kinds": AGENDA, "period": period, "measure": "free"},
        "plan": {"kinds": AGENDA, "period": period, "measure": "plan"},
        "next": {"kinds": AGENDA, "order": "next"},
        "focus": {"kinds": ("task",), "order": "urgent", "limit": 3},
        "left": {"kinds": ("task",)} | ({"steps_of": meant[0].handle} if meant else {"words": own}),
        "total": figure
        | {"kinds": ("metric",), "unit": unit_called(thing.words("unit"))}
        | {"words": f"{own.replace(',', ' ')} {measure_named(own or thing.said) or ''}".strip()},
        "spent": figure
        | {"kinds": ("money",), "person": person, "measure": figure["measure"] or "sum"}
        | {"words": f"{INCOME * ('income' in thing.flags)} {categories}".strip()},
        "who": {"kinds": ("person",), "person": person, "words": thing.said},
        "seen": {"kinds": ("person",), "person": person, "words": thing.said, "measure": "last"},
        "project": {"kinds": ("project",), "project": project or own},
        "shelf": {"kinds": (shelf,), "period": period, "words": own, "project": project},
    }
    return Query.model_validate(queries.get(operation, {"words": thing.said}))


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
