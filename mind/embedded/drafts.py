"""A mail to write or to change, as an operation."""

import re

from mind.embedded.marks import Thing
from mind.embedded.reading import Reading
from mind.mail.wording import ADDRESS
from mind.plan import Compose, Revise
from mind.query import Handle
from mind.text.words import terms

_MEDIUM = re.compile(
    r"(?i)^(?:['’]s(?: last)? e?-?mail| know| back| an? \w*[- ]?(?:mail|text|note|line|message))\b"
)
_SAYS_HOW = ("ask", "thank", "remind", "invite")  # the mail needs these, and not "tell" or "email"


def compose(thing: Thing, reading: Reading) -> Compose:
    thread = "all" if "all" in thing.flags else thing.flag("reply", "chase")
    return Compose.model_validate(
        {
            "text": _gist(thing),
            "said": thing.said,
            "to": _readers(thing, "who"),
            "cc": _readers(thing, "cc"),
            "subject": thing.words("subject"),
            "thread": thread,
            "is_chat": "chat" in thing.flags,
            "about": _thread_meant(thing, reading) if thread else None,
        }
    )


def revise(thing: Thing, path: str) -> Revise:
    to, cc = _readers(thing, "who"), _readers(thing, "cc")
    if to or cc:
        return Revise(path=path, to=to, cc=cc or None)
    if re.fullmatch(r"(?i)(?:no|remove|drop|without)(?: the)? cc\W*", thing.said):
        return Revise(path=path, cc=())
    return Revise(path=path, text=thing.said)


def draft_offered(title: str, reading: Reading) -> Compose | None:
    """For a task that is a mail to write."""
    if not title.lower().startswith(("email ", "e-mail ", "mail ", "reply to ", "respond to ")):
        return None
    whom = title.partition(" ")[2].removeprefix("to ")
    read = [one for one in reading.tag(f"draft an email to {whom}") if one.operation == "draft"]
    return compose(read[0], reading).model_copy(update={"said": title}) if read else None


def _readers(thing: Thing, field: str) -> tuple[str, ...]:
    """An address is taken whole, wherever its mark ends."""
    addresses = ADDRESS.findall(thing.said)
    names = [one for one in thing.listed(field) if f"not {one}".lower() not in thing.said.lower()]
    bare = (re.sub(r"(?i)^(?:the|my|our) |['’]s$", "", name.strip()) for name in names)
    whole = (next((a for a in addresses if n in a), n) if "@" in n else n for n in bare)
    is_needed = (thing.operation, field) == ("draft", "who")
    return tuple(dict.fromkeys(filter(None, whole))) or tuple(addresses[:is_needed])


def _gist(thing: Thing) -> str:
    """With the words that lead into it: "that I'm late", ": yes", "ask for the agenda"."""
    if not (own := [one for one in thing.marks if one.field == "own"]):
        return ""
    text, before = thing.message, [one for one in thing.marks if one.end <= own[0].start]
    stop = re.split(r"[^.!?]", text[own[-1].end : thing.end])[0]
    gist = _MEDIUM.sub("", text[before[-1].end if before else own[0].start : own[-1].end]) + stop
    verb = text[thing.start : before[0].start].lower().split()[-1:] if before else []
    return (f"{verb[0]} them{gist}" if verb and verb[0] in _SAYS_HOW else gist).strip()


def _thread_meant(thing: Thing, reading: Reading) -> Handle | None:
    """ "Nudge Sam" and "reply to 3", of the mail in a numbered message."""
    listed, who = (
        reading.scene.numbered,
        (thing.words("who", "num") or thing.said.rpartition(" ")[2]).lstrip("#"),
    )
    tags = {"waiting"} if "chase" in thing.flags else {"reply", "promised"}
    threads = [one for one in listed if tags & set(one.marks)]
    if who.isdecimal():
        threads = [one for one in listed[int(who) - 1 : int(who)] if one in threads]
    else:
        threads = [one for one in threads if terms(who) and terms(who) <= terms(one.text)]
    return threads[0].handle if len(threads) == 1 else None
