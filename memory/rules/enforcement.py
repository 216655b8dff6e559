"""Applies the owner's rules to a plan, whichever mind made it."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from memory.rules.relations import Relations, is_same_place, names_outright, opens_as_told
from memory.rules.rule import Rule
from memory.rules.rulebook import without_project
from mind.entries import SHOPPING, read_as
from mind.interface import Mind
from mind.plan import (
    Alteration,
    Ask,
    Chat,
    Decision,
    Discuss,
    Done,
    Filing,
    Intent,
    Item,
    Metric,
    Note,
    Person,
    Targeted,
    Task,
)
from mind.rules.demands import FileAt, HalfOfDay, KeepOff, Place, Term, UsualTime
from mind.rules.forms import whole
from mind.rules.likeness import Example
from mind.rules.style import reworded
from mind.rules.times import as_a_phrase, clock_time, is_a_time
from mind.scene import Scene
from mind.text.phrases import Phrase
from mind.text.sentences import sentence
from mind.text.words import terms
from mind.times.when import Due, When

# The owner has said what it is, this once, and that outranks any rule.
_LABELLED = Phrase(
    r"(?:(?:an?|new|quick) )?(?:idea|note|task|to-?do|decision|lesson|shopping)s?(?::| [-–—] )"
    r"|note to self|remind me|.*\bas an? (?:idea|note|task|decision|lesson)\b"
)
_GROCERIES = Phrase(r"{staple}")

_LEADING_TO_A_TIME = r"(?i)(?:\b(?P<lead>by|at|before|until|till|to|for|on|around|@) )?"
_AN_HOUR = Phrase(r"\d ?[ap]m\b|\d[:.]\d\d|\b(?:at|by) \d\d?\b(?!th|st|nd|rd)|\bnoon\b")


@dataclass(frozen=True)
class Ruled:
    intent: Intent
    unruled: Intent  # what the mind had made of it
    example: str  # its own stretch of the message
    project: str | None = None
    rules: tuple[Rule, ...] = ()  # those that changed it
    barred_by: Rule | None = None  # it is not to be filed


@dataclass(frozen=True)
class Enforcer:
    relating: Relations
    plain: Mind  # reads a stretch again once a word in it is explained
    scene: Scene
    mind_reads_rules: bool

    async def bind(self, intents: Sequence[Intent]) -> list[Ruled]:
        sharing = Counter(intent.said for intent in intents)
        return [
            await self._bind(one, one.said if one.said and sharing[one.said] == 1 else one.text)
            for one in intents
        ]

    async def _bind(self, unruled: Intent, example: str) -> Ruled:
        if not isinstance(unruled, Filing | Targeted | Ask | Discuss | Chat):
            return Ruled(unruled, unruled, example)
        book = self.relating.book
        project = getattr(unruled, "project", None) or book.names.project_in(unruled.said)
        rules = book.in_scope(project)
        kind = unruled.kind if isinstance(unruled, Filing) else "note"
        message = Example(without_project(example, project) if project else example, kind)
        if isinstance(unruled, Discuss | Chat) and unruled.answer:
            style = book.on("replies", project)
            answer = reworded(unruled.answer, (rule.demand for rule in style))
            intent: Intent = unruled.model_copy(update={"answer": answer})
            return Ruled(intent, unruled, example, project, tuple(style))
        if followed := self._followed(unruled, example, rules):
            return Ruled(unruled, Note(text=example, said=example), example, project, (followed,))
        intent, applied = unruled, []
        # Places first, since moving a thing reads its words afresh.
        for rule in self._placing(unruled, message, rules) + _first_of_each_term(rules):
            if (changed := await self._under(rule, intent, example)) != intent:
                intent = changed
                applied.append(rule)
        if ban := self._ban_on(intent, rules):
            if isinstance(intent, Item):
                return Ruled(intent, unruled, example, project, tuple(applied), barred_by=ban)
            intent = await self._under(ban, intent, example)
            applied.append(ban)
        for rule in self._timing(intent, rules):
            if (changed := await self._under(rule, intent, example)) != intent:
                intent = changed
                applied.append(rule)
        return Ruled(intent, unruled, example, project, tuple(applied))

    def _followed(self, intent: Intent, example: str, rules: list[Rule]) -> Rule | None:
        """The learned rule by which a model has chosen a list that the owner did not name."""
        if not (self.mind_reads_rules and isinstance(intent, Item)) or intent.list == SHOPPING:
            return None
        if terms(intent.list) <= terms(example):
            return None
        places = ((r, r.demand.place) for r in rules if r.inferred and isinstance(r.demand, FileAt))
        return next((r for r, place in places if is_same_place(place_of(intent), place)), None)

    def _placing(self, intent: Intent, message: Example, rules: list[Rule]) -> list[Rule]:
        placing = [rule for rule in rules if isinstance(rule.demand, FileAt)]
        if not intent.text or not self._may_be_placed(intent):
            # An opening that the owner chose, such as "q:", says what a message is.
            return [rule for rule in placing if opens_as_told(rule, message.text)][:1]
        if isinstance(intent, Item) and _GROCERIES.fullmatch(intent.text):
            placing = [rule for rule in placing if not rule.inferred or self._has_groceries(rule)]
        rule = self.relating.governing(message, placing)
        return [rule] if rule and not _would_cost_too_much(rule, intent, message) else []

    def _ban_on(self, intent: Intent, rules: list[Rule]) -> Rule | None:
        if not (isinstance(intent, Filing) and intent.text):
            return None
        if isinstance(intent, Task) and _has_an_hour(intent):
            return None
        if _has_its_place(intent) and not isinstance(intent, Item):
            return None
        return self.relating.barring(Example(intent.text, intent.kind), place_of(intent), rules)

    def _has_groceries(self, rule: Rule) -> bool:
        """ "Out of milk" is worded just like "out of wood glue", and is not of its sort."""
        return any(
            _GROCERIES.search(one.text) for one in self.relating.book.habit_of(rule).examples
        )

    def _may_be_placed(self, intent: Intent) -> bool:
        if isinstance(intent, Done):  # with nothing to tick off, it would be kept as a note
            return not self.scene.alike
        return isinstance(intent, Filing) and not _has_its_place(intent)

    def _timing(self, intent: Intent, rules: list[Rule]) -> list[Rule]:
        if not isinstance(intent, Task) or intent.when is None or intent.when.due is None:
            return []
        if _has_an_hour(intent):
            hour = (intent.when.readings[0].hour % 12 or 12) if intent.when.readings else 0
            halves = ((r, r.demand) for r in rules if isinstance(r.demand, HalfOfDay))
            return [rule for rule, half in halves if half.first <= hour <= half.last][:1]
        usual = [(r, r.demand.subject) for r in rules if isinstance(r.demand, UsualTime)]
        own = self.relating.governing(Example(intent.text), [r for r, about in usual if about])
        return [own] if own else [rule for rule, about in usual if not about][:1]

    async def _under(self, rule: Rule, intent: Intent, example: str) -> Intent:
        now = self.scene.now.replace(tzinfo=None)
        match rule.demand, intent:
            case FileAt(place=place), _:
                filing = intent if isinstance(intent, Filing) else Note(text=example, said=example)
                return _placed(filing, place, example, self.scene)
            case KeepOff(), _:
                project = getattr(intent, "project", None)
                return Note(text=example, said=intent.said, project=project)
            case Term() as term, _:
                return await with_the_term(intent, term, self.plain, self.scene)
            case HalfOfDay(pm=pm), Task():
                return in_that_half(intent, pm, now)
            case UsualTime(time=time), Task():
                return at_the_usual_time(intent, time, now)
        return intent


def place_of(intent: Filing) -> Place:
    return Place(list=intent.list) if isinstance(intent, Item) else Place(kind=intent.kind)


def _placed(intent: Filing, place: Place, example: str, scene: Scene) -> Filing:
    project = getattr(intent, "project", None)
    if (place.project and project) or is_same_place(place_of(intent), place):
        return intent
    if place.list and isinstance(intent, Item):
        return intent.model_copy(update={"list": place.list})
    kind = place.kind or ("item" if place.list else None)
    if kind is None and "project" not in type(intent).model_fields:
        kind = "task" if isinstance(intent, Item) else "note"
    title = re.search(re.escape(intent.text), example, re.IGNORECASE)
    words = title[0] if title and kind == "item" and not isinstance(intent, Decision) else example
    moved = (read_as(kind, words, scene, place.list) if kind else None) or intent
    wanted = {"project": place.project or project, "said": intent.said}
    fields = type(moved).model_fields
    return moved.model_copy(update={k: v for k, v in wanted.items() if v and k in fields})


def _would_cost_too_much(rule: Rule, intent: Intent, message: Example) -> bool:
    """No rule costs a reminder, and a mere resemblance costs no date or measurement."""
    if isinstance(intent, Task) and isinstance(rule.demand, FileAt) and rule.demand.place.project:
        return False
    if isinstance(intent, Task) and _has_an_hour(intent):
        return True
    if isinstance(intent, Person | Decision) and not (
        rule.inferred or names_outright(rule, message.text)
    ):
        return len(rule.evidence) < 2  # "Sam loves books" is no book, until corrections say so
    is_precious = isinstance(intent, Metric) or (isinstance(intent, Task) and bool(intent.when))
    return is_precious and rule.inferred and not names_outright(rule, message.text)


def _has_its_place(intent: Filing) -> bool:
    if isinstance(intent, Note) and (
        intent.meeting or intent.trip or intent.project_status or intent.journal
    ):
        return True
    is_listed = isinstance(intent, Item) and intent.list != SHOPPING
    named = is_listed or (
        isinstance(intent, Item) and re.search(r"(?i)list\b|shopping", intent.said)
    )
    return bool(named or _LABELLED.match(intent.said))


def _has_an_hour(task: Task) -> bool:
    return bool(task.when and task.when.due and task.when.due.time is not None)


def _first_of_each_term(rules: list[Rule]) -> list[Rule]:
    terms = {r.demand.word.casefold(): r for r in reversed(rules) if isinstance(r.demand, Term)}
    return list(terms.values())


async def with_the_term(intent: Intent, term: Term, plain: Mind, scene: Scene) -> Intent:
    if not whole(term.word).search(intent.said or intent.text):
        return intent
    if is_a_time(term.meaning):
        return await _at_the_named_time(intent, term, plain, scene)
    if isinstance(intent, Targeted) and (intent.target.entries or intent.target.query):
        return intent  # it was stored before the word was explained
    if not isinstance(intent, Filing | Ask | Targeted) or whole(term.meaning).search(intent.said):
        return intent
    words = {name: getattr(intent, name, None) for name in ("text", "name", "person", "project")}
    spelt_out = {name: _spelt_out(text, term) for name, text in words.items() if text}
    if isinstance(intent, Ask):
        asked = {
            name: _spelt_out(getattr(intent.query, name), term) for name in ("words", "person")
        }
        return intent.model_copy(update={"query": intent.query.model_copy(update=asked)})
    if isinstance(intent, Targeted):  # its target is yet to be found
        again = (await plain.understand(_spelt_out(intent.said, term), scene)).plan
        return again[0] if len(again) == 1 and again[0].kind == intent.kind else intent
    return intent.model_copy(update=spelt_out)


def in_that_half(task: Task, pm: bool, now: dt.datetime) -> Task:
    readings = task.when.readings if task.when else ()
    time = next((time for time in readings if (time.hour >= 12) == pm), None)
    return task.model_copy(update={"when": _at(task.when, time, now)}) if time else task


def at_the_usual_time(task: Task, time: dt.time, now: dt.datetime) -> Task:
    return task.model_copy(update={"when": _at(task.when, time, now)})


async def _at_the_named_time(intent: Intent, term: Term, plain: Mind, scene: Scene) -> Intent:
    when, time, now = intent.when, clock_time(term.meaning), scene.now.replace(tzinfo=None)
    if not isinstance(intent, Task | Alteration | Note) or _AN_HOUR.search(intent.said):
        return intent
    if when and when.due and time and whole(term.word).search(when.words):
        return intent.model_copy(update={"when": _at(when, time, now)})
    named = re.compile(_LEADING_TO_A_TIME + whole(term.word).pattern)
    said = named.sub(lambda found: _phrase(found["lead"], term.meaning), intent.said)
    match intent, (await plain.understand(said, scene)).plan:
        case Task(), [Task(when=When(due=Due()) as when)]:
            text = sentence(named.sub("", intent.text)) or intent.text
            return intent.model_copy(update={"when": when, "text": text})
        case _, [Task(when=When(due=Due())) | Alteration(when=When(due=Due())) as again]:
            aim = {"target": intent.target} if isinstance(intent, Alteration) else {}
            return again.model_copy(update={"said": intent.said, **aim})
        case Task(), _ if time:  # in a language that only the model reads
            bare = When(due=Due(day=now.date()), names_day=False)
            return at_the_usual_time(intent.model_copy(update={"when": when or bare}), time, now)
    return intent


def _at(when: When | None, time: dt.time, now: dt.datetime) -> When | None:
    """A day that was said stays, so a time that has passed on it is not set."""
    if when is None or when.due is None:
        return when
    due = Due(day=when.due.day if when.names_day or when.repeat else now.date(), time=time)
    if due.start <= now and not when.repeat:
        if when.names_day:
            return when
        due = Due(day=due.day + dt.timedelta(days=1), time=time)
    return when.model_copy(update={"due": due})


def _phrase(lead: str | None, time: str) -> str:
    return f"{lead} {time.removeprefix('at ')}" if lead else as_a_phrase(time)


def _spelt_out(text: str, term: Term) -> str:
    changed = whole(term.word).sub(lambda _found: term.meaning, text)
    return sentence(changed) if text[:1].isupper() and changed != text else changed
