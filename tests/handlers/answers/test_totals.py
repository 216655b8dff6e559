"""Code adds things up, and works out free time."""

from pathlib import Path

import pytest

from tests.handlers.briefing.conftest import with_calendar  # noqa: F401 (a fixture)
from tests.handlers.test_plans import plan
from tests.standins.files import meeting

WEEK = "Mon 4 Jan – Sun 10 Jan"


async def test_money_is_kept_in_one_place_and_currencies_stay_apart(chat):
    assert await chat.say("spent £62 on petrol") == "💰 £62.00 · petrol"
    for text in ("spent 20 on lunch", "paid €15.50 for parking"):
        await chat.say(text)
    assert chat.entries("user/metrics/money.md")[1].endswith("20 GBP (lunch) · spent 20 on lunch")
    assert await chat.say("how much have i spent this week") == (
        f"£82.00 in 2 payments · {WEEK}\npetrol £62.00 · lunch £20.00\n€15.50 in 1 payment · {WEEK}"
    )
    assert await chat.say("/total petrol this week") == f"£62.00 in 1 payment · {WEEK}"
    assert "I have: petrol, lunch, parking." in await chat.say("/total yachts")


async def test_older_lines_and_files_count_and_a_quote_does_not(chat):
    chat.write("user/metrics/spending.md", "- 2027-01-02 10:00 spending: 10 · spent £10 on fuel\n")
    chat.write("user/metrics/coffee.md", "- 2027-01-02 11:00 coffee: 3.5 £ · coffee £3.50\n")
    chat.write("user/metrics/weight.md", "- 2027-01-02 11:00 weight: 180 pounds · 180 pounds\n")
    notes = "- 2027-01-03 Paid £1,200 deposit for the kitchen\n- 2027-01-03 The quote is £9000\n"
    chat.write("user/notes/2027-01.md", notes)
    chat.write("user/metrics/card.csv", "date,spending (GBP)\n2027-01-01,100\n")
    await chat.wait_until("08:40")
    assert (await chat.say("/total")).startswith("£1,313.50 in 4 payments")
    assert (await chat.say("/total kitchen")).startswith("£1,200.00 in 1 payment")


async def test_units_are_converted(chat):
    for text in ("ran 8k", "ran 10k", "ran 5 miles"):
        await chat.say(text)
    assert (
        await chat.say("how far did i run this week") == f"📈 Run: 26.05 km in 3 entries · {WEEK}"
    )
    assert await chat.press("Average") == f"📈 Run: 8.68 km on average, of 3 entries · {WEEK}"


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ({"measure": "most"}, "82 kg, the most of 9 entries · Sat 12 Dec 2026"),
        ({"measure": "last", "unit": "lb"}, "171.96 lb · Sun 20 Dec 2026"),
        ({"measure": "mean"}, "80 kg on average, of 9 entries"),
        ({"measure": "count", "by": "week"}, "9 entries"),
        ({"measure": "trend"}, "82 kg → 78 kg, down 4 kg (9 entries)"),
    ],
)
async def test_a_measure_covers_every_entry(chat, model, asked, told):
    lines = (f"- 2026-12-{12 + n} 07:00 weight: {82 - n / 2} kg · scales\n" for n in range(9))
    chat.write("user/metrics/weight.md", "".join(lines))
    model.will(plan({"kind": "ask", "query": {"kinds": ["metric"], "words": "weight", **asked}}))
    assert (await chat.say("and my weight?")).startswith(f"📈 Weight: {told}")
    is_a_picture = chat.last.file and Path(chat.last.file).read_bytes().startswith(b"\x89PNG")
    assert bool(is_a_picture) == (asked["measure"] == "trend")


async def test_free_time_lies_between_events_and_appointments(chat, with_calendar):  # noqa: F811
    await with_calendar(meeting("Review", "2027-01-07T10:00"))
    await chat.say("dentist appointment thursday at 2pm")
    await chat.say("remind me thursday at 12:00 to water the fern")
    assert await chat.say("/free thursday") == (
        "Thu 7 Jan\n09:00–10:00 free\n🗓 10:00–11:00 Review\n11:00–14:00 free\n"
        "☐ 14:00 Dentist appointment\n14:45–18:00 free"
    )
    assert "can't tell which days" in await chat.say("/free whenever")


