"""The lines that people and the bot both write: tasks and rules."""

import datetime as dt
from contextlib import suppress
from dataclasses import replace

from hypothesis import assume, example, given
from hypothesis import strategies as st

from memory.rules.rule import Confidence, MalformedError, read_rule, rule_saying
from memory.tasks.edits import unfiled
from memory.tasks.lookup import tasks_in
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import TASK_SIGNS, escape
from mind.rules.instructions import is_an_instruction, read_instruction
from mind.rules.places import Names
from mind.times.repeat import Repeat
from mind.times.when import Due
from tests.fuzz import grammars as g

NAMES = Names(("shopping", "reading"), ("Kitchen",))
MARKUP = ["- ", "• ", "-x", "[ ] ", "[x]", "> ", "# ", "##x", "---", "```", "<!--", "%%", "^k3f9"]
FIELDS = [
    *("📅 2027-01-05", "⏰ 2027-01-05 15:00", "⏰ 3pm", "🔁 every week", "✅ 2027-01-04", "#home"),
    *("📅 5 Jan 2027", "🔁 every month on the last friday", "when done", "#skip/2027-01-05", "vet"),
    *("⏳ 2027-01-03", "[due:: 2027-01-06]", "(repeat:: every day)", "(@2027-01-07 11:00)", "`"),
    *("@{2027-01-08}", "@@{12:00}", "[due::", "(@", ")", "]", "-->"),
]
PARTS = ["·", " · Why: ", "Why:", "Scope:", "Count: 3", "Confidence: high", "(inferred)", "**"]
RULES = [
    *("put books on the reading list", "never use emoji because clients read it"),
    *('don\'t say "just"', "KB means kitchen budget", "read a bare 1 to 6 as pm"),
    *("keep replies under 40 words", "set bills for 09:00 by default", "sign off with Best"),
    *("in Kitchen, file anything about tiles as an idea", "never nudge me about birthdays"),
]
RULE_WORDS = g.words_in("mind/rules/*.py")

task_words = g.jumbles(TASK_SIGNS, FIELDS, MARKUP)
rule_words = g.jumbles(RULE_WORDS, PARTS) | g.mutated(
    RULES, st.one_of(*map(st.sampled_from, (RULE_WORDS, PARTS, g.NUMBERS, g.AWKWARD)))
)
repeats = st.sampled_from(["every day", "every 6 months", "every weekday"]).map(Repeat.from_words)


def note(markdown):
    return Document("user/inbox.md", f"# Inbox\n\n{markdown}\n".encode())


def shown(text):
    """The words of a text, less the control characters that are never kept."""
    return "".join(c for c in " ".join(text.split()) if c >= " " and c != "\x7f").split()


@given(task_words, g.days, st.none() | g.clock_times, st.none() | repeats)
@example("] after a box", dt.date(2027, 1, 5), None, None)
def test_a_task_reads_back_whatever_its_words(text, day, time, repeat):
    assume(shown(text) and "[[" not in text)  # a link is shown as its label
    task = replace(unfiled(text).at(Due(day=day, time=time)), repeat=repeat)
    (read,) = tasks_in(note(f"- {task.body} ^k3f9"))
    written = repeat and repeat.written_on(day)
    assert (read.due, read.repeat, read.is_open) == (task.due, written, True)
    assert (read.entry.id, read.unreadable, read.text) == ("k3f9", None, task.text)


@given(task_words)
@example("⏰ 📅 2027-01-05 🔺 3pm ")
@example("🔁 🔺 every week")
@example("⏰ 2027-01-05 ⏰ 3pm")
def test_rewriting_a_typed_task_keeps_its_times(typed):
    for task in tasks_in(note(f"- [ ] Vet {' '.join(typed.split())}")):
        (again,) = tasks_in(note(f"- {task.body} ^k3f9"))
        assert (again.values, again.text) == (task.values, task.text)
        friday = Due(day=dt.date(2027, 1, 22), time=dt.time(9))
        (moved,) = tasks_in(note(f"- {task.tagged('x').at(friday).body} ^k3f9"))
        assert (moved.due, moved.repeat) == (friday, task.repeat)
        today = dt.date(2027, 1, 20)
        assert again.due_as_of(today) == task.due_as_of(today)


@given(st.lists(g.jumbles(MARKUP, FIELDS, most=3), min_size=1, max_size=4).map("\n".join))
def test_a_message_of_many_lines_is_one_entry_and_no_task_or_heading(text):
    assume(shown(text))
    written = note(f"- 2027-01-04 {escape(text)} ^k3f9")
    assert [entry.id for entry in written.entries] == ["k3f9"]
    assert (tasks_in(written), len(written.headings)) == ([], 1)


@given(rule_words, rule_words, st.sampled_from(Confidence), st.booleans())
@example("· ", "aWhy: ", Confidence.LOW, False)
def test_a_rule_reads_back_whatever_its_words(text, reason, confidence, inferred):
    text, reason = " ".join(shown(text)), " ".join(shown(reason))
    # Emphasis and links are markdown to a rule, and the mark of inference is the bot's own.
    assume(text and not any(sign in text + reason for sign in ("*", "`", "[[", "(inferred)")))
    rule = replace(
        rule_saying(text, NAMES),
        reason=reason,
        confidence=confidence,
        inferred=inferred,
        since=dt.date(2027, 1, 4),
        evidence=("ab12",),
    )
    assert replace(read_rule(Entry("SOUL.md", f"- {rule.body} ^k3f9"), NAMES), entry=None) == rule


@given(rule_words)
def test_a_typed_rule_is_read_or_refused_and_then_keeps_its_demand(typed):
    if is_an_instruction(typed, NAMES):
        assert read_instruction(typed, NAMES).rule
    with suppress(MalformedError):
        rule = read_rule(Entry("SOUL.md", f"- {typed}"), NAMES)
        dated = replace(rule, since=dt.date(2027, 1, 4))
        assert read_rule(Entry("SOUL.md", f"- {dated.body} ^k3f9"), NAMES).demand == rule.demand
