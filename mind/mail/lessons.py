"""What an edit of a draft asks of later ones, as a sentence that could become a rule."""

import re

from mind.mail.changes import bare_change, readers_in, style_in, tone_in
from mind.mail.wording import taken_apart
from mind.rules.demands import Avoid, Emoji, Length
from mind.rules.instructions import is_an_instruction
from mind.rules.places import Names
from mind.rules.quotes import quoted

_MUCH_SHORTER = 0.6


def lesson_of_edit(before: str, after: str, readers: str, words: str) -> str | None:
    """In quotation marks if it holds only this once. None if the words are a rule themselves."""
    if is_an_instruction(words, Names()):
        return None
    old, new = taken_apart(before), taken_apart(after)
    name = re.sub(r"[^\w'-]", "", next(iter(readers.split()), ""))
    emails = f"emails to {name}" if name and "@" not in readers else "emails"
    style, tone = style_in(bare_change(words)), tone_in(words)
    is_cut = len(old.body.split()) > 30 and len(new.body) < _MUCH_SHORTER * len(old.body)
    if readers_in(words) is not None:
        return quoted(words)
    if (
        isinstance(style, Length)
        or (tone and re.search(r"(?i)short|brief|too long", tone))
        or is_cut
    ):
        return f"Keep {emails} short"
    if tone:
        quality = re.sub(r"(?i)^(?:make it|be|sound|it.?s|that.?s) ", "", tone)
        return f"Make {emails} {quality.replace('too ', 'less ')}"
    if isinstance(style, Emoji) and not style.wanted:
        return f"Never use emoji in {emails}"
    if isinstance(style, Avoid) and not style.instead:
        return f"Never say {quoted(style.words)} in {emails}"
    if new.sign_off and new.sign_off != old.sign_off:
        return f"Sign off {emails} with {quoted(new.sign_off.splitlines()[0].rstrip(','))}"
    if new.greeting and new.greeting.split()[0] != old.greeting.partition(" ")[0]:
        return f"Start {emails} with {quoted(new.greeting.split()[0].rstrip(','))}"
    return quoted(words[:300])
