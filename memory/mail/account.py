"""The owner's mail account: who they are, where their servers are, and why one failed."""

import ipaddress
import re
import socket
import ssl
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import unquote, urlsplit

from memory.state.sensed import Attendee

Scheme = Literal["smtp", "imap"]
Security = Literal["tls", "starttls", "none"]
_PORTS = {"smtps": 465, "smtp": 587, "imaps": 993, "imap": 143}
_ATOM = r"[\w!#$%&'*+/=?^`{|}~-]+"
_LABEL = r"[^\W_](?:[\w-]*[^\W_])?"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})*")
_LONGEST_ADDRESS = 254
_NAMED = re.compile(r'(?:"(?P<quoted>(?:[^"\\]|\\.)*)" *|(?P<bare>[^"<>@;]*))<(?P<email>[^<>]*)>')
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")

NO_STARTTLS = "the server offers no encryption (STARTTLS)"
TOO_SLOW = "the server took too long"


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    user: str
    security: Security


@dataclass(frozen=True)
class Account:
    sender: Attendee
    smtp_url: str | None
    imap_url: str | None
    password: str | None = field(repr=False)

    def server(self, scheme: Scheme) -> Server:
        """Raises ValueError when its URL is missing or unsound."""
        url = self.smtp_url if scheme == "smtp" else self.imap_url
        if not url:
            raise ValueError(f"no {scheme.upper()} server is set")
        return _read_url(url, scheme, self.sender.email)

    def without_password(self, text: str) -> str:
        """A server's words, fit to show on one line. Some repeat what they were sent."""
        hidden = text.replace(self.password, "…") if self.password else text
        return " ".join(CONTROLS.sub(" ", hidden).split())[:200]


def is_address(text: str) -> bool:
    # Some readers would decode "=?…?=" into another address than the one that was shown.
    return len(text) <= _LONGEST_ADDRESS and "=?" not in text and bool(_ADDRESS.fullmatch(text))


def read_address(text: str) -> Attendee | None:
    """From "Al <al@x.org>" or a bare address. None unless it is exactly one."""
    text = text.strip()
    if CONTROLS.search(text):
        return None
    name, email = "", text
    if named := _NAMED.fullmatch(text):
        name = named["bare"] or re.sub(r"\\(.)", r"\1", named["quoted"] or "")
        email = named["email"].strip()
    return Attendee(name=name.strip(), email=email) if is_address(email) else None


def check_url(url: str, scheme: Scheme) -> None:
    """Raises ValueError with the cause. It never quotes the URL, which might hold a password."""
    _read_url(url, scheme, "")


def _read_url(url: str, scheme: Scheme, default_user: str) -> Server:
    example = f"{scheme}s://user@host:{_PORTS[scheme + 's']}"
    try:
        parts = urlsplit(url.strip())
        port, host = parts.port, parts.hostname or ""
        host.encode("idna")
    except ValueError:
        raise ValueError(f"its host or port cannot be read; it should be like {example}") from None
    if parts.scheme not in (scheme, f"{scheme}s"):
        raise ValueError(f"it should start with {scheme}s:// or {scheme}://, like {example}")
    if parts.password is not None:
        raise ValueError("it holds a password, which belongs in JOTKEEP_MAIL_PASSWORD")
    if not re.fullmatch(r"[\w.:%-]+", host) or port == 0:
        raise ValueError(f"it names no host and port to reach; it should be like {example}")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise ValueError(f"nothing should follow its host and port, like {example}")
    user = unquote(parts.username or "") or default_user
    if CONTROLS.search(user):
        raise ValueError("its user name holds a control character")
    return Server(host, port or _PORTS[parts.scheme], user, _security(parts.scheme, host))


def _security(scheme: str, host: str) -> Security:
    if scheme.endswith("s"):
        return "tls"
    try:
        is_loopback = ipaddress.ip_address(host).is_loopback
    except ValueError:
        is_loopback = host == "localhost"
    # A bridge on this machine has no certificate that could be checked.
    return "none" if is_loopback else "starttls"


def cause_of(error: BaseException) -> str:
    """Never the error's own text, which can quote what was sent."""
    link: BaseException | None = error
    while link:
        match link:
            case ssl.SSLCertVerificationError():
                return "the server's certificate is not trusted"
            case ssl.SSLError() if not isinstance(link, ssl.SSLEOFError):
                return "encryption could not be set up; check the URL's scheme and port"
            case socket.gaierror():
                return "the server's name was not found"
            case ConnectionRefusedError():
                return "the server refused the connection"
            case TimeoutError():
                return TOO_SLOW
        link = link.__cause__
    return "the connection to the server failed"
