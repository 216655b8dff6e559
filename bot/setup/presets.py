"""The model and mail providers that need no address typed."""

from dataclasses import dataclass

from bot.doctor.addresses import on_the_host
from memory.mail.account import read_address
from mind.endpoint.provider import OPENAI_URL, Provider


@dataclass(frozen=True)
class ModelPreset:
    title: str
    address: str
    hint: str = ""
    model: str = ""  # only where a name is safe to assume
    needs_key: bool = True

    @property
    def url(self) -> str:
        return on_the_host(self.address)


MODELS = {
    Provider.OPENAI: ModelPreset("OpenAI", OPENAI_URL, model="gpt-6-luna"),
    Provider.ANTHROPIC: ModelPreset("Anthropic", "https://api.anthropic.com/v1/"),
    Provider.GEMINI: ModelPreset(
        "Gemini", "https://generativelanguage.googleapis.com/v1beta/openai/"
    ),
    Provider.OPENROUTER: ModelPreset(
        "OpenRouter", "https://openrouter.ai/api/v1", "Its models are named maker/model."
    ),
    Provider.OLLAMA: ModelPreset(
        "Ollama", "http://localhost:11434/v1", "`ollama list` names your models.", needs_key=False
    ),
    Provider.LLAMA_CPP: ModelPreset(
        "llama.cpp", "http://localhost:8080/v1", model="local", needs_key=False
    ),
    Provider.UNKNOWN: ModelPreset("Another OpenAI-compatible server", "", needs_key=False),
}


@dataclass(frozen=True)
class MailPreset:
    title: str
    domains: str
    smtp: str
    imap: str
    hint: str = "It wants an app password, which you make in the account's security settings."


_ALLOW_IMAP = "Allow IMAP in the account's settings first."
MAIL = (
    MailPreset(
        "Gmail",
        "gmail.com googlemail.com",
        "smtps://smtp.gmail.com",
        "imaps://imap.gmail.com",
        "Turn on 2-Step Verification, and make an app password at "
        "https://myaccount.google.com/apppasswords",
    ),
    MailPreset(
        "iCloud", "icloud.com me.com mac.com", "smtp://smtp.mail.me.com", "imaps://imap.mail.me.com"
    ),
    MailPreset(
        "Fastmail",
        "fastmail.com fastmail.fm",
        "smtps://smtp.fastmail.com",
        "imaps://imap.fastmail.com",
    ),
    MailPreset(
        "Yahoo",
        "yahoo.com yahoo.co.uk yahoo.es yahoo.fr yahoo.de ymail.com",
        "smtps://smtp.mail.yahoo.com",
        "imaps://imap.mail.yahoo.com",
    ),
    MailPreset(
        "Outlook",
        "outlook.com outlook.es hotmail.com hotmail.co.uk hotmail.es live.com msn.com",
        "smtp://smtp-mail.outlook.com",
        "",
        "Microsoft's mailboxes can only be read with OAuth, which jotkeep lacks, and many "
        "refuse a password for sending too. With no server, drafts come as files.",
    ),
    MailPreset(
        "Proton",
        "proton.me protonmail.com pm.me",
        "smtp://127.0.0.1:1025",
        "imap://127.0.0.1:1143",
        "Run Proton Mail Bridge on this machine, and give the password that it shows.",
    ),
    MailPreset("AOL", "aol.com", "smtps://smtp.aol.com", "imaps://imap.aol.com"),
    MailPreset(
        "GMX", "gmx.net gmx.de gmx.at", "smtps://mail.gmx.net", "imaps://imap.gmx.net", _ALLOW_IMAP
    ),
    MailPreset(
        "Zoho", "zohomail.com", "smtps://smtp.zoho.com", "imaps://imap.zoho.com", _ALLOW_IMAP
    ),
    MailPreset("Posteo", "posteo.de posteo.net", "smtps://posteo.de", "imaps://posteo.de", ""),
    MailPreset(
        "mailbox.org", "mailbox.org", "smtps://smtp.mailbox.org", "imaps://imap.mailbox.org", ""
    ),
)


def mail_preset(address: str) -> MailPreset | None:
    sender = read_address(address)
    domain = sender.email.rpartition("@")[2].lower() if sender else ""
    return next((preset for preset in MAIL if domain in preset.domains.split()), None)
