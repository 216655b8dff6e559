"""What the tagger is given, and what it marks. `training/README.md` says what each name means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

FILINGS = "task item note person idea lesson decision metric money".split()
CHANGES = "done drop pause change correct keep reopen copy snooze merge detail forget".split()
QUESTIONS = """
    find agenda tasks list did free plan next focus left total spent who seen project shelf prep
    screen
""".split()
_OTHERS = """
    day draft revise rule complaint setting watch report yes no answer brief undo why help rules
    drafts review checks skills pack teach chat discuss
""".split()
OPERATIONS = (*FILINGS, *CHANGES, *QUESTIONS, *_OTHERS)
FLAGS = """
    previous several appt remind waiting promised someday high low same next me journal met
    meeting trip home paused finished dropped active deadline birthday open income all ready
    developing astask asitem asidea asnote asdecision aslesson asmoney overdue count sum mean most
    least last trend byday byweek bymonth bycategory notes ideas lessons decisions results
    reply chase chat bare language didit off hello
""".split()
FIELDS = """
    own when project who ahead step rel list place alias reason tradeoff revisit amount num on in
    but new old add unit cc subject
""".split()
STATES = """
    task item note metric money done briefing list reminder answer confirm when asked nudge draft
""".split()
SORTS = "task dated repeat item note event ticked".split()  # of a stored thing
AIMED = (*CHANGES, "find", "left")  # these may have targets
NAMED = ("list", "project", "who")  # fields whose words the memory may know already


@dataclass(frozen=True)
class Stored:
    text: str
    sort: str = "task"
    is_shown: bool = False  # in the bot's last message


@dataclass(frozen=True)
class Context:
    state: str = ""  # what the bot has just done
    stored: Sequence[Stored] = ()
    names: Sequence[tuple[str, str]] = ()  # each with its field


@dataclass(frozen=True)
class Mark:
    field: str
    start: int
    end: int


@dataclass(frozen=True)
class Thing:
    """One of the separate things in a message."""

    message: str
    start: int
    end: int
    operation: str
    flags: frozenset[str] = frozenset()
    marks: Sequence[Mark] = ()
    targets: Sequence[float] = ()  # for each stored thing, the chance that it is meant
    chances: dict[str, float] = field(default_factory=dict)  # of each operation

    @property
    def said(self) -> str:
        return self.message[self.start : self.end]

    @property
    def confidence(self) -> float:
        return self.chances.get(self.operation, 1)

    def each(self, *fields: str) -> list[str]:
        return [self.message[one.start : one.end] for one in self.marks if one.field in fields]

    def words(self, *fields: str) -> str:
        return " ".join(self.each(*fields))

    def listed(self, field: str) -> list[str]:
        """One mark may hold several: "Sam, Jo and Ola"."""
        return [one for words in self.each(field) for one in re.split(r",? (?:and|&) |, ", words)]

    def flag(self, *among: str) -> str | None:
        return next((one for one in among if one in self.flags), None)
