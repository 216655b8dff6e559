import pytest

from mind.perception import whisper
from tests.standins.phone import Phone, with_model


@pytest.fixture(autouse=True)
def without_the_voice_extra(monkeypatch):
    monkeypatch.setattr(whisper, "is_installed", lambda: False)


@pytest.fixture
def phone(chat):
    return Phone(chat)


@pytest.fixture
async def model(chat, monkeypatch):
    async with with_model(chat, monkeypatch) as model:
        yield model
