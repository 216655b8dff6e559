"""The time zone of a place, as a traveller would name it."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from importlib.resources import files

# Places that have no zone of their own name, or that are seldom called by it.
_ALSO_IN = {
    "Africa/Casablanca": "marrakech, marrakesh, rabat",
    "Africa/Johannesburg": "cape town, durban, pretoria, joburg",
    "Africa/Lagos": "abuja",
    "America/Argentina/Buenos_Aires": "argentina",
    "America/Bogota": "medellin, cartagena",
    "America/Chicago": "houston, dallas, austin, san antonio, new orleans, nashville, memphis, "
    "minneapolis, st louis, kansas city, milwaukee, texas, illinois",
    "America/Denver": "salt lake city, albuquerque, colorado, utah",
    "America/Edmonton": "calgary",
    "America/Guayaquil": "quito, ecuador",
    "America/Los_Angeles": "la, sf, san francisco, san fran, bay area, san diego, san jose, "
    "palo alto, oakland, sacramento, seattle, portland, las vegas, vegas, california, oregon",
    "America/Mexico_City": "guadalajara, oaxaca, cdmx",
    "America/New_York": "nyc, ny, new york city, manhattan, brooklyn, boston, washington, dc, "
    "washington dc, philadelphia, philly, baltimore, pittsburgh, atlanta, miami, orlando, tampa, "
    "florida, new jersey",
    "America/Phoenix": "arizona, tucson",
    "America/Santiago": "chile",
    "America/Sao_Paulo": "rio, rio de janeiro, brasilia",
    "America/Toronto": "montreal, ottawa, quebec",
    "Asia/Bangkok": "phuket, chiang mai",
    "Asia/Dubai": "abu dhabi, uae",
    "Asia/Ho_Chi_Minh": "ho chi minh city, saigon, hanoi, vietnam",
    "Asia/Hong_Kong": "hk",
    "Asia/Jerusalem": "tel aviv",
    "Asia/Karachi": "lahore, islamabad",
    "Asia/Kolkata": "mumbai, bombay, delhi, new delhi, bangalore, bengaluru, chennai, hyderabad, "
    "pune, goa, jaipur, calcutta",
    "Asia/Kuala_Lumpur": "malaysia, penang",
    "Asia/Makassar": "bali",
    "Asia/Nicosia": "cyprus",
    "Asia/Qatar": "doha",
    "Asia/Riyadh": "jeddah, mecca",
    "Asia/Seoul": "korea, busan",
    "Asia/Shanghai": "china, beijing, shenzhen, guangzhou, chengdu, hangzhou",
    "Asia/Tokyo": "osaka, kyoto, sapporo, yokohama",
    "Atlantic/Canary": "tenerife, lanzarote, gran canaria, canaries, canary islands",
    "Australia/Brisbane": "gold coast, cairns",
    "Australia/Sydney": "canberra",
    "Europe/Amsterdam": "holland, rotterdam, the hague",
    "Europe/Athens": "crete, thessaloniki",
    "Europe/Berlin": "germany, munich, frankfurt, hamburg, cologne, stuttgart, dusseldorf",
    "Europe/Brussels": "antwerp, bruges",
    "Europe/Dublin": "cork, galway",
    "Europe/Istanbul": "turkey, ankara, antalya",
    "Europe/Kyiv": "ukraine, kiev",
    "Europe/Lisbon": "portugal, porto, faro",
    "Europe/London": "uk, britain, great britain, england, scotland, wales, manchester, leeds, "
    "birmingham, liverpool, bristol, edinburgh, glasgow, cardiff, belfast",
    "Europe/Madrid": "spain, barcelona, valencia, seville, malaga, bilbao, mallorca, ibiza",
    "Europe/Moscow": "st petersburg",
    "Europe/Oslo": "bergen",
    "Europe/Paris": "lyon, marseille, bordeaux, toulouse",
    "Europe/Prague": "czech republic",
    "Europe/Rome": "milan, venice, florence, naples, turin, bologna, sicily",
    "Europe/Stockholm": "gothenburg",
    "Europe/Warsaw": "krakow",
    "Europe/Zurich": "geneva, basel, bern",
    "Pacific/Auckland": "new zealand, nz, wellington, christchurch, queenstown",
    "Pacific/Honolulu": "hawaii, maui",
    "UTC": "utc",
}
# The names of zones that are far more often ordinary words: "I'm in for Christmas".
_NOT_PLACES = ("center", "christmas", "easter", "wake", "midway", "reunion", "resolute", "troll")


def zone_of(place: str) -> str | None:
    """The IANA zone of a city, of a country that has one zone, or of an IANA name."""
    zones = _zones_by_name()
    # "Austin, Texas" is found by its city.
    return zones.get(_plain(place)) or zones.get(_plain(place.partition(",")[0]))


@cache
def _zones_by_name() -> dict[str, str]:
    from babel import Locale  # slow to load, and most messages name no place

    # The packaged table, not the system's, so that every machine answers alike.
    tzdata = files("tzdata")
    by_country = defaultdict(list)
    for line in (tzdata / "zoneinfo" / "zone.tab").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            country, _, zone, *_ = line.split("\t")
            by_country[country].append(zone)

    names = {zone: zone for zone in (tzdata / "zones").read_text().split() if "/" in zone}
    countries = Locale("en").territories
    for country, zones in by_country.items():
        names |= {zone.rpartition("/")[2]: zone for zone in zones}
        if len(zones) == 1 and country in countries:
            names[countries[country]] = zones[0]
    names |= {place: zone for zone, places in _ALSO_IN.items() for place in places.split(", ")}
    return {_plain(name): zone for name, zone in names.items() if _plain(name) not in _NOT_PLACES}


def _plain(name: str) -> str:
    unaccented = re.sub(r"[\u0300-\u036f.'’]", "", unicodedata.normalize("NFKD", name.lower()))
    return " ".join(re.findall(r"[^\W_]+|[+-](?=\d)", unaccented)).removeprefix("the ")
