"""Notes from a meeting: its heading, and who is to do what."""

import re

from mind.embedded.reading.tasks import read_task
from mind.embedded.relations.contact import awaited, days_ago
from mind.embedded.relations.names import names_opening
from mind.embedded.wording import asks_for_a_deed, bare, sentence
from mind.embedded.words import Phrase
from mind.intents import Ask, Chat, Correct, Discuss, Done, Intent, Note, Person, Task
from mind.interface import Context

_GATHERING = (
    r"(?:call|meeting|chat|1:1|1-1|one.on.one|catch.?up|sync|stand.?up|retro|review|interview"
    r"|kick.?off|workshop|lunch|coffee|session|appointment)"
)
_WORDS = r"[^:\n.]{0,50}?"
_HEADING = Phrase(
    rf"(?:(?:(?:meeting |my |some )?notes?|minutes|takeaways|recap|summary) (?:from|of|on) "
    rf"(?:(?:the|my|our|today's|yesterday's) )?(?P<title>{_WORDS}\b{_GATHERING}\b{_WORDS})"
    rf"|(?P<named>{_WORDS}\b{_GATHERING}\b{_WORDS})"
    rf" (?:notes|minutes|recap)(?P<after>(?: with{_WORDS})?))"
    r" ?(?::|\n| [-–—] |\. )\s*"
)
_WITH = Phrase(r"\b(?:with|w/) ?")
_LABEL = Phrase(r"(?:action(?: items?)?|ai|to-?do|next steps?) ?[:-] ?")
_MINE = Phrase(r"(?:i(?:'ll| will|'m going to|'m to| to)|me to) (?=\w)(?!be\b|not\b|never\b)")
_THEIRS = Phrase(r"(?: will| to| is going to) {action}")
_NEXT_ACTION = Phrase(
    r"(?:(?<=[.;]) |,? and |, )(?=(?:i|s?he|{first_name}|(?-i:[A-Z])\w+)(?:'ll| will| to) {action}"
    r"|(?:i|s?he)'ll {action})"
)
_STATEMENT = Phrase(r"(?!next )(?:\S+ ){1,3}?(?:is|are|was|were|has|will|won't|stays?)\b")
_PRONOUN = Phrase(r"s?he(?='ll| )")


def meeting_heading(message: str, context: Context) -> tuple[Note, str] | None:
    """The meeting that a message opens with, and the notes that follow."""
    found = _HEADING.match(message)
    if found is None or not (notes := message[found.end() :]).strip():
        return None
    title = found["title"] or found["named"] + found["after"]
    company = _WITH.search(title)
    met = names_opening(title[company.end() :], context)[0] if company else []
    heading = Note(
        text=sentence(title),
        said=found[0].strip(),
        meeting=True,
        met=tuple(met),
        days_ago=days_ago(found[0], context),
    )
    return heading, _NEXT_ACTION.pattern.sub("\n", notes)


def in_a_meeting(intent: Intent, meeting: Note, context: Context) -> Intent:
    text = bare(intent.said)
    label = _LABEL.match(text)
    text = text[label.end() :] if label else text
    only = meeting.met[0] if len(meeting.met) == 1 else None
    if only and (pronoun := _PRONOUN.match(text)):
        text = only + re.sub("^['’]ll", " will", text[pronoun.end() :])
    names, rest = names_opening(text, context)
    found: Intent = intent
    if mine := _MINE.match(text):
        (task,) = read_task(text[mine.end() :], context)
        found = task.model_copy(update={"promised": bool(only), "person": only})
    elif names and _THEIRS.match(rest):
        found = awaited(names[0], text, context)
    elif label and not isinstance(intent, Task):
        (found,) = read_task(text, context)
    elif isinstance(intent, Task) and _STATEMENT.match(text) and not asks_for_a_deed(text):
        found = Note(text=sentence(intent.said))
    elif isinstance(intent, Ask | Chat | Correct | Discuss | Done | Person):
        # Under this heading a question or a deed is what was said there, not a word to the bot.
        found = Note(text=sentence(intent.said))
    return found.model_copy(update={"said": intent.said})
