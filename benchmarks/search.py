"""Search at 60,000 lines: its speed, its size on disk and in memory, and the cost of one edit.

    python -m benchmarks.search [--real]

Encoding that many lines takes ten minutes. Without --real, each line's vector is therefore the sum
of its words' real vectors, which costs the same to store and to search. Queries always use the
real encoder.
"""

import asyncio
import datetime as dt
import random
import re
import resource
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import accumulate
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from benchmarks.recall.__main__ import OWNERS, TODAY, question_sets
from memory.search.search import Search
from memory.vault.folder import Vault
from mind.encoder import Encoder

DAYS, MESSAGES_A_DAY, NOTES = 1500, 20, 500  # each message is a log line and an entry
LINES = 2 * DAYS * MESSAGES_A_DAY
RARE_WORDS = 8000
OWNER = OWNERS[0]  # whose words and questions are used


class Counting(Encoder):
    passages = 0

    def encode(self, texts, role=None):
        self.passages += len(texts) * (role == "passage")
        return super().encode(texts, role)


class Summing(Encoder):
    def __init__(self):
        super().__init__()
        self.of_word = cache(lambda word: Encoder.encode(self, [word])[0])

    def encode(self, texts, role=None):
        sums = np.array([sum(map(self.of_word, text.split())) for text in texts])
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)


def write_vault(root):
    """Years of use, in made-up sentences whose words are as unevenly common as real ones."""
    chance = random.Random(1)
    words = sorted(set(re.findall("[a-z]+", (OWNER / "vault.txt").read_text("utf-8").lower())))
    chance.shuffle(words)
    words += ["".join(chance.choices("aeioubdklmnprst", k=7)) for _ in range(RARE_WORDS)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    files = {f"user/notes/{word}": [f"# {word}", ""] for word in words[:NOTES]}
    notes = list(files)
    for back in reversed(range(DAYS)):
        day = TODAY - dt.timedelta(days=back)
        log = files[f"logs/{day}"] = [f"# {day}", ""]
        for number in range(MESSAGES_A_DAY):
            text = " ".join(chance.choices(words, cum_weights=weights, k=chance.randint(5, 30)))
            note, block = chance.choice(notes), f"d{back}m{number}"
            files[note].append(f"- {day} {text} ^{block}")
            log += [f"- 09:00 me: {text}", f"- 09:00 bot: filed [[{note}#^{block}]]"]
    for path, lines in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / f"{path}.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


def build(home, real):
    write_vault(home / "vault")
    search = Search(Vault(home / "vault"), home / "index.db", Encoder() if real else Summing())
    keywords = asyncio.run(timed(search.find("key", TODAY, 10)))
    print(f"{LINES:,} lines; first answer with no index: {keywords / 1000:.1f} s")
    vectors = asyncio.run(timed(search.catch_up()))
    print(f"{'real' if real else 'summed'} vectors: {vectors / 1000:.0f} s", flush=True)


async def timed(work):
    started = time.perf_counter()
    await work
    return 1000 * (time.perf_counter() - started)


async def measure(home):
    encoder = Counting()
    encoder.load()
    before = peak_mib()
    search = Search(Vault(home / "vault"), home / "index.db", encoder)
    print(f"index: {(home / 'index.db').stat().st_size / LINES:.0f} bytes a line")
    print(f"first query after a start: {await timed(search.find('key', TODAY, 10)):.0f} ms")
    questions = [row[0] for rows in question_sets(OWNER).values() for row in rows]
    for ask in (search.find, search.evidence):
        # A new text each time, so that no question's vector is remembered.
        times = [
            await timed(ask(f"{text} {'?' * len(ask.__name__)}", TODAY, 10)) for text in questions
        ]
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{ask.__name__}: median {median:.0f} ms, p95 {p95:.0f} ms ({len(times)} questions)")

    note, encoder.passages = next((home / "vault/user/notes").iterdir()), 0
    note.write_text(note.read_text("utf-8").replace("\n\n", "\n\n- A zebra crossing\n"), "utf-8")
    took = await timed(search.find("zebra", TODAY, 10))
    print(f"query after a line is put at a note's top: {took:.0f} ms, {encoder.passages} encoded")
    print(f"peak memory: {before} MiB with the encoder, {peak_mib()} MiB after searching")
    print(f"purge: {await timed(search.purge()) / 1000:.1f} s")
    await search.close()


def peak_mib():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak >> (20 if sys.platform == "darwin" else 10)


def main():
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own, so that its memory is not counted.
        with ProcessPoolExecutor(1, get_context("spawn")) as builder:
            builder.submit(build, Path(folder), "--real" in sys.argv).result()
        asyncio.run(measure(Path(folder)))


if __name__ == "__main__":
    main()
