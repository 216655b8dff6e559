"""Personal patterns: what counts as one, how it is kept, and when it is spoken of."""

import datetime as dt
import random
from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest

from handlers.wording.patterns import rhythm_words
from heartbeat.clock import DAY
from heartbeat.nudges.trends import causes_at_hand, days_doing
from heartbeat.patterns.mentions import told_in
from heartbeat.patterns.statistics import find_patterns
from heartbeat.situation import Situation, look
from memory.cycles.patterns import Cause, Effect, Pattern, Trace, keep_patterns, patterns_in
from memory.owner import Owner
from memory.state.sensed import Event, Measurement
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from tests.standins.files import calendar, meeting

TODAY = dt.date(2027, 3, 1)  # a Monday
LATE = (3, 11, 16, 26)  # days ago, each on another weekday
SHORT_AFTER_LATE = "short-sleep-after-late-work"


def ago(days, time="00:00"):
    return dt.datetime.combine(TODAY - days * DAY, dt.time.fromisoformat(time), dt.UTC)


class Life:
    """Logs in a plain folder, a calendar and a sleep tracker."""

    def __init__(self, root):
        self.root, self.events, self.measurements = root, [], []
        (root / "logs").mkdir(parents=True)

    def say(self, days, text, time="09:00", speaker="me"):
        with (self.root / f"logs/{ago(days).date()}.md").open("a", encoding="utf-8") as log:
            log.write(f"- {time} {speaker}: {text}\n")

    def meet(self, days, title="US sync", time="21:00"):
        start = ago(days, time)
        self.events.append(Event(key=str(start), title=title, start=start, end=start + DAY / 24))

    def sleep(self, days, hours):
        span = {"key": str(days), "start": ago(days), "end": ago(days - 1)}
        self.measurements.append(Measurement(name="sleep", value=hours, unit="h", **span))

    def track(self, usual, after, unusual):
        for days in range(30):
            self.sleep(days, unusual if days + 1 in after else usual + days % 3 / 10)

    def situation(self, time="18:00"):
        owner, now = Owner(ZoneInfo("UTC"), "en"), ago(0, time).replace(tzinfo=None)
        return Situation(Vault(self.root), owner, now, self.events, (), (), self.measurements)

    def found(self):
        return [f"{one.key} {one.times}/{one.out_of}" for one in find_patterns(self.situation())]


@pytest.fixture
def life(tmp_path):
    return Life(tmp_path)


@pytest.mark.parametrize(
    ("time", "text", "told"),
    [
        ("22:15", "late meeting with the US team until 10pm", "LATE_WORK 0"),
        ("22:15", "meeting with Dr. Lee until 10pm", "LATE_WORK 0"),
        ("08:00", "call ran till 11pm", "LATE_WORK -1"),
        ("00:30", "still working until 1am", "LATE_WORK -1"),
        ("19:00", "worked until midnight on Friday", "LATE_WORK -3"),
        ("08:00", "slept badly after the late meeting", "LATE_WORK -1, SHORT_SLEEP 0"),
        ("08:00", "tired after last night's late call", "LATE_WORK -1, TIRED 0"),
        ("18:00", "back to back meetings all day, so stressed", "PACKED_DAY 0, STRESSED 0"),
        ("09:00", "had a couple of beers with Sam", "ALCOHOL -1"),
        ("19:00", "had an espresso at 5pm", "LATE_COFFEE 0"),
        ("19:00", "Sam and I went for a run", "EXERCISE 0"),
        ("19:00", "flew to Berlin", "TRAVEL 0"),
        ("08:00", "didn't sleep well last night", "SHORT_SLEEP 0"),
        ("23:30", "can't sleep", "SHORT_SLEEP 1"),
        ("08:00", "the baby was quiet, slept like a log", "GOOD_SLEEP 0"),
        ("08:00", "I was exhausted yesterday", "TIRED -1"),
        ("08:00", "stressed about tomorrow", "STRESSED 0"),
    ],
)
def test_a_message_tells_what_happened_and_on_which_day(time, text, told):
    found = told_in(text, ago(0, time))
    assert ", ".join(f"{what.name} {(day - TODAY).days}" for what, day in found) == told


