"""The conversation's fixed phrases as they hold on Matrix, with `!` for `/` and reactions for taps.

Only whole phrases of the catalog are changed, so the owner's own words are shown as they are.
"""

import re
from functools import cache

from babel.messages.pofile import read_po

from bot.channel import Outgoing
from bot.channels.matrix.troubles import REACT_TO_SEND, worded
from handlers.commands import COMMANDS
from handlers.wording.language import CATALOGS, _

_SLASH = re.compile(r"(?<![^\s(])/(?=[a-z]+\b(?!/))")
_COMMAND = re.compile(rf"(?<!\S)/(?:{'|'.join(COMMANDS)})\b")
_PLACEHOLDER = re.compile(r"\{\w*\}")
_A_MENU = 5  # commands. Fewer may be the owner's own words, quoted.


def text_of(outgoing: Outgoing) -> str:
    """Call it while speaking the owner's language. A title keeps its length."""
    text = outgoing.plain
    if text == _("Nothing was sent: only a tap on Send does that."):
        return worded(REACT_TO_SEND)
    if outgoing.kind == "draft" or not _SLASH.search(text):
        return text
    if outgoing.kind == "answer" and len(_COMMAND.findall(text)) >= _A_MENU:
        return _SLASH.sub("!", text)
    for phrase in _phrases_with_a_command():
        text = text.replace(phrase, _SLASH.sub("!", phrase))
    return text


@cache
def _phrases_with_a_command() -> list[str]:
    """In every language, cut at their placeholders."""
    wordings: set[str] = set()
    for file in CATALOGS.glob("*.po"):
        with file.open("rb") as source:
            for message in read_po(source):
                for forms in (message.id, message.string or "") if message.id else ():
                    wordings.update([forms] if isinstance(forms, str) else forms)
    pieces = {piece for wording in wordings for piece in _PLACEHOLDER.split(wording)}
    # The longest first, since one may hold another.
    return sorted(filter(_SLASH.search, pieces), key=len, reverse=True)
