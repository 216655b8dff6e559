"""How the owner would write to one person, as VOICE.md has it at this moment."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from memory.style import page
from memory.style.greetings import filled, name_words, read_name
from memory.style.page import Line, Medium, Person, folded, heading
from memory.vault import layout
from memory.vault.folder import Vault

MOST_GUIDANCE_WORDS = 150
_HABITS = ("sentences", "paragraphs", "punctuation", "emoji", "characteristicwords")
_MEASURED = frozenset(
    ["measuredon", "register", "domains", "greeting", "signoff", "language", "avoided", "sample"]
).union(_HABITS)
_OUR_SECTIONS = frozenset(
    folded(heading(medium, part)) for medium in ("Mail", "Chat") for part in page.PARTS
)
# What stands in for a register that was never measured. Nothing borrows from "close".
_NEAREST = {page.FORMAL: page.COLLEAGUE, page.COLLEAGUE: page.FORMAL, page.CLOSE: page.COLLEAGUE}
_NOTHING = ("", page.NONE, "no", "never", "nothing")


@dataclass(frozen=True)
class Manner:
    register: str  # formal, colleague or close
    greeting: str  # filled in for this person; "" if the owner uses none
    sign_off: str  # with its line breaks
    language: str  # its English name, such as "Spanish"; "" if it is not known
    avoided: tuple[str, ...]
    guidance: tuple[str, ...]  # for a language model, the owner's own lines first


def manner_for(vault: Vault, name: str, email: str, *, chat: bool = False) -> Manner:
    sections = _sections(vault)
    medium: Medium = "Chat" if chat else "Mail"
    other: Medium = "Mail" if chat else "Chat"
    email = email.strip().casefold()

    def under(medium: Medium, part: str = "") -> list[Line]:
        return sections.get(folded(heading(medium, part)), [])

    personal = _lines_on(name, email, under(medium, page.PEOPLE))
    # Who someone is to the owner holds in both; how they are greeted does not.
    elsewhere = _lines_on(name, email, under(other, page.PEOPLE))
    by_domain = (r for r in page.REGISTERS if _has_domain(under(medium, r), email))
    choices = (
        folded(_value("register", personal, elsewhere) or ""),
        page.FORMAL if read_name(name).title else "",
        next(by_domain, ""),
        folded(_value("register", under(medium)) or ""),
        page.CLOSE if chat else page.COLLEAGUE,
    )
    register = next(choice for choice in choices if choice in page.REGISTERS)
    added = [line for title in sections if title not in _OUR_SECTIONS for line in sections[title]]
    if chat:  # a greeting or sign-off under no medium's heading is meant for mail
        added = [line for line in added if line.name not in ("greeting", "signoff")]
    borrowed = [] if under(medium, register) else under(medium, _NEAREST[register])
    if register != page.CLOSE:
        borrowed = [line for line in borrowed if line.name not in ("greeting", "sample")]
    layers = (personal, added, under(medium, register), under(medium), borrowed)

    greeting, sign_off = _value("greeting", *layers), _value("signoff", *layers)
    if greeting is None:
        usual = "Dear {title} {last}," if register == page.FORMAL else "Hi {first},"
        greeting = "" if chat else usual
    if sign_off is None:
        sign_off = "" if chat else _plain_sign_off(vault)
    return Manner(
        register=register,
        greeting=filled(_unless_none(greeting), read_name(name)),
        sign_off=_unless_none(sign_off).replace(page.LINE_BREAK, "\n"),
        language=_value("language", personal, elsewhere, *layers, under(other)) or "",
        avoided=_listed(line for layer in layers for line in layer if line.name == "avoided"),
        guidance=_guidance(layers),
    )


def written_to(vault: Vault) -> list[Person]:
    """Those whom the measured mail went to."""
    listed = _sections(vault).get(folded(heading("Mail", page.PEOPLE)), [])
    return [person for line in listed if (person := page.read_person(line.text)).email]


def _sections(vault: Vault) -> dict[str, list[Line]]:
    return {
        title: [page.read_line(entry.text) for entry in entries]
        for document in vault.documents([page.PATH])
        for title, entries in page.sections(document).items()
    }


def _lines_on(name: str, email: str, people: list[Line]) -> list[Line]:
    listed = [page.read_person(line.text) for line in people]
    if by_address := [person for person in listed if email and person.email == email]:
        return by_address[-1].lines
    wanted = name_words(name)
    alike: list[Person] = [one for one in listed if wanted and name_words(one.name) == wanted]
    if len(wanted) == 1:
        # A first name alone does not make someone at another address the same person.
        alike = alike or [one for one in listed if name_words(one.name)[:1] == wanted]
        alike = [one for one in alike if not (email and one.email)]
    return alike[0].lines if len({one.name for one in alike}) == 1 else []


def _has_domain(lines: list[Line], email: str) -> bool:
    domains = _listed(line for line in lines if line.name == "domains")
    return email.partition("@")[2] in map(str.casefold, domains)


def _value(name: str, *layers: list[Line]) -> str | None:
    """From the first layer that has it. Within one, a line added below overrules."""
    found = (line.value for layer in layers for line in reversed(layer) if line.name == name)
    return next(found, None)


def _unless_none(value: str) -> str:
    value = value.strip('"“”`')
    return "" if value.casefold().strip("().") in _NOTHING else value


def _listed(lines: Iterable[Line]) -> tuple[str, ...]:
    items = (_unless_none(item.strip()) for line in lines for item in re.split("[,;]", line.value))
    return tuple(dict.fromkeys(filter(None, items)))


def _plain_sign_off(vault: Vault) -> str:
    names = (name for note in vault.documents([layout.OWNER]) for _, name in note.fields("Name"))
    return f"Thanks,\n{next(names, '')}".strip()


def _guidance(layers: tuple[list[Line], ...]) -> tuple[str, ...]:
    lines = [line for layer in layers for line in layer]
    own = [line.text for line in lines if line.name not in _MEASURED]
    habits = [next((line.text for line in lines if line.name == name), "") for name in _HABITS]
    samples = [f"Sample: {line.value}" for line in lines if line.name == "sample" and line.value]
    kept, room = [], MOST_GUIDANCE_WORDS
    for text in filter(None, dict.fromkeys(own + habits + samples[:2])):
        # The start of something long that the owner wrote is worth more than any measurement.
        shown = text.split()[:room] if text in own else text.split()
        if 0 < len(shown) <= room:
            kept.append(" ".join(shown))
            room -= len(shown)
    return tuple(kept)
