"""Task lines as Obsidian's plugins write them. Today is Monday 4 January 2027."""

import datetime as dt
import json
from dataclasses import replace

import pytest

from memory.tasks import edits
from memory.tasks.lookup import open_tasks, tasks_in
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from mind.times.repeat import Repeat
from mind.times.when import Due

INBOX = "user/inbox.md"
NOW = dt.datetime(2027, 1, 4, 9)


def changed(folder, line, change):
    (folder / "user").mkdir()
    (folder / INBOX).write_text(f"- {line}\n")
    vault = Editor(Vault(folder))
    (task,) = open_tasks(vault)
    change(vault, task)
    return " / ".join(entry.body for entry in vault.read(INBOX).entries)


@pytest.mark.parametrize(
    ("line", "ticked"),
    [
        ("Oil 🔁 every 3 months ⏳ 2027-01-04", "[ ] Oil 🔁 every 3 months ⏳ 2027-04-04"),
        ("Oil 🛫 2027-01-04 🔁 every Friday #car", "[ ] Oil 🛫 2027-01-08 🔁 every Friday #car"),
        (
            "Mow 🔁 every week 🛫 2027-01-02 ⌛ 2027-01-03 📅 [[2027-01-04]]",
            "[ ] Mow 🔁 every week 🛫 2027-01-09 ⏳ 2027-01-10 📅 [[2027-01-11]]",
        ),
        (
            "Mow  [repeat:: every week when done]  [start:: 2026-12-01], (Due::2026-12-03)",
            "[ ] Mow  [repeat:: every week when done]  [start:: 2027-01-09], (Due::2027-01-11)",
        ),
        (
            "Dust 🆔 a1 🔁 every week",
            "[x] Dust 🆔 a1 🔁 every week ✅ 2027-01-04 / [ ] Dust 🔁 every week",
        ),
        (
            "Dust (repeat:: every week)",
            "[x] Dust (repeat:: every week) (completion:: 2027-01-04) / "
            "[ ] Dust (repeat:: every week)",
        ),
        ("Run (@2027-01-04 07:00) 🔁 every day", "[ ] Run (@2027-01-05 07:00) 🔁 every day"),
        (
            "Pay ⛔ a1, b2 🏁 delete #x 📅 2027-01-04 %% 📅 2027-02-01 %%",
            "[x] Pay ⛔ a1, b2 🏁 delete #x 📅 2027-01-04 %% 📅 2027-02-01 %% ✅ 2027-01-04",
        ),
        (
            "Pay 🔁 every month on the 1st and 15th 📅 2027-01-15",
            "[ ] Pay 🔁 every month on the 1st and 15th 📅 2027-02-01",
        ),
        (
            "Pay 🔁 every month on the 2nd last Friday 📅 2027-01-22",
            "[ ] Pay 🔁 every month on the 2nd last Friday 📅 2027-02-19",
        ),
        (
            "Pay 🔁 every January and July on the 4th for 3 times 📅 2027-01-04",
            "[ ] Pay 🔁 every January and July on the 4th for 3 times 📅 2027-07-04",
        ),
        (
            "Pay 🔁 every month on the 31st 📅 2027-01-31",
            "[ ] Pay 🔁 every month on the last 📅 2027-02-28",
        ),
        (
            "Pay 🔁 every day until January 4, 2027 📅 2027-01-04",
            "[x] Pay 🔁 every day until January 4, 2027 📅 2027-01-04 ✅ 2027-01-04",
        ),
    ],
)
def test_a_tick_keeps_the_spelling_and_moves_a_repeat_on(tmp_path, line, ticked):
    assert changed(tmp_path, f"[/] {line}", lambda *of: edits.complete(*of, NOW)) == ticked


