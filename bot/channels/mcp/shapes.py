"""What the tools take and give. Programs rely on these: add to them, never rename or remove."""

import datetime as dt
from collections.abc import Callable
from typing import Annotated, Any, NotRequired

from pydantic import BaseModel, Field, StringConstraints
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from bot.channel import BadInputError
from bot.channels.terminal.lines import read_moment
from memory.owner import Owner
from mind import query
from mind.times.when import Due

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Name = Annotated[Words, StringConstraints(max_length=80, pattern=r"^[^\n\r]*\w[^\n\r]*$")]


def about(description: str, **limits: Any) -> Any:
    return Field(description=description, **limits)


def read_due(name: str, typed: str, owner: Owner) -> Due:
    try:
        moment = read_moment(typed)
    except ValueError as error:
        raise BadInputError(f"{name}: {error}.") from None
    if len(typed) <= len(str(dt.date.max)):
        return Due(day=moment.date())
    return Due.at(owner.wall(moment) if moment.tzinfo else moment)


class Hit(TypedDict):
    path: str
    start: int
    end: int
    text: str
    date: str | None
    speaker: NotRequired[str]


class Hits(BaseModel):
    hits: list[Hit]


class Lines(BaseModel):
    path: str
    start: int
    end: int = about("The last line given.")
    lines: int = about("How many the note has.")
    text: str
    truncated: bool = about("The size limit cut it short. Read on from the line after `end`.")


class OpenTask(BaseModel):
    id: str = about("For complete_task.")
    text: str
    due: str | None
    repeat: str | None
    priority: str | None
    project: str | None
    list: str | None
    tags: tuple[str, ...]
    path: str
    line: int


class Tasks(BaseModel):
    now: str = about("The owner's wall clock.")
    total: int = about("How many match, which may be more than `limit`.")
    tasks: list[OpenTask]
    uncounted: int = about("Open checkboxes outside user/, which the owner has not made tasks.")


class KnownRule(BaseModel):
    text: str
    reason: str | None
    project: str | None = about("If set, it holds for this project alone.")
    area: str
    recipient: str | None
    confidence: str = about("low (on trial), medium or high.")
    path: str | None


class Rules(BaseModel):
    rules: list[KnownRule]


class Written(BaseModel):
    id: str | None = about("Its block id.")
    path: str
    text: str = about("Its opening words.")
    due: str | None


class Receipt(BaseModel):
    receipt: str = about("What was done, worded from what is on disk.")
    entries: list[Written]
    change: int | None = about("For undo. Null if there is nothing to take back.")


class Row(TypedDict):
    kind: str
    text: str
    path: str
    due: str | None
    ends: str | None
    date: str | None
    done: bool
    near: bool


class Figure(TypedDict):
    name: str
    value: float
    unit: str
    count: int
    parts: dict[str, float]


class Found(TypedDict):
    total: int
    days: list[str]
    entries: list[Row]
    measure: str | None
    figures: list[Figure]
    free: list[list[str]]


def of_found(found: query.Found, masked: Callable[[str], str]) -> Found:
    return Found(
        total=found.total,
        days=[str(day) for day in found.days or ()],
        entries=[
            Row(
                kind=one.kind,
                text=masked(one.text),
                path=one.handle.path,
                due=str(one.due) if one.due else None,
                ends=f"{one.ends:%Y-%m-%dT%H:%M}" if one.ends else None,
                date=str(one.day) if one.day else None,
                done=one.is_done,
                near=one.fit != "sure",
            )
            for one in found.entries
        ],
        measure=found.measure,
        figures=[
            Figure(
                name=f.name,
                value=round(f.value, 4),
                unit=f.unit,
                count=f.count,
                parts=dict(f.parts),
            )
            for f in found.figures
        ],
        free=[[f"{end:%Y-%m-%dT%H:%M}" for end in gap] for gap in found.gaps],
    )
