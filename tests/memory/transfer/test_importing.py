import os
import shutil
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cli.importer import import_folder
from bot.console import CommandError
from bot.settings import load_settings
from memory.errors import StorageError
from memory.notes.graph import Graph
from memory.transfer import importer
from memory.transfer.merge import merged, pieces_of
from memory.vault.inherited import inherited
from memory.vault.markdown.document import Document
from tests.memory.transfer.folders import BUDDY, DENDRON, OBSIDIAN, PNG, contents, lay_out

PRIYA = "agent_brain/people/user.priya-sharma.md"


def places(plan):
    return {step["source"]: step["path"] for step in plan["steps"] if step["path"]}


def merge(ours, theirs):
    incoming = Document("b.md", theirs.encode())
    every = range(len(pieces_of(incoming)))
    return merged(Document("a.md", ours.encode()), incoming, every)[0].content.decode()


async def test_an_obsidian_folder_comes_as_one_commit_and_is_known(chat, bring, source):
    before, head = contents(chat.vault), chat.git("rev-parse", "HEAD")
    planned = await bring(OBSIDIAN, dry_run=True)
    theirs = contents(source)
    assert contents(chat.vault) == before

    assert await bring() == planned | {"dry_run": False}
    assert contents(source) == theirs
    assert chat.git("log", "--format=%s", f"{head}..") == "Import notes"
    assert chat.git("status", "--porcelain") == ""
    # Obsidian finds a picture by its name alone, which the graph does not.
    assert [one.target for one in Graph(chat.bot.vault).links if not one.path] == ["loaf.png"]
    assert "[[user.priya-sharma|Priya Sharma]]" in chat.read("imported/Home.md")
    assert "`[[Priya Sharma]]`" in chat.read("imported/Home.md")
    kitchen = theirs["Projects/Kitchen.md"].replace(b"../Att", b"../../imported/Att")
    assert contents(chat.vault)["agent_brain/projects/proj.kitchen.md"] == kitchen
    assert contents(chat.vault / "imported/Attachments").keys() == {"floor plan.png", "loaf.png"}
    assert PRIYA in inherited(chat.bot.vault)
    assert "0161 496 0123" in await chat.say("who is Pri?")
    assert "oak" in await chat.say("/project kitchen")
    assert "rye" in await chat.say("what is the starter fed with?")


async def test_names_and_types_tell_the_place(chat, bring):
    typed = "---\ntype: {}\ndate: 2026-05-04\n---\nText\n".format
    expected = {
        "me/SOUL.md": "agent_brain/identity/SOUL.md",
        "me/old/SOUL.md": "imported/me/old/SOUL.md",
        "MEMORY.md": "agent_brain/identity/MEMORY.md",
        "LEXICON.md": "agent_brain/learning/LEXICON.md",
        "patterns.md": "imported/patterns.md",
        "proj.2025.shed.md": "agent_brain/projects/proj.2025.shed.md",
        "a/2026_05_04.md": "user/journal/daily.journal.2026.05.04.md",
        "2026-13-45.md": "imported/2026-13-45.md",
        "long.markdown": "imported/long.md",
    }
    by_type = {
        ("Standup.md", "meeting"): "agent_brain/meetings/meet.2026.05.04.standup.md",
        ("Dr. Émile Roy.md", '"[[Person]]"'): "agent_brain/people/user.dr-émile-roy.md",
        ("Garden/index.md", "\n  - project"): "agent_brain/projects/proj.garden.md",
        ("Tool library.md", "idea"): "agent_brain/ideas/idea.tool-library.md",
        ("Slack time.md", "concept"): "agent_brain/concepts/slack-time.md",
        ("Use oak.md", "decision"): "agent_brain/decisions/use-oak.md",
        ("deploy/SKILL.md", "skill"): "agent_brain/skills/deploy.md",
        ("Dune.md", "book"): "imported/Dune.md",
    }
    files = dict.fromkeys(expected, "Text\n") | {name: typed(kind) for name, kind in by_type}
    files |= {"LEXICON.md": "- KB: kitchen budget\n", "USER.md": "- Locale: en_GB\n"}
    found = places(await bring(files))
    assert found.pop("USER.md") == "agent_brain/identity/USER.md"
    assert found == expected | {name: place for (name, _), place in by_type.items()}
    assert chat.bot.owner.locale == "en_GB"
    assert "kitchen budget" in await chat.say("/rules")


