"""Units of measure: how they are spelled, and which can be converted."""

# The first spelling is the one that is stored.
_UNITS = {
    spelling.lower(): spellings.split()[0]
    for spellings in (
        *("h hr hrs hour hours std horas", "min mins minute minutes", "s sec secs seconds", "ms"),
        *("km k kms kilometre kilometres kilometer kilometers", "mi mile miles", "m metres meters"),
        *("cm", "mm", "inches", "ft feet", "yd yards"),
        *("kg kgs kilo kilos kilograms", "lb lbs pound pounds", "st stone", "g grams", "mg", "oz"),
        *("l litre litres liter liters", "ml", "% percent", "ppm", "kcal cal", "kj"),
        *("bpm count/min", "rpm", "spm", "mmHg", "mmol", "mmol/l", "mg/dl"),
        *("°C degc celsius", "°F degf fahrenheit", "km/h km/hr kph", "mph mi/hr", "m/s"),
        *("min/km /km mins/km", "min/mi /mi min/mile /mile", "min/100m /100m"),
        *("lengths", "laps", "glasses", "cups", "pages", "words", "pints", "units", "reps"),
    )
    for spelling in spellings.split()
}
SECONDS_IN = {"h": 3600, "min": 60, "s": 1, "ms": 0.001}
_SIZES: dict[str, dict[str, float]] = {
    "time": SECONDS_IN,
    "length": {"km": 1000, "mi": 1609.344, "m": 1, "yd": 0.9144, "ft": 0.3048},
    "mass": {"kg": 1000, "lb": 453.59237, "st": 6350.29318, "g": 1, "mg": 0.001},
    "volume": {"l": 1000, "ml": 1},
    "energy": {"kcal": 4.184, "kj": 1},
    "pace": {"min/km": 1.609344, "min/mi": 1},
}
_QUANTITIES = {unit: quantity for quantity, sizes in _SIZES.items() for unit in sizes}


def unit_of(spelling: str) -> str:
    """ "kg" for "Kilos", and "" for what is no unit."""
    return _UNITS.get(spelling.lower(), "")


def quantity_of(unit: str) -> str:
    """The same for units that can be converted into each other, and "" for any other."""
    return _QUANTITIES.get(unit, "")


def converted(value: float, unit: str, wanted: str) -> float:
    """The two units are the same, or of the same quantity."""
    if unit == wanted:
        return value
    sizes = _SIZES[quantity_of(unit)]
    return value * sizes[unit] / sizes[wanted]