@pytest.mark.parametrize(
    ("fields", "moved"),
    [
        ("⏳ 2027-01-05", "⏰ 2027-01-08 15:00 ⏳ 2027-01-08"),
        (
            "🛫 2027-01-02 ⏳ 2027-01-09 📅 2027-01-10",
            "⏰ 2027-01-08 15:00 🛫 2027-01-02 ⏳ 2027-01-08 📅 2027-01-08",
        ),
        ("[due:: 2027-01-05]", "⏰ 2027-01-08 15:00 [due:: 2027-01-08]"),
        ("[due:: 2027-01-05T11:00]", "[due:: 2027-01-08T15:00]"),
        ("(@2027-01-05)", "(@2027-01-08 15:00)"),
        ("(@[[2027-01-05]] 11:00) 📅 2027-01-05", "(@[[2027-01-08]] 15:00) 📅 2027-01-08"),
        ("@{2027-01-05} @@{11:00}", "@{2027-01-08} @@{15:00}"),
        ("@[[2027-01-05]]", "@[[2027-01-08]] @@{15:00}"),
        ("[priority:: low]", "⏰ 2027-01-08 15:00 [priority:: low] [due:: 2027-01-08]"),
    ],
)
def test_a_move_keeps_the_spelling(tmp_path, fields, moved):
    friday = Due(day=dt.date(2027, 1, 8), time=dt.time(15))

    def move(vault, task):
        assert edits.save(vault, task.at(friday)).due == friday

    assert changed(tmp_path, f"[ ] Vet {fields}", move) == f"[ ] Vet {moved}"


# What the plugin makes of each was worked out with the rrule package, 2.8.1.
@pytest.mark.parametrize(
    ("words", "day", "field"),
    [
        ("every month", "2027-01-31", "🔁 every month on the last"),
        ("every year", "2028-02-29", "🔁 every February on the last"),
        ("every month", "2027-01-30", "[repeats:: every month on the 30th]"),
        ("every 8 hours", "2027-01-05", "[repeats:: every 8 hours]"),
        ("every day until 2027-01-09", "2027-01-05", "[repeats:: every day until January 9, 2027]"),
        ("every 2 days on Monday", "2027-01-04", "[repeats:: every 2 days on Monday]"),
    ],
)
def test_only_a_repeat_that_the_plugin_follows_is_in_its_field(words, day, field):
    task = replace(edits.unfiled("Pay").at(Due(day=day)), repeat=Repeat.from_words(words))
    assert task.body == f"[ ] Pay {field} 📅 {day}"
    (read,) = tasks_in(Document(INBOX, f"- {task.body}".encode()))
    assert list(zip(read.occurrences(), range(9), strict=False)) == list(
        zip(task.occurrences(), range(9), strict=False)
    )


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("%%\n- [ ] a\n%%\n- [ ] b\n<!--\n- [ ] c\n-->", ["b"]),
        ("- [ ] a %% why\n- [ ] b\n%%\n- [ ] %% c %%\n- [ ] d <!-- e --> f", ["a %% why", "d f"]),
        (f"%%\n{'long ' * 3000}\n- [ ] a\n%%\n- [ ] b", ["b"]),
        ("```\n%%time\n```\n- [ ] a\n\n`%%`\n- [ ] b\n\n%% c %%", ["a", "b"]),
        ("- [ ] 5%% off\n- [ ] a\n- [ ] 9%% off", ["5%% off", "a", "9%% off"]),
        ("%%\n- [ ] a\n<!--\n- [ ] b", ["a", "b"]),
        (
            "> - [/] a\n- [ ] Ask (@sam) about [[📅 2027-01-05]]",
            ["a", "Ask (@sam) about 📅 2027-01-05"],
        ),
    ],
    ids=range(7),
)
def test_comments_hide_tasks_and_look_alikes_do_not(text, shown):
    assert [task.text for task in tasks_in(Document(INBOX, text.encode()))] == shown


@pytest.mark.parametrize("words", ["Wait ⌛ 5 min", "Pop stash@{0}", "Tiles (@1200 each)"])
def test_what_only_looks_like_a_field_stays_words(words):
    (task,) = tasks_in(Document(INBOX, f"- [ ] {words} ^k3f9ab".encode()))
    assert (task.text, task.due, task.unreadable) == (words, None, None)


async def test_every_spelling_of_a_day_rings_and_is_listed(lively):
    chat, fields = lively, ("⏳ {}", "🛫 {}", "[due:: {}]", "(@{} 11:00)", "@{{{}}}")
    lines = [f"- [ ] Job{n} {field.format('2027-01-05')}" for n, field in enumerate(fields)]
    chat.write(INBOX, "\n".join([*lines, "%%", "- [ ] Job9 📅 2027-01-05", "%%", ""]))
    await chat.wait_until("2027-01-05T11:01")
    rung = "".join(one.plain for one in chat.messages if one.kind == "reminder")
    briefed = "".join(one.plain for one in chat.messages if one.kind == "briefing")
    for told in (rung + briefed, briefed, await chat.say("/today")):
        assert [n for n in range(10) if f"Job{n}" in told] == [0, 1, 2, 3, 4]
    await chat.wait_until("2027-01-06T07:00")
    assert "Job1" not in await chat.say("/today")  # a start date is no deadline


