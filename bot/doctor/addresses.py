"""Servers' addresses: how to show one without its secrets, and where localhost is in Docker."""

import os
import re
from urllib.parse import urlsplit

_LOOPBACK = re.compile(r"(?<=[/@])(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])(?=[:/]|$)", re.I)


def shown_source(source: str) -> str:
    """A calendar's link is the key to it, so only its host is shown."""
    if "://" in source:
        return host_of(source)
    # A link pasted without its https:// is no less a secret.
    name = source.rpartition("/")[2]
    return name if name.lower().endswith(".ics") and len(name) < 30 else "a file"


def host_of(url: str) -> str:
    try:
        parts = urlsplit(url)
        # With a slash in a password, what passes for the host is a part of the login.
        if parts.hostname and "@" not in f"{parts.path}{parts.query}{parts.fragment}":
            return f"{parts.hostname}:{parts.port}" if parts.port else parts.hostname
    except ValueError:
        pass
    return "a link"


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
