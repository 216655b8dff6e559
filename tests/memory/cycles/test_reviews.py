"""The weekly and the monthly pass."""

import pytest
from PIL import Image

from heartbeat.hours import read_hours

WEEK = "user/journal/weekly/weekly.journal.2027.01.10.md"
KILNS, PUT_AWAY = "agent_brain/concepts/kilns.md", "agent_brain/archive/concepts/kilns.md"
OLD = "---\ncreated: 2026-06-01\n---\n"
SOUL = "agent_brain/identity/SOUL.md"


@pytest.fixture
def reviewed(chat):
    chat.edit("HEARTBEAT.md", "Weekly review: off", "Weekly review: Sunday 18:00")
    return chat


def reviews(chat):
    return [(f"{one.at:%d %H:%M}", one.plain) for one in chat.messages if one.file]


async def test_the_week_comes_on_sunday_with_a_chart_and_is_kept(reviewed, day_of):
    chat = reviewed
    await day_of(
        4, "todo: book the MOT", "waiting on Sam for the quote", "going with oak for the floor"
    )
    await day_of(5, "booked the MOT")
    chat.write(
        "user/plans.md", "- [ ] Tax form 📅 2027-01-06 ^a1\n- [ ] Passport 📅 2027-01-14 ^a2\n"
    )
    await chat.wait_until("2027-01-10T19:00")
    assert reviews(chat) == [
        (
            "10 18:00",
            "Week to Sun 10 Jan\n"
            "Done (1)\n☑ Book the MOT\n\n"
            "Slipping\n☐ Tax form · Wed 6 Jan (4 days late)\n\n"
            "Waiting\n☐ Waiting on Sam for the quote\n\n"
            "Decided\n⚖ Going with oak for the floor\n\n"
            "Next week's focus\n☐ Passport · Thu 14 Jan",
        )
    ]
    with Image.open(chat.last.file) as chart:
        assert (28, 109, 208) in {colour for _, colour in chart.convert("RGB").getcolors()}
    kept = chat.read(WEEK)
    assert all(words in kept for words in ("MOT", "Tax form", "quote", "oak", "Passport", ".png"))
    assert (await chat.say("what did I decide about the floor?")).count("oak") == 1

    await chat.say("sent the tax form")
    await chat.say("/weekly")
    assert set(kept.splitlines()) < set(chat.read(WEEK).splitlines())
    await chat.wait_until("2027-01-25T09:00")
    assert reviews(chat) == []


@pytest.mark.parametrize(
    ("old", "new", "comes"),
    [
        ("22:00-08:00", "17:00-09:00", ["11 09:30"]),
        ("Nudges a day: 3", "Nudges a day: 0", []),
        ("Sunday 18:00", "Friday 4pm", ["08 16:00"]),
        ("Sunday 18:00", "off", []),
    ],
)
async def test_a_review_keeps_to_the_owners_hours_and_budget(reviewed, old, new, comes):
    reviewed.edit("HEARTBEAT.md", old, new)
    await reviewed.say("going with oak for the floor")
    await reviewed.wait_until("2027-01-11T09:30")
    assert [at for at, _ in reviews(reviewed)] == comes
    assert list(reviewed.vault.glob("user/journal/weekly/*.md"))


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("send me the weekly review on friday at 4", "Weekly review: 16:00 Fri"),
        ("no more weekly reviews", "Weekly review: off"),
        ("weekly review with Sam friday at 4", "Weekly review: Sunday 18:00"),
    ],
)
async def test_its_time_can_be_set_in_words(reviewed, words, line):
    await reviewed.say(words)
    assert line in reviewed.entries("HEARTBEAT.md")
    assert read_hours(reviewed.bot.vault).unreadable == ()


async def test_resting_ideas_and_unused_notes_come_up_once(chat, talked, day_of):
    talked(16)
    chat.write(KILNS, f"{OLD}# Kilns\n")
    chat.write("agent_brain/ideas/scratchpad.md", "# Ideas\n\n- 2026-12-01 A tool shed ^a1\n")
    idea = "---\nstatus: seed\ncreated: 2027-01-01\n---\n# Zine\n\n- 2026-12-02 A zine ^a2\n"
    chat.write("agent_brain/ideas/idea.zine.md", idea)
    assert (await chat.say("/weekly")).endswith(
        "Ideas to advance or drop\n💡 A zine\n💡 A tool shed\n\n"
        "Unused lately, and soon archived (still searchable)\nKilns"
    )
    review = chat.last
    assert await chat.press("Advance: A tool shed", on=review) == "💡 A tool shed · developing"
    assert await chat.press("Drop: A zine", on=review) == "🗄 Archived: Zine"
    assert "A zine" in chat.read("agent_brain/archive/ideas/idea.zine.md")
    await day_of(5, "/weekly")
    assert "Kilns" not in chat.last.text


async def test_a_personal_pattern_is_told_and_stored(chat, talked):
    days, sleep = talked(12), []
    for number, day in enumerate(days):
        if number % 4 == 0:
            chat.write(f"logs/{day}.md", "- 22:30 me: worked late until 11pm\n")
        hours = 5 if number % 4 == 1 else 7.5
        sleep.append(f"- {day} 07:00 sleep: {hours} h · slept {hours}h ^s{number}\n")
    chat.write("user/metrics/sleep.md", "".join(sleep))
    assert "has followed a late meeting or late work 3 times out of 3" in await chat.say("/weekly")
    assert "^s1" in chat.read("agent_brain/concepts/personal-patterns.md")


