"""The day's log: the owner's raw words, and what the bot did about them. It only ever grows."""

import datetime as dt
import os

from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.text import escape, escape_line, link


def log_path(day: dt.date) -> str:
    return f"{layout.LOGS}/{day}.md"


def log_words(vault: Editor, at: dt.datetime, text: str, speaker: str = "me") -> None:
    _append(vault, at, f"{escape_line(speaker)}: {escape(text)}")


def log_deed(vault: Editor, at: dt.datetime, verb: str, target: str, text: str = "") -> None:
    """The link carries the entry's block id, which is how an entry is traced to its message."""
    _append(vault, at, f"bot: {verb} {link(target, text)}")


def _append(vault: Editor, at: dt.datetime, markdown: str) -> None:
    path = log_path(at.date())
    file = vault.root / path
    # The words must reach a log, even if the day's own has been made unusable.
    if file.exists() and not (vault.documents([path]) and os.access(file, os.W_OK)):
        path = path.replace(".md", ".more.md")
    vault.start(path, f"# {at.date()}", permanent=True)
    vault.append_forever(path, f"- {at:%H:%M} {markdown}")
