"""Why something is asked or removed is no thing of its own."""

from mind.embedded.kinds.judge import Judge
from mind.embedded.wording import bare
from mind.embedded.words import Phrase

# Only what is not worth keeping: "I parked on level three" stays, whatever stands beside it.
_EXCUSE = Phrase(
    r"(?:i|we)(?:'m|'re| am| are) (?:(?:not|no longer) (?:going|sure|attending|coming|interested)"
    r"|(?:going to|heading to|off to|at) the (?:\w+ )?(?:shops?|store|supermarket|market)"
    r"|going shopping|planning my|too busy|busy|curious|wondering)\b"
    r"|(?:i|we) (?:can't|cannot|can not|won't|will not) (?:make|go|come|attend|be|remember"
    r"|recall)\b"
    r"|(?:i|we) (?:(?:don't|do not) (?:remember|recall|know|have time)|changed (?:my|our) mind"
    r"|have (?:plenty|enough)|(?:want|need) to (?:know|start over|start again|be sure|make sure))"
    r"|i (?:forgot|forget|have to (?:leave|go)(?: soon| now)?)$|i(?: have|'ve)? forgot(?:ten)? wh"
    r"|(?:it|that)(?:'s| is| was) (?:old|over|no longer|not needed|a mistake|a duplicate)"
    r"|something came up|(?:my )?(?:plans|things) (?:have )?changed"
)


def without_excuses(things: list[str], judge: Judge) -> list[str]:
    """The day's log still has the words that are left out."""
    kept = [thing for thing in things if not _is_excuse(thing, judge)]
    commands = all(judge(thing).kind in ("ask", "remove") for thing in kept)
    return kept if kept and commands else things


def _is_excuse(thing: str, judge: Judge) -> bool:
    """A time makes it news: "I can't come on the 9th"."""
    text = bare(thing)
    return (
        bool(_EXCUSE.match(text))
        and not any(map(str.isdigit, text))
        and judge(thing).kind != "remove"
    )
