"""Words that answer the bot's last message, as operations."""

import re
from collections.abc import Callable

from mind.embedded import timing
from mind.embedded.marks import Thing
from mind.embedded.reading import Reading
from mind.embedded.targets import numbers_in
from mind.mail.wording import ADDRESS
from mind.plan import Change, Intent, Press, Respond, Snooze, Target, Task
from mind.scene import OPEN_FOR, Choice, Scene, Sent
from mind.text.sentences import sentence
from mind.text.words import matching, terms

_ON_RULES = ("always", "object", "drop-rule", "reason")
_LABELS = r"(?:edit|reason): ?"
_LABEL = re.compile(rf"(?i)^{_LABELS}")
_LEAD = re.compile(rf"(?i)^(?:because(?! of) |{_LABELS})")
_SHORT = 6  # words


def answer(thing: Thing, reading: Reading) -> Intent | None:
    """None where nothing is open that it could answer."""
    scene = reading.scene
    if scene.is_a_caption:
        return None
    if ADDRESS.fullmatch(thing.message):  # it can only answer the last such question
        asking = (one for one in scene.recent if one.awaits == "address" and one.age < OPEN_FOR)
        if sent := scene.replied or next(asking, None):
            return Respond(offer=sent.offer, text=thing.message)
    answers = (_to(sent, thing, reading) for sent in scene.open)
    return next(filter(None, answers), None)


def labelled_answer(text: str, scene: Scene) -> Respond | None:
    """After "edit:" or "reason:", all of the words are the answer."""
    asking = (one for one in scene.open if one.awaits in ("wording", "reason"))
    sent = next(asking, None) if _LABEL.match(text) else None
    return Respond(offer=sent.offer, text=_LABEL.sub("", text), said=text) if sent else None


def pressing(sent: Sent, is_it: Callable[[Choice], object]) -> Press | None:
    fitting = (n for n, choice in enumerate(sent.choices) if is_it(choice))
    return next((Press(offer=sent.offer, button=n) for n in fitting), None)


def _to(sent: Sent, thing: Thing, reading: Reading) -> Intent | None:
    agreeing, refusal = pressing(sent, lambda choice: choice.yes), Press(offer=sent.offer)
    if chosen := _choice(sent, thing, reading) or _awaited(sent, thing, reading):
        return chosen
    match thing.operation:
        case "yes":
            approval = pressing(sent, lambda choice: choice.kind == "approve")
            return approval or agreeing or (refusal if sent.nudge else None)
        case "no" if sent.nudge and "stop" in thing.said.lower():
            return pressing(sent, lambda choice: choice.english == "Stop these")
        case "no":
            # After a plain receipt, "no" is a complaint and not a refusal.
            rows = {choice.row for choice in sent.choices if choice.kind not in _ON_RULES}
            asks = (
                agreeing
                or sent.awaits
                or sent.draft
                or sent.nudge
                or (sent.numbered and not sent.is_list)
            )
            return refusal if asks and not (sent.kind == "receipt" and len(rows) < 2) else None
        case "drop" if sent.draft and not reading.meant(thing):
            return pressing(sent, lambda choice: choice.kind == "discard")
        case "setting" | "rule" | "complaint" | "drop" if sent.nudge and _names_nothing(thing):
            return pressing(sent, lambda choice: choice.english == "Stop these")
        case "answer" if (
            sent.awaits == "address" and "@" not in thing.said and thing.said.split()[3:]
        ):
            return None  # it is no name, and is kept
        case "answer" if sent.nudge or sent.awaits not in (
            None,
            "snooze",
            "correction",
            "introduction",
        ):
            return Respond(
                offer=sent.offer,
                text=_LEAD.sub("", thing.said if reading.things[1:] else thing.message),
                has_done_it="didit" in thing.flags,
                days_ago=timing.days_ago(thing.said, reading.scene),
            )
    return None


def _awaited(sent: Sent, thing: Thing, reading: Reading) -> Intent | None:
    """A bare name or time, whatever else it might be."""
    text, scene = thing.message.strip(" .!"), reading.scene
    if sent.awaits == "name" and thing.operation not in ("yes", "no", "undo"):
        is_a_name = text.replace(" ", "").isalpha() and (" " not in text or text.istitle())
        return Respond(offer=sent.offer, text=text.title()) if is_a_name else None
    when = timing.when_in(thing.words("when") or text * (thing.operation == "answer"), scene)
    if not (when and when.due) or reading.things[1:]:
        return None
    if sent.nudge in ("lapse", "check") and thing.operation == "task":
        is_the_habit = terms(thing.words("own")) <= terms("go do")
        return Task(text=sentence(sent.subject), when=when) if is_the_habit else None
    if sent.awaits not in ("time", "snooze") or when.words != text or not sent.asked_of:
        return None
    is_brief = sent.awaits == "snooze" and when.due.time is not None and not when.repeat
    target = Target(entries=tuple(one.handle for one in sent.asked_of))
    is_plain = is_brief or thing.operation not in ("change", "correct") or not sent.about
    return (Snooze if is_brief else Change)(when=when, target=target) if is_plain else None


def _names_nothing(thing: Thing) -> bool:
    return (
        not thing.words("own") and len(thing.said.split()) <= _SHORT and "until" not in thing.said
    )


def _choice(sent: Sent, thing: Thing, reading: Reading) -> Press | None:
    """ "The second one" or "the dentist one", after "Which?"."""
    rows = [n for n, one in enumerate(sent.choices) if one.kind in ("show-draft", "address")]
    rows = rows or (
        [] if sent.is_list or sent.kind != "answer" else list(range(len(sent.numbered)))
    )
    is_a_choice = thing.operation in ("answer", "yes", "detail", "note", "find", "chat", "item")
    if not (
        rows
        and is_a_choice
        and len(thing.said.split()) <= _SHORT
        and terms(thing.said) | set(numbers_in(thing.said, 1))
    ):
        return None
    fitting = matching(thing.said, rows, lambda n: sent.choices[n].label).sure
    fitting = fitting or [
        row for n, row in enumerate(rows, 1) if n in numbers_in(thing.said, len(rows))
    ]
    return Press(offer=sent.offer, button=fitting[0]) if len(fitting) == 1 else None
