import pytest

from mind.media import perception
from tests.standins.phone import Phone


@pytest.fixture(autouse=True)
def without_the_voice_extra(monkeypatch):
    monkeypatch.setattr(perception, "has_whisper", lambda: False)


@pytest.fixture
def phone(chat):
    return Phone(chat)
