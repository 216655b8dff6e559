"""A message, and the things that it is cut into."""

import pytest

SEVERAL = {
    "call the dentist tue at 3. out of oat milk and rice. "
    "going with postgres for atlas, we need concurrent writes": [
        "task: Call the dentist",
        "item: oat milk",
        "item: rice",
        "decision: Going with postgres",
    ],
    "book the van in and also pay the rates oh and we're out of tea": [
        "task: Book the van in",
        "task: Pay the rates",
        "item: tea",
    ],
    "call the bank tomorrow buy milk remind me to water the beans": [
        "task: Call the bank",
        "item: milk",
        "task: Water the beans",
    ],
    "wash the car, post the parcel and renew my passport": [
        "task: Wash the car",
        "task: Post the parcel",
        "task: Renew my passport",
    ],
    "slept 6h, ran 4k": ["metric: slept 6h", "metric: ran 4k"],
    "milk eggs bread": ["item: milk", "item: eggs", "item: bread"],
    "got the milk and the eggs": ["done: milk", "done: eggs"],
    "2 done, 1 to thursday": ["done: 2", "change: 1"],
    "thanks! pay the rates": ["task: Pay the rates"],
    "- [ ] pay the rates\n---\n2. wash the car": ["task: Pay the rates", "task: Wash the car"],
    "Groceries:\n- quinoa\n- za'atar\n\nTodo:\n- gutters": [
        "item: quinoa",
        "item: za'atar",
        "task: Gutters",
    ],
    "Notes from standup:\n- the build is slow on Windows": [
        "note: Standup",
        "note: The build is slow on Windows",
    ],
}


@pytest.mark.parametrize(("text", "things"), SEVERAL.items())
async def test_each_thing_is_read_apart(read, text, things):
    intents = await read(text)
    assert [f"{intent.kind}: {intent.text}" for intent in intents] == things
    assert all(intent.said in text for intent in intents)


@pytest.mark.parametrize(
    "text",
    [
        "wash and dry the sheets",
        "ring the garage and ask about the brakes",
        "text Sam and Priya",
        "see Dr. Okoro at 4",
        "fix the gate. It keeps banging.",
        "posted the parcel, tick that off",
        "when I get home, call the bank",
        "remind me to tell Sam we need to leave early",
        "Sam is vegan and she also hates olives",
    ],
)
async def test_one_thing_stays_whole(read, text):
    assert [intent.said for intent in await read(text)] == [text]


async def test_a_heading_gives_its_day_to_the_tasks_under_it(read):
    tasks = await read("Tomorrow:\n- pay the rates\n- dentist at 3\n- call the bank on friday")
    assert [str(task.when.due) for task in tasks] == [
        "2027-01-05",
        "2027-01-05T15:00",
        "2027-01-08",
    ]


PROSE = (
    "The harbour was built in 1820 and silted up within a generation. Trade moved north along the "
    "coast, and the town turned to fishing. By the end of the century only a dozen boats were "
    "left. Visitors today find a quiet place with a long stone pier. The old customs house is "
    "a museum, and its records show how fast the fortunes of the port were made and lost."
)


@pytest.mark.parametrize(
    "text",
    [
        PROSE,
        "\n".join(f"pay invoice {number}" for number in range(60)),
        "tengo que llamar al dentista mañana. comprar leche y pan",
        "明日歯医者に電話する",
        "اتصل بطبيب الأسنان غدا",
        "---",
    ],
    ids=lambda text: ascii(text[:20]),
)
async def test_what_cannot_be_taken_apart_is_kept_whole(read, text):
    assert [(intent.kind, intent.text) for intent in await read(text)] == [("note", text)]