async def test_an_undated_repeat_is_ticked_once_and_undone(chat):
    before = "- [/] Dust the shelves 🔁 every week\n  - top one too\n- [ ] Other\n"
    chat.write(INBOX, before)
    await chat.say("/tasks")
    listed = chat.last
    assert "☑ Dust the shelves · every week" in await chat.press("Dust")
    assert chat.read(INBOX).splitlines()[2].startswith("- [ ] Dust the shelves 🔁 every week ^")
    assert "Already done" in await chat.press("Dust", on=listed)
    await chat.say("/undo")
    assert chat.read(INBOX) == before


async def test_a_repeat_that_the_plugin_cannot_see_outlives_a_tick_there(chat):
    await chat.say("take the antibiotics every 8 hours")
    assert "🔁" not in chat.read(INBOX)
    assert await chat.wait_until("16:31") == "⏰ Take the antibiotics"
    chat.edit(INBOX, "[ ]", "[x]")
    chat.edit(INBOX, " ^", " ✅ 2027-01-04 ^")
    assert await chat.wait_until("2027-01-05T00:31") == "⏰ Take the antibiotics"
    assert (await chat.press("Done")).endswith("next Tue 5 Jan, 08:30")
    assert chat.entries() == [
        "[ ] Take the antibiotics [repeats:: every 8 hours] ⏰ 2027-01-05 08:30 📅 2027-01-05"
    ]


async def test_tags_stay_whole_and_the_usual_filter_is_not_shown(chat):
    chat.write(INBOX, "- [/] #task Wax the skis #garage\n")
    assert await chat.say("order grout #house/bathroom") == "☐ Order grout · #house/bathroom"
    assert await chat.say("/tasks house") == "Tasks #house\n1. ☐ Order grout · #house/bathroom"
    assert await chat.say("move wax the skis to friday") == "☐ Wax the skis · Fri 8 Jan · #garage"
    assert chat.entries() == [
        "[/] #task Wax the skis #garage 📅 2027-01-08",
        "[ ] Order grout #house/bathroom",
    ]


async def test_the_plugins_settings_are_followed(chat):
    statuses = [{"symbol": ">", "type": "DONE"}, {"symbol": "i", "type": "NON_TASK"}]
    settings = {"globalFilter": "#todo", "taskFormat": "dataview"}
    settings["statusSettings"] = {"customStatuses": statuses}
    chat.write(INBOX, "- [>] #todo Passed on\n- [i] #todo A tip\n")
    await chat.say("/tasks")
    chat.write(".obsidian/plugins/obsidian-tasks-plugin/data.json", json.dumps(settings))
    chat.write("Trip.md", "- [ ] socks\n- [ ] #todo Book the ferry\n")
    assert await chat.say("pay the rent on friday") == "☐ Pay the rent · Fri 8 Jan"
    assert chat.entries()[-1] == "[ ] #todo Pay the rent  [due:: 2027-01-08]"
    assert (await chat.say("/tasks")).startswith("Tasks\n1. ☐ Pay the rent · Fri 8 Jan\n\n1 open")


async def test_boxes_outside_user_are_offered_and_then_count(chat):
    await chat.wait_until("2027-02-01T10:00")
    old = "".join(f"- [ ] Old {n} 📅 2027-01-{n} ^old{n}\n" for n in range(10, 17))
    chat.write(
        "now.md", f"- [ ] Send the floor plan\n- [ ] Vet ⏰ 2027-02-01 15:00\n{old}- [x] a\n"
    )
    chat.write("Templates/Daily.md", "- [ ] Stretch\n")
    assert "9 open checkboxes lie outside user/" in await chat.say("what are my open tasks?")
    assert "9 are open" in await chat.press("Count them")
    counted = chat.last
    assert await chat.restart() == ""
    assert await chat.wait_until("15:01") == "⏰ Vet"
    assert await chat.say("done with the floor plan") == "☑ Send the floor plan"
    assert "outside" not in await chat.say("/tasks")
    await chat.press("Undo", on=counted)
    assert (await chat.say("/tasks")).startswith("Tasks: nothing.\n\n8 open checkboxes")
