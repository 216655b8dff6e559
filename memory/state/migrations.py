"""The schema of state.db. Append only: a released migration is never edited."""

import json
import re
from collections.abc import Awaitable, Callable
from typing import Any

Json = dict[str, Any]

_MAIL_ERRAND = re.compile(r"(?i)e-?mail (?:the |my )?(?P<to>\S+)")
_SHELVES = {"notes": "note", "ideas": "idea", "lessons": "lesson", "decisions": "decision"}
_RENAMED = {"forget": "erase", "report": "status"}


async def _rewrite_offers(database: Any) -> None:
    """Turns the intents in format 1's buttons into operations."""
    rows = await database.rows("SELECT id, CAST(said AS BLOB), CAST(reply AS BLOB) FROM offers")
    for number, said, stored in rows:
        try:
            reply = _reply(json.loads(stored), said and said.decode(errors="replace"))
        except (ValueError, LookupError, TypeError, AttributeError):
            # Left there, it would fail each turn that looks back over the last messages.
            await database.run("DELETE FROM offers WHERE id = ?", number)
            await database.run("DELETE FROM outbox WHERE offer = ?", number)
            continue
        # Spelt as `Offers` spells it, since Forget looks for words in this very text.
        text = json.dumps(reply, separators=(",", ":"), ensure_ascii=False)
        await database.run("UPDATE offers SET reply = ? WHERE id = ?", text, number)


def _reply(reply: Json, said: str | None) -> Json:
    for button in (button for row in reply.get("buttons", ()) for button in row):
        old = button["action"]
        button["action"] = _operation(old, said)
        if old["do"] == "use" and (first := old.get("first")):
            button |= {"action": _operation(first, said), "then": [button["action"]]}
    return reply | {
        name: _operation(reply[name], said) for name in ("asks", "then") if name in reply
    }


def _operation(old: Json, said: str | None) -> Json:
    fields = {name: value for name, value in old.items() if name not in ("do", "first")}
    match old["do"]:
        case "apply":
            given = {name: old[name] for name in ("occurrence", "name") if name in old}
            return _intent(old["intent"]) | given | {"target": _target(old["entries"])}
        case "keep":
            return _intent(old["intent"])
        case "choose":
            return fields | {"kind": "choose", "intent": _intent(old["intent"])}
        case "snooze":
            day, _, time = old.get("until", "").partition("T")
            when = {"when": {"due": {"day": day, "time": time}}} if day else {}
            return {
                "kind": "snooze",
                "target": _target([old["entry"]]),
                "minutes": old["minutes"],
            } | when
        case "show" | "browse" | "drafts":
            return {"kind": "ask", "query": _query(old), "page": old.get("page", 0)}
        case "more":  # a tap has no words, and then the first of the lines must do
            return {
                "kind": "ask",
                "query": {"words": said or old["quotes"][0]["text"]},
                "page": int(bool(said)),
            }
        case "detail":
            return {"kind": "detail", "target": _target([old["entry"]])}
        case "no-such-number":
            return {"kind": "detail", "text": str(old["number"])}
        case "quiet":
            return {"kind": "setting", "name": "quiet", "text": old["span"]}
        case "compose":
            return _draft(old)
        case "revise":
            return {"kind": "revise", "path": old["path"], "text": old["words"]}
        case action:
            return fields | {"kind": _RENAMED.get(action, action)}


def _intent(old: Json) -> Json:
    gone = ("everything", "forget", "instruction", "plainly", "complaint")
    return {name: value for name, value in old.items() if name not in gone}


def _target(entries: list[Json]) -> Json:
    return {"entries": entries, "by": "owner"}


def _query(old: Json) -> Json:
    if old["do"] == "drafts":
        return {"kinds": ["draft"]}
    first = old.get("first")
    period = f"{first} to {old.get('last', first)}" if first else ""
    if shelf := old.get("shelf"):
        return {"kinds": [_SHELVES.get(shelf, shelf.removesuffix("s"))], "period": period}
    view, name = old["view"], old.get("name", "")
    if view == "list":
        return {"kinds": ["item"], "list": name}
    narrowed = {"project": name, "person": old.get("person", "")}
    if view == "day":
        return {"kinds": ["task", "event"], "period": period or "today"} | narrowed
    return {"kinds": ["task"], "status": "open" if view == "tasks" else view} | narrowed


def _draft(old: Json) -> Json:
    """It was a button under a task: to chase it, to answer it, or to write what it calls for."""
    said = old["said"]
    thread = {"nudge them": "chase", "reply to them": "reply"}.get(said)
    mail = _MAIL_ERRAND.match(said)
    readers = {"to": [mail["to"]], "text": said[mail.end() :].strip()} if mail else {"text": said}
    given = {"thread": thread} if thread else readers
    return {"kind": "draft", "said": said, "about": old.get("about")} | given


