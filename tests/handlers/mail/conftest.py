import pytest

from tests.standins.mail import PASSWORD, USER, ImapServer, SmtpServer


@pytest.fixture
async def smtp(chat, monkeypatch):
    with SmtpServer() as server:
        monkeypatch.setenv("JOTKEEP_SMTP_URL", server.url)
        monkeypatch.setenv("JOTKEEP_MAIL_PASSWORD", PASSWORD)
        monkeypatch.setenv("JOTKEEP_MAIL_FROM", f"Alex Moss <{USER}>")
        await chat.restart()
        yield server


@pytest.fixture
async def imap(chat, smtp, monkeypatch):
    """A whole account: `smtp` comes with it."""
    with ImapServer() as server:
        server.put("Sent")
        monkeypatch.setenv("JOTKEEP_IMAP_URL", server.url)
        await chat.restart()
        yield server


@pytest.fixture
async def sam(chat):
    await chat.say("Sam's email is sam@venue.example")
