"""In a container, `localhost` is the container."""

import os
import re
from collections.abc import Sequence

from bot.doctor.finding import Check, Finding, on_a_thread
from bot.settings import Settings

_LOOPBACK = re.compile(r"(?<=[/@])(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])(?=[:/]|$)", re.I)


def on_the_host(url: str) -> str:
    """The image names the machine that it runs on."""
    host = os.environ.get("JOTKEEP_DOCKER_HOST", "localhost")
    return url if host in ("", "localhost") else _LOOPBACK.sub(host, url, count=1)


def docker_advice(url: str) -> str:
    """For an address that cannot be reached. Empty unless Docker may be why."""
    host = on_the_host("//localhost").removeprefix("//")
    if on_the_host(url) != url:
        return f"In Docker, localhost is the container: write {host} for this machine."
    if host != "localhost" and host in url:
        return (
            "On Linux, the server has to listen where Docker can reach it: "
            "for Ollama, set OLLAMA_HOST=172.17.0.1."
        )
    return ""


def docker_checks(settings: Settings) -> list[Check]:
    """The model's own check gives this advice itself, since `setup` runs that alone."""
    addresses: dict[str, Sequence[str | None]] = {
        "TELEGRAM_API_URL": [settings.telegram_url],
        "MATRIX_HOMESERVER": [settings.matrix_url],
        "SCREENPIPE_URL": [settings.screenpipe_url],
        "JOTKEEP_SMTP_URL": [settings.smtp_url],
        "JOTKEEP_IMAP_URL": [settings.imap_url],
        "JOTKEEP_CALENDARS": settings.calendar_sources,
    }
    findings = [
        Finding("docker", "note", f"{name} points at localhost.", docker_advice(url))
        for name, urls in addresses.items()
        for url in urls
        if url and on_the_host(url) != url
    ]
    return [on_a_thread("docker", lambda: findings)] if findings else []
