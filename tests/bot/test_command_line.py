"""The commands and JSON shapes that scripts rely on."""

import os
import pty
import select
import subprocess

import pytest

from tests.dialogue import git
from tests.process import JOTKEEP, jotkeep, json_lines

pytestmark = pytest.mark.usefixtures("home", "loaded_encoder")
MONDAY = "2027-01-04T09:00"


def test_parse_answers_each_line_and_changes_nothing(home):
    text = "call the dentist tue at 3. also we're out of oat milk"
    lines = [
        {"text": text, "at": MONDAY},
        "not json",
        {"text": "x", "at": "soon"},
        "[]",
        {"text": "remind me to stretch every other friday at 7am", "at": MONDAY},
        {"text": "slept 5h"},
        {"text": ""},
        {"text": "half a pair \ud83d"},
    ]
    dump, *bad, repeat, metric, empty, broken = json_lines("parse", lines=lines)
    assert dump["intents"] == [
        {"kind": "task", "text": "Call the dentist", "due": "2027-01-05T15:00"},
        {"kind": "item", "text": "oat milk", "list": "shopping"},
    ]
    assert [list(answer) for answer in bad] == [["error"]] * 3
    assert bad[1]["error"] == "at: “soon” is not a time such as 2027-01-04T09:00"
    assert repeat["intents"][0]["repeat"] == "FREQ=WEEKLY;INTERVAL=2;BYDAY=FR"
    assert {"kind": "metric", "name": "sleep", "value": 5}.items() <= metric["intents"][0].items()
    assert (empty, list(broken)) == ({"intents": []}, ["intents"])
    assert git(home / "vault", "log", "--format=%s") == "Start the vault"


def test_parse_shows_one_message_for_a_person():
    assert jotkeep("parse", "out of rice").stdout == "item     rice · list: shopping\n"


def test_a_rehearsal_runs_what_falls_due_and_its_ids_outlive_it():
    filed, early, unknown, rung = json_lines(
        *("chat", "--clock", MONDAY),
        lines=[
            {"text": "remind me to move the car at 10"},
            {"at": "2027-01-03T09:00"},
            {"press": "Send", "message": "m1"},
            {"at": "2027-01-04T10:10"},
        ],
    )
    task = {"kind": "task", "text": "Move the car", "due": "2027-01-04T10:00"}
    assert filed == {
        "messages": [
            {
                "id": "m1",
                "kind": "receipt",
                "at": MONDAY,
                "text": "☐ Move the car · Mon 4 Jan, 10:00",
                "buttons": ["Undo", "Move"],
            }
        ],
        "intents": [task | {"path": "user/inbox.md"}],
        "model_calls": 0,
    }
    assert "cannot go back" in early["error"]
    assert unknown["error"] == "There is no button “Send”. There are: Undo, Move."
    assert [(m["kind"], m["at"]) for m in rung["messages"]] == [("reminder", "2027-01-04T10:00")]

    (done,) = json_lines(
        "chat", "--clock", "2027-01-04T10:20", lines=[{"press": "✅ DONE", "message": "m2"}]
    )
    assert [message["text"] for message in done["messages"]] == ["☑ Move the car"]


def test_bad_chat_lines_are_named_and_the_stream_goes_on():
    lines = [{"at": MONDAY}, {}, {"txt": "a"}, {"text": 5}, {"file": "nowhere.pdf"}]
    lines += [{"text": "a", "reply_to": "m9"}, {"text": "a", "edit": "x"}, {"text": "out of rice"}]
    *bad, good = json_lines("chat", lines=lines)
    causes = ["--clock", "needs text", "txt", "text", "nowhere.pdf", "m9", "“x”"]
    assert all(cause in answer["error"] for cause, answer in zip(causes, bad, strict=True))
    assert good["messages"][0]["text"] == "🛒 rice → Shopping"


def test_run_without_a_token_chats_and_a_number_presses_a_button():
    output = jotkeep("run", stdin="out of rice\n1\n").stdout
    assert "🛒 rice → Shopping\n[1] Undo  [2] Move\n↩ Undone" in output


def test_the_terminal_chat_remembers_what_was_typed():
    def typed_in_a_terminal(keys, expected):
        ours, theirs = pty.openpty()
        environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        process = subprocess.Popen([JOTKEEP, "chat"], stdin=theirs, stdout=theirs, env=environment)
        try:
            for awaited, then in ((b">", keys), (expected, b"")):
                screen = b""
                while awaited not in screen:
                    assert select.select([ours], [], [], 60)[0], screen
                    screen += os.read(ours, 4096)
                os.write(ours, then)
        finally:
            process.kill()
            process.wait()
            os.close(ours)
            os.close(theirs)

    typed_in_a_terminal(b"out of rice\r", b"Shopping")
    typed_in_a_terminal(b"\x1b[A", b"out of rice")


def test_say_takes_bullets_and_standard_input_and_status_counts_them():
    assert jotkeep("say", "- todo: oil the gate").stdout == "☐ Oil the gate\n"
    assert jotkeep("say", "-", stdin="out of rice").stdout == "🛒 rice → Shopping\n"
    status = " ".join(jotkeep("status").stdout.split())
    assert "Open tasks 1 List items 1" in status
    assert "Running no" in status


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["status"], {"JOTKEEP_TIMEZONE": "Mars/Olympus"}, "“Mars/Olympus” is not a time zone"),
        (["chat", "--clock", "noon"], {}, "--clock: “noon” is not a time"),
    ],
)
def test_wrong_usage_ends_with_status_2_and_no_traceback(arguments, settings, cause):
    done = jotkeep(*arguments, **settings)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr


def test_a_damaged_state_database_says_what_to_do(home):
    home.mkdir()
    (home / "state.db").write_bytes(b"not a database" * 100)
    done = jotkeep("say", "hello")
    assert done.returncode == 1
    assert "state.db: it is damaged; stop jotkeep and run" in done.stderr


def test_say_does_not_call_a_day_empty_whose_calendar_is_unread(tmp_path, monkeypatch):
    monkeypatch.setenv("JOTKEEP_CALENDARS", str(tmp_path / "me.ics"))
    assert "has not been read yet" in jotkeep("say", "what's on thursday").stdout


@pytest.mark.parametrize(
    ("arguments", "unloaded"), [(["--help"], "bot.settings"), (["status", "--check"], "bot.wiring")]
)
def test_help_and_the_health_check_do_not_load_the_bot(arguments, unloaded):
    imported = jotkeep(*arguments, PYTHONPROFILEIMPORTTIME="1").stderr.split()
    assert "bot.cli" in imported
    assert unloaded not in imported
