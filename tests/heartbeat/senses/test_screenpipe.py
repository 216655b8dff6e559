import datetime as dt
from zoneinfo import ZoneInfo

import pytest

from heartbeat.senses.screenpipe import Screenpipe
from heartbeat.senses.sense import SenseError
from tests.standins.screenpipe import ScreenpipeStandIn

PEOPLE = ["Priya Sharma", "Sam Lee", "Sam Ortiz", "Mark Webb"]


def at(time, day=4):
    return dt.datetime.fromisoformat(f"2027-01-{day:02}T{time}").replace(
        tzinfo=ZoneInfo("Europe/Madrid")
    )


def spans(items):
    return [f"{item.app} {item.start:%H:%M}-{item.end:%H:%M}" for item in items]


def sense(screen, **options):
    return Screenpipe(screen.url, screen.token, lambda: PEOPLE, **options)


@pytest.fixture
async def screen():
    async with ScreenpipeStandIn() as screen:
        yield screen
        assert not screen.broken_rules


async def test_a_switch_or_a_gap_ends_a_stretch(screen):
    screen.worked("Code", "old.py", at("09:00", day=3), 30)
    screen.worked("Code", "a.py - Visual Studio Code", at("09:00"), 10)
    screen.worked("Code", "● b.py - atlas - Visual Studio Code", at("09:14"), 36)
    screen.worked("Spotify", "Spotify", at("09:00"), 60, focused=False)
    screen.worked("Google Chrome", "Budget - Google Chrome - Work", at("09:50"), 10)
    screen.worked("Google Chrome", "Google Chrome", at("10:06"), 4)
    screen.recorded("Input", at("09:20"), app_name="Finder")
    screen.recorded("OCR", at("09:21"), app_name=None, text=None)
    items = (await sense(screen).changes(None, at("12:00"))).items
    assert spans(items) == [
        "Code 09:00-09:50",
        "Google Chrome 09:50-10:00",
        "Google Chrome 10:06-10:10",
    ]
    assert [item.documents for item in items] == [("b.py - atlas", "a.py"), ("Budget",), ()]
    assert [item.is_editor for item in items] == [True, False, False]


@pytest.mark.parametrize(
    ("app", "window", "documents"),
    [
        ("WINWORD.EXE", "Report - Word", ("Report",)),
        ("WINWORD.EXE", "Report - Microsoft Word", ("Report",)),
        ("devenv.exe", "atlas - Microsoft Visual Studio", ("atlas",)),
        ("WINWORD.EXE", "Report - Draft", ("Report - Draft",)),
        ("firefox", "Mozilla Firefox", ()),
    ],
)
async def test_the_programs_name_is_no_part_of_a_document(screen, app, window, documents):
    screen.worked(app, window, at("09:00"), 10)
    [item] = (await sense(screen).changes(None, at("10:00"))).items
    assert item.documents == documents


async def test_a_stretch_grows_across_calls_under_one_key(screen):
    screen.worked("iTerm2", "vim", at("09:00"), 20, "Priya")
    screen.worked("iTerm2", "make", at("09:20"), 70)
    first = await sense(screen).changes(None, at("09:30"))
    second = await sense(screen).changes(first.cursor, at("11:00"))
    assert spans(second.items) == ["iTerm2 09:00-10:30"]
    assert second.items[0].key == first.items[0].key
    assert second.items[0].people == ("Priya Sharma",)
    assert not (await sense(screen).changes(second.cursor, at("11:30"))).items


async def test_people_are_found_and_text_is_kept_only_on_request(screen):
    screen.worked("Zoom", "Call", at("09:00"), 10, "mark this for Sam, " + "salary " * 99)
    screen.heard("ask sam ortiz and Priya's team", at("09:05"))
    changes = await sense(screen).changes(None, at("09:11"))
    assert changes.items[0].people == ("Priya Sharma", "Sam Ortiz")
    assert "salary" not in repr(changes)
    kept = await sense(screen, keep_text=True).changes(None, at("09:11"))
    assert kept.items[0].text.startswith("mark this")
    assert len(kept.items[0].text) <= 300


@pytest.mark.parametrize(
    ("app", "window"),
    [
        ("SIGNAL", "Secret"),
        ("Firefox", "Secret - MyBank"),
        ("Firefox", "Secret — Private Browsing"),
    ],
)
async def test_what_is_excluded_leaves_no_trace(screen, app, window):
    screen.worked("Firefox", "News", at("09:00"), 10)
    screen.worked(app, window, at("09:11"), 10, "Secret of Priya")
    screen.heard("Secret of Mark", at("09:12"))
    discreet = sense(screen, excluded=["Signal", "mybank", ""], keep_text=True)
    changes = await discreet.changes(None, at("09:20"))
    assert spans(changes.items) == ["Firefox 09:00-09:11"]
    assert not any(word in repr(changes) for word in ("Secret", "SIGNAL", "Priya", "Mark"))


async def test_a_dense_hour_is_read_whole_and_a_failure_keeps_what_came_before(screen):
    screen.worked("Code", "a.py", at("09:00"), 50, seconds_apart=1)
    screen.answers_left = 20
    first = await sense(screen).changes(None, at("12:00"))
    assert "500" in first.problem
    screen.answers_left = None
    second = await sense(screen).changes(first.cursor, at("12:00"))
    stored = {item.key: item for item in (*first.items, *second.items)}
    assert spans(stored.values()) == ["Code 09:00-09:50"]


async def test_pages_that_come_short_or_empty_lose_nothing(screen):
    screen.worked("Mail", "Inbox", at("09:00"), 5)
    screen.worked("Code", "a.py", at("09:05"), 5)
    screen.heard("Priya will do it", at("09:07"))
    screen.worked("screenpipe", "Timeline", at("09:11"), 5, seconds_apart=0.5)
    items = (await sense(screen).changes(None, at("12:00"))).items
    assert spans(items) == ["Mail 09:00-09:05", "Code 09:05-09:10"]
    assert items[1].people == ("Priya Sharma",)


async def test_after_long_downtime_it_looks_back_a_week(screen):
    cursor = (await sense(screen).changes(None, at("12:00"))).cursor
    screen.worked("Mail", "Inbox", at("09:00", day=12), 10)
    screen.worked("Code", "a.py", at("09:00", day=14), 10)
    changes = await sense(screen).changes(cursor, at("12:00", day=20))
    assert spans(changes.items) == ["Code 09:00-09:10"]


@pytest.mark.parametrize("token", [None, "wrong-token", "wrong\ntoken"])
async def test_a_refusal_names_the_setting_and_not_the_token(screen, token):
    with pytest.raises(SenseError, match="SCREENPIPE_TOKEN") as raised:
        await Screenpipe(screen.url, token, list).changes(None, at("12:00"))
    assert "wrong" not in str(raised.value)


async def test_one_that_hangs_is_given_up_on(screen, monkeypatch):
    monkeypatch.setattr("heartbeat.senses.screenpipe._SECONDS_A_CALL", 0.1)
    screen.hangs = True
    with pytest.raises(SenseError, match="too long"):
        await sense(screen).changes(None, at("12:00"))
