"""Some words as one entry of a kind that is already settled, as by Move or a rule."""

import re

from mind.plan import Decision, FiledKind, Filing, Idea, Item, Lesson, Note, Person, Task
from mind.scene import Scene
from mind.text.measures import measurement, without_the_hour
from mind.text.names import SHOPPING, person_called, project_in, without_tags
from mind.text.phrases import is_in, words_of
from mind.text.sentences import sentence, trimmed
from mind.times.finder import find_time, next_anniversary

_REMIND_ME = re.compile(r"(?i)^remind me (?:to |about |that )?")


def read_as(kind: FiledKind, text: str, scene: Scene, to_list: str | None = None) -> Filing | None:
    """None only for a person with no name or a metric with no number."""
    kept, project = sentence(without_tags(text)) or text, project_in(text, "", scene)
    entry: Filing | None
    match kind:
        case "task":
            entry = _task(kept, project, scene)
        case "item":
            entry = Item(text=trimmed(text), list=to_list or SHOPPING)
        case "metric":
            entry = measurement(text, without_the_hour(text), "")
        case "person":
            entry = _person(kept, scene)
        case "decision":
            choice, _, reason = kept.partition(" because ")
            entry = Decision(text=trimmed(choice), reason=reason or None, project=project)
        case _:
            sorts: dict[str, type[Idea | Lesson | Note]] = {"idea": Idea, "lesson": Lesson}
            entry = sorts.get(kind, Note)(text=kept, project=project)
    return entry and entry.model_copy(update={"said": text})


def _task(text: str, project: str | None, scene: Scene) -> Task:
    found = find_time(text, scene.now, day_first=scene.day_first)
    title = _REMIND_ME.sub("", f"{found.rest if found else text} ")
    return Task(
        text=sentence(title) or text,
        when=found and found.when,
        wants_reminder=bool(_REMIND_ME.match(text)),
        project=project,
    )


def _person(text: str, scene: Scene) -> Person | None:
    known = {name.split()[0].lower() for name in scene.people}
    said = (person_called(word, scene) for word in words_of(text))
    names = (
        n for n in said if n.lower() in known or is_in("first_name", n) or is_in("relation", n)
    )
    if (name := next(names, None)) is None:
        return None
    has_a_birthday = "birthday" in text.lower()
    birthday = (
        next_anniversary(text, scene.now, day_first=scene.day_first) if has_a_birthday else None
    )
    return Person(text=text, name=name, birthday=birthday)
