"""Ways in which a home gets damaged."""

import random
import subprocess

from tests.dialogue import git

PAGE = 4096
AS_THE_OWNER = ("-c", "user.name=Alex", "-c", "user.email=alex@example.org")


def delete(file):
    file.unlink(missing_ok=True)


def fill_with_garbage(file):
    file.write_bytes(random.Random(1).randbytes(5 * PAGE))


def truncate(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2 + 100])


def spoil_the_middle(file):
    pages = file.stat().st_size // PAGE
    spoil_pages(file, range(pages // 3, 2 * pages // 3))


def spoil_pages(file, numbers):
    """They count from 0."""
    with file.open("r+b") as opened:
        for number in numbers:
            opened.seek(number * PAGE)
            opened.write(random.Random(number).randbytes(PAGE))


async def spoil_while_open(database, table):
    page = await database.value("SELECT rootpage FROM sqlite_schema WHERE name = ?", table)
    await database.value("PRAGMA wal_checkpoint(TRUNCATE)")
    spoil_pages(database.path, [page - 1])
    await database.value("PRAGMA shrink_memory")  # or it would go on with the page that it has


def stop_halfway(command, vault):
    """A merge, rebase or cherry-pick that leaves conflict markers in the inbox."""
    inbox = vault / "user/inbox.md"
    common = inbox.read_text()
    git(vault, "branch", "laptop")
    for branch in ("laptop", "main"):
        git(vault, "switch", branch)
        inbox.write_text(f"{common}- [ ] Typed on {branch}\n")
        git(vault, *AS_THE_OWNER, "commit", "--all", "--message", branch)
    subprocess.run(["git", *AS_THE_OWNER, command, "laptop"], cwd=vault, capture_output=True)
    assert "<<<<<<<" in inbox.read_text()
