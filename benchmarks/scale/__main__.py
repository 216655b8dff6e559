"""python -m benchmarks.scale [--quick]

The search index is built beforehand, from summed word vectors as in `benchmarks.search`.
--quick leaves out the 5,000 messages and the backlog, which take an hour or two.
"""

import asyncio
import compileall
import datetime as dt
import os
import shutil
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.table import Table

from benchmarks.prompt import prompt_tokens
from benchmarks.scale import live, rehearsed
from benchmarks.scale.vaults import fill
from benchmarks.search import Summing
from memory.search.search import Search
from memory.vault.folder import Vault
from mind.encoder import Encoder
from tests.dialogue import Dialogue
from tests.process import jotkeep

SIZES = (1000, 10_000)
QUICK = "--quick" in sys.argv


async def build(home, notes):
    os.environ |= {"JOTKEEP_HOME": str(home), "JOTKEEP_MODEL": ""}
    jotkeep("status").check_returncode()
    fill(home / "vault", notes, dt.date.today())
    search = Search(Vault(home / "vault"), home / "index.db", Summing())
    await search.catch_up()
    await search.close()


async def measure(folder, notes, encoder):
    home = folder / "home"
    await build(home, notes)
    shutil.copy(home / "state.db", folder / "state.db")

    yield "start to first poll (≤ 1.5 s)", f"{await live.start_seconds(folder):.2f} s"
    is_long = notes == SIZES[-1] and not QUICK

    chat = Dialogue(encoder)
    await chat.restart(at=f"{dt.date.today()}T10:00")
    tick = await rehearsed.idle_tick_milliseconds(chat)
    (first_night, _), (night, briefing) = await rehearsed.night_and_briefing_seconds(chat)
    yield "idle tick (≤ 20 ms)", f"{tick:.1f} ms"
    yield "briefing (≤ 1 s)", f"{briefing:.2f} s"
    yield "nightly cycle (≤ 30 s); the first", f"{night:.1f} s; {first_night:.1f} s"
    yield "prompt tokens, most (≤ 3,000)", f"{max(await prompt_tokens(chat)):,}"
    os.environ["JOTKEEP_MODEL"] = ""

    shutil.copy(folder / "state.db", home / "state.db")  # from before the rehearsed days
    async for figure in live.conversation(folder, 5000 if is_long else 70):
        yield figure
    if is_long:
        yield "state.db after them", f"{(home / 'state.db').stat().st_size / 2**20:.0f} MiB"
    if not QUICK:
        seconds, is_in_order, excess = await live.backlog(folder, home / "vault", 1000)
        yield "backlog of 1,000", f"{seconds:.0f} s, {'in' if is_in_order else 'OUT OF'} order"
        yield "its receipts over the rate limit (0)", str(excess)


async def main():
    for package in ("bot", "handlers", "heartbeat", "memory", "mind"):
        compileall.compile_dir(package, quiet=1)  # as pip does when it installs
    encoder = Encoder()
    encoder.load()
    columns = []
    for notes in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            columns.append({})
            async for name, figure in measure(Path(folder), notes, encoder):
                print(f"{notes:,} notes: {name}: {figure}", file=sys.stderr)  # the table is far off
                columns[-1][name] = figure
    table = Table("Measure (target)", *(f"{notes:,} notes" for notes in SIZES))
    for name in columns[-1]:
        table.add_row(name, *(column.get(name, "") for column in columns))
    Console(width=100).print(table)


if __name__ == "__main__":
    asyncio.run(main())
