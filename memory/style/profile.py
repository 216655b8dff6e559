"""Works out the sections of VOICE.md for mail or for chat."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest

from memory.plurals import counted
from memory.style import habits, page
from memory.style.corpus import Corpus, Correspondent, Piece, commonest, organisation
from memory.style.greetings import called, filled, pattern, read_name
from memory.style.page import Medium, Sections, heading
from mind.mail.wording import ADDRESS

MOST_PEOPLE, MOST_DOMAINS, MOST_SAMPLES = 80, 8, 3


def measure(corpus: Corpus, medium: Medium) -> Sections:
    people = corpus.people
    sections = {heading(medium): _in_general(corpus, medium)}
    usual = {}
    for register in page.REGISTERS:
        if members := [person for person in people if person.register == register]:
            usual[register] = _greeting_and_sign_off(members)
            sections[heading(medium, register)] = [
                *_fields({"Greeting": usual[register][0], "Sign-off": usual[register][1]}),
                *_fields({"Language": _language(members) or None}),
                *_listing("Domains", _domains(register, people)),
                *_style(members),
            ]
    known = [one for one in people if ADDRESS.fullmatch(one.email) or not one.email]
    lines = [_person(one, *usual[one.register]) for one in known if one.name or one.email]
    return sections | ({heading(medium, page.PEOPLE): lines[:MOST_PEOPLE]} if lines else {})


def extent(corpus: Corpus, medium: Medium) -> str:
    measured = sum(len(person.pieces) for person in corpus.people)
    found = counted(corpus.found, "mail" if medium == "Mail" else "message")
    return found if measured == corpus.found else f"the latest {measured:,} of {found}"


def _in_general(corpus: Corpus, medium: Medium) -> list[str]:
    people = corpus.people
    pieces = [piece for person in people for piece in person.pieces]
    languages = Counter(piece.language for piece in pieces)
    # However many friends the owner mails, a stranger is not one.
    registers = [p.register for p in people if medium == "Chat" or p.register != page.CLOSE]
    return [
        f"Measured on: {extent(corpus, medium)}",
        f"Register: {commonest(registers) or page.COLLEAGUE}",
        *_fields({"Language": _language(people) or None}),
        *_listing("Avoided", habits.avoided([piece.body for piece in pieces], languages)),
    ]


def _language(people: Sequence[Correspondent]) -> str:
    return commonest([person.language for person in people], least=0.5)


def _speakers(people: Sequence[Correspondent]) -> list[Correspondent]:
    """Those who are written to in the language that is usual among them."""
    language = _language(people)
    return [person for person in people if not language or person.language in (language, "")]


def _greeting_and_sign_off(members: Sequence[Correspondent]) -> tuple[str | None, str | None]:
    """One vote a person, so that a pet name for one does not become the rule for all."""
    people = _speakers(members)
    greetings = (
        pattern(p.greeting, called(p.name, p.email)) for p in people if p.greeting is not None
    )
    return _elected(greetings), _elected(person.sign_off for person in people)


def _elected(votes: Iterable[str | None]) -> str | None:
    counts = Counter(vote for vote in votes if vote is not None)
    return max(counts, key=counts.__getitem__, default=None)


def _domains(register: str, people: Sequence[Correspondent]) -> list[str]:
    """Where a stranger is best written to in this register."""
    registers: dict[str, list[str]] = {}
    for person in people:
        if person.register != page.CLOSE and ADDRESS.fullmatch(person.email):
            registers.setdefault(organisation(person.email), []).append(person.register)
    domains = [name for name, found in registers.items() if name and commonest(found) == register]
    return domains[:MOST_DOMAINS]


def _style(members: Sequence[Correspondent]) -> list[str]:
    pieces = [piece for person in _speakers(members) for piece in person.pieces]
    bodies = [piece.body for piece in pieces if piece.body]
    marks = (
        habits.punctuation(bodies, in_english=_language(members) == "English") if bodies else None
    )
    return [
        *habits.lengths(bodies),
        *_fields({"Punctuation": marks}),
        habits.emoji([f"{piece.body} {piece.sign_off}" for piece in pieces]),
        *_listing("Characteristic words", habits.characteristic(bodies)),
        *(f"Sample: {sample}" for sample in _samples(_speakers(members))),
    ]


def _samples(people: Sequence[Correspondent]) -> list[str]:
    """The latest, and to different people where there are several."""
    in_turn = chain.from_iterable(zip_longest(*(person.pieces for person in people)))
    return list(dict.fromkeys(filter(None, map(_sample, filter(None, in_turn)))))[:MOST_SAMPLES]


def _sample(piece: Piece) -> str:
    return habits.sample_of(piece.body, f"{piece.message.context}\n{piece.message.text}")


def _person(person: Correspondent, greeting: str | None, sign_off: str | None) -> str:
    """A greeting or sign-off is given only where the register's would be wrong."""
    expected = greeting and filled(greeting, read_name(person.name))
    is_as_expected = expected is not None and expected.lower() == (person.greeting or "").lower()
    own = {
        "Language": person.language or None,
        "Greeting": None if is_as_expected else person.greeting,
        "Sign-off": None if person.sign_off == sign_off else person.sign_off,
    }
    who = f"{person.name} ({person.email})" if person.name and person.email else ""
    return " | ".join([who or person.name or person.email, person.register, *_fields(own)])


def _fields(values: dict[str, str | None]) -> Iterator[str]:
    for name, value in values.items():
        if value is not None:
            yield f"{name}: {page.LINE_BREAK.join(value.splitlines()) or page.NONE}"


def _listing(name: str, items: Sequence[str]) -> list[str]:
    return [f"{name}: {', '.join(items)}"] if items else []