async def test_an_event_is_never_taken_for_a_task(chat, with_calendar):  # noqa: F811
    await with_calendar(meeting("1:1 with Sam", "2027-01-04T14:00"))
    assert "is in your calendar" in await chat.say("move my 1:1 with Sam to 4")
    assert await chat.say("/tasks") == "Tasks: nothing."


async def test_a_day_is_planned_around_its_meetings(chat, with_calendar, model):  # noqa: F811
    await with_calendar(meeting("Review", "2027-01-04T09:30"))
    chat.write("user/inbox.md", "- [ ] Pay the rent 📅 2027-01-04\n- [ ] Wax the skis\n")
    agenda = {"kinds": ["task", "event"]}
    model.will(
        plan({"kind": "ask", "query": agenda | {"measure": "plan"}}),
        plan({"kind": "ask", "query": agenda | {"order": "next"}}),
    )
    assert await chat.say("plan my day") == (
        "Mon 4 Jan\n☐ 09:00 Pay the rent\n🗓 09:30–10:30 Review\n☐ 10:30 Wax the skis\n"
        "11:00–18:00 free"
    )
    planned = chat.last
    assert await chat.say("what's next") == "Next, in 55 minutes\n🗓 Mon 4 Jan, 09:30–10:30 Review"
    await chat.press("Set these times", on=planned)
    assert "Wax the skis" in await chat.wait_until("10:30")


async def test_no_income_is_not_answered_with_spending(chat):
    chat.write("user/metrics/spending.md", "- 2027-01-02 10:00 spending: 10 GBP (fuel) · fuel\n")
    assert await chat.say("/total income") == "I found no such payment, Fri 1 Jan – Sun 31 Jan."
    assert await chat.say("/total fuel all time") == "£10.00 in 1 payment · Sat 2 Jan"


@pytest.mark.parametrize(
    ("measure", "told"),
    [
        ("most", "£70.00, the highest total · Sat 2 Jan"),
        ("least", "£50.00, the lowest total · Sun 3 Jan"),
    ],
)
async def test_days_are_ranked_by_their_totals(chat, model, measure, told):
    paid = ((2, 30), (2, 40), (3, 50))
    lines = (f"- 2027-01-0{day} 10:00 spending: {n} GBP (fuel) · fuel\n" for day, n in paid)
    chat.write("user/metrics/money.md", "".join(lines))
    query = {"kinds": ["money"], "measure": measure, "by": "day", "period": "all time"}
    model.will(plan({"kind": "ask", "query": query}))
    assert await chat.say("which day") == f"{told}\nSat 2 Jan £70.00 · Sun 3 Jan £50.00"


async def test_a_report_is_listed_in_words(chat, model):
    line = "What I spent · every week on Friday, from 2027-01-08 17:00 · kinds=money ^a00001"
    chat.write("HEARTBEAT.md", f"{chat.read('HEARTBEAT.md')}\n## Reports\n\n- {line}\n")
    model.will(plan({"kind": "ask", "query": {"kinds": ["check"]}}))
    told = await chat.say("what are you watching?")
    assert told == "👀 Watching: What I spent · every week (Fri) · 17:00"


async def test_the_largest_payment_is_named(chat, model):
    paid = ((14, "lunch"), (120, "boiler service"))
    lines = (f"- 2027-01-02 10:00 spending: {n} GBP (home) · {what}\n" for n, what in paid)
    chat.write("user/metrics/money.md", "".join(lines))
    model.will(plan({"kind": "ask", "query": {"kinds": ["money"], "measure": "most"}}))
    assert await chat.say("my biggest spend?") == (
        "£120.00, the most of 2 payments · Sat 2 Jan · “boiler service”"
    )


@pytest.mark.parametrize(("last", "figures"), [("84 kg", 1), ("185 lb", 2)])
async def test_a_blank_unit_is_that_of_a_series_with_only_one(chat, model, last, figures):
    readings = enumerate(("80 kg", "82", last), 1)
    lines = (f"- 2027-01-0{day} 07:00 weight: {one}\n" for day, one in readings)
    chat.write("user/metrics/weight.md", "".join(lines))
    model.will(plan({"kind": "ask", "query": {"kinds": ["metric"], "measure": "mean"}}))
    told = await chat.say("my mean weight?")
    assert told.count("📈") == figures
    assert ("82 kg on average, of 3 entries" in told) == (figures == 1)
