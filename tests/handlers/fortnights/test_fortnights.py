"""What three owners told the bot in a fortnight, read by a capable model.

The messages are model-written. So are the answers, by a model that saw only the exact request.
"""

import json
from pathlib import Path

import pytest

RECEIPTS = {
    "parent": (
        "🛒 nappies, wipes, calpol → Shopping",
        "🎂 Mum's birthday · Fri 12 Mar · every year",
        "☐ Noah dentist · Wed 10 Mar, 15:40",
        "☑ Waiting for the council to get back about the parking permit",
    ),
    "manager": (
        "☐ Dana will write the rollback plan · Fri 5 Mar · waiting",
        "📁 Harbor · Deadline: Fri 9 Apr",
        "🌍 Reminders follow America/New_York time from Sun 14 Mar through Wed 17 Mar.",
        "☐ Expenses due · Mon 15 Mar · important",
    ),
    "researcher": (
        "📈 tank-3-ph: 8.05",
        "📋 Sully 2019 → Reading",
        "☐ Llamar a mamá · Sun 14 Mar, 18:00",
        "🗑 Dropped: Change the water in all tanks · every 3 days",
    ),
}


@pytest.mark.parametrize("owner", RECEIPTS)
async def test_no_guard_stands_in_the_way_of_a_good_reading(chat, model, owner):
    lines = Path(__file__).with_name(f"{owner}.jsonl").read_text(encoding="utf-8").splitlines()
    steps = [json.loads(line) for line in lines]
    answers = {step["message"]: step["answer"] for step in steps}
    model.otherwise = lambda request: answers[request.message]
    told = ""
    for step in steps:
        await chat.wait_until(step["at"])
        told += await chat.say(step["message"]) + "\n"
    assert "without the model" not in told
    assert [receipt for receipt in RECEIPTS[owner] if receipt not in told] == []
