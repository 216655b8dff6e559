"""When news is filed, its receipt offers to update the line that it outdates."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from handlers.conversation.reply import Reply, receipt
from handlers.proposals.cards import shown, verdict_buttons
from handlers.proposals.told import Told
from handlers.turn import Turn
from handlers.wording.entries import place_of
from handlers.wording.language import _
from memory.proposals import docket
from memory.search.search import Search
from memory.state.marks import Marks
from memory.vault import layout
from mind.claims.changes import is_news
from mind.plan import Decision, Done, Intent, Lesson, Note, Person
from mind.scene import Scene

_MOST_NOTES = 8
_PATIENCE_SECONDS = 2  # an index that is still being built leaves this to the week's pass


async def notes_touched_on(intents: Sequence[Intent], scene: Scene, search: Search) -> list[str]:
    told = (one for one in intents if isinstance(one, Note | Person | Decision | Lesson | Done))
    if news := " ".join(one.said or one.text for one in told if is_news(one.said or one.text)):
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                found = await search.notes_on(news[:1000], scene.now.date(), _MOST_NOTES)
                # "A new job at Initech" has no word in common with "I work at Acme".
                return list(dict.fromkeys([*found, layout.OWNER]))
    return []


async def offer_updates(turn: Turn, replies: Sequence[Reply], paths: Sequence[str]) -> list[Reply]:
    """One is offered. Any further ones wait under /proposals."""
    if not (paths and turn.has_changed):
        return []
    from memory.curators.rot import outdated_by  # slow to import, and few messages are news

    vault = turn.vault
    stored = (entry for reply in replies if reply.kind == "receipt" for entry in reply.about)
    news = filter(None, map(vault.locate, stored))
    notes = vault.documents([path for path in paths if path.lower().endswith(".md")])
    found = [one for entry in news for one in outdated_by(entry, notes, vault, turn.today)]
    # What the turn already asks about, as in "Tick this off?", is its one question.
    asked = {(entry.path, entry.line + 1) for reply in replies for entry in reply.numbered}
    found = [one for one in found if (one.path, one.line) not in asked]
    waiting = docket.add(vault, found)
    for first in () if asked else waiting[:1]:
        await Told(Marks(turn.database)).add([first])
        text = _("{note} still says “{text}”.").format(
            note=place_of(vault, first.path), text=shown(first.current, 120)
        )
        if first.proposed:
            text += "\n" + _("Change it to “{text}”?").format(text=shown(first.proposed, 200))
        return [receipt(text, buttons=(verdict_buttons(first, goes_on=False),))]
    return []
