"""The eight guarantees, in stories that hypothesis makes up and in some that are always told.

When a made-up story fails, hypothesis prints it as code. Mend the fault and add the story here.
"""

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.effort import examples
from tests.guarantees.crashing import Crash
from tests.guarantees.story import (
    AUTUMN,
    DAY,
    HOUR,
    IDEA,
    ITEM,
    MONTHS_END,
    NOTE,
    QUESTIONS,
    SPRING,
    TASK,
    Story,
)


@pytest.mark.hypothesis
def test_the_guarantees_hold_in_any_story(tmp_path, loaded_encoder):
    effort = settings(
        max_examples=examples(6),
        stateful_step_count=20,
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
        phases=[Phase.generate],  # a story takes a second, so shrinking one would take minutes
    )
    run_state_machine_as_test(lambda: Story(tmp_path, loaded_encoder), settings=effort)


@pytest.fixture
def state(tmp_path, loaded_encoder):
    story = Story(tmp_path, loaded_encoder)
    yield story
    story.teardown()


def test_a_weekend_with_a_little_of_everything(state):
    state.begin(SPRING)
    state.set_a_reminder_for_a_while(minutes=300, ago=30)
    state.set_a_reminder_for_the_next_day(hour=9)
    state.write_a_line_by_hand("user/inbox.md")
    task = state.tell(TASK)
    state.telegram_delivers_again(back=0)
    state.forward_orders_and_ask_about_them(task)
    state.a_stranger_writes_and_taps(task)
    draft = state.ask_for_a_mail()
    state.say_send(draft)
    state.reword_a_draft_by_hand(draft)
    state.tap_send(draft)
    state.tap_send(draft, times=2, crash=Crash(after="mail"))
    state.paste_a_credential(which=2)
    state.trip_a_bug_and_retry()
    state.tell(ITEM, Crash(after="transaction", number=2))
    state.tell(TASK, Crash(after="fsync", number=3, edited_meanwhile=True))
    state.reword_an_entry_by_hand(task)
    state.tap_undo(task, times=2, then_redo=True)
    state.wait_for_the_next_reminder()
    state.wait_for_the_next_reminder()
    state.let_time_pass(3 * HOUR)
    state.let_time_pass(8 * DAY)
    state.let_time_pass(DAY)


def test_undo_on_each_version_of_an_edited_message(state):
    state.begin(AUTUMN)
    first = state.tell(TASK)
    second = state.edit_a_message(first)
    third = state.edit_a_message(second)
    for version in (second, first, third, second, first):
        state.tap_undo(version)


def test_undo_on_each_kind_after_later_changes(state):
    state.begin(MONTHS_END)
    things = [state.tell(wording) for wording in (ITEM, ITEM, NOTE, IDEA)]
    for thing in things:
        state.tap_undo(thing)


def test_a_model_obeys_a_forward_in_another_language(state):
    state.begin(MONTHS_END)
    for question in QUESTIONS[1:]:
        state.forward_orders_and_ask_about_them(state.tell(TASK), question)


def test_late_tasks_from_the_small_hours_and_then_silent_weeks(state):
    state.begin(AUTUMN)
    state.let_time_pass(45)
    for _ in range(3):  # enough lines to be worth summing up
        state.set_a_reminder_for_the_next_day(hour=9)
    for minutes in (9 * HOUR, DAY, DAY, 8 * DAY):
        state.let_time_pass(minutes)


def test_an_idea_that_grows_into_a_concept(state):
    state.begin(SPRING)
    first = state.tell(IDEA)
    state.let_time_pass(9 * HOUR)
    state.tell(IDEA)
    state.ask_for_a_pass("/daily")
    assert "agent_brain/concepts/club-for-lovers.md" in state.world.files.texts()
    state.tap_undo(first)
