"""What a heading measures, in the names and units that a chat message would be given."""

import re
from typing import NamedTuple

from memory.notes.metrics import EXERCISES
from mind.text.money import currency_of
from mind.text.units import unit_of

# Whole names only: "deep sleep" and "max heart rate" are measurements of their own.
_NAMES = {
    spelling: spellings.split(",")[0]
    for spellings in (
        "sleep,slept,asleep,sleep asleep,schlaf,sueño,sommeil",
        "steps,step,schritte,pasos,pas",
        "weight,body weight,bodyweight,body mass,weight body mass,gewicht,peso,poids",
        "heart rate,heartrate,pulse,resting heart rate,rhr,bpm,puls,pulso",
        "blood pressure,bp,systolic,sys,blood pressure systolic,systolic blood pressure",
        "diastolic,dia,blood pressure diastolic,diastolic blood pressure",
        *("deep sleep,sleep deep,deep", "rem sleep,sleep rem,rem", "core sleep,sleep core"),
        *("light sleep,sleep light", "heart rate variability,hrv"),
        *("blood sugar,glucose,blood glucose", "temperature,temp,body temperature", "nap,naps"),
        *("run,ran,runs,running,jog,jogging", "walk,walked,walking,hike,hiking"),
        *("cycling,cycle,cycled,bike,biking,ride", "swim,swimming", "bench press,bench"),
        *("squats,squat", "deadlift,deadlifts", "meditation,meditated,mindful,mindful session"),
        *("protein,dietary protein", "water,dietary water,water intake,hydration,agua,wasser"),
        "calories,kcal,cals,calories in,calories eaten,dietary energy,dietary energy consumed",
        *("coffee,coffees", "alcohol,drinks,beers", "reading,read,pages", "study,studied"),
        *("writing,words,written", "work,worked", "spending,spent", "mood,stimmung,ánimo"),
    )
    for spelling in spellings.split(",")
}
_USUAL_UNITS = {
    "mmHg": re.compile(r"(?:.* )?(?:blood pressure|systolic|diastolic)"),
    "bpm": re.compile(r"(?:.* )?(?:heart rate|pulse)"),
    "kcal": re.compile(r"(?:.* )?calories(?: burned)?"),
}
_FILLERS = {
    *("total", "daily", "average", "avg", "mean", "count", "of", "in", "per", "day", "duration"),
    *("my", "time", "value", "log", "export", "data", "tracker", "history", "analysis"),
    "number",
}
_SPELLED_OUT = {"maximum": "max", "minimum": "min", "hr": "heart rate", "bp": "blood pressure"}
_TIMED = ("sleep", "nap", "meditation", "reading", "study", "work")
# Nobody alive has none of these, so an export's 0 stands for a day with no reading.
_NEVER_ZERO = re.compile(
    r"(?!.*\b(?:change|deviation|gain|loss|lost|debt|zone|awake)\b).*\b(?:weight|bmi|fat|mass"
    r"|muscle|height|waist|hips?|chest|heart rate|pulse|hrv|blood|systolic|diastolic|glucose|sp ?o2"
    r"|oxygen|vo2(?:max)?|respirat\w+|(?:body|skin|wrist) temp\w*|sleep|bed|readiness|recovery"
    r"|pace|speed|cadence|(?:resting|basal) energy)\b|(?:calories|energy)(?: burned)?$"
)
_BRACKETED = re.compile(r"(?<![(\[])[(\[]++([^()\[\]]*)[)\]]+")
_PACE_UNIT = re.compile(r"(?i)(?<![a-z])min(?:ute)?s?(?: ?/ ?|[ _]per[ _])(km|mi|100m)(?:le)?\b")
_APPLE_PREFIX = re.compile(r"^HK\w+?TypeIdentifier")
_LONGEST_NAME = 60


class Measure(NamedTuple):
    name: str  # empty if the heading only says "Value" or "kg"
    unit: str
    as_written: str  # for when two headings would share a name


def unit_named(text: str) -> str:
    spelling = text.strip(" .").lower()
    unit = "" if spelling == "k" else unit_of(spelling)  # in a heading, K is a vitamin
    return unit or currency_of(text.strip().lower()) or ""


