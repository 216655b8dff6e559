"""One thing said, and the fields that are read from it."""

import datetime as dt

import pytest

from mind.entries import read_as
from mind.plan import Trip

FRIDAY = dt.date(2027, 1, 8)

FILED = [
    (
        "remind me to call the dentist tue at 3",
        "task",
        {
            "text": "Call the dentist",
            "due": "2027-01-05T15:00",
            "wants_reminder": True,
            "appointment": False,
        },
    ),
    (
        "ok so I need to renew the parking permit",
        "task",
        {"text": "Renew the parking permit", "due": None},
    ),
    ("dentist at 3", "task", {"text": "Dentist", "appointment": True}),
    ("meeting wed 2pm", "task", {"due": "2027-01-06T14:00", "appointment": True}),
    ("call the dentist at 3", "task", {"appointment": False, "wants_reminder": False}),
    ("pay the rates, urgent", "task", {"text": "Pay the rates", "priority": "high"}),
    ("fix the gate!!", "task", {"text": "Fix the gate", "priority": "high"}),
    ("tidy the loft, low priority", "task", {"text": "Tidy the loft", "priority": "low"}),
    ("send the important files", "task", {"text": "Send the important files", "priority": None}),
    ("call the tiler #kitchen", "task", {"text": "Call the tiler", "project": "Kitchen"}),
    ("waiting on Priya for the budget", "task", {"waiting": True}),
    ("someday learn to weld", "task", {"text": "Learn to weld", "someday": True}),
    ("add wash the car to my to-do list", "task", {"text": "Wash the car"}),
    ("cancel the magazine subscription", "task", {"text": "Cancel the magazine subscription"}),
    ("remove the moss from the patio", "task", {}),
    ("Email May about the sun cream", None, {"due": None}),
    ("add tent pegs to the camping list", "item", {"text": "tent pegs", "list": "camping"}),
    ("put leeks on my grocery list", "item", {"text": "leeks", "list": "shopping"}),
    ("add War and Peace to my reading list", "item", {"text": "War and Peace", "list": "reading"}),
    ("buy salt and vinegar crisps", "item", {"text": "salt and vinegar crisps"}),
    ("start a list called paint colours", "item", {"text": "", "list": "paint colours"}),
    ("idea: a zine about bridges", "idea", {"text": "A zine about bridges"}),
    (
        "going with postgres for atlas, we need concurrent writes",
        "decision",
        {"text": "Going with postgres", "project": "atlas", "reason": "we need concurrent writes"},
    ),
    (
        "decided to rent because it's flexible, downside is no garden, revisit if rates fall",
        "decision",
        {
            "text": "Decided to rent",
            "reason": "it's flexible",
            "trade_off": "no garden",
            "revisit_if": "rates fall",
        },
    ),
    ("lesson: sand between coats", "lesson", {"text": "Sand between coats"}),
    (
        "sam's birthday is 2 March",
        "person",
        {"name": "Sam", "text": "Sam's birthday is 2 March", "birthday": dt.date(2027, 3, 2)},
    ),
    ("priya sharma loves orchids", "person", {"name": "Priya Sharma"}),
    ("the new vet is called Ambrose", "person", {"name": "Ambrose"}),
    ("Mrs Okoro is allergic to cats", "person", {"name": "Mrs Okoro"}),
    ("slept 5h", "metric", {"name": "sleep", "value": 5, "unit": "h", "text": "slept 5h"}),
    ("slept 6h 30", "metric", {"value": 6.5}),
    ("81.5kg", "metric", {"name": "weight", "value": 81.5, "unit": "kg"}),
    ("11k steps", "metric", {"name": "steps", "value": 11000}),
    ("ran 7k", "metric", {"name": "run", "value": 7, "unit": "km"}),
    ("I'm allergic to penicillin", "note", {"about_owner": True}),
    ("I'm in Tokyo until friday", "note", {"trip": Trip(zone="Asia/Tokyo", until=FRIDAY)}),
    ("I'm back home", "note", {"trip": Trip(zone=None)}),
    ("the shed code is 8841", "note", {"about_owner": False, "trip": None}),
]

