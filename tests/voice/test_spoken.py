"""Real speech through real Whisper. `make test-voice` provides both."""

import io
import os
import subprocess
import wave

import av
import pytest

from mind.media import speech
from tests.process import running
from tests.standins.openai import SERVER_ERROR
from tests.standins.phone import Phone, with_model
from tests.standins.telegram import TelegramStandIn


@pytest.fixture(autouse=True)
def voice_model(plain_machine, monkeypatch):
    monkeypatch.setenv("JOTKEEP_VOICE_MODEL", os.environ["WHISPER"])


def spoken(words):
    command = ["espeak-ng", "-v", "en-us", "-s", "140", "--stdout", words]
    return as_voice_note(subprocess.run(command, capture_output=True, check=True).stdout)


def silence(seconds):
    with wave.open(wav := io.BytesIO(), "wb") as recording:
        recording.setparams((1, 2, 16_000, 0, "NONE", ""))
        recording.writeframes(bytes(seconds * 32_000))
    return as_voice_note(wav.getvalue())


def as_voice_note(wav):
    """Opus in Ogg, as Telegram sends it."""
    with av.open(io.BytesIO(wav)) as source, av.open(ogg := io.BytesIO(), "w", "ogg") as target:
        stream = target.add_stream("libopus", rate=48_000, layout="mono")
        for frame in (*source.decode(audio=0), None):
            target.mux(stream.encode(frame))
    return ogg.getvalue()


async def test_a_spoken_note_ends_as_a_task(home, tmp_path):
    async with TelegramStandIn() as telegram, running(telegram, tmp_path):
        telegram.owner.sends_file("voice", spoken("Remind me to call the doctor tomorrow."))
        [receipt] = await telegram.next_messages(timeout=300)
    transcript, task = receipt.text.splitlines()
    assert transcript.lower().startswith("🎤 “remind me to call the doctor tomorrow")
    assert task.startswith("☐ Call the doctor · ")
    assert "- [ ] Call the doctor 📅" in (home / "vault/user/inbox.md").read_text(encoding="utf-8")


async def test_whisper_takes_over_when_the_provider_fails(chat, monkeypatch):
    phone = Phone(chat)
    async with with_model(chat, monkeypatch) as model:
        model.hears.append(SERVER_ERROR)
        note = phone.file("voice", spoken("The key is under the table."))
        assert "under the table" in await phone.send(note, forwarded_from="Sam")
        assert len(model.recordings) == 1


async def test_what_holds_no_words_is_kept_and_the_reason_named(chat, monkeypatch, tmp_path):
    phone = Phone(chat)
    assert "only silence" in await phone.send(phone.file("voice", silence(3)))
    assert "damaged" in await phone.send(phone.file("voice", b"OggS and no more"))
    monkeypatch.setenv("JOTKEEP_VOICE_MODEL", str(tmp_path))
    await chat.restart()
    assert "JOTKEEP_VOICE_MODEL" in await phone.send(phone.file("voice", silence(1)))
    monkeypatch.setattr(speech, "MAX_MINUTES", 1 / 60)
    assert "I transcribe only up to" in await phone.send(phone.file("voice", silence(2)))
    assert len(phone.kept) == 4
