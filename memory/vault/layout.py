"""Where things are in a vault."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from posixpath import splitext

FORMAT = 1
FORMAT_FILE = ".jotkeep-format"
INHERITED_FILE = ".jotkeep-inherited"

AGENTS = "AGENTS.md"
CLAUDE = "CLAUDE.md"
HEARTBEAT = "HEARTBEAT.md"
INSTRUCTIONS = (AGENTS, CLAUDE, HEARTBEAT)  # for the bot and coding agents; they hold no facts
INDEX = "index.md"  # in any folder
LOGS = "logs"
LOG_INDEX = "logs/index.md"
LOG_ARCHIVE = "logs/archive"

DESK = "user"
INBOX = "user/inbox.md"
BIRTHDAYS = "user/birthdays.md"
LISTS = "user/lists"
NOTES = "user/notes"
METRICS = "user/metrics"
JOURNAL = "user/journal"
WEEKLY = "user/journal/weekly"
MONTHLY = "user/journal/monthly"
FILES = "user/files"
# Git ignores both of these.
PRIVATE_FILES = "user/files/private.local"
SECRETS = "user/secrets.local"
DRAFTS = "user/drafts"
MAIL = "user/mail.md"

BRAIN = "agent_brain"
IDENTITY = "agent_brain/identity"
SOUL = "agent_brain/identity/SOUL.md"
OWNER = "agent_brain/identity/USER.md"
LEARNING = "agent_brain/learning"
CORRECTIONS = "agent_brain/learning/CORRECTIONS.md"
MISTAKES = "agent_brain/learning/MISTAKES.md"
LEXICON = "agent_brain/learning/LEXICON.md"
PATTERNS = "agent_brain/learning/PATTERNS.md"
PEOPLE = "agent_brain/people"
PROJECTS = "agent_brain/projects"
MEETINGS = "agent_brain/meetings"
DECISIONS = "agent_brain/decisions"
UNDECIDED = "agent_brain/decisions/open.md"
IDEAS = "agent_brain/ideas"
SCRATCHPAD = "agent_brain/ideas/scratchpad.md"
CONCEPTS = "agent_brain/concepts"
LESSONS = "agent_brain/concepts/lessons.md"
PERSONAL_PATTERNS = "agent_brain/concepts/personal-patterns.md"
DIGESTS = "agent_brain/documents"
SKILLS = "agent_brain/skills"
ARCHIVE = "agent_brain/archive"
OBSERVATIONS = "agent_brain/observations.md"
USAGE = "agent_brain/usage.md"
REVIEWS = "agent_brain/reviews"

_TEMPLATE = re.compile(r"(?i)(?:^|/)[\W\d_]*templates?[/.]|[ ._-]template\.\w+$")


def within(path: str, *folders: str) -> bool:
    return path.startswith(_as_prefixes(folders))


@lru_cache(maxsize=256)
def _as_prefixes(folders: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{folder}/" for folder in folders)


def is_index(path: str) -> bool:
    return path.rpartition("/")[2].lower() == INDEX


def is_ledger(path: str) -> bool:
    """What the cycles write about the notes. It only repeats them, so it is never a source."""
    return path in (LOG_INDEX, OBSERVATIONS, USAGE) or within(path, REVIEWS)


def is_review(path: str) -> bool:
    return path.startswith((f"{WEEKLY}/weekly.journal.", f"{MONTHLY}/monthly.journal."))


def is_about_notes(path: str) -> bool:
    """A link from here lists a note, and says nothing of how much it matters."""
    return path == AGENTS or is_index(path) or is_review(path) or is_ledger(path)


def archived(path: str) -> str:
    """The archive mirrors agent_brain, so a path in it tells where the note came from."""
    return f"{ARCHIVE}/{home_of(path).removeprefix(f'{BRAIN}/')}"


def home_of(path: str) -> str:
    return f"{BRAIN}{path.removeprefix(ARCHIVE)}" if within(path, ARCHIVE) else path


def is_named(path: str, prefix: str) -> bool:
    """Dotted names are the schema: `user.sam.md` is a person in any folder."""
    name = path.rpartition("/")[2].lower()
    return name.startswith(f"{prefix}.") and name.count(".") > 1


def is_a_template(path: str) -> bool:
    """A template for people says `type: person` too."""
    return _TEMPLATE.search(path) is not None


def numbered(path: str) -> Iterator[str]:
    """Names to try until one is free: `notes.md`, `notes-2.md`, `notes-3.md`…"""
    stem, suffix = splitext(path)
    yield path
    yield from (f"{stem}-{number}{suffix}" for number in count(2))
