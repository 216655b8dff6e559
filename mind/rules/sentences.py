"""A demand as a sentence, which reads back as the same demand."""

from mind.rules.demands import FileAt, HalfOfDay, Place, Subject, Term, UsualTime
from mind.rules.quotes import quoted

Learnable = FileAt | Term | UsualTime | HalfOfDay

_LONGEST_EXAMPLE = 70  # characters


def sentence_of(demand: Learnable) -> str:
    match demand:
        case FileAt(subject, Place(kind=str(kind))):
            return f"File {_subject(subject)} as {'an' if kind[0] == 'i' else 'a'} {kind}"
        case FileAt(subject, place):
            return f"Put {_subject(subject)} {'on' if place.list else 'in'} the {place}"
        case Term(word, meaning):
            return f"{quoted(word)} means {quoted(meaning)}"
        case UsualTime(subject, time):
            return f"Set {_subject(subject) if subject else 'tasks'} for {time:%H:%M} by default"
        case HalfOfDay(first, last, pm):
            hours = f"{first}" if first == last else f"{first} to {last}"
            return f"Read a bare {hours} as {'pm' if pm else 'am'}"


def _subject(subject: Subject) -> str:
    if subject.topic:
        return f"anything about {subject.topic}"
    if words := subject.opens or subject.mentions:
        verb = "starts with" if subject.opens else "mentions"
        return f"anything that {verb} {' or '.join(map(quoted, words))}"
    examples = (
        text if len(text) <= _LONGEST_EXAMPLE else f"{text[:_LONGEST_EXAMPLE].rstrip()}…"
        for text in subject.like
    )
    return f"anything like {' or '.join(map(quoted, examples))}"
