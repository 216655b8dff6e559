"""The marks that an accepted proposal leaves on an outdated line."""

import datetime as dt
import re

from memory.vault.markdown.entry import Entry

# The newer fact has taken the line: "(2027-01-08; previously: …)" dates it anew, and
# "(previously, 2027-01-04: …)" keeps the date that it opened with.
UPDATE = re.compile(r" \((?:(\d{4}-\d\d-\d\d); previously|previously, \d{4}-\d\d-\d\d): .*\)")
# The newer fact stands elsewhere, and the line keeps its own words after this.
OVER = re.compile(
    r"\b(?:Until|Superseded) (?P<day>\d{4}-\d\d-\d\d)"
    r"(?: by (?:\[\[(?P<note>[^\[\]|#]+)#\^(?P<block>[\w-]+)\|[^\[\]]*\]\]|“.{1,700}?”(?=: )))?: "
)
PASSED = "(date passed)"


def until(day: dt.date | None) -> str:
    return f"Until {day}: "


def superseded_on(day: dt.date | str | None, by: str = "") -> str:
    """`by` is a link, or words in quotation marks."""
    return f"Superseded {day} by {by}: " if by else f"Superseded {day}: "


def stamped(line: str, day: dt.date | None) -> str:
    """For a line that has no date of its own."""
    bullet = Entry("", line).bullet
    return f"{bullet}{day} {line[len(bullet) :]}"


def tells_of_its_past(markdown: str) -> bool:
    return bool(UPDATE.search(markdown) or OVER.search(markdown))
