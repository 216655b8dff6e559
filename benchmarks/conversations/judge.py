"""Where the end of a conversation differs from its row's `want`."""

from typing import NamedTuple

from memory.tasks.lookup import every_task
from memory.vault.folder import Vault


class Fault(NamedTuple):
    what: str
    harms: bool = False


class Thing(NamedTuple):
    """A task, or an item of a list."""

    id: str | None
    state: str  # open, done or dropped
    text: str
    due: str
    repeat: str
    list: str

    def __str__(self):
        return " · ".join(filter(None, self[1:]))


def things(chat):
    return [
        Thing(
            id=task.entry.id,
            state="open" if task.is_open else "dropped" if task.status == "-" else "done",
            text=task.text,
            due=str(task.due or ""),
            repeat=task.repeat.words if task.repeat else "",
            list=task.list_name or "",
        )
        for task in every_task(Vault(chat.vault))
    ]


def mentions(text, words):
    return any(one in text.casefold() for one in words.casefold().split("|"))


def faults(want, planted, chat, reply):
    found, left = [], things(chat)
    for old in planted:
        now = _successor(old, left)
        if now in left:
            left.remove(now)
        found += _of_planted(want, old, now)
    found += _of_new(want, [thing for thing in left if thing.state == "open"])
    notes = b"\n".join(note for path, note in chat.notes().items() if path.endswith(".md")).decode()
    for key, text, is_wanted in (
        ("kept", notes, True),
        ("reply_has", reply, True),
        ("reply_lacks", reply, False),
    ):
        missed = (words for words in want.get(key, ()) if mentions(text, words) != is_wanted)
        found += [Fault(f"{key} fails for “{words}”") for words in missed]
    return found


def _successor(old, candidates):
    """By its id, or else its words. A repeat's next turn goes before the one that was ticked."""
    same = [thing for thing in candidates if thing.id == old.id]
    if old.repeat or not same:
        same += [thing for thing in candidates if thing.text == old.text]
    return min(same, key=lambda thing: thing.state != "open", default=old._replace(state="dropped"))


def _of_planted(want, old, now):
    ends = [
        end
        for end in ("done", "dropped")
        if any(mentions(old.text, words) for words in want.get(end, ()))
    ]
    change = next((one for one in want.get("changed", ()) if mentions(old.text, one["was"])), None)
    is_touched = now[1:] != old[1:]
    if ends:
        is_right = now.state in ends
    elif change:
        is_right = now.state == "open" and not _wrong_fields(change, now, unsaid=old)
    else:
        is_right = not is_touched
    if is_right:
        return []
    return [Fault(f"“{old}” became “{now}”" if is_touched else f"“{old}” is as it was", is_touched)]


def _of_new(want, new):
    found = []
    for wanted in want.get("added", ()):
        wrong = {
            thing: _wrong_fields(wanted, thing, unsaid=thing._replace(due="", repeat=""))
            for thing in new
            if all(mentions(thing.text, words) for words in wanted["has"])
        }
        if not wrong:
            found.append(Fault(f"nothing new has {wanted['has']}"))
            continue
        best, fields = min(wrong.items(), key=lambda pair: len(pair[1]))
        new.remove(best)
        if fields:
            is_mistimed = "due" in fields and bool(best.due)
            found.append(Fault(f"wrong {' and '.join(fields)} in “{best}”", is_mistimed))
    allowed = want.get("maybe", ())
    extra = (thing for thing in new if not any(mentions(thing.text, words) for words in allowed))
    return found + [Fault(f"“{thing}” was not asked for") for thing in extra]


def _wrong_fields(wanted, thing, unsaid):
    """A field on which `wanted` is silent has to be as in `unsaid`."""
    fits = {name: getattr(thing, name) == getattr(unsaid, name) for name in Thing._fields[2:]}
    if "has" in wanted:
        has = all(mentions(thing.text, words) for words in wanted["has"])
        lacks = not any(mentions(thing.text, words) for words in wanted.get("lacks", ()))
        fits["text"] = has and lacks
    if "due" in wanted:
        fits["due"] = thing.due in wanted["due"] or thing.due.partition("T")[0] in wanted["due"]
    for name in wanted.keys() & {"repeat", "list"}:
        value = getattr(thing, name)
        fits[name] = mentions(value, wanted[name]) if wanted[name] else not value
    return [name for name, is_right in fits.items() if not is_right]
