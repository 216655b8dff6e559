"""/help, which teaches by example."""

from difflib import get_close_matches

from handlers.commands import COMMANDS
from handlers.conversation.buttons import Help
from handlers.conversation.reply import Reply, answer, button
from handlers.turn import Turn
from handlers.wording.language import _, as_typed, later
from mind.plan import Note

_PASSES = "/reflect, /daily, /monthly, /dream rot, /dream lint"
# The examples stay in English, which is all that is understood without a model.
FIRST_EXAMPLES = (
    "call the dentist tue at 3",
    "out of oat milk and rice",
    "idea: a shared tool shed",
    "Priya's birthday is 14 March",
    "where's the spare key?",
)
TOPICS = {
    later("Tasks"): (
        "remind me to move the car in 20 minutes",
        "water the plants every sunday",
        "waiting on Sam for the quote",
        "push the tax form to friday",
        "done with the dentist",
        "what's on tomorrow?",
    ),
    later("Memory"): (
        "the spare key is under the blue pot",
        "Priya is allergic to shellfish",
        "going with oak for the floor, it lasts longer",
        "slept 6h",
        "journal: a long walk, and a good day",
        "what did I note this week?",
        "what did I decide about the floor?",
        "who is Priya?",
    ),
    later("Corrections"): (
        "undo",
        "no, that's an idea",
        "I meant 8pm",
        "always put books on the reading list",
        "EOD means 6pm",
    ),
    later("Nudges"): (
        "brief me at 7 on weekdays",
        "tell me if I haven't run in 4 days",
        "never nudge me about sleep",
        "at most one nudge a day",
    ),
    later("Mail"): (
        "email Sam that I'm 20 minutes late",
        "email sam@example.org to ask if friday works",
    ),
}


def examples() -> str:
    opening = _("Text me anything, several things at once if you like, and I will file it:")
    return "\n".join([opening, *(f"• {example}" for example in FIRST_EXAMPLES)])


def help_text(_turn: Turn, action: Help) -> Reply:
    commands = "\n".join(map(_explained, COMMANDS))
    commands += "\n" + _("Run by themselves: {commands}").format(commands=as_typed(_PASSES))
    if action.unknown:
        return _unknown(action.unknown)
    buttons = [button(topic, Help(topic=topic.lower())) for topic in (*TOPICS, later("Commands"))]
    rows = (tuple(buttons[:3]), tuple(buttons[3:]))
    for topic, lines in TOPICS.items():
        if action.topic in (topic.lower(), _(topic).lower()):
            text = "\n".join(f"• {line}" for line in lines)
            return Reply(kind="answer", title=_(topic), text=text, buttons=rows)
    if action.topic in ("commands", _("Commands").lower()):
        return Reply(kind="answer", title=_("Commands"), text=commands, buttons=rows)
    names = " ".join(as_typed(f"/{name}") for name in COMMANDS)
    return Reply(kind="answer", text=f"{examples()}\n\n{names}", buttons=rows)


def _unknown(said: str) -> Reply:
    near = get_close_matches(said.split()[0].lstrip("/").lower(), COMMANDS, n=2, cutoff=0.7)
    return answer(
        "\n".join([_("I do not know that command."), *map(_explained, near)]),
        button("Commands", Help(topic="commands")),
        button("Keep as note", Note(text=said)),
    )


def _explained(command: str) -> str:
    return as_typed(f"/{command} · ") + _(COMMANDS[command])
