"""Answers to a numbered message: "1 done, 2 to thursday, drop 4, also call mum"."""

import re
from collections.abc import Sequence

from handlers.conversation.actions import Action, Apply, Detail, NoSuchNumber, Tending
from memory.vault.entry import Entry
from mind.embedded.words import Phrase
from mind.intents import Change, Done, Remove
from mind.interface import Context
from mind.times.finding import find_time

_LONGEST = 1_000  # characters
_NUMBER = r"#?\d{1,3}(?![\d:/]|\.\d| ?[ap]m\b|st\b|nd\b|rd\b|th\b)"
_WHICH = (
    rf"(?P<which>(?:(?:no\.?|numbers?|items?) )?{_NUMBER}"
    rf"(?:(?:,? (?:and|y|&) |, ?| ?[-–+] ?| ){_NUMBER})*"
    r"|all(?: of them)?|everything|(?:the )?rest|both|todas?|todos?)"
)
_DONE = r"(?:done|did|finished|sorted|tick(?:ed)?(?: off)?|complete[d]?|got|hech[oa]s?|✓|✅)"
_DROP = r"(?:drop(?:ped)?|delete|remove|cancel(?:led)?|bin|scrap|borra|quita)"
_DAY = r"(?=today|tonight|tomorrow|tmrw?|tmr|next |this |later|(?:mon|tue|wed|thu|fri|sat|sun))"
_END = r"(?=\s*(?:$|[,;.!\n]|(?:and|then|also|y)\b))"
_JOINT = Phrase(r"(?:[\s,;.!]|\b(?:and|then|also|y|ok|okay|please|oh)\b)*")
_FORMS = {
    "more": Phrase(rf"(?:(?:tell me )?more|details?|info)(?: on| about| of)? {_WHICH}\??{_END}"),
    "done": Phrase(
        rf"(?:mark )?{_WHICH}[:.]?(?: is| are| as)?(?: all)? ?{_DONE}(?!\w)(?! \w{{4}}\w)"
    ),
    "did": Phrase(rf"(?:i )?{_DONE}(?: with)?:? {_WHICH}(?:{_END}|(?= {_DROP}| move| push))"),
    "drop": Phrase(rf"{_DROP} {_WHICH}(?:{_END}|(?= {_DONE}| move| push))"),
    "dropped": Phrase(rf"{_WHICH}:? {_DROP}(?: it| them)?{_END}"),
    "someday": Phrase(rf"{_WHICH}:? (?:to )?some ?day{_END}"),
    "keep": Phrase(rf"keep {_WHICH}{_END}"),
    "move": Phrase(
        rf"(?:(?:move|push|postpone|do) )?{_WHICH}:? "
        rf"(?:(?:to|on|for|until|till|→|->) |{_DAY}|(?=at \d|in \d))"
    ),
}
_PAUSE = re.compile(
    r"(?i)\s*(?:[,;!\n]|\.(?!\d)|$)|\s+(?=(?:and|then|also|drop|done|\d+ (?:to|done))\b)"
)


def read_numbers(text: str, listed: Sequence[Entry], context: Context) -> tuple[list[Action], str]:
    """What is said of the numbered things, and the rest of the words, which are a new message."""
    actions: list[Action] = []
    others: list[str] = []
    spoken_for: set[int] = set()
    rest = text.strip() if listed and len(text) <= _LONGEST else ""
    while rest:
        joint = _JOINT.match(rest)
        rest = rest[joint.end() :] if joint else rest
        if (clause := _clause(rest, context)) is None:
            other, rest = _up_to_the_next_number(rest, context)
            others += [other] if other else []
            continue
        which, intent, rest = clause
        numbers = _numbers(which, len(listed), spoken_for)
        spoken_for.update(numbers)
        actions += [NoSuchNumber(number=n) for n in numbers if not 1 <= n <= len(listed)]
        entries = tuple(listed[n - 1] for n in numbers if 1 <= n <= len(listed))
        if intent is None:
            actions += [Detail(entry=entry) for entry in entries]
        elif entries:
            actions.append(Apply(intent=intent, entries=entries))
    return (actions, "\n".join(others)) if actions else ([], text)


def _clause(text: str, context: Context) -> tuple[str, Tending | None, str] | None:
    """Which numbers the text opens with, what is to become of them, and what follows."""
    plain: dict[str, Tending | None] = {
        "more": None,
        **dict.fromkeys(("done", "did"), Done(text="")),
        **dict.fromkeys(("drop", "dropped"), Remove(text="")),
        "someday": Change(text="", someday=True),
        "keep": Change(text="", keep=True),
    }
    for name, form in _FORMS.items():
        if (found := form.match(text)) is None:
            continue
        after = text[found.end() :]
        if name in plain:
            return found["which"], plain[name], after
        pause = _PAUSE.search(after)
        words = after[: pause.start()] if pause else after
        for phrase in (words, f"at {words}"):
            time = find_time(phrase, context.now, day_first=context.day_first)
            if time and not time.rest.strip() and (time.when.due or time.when.doubt):
                return found["which"], Change(text="", when=time.when), after[len(words) :]
    return None


def _up_to_the_next_number(text: str, context: Context) -> tuple[str, str]:
    for pause in re.finditer(r"[,;.\n]\s*(?:(?:and|then|also) )?", text):
        if _clause(text[pause.end() :], context):
            return text[: pause.start()], text[pause.end() :]
    return text, ""


def _numbers(which: str, count: int, spoken_for: set[int]) -> list[int]:
    if not any(map(str.isdigit, which)):
        return [number for number in range(1, count + 1) if number not in spoken_for]
    numbers: list[int] = []
    for first, last in re.findall(r"(\d+)(?: ?[-–] ?(\d+))?", which):
        numbers += range(int(first), max(min(int(last or first), count + 1), int(first)) + 1)
    return list(dict.fromkeys(numbers))
