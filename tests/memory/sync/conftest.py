import pytest

from bot.jobs import sync as syncing
from bot.settings import load_settings
from tests.dialogue import git


class Laptop:
    """A second clone, kept with plain git."""

    def __init__(self, remote, folder):
        git(remote.parent, "clone", "--quiet", str(remote), str(folder))
        self.remote, self.folder = remote, folder

    def git(self, *arguments):
        return git(self.folder, "-c", "user.name=A", "-c", "user.email=a@example.org", *arguments)

    def read(self, path):
        return (self.folder / path).read_text(encoding="utf-8")

    def write(self, path, content):
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def edit(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new))

    def push(self):
        self.git("add", "--all", "--force")
        self.git("commit", "--quiet", "--message=On the laptop")
        self.git("push", "--quiet")

    def pull(self):
        self.git("pull", "--quiet", "--ff-only")


@pytest.fixture
def remote(tmp_path):
    git(tmp_path, "init", "--quiet", "--bare", "--initial-branch=master", "remote.git")
    return tmp_path / "remote.git"


@pytest.fixture
def sync(chat, remote, monkeypatch):
    """Turns sync on from the next restart, and gives what `jotkeep sync` does."""
    monkeypatch.setenv("JOTKEEP_REMOTE", str(remote))
    monkeypatch.setattr(syncing, "WAIT_SECONDS", 60)
    return lambda: syncing.sync_now(chat.bot, load_settings().remote_address)


@pytest.fixture
def clone(sync, remote, tmp_path):
    async def clone():
        assert (await sync()).error is None
        return Laptop(remote, tmp_path / "laptop")

    return clone
