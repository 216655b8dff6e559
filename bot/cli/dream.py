"""`jotkeep dream`: run a curator and print what it proposes."""

from typing import Annotated

import typer

from bot.channels.terminal.lines import write_json
from bot.cli import AsJson
from bot.console import printable
from bot.jobs.passes import PassDraft
from bot.jobs.passes import dream as run_curators
from bot.settings import Settings
from bot.wiring import open_bot
from memory.curators.curation import Curator
from memory.proposals.proposal import Proposal


async def dream(
    settings: Settings,
    curator: Annotated[
        Curator, typer.Argument(help="rot: notes against the news. lint: against each other.")
    ],
    as_json: AsJson = False,
) -> None:
    async with open_bot(settings) as bot:
        bot.encoder.load()
        async with bot.lock("passes"):
            proposals = await run_curators(PassDraft(bot), [curator])
    if as_json:
        write_json({"proposals": [one.model_dump(mode="json") for one in proposals]})
    else:
        print("\n\n".join(map(_as_text, proposals)) or "Nothing to propose.")


def _as_text(proposal: Proposal) -> str:
    place = f"{proposal.path}:{proposal.line}" if proposal.line else proposal.path
    lines = [
        f"{place}  {proposal.check} ({proposal.action}, {proposal.confidence})",
        *(f"  before  {line}" for line in proposal.current.splitlines()),
        *(f"  after   {line}" for line in (proposal.moves_to or proposal.proposed).splitlines()),
        *(f"  see     {one.path}:{one.line}  {one.quote}" for one in proposal.evidence),
    ]
    return "\n".join(map(printable, lines))
