"""Where JSON is stored, and what reads it. When a class moves or is renamed, only this changes."""

from pydantic import TypeAdapter

from bot.channels.matrix.progress import Progress
from handlers.conversation.incoming import Incoming
from handlers.conversation.reply import Reply
from handlers.mail.loose_ends import Origin
from heartbeat.nudges.beat import Silence
from heartbeat.senses.mail import Cursor
from heartbeat.senses.sense import Health
from memory.forget.traces import Traces
from memory.proposals.proposal import Proposal
from memory.state.dispatches import Dispatch
from memory.state.sensed import Item
from memory.state.sync_status import Clash, SyncStatus
from memory.vault.change import Change
from memory.writer.journal import Merge


def _mark(pattern):
    return f"SELECT value FROM marks WHERE name GLOB '{pattern}'"


STORED = {
    "inbox": (Incoming, "SELECT incoming FROM inbox"),
    "offers": (Reply, "SELECT reply FROM offers"),
    "journal": (Change, "SELECT change FROM journal"),
    "dispatches": (Dispatch, "SELECT dispatch FROM dispatches WHERE dispatch IS NOT NULL"),
    **{
        f"sensed {kind.stored_as}": (
            kind,
            f"SELECT item FROM sensed WHERE kind = '{kind.stored_as}'",
        )
        for kind in Item.__subclasses__()
    },
    "senses": (Health, _mark("sense:*")),
    "mail cursor": (
        Cursor,
        "SELECT json_extract(value, '$.cursor') FROM marks WHERE name = 'sense:mail'",
    ),
    "mail origins": (dict[str, Origin], _mark("mail:origins")),
    "silence": (Silence, _mark("silence")),
    # Those below are held by their names alone, unless a home has one in its state.db.
    "forgetting": (Traces, _mark("forgetting")),
    "merge": (Merge, _mark("merge:*")),
    "sync": (SyncStatus, _mark("sync:standing")),
    "clashes": (list[Clash], _mark("sync:clashes")),
    "matrix": (Progress, _mark("matrix:progress:*")),
    "proposals": (Proposal, None),
}


def names_in(shape):
    """The fields and fixed values of each object that it can hold, without any class's name."""
    schema = TypeAdapter(shape).json_schema()
    objects = (frozenset(_names(one)) for one in (schema, *schema.get("$defs", {}).values()))
    return set(filter(None, objects))


def _names(schema):
    yield from (f"={value}" for value in _values(schema))
    for name, field in schema.get("properties", {}).items():
        yield name
        yield from (f"{name}={value}" for value in _values(field))


def _values(field):
    for one in (field, *field.get("anyOf", ())):
        values = one.get("enum", [one["const"]] if "const" in one else [])
        yield from (str(value).replace(" ", "_") for value in values)
