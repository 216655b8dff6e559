import datetime as dt

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from memory.search.passages import Hit
from mind.times.periods import take_period
from tests.effort import examples


async def test_a_hit_is_a_line_as_a_reader_sees_it(keywords):
    keywords.write(
        "agent_brain/archive/user.sam.md",
        *("---", "type: oboe", "---", "# Sam", ""),
        r"- 2027-01-04 Plays the **oboe** with [[user.priya|Priya]] \<3 ^k3f9ab",
    )
    keywords.write("logs/archive/2026-12/2026-12-01.md", "- 09:14 Ana (forwarded): a tuba: mine")
    assert await keywords.hits("oboes") == [
        Hit(
            "agent_brain/archive/user.sam.md",
            6,
            6,
            "Plays the oboe with Priya <3",
            dt.date(2027, 1, 4),
            "Sam",
        )
    ]
    [said] = await keywords.hits("tuba")
    assert (said.text, said.speaker) == ("a tuba: mine", "Ana (forwarded)")
    assert said.date == dt.date(2026, 12, 1)
    assert await keywords.find("k3f9ab") == await keywords.find("type") == []


async def test_the_bots_manuals_and_replies_are_left_out(keywords):
    for path in ("AGENTS.md", "CLAUDE.md", "HEARTBEAT.md", ".obsidian/a.md"):
        keywords.write(path, "- walrus")
    keywords.write("logs/2027-03-01.md", "- 09:00 bot: walrus")
    assert await keywords.find("walrus") == []


async def test_meaning_finds_what_shares_no_word(shelf):
    shelf.write("user/a.md", "- Oat milk", "- The puppy needs his injections", "- Tax return")
    assert (await shelf.find("dog vaccination"))[0] == "The puppy needs his injections"


@pytest.mark.parametrize(
    ("query", "line"),
    [
        ("cafe zurich", "Café in Zürich"),
        ("RÉSUMÉ", "my resume"),
        ("東京", "来週東京に行く"),
        ("猫", "我的猫很胖"),
        ("护照在哪里？", "护照放在抽屉"),
        ("かぎ", "かぎはげんかん"),
        ("여권", "여권은 서랍에"),
        ("ключ", "Ключ под ковриком"),
        ("किताब", "मेरी किताब"),
        ("who bought it", "Buy a kite"),
        ("Chris's", "Ask Chris"),
        ("AD-559201", "Policy AD-559201"),
        ("the who", "Tickets for The Who"),
        ('kite* AND (NEAR "', "Buy a kite"),
    ],
)
async def test_any_script_accent_or_punctuation(keywords, query, line):
    keywords.write("user/a.md", f"- {line} ^a", "- 京都と東北 ^b", "- Something else ^c")
    assert await keywords.find(query) == [line]


@settings(max_examples=examples(25), suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text() | st.text('"*^:-(){}\0\ud83d a1東'))
async def test_no_text_breaks_a_query_or_a_note(shelf, caplog, text):
    caplog.set_level("INFO", "memory.search")
    (shelf.root / "a.md").write_bytes(f"- a {text}".encode(errors="replace"))
    await shelf.find(text)
    await shelf.evidence(text)
    assert not caplog.records


async def test_a_phrase_in_quotes_is_exact(shelf):
    shelf.write(
        "user/a.md", "- The blue pot", "- The pot is blue", "- Two blue pots", "- Blue, pot!"
    )
    assert sorted(await shelf.find("“blue pot”")) == ["Blue, pot!", "The blue pot"]
    assert await shelf.find('"green pot"') == []


async def test_a_long_line_is_found_by_its_piece_and_once(keywords):
    filler = "Nothing much happened on the way. " * 200
    keywords.write("user/a.md", f"{filler}We saw a heron. {filler}The heron left. {'x' * 5000}")
    [hit] = await keywords.hits("heron")
    assert "heron" in hit.text
    assert (hit.start, hit.end, len(hit.text) <= 600) == (1, 1, True)


async def test_an_entry_stands_for_its_message_and_its_pointer(chat):
    await chat.say("going with postgres for atlas, we need concurrent writes")
    hits = await chat.bot.search.find("postgres", chat.bot.now.date(), 10)
    paths = [hit.path for hit in hits if "postgres" in hit.text.lower()]
    assert paths == ["agent_brain/decisions/2027-01.md"]


async def test_the_days_asked_about_lead(keywords):
    days = {"yesterday": "2027-03-09", "last week": "2027-03-02", "in May": "2026-05-20"}
    keywords.write("user/a.md", *(f"- {day} Swam" for day in days.values()))
    for words, day in days.items():
        assert str((await keywords.hits(f"swim {words}"))[0].date) == day


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("yesterday", "2027-03-09", "2027-03-09"),
        ("last week", "2027-03-01", "2027-03-07"),
        ("this week", "2027-03-08", "2027-03-14"),
        ("last month", "2027-02-01", "2027-02-28"),
        ("in the last 3 days", "2027-03-07", "2027-03-10"),
        ("two weeks ago", "2027-02-22", "2027-02-28"),
        ("on Friday", "2027-03-05", "2027-03-05"),
        ("last Wednesday", "2027-03-03", "2027-03-03"),
        ("last weekend", "2027-03-06", "2027-03-07"),
        ("in March", "2027-03-01", "2027-03-31"),
        ("last March", "2026-03-01", "2026-03-31"),
        ("in April", "2026-04-01", "2026-04-30"),
        ("on 3 May 2023", "2023-05-03", "2023-05-03"),
        ("on May 3rd, 2023", "2023-05-03", "2023-05-03"),
        ("on 29 February", "2024-02-29", "2024-02-29"),
        ("2023-05-03", "2023-05-03", "2023-05-03"),
        ("in 2025", "2025-01-01", "2025-12-31"),
        ("last summer", "2026-06-01", "2026-08-31"),
        ("since January", "2027-01-01", "2027-03-10"),
        ("the week before 10 May 2023", "2023-05-03", "2023-05-09"),
        ("between 3 May and 9 May 2023", "2023-05-03", "2023-05-09"),
        ("between January and February", "2027-01-01", "2027-02-28"),
    ],
)
def test_periods_lie_in_the_past(words, first, last):
    period, rest = take_period(f"swam {words}", dt.date(2027, 3, 10))
    assert (str(period.first), str(period.last)) == (first, last)
    assert rest.split()[0] == "swam"


@pytest.mark.parametrize(
    "text", ["may I", "I lent it to June", "31 February", "code 2023", "in May's car"]
)
def test_what_is_no_period(text):
    assert take_period(text, dt.date(2027, 3, 10)) == (None, text)
