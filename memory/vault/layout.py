"""Where things are in a vault."""

FORMAT = 1
FORMAT_FILE = ".jotkeep-format"

AGENTS = "AGENTS.md"
HEARTBEAT = "HEARTBEAT.md"
LOGS = "logs"

DESK = "user"
INBOX = "user/inbox.md"
BIRTHDAYS = "user/birthdays.md"
LISTS = "user/lists"
NOTES = "user/notes"
METRICS = "user/metrics"
JOURNAL = "user/journal"
FILES = "user/files"
DRAFTS = "user/drafts"
MAIL = "user/mail.md"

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


def within(path: str, *folders: str) -> bool:
    return path.startswith(tuple(f"{folder}/" for folder in folders))


def is_named(path: str, prefix: str) -> bool:
    """Dotted names are the schema: `user.sam.md` is a person in any folder."""
    name = path.rpartition("/")[2].lower()
    return name.startswith(f"{prefix}.") and name.count(".") > 1
