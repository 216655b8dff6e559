"""People's words as markdown that shows those words and means nothing else."""

import re
import string
import unicodedata
from collections.abc import Iterator
from urllib.parse import quote, unquote

# What the Tasks and Reminder plugins read as the start of a field.
TASK_SIGNS = "⏰📅📆🗓🔁✅❌➕⏳⌛🛫🔺⏫🔼🔽⏬🆔⛔🏁"
TAG = re.compile(r"(?<!\S)#(?!\d+(?![\w/-]))([^\s#.,;:!?()\[\]\"'<>\\]+)")
COMMENT = re.compile(r"(?<!\\)(?:<!--(?:(?!<!--).)*?-->|%%.*?%%)")  # within a line
CODE = re.compile(r"(?<![`\\])(?P<ticks>`{1,3})[^`\n]+(?P=ticks)")
_FIELD = re.compile(
    rf"""(?P<sign>[{TASK_SIGNS}])\ufe0f?
    # Dataview: [due:: 2027-01-05] or (due:: 2027-01-05)
    | [\[(]\ {{0,9}}(?P<key>(?i:due|scheduled|start|repeats?|priority|completion|created|cancelled
        |reminder|id|dependson|oncompletion))\ ?::\s*+
        (?P<value>(?:\[\[[^\[\]]{{1,40}}\]\]|[^\[\]()]){{1,200}})[\])],?
    # Reminder: (@2027-01-05 11:00)
    | \(@(?P<reminder>[^()]{{0,24}}\d{{4}}[^()]{{0,24}})\)
    # Kanban: @{{2027-01-05}} or @[[2027-01-05]], and @@{{11:00}}
    | (?<!\w)@(?:@?\{{|\[\[(?=\d{{4}}-\d\d-\d\d\]))(?P<card>[^{{}}\[\]]{{1,40}})(?:\}}|\]\])
    | (?P<comment>{COMMENT.pattern})
    | (?P<literal>{CODE.pattern}|\[\[[^\[\]]+\]\])
    """,
    re.VERBOSE,
)

_PUNCTUATION = re.escape(string.punctuation)
_INLINE = re.compile(
    rf"""\\(?=[{_PUNCTUATION}{TASK_SIGNS}]|$)  # would escape what follows
    | <(?=[A-Za-z/!?%])             # HTML
    | &(?=\#?\w{{1,32}};)           # an entity
    | !(?=\[)                       # an image, which a viewer would fetch
    | (?<=%)%                       # Obsidian's comment
    | (?<=--)>                      # would close a comment that was left open above
    | (?<!\S)\^(?=[\w-]+\s*$)       # a block id
    """,
    re.VERBOSE,
)
_OPENS_BLOCK = re.compile(
    r"^(\s*)(?:(\d{1,9})(?=[.)](?:\s|$))|(?=[-+*_=>|~`$]|#(?:[#\s]|$)|\[(?!\[)))"
)
_SIGN_CODES = "|".join(f"{ord(sign):X}" for sign in TASK_SIGNS)
_ESCAPED = re.compile(rf"\\([{_PUNCTUATION}])|&#x({_SIGN_CODES});")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x1f\x7f]")
LINK = re.compile(
    r"\[\[(?P<first>[^\[\]|]+)(?:\|(?P<second>[^\[\]]+))?\]\]"
    r"|\[(?P<label>[^\[\]]+)\]\(<?(?P<path>[^():<>]+\.md(?:#[^()<>]*)?)>?\)"
)
_UNFIT_FOR_A_LABEL = re.compile(r"[\[\]|]")
_DOTTED = re.compile(r"[\w-]+(?:\.[\w-]+)+(?:#.*)?")
_SIGN_ENTITIES = {ord(sign): f"&#x{ord(sign):X};" for sign in TASK_SIGNS}

INFERRED = "(inferred)"  # ends a line that the owner did not say
MAX_SLUG_BYTES = 80


def escape(text: str) -> str:
    """Text for a list entry: later lines are indented, so that they stay inside it."""
    lines = [_escape_line(line.rstrip()) for line in _CONTROL.sub("", text).strip().splitlines()]
    return "\n".join(lines[:1] + [line and f"  {line}" for line in lines[1:]])


def escape_line(text: str) -> str:
    return escape(" ".join(text.split()))


def inferred(text: str) -> str:
    return f"{escape_line(text)} {INFERRED}"


def escape_task(text: str) -> str:
    return escape_fields(escape_line(text))


def escape_fields(markdown: str) -> str:
    """It looks the same, and nothing in it is a task's field."""
    escaped = markdown.translate(_SIGN_ENTITIES)
    while any(
        found["key"] or found["reminder"] or found["card"] for found in field_starts(escaped)
    ):
        escaped = _FIELD.sub(_escaped_field, escaped)  # again, as one may stand inside another
    return escaped


def _escaped_field(found: re.Match[str]) -> str:
    if found["key"]:
        return found[0].replace("::", ":\\:", 1)
    if found["reminder"]:
        return f"(\\{found[0][1:]}"
    return re.sub(r"[{\[]", r"\\\g<0>", found[0], count=1) if found["card"] else found[0]


def field_starts(markdown: str) -> Iterator[re.Match[str]]:
    """What may be a task's fields, and its comments. Nothing in code or in a link is one."""
    return (found for found in _FIELD.finditer(markdown) if not found["literal"])


def escape_quoted(text: str) -> str:
    """Someone else's words in a task, where they must make no tag and no link either."""
    return re.sub(r"(?<!\\)[#\[]", r"\\\g<0>", escape_task(text))


def escape_page(text: str) -> str:
    """Text that is the whole body of a note."""
    return "\n".join(_escape_line(line.rstrip()) for line in _CONTROL.sub("", text).splitlines())


def unescape_page(markdown: str) -> str:
    return re.sub(rf"\\([{_PUNCTUATION}])", r"\1", markdown)


def unescape(markdown: str) -> str:
    return _ESCAPED.sub(lambda found: found[1] or chr(int(found[2], 16)), markdown).replace(
        "\n  ", "\n"
    )


def plain(markdown: str) -> str:
    """What a reader sees: escapes resolved, and each link as its label."""
    labelled = LINK.sub(lambda link: link_parts(link)[1], markdown)
    return unescape(labelled)


def link_parts(link: re.Match[str]) -> tuple[str, str]:
    """Its target and label. Obsidian puts the target first, and Dendron the label."""
    if link["path"]:
        return unquote(link["path"]), link["label"]
    first, second = link["first"], link["second"] or link["first"]
    in_dendrons_order = _DOTTED.fullmatch(second) and not re.search("[/.#]", first)
    return (second, first) if in_dendrons_order else (first, second)


def link(target: str, label: str = "") -> str:
    label = escape_line(_UNFIT_FOR_A_LABEL.sub(" ", label))
    return f"[[{target}|{label}]]" if label else f"[[{target}]]"


def link_to_file(path: str, label: str) -> str:
    """From the top of the vault. A name that would end a `[[link]]` early takes a markdown one."""
    if not re.search(r"[\[\]|#^]", path):
        return link(path.removesuffix(".md"), label)
    return f"[{escape_line(_UNFIT_FOR_A_LABEL.sub(' ', label)) or '…'}](/{quote(path)})"


def short(text: str, most: int = 160) -> str:
    line = " ".join(text[: most * 4].split())
    return line if len(line) <= most else f"{line[: most - 1].rstrip()}…"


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
