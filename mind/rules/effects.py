"""An intent with the owner's own words and times in place of the usual ones."""

import datetime as dt
import re

from mind.interface import Mind
from mind.plan import Altering, Ask, Filing, Intent, Note, Referring, Task
from mind.rules.demands import Term
from mind.rules.quotes import whole
from mind.rules.times import as_a_phrase, clock_time, is_a_time
from mind.scene import Scene
from mind.text.phrases import Phrase
from mind.text.sentences import sentence
from mind.times.when import Due, When

_LEADING_TO_A_TIME = r"(?i)(?:\b(?P<lead>by|at|before|until|till|to|for|on|around|@) )?"
_AN_HOUR = Phrase(r"\d ?[ap]m\b|\d[:.]\d\d|\b(?:at|by) \d\d?\b(?!th|st|nd|rd)|\bnoon\b")


async def with_the_term(intent: Intent, term: Term, plain: Mind, scene: Scene) -> Intent:
    if not whole(term.word).search(intent.said or intent.text):
        return intent
    if is_a_time(term.meaning):
        return await _at_the_named_time(intent, term, plain, scene)
    if isinstance(intent, Referring) and (intent.target.entries or intent.target.query):
        return intent  # it was stored before the word was explained
    if not isinstance(intent, Filing | Ask | Referring) or whole(term.meaning).search(intent.said):
        return intent
    words = {name: getattr(intent, name, None) for name in ("text", "name", "person", "project")}
    spelt_out = {name: _spelt_out(text, term) for name, text in words.items() if text}
    if isinstance(intent, Ask):
        asked = {
            name: _spelt_out(getattr(intent.query, name), term) for name in ("words", "person")
        }
        return intent.model_copy(update={"query": intent.query.model_copy(update=asked)})
    if isinstance(intent, Referring):  # its target is yet to be found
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
    if not isinstance(intent, Task | Altering | Note) or _AN_HOUR.search(intent.said):
        return intent
    if when and when.due and time and whole(term.word).search(when.words):
        return intent.model_copy(update={"when": _at(when, time, now)})
    named = re.compile(_LEADING_TO_A_TIME + whole(term.word).pattern)
    said = named.sub(lambda found: _phrase(found["lead"], term.meaning), intent.said)
    match intent, (await plain.understand(said, scene)).plan:
        case Task(), [Task(when=When(due=Due()) as when)]:
            text = sentence(named.sub("", intent.text)) or intent.text
            return intent.model_copy(update={"when": when, "text": text})
        case _, [Task(when=When(due=Due())) | Altering(when=When(due=Due())) as again]:
            aim = {"target": intent.target} if isinstance(intent, Altering) else {}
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
