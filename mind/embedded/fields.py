"""The fields of a text, read as a given kind."""

import re

from mind.intents import Decision, FiledKind, Filing, Idea, Item, Lesson, Metric, Note, Person, Task
from mind.interface import Context
from mind.times.finding import find_time


def read_as(kind: FiledKind, text: str, context: Context) -> Filing | None:
    """None only for a person with no name or a metric with no number."""
    said, text = text, text.strip(" .")
    sentence = text[:1].upper() + text[1:]
    match kind:
        case "task":
            found = find_time(text, context.now, day_first=context.day_first)
            rest = re.sub(
                r"(?i)^(remind me( to)?|(i )?need to) ", "", found.rest if found else text
            )
            return Task(
                text=rest[:1].upper() + rest[1:],
                said=said,
                when=found.when if found else None,
                wants_reminder="remind me" in text.lower(),
            )
        case "item":
            return Item(text=re.sub(r"(?i)^(we're )?(out of|buy) ", "", text), said=said)
        case "person":
            name = re.search(r"\b[A-Z][a-z]+", text)
            return Person(text=sentence, said=said, name=name[0]) if name else None
        case "metric":
            number = re.search(r"\d+(\.\d+)?", text)
            name_word = text.split()[0].lower().replace("slept", "sleep")
            return number and Metric(text=text, said=said, name=name_word, value=float(number[0]))
        case "idea":
            return Idea(text=sentence, said=said)
        case "decision":
            return Decision(text=sentence, said=said)
        case "lesson":
            return Lesson(text=sentence, said=said)
        case "note":
            return Note(text=sentence, said=said)
