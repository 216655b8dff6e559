import datetime as dt
import re
import zipfile

import pytest
from markdown_it import MarkdownIt

from bot.cli import compact
from bot.cli.exporter import export
from bot.console import CommandError
from bot.settings import load_settings
from memory.errors import StorageError
from memory.transfer.exporter import write_markdown, write_zip
from memory.vault.folder import Vault
from tests.memory.transfer.folders import PNG, contents, lay_out

TODAY = dt.date(2027, 1, 4)
NOTES = {
    "agent_brain/people/user.sam.md": "# Sam\n\n### Facts\n\n- Likes [[x/y|maps]] ^abc123\n",
    "agent_brain/people/index.md": "# People\n\n- [[user.sam|Sam]]\n",
    "agent_brain/archive/people/user.al.md": "# Al\n\n```\n# never closed\n",
    "agent_brain/usage.md": "# Usage\n",
    "logs/2027-01-04.md": "- 09:00 me: hello\n",
    "user/inbox.md": "# Inbox\n\n<!-- never closed\n",
    "Recipes/index.md": "Soup\n====\n\nStir é.\n".encode("utf-16"),
    "Recipes/soup.png": PNG,
}


def test_the_markdown_has_each_note_under_its_chapter(source, tmp_path):
    target = tmp_path / "all.md"
    assert write_markdown(Vault(lay_out(source, NOTES)), target, TODAY) == 4
    text = target.read_text()
    assert re.findall(r"<h(\d)>(.*)</h", MarkdownIt().render(text))[2:] == [
        *[("2", "People"), ("3", "Sam"), ("4", "Facts"), ("2", "Tasks"), ("3", "Inbox")],
        *[("2", "Archive"), ("3", "Al"), ("2", "Recipes"), ("3", "index"), ("4", "Soup")],
    ]
    assert "- [People](#people)\n  - [Sam](#sam)\n" in text
    assert "- Likes maps\n" in text
    assert "Stir é." in text
    assert target.stat().st_mode & 0o777 == 0o600


def test_the_zip_is_the_vault_byte_for_byte(source, tmp_path):
    kept = contents(lay_out(source, NOTES | {".jotkeep-format": "1\n"}))
    lay_out(source, {".git/HEAD": "x", "user/.inbox.md.jotkeep-new": "x"})
    (source / "user/circle").symlink_to(source)
    assert write_zip(Vault(source), tmp_path / "all.zip") == len(kept)
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == kept
    with pytest.raises(StorageError, match="is a directory"):
        write_zip(Vault(source / "user"), source / "logs")
    assert not list(source.glob(".*.jotkeep-new"))


async def test_export_names_its_file_and_replaces_none_unasked(chat, tmp_path, capsys, monkeypatch):
    async def run(path, *, as_zip=False, force=False):
        await export(load_settings(), path, as_zip=as_zip, force=force)
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    assert "## Contents" in await run("-")
    assert re.search(r"files to jotkeep-[\d-]{10}\.zip", await run(None, as_zip=True))
    await run("a.ZIP")
    assert zipfile.is_zipfile("a.ZIP")
    refused = {"a.ZIP": "--force", "home/vault/a.md": "inside the vault", "no/a.md": "no folder"}
    for path, cause in refused.items():
        with pytest.raises(CommandError, match=cause):
            await run(path)
    assert "Wrote" in await run("a.ZIP", force=True)


async def test_compact_sums_up_and_archives_beside_an_open_bot(chat, capsys, monkeypatch):
    monkeypatch.setattr("bot.wiring.SystemClock", lambda: chat.clock)
    monkeypatch.setattr("bot.wiring.Encoder", lambda: chat.encoder)
    for day in range(1, 30):
        chat.write(f"logs/2026-12-{day:02}.md", "- 09:00 bot: answered\n")
    await chat.say("the pool is shut")
    await compact.compact(load_settings())
    assert "Archived 2 old logs" in capsys.readouterr().out
    assert "bot: summary: 1 message" in chat.read("logs/2027-01-04.md")
    await compact.compact(load_settings())
    assert capsys.readouterr().out == "Nothing new to sum up.\n"
