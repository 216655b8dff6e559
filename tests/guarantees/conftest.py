import sys
from dataclasses import dataclass

import pytest

from bot.cli import app


@dataclass
class Done:
    status: int
    said: str  # on either stream


@pytest.fixture
def jotkeep(home, loaded_encoder, monkeypatch, tmp_path, capsys, caplog):
    """The command line in this process, which spares each command its imports.

    An exception that would end it in a traceback fails the test, and so does one that is logged.
    """
    monkeypatch.setattr("bot.wiring.Encoder", lambda: loaded_encoder)
    monkeypatch.setattr("bot.doctor.models.encoder_checks", lambda settings: [])

    def jotkeep(*arguments, typed=""):
        (tmp_path / "typed").write_text(typed)
        with (tmp_path / "typed").open() as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            status = app(arguments, standalone_mode=False)
        assert [record.getMessage() for record in caplog.records if record.exc_info] == []
        return Done(status or 0, "".join(capsys.readouterr()))

    return jotkeep