async def test_a_second_run_brings_only_what_the_source_has_gained(chat, bring, source, tmp_path):
    await bring(BUDDY | {"a/Walks.md": "# Walks\n\n- Edale\n- Hope\n- Kinder\n", "b.md": "Gone\n"})
    chat.edit(PRIYA, "finance", "sales")
    (chat.vault / "imported/b.md").unlink()
    (chat.vault / "imported/a/Walks.md").rename(chat.vault / "user/hikes.md")
    chat.edit("user/hikes.md", "- Kinder\n", "")
    archived = chat.vault / "agent_brain/archive/concepts/sourdough.md"
    archived.parent.mkdir(parents=True)
    (chat.vault / "agent_brain/concepts/sourdough.md").rename(archived)
    before = contents(chat.vault)
    moved = shutil.copytree(source, tmp_path / "renamed")
    (moved / "README.md").rename(moved / "a/About.md")
    assert (await bring(folder=moved))["unchanged"] == 16
    assert contents(chat.vault) == before

    bread = "agent_brain/concepts/sourdough.md"
    walks = "# Walks\n\n- Edale\n- Mam Tor\n- Hope\n- Kinder\n"
    await bring({"a/Walks.md": walks, "b.md": "Gone\nNew\n", bread: f"{BUDDY[bread]}\nAt 240.\n"})
    assert chat.read("user/hikes.md") == "# Walks\n\n- Edale\n- Mam Tor\n- Hope\n"
    assert chat.read("imported/b.md") == "New\n"
    assert archived.read_text().endswith("rye flour.\n\nAt 240.\n")
    assert contents(chat.vault).keys() - before.keys() == {"imported/b.md"}

    chat.write(".jotkeep-imported.md", "<<<<<<< HEAD\n")
    with pytest.raises(StorageError, match="line 1 cannot be read"):
        await bring()


async def test_a_note_joins_the_one_that_the_bot_keeps(chat, bring):
    await chat.say("Priya Sharma is allergic to nuts")
    plan = await bring(DENDRON)
    assert plan["merged"] == 1
    card = await chat.say("who is Priya?")
    assert "nuts" in card
    assert "finance" in card
    kitchen = chat.read("agent_brain/projects/proj.kitchen.md")
    assert "(../../imported/notes/assets/images/plan.png)" in kitchen


async def test_old_checkboxes_rest_until_they_are_given_a_time(chat, bring):
    await chat.restart(at="2027-01-05T07:00")
    chat.edit("HEARTBEAT.md", "Briefing: off", "Briefing: 08:00")
    old = "".join(f"- [ ] Chore {n} ⏰ 2027-01-04 1{n}:00 ^old00{n}\n" for n in range(5))
    inbox = f"{old}- [ ] Oil the gate\n- [ ] Book the van ⏰ 2027-01-05 09:00\n"
    plan = await bring({"user/inbox.md": inbox, "agent_brain/x.md": "x", "2026-01-01.md": old})
    assert plan["old_tasks"] == 11
    assert inbox in chat.read("user/inbox.md")
    said = await chat.wait_until("09:05") + await chat.say("/tasks")
    assert "⏰ Book the van" in said
    assert "Chore" not in said
    await chat.say("remind me to oil the gate at 11am")
    assert "⏰ Oil the gate" in await chat.wait_until("11:00")


