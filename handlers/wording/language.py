"""The language of the bot's fixed wording, and the locale of its dates."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

CATALOGS = Path(__file__).parent / "locales"

_locale = ContextVar("locale", default="en")


@contextmanager
def speaking(locale: str) -> Iterator[None]:
    """Word everything inside for a locale such as `es_MX`. English stands in for the rest."""
    token = _locale.set(locale)
    try:
        yield
    finally:
        _locale.reset(token)


def language() -> str:
    """The language that is really spoken: the locale's, if it has a catalog."""
    code = _locale.get().partition("_")[0]
    return code if code in _translated() else "en"


def _(message: str) -> str:
    return _catalog(language()).gettext(message)


def ngettext(one: str, several: str, count: int) -> str:
    return _catalog(language()).ngettext(one, several, count).replace("{count}", str(count))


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
