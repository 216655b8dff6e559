import asyncio

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.standins.mail import ImapServer, SmtpServer
from tests.standins.openai import OpenAIStandIn, repeats_passwords
from tests.standins.telegram import TelegramStandIn


@pytest.fixture
async def telegram(home, monkeypatch):
    async with TelegramStandIn() as telegram:
        monkeypatch.setenv("TELEGRAM_API_URL", telegram.url)
        yield telegram


@pytest.fixture
async def ollama():
    async with OpenAIStandIn("ollama", "llama") as model:
        model.otherwise = repeats_passwords
        yield model


@pytest.fixture
def mail():
    with SmtpServer() as smtp, ImapServer() as imap:
        yield smtp, imap


@pytest.fixture
def config(home):
    home.mkdir(exist_ok=True)
    return home / "config.toml"


@pytest.fixture
def command(home, monkeypatch):
    """The command line in this process, on a thread so that the stand-ins can answer it."""
    monkeypatch.delenv("SCREENPIPE_URL", raising=False)

    async def command(*arguments, stdin=None):
        run = CliRunner().invoke
        return await asyncio.to_thread(run, app, arguments, input=stdin, catch_exceptions=False)

    return command
