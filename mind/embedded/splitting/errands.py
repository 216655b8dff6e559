"""Whether a second verb starts another task or only finishes the first."""

import re

from mind.embedded.kinds.judge import Judge
from mind.embedded.splitting.signs import (
    AND,
    NO_OBJECT,
)
from mind.embedded.wording import bare, first_word
from mind.embedded.words import Phrase, is_in, words_of

_SOMEONE_CLOSE = Phrase(r"\S+ (?:my )?{relation}")
_ANSWERING = Phrase(r"\brsvp$")
_INVITED = Phrase(r"\binvited\b")


def is_another_task(left: str, clause: str, judge: Judge, *, opens: bool) -> bool:
    right = bare(clause.lstrip("-–—&+/ "))
    verb = first_word(right)
    if (_INVITED.search(left) and judge(right).explicit) or _ANSWERING.search(left):
        return True  # an invitation is answered before its day, and by itself
    if judge(right).remark > 0.5 or NO_OBJECT.fullmatch(right):
        return False
    if judge(right).explicit:
        return True
    if not is_in("action", verb):
        # "Dentist at 3, gym at 6", but not "dentist on Monday, 3pm" or "call Al and Bo at 3".
        timed = all(re.search(r"\d|day\b", side) for side in (left, right))
        return opens or (timed and is_in("event", verb))
    if not any(is_in("action", word) or is_in("event", word) for word in words_of(left)):
        return False  # only where and when: "depot at 8, collect the timber"
    if not AND.match(clause):
        return not (is_in("follow_through", verb) and leads_somewhere(left))
    if is_in("follow_through", verb) or is_in("action", words_of(left)[-1]):
        has_object = any(is_in("determiner", word) for word in words_of(right)[1:2])
        return (has_object or is_in("plain_action", verb)) and not leads_somewhere(left)
    if leads_somewhere(left):
        errand = is_in("errand", verb) or any(is_in("going", w) for w in words_of(left)[:1])
        errand = errand and " about " not in left  # the call already has its purpose
        return not errand or bool(_SOMEONE_CLOSE.match(left))
    return True


def leads_somewhere(task: str) -> bool:
    """Calling and going are done in order to do something else."""
    verb = next((word for word in words_of(task) if is_in("action", word)), "")
    return is_in("contacting", verb) or is_in("going", verb)
