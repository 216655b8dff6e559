"""People's words as markdown that shows those words and means nothing else."""

import re
import string
import unicodedata

# What the Tasks and Reminder plugins read as the start of a field.
TASK_SIGNS = "⏰📅🔁✅❌➕⏳🛫🔺⏫🔼🔽⏬🆔⛔🏁"

_PUNCTUATION = re.escape(string.punctuation)
_INLINE = re.compile(
    rf"""\\(?=[{_PUNCTUATION}{TASK_SIGNS}]|$)  # would escape what follows
    | <(?=[A-Za-z/!?%])             # HTML
    | &(?=\#?\w{{1,32}};)           # an entity
    | !(?=\[)                       # an image, which a viewer would fetch
    | (?<=%)%                       # Obsidian's comment
    | (?<!\S)\^(?=[\w-]+\s*$)       # a block id
    """,
    re.VERBOSE,
)
_OPENS_BLOCK = re.compile(
    r"^(\s*)(?:(\d{1,9})(?=[.)](?:\s|$))|(?=[-+*_=>|~`$]|#+(?:\s|$)|\[(?!\[)))"
)
_SIGN_CODES = "|".join(f"{ord(sign):X}" for sign in TASK_SIGNS)
_ESCAPED = re.compile(rf"\\([{_PUNCTUATION}])|&#x({_SIGN_CODES});")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x1f\x7f]")
_LINK = re.compile(r"\[\[([^\[\]|]+)(?:\|([^\[\]]+))?\]\]")
_SIGN_ENTITIES = {ord(sign): f"&#x{ord(sign):X};" for sign in TASK_SIGNS}

MAX_SLUG_BYTES = 80


def escape(text: str) -> str:
    """Text for a list entry: later lines are indented, so that they stay inside it."""
    lines = [_escape_line(line.rstrip()) for line in _CONTROL.sub("", text).strip().splitlines()]
    return "\n".join(lines[:1] + [line and f"  {line}" for line in lines[1:]])


def escape_line(text: str) -> str:
    return escape(" ".join(text.split()))


def escape_task(text: str) -> str:
    return escape_line(text).translate(_SIGN_ENTITIES)


def unescape(markdown: str) -> str:
    return _ESCAPED.sub(lambda found: found[1] or chr(int(found[2], 16)), markdown).replace(
        "\n  ", "\n"
    )


def plain(markdown: str) -> str:
    """What a reader sees: escapes resolved, and each link as its label."""
    return unescape(_LINK.sub(lambda link: link[2] or link[1], markdown))


def link(target: str, label: str = "") -> str:
    label = escape_line(re.sub(r"[\[\]|]", " ", label))
    return f"[[{target}|{label}]]" if label else f"[[{target}]]"


def slug(name: str) -> str:
    """A name as one safe part of a file name, in any script. Empty if it has no letters."""
    kept = (
        character if unicodedata.category(character)[0] in "LMN" else " "
        for character in unicodedata.normalize("NFC", re.sub("['’]", "", name.lower()))
    )
    joined = "-".join("".join(kept).split())
    return joined.encode()[:MAX_SLUG_BYTES].decode(errors="ignore").strip("-")


def _escape_line(line: str) -> str:
    return _OPENS_BLOCK.sub(r"\1\2\\", _INLINE.sub(r"\\\g<0>", line), count=1)
