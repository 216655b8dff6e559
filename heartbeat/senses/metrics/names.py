"""What a heading measures, in the names and units that a chat message would be given."""

import re
from typing import NamedTuple

_UNITS = {
    spelling: spellings.split()[0]
    for spellings in (
        *("h hr hrs hour hours std horas", "min mins minute minutes", "s sec secs seconds", "ms"),
        *("km kms kilometres kilometers", "mi mile miles", "m metres meters", "cm", "inches"),
        *("kg kgs kilo kilos kilograms", "lb lbs pounds", "st stone", "g grams", "mg"),
        *("l litre litres liter liters", "ml", "oz", "% percent", "bpm count/min", "kcal cal"),
        *("mmHg", "mmol/l", "mg/dl", "°C degc", "°F degf", "kj", "km/h", "mph"),
        *("lengths", "laps", "glasses", "cups", "pages", "words", "pints", "units", "reps"),
    )
    for spelling in spellings.lower().split()
}
# Whole names only: "deep sleep" and "max heart rate" are measurements of their own.
_NAMES = {
    spelling: spellings.split(",")[0]
    for spellings in (
        "sleep,slept,asleep,sleep analysis,sleep asleep,sleep analysis asleep,schlaf,sueño,sommeil",
        "steps,step,schritte,pasos,pas",
        "weight,body weight,bodyweight,body mass,gewicht,peso,poids",
        "heart rate,heartrate,pulse,hr,resting heart rate,resting hr,rhr,bpm,puls,pulso",
        "blood pressure,bp,systolic,sys,blood pressure systolic,systolic blood pressure",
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
_USUAL_UNITS = {"blood pressure": "mmHg", "heart rate": "bpm", "calories": "kcal"}
_FILLERS = {
    *("total", "daily", "average", "avg", "count", "of", "in", "per", "day", "duration", "my"),
    *("time", "value", "log", "export", "data", "tracker", "history"),
}
_BRACKETED = re.compile(r"(?<![(\[])[(\[]++([^()\[\]]*)[)\]]+")
_APPLE_PREFIX = re.compile(r"^HK\w+?TypeIdentifier")
_LONGEST_NAME = 60
EXERCISES = ("run", "walk", "cycling", "swim")


class Measure(NamedTuple):
    name: str  # empty if the heading only says "Value" or "kg"
    unit: str
    as_written: str  # for when two headings would share a name


def unit_named(text: str) -> str:
    unit = _UNITS.get(text.strip(" .").lower(), "")
    return {"mmhg": "mmHg"}.get(unit, unit)


def usual_unit(name: str) -> str:
    return _USUAL_UNITS.get(name, "")


def words_of(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]{2})", " ", _APPLE_PREFIX.sub("", heading))
    return re.findall(r"%|[^\W_]+", spaced.lower())


def measure_in(heading: str) -> Measure:
    """ "Minutes Asleep" is sleep in min, and "Weight (kg)" or "weight_kg" weight in kg."""
    remarks = _BRACKETED.findall(heading)
    unit = next(filter(None, map(unit_named, remarks)), "")
    words = words_of(_BRACKETED.sub(" ", heading))
    words += [word for one in remarks if not unit_named(one) for word in _qualifiers(one)]
    words = [word for word in words if not word.isdigit()]
    as_written = " ".join(words)[:_LONGEST_NAME]
    telling = [word for word in words if word not in _FILLERS]
    if known := _NAMES.get(as_written) or _NAMES.get(" ".join(telling)):
        return Measure(known, unit or ("pages" if telling == ["pages"] else ""), as_written)
    unit = unit or next(filter(None, map(unit_named, words)), "")
    telling = [word for word in telling if not unit_named(word)]
    own = " ".join(word for word in words if word in telling or word in ("time", "in", "of"))
    name = _NAMES.get(" ".join(telling)) or re.sub(r"^(?:in|of) | (?:in|of)$", "", own)
    return Measure(name[:_LONGEST_NAME] if telling else "", unit, as_written)


def measure_of_file(stem: str) -> Measure:
    """ "withings-weight-2027" is weight, and "pushups" is itself."""
    whole = measure_in(stem)
    named = {_NAMES[word] for word in words_of(stem) if word in _NAMES}
    if len(named) == 1 and whole.name not in _NAMES:
        return whole._replace(name=named.pop())
    return whole._replace(name=whole.name or "measurement")


def _qualifiers(remark: str) -> list[str]:
    """The words of a remark that change what is measured, as in "Sleep [Deep]"."""
    kinds = ("deep", "rem", "core", "light", "awake", "bed", "max", "goal", "target", "score")
    return [word for word in words_of(remark) if word in (*kinds, "diastolic")]
