"""Some words as an entry of a known kind, and the list, project or person that they name."""

import re

from mind.measures import measurement, without_the_hour
from mind.plan import Decision, FiledKind, Filing, Idea, Item, Lesson, Note, Person, Task
from mind.scene import Scene
from mind.text.phrases import is_in, words_of
from mind.text.sentences import first_word, sentence, trimmed
from mind.text.words import words
from mind.times.finder import find_time, next_anniversary

_REMIND_ME = re.compile(r"(?i)^remind me (?:to |about |that )?")

SHOPPING = "shopping"

_TAG = re.compile(r"(?<!\S)#([^\W\d_][\w-]*(?:/[\w-]+)*)")
# A phone capitalises any first word, so there it must be the subject as well.
_AS_A_NAME = re.compile(
    r"(?<=\w )[A-Z]\w+\b(?! [A-Z])|^[A-Z]\w+(?=$|:|['’]s\b| (?:is|was|has|needs|will)\b)"
)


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


def list_called(name: str) -> str | None:
    """ "Grocery list" is "shopping" and "watchlist" is "watch". A bare "list" has no name."""
    name = trimmed(name.lower())
    if name in ("checklist", "playlist"):
        return name
    name = name.removesuffix("list").strip()
    if is_in("determiner", first_word(name)):
        name = name.partition(" ")[2]
    if is_in("shopping_list", name):
        return SHOPPING
    return {"to read": "reading", "to watch": "watch", "to pack": "packing"}.get(name, name or None)


def own_list(name: str, scene: Scene) -> str:
    """Shopping goes to "groceries", for an owner who has that list and no other for it."""
    if name != SHOPPING or SHOPPING in map(str.lower, scene.lists):
        return name
    return next((one for one in scene.lists if is_in("shopping_list", one)), name)


def person_called(name: str, scene: Scene) -> str:
    name = re.sub(r"(?i)^(?:my|our|the) |['’]s?$", "", name.strip())
    for known in scene.people:  # "mias" is Mia's
        for own in (known, known.split()[0]):
            if words(name) in (words(own), words(f"{own}s")):
                return own
    is_owning = name.endswith("s") and not is_in("first_name", name)
    if is_owning and (is_in("first_name", name[:-1]) or is_in("relation", name[:-1])):
        name = name[:-1]
    return " ".join(w if w[:1].isupper() and not w.isupper() else w.title() for w in name.split())


def project_in(text: str, marked: str, scene: Scene) -> str | None:
    """By its tag, by the words that were marked as one, or by the name of one that exists."""
    if tag := _TAG.search(text):
        return tag[1] if "/" in tag[1] else known_project(tag[1], scene) or tag[1]
    if marked := marked.lstrip("#"):
        return known_project(marked.title(), scene) or marked
    return known_project(text, scene)


def without_tags(text: str) -> str:
    """A tag at either end goes, and one inside a sentence stays as a word."""
    inner = re.sub(rf"(?<!\bfor)(?<!\bon)(?<!\bin)(?<!\bto) {_TAG.pattern}[ .]*$", "", text)
    inner = re.sub(rf"^{_TAG.pattern} (?!is |was |has |needs )", "", inner)
    return trimmed(_TAG.sub(r"\1", inner, count=int(inner == text))) or text


def known_project(text: str, scene: Scene) -> str | None:
    """In full, or "Atlas" for "Atlas migration" where it is written as a name and fits no other."""
    named = (name for name in scene.projects if words(name) and _spaced(name) in _spaced(text))
    if whole := max(named, key=len, default=None):
        return whole
    for word in _AS_A_NAME.findall(text):
        fitting = [name for name in scene.projects if words(name)[:1] == words(word)]
        is_ordinary = any(
            is_in(sort, word) for sort in ("action", "first_name", "day_word", "month")
        )
        if len(fitting) == 1 and not is_ordinary:
            return fitting[0]
    return None


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "
