"""Reading a message with an eye for whom and what it concerns."""

from collections.abc import Callable
from itertools import groupby

from mind.embedded.relations.contact import with_people
from mind.embedded.relations.meetings import in_a_meeting, meeting_heading
from mind.embedded.relations.projects import project_news
from mind.embedded.relations.questions import special_request
from mind.embedded.wording import bare
from mind.intents import Intent, Item
from mind.interface import Context

_LONGEST_THING = 400  # characters; a longer one is prose, and none of these forms


def read_with_relations(
    message: str, context: Context, read: Callable[[str], list[Intent]]
) -> list[Intent]:
    if (opened := meeting_heading(message, context)) is None:
        return _related(read(message), context)
    meeting, notes = opened
    things = _related(read(notes), context)
    return [
        meeting,
        *(one if isinstance(one, Item) else in_a_meeting(one, meeting, context) for one in things),
    ]


def _related(intents: list[Intent], context: Context) -> list[Intent]:
    found: list[Intent] = []
    for said, run in groupby(intents, lambda intent: intent.said):
        same, text = list(run), bare(said)
        if len(said) > _LONGEST_THING:
            found += same
        elif whole := special_request(text, context) or project_news(text, context):
            found.append(whole.model_copy(update={"said": said}))
        elif (first := with_people(same[0], text, context)).kind != same[0].kind:
            found.append(first.model_copy(update={"said": said}))
        else:
            found += [first.model_copy(update={"said": said}), *same[1:]]
    return found