ANSWERED = [
    ("what's on my list", "ask", {"kinds": ("task",)}),
    ("what have I got on friday?", "ask", {"period": "friday"}),
    ("anything overdue?", "ask", {"status": "overdue"}),
    ("what am I waiting for", "ask", {"status": "waiting"}),
    ("what's on the grocery list", "ask", {"kinds": ("item",), "list": "shopping"}),
    ("show me the camping list", "ask", {"kinds": ("item",), "list": "camping"}),
    ("what did we decide about the kitchen", "ask", {"kinds": ()}),
    ("done with the dentist", "done", {"text": "dentist"}),
    ("got the milk", "done", {"text": "milk"}),
    ("mark the tax form as done", "done", {"text": "tax form"}),
    ("2 done", "done", {"text": "2"}),
    ("done", "done", {"text": ""}),
    ("take rice off the list", "remove", {"text": "rice", "everything": False}),
    ("remove pegs from the camping list", "remove", {"text": "pegs", "list": "camping"}),
    ("delete the reminder about the rates", "remove", {"text": "rates"}),
    ("delete that", "remove", {"text": "", "everything": False}),
    ("clear the shopping list", "remove", {"text": "", "list": "shopping", "everything": True}),
    (
        "delete all of tomorrow's reminders",
        "remove",
        {"text": "", "everything": True},
    ),
    ("push the tax form to friday", "change", {"text": "tax form", "due": "2027-01-08"}),
    ("move the friday call to thursday", "change", {"text": "friday call", "due": "2027-01-07"}),
    ("make it 8pm", "change", {"text": "", "due": "2027-01-04T20:00"}),
    (
        "rename the gate task to oil the gate",
        "change",
        {"text": "gate", "new_text": "oil the gate"},
    ),
    ("make the tax form urgent", "change", {"text": "tax form", "priority": "high"}),
    ("move nails to the hardware list", "change", {"text": "nails", "to_list": "hardware"}),
    ("mark the zine idea as ready", "change", {"text": "zine", "status": "ready"}),
    ("no, that's an idea", "correct", {"to_kind": "idea"}),
    ("that's not a task, it's a note", "correct", {"to_kind": "note"}),
    ("I meant 8pm", "correct", {"due": "2027-01-04T20:00"}),
    ("I said Bryn not Brian", "correct", {"swap": ("Brian", "Bryn")}),
    ("stop using emoji", "instruct", {"text": "stop using emoji"}),
    ("draft an email to the agent. Ask when the keys are ready.", "draft", {}),
    ("help me plan Saturday", "discuss", {}),
    ("thanks!", "chat", {}),
    ("👍", "chat", {}),
]


@pytest.mark.parametrize(("text", "kind", "fields"), FILED + ANSWERED)
async def test_one_thing(read, text, kind, fields):
    (intent,) = await read(text)
    due = str(intent.when.due) if intent.when and intent.when.due else None
    assert intent.kind == (kind or intent.kind)
    read = dict(intent.query if intent.kind == "ask" else intent) | {"due": due}
    read["everything"] = intent.kind == "remove" and intent.target.query is not None
    assert {name: read[name] for name in fields} == fields
    assert intent.said in text


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("task", "the gutters tomorrow", "The gutters"),
        ("item", "brown rice", "brown rice"),
        ("idea", "call the dentist", "Call the dentist"),
        ("person", "call Sam", "Call Sam"),
        ("person", "the tap drips", None),
        ("person", "Collects stamps", None),
        ("metric", "mood 4", "mood 4"),
        ("metric", "slept badly", None),
    ],
)
def test_a_text_is_read_as_the_kind_it_is_moved_to(scene, kind, text, expected):
    entry = read_as(kind, text, scene)
    assert (entry and (entry.kind, entry.text, entry.said)) == (expected and (kind, expected, text))
