"""Why a mail server could not be talked to, in a few words for the owner."""

import socket
import ssl

NO_STARTTLS = "the server offers no encryption (STARTTLS)"
TOO_SLOW = "the server took too long"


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