@pytest.mark.parametrize(
    "text",
    [
        *("no late meeting today", "didn't go to the gym today", "had no wine", "not so tired"),
        *("Sam flew to Berlin", "my wife had a late meeting", "the baby slept badly"),
        *("Priya's call ran till 11pm", "Sam felt exhausted", "she couldn't sleep"),
        *("late meeting tomorrow", "the late meeting was cancelled", "buy 6 beers"),
        *("did I sleep badly?", "late for the meeting", "meeting until 11am", "ran out of milk"),
        *("I think Sam slept badly", "Sam working late tonight", "call the bank at 8pm"),
        *("coffee at 9am", "call with mum until 10pm", "I always work until midnight"),
    ],
)
def test_what_is_denied_planned_or_anothers_tells_nothing(text):
    assert told_in(text, ago(0, "19:00")) == ()


@pytest.mark.parametrize(
    ("title", "late", "usual", "short", "hours", "found"),
    [
        ("US sync", LATE, 7.5, LATE, 6, [f"{SHORT_AFTER_LATE} 4/4"]),
        ("US sync", (*LATE, 20), 7.5, (*LATE, 8), 6, [f"{SHORT_AFTER_LATE} 4/5"]),
        ("US sync", LATE, 5.5, LATE, 4, [f"{SHORT_AFTER_LATE} 4/4"]),
        ("US sync", (6, 13, 20, 27), 7.5, (6, 13, 20, 27), 6, [f"{SHORT_AFTER_LATE} 4/4"]),
        ("US sync", (), 7.5, (1, 8, 15, 22, 29), 6, ["short-sleep-after-sunday 5/5"]),
        ("Drinks with Sam", LATE, 7.5, LATE, 6, ["short-sleep-after-alcohol 4/4"]),
        ("Gym", LATE, 7, LATE, 8.5, ["good-sleep-after-exercise 4/4"]),
        ("Cinema", LATE, 7.5, LATE, 6, []),
        ("US sync", LATE, 5, LATE, 5, []),  # always little
        ("US sync", LATE[:2], 7.5, LATE[:2], 5, []),  # only twice
        ("US sync", (*LATE, 6, 8, 21, 28), 7.5, LATE, 5, []),  # not most of the time
    ],
)
def test_the_calendar_against_a_sleep_tracker(life, title, late, usual, short, hours, found):
    for days in late:
        life.meet(days, title)
    life.track(usual, short, hours)
    assert life.found() == found


@pytest.mark.parametrize(
    ("speaker", "other_nights", "found"),
    [
        ("me", (), [f"{SHORT_AFTER_LATE} 4/4"]),
        ("me", (5, 7, 13, 19, 22), []),
        ("Sam (forwarded)", (), []),
        ("bot", (), []),
    ],
)
def test_sleep_that_is_mentioned_only_when_bad(life, speaker, other_nights, found):
    for days in LATE:
        life.meet(days)
        life.say(days - 1, "slept badly", speaker=speaker)
    for days in other_nights:
        life.say(days, "slept badly")
    assert life.found() == found


def test_a_mood_follows_a_packed_day_on_the_day_or_the_next(life):
    for days in LATE:
        for hour in range(10, 15):
            life.meet(days, time=f"{hour}:00")
        life.say(days - days % 2, "feeling overwhelmed")
    assert life.found() == ["stressed-after-packed-day 4/4"]


def test_tasks_count_whether_open_or_done_but_not_cancelled(life):
    (life.root / "user").mkdir()
    lines = (
        f"- [{status}] Call with Tokyo ⏰ {ago(days).date()} 21:00 ^t{days}\n"
        for status, days in zip("x x-", LATE, strict=True)
    )
    (life.root / layout.INBOX).write_text("".join(lines), encoding="utf-8")
    life.track(7.5, LATE[:3], 5)
    (rhythm,) = find_patterns(life.situation())
    assert [cause.target for cause, _ in rhythm.evidence] == [
        f"user/inbox#^t{days}" for days in (16, 11, 3)
    ]


def test_a_habit_is_denied_only_in_its_own_clause(life):
    life.say(3, "skipped lunch but ran 5k")
    life.say(2, "had lunch but skipped my run")
    life.say(1, "no rain. Ran 5.2km")
    assert days_doing(life.situation(), "run") == [TODAY - 3 * DAY, TODAY - DAY]


