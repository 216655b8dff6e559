"""The operations that a message can ask for. A plan is a list of them, from either mind.

`handlers/conversation/buttons.py` adds those that only a button or a command can hold.
"""

import datetime as dt
from typing import Literal, get_args

from pydantic import Field

from mind.query import Handle, Known, Query
from mind.times.when import When
from mind.value import Value

Priority = Literal["high", "low"]
IdeaStatus = Literal["seed", "developing", "ready", "converted"]
ProjectStatus = Literal["active", "paused", "done", "dropped"]
FiledKind = Literal["task", "item", "idea", "decision", "lesson", "person", "metric", "note"]
SPENDING, INCOME = MONEY = "spending", "income"
LONGEST_NOTICE = 90 * 24 * 60  # minutes, of an early reminder


class Meaning(Value):
    text: str = ""
    # The stretch of the message that this came from, word for word.
    said: str = ""
    when: When | None = None
    # In a note, a fact or something done: the people that the owner saw or spoke to, and when.
    met: tuple[str, ...] = ()
    days_ago: int = Field(default=0, ge=0, le=366)


class Target(Value):
    """What an operation is done to: these entries, or all that a query finds."""

    entries: tuple[Handle, ...] = ()
    query: Query | None = None
    # The owner chose them with a tap; a mind is sure of them; one of them is meant; or all may be.
    by: Literal["owner", "mind", "guess", "sweep"] = "mind"
    near: tuple[Handle, ...] = ()  # where nothing fits: worth offering, never worth acting on
    is_just_filed: bool = False  # what the same message has filed before it


class Compose(Meaning):
    """Draft a mail. `text` is what it is to say; the names are the owner's own words."""

    kind: Literal["draft"] = "draft"
    to: tuple[str, ...] = ()
    cc: tuple[str, ...] = ()
    subject: str = ""
    thread: Literal["reply", "all", "chase"] | None = None
    is_chat: bool = False
    about: Handle | None = None  # the task that it answers or chases


class Step(Value):
    text: str
    when: When | None = None


class Task(Meaning):
    """`text` is the thing to do, without "remind me to", its time or its tags."""

    kind: Literal["task"] = "task"
    # Something to attend, which is announced ahead of its time. "Remind me at 3" never is one.
    appointment: bool = False
    # "Remind me to…" was said, so having no time is worth a question.
    wants_reminder: bool = False
    # "Remind me an hour before", "…the day before".
    minutes_ahead: int | None = Field(default=None, gt=0, le=LONGEST_NOTICE)
    priority: Priority | None = None
    project: str | None = None
    waiting: bool = False
    promised: bool = False
    person: str | None = None  # whom it waits on, or was promised to
    someday: bool = False
    steps: tuple[Step, ...] = ()
    draft: Compose | None = None  # it is a mail to write, which a button offers to do now


class Item(Meaning):
    """One entry for a list. Empty `text` only starts the list."""

    kind: Literal["item"] = "item"
    list: str = "shopping"


class Idea(Meaning):
    kind: Literal["idea"] = "idea"
    title: str | None = None
    project: str | None = None


class Decision(Meaning):
    kind: Literal["decision"] = "decision"
    reason: str | None = None
    trade_off: str | None = None
    revisit_if: str | None = None
    undecided: bool = False  # it is still to be made
    project: str | None = None


class Lesson(Meaning):
    kind: Literal["lesson"] = "lesson"
    project: str | None = None


class Person(Meaning):
    """A fact about someone else."""

    kind: Literal["person"] = "person"
    name: str
    birthday: dt.date | None = None  # the next one
    alias: str | None = None


class Metric(Meaning):
    """Money is one too: it is named SPENDING or INCOME, and its unit is its currency."""

    kind: Literal["metric"] = "metric"
    name: str
    value: float = Field(allow_inf_nan=False)
    unit: str = ""
    category: str = ""
    person: str = ""


class Trip(Value):
    """A stay in another time zone. No `zone` means that the owner is home again."""

    zone: str | None
    since: dt.date | None = None
    until: dt.date | None = None


class Note(Meaning):
    kind: Literal["note"] = "note"
    # A lasting fact about the owner: an allergy, a job, a preference.
    about_owner: bool = False
    project: str | None = None
    trip: Trip | None = None
    # `text` is the title of a meeting, and the rest of the message is its notes.
    meeting: bool = False
    project_status: ProjectStatus | None = None
    deadline: bool = False  # `when` is the project's
    journal: bool = False


class Ask(Meaning):
    """Show what a query finds, or a model's `answer` with any entries that it rests on."""

    kind: Literal["ask"] = "ask"
    query: Query = Query()
    page: int = 0
    answer: str = ""
    cites: tuple[Known, ...] = ()

    @property
    def is_answered(self) -> bool:
        """So no query is to be run. An answer from a look's figures cites nothing."""
        return bool(self.cites or (self.answer and self.query == Query()))


class Prepare(Meaning):
    """For the next meeting, or the next with or about `text`."""

    kind: Literal["prepare"] = "prepare"


class Screen(Meaning):
    """What the owner was doing `days_ago`."""

    kind: Literal["screen"] = "screen"
    hour: int | None = Field(default=None, ge=0, le=23)


class Targeted(Meaning):
    """`text` and `list` are only what the owner called it, for when nothing is found."""

    target: Target = Target()
    list: str | None = None


