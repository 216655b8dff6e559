"""A stored sentence that news has outdated, and the line that should stand in its place."""

import re
import string
from dataclasses import dataclass

from memory.curators import past
from memory.curators.rot.news import Claim, News
from memory.curators.statements import OPENING, Statement
from memory.notes.destinations import without_date
from memory.proposals.proposal import Check, Evidence, Proposal
from memory.vault import layout
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape_quoted, link, plain
from mind.claims import cues
from mind.claims.topics import SURE
from mind.claims.vocabulary import terms_in
from mind.text.phrases import Phrase
from mind.times.written import day_in

_CHATTER = Phrase(
    r"^(?:(?:yay|ugh|argh|woo|wow|phew|ok|so|oh|btw|fyi|update|good news|great news"
    r"|heads up)\b[ ,:!—–-]*)+"
    r"|,? ?\b(?<!from )(?<!of )(?:finally|at last|just|today|yesterday|this (?:morning|afternoon)"
    r"|last night|btw|lol|phew|yay)\b(?!['’])"
)
_NEEDS_A_DATE = Phrase(r"\wday\b|\b(?:next|last) |\bin \w+ (?:days|weeks)\b")
_READ_BY_CODE = ("status", "phone", "email")
_MOSTLY = 0.7
_SMALL_WORDS = re.compile(r"(?:The|A|An|My|Our|We|Still|Waiting|Pending|Awaiting|No|Not)\b")


@dataclass(frozen=True)
class Finding:
    check: Check
    claim: Claim
    news: News | None
    proposed: str  # the whole line; empty if there is no wording, or if the news bears the line out
    score: float = SURE
    confirms: bool = False  # the news says the same, so older news is out of date itself
    is_slight: bool = False  # true, but the owner may well not care

    def proposal(self) -> Proposal:
        entry, proposed = self._change()
        is_first_hand = self.news and not self.news.line.speaker
        is_sure = is_first_hand and self.score >= SURE
        return Proposal(
            check=self.check,
            action="modify" if proposed else "flag",
            path=entry.path,
            line=entry.line + 1,
            current=entry.markdown,
            proposed=proposed,
            confidence="low" if self.is_slight else "high" if is_sure else "medium",
            evidence=(_evidence(self.news or self.claim),),
        )

    def _change(self) -> tuple[Entry, str]:
        """Only one line of a paragraph can be changed, so a sentence over two is flagged."""
        entry, number = self.claim.line.entry, self.claim.number
        if entry.bullet or "\n" not in entry.markdown:
            return entry, self.proposed
        old, new = entry.markdown.split("\n"), self.proposed.split("\n")
        at = number - entry.line
        is_one_line = len(old) == len(new) and [*old[:at], new[at], *old[at + 1 :]] == new
        return Entry(entry.path, old[at], number), new[at] if is_one_line else ""


def _evidence(statement: Statement) -> Evidence:
    entry = statement.line.entry
    if statement.number == entry.line:
        return Evidence.of(entry)
    quote = statement.markdown.partition("\n")[0]
    return Evidence(path=entry.path, line=statement.number + 1, quote=quote)


def in_its_place(claim: Claim, markdown: str) -> str:
    """The whole line, with this instead of the sentence. Empty if the sentence is not found."""
    entry = claim.line.entry
    start = entry.markdown.find(claim.markdown, len(entry.bullet))
    end = start + len(claim.markdown)
    return entry.markdown[:start] + markdown + entry.markdown[end:] if start >= 0 else ""


def superseded(claim: Claim, news: News, words: str = "") -> str:
    """The newer fact first, and the old words kept as past. `words` stand in for the news.

    A decision, and a line whose note has the news already, is only marked as over.
    """
    if claim.line.in_header:
        return ""
    if claim.label not in _READ_BY_CODE and _stays_as_a_record(claim, news):
        return in_its_place(claim, _mark(claim, news) + claim.markdown)
    said = words or _reported(news)
    old = claim.markdown.removeprefix(claim.prefix)
    if not claim.prefix:
        said = said[:1].upper() + said[1:]
    return _with_its_past(claim, news, claim.prefix + _as_text(said), old)


