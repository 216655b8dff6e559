"""Where an index and its folder disagree."""

import datetime as dt
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from memory.curators import genres
from memory.curators.lint.links import has_only_moved, repointed
from memory.curators.lint.places import across_the_archive
from memory.curators.lint.survey import (
    Listing,
    Survey,
    about_line,
    from_each,
    opening_of,
    own_lines,
    quote,
)
from memory.cycles.indexes import LISTED, index_line, index_of
from memory.notes.people import FACTS
from memory.proposals.proposal import Check, Proposal
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.links import markdown_target
from memory.vault.markdown.text import escape_line, plain
from mind.claims.topics import wording_of
from mind.claims.vocabulary import terms_in
from mind.text.phrases import Phrase
from mind.times.written import NAMED_DATE, day_in

_MOST_COMPARED = 200
_NOT_WORDS = re.compile(r"`[^`]*`|https?://\S+|(?<!\S)#[^\W\d]\S*|\*\*")
_CLAUSE = re.compile(r"(?<!\bDr)(?<!\bMr)(?<!\bSt)[.;!](?:\s+|$)|\s[—–·|-]\s|\s\(|\)(?:\s|$)")
_ABOUT_THE_INDEX = Phrase(
    r"\b(?:index|folder|vault|notes?|files?|pages?|listed|below|above|here|entr(?:y|ies)|links?"
    r"|updated|edited|created|archiv\w+|how|what|why|where|which|who|that)\b"
)
_VERB = Phrase(
    r"\b(?:is|are|was|were|has|have|had|will|won't|must|can't|cannot|doesn't|isn't|never|only"
    r"|now|no longer|allergic|vegan|vegetarian|pregnant|due|(?:prefer|like|love|hate|dislike|live"
    r"|owe|want|need|cost|charge|expire|own|speak|keep|take|leave|close|refuse|require|insist"
    r"|drive|eat|drink|retire|pay|hold|prefer|avoid|use)s|(?:works|reports|moves|starts|runs) "
    r"(?:at|to|from|on|in))\b(?= (?!and\b|or\b)\S)|\b(?:vegan|vegetarian|pregnant)$"
)
# Without one of these, a date only says which meeting or which trip is meant.
_OCCASION = Phrase(
    r"\b(?:birthday|born|anniversary|wedding|deadline|due|until|expir\w+|renew\w*|launch\w*"
    r"|deliver\w+|booked|(?:start|end|open|clos|leav|mov)(?:s|es|ing))\b"
)
_FIGURE = re.compile(r"[£$€]\s?\d|\d\s?(?:%|[ap]m\b)|\d:\d\d|\w@\w|(?<!\d)(?!(?:19|20)\d\d\b)\d{3}")


def dead_index_lines(survey: Survey) -> Iterator[Proposal]:
    dead = (one for one in survey.all_listings() if one.link.path is None)
    return from_each(dead, lambda listing: _mended(listing, survey))


def _mended(listing: Listing, survey: Survey) -> Iterator[Proposal]:
    index, link = listing.index, listing.link
    if across_the_archive(listing, survey) or survey.awaits_a_move(link):
        return
    path = survey.targets.successor(link.target)
    if path and path not in survey.listed_by(index.path):
        is_sure = has_only_moved(link, path)
        yield about_line(
            Check.DEAD_INDEX_LINE,
            index,
            link.line,
            repointed(listing.line, link, path),
            also=opening_of(survey.notes[path]) if path in survey.notes else [],
            confidence="high" if is_sure else "medium",
            mechanical=is_sure,
        )
    else:
        # Words beside the link may be all that is left of the note.
        yield about_line(Check.DEAD_INDEX_LINE, index, link.line, "", mechanical=not listing.remark)


def unlisted_notes(survey: Survey) -> Iterator[Proposal]:
    # Outside the bot's folders, a folder's index is whichever lists the most of it.
    owners = (one.link for one in survey.all_listings() if not genres.is_ours(one.index.path))
    counts = Counter((posixpath.dirname(link.path), link.source) for link in owners if link.path)
    own = {folder: index for (folder, index), _ in reversed(counts.most_common())}
    belonging, fresh = defaultdict(list), _fresh(survey)
    for path, note in survey.notes.items():
        if (index := _index_for(path, own)) in survey.listings and path not in fresh:
            belonging[index].append(note)
    return from_each(belonging, lambda index: _missing(index, belonging[index], survey))


def _index_for(path: str, own: dict[str, str]) -> str:
    if layout.within(path, layout.ARCHIVE, layout.LOG_ARCHIVE):
        return ""
    if layout.within(path, layout.LOGS):
        return layout.LOG_INDEX if posixpath.basename(path) == f"{day_in(path)}.md" else ""
    if genres.is_ours(path):
        return index_of(path) or ""
    is_a_page = genres.may_be_an_index(path) or posixpath.basename(path)[:-3].isupper()
    is_left_out = is_a_page or genres.is_history(path) or day_in(path)
    return "" if is_left_out else own.get(posixpath.dirname(path), "")


