import asyncio

import pytest

from bot.cli import importer
from bot.settings import load_settings
from memory.search.passages import read_note
from memory.vault.markdown.document import Document
from tests.memory.transfer.folders import lay_out

FIRST = "---\nstatus: open\n---\n- [ ] Call Bo\n- [ ] Pay\n- Rent is 900\n\n```\nx\n```\n"
SECOND = (
    "---\nstatus: done\n---\n- [x] Call Bo ✅ 2027-01-02\n- [x] Pay\n- Rent is 950\n\n```\ny\n```\n"
)
person = "---\ntype: person\n---\n{}\n".format


def done(plan):
    return [(step["action"], step["path"]) for step in plan["steps"]]


async def test_an_untouched_note_is_replaced_by_its_new_version(chat, bring, source, tmp_path):
    await bring({"a.md": FIRST})
    for version in (SECOND, FIRST, FIRST.replace("- [ ] Pay\n", "")):
        assert (await bring({"a.md": version}))["updated"] == 1
        assert chat.read("imported/a.md") == version
    assert chat.git("show", "HEAD~:imported/a.md") == FIRST.strip()
    moved = source.rename(tmp_path / "moved")
    assert (await bring(folder=moved))["unchanged"] == 1
    assert done(await bring({"a.md": "All new\n"}, folder=moved)) == [("update", "imported/a.md")]


async def test_a_note_changed_on_both_sides_takes_ticks_and_loses_nothing(chat, bring):
    chat.write("imported/own.md", "Mine\n")
    await bring({"a.md": "- [ ] Call Bo\n- [ ] Pay\n- [ ] Run\n- [ ] Run\n", "own.md": "One\n"})
    chat.edit("imported/a.md", "Pay", "Pay Al")
    ticked = "- [x] Call Bo ✅ 2027-01-02\n- [x] Pay\n- [ ] Run\n- [x] Run\n"
    assert (await bring({"a.md": ticked, "own.md": "Two\n"}))["merged"] == 2
    assert chat.read("imported/a.md") == ticked.replace("Pay\n", "Pay\n- [ ] Pay Al\n")
    assert chat.read("imported/own.md").split() == ["Mine", "One", "Two"]


async def test_two_people_of_one_name_stay_two(chat, bring):
    files = {"A/Sam.md": person("- A plumber"), "Old stuff/Sam.md": person("- My cousin")}
    plan = await bring(files | {"Old stuff/x.md": "[[Sam]]\n"})
    assert "kept apart" in plan["steps"][1]["remark"]
    assert "cousin" not in chat.read("agent_brain/people/user.sam.md")
    assert chat.read("imported/Old stuff/x.md") == "[[user.old-stuff.sam|Sam]]\n"
    said = await chat.say("who is Sam?")
    assert "Sam (user.sam.md)" in said
    assert "Sam (user.old-stuff.sam.md)" in said
    assert (await bring())["unchanged"] == 3


async def test_two_folders_notes_of_one_name_stay_two(chat, bring, tmp_path):
    other = tmp_path / "other"
    await bring({"notes.md": "# Notes\n\nBees\n"})
    plan = await bring({"notes.md": "# Notes\n\nTax\n"}, folder=other)
    assert done(plan) == [("add", "imported/notes-2.md")]
    await bring({"notes.md": "Wasps\n"})
    await bring({"notes.md": "VAT\n"}, folder=other)
    assert chat.read("imported/notes.md") == "Wasps\n"
    assert chat.read("imported/notes-2.md") == "VAT\n"


async def test_a_fact_in_a_header_is_an_answer(chat, bring):
    await bring({"Priya Sharma.md": "---\ntype: person\nbirthday: 1988-04-12\n---\n- Likes tea\n"})
    assert "1988-04-12" in await chat.say("when is Priya Sharma's birthday?")


def test_a_headers_bookkeeping_is_not_searched():
    header = (
        "type: idea\nstatus: seed\ntags:\n  - a\nlast_accessed: 2026-01-01\ndesc: ''\ndraft: true\n"
        'phone: 0161 # home\nworks_at: "[[Acme]]"\nkids:\n  - Al\n  - Bo\npets: [Rex, "Tom"]\n'
    )
    _, passages = read_note(Document("a.md", f"---\n{header}---\n".encode()))
    assert [(one.start, one.end, one.text) for one in passages] == [
        (9, 9, "phone: 0161"),
        (10, 10, "works at: Acme"),
        (11, 13, "kids: Al, Bo"),
        (14, 14, "pets: Rex, Tom"),
    ]


async def test_the_summary_says_what_needs_the_owner(chat, source, capsys, monkeypatch):
    monkeypatch.setattr(importer, "SystemClock", lambda: chat.clock)
    chat.write("agent_brain/identity/USER.md", "# About me\n\n- Name:\n- Time zone:\n- Locale:\n")
    files = {
        "USER.md": "- Name: Ana\n- Timezone: Europe/Lisbon\n",
        "a.md": "- [ ] Pay 📅 2027-03-01\n- [x] Paid 📅 2027-03-01\n- [ ] Some day\n",
    }
    lay_out(source, files | {f"{number:02}.pdf": "x" for number in range(12)})
    await importer.import_folder(load_settings(), source, dry_run=False, as_json=False)
    said = capsys.readouterr().out
    assert "Time zone is now Europe/Lisbon" in said
    assert "1 open task with a date will not remind" in said
    assert "08.pdf, 09.pdf and 2 more." in said
    profile = chat.read("agent_brain/identity/USER.md")
    assert profile == f"# About me\n\n{files['USER.md']}- Locale:\n"


async def test_a_stopped_import_says_so_and_is_finished_by_the_next(chat, bring, capsys):
    running = asyncio.create_task(bring({"a.md": "Text\n"}))
    await asyncio.sleep(0)
    running.cancel()
    with pytest.raises(asyncio.CancelledError):
        await running
    assert "stopped. Run it again to finish it." in capsys.readouterr().err
    await bring()
    assert chat.read("imported/a.md") == "Text\n"
