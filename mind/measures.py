"""Amounts: their value and unit, and the usual names of what people measure."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mind.plan import SPENDING, Metric
from mind.text.money import amount_in, currency_of
from mind.text.numbers import CARDINALS, UP_TO_TWENTY
from mind.text.phrases import Phrase, entries, words_of
from mind.text.sentences import is_grammar, trimmed
from mind.text.units import unit_of
from mind.text.words import terms


class Measure(NamedTuple):
    name: str
    signs: Phrase
    unit: str  # when none is said


# The first whose words appear names the measurement, so "benched 80kg" comes before "80kg".
_NOT_ON_FOOT = r"(?:out|into|low|late|over|behind|short|errands|the|an? (?!\d)\w+\b)\b"
_MEASURES = [
    Measure(name, Phrase(rf"(?<![a-z])(?:{signs})\b"), unit)
    for name, signs, unit in (
        ("sleep", "slept|sleep|kip", "h"),
        ("nap", "nap|napped", ""),
        ("steps", "steps", ""),
        ("blood pressure", "bp|blood pressure", "mmHg"),
        ("heart rate", "heart rate|pulse|rhr|(?<!\\d)(?<!\\d )hr|bpm", "bpm"),
        ("blood sugar", "sugar|glucose", ""),
        ("temperature", "temp|temperature|fever", ""),
        ("run", f"(?:ran|run|running)(?! {_NOT_ON_FOOT})|jog|jogged|parkrun", ""),
        ("walk", "walk|walked|hike|hiked", ""),
        ("cycling", "cycled?|cycling|biked?|rode|ride", ""),
        ("mileage", "drove|driven|mileage", ""),
        ("swim", "swam|swim|swimming|lengths", ""),
        ("bench press", "bench|benched", ""),
        ("deadlift", "deadlift(?:s|ed)?", ""),
        ("squats", "squat(?:s|ted)?", ""),
        ("meditation", "meditat(?:e|ed|ing|ion)", ""),
        ("protein", "protein", ""),
        ("calories", "calories|k?cals?", "kcal"),
        ("water", "water", ""),
        ("coffee", "coffees?", ""),
        ("alcohol", "pints?|units?|beers?|drinks|wine", ""),
        ("reading", "read|pages", ""),
        ("writing", "wrote|words", ""),
        ("study", "studied|revised", ""),
        ("work", "worked", ""),
        ("spending", "spent", ""),
        ("mood", "mood", ""),
        ("weight", "weigh(?:t|ed|s|ing)?|scales?|kgs?|kilos?|lbs?|pounds|stone|st", ""),
    )
]
# The smaller unit that may follow, as in "5h 20" and "12 stone 3".
_PARTS_IN = {"h": 60, "st": 14}
_AMOUNT = Phrase(
    r"(?<![\w.])(?P<number>\d{1,3}(?:,\d{3}){1,3}|\d{1,12}(?:[.,]\d{1,6})?"
    r"|(?:{tens})(?:[ -](?:{number_word}))?|{number_word}"
    r"|half an?(?= hour)|an(?= hour))(?P<thousand> thousand|k(?= steps))?(?P<half> and a half|½)?"
    r"(?:ish)? ?(?P<unit>%|[a-z]+)?(?: ?(?P<part>\d\d?)(?![\d/:]|[ap]m))?"
)
_CLOCK = Phrase(r"\bat \d\d?(?:[:.]\d\d)?(?: ?[ap]m)?\b(?![.,]\d| ?(?:kg|lb|st|kilo))|\d\d?[ap]m\b")
_ROUND_NUMBERS = {"half": 0.5, "couple": 2, "few": 3, "fiver": 5, "tenner": 10, "grand": 1000}
_NUMBERED = Phrase(r"(?!day|week)([a-z]+ #?\d{1,4})\b")  # "tank 3 temp"
_SOMEONE_ELSES = Phrase(
    r"(?=(?:my )?(?:{relation}|{first_name}|\w+['’]s\b))(?!(?:it|that|today|yesterday|night)'s)"
    r"(?:my )?([^\W\d]+)(?:['’]s)? (?!and\b)"
)


def measurement(said: str, amount: str, named: str, known: Sequence[str] = ()) -> Metric | None:
    """`named` says what was measured. It joins a `known` series that it names."""
    if (found := _AMOUNT.search(amount)) is None:
        return None
    value = _number(found["number"].lower()) + (0.5 if found["half"] else 0)
    value *= 1000 if found["thousand"] or (found["unit"] == "k" and "step" in said.lower()) else 1
    unit = unit_of(found["unit"] or "")
    if found["part"] and unit in _PARTS_IN:
        value = round(value + int(found["part"]) / _PARTS_IN[unit], 2)
    elif clock := re.fullmatch(r"(\d\d?):(\d\d)", amount):  # of sleep
        value = round(int(clock[1]) + int(clock[2]) / 60, 2)
    value *= -1 if re.search(rf"(?:^|\s)[-−]{re.escape(found['number'])}", said) else 1
    by_unit = _measure(amount) if unit not in ("kg", "lb", "st") or not named else None
    is_counted = "step" in said.lower()
    measure = (
        _measure("steps" if is_counted else named) or by_unit or _measure("" if named else said)
    )
    name = measure.name if measure else _own_name(named or said, unit)
    if measure:  # "dads weight" goes on with "dad weight"
        longer = (one for one in known if terms(name) < terms(one) <= terms(f"{said} {name}"))
        name = max(longer, key=len, default=name)
    else:
        held = (
            one
            for one in known
            if terms(one) and (terms(one) <= terms(said) or terms(name) < terms(one))
        )
        name = max(held, key=len, default=name)
    # Or it would join the owner's own series.
    whose = _SOMEONE_ELSES.match(said) or _NUMBERED.match(named.replace(found["number"], ""))
    if measure and whose and name == measure.name:
        name = f"{whose[1].lower()} {name}"
    unit = unit or unit_called(named)  # "work miles 31"
    unit = "" if name == "steps" else unit or (measure.unit if measure else "")
    return Metric(text=trimmed(said), name=name, value=round(value, 6), unit=unit)


def payment(said: str, amount: str, category: str = "") -> Metric | None:
    value, currency = amount_in(amount) or (number_in(amount), "")
    if value is None:
        return None
    currency = currency or next(filter(currency_of, amount.lower().split()), "")  # "forty euro"
    value *= 1000 if not currency and re.search(r"(?i)\d ?(?:k|grand)\b", amount) else 1
    category = re.sub(r"(?i)^(?:the|an?|my|some) ", "", category).lower()
    return Metric(text=trimmed(said), name=SPENDING, value=value, unit=currency, category=category)


def number_in(words: str) -> float | None:
    if found := _AMOUNT.search(words) or _AMOUNT.search(
        re.sub(r"(?<=\D)(?=\d)", " ", words, count=1)
    ):
        return _number(found["number"].lower()) + (0.5 if found["half"] else 0)
    return next((value for word, value in _ROUND_NUMBERS.items() if word in words.lower()), None)


def unit_called(word: str) -> str:
    return unit_of(word.rpartition(" ")[2])


def without_the_hour(text: str) -> str:
    return _CLOCK.strip(text)


def measure_named(text: str) -> str | None:
    measure = _measure(text)
    return measure and measure.name


def _measure(text: str) -> Measure | None:
    return next((measure for measure in _MEASURES if measure.signs.search(text)), None)


def _number(words: str) -> float:
    tens, *units = re.split("[ -]", words)
    if tens in CARDINALS:
        return CARDINALS[tens] + sum(map(_number, units))
    if not words[0].isdigit():
        return 0.5 if words.startswith("half") else 1
    return float(re.sub(r",(?=\d{3})", "", words).replace(",", "."))


def _own_name(text: str, unit: str) -> str:
    """The first words that are neither the amount nor grammar: "screen time", "pushups"."""
    name: list[str] = []
    for word in map(str.lower, words_of(text)):
        skipped = unit_of(word) or word in ("got", "out", *entries("day_word"), *UP_TO_TWENTY)
        if not (skipped or word[0].isdigit() or is_grammar(word)):
            name.append(word)
        elif name:
            break
    return " ".join(name[:2]) or ("distance" if unit in ("km", "mi") else "measurement")