def random_life(root, seed):
    """Sixty days in which nothing depends on anything."""
    life, dice = Life(root), random.Random(seed)
    texts = ("had 2 beers", "went for a run", "flew to Rome", "espresso at 5pm", "meetings all day")
    moods = ("so tired", "stressed", "feeling low", "headache")
    rates = {text: dice.uniform(0, 0.3) for text in (*texts, *moods, "milk")}
    chatty, tracked, late = dice.uniform(0.3, 1), dice.choice((0, 0.4, 1)), dice.uniform(0, 0.3)
    for days in range(60):
        hours, is_chatting = dice.gauss(7, 0.8), dice.random() < chatty
        if dice.random() < late:
            life.meet(days)
        if dice.random() < tracked:
            life.sleep(days, hours)
        elif is_chatting and hours < 6:
            life.say(days, "slept badly")
        if is_chatting:
            said = (text for text, rate in rates.items() if dice.random() < rate)
            life.say(days, ". ".join(["hello", *said]), "17:30")
    return life


def test_random_days_seldom_make_a_pattern(tmp_path):
    assert sum(bool(random_life(tmp_path / str(n), n).found()) for n in range(40)) <= 2


def rhythm_of(*days, cause=Cause.LATE_WORK, effect=Effect.SHORT_SLEEP):
    pairs = (
        (Trace(day := ago(one).date(), str(day)), Trace(day + DAY, f"user/metrics/sleep#^s{one}"))
        for one in sorted(days, reverse=True)
    )
    return Pattern(cause, effect, len(days), len(days) + 1, tuple(pairs))


def keep(life, *found):
    vault = Editor(Vault(life.root))
    new = keep_patterns(vault, found, TODAY)
    for note in vault.documents([layout.PERSONAL_PATTERNS]):
        (life.root / layout.CONCEPTS).mkdir(parents=True, exist_ok=True)
        (life.root / layout.PERSONAL_PATTERNS).write_bytes(note.content)
    return new


def test_a_line_is_written_once_updated_in_place_and_marked_when_it_fails(life):
    note, first, later = (
        life.root / layout.PERSONAL_PATTERNS,
        rhythm_of(11, 16, 26),
        rhythm_of(*LATE),
    )
    assert keep(life) == []
    assert not note.exists()
    assert keep(life, first) == [first]
    note.write_bytes(written := note.read_bytes() + b"- Mine\n")
    assert (keep(life, first), note.read_bytes()) == ([], written)
    assert (keep(life, later), patterns_in(Vault(life.root))) == ([], [later])
    keep(life)
    keep(life)
    assert patterns_in(Vault(life.root)) == []
    assert note.read_text("utf-8").count("4 of 5 times") == 1
    assert note.read_text("utf-8").endswith(
        f"]] · No longer borne out as of 2027-03-01 ^{SHORT_AFTER_LATE}\n- Mine\n"
    )
    keep(life, later)
    assert patterns_in(Vault(life.root)) == [later]


@pytest.mark.parametrize("header", ["noticed: []", "noticed:\n  - other"])
def test_a_deleted_line_comes_back_only_with_evidence_from_the_past_week(life, header):
    note = life.root / layout.PERSONAL_PATTERNS
    note.parent.mkdir(parents=True)
    note.write_text(f"---\n{header}\n---\n\n# Personal patterns\n")
    assert keep(life, rhythm_of(11, 16, 26))
    note.write_text(note.read_text("utf-8").partition("- 2027")[0])
    assert keep(life, rhythm_of(11, 16, 26)) == []
    assert keep(life, rhythm_of(*LATE)) == [rhythm_of(*LATE)]


@pytest.mark.parametrize(
    ("cause", "effect", "time", "form"),
    [
        (Cause.LATE_WORK, Effect.SHORT_SLEEP, "15:00", "pattern-ahead"),
        (Cause.LATE_WORK, Effect.SHORT_SLEEP, "20:45", None),
        (Cause.SHORT_SLEEP, Effect.HEADACHE, "10:00", "pattern-today"),
        (Cause.SHORT_SLEEP, Effect.HEADACHE, "17:00", None),
        (Cause.SHORT_SLEEP, Effect.TIRED, "10:00", None),  # they have said so already
        (Cause.MONDAY, Effect.SHORT_SLEEP, "19:00", "pattern-weekday"),
        (Cause.TUESDAY, Effect.SHORT_SLEEP, "19:00", None),
        (Cause.ALCOHOL, Effect.SHORT_SLEEP, "19:00", None),
    ],
)
def test_a_cause_is_at_hand_only_while_something_can_be_done(life, cause, effect, time, form):
    keep(life, rhythm_of(*LATE, cause=cause, effect=effect))
    life.meet(0)
    life.say(0, "slept badly, so tired", "07:00")
    assert next((one.form for one in causes_at_hand(life.situation(time))), None) == form


