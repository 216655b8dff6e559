import asyncio
import re

import pexpect
import pytest
import segno

from bot.settings import load_settings
from bot.setup.config_file import ConfigFile
from bot.setup.wizard import walk_through
from tests.process import JOTKEEP, eventually, running
from tests.standins.files import calendar


def dark_modules(screen):
    """Each character holds two rows, and is drawn where they are light."""
    rows = re.findall(r"[█▀▄][█▀▄ ]+", screen)
    return [[c not in light for c in row] for row in rows for light in ("█▀", "█▄")]


async def test_a_new_user_at_a_terminal_sets_up_and_pairs(
    telegram, ollama, home, tmp_path, loaded_encoder
):
    def at_the_terminal():
        terminal, screen = pexpect.spawn(JOTKEEP, ["setup"], encoding="utf-8", timeout=60), ""
        terminal.delaybeforesend = None
        for prompt, answer in [
            ("Token", "my bot"),
            ("Token", "424242:not-the-one"),
            ("What now", ""),
            ("Token", f" {telegram.token} "),
            ("Set it up", "y"),
            ("Provider", "ollama"),
            ("Address", ollama.url),
            ("Model name", "llama"),
            ("API key", ""),
            ("Set it up", ""),
            ("Set it up", "no"),
        ]:
            terminal.expect(rf"{prompt}[^\n]*\]: ")
            screen += terminal.before + terminal.after
            terminal.sendline(answer)
        screen += terminal.read()
        assert terminal.wait() == 0
        return screen

    screen = await asyncio.to_thread(at_the_terminal)
    for said in ("/newbot", "should look like", "rejects the token", "reads a long prompt whole"):
        assert said in screen
    assert "SECRET" not in screen
    assert "not-the-one" not in screen
    assert (home / "config.toml").stat().st_mode & 0o777 == 0o600

    link, code = re.search(rf"https://t.me/{telegram.username}\?start=(\S+)", screen).group(0, 1)
    drawn = dark_modules(screen)
    expected = [list(map(bool, row)) for row in segno.make(link).matrix_iter()]
    assert drawn[: len(expected)] == expected

    telegram.owner.says(f"/start {code}")  # before the bot has been started
    async with running(telegram, tmp_path, TELEGRAM_BOT_TOKEN="", TELEGRAM_OWNER_ID="") as bot:
        (welcome,) = await telegram.next_messages(timeout=60)
        await eventually(lambda: link in bot.output)
    assert welcome.chat == telegram.owner.id


@pytest.fixture
def answering(home, monkeypatch, capsys):
    async def answering(*answers):
        left = list(answers)

        def answer(prompt):
            print(prompt)
            if not left:
                raise EOFError
            return left.pop(0)

        monkeypatch.setattr("builtins.input", answer)
        monkeypatch.setattr("getpass.getpass", answer)
        await asyncio.to_thread(walk_through, ConfigFile(home), check=True)
        assert not left
        return capsys.readouterr().out

    return answering


async def test_skipping_every_step_writes_nothing(answering, home):
    await answering("", "", "", "")
    assert not home.exists()


async def test_the_end_of_input_keeps_the_finished_steps(answering, telegram):
    with pytest.raises(EOFError):
        await answering(telegram.token, "yes", "5")
    settings = load_settings()
    assert (settings.telegram_token.get_secret_value(), settings.model) == (telegram.token, None)


async def test_mail_and_a_calendar_and_then_a_second_run(answering, mail, tmp_path, config):
    smtp, imap = mail
    (tmp_path / "me.ics").write_text(calendar())
    screen = await answering(
        *("", "n", "y", "Alex <alex@gmail.com>", smtp.url, imap.url, "wrong"),
        *("try", "", "", "", smtp.password),
        *("y", str(tmp_path / "me.ics"), str(tmp_path / "later.ics"), "", "keep"),
    )
    assert "[smtps://smtp.gmail.com; or none]" in screen
    assert screen.count("the login was refused") == 2
    assert "later.ics: the file is missing" in screen
    assert load_settings().mail_account.password == smtp.password
    assert smtp.envelopes == []

    before = config.read_text()
    assert "Now: Alex <alex@gmail.com>" in await answering("", "", "", "")
    assert config.read_text() == before

    await answering("", "", "off", "change", "", "remove", "")
    settings = load_settings()
    assert (settings.mail_account, settings.calendar_sources) == (None, [str(tmp_path / "me.ics")])
    assert "SECRET" not in config.read_text()


async def test_skipping_after_a_failed_check_keeps_the_old_and_its_key_goes_nowhere_else(
    answering, ollama, config
):
    before = 'model = "old"\nopenai_base_url = "http://127.0.0.1:9"\nopenai_api_key = "old-key"\n'
    config.write_text(before)
    ollama.context = 2048
    screen = await answering("", "change", "5", ollama.url, "llama", "", "skip", "", "")
    assert "silently truncates" in screen
    assert "OLLAMA_CONTEXT_LENGTH" in screen
    assert config.read_text() == before
    assert [request.key for request in ollama.requests] == ["none"]