def usual_unit(name: str) -> str:
    return next((unit for unit, names in _USUAL_UNITS.items() if names.fullmatch(name)), "")


def is_never_zero(name: str) -> bool:
    return _NEVER_ZERO.match(name) is not None


def words_of(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]{2})", " ", _APPLE_PREFIX.sub("", heading))
    return re.findall(r"%|[^\W_]+", spaced.lower())


def measure_in(heading: str, has_a_max: bool = False) -> Measure:
    """ "Minutes Asleep" is sleep in min, and "Weight (kg)" or "weight_kg" weight in kg.

    `has_a_max` tells that another heading says "max" where this one says "min".
    """
    heading = re.sub(r"/\([^()]*\)", "/…", heading)  # "ml/(kg·min)" is neither ml nor min
    remarks = _BRACKETED.findall(heading)
    if pace := _PACE_UNIT.search(heading):
        heading = heading.replace(pace[0], " ")
    words = [word for word in words_of(_BRACKETED.sub(" ", heading)) if not word.isdigit()]
    stated = [f"min/{pace[1].lower()}"] if pace else list(filter(None, map(unit_named, remarks)))
    words += [word for one in remarks if not unit_named(one) for word in _qualifiers(one)]
    is_timed = _NAMES.get(" ".join(_telling(words))) in _TIMED
    if words[-1:] == ["hr"] and is_timed and not stated and "HR" not in heading:
        words[-1] = "hours"
    is_least = "minimum" in words
    words = " ".join(_SPELLED_OUT.get(word, word) for word in words).split()
    as_written = " ".join(words)[:_LONGEST_NAME]
    units = [*stated, *filter(None, map(unit_named, words))]
    if "min" in (*words, *stated) and not is_least:
        leads = words[:1] == ["min"] and len(words) > 1 and not is_timed
        has_its_own = set(units) != {"min"} or usual_unit(" ".join(_telling(words)))
        is_least = bool(has_a_max or leads or has_its_own)
    extreme = ["min"] if is_least else ["max"] if "max" in words and "vo2" not in words else []
    words = [word for word in words if word not in extreme]
    units = [unit for unit in units if unit not in extreme]
    plain = [word for word in words if word not in _FILLERS]
    if name := _NAMES.get(" ".join(words)) or _NAMES.get(" ".join(plain)):
        unit = "pages" if plain == ["pages"] else next((u for u in units if u in stated), "")
    else:
        telling, unit = _telling(words), next(iter(units), "")
        own = " ".join(word for word in words if word in telling or word in ("time", "in", "of"))
        name = _NAMES.get(" ".join(telling)) or re.sub(r"^(?:in|of) | (?:in|of)$", "", own)
        name = name if telling else ""
    if name == "water" and unit in ("kg", "lb", "%"):
        name = "body water"  # what scales call hydration
    return Measure(" ".join([*extreme, name]).strip()[:_LONGEST_NAME], unit, as_written)


def sport_in(kind: str) -> str:
    """ "Treadmill Running" is a run."""
    named = (_NAMES.get(word) for word in words_of(kind))
    return next((name for name in named if name in EXERCISES), None) or measure_in(kind).name


def measure_of_file(stem: str) -> Measure:
    """ "withings-weight-2027" is weight, and "pushups" is itself."""
    stem = re.sub(r"^com\.samsung\.s?health\.", "", stem)
    whole = measure_in(stem)
    named = {_NAMES[word] for word in words_of(stem) if word in _NAMES} - {"deep sleep"}
    if len(named) == 1 and whole.name not in _NAMES:
        return whole._replace(name=named.pop())
    return whole._replace(name=whole.name or "measurement")


def _telling(words: list[str]) -> list[str]:
    return [word for word in words if word not in _FILLERS and not unit_named(word)]


def _qualifiers(remark: str) -> list[str]:
    """The words of a remark that change what is measured, as in "Sleep [Deep]"."""
    kinds = ("deep", "rem", "core", "light", "awake", "bed", "max", "goal", "target", "score")
    return [
        word for word in words_of(remark) if word in (*kinds, "minimum", "maximum", "diastolic")
    ]
