"""What is used rises, and what is not sinks."""

import datetime as dt
import re

import pytest

from memory.cycles.usage import read_usage
from tests.standins.openai import says

PRIYA = "agent_brain/people/user.priya.md"
ASK = "who is Priya?"


def level(chat, path=PRIYA):
    return read_usage(chat.bot.vault).levels.get(path, 0)


def places(chat):
    files = ("agent_brain/people/index.md", "agent_brain/index.md", "AGENTS.md")
    text = b"".join(chat.notes().get(file, b"") for file in files).decode()
    return re.findall(r"Priya\]\].* \^(top|up|where|hot)-", text)


async def test_a_note_climbs_a_level_a_day_and_a_holiday_cools_nothing(chat, day_of):
    await day_of(4, "Priya is allergic to shellfish")
    note, seen = chat.read(PRIYA), []
    for day in range(5, 10):
        await day_of(day, ASK, ASK, "/daily", ASK, "/daily")
        seen.append((level(chat), places(chat)))
    assert seen == [
        (0, []),
        (1, ["top"]),
        (2, ["top", "up"]),
        (3, ["top", "up", "where"]),
        (4, ["top", "up", "hot"]),
    ]
    assert "Priya is allergic to shellfish · Read before meeting" in chat.read("AGENTS.md")
    assert read_usage(chat.bot.vault).rows[PRIYA].uses == 15
    assert chat.read(PRIYA) == note

    sinking = []
    for day in range(24, 30):
        await day_of(day, f"Priya has {day} goats", "/daily")  # editing is not consulting
        sinking.append(level(chat))
    assert sinking == [4, 4, 3, 3, 3, 2]


@pytest.mark.parametrize("name", ["Cake (best) [v2]", "Q #2|x", "50% café"])
async def test_an_odd_file_name_is_listed_once_and_counted(chat, talked, name):
    path = f"agent_brain/concepts/{name}.md"
    chat.write(path, "It takes four eggs.\n")
    for day in talked(3):
        await chat.bot.uses.count([path], day)
    await chat.say("/daily")
    chat.edit("agent_brain/usage.md", "Counted through", "Oops")
    await chat.say("/daily")
    assert len(chat.entries("agent_brain/concepts/index.md")) == 2
    assert (level(chat, path), read_usage(chat.bot.vault).rows[path].uses) == (2, 3)
    assert await chat.say("/dream lint") == "I checked, and have nothing to propose."


async def test_a_notes_own_counts_are_its_starting_values(chat):
    path, text = (
        "agent_brain/concepts/kilns.md",
        "---\nlast_accessed: 2026-12-01\naccess_count: 7\n---\n",
    )
    chat.write(path, f"{text}# Kilns\n\nThe kiln fires at 1240 degrees.\n")
    await chat.say("what does the kiln fire at?")
    await chat.say("/daily")
    row = read_usage(chat.bot.vault).rows[path]
    assert (row.uses, row.last_used, row.level) == (8, dt.date(2027, 1, 4), 0)
    assert chat.read(path).startswith(text)


@pytest.mark.parametrize(("own_lines", "shown"), [(2, 7), (47, 2), (90, 0)])
async def test_agents_md_keeps_the_owners_lines_and_its_budget(chat, talked, own_lines, shown):
    own = "\n## Mine\n\n" + "".join(f"- Point {n}\n" for n in range(own_lines))
    text = (
        chat.read("AGENTS.md").replace("## Right now\n", "## Right now\n\n- Moving house\n") + own
    )
    chat.write("AGENTS.md", text.replace("\n", "\r\n"))
    paths = [f"agent_brain/concepts/n{n}.md" for n in range(9)]
    for path in paths:
        chat.write(path, "A fact.\n")
    for day in talked(6):
        await chat.bot.uses.count(paths, day)
    await chat.say("/daily")
    kept = (chat.vault / "AGENTS.md").read_bytes().decode()
    lines = kept.split("\r\n")[:-1]
    assert [line for line in text.splitlines() if line and line not in lines] == []
    assert len(lines) <= max(100, text.count("\n"))
    assert kept.count("^hot-") == shown
    assert sorted(level(chat, path) for path in paths) == [3, 3, *[4] * 7]
    assert "<!--" not in kept


@pytest.mark.parametrize("favoured", ["a", "b"])
@pytest.mark.parametrize("by", ["use", "links"])
async def test_levels_and_links_break_a_tie_in_search(chat, talked, favoured, by):
    for folder in "ab":
        chat.write(f"agent_brain/{folder}/kilns.md", "# Kilns\n\n- The kiln fires at 1240\n")
    path = f"agent_brain/{favoured}/kilns.md"
    for day in talked(2):
        await chat.bot.uses.count([path] * (by == "use"), day)
    chat.write("user/notes/x.md", f"See [[{path}|it]].\n" * (by == "links"))
    await chat.say("/daily")
    first, *_ = await chat.bot.search.find("fires at 1240", chat.bot.now.date(), 5)
    assert first.path == path


async def test_a_model_sees_the_notes_in_use_first(chat, model, talked):
    for number in range(80):
        chat.write(
            f"agent_brain/people/user.aaron-{chr(97 + number % 26) * (1 + number // 26)}.md", "#\n"
        )
    chat.write(PRIYA, "# Priya\n\n- 2026-12-01 Priya is allergic to shellfish\n")
    for day in talked(5):
        await chat.bot.uses.count([PRIYA], day)
    await chat.say("/daily")
    model.will(says("note", "the kiln cracked"))
    await chat.say("the kiln cracked")
    request = model.requests[-1].texts[-1]
    assert '"people":["Priya",' in request
    assert '"often_needed":["Priya: Priya is allergic to shellfish"]' in request