async def test_odd_files_are_brought_or_named(chat, bring, source, tmp_path, monkeypatch):
    monkeypatch.setattr(importer, "MAX_FILE_BYTES", 1000)
    outside = lay_out(tmp_path / "outside", {"secret.md": "secret"})
    odd = {
        "wide.md": "Café [[Sam]]\r\n".encode("utf-16"),
        "Sam.md": "---\ntype: person\nrole: [\n---\nCafé\n".encode("cp1252"),
        os.fsdecode(b"caf\xe9\n.md"): "![](film.mov) ![](../outside/secret.md) ![](a.png)\n",
        f"{'x' * 250}.md": "",
        "binary.md": PNG,
        "huge.md": b"a" * (11 << 20),
        "film.mov": bytes(1001),
        "a.png": PNG,
    }
    lay_out(source, odd)
    (source / "out").symlink_to(outside)
    (source / "loop.md").symlink_to("loop.md")
    os.mkfifo(source / "pipe.md")
    chat.write("imported/a.png", b"another")
    remarks = {step["source"]: step["remark"] for step in (await bring())["steps"]}
    assert "not text" in remarks["binary.md"]
    assert "larger than 10 MB" in remarks["huge.md"]
    assert "larger than" in remarks["film.mov"]
    assert "leads out" in remarks["out"]
    assert "not valid YAML" in remarks["Sam.md"]
    came = contents(chat.vault / "imported")
    assert came.keys() == {"wide.md", "café .md", f"{'x' * 200}.md", "a.png", "a-2.png"}
    assert came["wide.md"] == "Café [[user.sam|Sam]]\r\n".encode("utf-16")
    assert b"![](a-2.png)" in came["café .md"]
    assert (await bring())["unchanged"] == 4


async def test_folders_that_cannot_be_imported(home, source, tmp_path):
    async def refusal(folder):
        with pytest.raises(CommandError) as raised:
            await import_folder(load_settings(), folder, dry_run=True, as_json=False)
        return str(raised.value)

    lay_out(source, {"a.txt": "a"})
    assert "no markdown" in await refusal(source)
    assert "is a file" in await refusal(source / "a.txt")
    assert "not a folder" in await refusal(source / "none")
    assert "holds the vault" in await refusal(tmp_path)
    assert not home.exists()
    assert "in the vault already" in await refusal(lay_out(home / "vault/x", {"a.md": "a"}))
    (home / "vault/user").symlink_to(lay_out(source, {"2026-01-01.md": "a"}))
    assert "would be written there" in await refusal(source)


def test_lines_merge_under_their_own_headings():
    ours = "---\nstatus: active\n---\n# A\n\n## Rules\n\n- one ^abc123\n\n## Code\n\n```\nx\n```"
    theirs = (
        "---\nstatus: done\ntags:\n  - a\n---\nIntro\n\n## Code\n\n```\nx\ny\n```\n\n"
        "## Rules\n\n* one\n- two\n\n### Tone\n\n- dry\n"
    )
    assert merge(ours, theirs) == (
        "---\nstatus: active\n# imported: status: done\ntags:\n  - a\n---\n# A\n\nIntro\n\n"
        "## Rules\n\n- one ^abc123\n- two\n\n### Tone\n\n- dry\n\n"
        "## Code\n\n```\nx\n```\n\n```\nx\ny\n```\n"
    )


_LINES = ["", "# A", "## B", "### C", "- a", "  - b", "- [ ] c", "text", "more", "| 1 | 2 |"]
_NOTES = st.lists(st.sampled_from(_LINES), max_size=12)


@given(_NOTES, _NOTES)
def test_a_merge_loses_no_line_and_repeats_none(ours, theirs):
    lines = merge("\n".join(ours), "\n".join(theirs)).splitlines()
    assert Counter(filter(None, lines)) == Counter(filter(None, ours)) | Counter(
        filter(None, theirs)
    )
    rest = iter(lines)
    assert all(line in rest for line in ours if line)
