"""Lines in the vault that the bot cannot follow. Only their author knows what was meant."""

from collections.abc import Iterator

from bot.doctor.finding import Finding, quoted
from heartbeat.hours import read_hours
from memory.owner import Defaults, read_owner
from memory.rules.corrections import corrections
from memory.rules.rulebook import Rulebook
from memory.tasks.lookup import open_tasks
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from mind.rules.instructions import LONGEST_RULE


def broken(note: Document) -> Iterator[Finding]:
    if b"\0" in note.content and "\0" in note.text:
        advice = "Restore it from git, or give it another ending than .md."
        yield Finding("vault", "problem", "it is not text.", advice, path=note.path)
        return
    if note.header is None:
        advice = "Mend the lines between the two ---. A value with a colon in it needs quotes."
        yield Finding(
            "vault", "problem", "its header is not valid YAML.", advice, None, note.path, 1
        )
    # Markers in a code block are someone's notes about git.
    opened = None
    for number, line in note.prose() if "<<<<<<<" in note.text else ():
        if line.startswith("<<<<<<<"):
            opened = number + 1
        elif line.startswith(">>>>>>>") and opened:
            text = "it holds the markers of a merge conflict."
            advice = "Keep the lines that you want, and delete <<<<<<<, ======= and >>>>>>>."
            yield Finding("vault", "problem", text, advice, None, note.path, opened)
            opened = None


def unfollowed(vault: Vault, defaults: Defaults) -> Iterator[Finding]:
    for task in open_tasks(vault):
        if task.unreadable:
            advice = "Write ⏰ 2027-01-05 15:00, 📅 2027-01-05 or 🔁 every week."
            yield _at(task.entry, f"{quoted(task.unreadable)} cannot be read in this task.", advice)
    for entry in read_owner(vault, defaults).unreadable:
        advice = (
            "Write Time zone: Europe/Madrid, Locale: es_ES, or Away: Asia/Tokyo until 2027-01-20."
        )
        yield _at(entry, f"{quoted(entry.text)} cannot be followed.", advice)
    for entry in read_hours(vault).unreadable:
        advice = "Write 08:00, 22:00-08:00, 30 minutes, Sunday 18:00, a number or off, as it fits."
        yield _at(entry, f"{quoted(entry.text)} cannot be followed: the default holds.", advice)
    for rule in Rulebook(vault).malformed:
        fault = f"{quoted(rule.part)} is not known" if rule.part else "it is empty or too long"
        advice = f"One plain sentence of up to {LONGEST_RULE} characters is enough for a rule."
        yield _at(rule.entry, f"this rule is skipped: {fault}.", advice)
    for correction in corrections(vault):
        if correction.entry and not correction.wanted:
            advice = "Add “· Wanted:” and what should have been done."
            yield _at(correction.entry, "this correction is skipped: it has no “Wanted:”.", advice)


def _at(entry: Entry, text: str, advice: str) -> Finding:
    return Finding("vault", "problem", text, advice, path=entry.path, line=entry.line + 1)