def with_value(claim: Claim, news: News, old: str, new: str) -> str:
    """Only the value changes, where it is plain to see which words that is."""
    is_read_by_code = claim.line.in_header or claim.label in _READ_BY_CODE
    places = list(re.finditer(rf"(?<![\w\[|.]){re.escape(old)}(?![\w\]|])", claim.markdown))
    if len(places) != 1 or not old:
        return superseded(claim, news)
    # The new value must neither stand beside the old one's day nor lose its own.
    has_a_day = day_in(claim.text.replace(old, "")) or cues.TAKES_EFFECT.search(news.text)
    if not is_read_by_code and (has_a_day or _stays_as_a_record(claim, news)):
        return superseded(claim, news)
    if old[0].isupper() and new.islower():  # as it was typed on a phone
        new = string.capwords(new) if old.istitle() else new.capitalize()
    before, after = claim.markdown[: places[0].start()], claim.markdown[places[0].end() :]
    before = re.sub(r"\ban? $", "an " if new[:1].lower() in "aeiou" else "a ", before)
    if claim.line.in_header:
        return _in_header(claim, before, new, after)
    changed = before + (_as_text(new) if re.search(r"[^\w +()£$€:.,-]", new) else new) + after
    if is_read_by_code:
        return in_its_place(claim, changed)
    return _with_its_past(claim, news, changed, old)


def ticked(claim: Claim, news: News) -> str:
    entry = claim.line.entry
    line = entry.markdown.replace("[ ]", "[x]", 1)
    end = line.rindex(f"^{entry.id}") if entry.id else len(line)
    return f"{line[:end].rstrip()} ✅ {news.line.day} {line[end:]}".rstrip()


def _stays_as_a_record(claim: Claim, news: News) -> bool:
    if claim.line.is_a_decision or news.line.path == claim.line.path:
        return True
    # The news may be a message in the log, or an entry that the note points to.
    entries = claim.line.note.entries
    that_day = (one for one in entries if one.date == news.line.day and one != claim.line.entry)
    return any(news.topic.share_in(terms_in(one.text)) >= _MOSTLY for one in that_day)


def _mark(claim: Claim, news: News) -> str:
    day, entry = news.line.day, news.line.entry
    if not claim.line.is_a_decision:
        return past.superseded_on(day) if cues.TAKES_EFFECT.search(news.text) else past.until(day)
    if not entry.id or layout.within(entry.path, layout.LOGS):
        return past.superseded_on(day, f"“{_as_text(_reported(news))}”")
    # By a link, since a search for the new decision's words must not find the old one's reason.
    label = "a later decision" if news.line.is_a_decision else "a later note"
    return past.superseded_on(day, link(entry.target, label))


def _reported(news: News) -> str:
    said = _without_chatter(news.text)
    if news.line.speaker not in ("", "me"):
        return f"{news.line.speaker} wrote “{said}”"
    return f"Done: {said}" if news.line.task else said


def _without_chatter(text: str) -> str:
    """The bot's date leaves its brackets, since another pair is to follow."""
    words, due = without_date(text)
    said = " ".join(_CHATTER.pattern.sub("", words).split()).strip(" ,.!") or words
    is_needed = due is not None and _NEEDS_A_DATE.search(said)
    return f"{said}, {text[len(words) :].strip(' ()')}" if is_needed else said


def _in_header(claim: Claim, before: str, value: str, after: str) -> str:
    value = re.sub(r"[\"\\]", "", plain(value))
    is_bare = before == claim.prefix and not after
    if is_bare and not re.fullmatch(r"[^\W\d][\w @.,&-]*", value):
        value = f'"{value}"'  # or YAML would read a phone as a number
    elif re.search(r"[:#'\[\]{}]", value):
        return ""
    return in_its_place(claim, before + value + after)


def _with_its_past(claim: Claim, news: News, now: str, then: str) -> str:
    """A line that has a date takes that of the news, and its own goes with the old words."""
    entry, day = claim.line.entry, news.line.day
    opening = OPENING.match(entry.body)
    own = opening[1] if opening else None
    written = own or (entry.bullet and day_in(claim.line.heading))
    stop = "." if claim.markdown.endswith(".") else ""
    then = then[:1].lower() + then[1:] if _SMALL_WORDS.match(then) else then
    when = f"previously, {written}" if written else f"{day}; previously"
    line = in_its_place(claim, f"{now.rstrip('.')} ({when}: {then.rstrip('.')}){stop}")
    if own:
        return line.replace(own, str(day), 1)
    return past.stamped(line, day) if written and line else line


def _as_text(words: str) -> str:
    return re.sub(r"(?<!\\)\|", r"\\|", escape_quoted(words))
