"""What got done."""

import datetime as dt

from memory.log import things_done
from memory.tasks.lookup import every_task
from memory.vault.folder import Vault
from memory.vault.markdown.text import short


def done_between(vault: Vault, first: dt.date, last: dt.date) -> list[tuple[dt.date, str]]:
    """Oldest first, and without what was merely bought off a list."""
    tasks = every_task(vault)
    items = {short(task.text) for task in tasks if task.list_name}
    # The log knows of repeats and of lines since deleted, and the lines of ticks made by hand.
    logged = [deed for deed in things_done(vault, first, last) if deed[1] not in items]
    ticked = [
        (task.done_on, short(task.text)) for task in tasks if task.done_on and not task.list_name
    ]
    return sorted({*logged, *(one for one in ticked if first <= one[0] <= last)})
