"""Where the owner is and how they write dates: the settings, else USER.md, else the machine."""

import datetime as dt
import re
from dataclasses import dataclass, field
from functools import cache
from zoneinfo import ZoneInfo

from memory.vault import layout
from memory.vault.cache import once_per_note
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape_line
from memory.vault.settings import near_misses, settings_in
from mind.plan import Trip
from mind.text.words import words
from mind.times.written import read_day
from mind.times.zones import zone_of

_WIDELY_SPOKEN = (
    "de",
    "fr",
    "hi",
    "it",
    "ja",
    "ko",
    "nl",
    "pl",
    "pt",
    "ru",
    "sv",
    "tr",
    "uk",
    "zh",
)
_AWAY = re.compile(r"(?i)(.{1,80}?)(?:,? from (.{1,40}?))?(?:,? (?:until|till|to) (.{1,40}))?")
_LOCALE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{2}|\d{3}))?(?:[.@].*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Defaults:
    machine_zone: ZoneInfo
    machine_locale: str = "en"
    zone: ZoneInfo | None = None  # a setting wins over USER.md
    locale: str | None = None


@dataclass(frozen=True)
class Stay:
    entry: Entry
    zone: ZoneInfo
    since: dt.date
    until: dt.date

    def covers(self, instant: dt.datetime) -> bool:
        return self.since <= instant.astimezone(self.zone).date() <= self.until


@dataclass(frozen=True)
class Owner:
    home: ZoneInfo
    locale: str
    stays: tuple[Stay, ...] = ()
    unreadable: tuple[Entry, ...] = ()  # lines of USER.md that could not be followed

    def local(self, instant: dt.datetime) -> dt.datetime:
        away = (stay.zone for stay in reversed(self.stays) if stay.covers(instant))
        return instant.astimezone(next(away, self.home))

    def wall(self, instant: dt.datetime) -> dt.datetime:
        return self.local(instant).replace(tzinfo=None)

    def instant(self, wall: dt.datetime, near: dt.datetime) -> dt.datetime:
        """When the owner's clock shows this. Flying west shows it twice: the nearer one counts."""
        zones = [self.local(near).tzinfo, self.home, *(stay.zone for stay in self.stays)]
        instants = [wall.replace(tzinfo=zone).astimezone(dt.UTC) for zone in zones]
        shown = [instant for instant in instants if self.wall(instant) == wall]
        return min(shown or instants[:1], key=lambda instant: abs(instant - near))

    @property
    def day_first(self) -> bool:
        return _day_first(self.locale, self.home.key)


@dataclass
class _Profile:
    zone: ZoneInfo | None = None
    locale: str | None = None
    stays: list[Stay] = field(default_factory=list)
    unreadable: list[Entry] = field(default_factory=list)


@once_per_note
def _profile_in(note: Document) -> _Profile:
    profile = _Profile(unreadable=near_misses(note, ("Time zone", "Locale", "Away")))
    for entry, value in settings_in(note, "Time zone"):
        profile.zone = read_zone(value)
        if profile.zone is None:
            profile.unreadable.append(entry)
    for entry, value in settings_in(note, "Locale"):
        profile.locale = read_locale(value)
        if profile.locale is None:
            profile.unreadable.append(entry)
    for entry, value in settings_in(note, "Away"):
        if stay := _read_stay(entry, value):
            profile.stays.append(stay)
        else:
            profile.unreadable.append(entry)
    return profile


def read_owner(vault: Vault, defaults: Defaults) -> Owner:
    profile = next(map(_profile_in, vault.documents([layout.OWNER])), _Profile())
    home = defaults.zone or profile.zone or defaults.machine_zone
    # Most machines say en_US wherever they stand, so the zone is the better clue to the country.
    guessed = defaults.machine_locale
    if "/" in home.key and not home.key.startswith("Etc/"):
        guessed = guessed.partition("_")[0]
    locale = defaults.locale or profile.locale or guessed
    return Owner(home, locale, tuple(profile.stays), tuple(profile.unreadable))


def record_trip(vault: Editor, owner: Owner, trip: Trip, now: dt.datetime) -> Entry | None:
    """A trip that starts now ends the one under way; coming home ends it with nothing after."""
    for stay in owner.stays:
        over = stay.until < now.astimezone(stay.zone).date()
        if over or (stay.covers(now) and not (trip.since and trip.since > now.date())):
            vault.remove(stay.entry)
    if trip.zone is None:
        return None
    since = f" from {trip.since}" if trip.since and trip.since > now.date() else ""
    until = f" until {trip.until}" if trip.until else ""
    vault.start(layout.OWNER, "# About me")
    return vault.add(layout.OWNER, f"Away: {trip.zone}{since}{until}", section="Travel")


def set_profile(vault: Editor, path: str, name: str, value: str) -> None:
    """A `Name: value` line of USER.md or SOUL.md: in place, even if blank, else at the top."""
    vault.start(path, "# About me" if path == layout.OWNER else "# Character")
    (note,) = vault.documents([path])
    field, line = re.compile(rf"(?i)[*_]*{name}[*_]*:"), escape_line(f"{name}: {value}")
    end = next((at for at, level, _ in note.headings if level > 1), len(note.lines))
    lines = [Entry(path, text, at) for at, text in note.prose()]
    given = [entry for entry, _ in note.fields(name)]
    if known := given or [entry for entry in lines if field.match(entry.body)]:
        vault.replace_line(known[-1], f"{known[-1].bullet}{line}")
    elif above := [entry for entry in lines if entry.line < end and entry.markdown.strip()]:
        gap = [] if above[-1].bullet else [""]
        at = above[-1].line + 1
        vault.write(path, note.spliced(at, at, [*gap, f"- {line}"]).content)
    else:
        vault.add_line(path, f"- {line}")


def language_called(name: str) -> str | None:
    """The locale of "es", "es-MX", "Spanish" or "español"."""
    from babel import Locale

    names = {
        " ".join(words(called)): code
        for speaker in ("en", "es")
        for code, called in Locale(speaker).languages.items()
        if len(code) == 2
    }
    names |= {" ".join(words(Locale(code).language_name or "")): code for code in _WIDELY_SPOKEN}
    return read_locale(names.get(" ".join(words(name)), name))


def read_zone(name: str) -> ZoneInfo | None:
    """An IANA name in any letter case, or a city."""
    try:
        return ZoneInfo(name.strip())
    except (KeyError, ValueError, OSError):
        known = zone_of(name)
    return ZoneInfo(known) if known else None


@cache
def read_locale(name: str) -> str | None:
    """`en-gb` and `en_GB.UTF-8` are both `en_GB`."""
    from babel.localedata import exists

    found = _LOCALE.fullmatch(name.strip())
    if found is None or not exists(found[1].lower()):
        return None
    return f"{found[1].lower()}_{found[2].upper()}" if found[2] else found[1].lower()


def _read_stay(entry: Entry, value: str) -> Stay | None:
    found = _AWAY.fullmatch(value)
    if found is None or (zone := read_zone(found[1])) is None:
        return None
    since, after_since = read_day(found[2]) if found[2] else (dt.date.min, "")
    until, after_until = read_day(found[3]) if found[3] else (dt.date.max, "")
    if since is None or until is None or after_since or after_until:
        return None
    return Stay(entry, zone, since, until)


@cache
def _day_first(locale: str, zone: str) -> bool:
    from babel import Locale
    from babel.core import get_global
    from babel.localedata import exists

    language, _, country = locale.partition("_")
    zone = get_global("zone_aliases").get(zone, zone)
    country = country or get_global("zone_territories").get(zone, "001")
    local = get_global("likely_subtags").get(f"und_{country}", "en").partition("_")[0]
    choices = (f"{language}_{country}", f"{local}_{country}") if country != "001" else ()
    pattern = Locale.parse(next(filter(exists, choices), language)).date_formats["short"].pattern
    return str(pattern).find("d") < str(pattern).find("M")
