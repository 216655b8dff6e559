"""What follows the writing of any entry that is not a task."""

import datetime as dt

from handlers.capture.links import connect
from handlers.conversation.reply import Reply, receipt
from handlers.turn import Turn
from handlers.wording.entries import describe
from handlers.wording.language import _
from memory.notes.destinations import with_date
from memory.vault.markdown.entry import Entry
from mind.plan import Filing


def filed(turn: Turn, entry: Entry, remark: str = "", met_on: dt.date | None = None) -> Reply:
    if entry not in turn.vault.added:
        line = describe(turn.vault, entry, turn.today)
        return receipt(_("Already there: {entry}").format(entry=line), entry)
    entry = connect(turn, entry, met_on)
    turn.record_filed(entry)
    return receipt(f"{describe(turn.vault, entry, turn.today)}\n{remark}".strip(), entry)


def dated_text(intent: Filing, today: dt.date) -> str:
    when = intent.when
    if when is None or when.due is None or when.repeat or when.due.day == today:
        return intent.text
    return with_date(intent.text, when.due)
