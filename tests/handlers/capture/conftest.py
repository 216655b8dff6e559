import pytest

from mind.media import whisper
from tests.standins.phone import Phone


@pytest.fixture(autouse=True)
def without_the_voice_extra(monkeypatch):
    monkeypatch.setattr(whisper, "is_installed", lambda: False)


@pytest.fixture
def phone(chat):
    return Phone(chat)
