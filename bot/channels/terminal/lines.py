"""Standard input and output as lines, and the JSON shapes that scripts rely on."""

import asyncio
import datetime as dt
import json
import sys
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ValidationError

from bot.channel import BadInputError, WaitingError
from handlers.conversation.buttons import Operation
from memory.errors import StorageError
from memory.owner import Owner
from memory.vault.markdown.encoding import readable
from mind.plan import Ask, Instruct

Json = dict[str, Any]
Line = TypeVar("Line", bound=BaseModel)

_FIELDS = (
    "list",
    "name",
    "value",
    "category",
    "unit",
    "project",
    "priority",
    "reason",
    "trade_off",
    "revisit_if",
)
_LISTED_AS = {
    **dict.fromkeys(("prepare", "screen", "detail", "brief", "rules", "why"), "ask"),
    **dict.fromkeys(("instruct", "setting", "watch", "report"), "correct"),
    "forget": "remove",
    "snooze": "change",
    "revise": "draft",
}


def read_moment(typed: object) -> dt.datetime:
    try:
        moment = dt.datetime.fromisoformat(str(typed))
    except ValueError:
        raise ValueError(f"“{typed}” is not a time such as 2027-01-04T09:00") from None
    if not 1970 < moment.year < 2200:
        raise ValueError(f"“{typed}” is not between the years 1971 and 2199")
    return moment


Moment = Annotated[dt.datetime, BeforeValidator(read_moment)]
Text = Annotated[str, BeforeValidator(lambda v: readable(v) if isinstance(v, str) else v)]


def instant_of(moment: dt.datetime, owner: Owner, near: dt.datetime) -> dt.datetime:
    """A time without an offset is on the owner's wall clock."""
    return moment.astimezone(dt.UTC) if moment.tzinfo else owner.instant(moment, near)


def intent_json(operation: Operation, path: str | None = None) -> Json:
    when = getattr(operation, "when", None)
    source = operation.query if isinstance(operation, Ask) else operation
    fields = {
        "due": when and when.due and str(when.due),
        "repeat": when and when.repeat and when.repeat.rrule,
        **{name: getattr(source, name, None) for name in _FIELDS},
        "instruction": operation.text if isinstance(operation, Instruct) else None,
        "path": path,
    }
    if isinstance(value := fields["value"], float) and value.is_integer():
        fields["value"] = int(value)
    given = {name: value for name, value in fields.items() if value not in (None, "")}
    kind = _LISTED_AS.get(operation.kind, operation.kind)
    return {"kind": kind, "text": getattr(operation, "text", ""), **given}


def write_json(answer: Json) -> None:
    print(json.dumps(answer), flush=True)


async def answer_json_lines(
    shape: type[Line], answer: Callable[[Line], Awaitable[Json]], stop: asyncio.Event | None = None
) -> None:
    """One answer for each line. A bad line gets an error, and the stream goes on."""
    async for line in standard_input(stop):
        try:
            write_json(await answer(shape.model_validate(json.loads(line))))
        except ValidationError as error:
            write_json({"error": _first_problem(error)})
        except (json.JSONDecodeError, RecursionError) as error:
            write_json({"error": f"The line is not JSON: {error}"})
        except (BadInputError, WaitingError, StorageError) as error:
            write_json({"error": str(error)})


async def standard_input(stop: asyncio.Event | None = None) -> AsyncIterator[str]:
    """Once `stop` is set, the input ends after the line that is being dealt with."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[bytes] = asyncio.Queue()
    wanted = threading.Semaphore(0)
    # Not sys.stdin, whose lock a thread that is still reading would hold while Python exits.
    stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115

    def read() -> None:
        while wanted.acquire() and not loop.is_closed():
            loop.call_soon_threadsafe(lines.put_nowait, stream.readline())

    threading.Thread(target=read, daemon=True).start()
    stop = stop or asyncio.Event()
    stopping = asyncio.create_task(stop.wait())
    stopping.add_done_callback(lambda _: lines.put_nowait(b""))
    try:
        while not stop.is_set():
            wanted.release()
            if not (line := await lines.get()):
                return
            yield line.decode("utf-8-sig", "replace").rstrip("\r\n")
    finally:
        stopping.cancel()


def _first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    if problem["type"] == "model_type":
        return "The line should be a JSON object."
    field = ".".join(map(str, problem["loc"]))
    return f"{field}: {problem['msg'].removeprefix('Value error, ')}".removeprefix(": ")
