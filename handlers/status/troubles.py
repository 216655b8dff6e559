"""What the owner is told when something is wrong: the cause, what was kept, and what to do."""

import datetime as dt

from handlers.conversation.buttons import Retry
from handlers.conversation.incoming import MAX_MESSAGE_CHARACTERS, Gap
from handlers.conversation.reply import Reply, button, notice
from handlers.wording.dates import due_words
from handlers.wording.entries import describe_task, short
from handlers.wording.language import _, later
from heartbeat.setbacks import Setback
from memory.errors import StorageError
from memory.owner import Owner
from memory.state.database import Database
from memory.tasks.task import Task
from memory.vault.folder import OutsideGit
from memory.vault.markdown.entry import Entry
from memory.writer.history import HistoryError, Obstacle
from mind.interface import Trouble
from mind.times.when import Due

_MODEL_TROUBLES = {
    Trouble.CAP: later("Today's token allowance is used up (JOTKEEP_DAILY_TOKENS)."),
    Trouble.TIMEOUT: later("The model took too long to answer (JOTKEEP_MODEL_TIMEOUT)."),
    Trouble.RATE_LIMIT: later("The model's provider is asking me to slow down."),
    Trouble.NO_CREDIT: later("The model's provider says that the account is out of credit."),
    Trouble.SERVER: later("The model's provider is having trouble."),
    Trouble.UNREACHABLE: later("I can't reach the model (OPENAI_BASE_URL)."),
    Trouble.BAD_KEY: later("The model's provider does not accept the key (OPENAI_API_KEY)."),
    Trouble.REFUSED: later("The provider refused the request. Is JOTKEEP_MODEL a model it has?"),
    Trouble.NO_ACCESS: later("The provider does not let this key use that model (JOTKEEP_MODEL)."),
    Trouble.FORBIDDEN: later(
        "The provider forbids the request. It may block your region, network or wording, "
        "or limit the key."
    ),
    Trouble.UNFINISHED: later("The model reached its token limit before it finished answering."),
    Trouble.NONSENSE: later("The model's answer made no sense."),
}


def mind_trouble(trouble: Trouble) -> Reply:
    if trouble is Trouble.NO_ENCODER:
        return notice(
            _(
                "I could not download my small language encoder. Until then I keep each message "
                "whole, and remind you if it has a plain time. I will try again at the next start."
            )
        )
    if trouble is Trouble.LANGUAGE:
        return notice(
            _("Without a model I read only English, so I kept that as a note and set no reminder.")
        )
    until = _("Until that passes I read your messages with my built-in rules. Nothing is lost.")
    return notice(f"{_(_MODEL_TROUBLES[trouble])} {until}")


MERGING = later(
    "The vault is in the middle of a merge or rebase. Finish or abort it. "
    "I file again whatever an abort takes away."
)


def history_trouble(error: HistoryError) -> Reply:
    causes = {
        Obstacle.NO_GIT: _("git is not installed."),
        Obstacle.LOCKED: _(
            "A lock file such as .git/index.lock is in the way. If no other git is at work, "
            "I will clear it within a minute."
        ),
        Obstacle.MERGING: _(MERGING),
        Obstacle.FAILED: _("git says: {detail}").format(detail=short(error.detail, 200)),
    }
    saved = _("Your notes are saved, but their git history has to wait.")
    return notice(f"{saved} {causes[error.obstacle]}")


OUTSIDE_GIT: dict[OutsideGit, str] = {
    "link": later("It is a link that leads out of the vault. Move it in, or back it up yourself."),
    "repository": later("It has a git repository of its own. Commit there, or remove its .git."),
    "ignored": later("A .gitignore hides it. If you did not mean that, take the line out."),
}


def not_in_history(path: str, cause: OutsideGit) -> Reply:
    text = _("{path} is not kept in the vault's git history, and is not synced.")
    return notice(f"{text.format(path=path)} {_(OUTSIDE_GIT[cause])}")


def state_trouble(database: Database) -> list[Reply]:
    if database.is_gone:
        text = _(
            "My state.db was deleted or replaced. Restart me. Your notes are safe; you lose old "
            "buttons and Undo, and may have to pair again."
        )
    elif database.is_damaged:
        text = _(
            "My state.db is damaged, so reminders may not ring. Stop me and run "
            "`jotkeep doctor --fix`. Your notes are safe."
        )
    else:
        return []
    return [notice(text)]


def cannot_store(error: StorageError) -> str:
    text = _("I can't save right now: {cause}. Your message is waiting, and I will keep trying.")
    return text.format(cause=_cause(error))


def on_a_full_disk(reminders: list[Reply]) -> list[Reply]:
    word = _("⚠ The disk is full. Please make room, or I can't file what you send.")
    return [
        *reminders[:-1],
        *(last.model_copy(update={"text": f"{last.text}\n{word}"}) for last in reminders[-1:]),
    ]


def clock_went_back(setback: Setback, owner: Owner) -> Reply:
    text = _(
        "My clock went back from {was} to {now}. If it is right now, what rang early will ring "
        "again on time. If not, please put it right."
    )
    was, now = (f"{owner.wall(at):%Y-%m-%d %H:%M}" for at in (setback.was, setback.to))
    return notice(text.format(was=was, now=now))


def turns_given_back(repeats: list[Task], today: dt.date) -> Reply:
    opening = _("These were ticked while my clock was ahead, so I moved them back:")
    return notice("\n".join([opening, *(describe_task(task, today) for task in repeats)]))


def parked(turn: int, text: str, error: StorageError | None) -> Reply:
    cause = _cause(error) if error else _("something went wrong inside me")
    what = _("I could not file “{text}”: {cause}. Your words are in today's log.")
    if not text:
        what = _("I could not do that: {cause}. Nothing has changed.")
    return notice(what.format(text=short(text, 60), cause=cause), button("Retry", Retry(turn=turn)))


def gap(missed: Gap, owner: Owner) -> Reply:
    text = _(
        "I was away, and messages wait for me for only 24 hours. What you sent between "
        "{since} and {until} may be missing. Please send it again."
    )
    since, until = Due.at(owner.wall(missed.since)), Due.at(owner.wall(missed.until))
    return notice(text.format(since=due_words(since, until.day), until=due_words(until, until.day)))


def unreadable_setting(entry: Entry) -> Reply:
    text = _("I can't follow “{line}” in {path}, so I am passing over it.")
    return notice(text.format(line=short(entry.text, 80), path=entry.path))


def broken_header(path: str) -> Reply:
    text = _("The header of {path} is not valid YAML. I filed below it and left it as it is.")
    return notice(text.format(path=path))


def too_long() -> str:
    text = _("That is over {limit} characters, which is more than I take. Nothing was kept.")
    return text.format(limit=MAX_MESSAGE_CHARACTERS)


def _cause(error: StorageError) -> str:
    return _("the disk is full") if error.full else f"{error.path}: {error.cause}"
