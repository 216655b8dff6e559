"""The days that people name instead of dating."""

import datetime as dt
import re

from dateutil.easter import easter
from dateutil.relativedelta import MO, SU, TH, relativedelta

# Counted from 1 January. Where countries differ, the day is the American one.
_IN_THE_YEAR = {
    "new year": relativedelta(),
    "new years": relativedelta(),
    "mlk": relativedelta(weekday=MO(3)),
    "martin luther king": relativedelta(weekday=MO(3)),
    "groundhog": relativedelta(month=2, day=2),
    "valentines": relativedelta(month=2, day=14),
    "presidents": relativedelta(month=2, weekday=MO(3)),
    "st patricks": relativedelta(month=3, day=17),
    "april fools": relativedelta(month=4),
    "earth": relativedelta(month=4, day=22),
    "anzac": relativedelta(month=4, day=25),
    "may": relativedelta(month=5),
    "cinco de mayo": relativedelta(month=5, day=5),
    "mothers": relativedelta(month=5, weekday=SU(2)),
    "memorial": relativedelta(month=5, day=31, weekday=MO(-1)),
    "juneteenth": relativedelta(month=6, day=19),
    "fathers": relativedelta(month=6, weekday=SU(3)),
    "canada": relativedelta(month=7),
    "independence": relativedelta(month=7, day=4),
    "labor": relativedelta(month=9, weekday=MO(1)),
    "columbus": relativedelta(month=10, weekday=MO(2)),
    "halloween": relativedelta(month=10, day=31),
    "bonfire night": relativedelta(month=11, day=5),
    "veterans": relativedelta(month=11, day=11),
    "remembrance": relativedelta(month=11, day=11),
    "thanksgiving": relativedelta(month=11, weekday=TH(4)),
    "black friday": relativedelta(month=11, day=23, weekday=4),
    "christmas eve": relativedelta(month=12, day=24),
    "christmas": relativedelta(month=12, day=25),
    "boxing": relativedelta(month=12, day=26),
    "new years eve": relativedelta(month=12, day=31),
}
_DAYS_FROM_EASTER = {
    "pancake": -47,
    "shrove tuesday": -47,
    "mardi gras": -47,
    "ash wednesday": -46,
    "mothering sunday": -21,
    "palm sunday": -7,
    "maundy thursday": -3,
    "good friday": -2,
    "easter saturday": -1,
    "easter": 0,
    "easter sunday": 0,
    "easter monday": 1,
    "pentecost": 49,
}
NAMES = (*_IN_THE_YEAR, *_DAYS_FROM_EASTER)


def holiday_in(year: int, name: str) -> dt.date:
    """Case, punctuation and a closing "day" do not matter. Raises ValueError if unknown."""
    name = " ".join(re.sub(r"['’.]", "", name.lower()).split()).removesuffix(" day")
    if name in _DAYS_FROM_EASTER:
        return easter(year) + dt.timedelta(days=_DAYS_FROM_EASTER[name])
    if name in _IN_THE_YEAR:
        return dt.date(year, 1, 1) + _IN_THE_YEAR[name]
    raise ValueError(f"unknown holiday: {name}")