MIGRATIONS: tuple[str | Callable[[Any], Awaitable[None]], ...] = (
    """
    CREATE TABLE inbox (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        channel TEXT NOT NULL,
        platform_id TEXT,                       -- an edit has the id of the message it edits
        incoming TEXT NOT NULL,
        raw TEXT,                               -- as the platform sent it
        received_at TEXT NOT NULL,
        attempts INTEGER NOT NULL DEFAULT 0,
        state TEXT NOT NULL DEFAULT 'waiting'   -- waiting, done, parked
    );
    CREATE INDEX inbox_by_state ON inbox (state, channel, id);
    CREATE INDEX inbox_by_platform_id ON inbox (channel, platform_id);

    CREATE TABLE seen (key TEXT PRIMARY KEY) WITHOUT ROWID;

    CREATE TABLE journal (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        inbox INTEGER,
        change TEXT NOT NULL,
        digests TEXT NOT NULL,                  -- path: [before, after]
        state TEXT NOT NULL DEFAULT 'planned',  -- planned, written, committed
        undoable INTEGER NOT NULL,              -- by /undo, which passes over logs and undos
        undone INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX journal_by_state ON journal (state, id);
    CREATE INDEX journal_by_inbox ON journal (inbox);

    CREATE TABLE offers (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        message INTEGER,                        -- in an edit, the id of the first version
        token INTEGER NOT NULL UNIQUE,
        channel TEXT NOT NULL,
        inbox INTEGER,                          -- what it answers
        said TEXT,                              -- the owner's words that it answers
        reply TEXT NOT NULL,
        at TEXT NOT NULL
    );
    CREATE INDEX offers_by_channel ON offers (channel, id);
    CREATE INDEX offers_by_inbox ON offers (inbox);

    CREATE TABLE outbox (offer INTEGER PRIMARY KEY, channel TEXT NOT NULL);

    CREATE TABLE sent_parts (
        offer INTEGER NOT NULL,
        part INTEGER NOT NULL,
        platform_id TEXT NOT NULL,
        PRIMARY KEY (offer, part)
    ) WITHOUT ROWID;
    CREATE INDEX sent_parts_by_platform_id ON sent_parts (platform_id);

    CREATE TABLE reminders (
        task TEXT NOT NULL,
        schedule TEXT NOT NULL,
        settled TEXT NOT NULL,                  -- wall clock: nothing up to here rings anew
        rings INTEGER NOT NULL,
        again_at TEXT,
        PRIMARY KEY (task, schedule)
    ) WITHOUT ROWID;

    CREATE TABLE jobs (key TEXT PRIMARY KEY, settled TEXT NOT NULL) WITHOUT ROWID;

    CREATE TABLE sensed (
        sense TEXT NOT NULL,
        key TEXT NOT NULL,
        kind TEXT NOT NULL,
        start INTEGER NOT NULL,                 -- Unix time
        finish INTEGER NOT NULL,
        item TEXT NOT NULL,
        PRIMARY KEY (sense, key)
    ) WITHOUT ROWID;
    CREATE INDEX sensed_by_time ON sensed (kind, start);

    CREATE TABLE raised (                       -- what the bot brought up unasked
        id INTEGER PRIMARY KEY,
        at TEXT NOT NULL,                       -- wall clock
        way TEXT NOT NULL,                      -- briefing, wrap-up, nudge
        kind TEXT NOT NULL,
        key TEXT NOT NULL,                      -- a digest, so that it holds nobody's words
        response TEXT
    );
    CREATE INDEX raised_by_key ON raised (key, at);
    CREATE INDEX raised_by_time ON raised (at);

    CREATE TABLE dispatches (                   -- mail that the owner has approved
        id TEXT PRIMARY KEY,                    -- its Message-ID
        channel TEXT NOT NULL,
        draft TEXT NOT NULL,
        counts INTEGER NOT NULL,                -- it went, or may have
        dispatch TEXT                           -- until it is done
    );

    CREATE TABLE spend (
        day TEXT PRIMARY KEY,
        calls INTEGER NOT NULL,
        prompt_tokens INTEGER NOT NULL,
        completion_tokens INTEGER NOT NULL
    ) WITHOUT ROWID;

    CREATE TABLE uses (
        path TEXT NOT NULL,
        day TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (path, day)
    ) WITHOUT ROWID;

    CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    """,
    """
    CREATE TABLE writes (                       -- what an editor's older copy could yet undo
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        path TEXT NOT NULL,
        stamp TEXT NOT NULL,                    -- of the note's last save that was looked at
        at REAL NOT NULL,                       -- Unix time
        written_ns INTEGER,                     -- by the file system's clock
        before TEXT,                            -- the note's digest
        edits TEXT NOT NULL,
        state TEXT NOT NULL DEFAULT 'followed', -- followed, raced, lost, doubtful
        told INTEGER NOT NULL                   -- that it was put back: 1 is yet to be, 2 has been
    );
    CREATE INDEX writes_by_path ON writes (path, stamp, at);
    """,
    _rewrite_offers,
)