class Done(Targeted):
    kind: Literal["done"] = "done"
    occurrence: dt.datetime | None = None  # of a repeat


class Remove(Targeted):
    """With `when`, a repeat loses only its turns on those days."""

    kind: Literal["remove"] = "remove"
    only_pauses: bool = False  # so what does not repeat stays


class Forget(Targeted):
    """Ask before taking it out of the logs too, and for good."""

    kind: Literal["forget"] = "forget"


class Snooze(Targeted):
    """Ring again at `when`, and leave the task as it is."""

    kind: Literal["snooze"] = "snooze"
    minutes: int = 60  # from now, when there is no `when`


class Detail(Targeted):
    kind: Literal["detail"] = "detail"


class Alteration(Targeted):
    """Each field that is set, and `when`, is what the thing should become."""

    new_text: str | None = None
    add: str | None = None  # words to put after its own
    merge: bool = False  # the entries become one
    half: Literal["am", "pm"] | None = None  # the same hour, in this half of the day
    swap: tuple[str, str] | None = None  # the wrong words, the right words
    value: float | None = Field(default=None, allow_inf_nan=False)  # of a measurement
    category: str | None = None
    to_kind: FiledKind | Literal["money"] | None = None
    name: str | None = None  # whose fact it is to become
    to_list: str | None = None
    to_project: str | None = None
    priority: Priority | None = None
    someday: bool = False
    minutes_ahead: int | None = Field(default=None, gt=0, le=LONGEST_NOTICE)
    steps: tuple[Step, ...] = ()
    status: IdeaStatus | None = None

    @property
    def rewrites(self) -> bool:
        return bool(self.new_text or self.swap or self.merge or self.value is not None)

    @property
    def has_a_wish(self) -> bool:
        """False for "that's wrong", which says nothing of what would be right."""
        place = self.to_kind or self.to_list or self.to_project or self.status or self.category
        time = self.when or self.half or self.someday or self.minutes_ahead
        return any((place, time, self.rewrites, self.add, self.priority, self.steps))


class Change(Alteration):
    kind: Literal["change"] = "change"
    keep: bool = False  # looked at, and wanted as it is
    reopen: bool = False  # it was ticked by mistake


class Correct(Alteration):
    """The bot got it wrong, so there is something to learn."""

    kind: Literal["correct"] = "correct"


class Instruct(Meaning):
    """`text` tells the bot how to behave from now on."""

    kind: Literal["instruct"] = "instruct"
    plainly: str = ""  # as one plain English command, which code may be able to enforce
    is_a_complaint: bool = False  # "too formal": it counts towards a rule, and is none yet
    target: Target = Target()  # what is to be put right by it at once


class Setting(Meaning):
    """`text` is the new value, as HEARTBEAT.md spells it."""

    kind: Literal["setting"] = "setting"
    name: Literal[
        "briefing", "wrap-up", "weekly review", "quiet hours", "nudges a day", "quiet", "language"
    ]


class Watch(Meaning):
    """`text` is a check: "tell me if I haven't run in 4 days"."""

    kind: Literal["watch"] = "watch"
    plainly: str = ""


class Report(Meaning):
    """Send what a query finds, under the title `text`, at each turn of `when`."""

    kind: Literal["report"] = "report"
    query: Query | None = None  # none: it is nothing that can be looked up


class Revise(Meaning):
    """Change a draft as `text` says; with no change at all, ask for one."""

    kind: Literal["revise"] = "revise"
    path: str
    to: tuple[str, ...] = ()  # in place of its readers
    cc: tuple[str, ...] | None = None  # to add; an empty one takes all away


class Press(Meaning):
    """Words that come to the same as one of an offer's buttons, or with none to a refusal."""

    kind: Literal["press"] = "press"
    offer: int
    button: int | None = None


class Respond(Meaning):
    """`text` is what an offer has asked for: a reason, a name, an address or new wording."""

    kind: Literal["respond"] = "respond"
    offer: int
    has_done_it: bool = False  # what a nudge had missed, `days_ago`


class Command(Meaning):
    """Words that come to the same as the slash command in `text`."""

    kind: Literal["command"] = "command"


Question = Literal["name", "zone", "purpose", "briefing", "style", "end"]
QUESTIONS: tuple[Question, ...] = get_args(Question)


class Introduce(Meaning):
    kind: Literal["introduce"] = "introduce"
    question: Question
    answers: dict[Question, str] = Field(default_factory=dict)  # to later ones too; none skips it
    asks_again: bool = False


class Discuss(Meaning):
    """`answer` is a model's prose; the embedded mind has none."""

    kind: Literal["discuss"] = "discuss"
    answer: str | None = None


class Chat(Meaning):
    kind: Literal["chat"] = "chat"
    answer: str | None = None
    greets: bool = False


Filing = Task | Item | Idea | Decision | Lesson | Person | Metric | Note
Edits = Done | Remove | Change | Correct
Intent = (
    Filing
    | Edits
    | Forget
    | Snooze
    | Detail
    | Ask
    | Prepare
    | Screen
    | Instruct
    | Setting
    | Watch
    | Report
    | Compose
    | Revise
    | Press
    | Respond
    | Command
    | Introduce
    | Discuss
    | Chat
)
