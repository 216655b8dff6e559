"""How often the evidence for a question is right, and how often it is rightly nothing.

python -m benchmarks.recall [--misses] [--keywords]
"""

import asyncio
import datetime as dt
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from memory.search.search import Search
from memory.vault.folder import Vault
from mind.encoder import Encoder

OWNERS = [Path(__file__).parent / name for name in ("alex", "noor")]
TODAY = dt.date(2027, 3, 10)
DATED = re.compile(r"- (\d{4}-\d\d-\d\d) (\[.\] )?(.*)")


def write_vault(owner, root):
    _, *parts = re.split(r"(?m)^=== (.*)\n", (owner / "vault.txt").read_text("utf-8"))
    files, logs = {}, defaultdict(list)
    for number, (path, text) in enumerate(zip(parts[::2], parts[1::2], strict=True)):
        lines = text.splitlines()
        for at, line in enumerate(lines):
            if dated := DATED.fullmatch(line):
                day, box, words = dated.groups()
                block = f"n{number}l{at}"
                lines[at] = f"- {box}{words} ^{block}" if box else f"{line} ^{block}"
                logs[day].append(f"- 09:00 me: {words.lower()}")
                logs[day].append(f"- 09:00 bot: filed [[{path.removesuffix('.md')}#^{block}]]")
        files[path] = lines
    files |= {f"logs/{day}.md": [f"# {day}", "", *lines] for day, lines in logs.items()}
    for path, lines in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text("\n".join(lines) + "\n", encoding="utf-8")


def question_sets(owner):
    _, *parts = re.split(r"(?m)^\[(.*)\]\n", (owner / "questions.txt").read_text("utf-8"))
    rows = ([line.split(" | ") for line in text.splitlines()] for text in parts[1::2])
    return dict(zip(parts[::2], rows, strict=True))


async def measure(search, rows):
    outcomes = defaultdict(list)
    for question, *wanted in rows:
        texts = [hit.text for hit in await search.evidence(question, TODAY, 5)]
        padding = [text for text in texts if not any(words in text for words in wanted)]
        if wanted:
            leads = [wanted[0] in text for text in texts]
            outcomes["hit@1"].append(any(leads[:1]))
            outcomes["hit@3"].append(any(leads[:3]))
            outcomes["wrongly nothing"].append(not texts)
            outcomes["padded"].append(bool(padding))
        else:
            outcomes["rightly nothing"].append(not texts)
        if "--misses" in sys.argv and (padding or (wanted and not any(leads[:1]))):
            print(f"  {question} {wanted[:1]} → {texts}")
    return ", ".join(f"{name} {sum(all_)}/{len(all_)}" for name, all_ in outcomes.items())


async def report(owner):
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "vault")
        write_vault(owner, root)
        search = Search(Vault(root), Path(folder, "index.db"), Encoder())
        if "--keywords" not in sys.argv:
            await search.catch_up()
        for name, rows in question_sets(owner).items():
            print(f"{owner.name}, {name}: {await measure(search, rows)}")
        await search.close()


if __name__ == "__main__":
    for owner in OWNERS:
        asyncio.run(report(owner))
