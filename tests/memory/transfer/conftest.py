import json

import pytest

from bot.cli.importer import import_folder
from bot.settings import load_settings
from tests.memory.transfer.folders import lay_out


@pytest.fixture
def source(tmp_path):
    return tmp_path / "notes"


@pytest.fixture
def bring(chat, source, capsys, monkeypatch):
    """Adds files to the source, imports it beside the open bot, and gives the plan."""
    monkeypatch.setattr("bot.cli.importer.SystemClock", lambda: chat.clock)

    async def bring(files=(), *, folder=source, dry_run=False):
        lay_out(folder, dict(files))
        await import_folder(load_settings(), folder, dry_run=dry_run, as_json=True)
        return json.loads(capsys.readouterr().out)

    return bring
