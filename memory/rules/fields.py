"""An entry made of named parts: `Put books on the reading list · Scope: filing · Count: 3`."""

import re
from collections.abc import Mapping

from memory.vault.markdown.text import escape_line


class Fields:
    def __init__(self, *names: str) -> None:
        any_name = "|".join(names)
        # People and coding agents type what they have at hand in place of the dot.
        self._opening = re.compile(
            r"(?:^|(?<!\s)(?:\s*+[·•|;,]|\s++[-–—]|[^\S\n]*+\n)\s*+|(?<=[.”\"])\s++)"
            rf"[*_]*+({any_name})[*_]*:[*_]*",
            re.IGNORECASE,
        )
        self._lookalike = re.compile(rf"(\b(?:{any_name})[*_]*|·\s*\w+):", re.IGNORECASE)

    def read(self, markdown: str) -> tuple[str, dict[str, str]]:
        """What stands before the first part, and each part's markdown by its lower-case name."""
        head, *parts = self._opening.split(markdown)
        pairs = zip(parts[::2], parts[1::2], strict=True)
        return head.strip(), {name.lower(): value.strip() for name, value in pairs}

    def escape(self, text: str) -> str:
        """People's words, in which nothing can pass for the start of a part."""
        return self._lookalike.sub(r"\1\\:", escape_line(text))

    @staticmethod
    def write(head: str, parts: Mapping[str, object]) -> str:
        named = (f"{name}: {value}" for name, value in parts.items() if value)
        return " · ".join(filter(None, (head, *named)))
