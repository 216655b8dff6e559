"""The language of the bot's fixed wording, the locale of its dates, and the channel it is for."""

import gettext
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path

CATALOGS = Path(__file__).parent / "locales"

_SLASH = re.compile(r"(?<![^\s(«])/(?=[a-z]+\b(?!/))")  # of a command


@dataclass(frozen=True)
class Controls:
    """How the owner gives a command and presses a button on a channel."""

    command_sign: str = "/"
    has_buttons: bool = True  # if not, each is an emoji to react with


USUAL_CONTROLS = Controls()

_locale = ContextVar("locale", default="en")
_controls = ContextVar("controls", default=USUAL_CONTROLS)


@contextmanager
def speaking(locale: str, controls: Controls | None = None) -> Iterator[None]:
    """Word everything inside for a locale such as `es_MX`. English stands in for the rest."""
    locale_token, controls_token = _locale.set(locale), _controls.set(controls or _controls.get())
    try:
        yield
    finally:
        _locale.reset(locale_token)
        _controls.reset(controls_token)


def has_buttons() -> bool:
    return _controls.get().has_buttons


def as_typed(wording: str) -> str:
    """The bot's own wording, with each /command as it is typed on the channel."""
    sign = _controls.get().command_sign
    return wording if sign == "/" else _SLASH.sub(sign, wording)


def language() -> str:
    """The language that is really spoken: the locale's, if it has a catalog."""
    code = _locale.get().partition("_")[0]
    return code if code in _translated() else "en"


def _(message: str) -> str:
    return as_typed(_catalog(language()).gettext(message))


def ngettext(one: str, several: str, count: int) -> str:
    wording = _catalog(language()).ngettext(one, several, count)
    return as_typed(wording).replace("{count}", str(count))


def later(message: str) -> str:
    """Mark a message for the catalogs; `_` translates it when it is used."""
    return message


@cache
def _translated() -> frozenset[str]:
    return frozenset(catalog.stem for catalog in CATALOGS.glob("*.po"))


@cache
def _catalog(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    # Compiled on first use, so that no build step and no binary file can go stale.
    compiled = io.BytesIO()
    with (CATALOGS / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
