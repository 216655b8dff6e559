"""The vault as its owner sees it in an editor, read with none of the bot's code."""

import re

from tests.dialogue import git

# The passes quote entries here. A quotation is not the entry.
_QUOTING = ("logs/", "user/journal/", "AGENTS.md", "agent_brain/observations.md")
_POINTER = re.compile(r"- [\d-]+ \[\[[^|]+#\^\w+\|")  # a concept links to the entries it grew from


class Files:
    def __init__(self, root):
        self.root = root

    def append(self, path, line):
        with (self.root / path).open("a", encoding="utf-8") as file:
            file.write(line)

    def texts(self):
        files = (file for file in self.root.rglob("[!.]*.md"))
        return {str(file.relative_to(self.root)): file.read_text("utf-8") for file in files}

    def entries(self):
        """The lines of the notes in which things are filed."""
        lines = self._lines(lambda path: not path.startswith(_QUOTING) and "index.md" not in path)
        return [line for line in lines if not _POINTER.match(line)]

    def log(self):
        """What was said to the bot, without the bot's own lines."""
        lines = self._lines(lambda path: path.startswith("logs/"))
        return [line for line in lines if " me: " in line or "(forwarded): " in line]

    def replace(self, old, new):
        """In whichever note has it."""
        for path, text in self.texts().items():
            if old in text and not path.startswith(_QUOTING):
                (self.root / path).write_text(text.replace(old, new), encoding="utf-8")

    def commits_changing(self, pattern):
        """The subjects of those that add or remove a line that matches."""
        paths = (f":!{path}" for path in _QUOTING if path != "logs/")
        return git(self.root, "log", "--format=%s", f"-G{pattern}", "--", *paths).splitlines()

    def _lines(self, is_wanted):
        texts = (text for path, text in self.texts().items() if is_wanted(path))
        return [line for text in texts for line in text.splitlines()]


def holding(word, lines):
    return [line for line in lines if word in line]
