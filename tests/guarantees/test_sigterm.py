"""Asked to stop in the middle of a turn, a one-off command finishes it and begins no other."""

import signal

import pytest

from mind.embedded.mind import EmbeddedMind

GATE, FENCE = "todo: oil the gate", "todo: mend the fence"


@pytest.mark.parametrize("command", [("say", GATE), ("chat", "--json")])
def test_the_turn_is_finished_and_answered(jotkeep, home, monkeypatch, command):
    def understand_and_be_stopped(*arguments, understand=EmbeddedMind.understand):
        assert signal.getsignal(signal.SIGTERM) is not signal.SIG_DFL, "it would die at once"
        signal.raise_signal(signal.SIGTERM)
        return understand(*arguments)

    monkeypatch.setattr(EmbeddedMind, "understand", understand_and_be_stopped)
    done = jotkeep(*command, typed=f'{{"text": "{GATE}"}}\n{{"text": "{FENCE}"}}\n')
    assert (done.status, done.said.count("\n")) == (0, 1)
    assert "Oil the gate" in done.said
    assert "fence" not in (home / "vault/user/inbox.md").read_text()
