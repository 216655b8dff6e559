"""The facts in a note's frontmatter, such as a birthday, without its bookkeeping."""

import re
from collections.abc import Iterator
from itertools import pairwise

from memory.vault import layout, note_types
from memory.vault.markdown.document import Document
from memory.vault.markdown.text import plain

_KEY = re.compile(r"""["']?([^\s#:"'-][^:"']*)["']?:(?:\s+|$)""")
_BOOKKEEPING = re.compile(
    r"""type | title | (?:uu?)?id | tags? | alias(?:es)? | archived | triggers | noticed | date
    | (?:date\ ?)?(?:created|updated|modified)(?:\ (?:at|on|date|time))? | last\ ?(?:accessed
    |modified|updated|mod) | access\ count | css\ ?class(?:es)? | layout | template | permalink
    | slug | publish | nav\ .* | banner.* | icon | cover | .*\ plugin""",
    re.VERBOSE,
)
_ITEM = re.compile(r"^\s*-\s+")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_QUOTED = re.compile(r"""(["'])(.*)\1(?:\s+#.*)?""")
_LIST = re.compile(r"\[(?!\[)(.*)\]")
_NO_VALUE = re.compile(r"(?i)|true|false|null|~|[|>][+-]?|\{.*|<%.*")


def facts_in_header(note: Document) -> Iterator[tuple[int, int, str]]:
    """The first and last line of each, from 1, and `key: value` as it is written.

    YAML would make a number of a phone's digits, and lose the zero that they start with.
    """
    if layout.within(note.path, layout.LOGS, layout.DRAFTS):
        return
    lines = note.lines[: max(note.body_start - 1, 0)]
    keys = {number: key for number, line in enumerate(lines) if (key := _KEY.match(line))}
    for start, end in pairwise([*keys, len(lines)]):
        name = re.sub("[-_]", " ", keys[start][1]).strip()
        if _BOOKKEEPING.fullmatch(name.lower()) or (name.lower() == "status" and _is_staged(note)):
            continue
        below = lines[start + 1 : end]
        joint = ", " if any(map(_ITEM.match, below)) else " "
        values = map(_value, (lines[start][keys[start].end() :], *below))
        if value := joint.join(filter(None, values)):
            yield start + 1, end, f"{name}: {value}"


def _is_staged(note: Document) -> bool:
    """The status of an idea or a project is the bot's to keep, and that of a book is a fact."""
    is_the_bots = layout.within(note.path, layout.BRAIN)
    return is_the_bots or note_types.type_of(note) in ("idea", "piece", "project")


def _value(line: str) -> str:
    text = _ITEM.sub("", line).strip()
    text = quoted[2] if (quoted := _QUOTED.fullmatch(text)) else _COMMENT.sub("", text).strip()
    if listed := _LIST.fullmatch(text):
        text = ", ".join(one.strip(" \"'") for one in listed[1].split(","))
    return "" if _NO_VALUE.fullmatch(text) else plain(text)