async def test_three_concepts_with_a_pattern_get_one_general_one(chat):
    concepts = {
        "small-prs": "Small pull requests get feedback sooner, so mistakes are cheap.",
        "weekly-demos": "A demo each week brings feedback from users before we build too much.",
        "early-drafts": "Sharing a rough draft gets feedback while changes are still cheap.",
        "sourdough": "Feed the starter twice a day in winter.",
    }
    for name, text in concepts.items():
        chat.write(f"agent_brain/concepts/{name}.md", f"# {name}\n\n{text}\n")
    await chat.say("/weekly")
    await chat.say("/monthly")
    (general,) = chat.vault.glob("agent_brain/concepts/*general*")
    assert [name for name in concepts if f"[[{name}|" in general.read_text()] == list(concepts)[:3]


async def test_an_abandoned_note_is_archived_found_and_revived_by_use(chat, talked):
    talked(30)
    text = f"{OLD}# Kilns\n\nThe kiln fires at 1240 degrees. [Me](../identity/USER.md)\n"
    chat.write(KILNS, text)
    links = "[[kilns]], [[agent_brain/concepts/kilns#Kilns|it]], [it](kilns.md)\n"
    chat.write("agent_brain/concepts/clay.md", links)
    staying = {
        "agent_brain/concepts/glaze.md": "---\naccess_count: 5\nlast_accessed: 2026-01-01\n---\n",
        "agent_brain/concepts/wheel.md": f"{OLD}- 2026-12-20 It wobbles\n",
        "agent_brain/projects/proj.2026.shed.md": f"{OLD}- Deadline: 2027-06-01\n",
        "agent_brain/skills/firing.md": OLD,
        "agent_brain/identity/VOICE.md": OLD,
        "user/notes/pots.md": OLD,
    }
    for path, content in staying.items():
        chat.write(path, content)
    assert "Archived, and still searchable: Kilns." in await chat.say("/monthly")
    assert {path: chat.read(path) for path in staying} == staying
    assert "created: 2026-06-01\narchived: 2027-01-04\n---" in chat.read(PUT_AWAY)
    assert chat.entries("agent_brain/archive/index.md") == [f"[[{PUT_AWAY[:-3]}|Kilns]]"]
    assert chat.read("agent_brain/concepts/clay.md") == (
        f"[[kilns]], [[{PUT_AWAY[:-3]}#Kilns|it]], [it](../archive/concepts/kilns.md)\n"
    )
    assert await chat.say("/dream lint") == "I checked, and have nothing to propose."

    assert "1240" in await chat.say("what does the kiln fire at?")
    answer = chat.last
    await chat.wait_until("2027-01-05T07:00")
    assert (chat.read(KILNS), chat.read("agent_brain/concepts/clay.md")) == (text, links)
    assert chat.entries("agent_brain/archive/index.md") == []
    assert "1240" in await chat.press("Open Kilns", on=answer)


async def test_a_month_of_silence_abandons_nothing(chat, talked):
    talked(29)
    chat.write(KILNS, f"{OLD}# Kilns\n")
    await chat.restart(at="2027-06-01T09:00")
    await chat.say("/monthly")
    assert KILNS in chat.notes()


async def test_a_sure_rule_is_proposed_as_a_trait_and_an_unused_one_for_retirement(chat):
    rules = (
        "- Never use emoji · Scope: replies · Confidence: high · Count: 10 ^r1\n"
        "- Put books on the reading list · Scope: filing · Confidence: medium · Count: 1 ^r2\n"
        "- Put anything about Lisbon on the travel list ^r3\n"
    )
    chat.write(SOUL, f"# Character\n\nBe brief.\n\n## Rules\n\n{rules}")
    await chat.say("/daily")
    for month, day in ((month, day) for month in (2, 3, 4) for day in range(1, 21)):
        chat.write(f"logs/2027-0{month}-{day:02}.md", "Walked the dog.\n")
    chat.clock.instant = chat.clock.instant.replace(month=4, day=21)
    assert "Travel" in await chat.say("Lisbon has good custard tarts")
    await chat.say("/monthly")
    assert "Add: Never use emoji" in await chat.say("/proposals")
    assert "Before: Put books on the reading list" in await chat.press("Accept")
    await chat.press("Accept")
    assert "Be brief.\n\n- Never use emoji ^" in chat.read(SOUL)
    assert ["books" in chat.read(SOUL), "Lisbon" in chat.read(SOUL)] == [False, True]
    await chat.say("/monthly")
    assert await chat.say("/proposals") == "No proposals are waiting."


async def test_the_month_has_a_journal_entry_and_old_single_observations_go(chat):
    await chat.say("lesson: small PRs get reviewed faster")
    await chat.restart(at="2027-02-01T09:00")
    await chat.restart(at="2027-02-10T09:00")
    await chat.say("lesson: stretch before climbing")
    assert "Small PRs" in chat.read("user/journal/monthly/monthly.journal.2027.01.md")
    await chat.say("/reflect")
    assert "Cleared 1 old observation." in await chat.say("/monthly")
    assert [line[:7] for line in chat.entries("agent_brain/observations.md")] == ["Stretch"]
    assert "Small PRs" in chat.read("agent_brain/concepts/lessons.md")
