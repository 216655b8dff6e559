"""python -m benchmarks.scale [--quick]

The search index is built beforehand, from summed word vectors as in `benchmarks.search`.
--quick leaves out the 5,000 messages and the backlog, which take a quarter of an hour.
"""

import asyncio
import compileall
import datetime as dt
import os
import shutil
import statistics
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
    home, figures = folder / "home", {}
    await build(home, notes)
    shutil.copy(home / "state.db", folder / "state.db")

    figures["start to first poll (≤ 1.5 s)"] = f"{await live.start_seconds(folder):.2f} s"
    is_long = notes == SIZES[-1] and not QUICK

    chat = Dialogue(encoder)
    await chat.restart(at=f"{dt.date.today()}T10:00")
    tick = await rehearsed.idle_tick_milliseconds(chat)
    (first_night, _), (night, briefing) = await rehearsed.night_and_briefing_seconds(chat)
    figures["idle tick (≤ 20 ms)"] = f"{tick:.1f} ms"
    figures["briefing (≤ 1 s)"] = f"{briefing:.2f} s"
    figures["nightly cycle (≤ 30 s); the first"] = f"{night:.1f} s; {first_night:.1f} s"
    figures["prompt tokens, most (≤ 3,000)"] = f"{max(await prompt_tokens(chat)):,}"
    os.environ["JOTKEEP_MODEL"] = ""

    shutil.copy(folder / "state.db", home / "state.db")  # from before the rehearsed days
    times, memory = await live.conversation(folder, 5000 if is_long else 70)
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    figures["receipt, median (≤ 90 ms; ≤ 1.5 ×); p95"] = f"{median:.0f} ms; {p95:.0f} ms"
    figures |= {f"memory, {n:,} messages (≤ 180 MiB)": f"{memory[n]:.0f} MiB" for n in memory}
    if is_long:
        figures["state.db after them"] = f"{(home / 'state.db').stat().st_size / 2**20:.0f} MiB"
    if not QUICK:
        seconds, is_in_order, excess = await live.backlog(folder, home / "vault", 1000)
        figures["backlog of 1,000"] = f"{seconds:.0f} s, {'in' if is_in_order else 'OUT OF'} order"
        figures["its receipts over the rate limit (0)"] = str(excess)
    return figures


async def main():
    for package in ("bot", "handlers", "heartbeat", "memory", "mind"):
        compileall.compile_dir(package, quiet=1)  # as pip does when it installs
    encoder = Encoder()
    encoder.load()
    columns = []
    for notes in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            columns.append(await measure(Path(folder), notes, encoder))
    table = Table("Measure (target)", *(f"{notes:,} notes" for notes in SIZES))
    for name in columns[-1]:
        table.add_row(name, *(column.get(name, "") for column in columns))
    Console(width=100).print(table)


if __name__ == "__main__":
    asyncio.run(main())
