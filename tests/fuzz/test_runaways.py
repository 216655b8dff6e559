"""Texts on which an expression once took minutes, or far longer. benchmarks/runaways finds them."""

from memory.rules.rule import read_rule
from memory.vault.markdown.entry import Entry
from mind.rules.places import Names


async def test_a_question_that_repeats_its_day_is_answered(chat):
    assert await chat.say(f"what was i doing{' today' * 40} then?")
    assert "today then?" in chat.read("logs/2027-01-04.md")


async def test_one_very_long_word_is_filed_where_there_are_names_to_link(chat):
    await chat.say("Imran is vegetarian")
    await chat.say("1" * 200_000)
    assert chat.entries("user/notes/2027-01.md") == [f"2027-01-04 {'1' * 200_000}"]


async def test_a_task_with_a_long_run_of_marks_in_it_is_filed(chat):
    await chat.say(f"remind me to call the vet {'-' * 7900} about Rex, urgent")
    (task,) = chat.entries("user/inbox.md")
    assert task.startswith("[ ] Call the vet")
    assert "about Rex" in task


def test_a_rule_with_many_blank_lines_in_it_is_read():
    blanks = "\n" * 20_000
    rule = read_rule(Entry("SOUL.md", f"- Be{blanks}  brief · Count: 2"), Names())
    assert (rule.text, rule.count) == ("Be brief", 2)
