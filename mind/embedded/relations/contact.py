"""Having seen someone, having promised them something, and waiting on them."""

from mind.embedded.reading.people import read_person
from mind.embedded.reading.tasks import read_task
from mind.embedded.relations.names import names_opening
from mind.embedded.wording import sentence
from mind.embedded.words import Phrase
from mind.intents import Done, Intent, Item, Metric, Note, Person, Task
from mind.interface import Context
from mind.times.repeat import WEEKDAYS

_I = r"(?:(?:today|yesterday),? )?(?:(?:i|we)(?:'ve| have)? )?(?:just |finally |also )?"
_OUTING = (
    r"(?:an? )?(?:\w+ )?(?:coffee|tea|lunch|dinner|breakfast|drinks?|chat|call|walk|catch-?up|1:1)"
)
_MET = Phrase(
    rf"{_I}(?:saw|met(?: up)?(?: with)?|visited|(?:ran|bumped) into|caught up with|heard from"
    rf"|(?:spoke|spoken|talked|chatted) (?:to|with)|(?:had|went for) {_OUTING} with"
    r"|called|rang|phoned|emailed|texted|messaged|wrote to) "
)
_TO_MEET = Phrase(
    rf"(?:call|ring|phone|meet|see|visit|(?:talk|speak) to|catch up|{_OUTING} with)\b"
)
_WITH_SOMEONE = Phrase(rf"{_OUTING} with (?!{{goods}}|no |extra |an? )")
_PROMISED = Phrase(rf"{_I}(?:promised|owe|(?P<told>told)) ")
_WOULD = Phrase(r" (?:that )?(?:i(?:'d|'ll| would| will)|to) ")
_A_CLAUSE = Phrase(r"(?:that|s?he|they|we|it)\b")
_OWED = Phrase(
    r" (?:owes me|promised (?:me|us|to|s?he)\b|said s?he(?:'d|'ll| would| will) "
    r"|is going to send me)"
)
_ANSWERED = Phrase(r"(?:\w+ ){1,3}(?:rang|called|phoned|got) back (?:to me )?with (?P<what>[^,:]+)")
_SAID_I_WOULD = Phrase(rf"{_I}said (?:that )?i(?:'d| would) ")
_UNANSWERED = Phrase(
    rf"{_I}(?:e-?mailed|texted|messaged|wrote to|asked|chased|sent) (?P<what>.+?)"
    r"(?:,| -| but| and)+ (?:still )?"
    r"(?:waiting (?:to hear(?: back)?|(?:for|on) an? (?:reply|answer))"
    r"|no (?:reply|answer|response)|(?:haven't|not) heard(?: back)?)(?: yet)?\W*$"
)
_AWAITED = Phrase(r"\b(?:waiting (?:on|for)|to hear (?:back )?from|from) ")
_ALIAS = Phrase(r"\b(?:goes by|a\.?k\.?a\.?|also (?:known as|called)|nickname is) ([^\W\d_]+)")
_DETAIL = Phrase(
    r"(?!my |our |the )[^\W\d]+(?: (?-i:[A-Z])\w+)?['’]s (?:new |work |home )?"
    r"(?:mobile|cell|phone|number|e-?mail|address)\b"
)
_YESTERDAY = Phrase(r"\b(?:yesterday|last night)\b")
_ON_A_DAY = Phrase(rf"\b(?:on|last) ({'|'.join(day[:3] for day in WEEKDAYS)})[a-z]*\b")


def is_contact(task: str) -> bool:
    """Whether doing this task means being in touch with whom it names."""
    return bool(_TO_MEET.match(task))


def days_ago(text: str, context: Context) -> int:
    if day := _ON_A_DAY.search(text):
        weekday = [name[:3].lower() for name in WEEKDAYS].index(day[1].lower())
        return (context.now.weekday() - weekday) % 7 or 7
    return int(bool(_YESTERDAY.search(text)))


def with_people(intent: Intent, text: str, context: Context) -> Intent:
    """`text` is what was said, less its fillers."""
    if thread := _promise(text, context) or _debt(text, context):
        return thread
    if isinstance(intent, Task | Note) and (answered := _ANSWERED.fullmatch(text)):
        return Done(text=answered["what"])
    if isinstance(intent, Task) and intent.waiting:
        starts = (intent.text[found.end() :] for found in _AWAITED.pattern.finditer(intent.text))
        names = (name for start in starts for name in names_opening(start, context)[0])
        return intent.model_copy(update={"person": next(names, None)})
    if isinstance(intent, Note | Metric) and _DETAIL.match(text):
        intent = next(iter(read_person(text, context)), intent)
    update: dict[str, object] = {}
    if isinstance(intent, Person) and (alias := _ALIAS.search(text)):
        update["alias"] = alias[1].title()
    met = _MET.match(text)
    company = tuple(names_opening(text[met.end() :], context)[0]) if met else ()
    if isinstance(intent, Item) and company:  # the coffee was had, and is not to be bought
        intent = Note(text=sentence(text))
    elif isinstance(intent, Item) and _WITH_SOMEONE.match(text):
        (intent,) = read_task(text, context)
    if met and isinstance(intent, Note | Person | Done):
        update["met"] = company
        update["days_ago"] = days_ago(text[: met.end() + 40], context)
    return intent.model_copy(update=update)


def _promise(text: str, context: Context) -> Task | None:
    """ "I promised Sam the slides", "told Sam I'd send them by Friday"."""
    if said := _SAID_I_WOULD.match(text):
        (task,) = read_task(text[said.end() :], context)
        whom = next(iter(names_opening(task.text.partition(" ")[2], context)[0]), None)
        return task.model_copy(update={"promised": True, "person": whom, "appointment": False})
    if (promised := _PROMISED.match(text)) is None:
        return None
    if promised[0].lower().endswith("promised ") and text[promised.end() :].startswith("to "):
        (task,) = read_task(text[promised.end() + len("to ") :], context)
        return task.model_copy(update={"promised": True, "appointment": False})
    names, rest = names_opening(text[promised.end() :], context)
    would = _WOULD.match(rest)
    if not names or not rest.strip() or (promised["told"] and not (would and "to" not in would[0])):
        return None
    who, what = " and ".join(names), rest[would.end() :] if would else rest.strip()
    is_a_clause = _A_CLAUSE.match(what)
    errand = f"Promised {who} {what}" if is_a_clause else f"Get {who} {what}"
    (task,) = read_task(what if would else errand, context)
    return task.model_copy(update={"promised": True, "person": names[0], "appointment": False})


def _debt(text: str, context: Context) -> Task | None:
    """ "Sam owes me the slides", "Priya said she'd send the budget"."""
    if asked := _UNANSWERED.match(text):
        whom = next(iter(names_opening(asked["what"], context)[0]), None)
        return Task(text=sentence(text), waiting=True, person=whom)
    names, rest = names_opening(text, context)
    return awaited(names[0], text, context) if names and _OWED.match(rest) else None


def awaited(name: str, text: str, context: Context) -> Task:
    (task,) = read_task(text, context)
    return task.model_copy(update={"waiting": True, "person": name, "appointment": False})
