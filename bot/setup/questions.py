"""What each step asks. `now` gives a setting as it stands, or as it was typed in a failed try."""

from collections.abc import Callable

from bot.doctor.outside.connections import host_of, shown_source
from bot.settings import SettingsError, in_environment, listed
from bot.setup import presets
from bot.setup.parts import calendar_source
from bot.setup.prompts import ask, choose, pick
from mind.model.calls.endpoint import OPENAI_URL, Endpoint

Now = Callable[[str], str]


def ask_telegram(now: Now) -> dict[str, str]:
    name = "TELEGRAM_BOT_TOKEN"
    return {name: ask("Token", name, now(name), secret=True)}


def ask_model(now: Now) -> dict[str, str]:
    is_set = bool(now("JOTKEEP_MODEL"))
    before = Endpoint(now("JOTKEEP_MODEL"), now("OPENAI_BASE_URL"))
    providers, titles = list(presets.MODELS), [one.title for one in presets.MODELS.values()]
    provider = providers[
        pick("Provider", titles, providers.index(before.provider) if is_set else None)
    ]
    preset, is_same = presets.MODELS[provider], is_set and provider is before.provider
    usual = before.url if is_same else in_environment().get("OPENAI_BASE_URL", preset.url)
    url = ask("Address", "OPENAI_BASE_URL", usual)
    if preset.hint:
        print(preset.hint)
    model = ask("Model name", "JOTKEEP_MODEL", before.model if is_same else preset.model)
    # One server's key is never offered to another.
    known = now("OPENAI_API_KEY") if host_of(url) == host_of(before.url) else ""
    key = ask("API key", "OPENAI_API_KEY", known, secret=True, needed=preset.needs_key)
    return {
        "JOTKEEP_MODEL": model,
        "OPENAI_BASE_URL": "" if url == OPENAI_URL else url,
        "OPENAI_API_KEY": key,
    }


def ask_mail(now: Now) -> dict[str, str]:
    sender = ask(
        "Your address, as Alex Kim <alex@example.org>",
        "JOTKEEP_MAIL_FROM",
        now("JOTKEEP_MAIL_FROM"),
    )
    before = now("JOTKEEP_SMTP_URL"), now("JOTKEEP_IMAP_URL")
    smtp, imap = before
    if _domain(sender) != _domain(now("JOTKEEP_MAIL_FROM")) or not any(before):
        preset = presets.mail_preset(sender) or _ask_host()
        print(f"{preset.title}. {preset.hint}".strip())
        smtp = in_environment().get("JOTKEEP_SMTP_URL", preset.smtp)
        imap = in_environment().get("JOTKEEP_IMAP_URL", preset.imap)
    smtp = ask("Server for sending", "JOTKEEP_SMTP_URL", smtp, needed=False)
    imap = ask("Server for reading", "JOTKEEP_IMAP_URL", imap, needed=False)
    password = ""
    if smtp or imap:
        known = now("JOTKEEP_MAIL_PASSWORD") if smtp == before[0] or imap == before[1] else ""
        password = ask("Password", "JOTKEEP_MAIL_PASSWORD", known, secret=True, needed=False)
    return {
        "JOTKEEP_MAIL_FROM": sender,
        "JOTKEEP_SMTP_URL": smtp,
        "JOTKEEP_IMAP_URL": imap,
        "JOTKEEP_MAIL_PASSWORD": password,
    }


def _domain(address: str) -> str:
    return address.rpartition("@")[2].rstrip("> ").lower()


def _ask_host() -> presets.MailPreset:
    hint = "Its help pages name them: write them as smtps://host and imaps://host."
    hosts = [presets.MailPreset("Other servers", "", "", "", hint), *presets.MAIL]
    return hosts[pick("Who hosts that address?", [host.title for host in hosts], 0)]


def ask_calendars(now: Now) -> dict[str, str]:
    sources = [
        source
        for source in listed(now("JOTKEEP_CALENDARS"))
        if choose(f"{shown_source(source)}:", "keep", "remove") == "keep"
    ]
    print(
        "Give an .ics file, a private link (in Google Calendar's settings: “Secret address in\n"
        "iCal format”), or a CalDAV address with its login (https://user:password@host/path/)."
    )
    while typed := ask("Another" if sources else "Calendar", secret=True, needed=False):
        try:
            sources.append(calendar_source(typed))
        except SettingsError as error:
            print(f"✗ {error}")
        else:
            print(f"Added {shown_source(sources[-1])}.")
    return {"JOTKEEP_CALENDARS": ",".join(dict.fromkeys(sources))}