def _fresh(survey: Survey) -> set[str | None]:
    """What has been filed since the last nightly pass, and will be listed by the next."""
    today, night = survey.world.today, dt.timedelta(days=1)
    last = max(filter(None, map(day_in, survey.listed_by(layout.LOG_INDEX))), default=None)
    days = {p: day for p in survey.notes if layout.within(p, layout.LOGS) and (day := day_in(p))}
    logs = [path for path, day in days.items() if not last or day > last or day == today]
    since = min(today, last + night if last else max(days.values(), default=today))
    linked = from_each((survey.notes[path] for path in logs), survey.world.graph.links_in)
    fresh = {layout.MAIL, *logs, *(link.path for link in linked)}
    for folder in (layout.WEEKLY, layout.MONTHLY):  # a review is written after that night's pass
        reviews = (path for path in survey.notes if layout.within(path, folder) and index_of(path))
        fresh.add(max(reviews, default=None))
    for path, note in survey.notes.items():
        created = genres.header_field(note, "created")
        day = day_in(created.value) if created else None
        if layout.within(path, layout.JOURNAL) and (named := day_in(path)):
            day = named + night  # a day's screen time is written once it is over
        if day and day >= since:
            fresh.add(path)
    return fresh


def _missing(path: str, notes: list[Document], survey: Survey) -> Iterator[Proposal]:
    index, is_the_owners = survey.notes[path], not genres.is_ours(path)
    # A misspelt line is mended, and then lists its note.
    dead = (one.link.target for one in survey.listings[path] if one.link.path is None)
    listed = {*survey.listed_by(path), *map(survey.targets.successor, dead), *survey.unmoved}
    missing = [note for note in notes if note.path not in listed]
    # An agent finds only what its MEMORY.md lists.
    share = 2 if posixpath.basename(path).lower() == "memory.md" else 3
    if is_the_owners and len(missing) * share > len(notes):
        return  # it is a selection
    for note in missing:
        if evidence := opening_of(note) or opening_of(index):
            yield Proposal(
                check=Check.UNLISTED_NOTE,
                action="modify",
                path=path,
                proposed=_line_for(note, path, survey),
                section=LISTED if index.section(LISTED) else "",
                confidence="medium" if is_the_owners else "high",
                evidence=tuple(evidence),
                mechanical=not is_the_owners,
            )


def _line_for(note: Document, index: str, survey: Survey) -> str:
    """In the owner's index, spelled as its other lines are."""
    if index == layout.LOG_INDEX:
        state = "active" if " me: " in note.text else "maintenance"
        return f"- [[{day_in(note.path)}]] · {state}"
    if genres.is_ours(index) or not survey.listings[index][-1].link.is_markdown:
        return index_line(note)
    name, about = (genres.header_field(note, key) for key in ("name", "description"))
    label = escape_line(re.sub(r"[\[\]]", "", name.value if name else note.title))
    place = markdown_target(note.path, index)
    is_told = about and about.value[0] not in ">|"
    return f"- [{label}]({place})" + (f" — {escape_line(about.value)}" if about and is_told else "")


def index_only_facts(survey: Survey) -> Iterator[Proposal]:
    indexes = (survey.notes[path] for path in survey.listings if not genres.is_history(path))
    return from_each(indexes, lambda index: _facts_in(index, survey))


def _facts_in(index: Document, survey: Survey) -> Iterator[Proposal]:
    listings = {one.link.line: one for one in survey.listings[index.path]}
    # A MEMORY.md or a README.md may hold facts of its own.
    only_lists = layout.is_index(index.path) and (listings or genres.is_ours(index.path))
    listed = [survey.notes[p] for p in sorted(survey.listed_by(index.path)) if p in survey.notes]
    for line in own_lines(index):
        listing = listings.get(line.entry.line)
        text = listing.remark if listing else line.markdown if only_lists else ""
        clauses = _CLAUSE.split(" ".join(plain(_NOT_WORDS.sub("", text)).split()))
        if not (facts := [one.strip(" ,*_:") for one in clauses if _is_a_fact(one)]):
            continue
        note = survey.notes.get(listing.link.path or "") if listing else _subject_of(text, listed)
        holders = [note] if note else [] if listing else listed[:_MOST_COMPARED]
        missing = "; ".join(fact for fact in facts if not any(_holds(n, fact) for n in holders))
        if missing and note and note.path not in survey.listings:
            yield Proposal(
                check=Check.INDEX_ONLY_FACT,
                action="modify",
                path=note.path,
                proposed=f"- {escape_line(missing[:1].upper() + missing[1:])}",
                section=FACTS if genres.kind_of(note.path) == "person" else "Notes",
                confidence="medium",
                evidence=(quote(index, line.entry.line),),
            )
        elif missing and not listing:
            yield about_line(Check.INDEX_ONLY_FACT, index, line.entry.line, confidence="low")


def _is_a_fact(clause: str) -> bool:
    """ "The gate code is 4471" is one, and "notes on the garden" is a description."""
    if _FIGURE.search(NAMED_DATE.sub("", clause)):
        return True
    is_a_sentence = _VERB.search(clause) and len(terms_in(clause)) > 1
    has_a_day = any(re.search(r"\b\d\d?(?!\d)", one[0]) for one in NAMED_DATE.finditer(clause))
    is_an_occasion = has_a_day and _OCCASION.search(clause)
    return bool(is_a_sentence or is_an_occasion) and not _ABOUT_THE_INDEX.search(clause)


def _subject_of(text: str, notes: list[Document]) -> Document | None:
    """The one note that a sentence names."""
    said, named = terms_in(plain(text)), []
    for note in notes[:_MOST_COMPARED]:
        name = note.title.split(" ")[0] if genres.kind_of(note.path) == "person" else note.title
        if frozenset() < terms_in(name) <= said:
            named.append(note)
    return named[0] if len(named) == 1 else None


def _holds(note: Document, fact: str) -> bool:
    there, said = wording_of(f"{note.path} {note.text}"), wording_of(fact)
    shared = len(said.terms & there.terms)
    if said.numbers:  # they are the fact, and the words around them may well differ
        return set(said.numbers) <= set(there.numbers) and 2 * shared >= len(said.terms)
    return 2 * shared > len(said.terms)