def test_every_pattern_has_its_sentence():
    rhythm = rhythm_of(*LATE)
    every = {rhythm_words(replace(rhythm, cause=c, effect=e)) for c in Cause for e in Effect}
    assert len(every) == len(Cause) * len(Effect)
    assert "Stress has come on a Monday 4 times out of 5." in every


async def weekly_pass(chat):
    bot = chat.bot
    situation = await look(bot.vault, bot.owner, bot.clock.now(), bot.database)
    async with bot.writer.changing() as vault:
        return keep_patterns(vault, find_patterns(situation), situation.today)


def jump(chat, at):
    chat.clock.instant = dt.datetime.fromisoformat(f"{at}Z")


async def test_what_was_said_in_chat_becomes_a_line_with_its_evidence(chat):
    for at, text in [
        ("04T22:15", "late meeting with the US team until 10pm"),
        ("05T07:30", "slept 5h"),
        ("08T07:30", "call ran till 11pm"),
        ("08T07:35", "only got 5 hours of sleep"),
        ("10T07:30", "the baby slept 4h"),
        ("12T09:00", "meeting with Priya tomorrow at 9pm"),
        ("14T07:30", "slept badly"),
    ]:
        jump(chat, f"2027-01-{at}")
        await chat.say(text)
    jump(chat, "2027-01-17T07:30")
    await chat.forward("slept 4h", "Sam")
    (rhythm,) = await weekly_pass(chat)
    assert [(cause.day.day, night.day.day) for cause, night in rhythm.evidence] == [
        (4, 5),
        (7, 8),
        (13, 14),
    ]
    assert rhythm.entry.markdown in chat.read(layout.PERSONAL_PATTERNS)
    assert rhythm.entry.body.startswith(
        "2027-01-17 Short sleep follows late meetings or late work, 3 of 3 times (inferred)"
        " · Evidence: [[2027-01-04]] → [[user/metrics/sleep#^"
    )
    assert await weekly_pass(chat) == []


@pytest.fixture
async def nudges(chat, tmp_path, monkeypatch):
    """A stored pattern and three late meetings to come. Gives the nudges of a day's 10:00."""
    late = (meeting("US sync", f"2027-01-{day}T21:00") for day in ("05", "12", "20"))
    (tmp_path / "me.ics").write_text(calendar(*late))
    monkeypatch.setenv("JOTKEEP_CALENDARS", str(tmp_path / "me.ics"))
    await chat.restart(at="08:40")
    async with chat.bot.writer.changing() as vault:
        keep_patterns(vault, [rhythm_of(60, 65, 70)], chat.bot.now.date())
    chat.edit("HEARTBEAT.md", "Heartbeat: off", "Heartbeat: 30 minutes")

    async def nudges(day):
        jump(chat, f"2027-01-{day:02}T09:55")
        await chat.wait_until("10:05")
        return [message.plain for message in chat.messages if message.kind == "nudge"]

    return nudges


async def test_a_late_meeting_ahead_is_raised_at_most_once_a_fortnight(chat, nudges):
    assert await nudges(4) == []
    assert await nudges(5) == [
        "US sync is at 21:00. Short sleep has followed a late meeting or late work"
        " 3 times out of 4. Can you keep tomorrow morning free?"
    ]
    why = await chat.say("/why", reply_to=chat.last)
    assert layout.PERSONAL_PATTERNS in why
    assert "• Mon 21 Dec 2026 (log) → Tue 22 Dec 2026 (user/metrics/sleep)" in why
    assert await nudges(12) == []
    assert len(await nudges(20)) == 1


@pytest.mark.parametrize("way", ["Stop these", "never nudge me about sleep", "delete"])
async def test_it_can_be_stopped(chat, nudges, way):
    assert await nudges(5)
    if way == "delete":
        chat.write(
            layout.PERSONAL_PATTERNS, chat.read(layout.PERSONAL_PATTERNS).partition("- 2027")[0]
        )
    else:
        await (chat.press if way == "Stop these" else chat.say)(way)
    assert await nudges(20) == []
