"""A stored sentence that news has outdated, and the line that should stand in its place."""

import re
import string
from dataclasses import dataclass

from memory.curators.proposal import Check, Proposal
from memory.curators.rot.reading.statements import News, Statement, evidence_for
from memory.curators.rot.reading.topics import SURE
from memory.notes.filing import without_date
from memory.vault.text import escape_quoted, plain
from mind.embedded.words import Phrase

_CHATTER = Phrase(
    r"^(?:(?:yay|ugh|argh|woo|wow|phew|ok|so|oh|btw|fyi|update|good news|great news"
    r"|heads up)\b[ ,:!—–-]*)+"
    r"|,? ?\b(?<!from )(?<!of )(?:finally|at last|just|today|yesterday|this (?:morning|afternoon)"
    r"|last night|btw|lol|phew|yay)\b(?!['’])"
)
_NEEDS_A_DATE = Phrase(r"\wday\b|\b(?:next|last) |\bin \w+ (?:days|weeks)\b")
_SMALL_WORDS = re.compile(r"(?:The|A|An|My|Our|We|Still|Waiting|Pending|Awaiting|No|Not)\b")


@dataclass(frozen=True)
class Finding:
    check: Check
    claim: Statement
    news: News | None
    proposed: str  # the whole line; empty if there is no wording, or if the news bears the line out
    score: float = SURE
    confirms: bool = False  # the news says the same, so older news is out of date itself

    def proposal(self) -> Proposal:
        entry = self.claim.line.entry
        is_first_hand = self.news and not self.news.line.speaker
        return Proposal(
            check=self.check,
            action="modify" if self.proposed else "flag",
            path=entry.path,
            line=entry.line + 1,
            current=entry.markdown,
            proposed=self.proposed,
            confidence="high" if is_first_hand and self.score >= SURE else "medium",
            evidence=(evidence_for(self.news or self.claim),),
        )


def in_its_place(claim: Statement, markdown: str) -> str:
    """The whole line, with this instead of the sentence. Empty if the sentence is not found."""
    entry = claim.line.entry
    start = entry.markdown.find(claim.markdown, len(entry.bullet))
    end = start + len(claim.markdown)
    return entry.markdown[:start] + markdown + entry.markdown[end:] if start >= 0 else ""


def superseded(claim: Statement, news: News, words: str = "") -> str:
    """The newer fact first, and the old words kept as past. `words` stand in for the news."""
    if claim.line.in_header:
        return ""
    said = words or _without_chatter(news.text)
    if news.line.speaker not in ("", "me") and not words:
        said = f"{news.line.speaker} wrote “{said}”"
    elif news.line.box and not words:
        said = f"Done: {said}"
    old = claim.markdown.removeprefix(claim.prefix)
    if not claim.prefix:
        said = said[:1].upper() + said[1:]
    return _with_its_past(claim, news, claim.prefix + _as_text(said), old)


def with_value(claim: Statement, news: News, old: str, new: str) -> str:
    """Only the value changes, where it is plain to see which words that is."""
    is_read_by_code = claim.line.in_header or claim.label in ("phone", "email")
    places = list(re.finditer(rf"(?<![\w\[|.]){re.escape(old)}(?![\w\]|])", claim.markdown))
    if len(places) != 1 or not old:
        return superseded(claim, news)
    if old[0].isupper() and new.islower():  # typed in haste
        new = string.capwords(new) if old.istitle() else new.capitalize()
    before, after = claim.markdown[: places[0].start()], claim.markdown[places[0].end() :]
    before = re.sub(r"\ban? $", "an " if new[:1].lower() in "aeiou" else "a ", before)
    if claim.line.in_header:
        return _in_header(claim, before, new, after)
    changed = before + (_as_text(new) if re.search(r"[^\w +()£$€:.,-]", new) else new) + after
    if is_read_by_code:
        return in_its_place(claim, changed)
    return _with_its_past(claim, news, changed, old)


def ticked(claim: Statement, news: News, mark: str = "x") -> str:
    entry = claim.line.entry
    line = entry.markdown.replace("[ ]", f"[{mark}]", 1)
    end = line.rindex(f"^{entry.id}") if entry.id else len(line)
    return f"{line[:end].rstrip()} ✅ {news.line.day} {line[end:]}".rstrip()


def _without_chatter(text: str) -> str:
    """The bot's date leaves its brackets, since another pair is to follow."""
    words, due = without_date(text)
    said = " ".join(_CHATTER.pattern.sub("", words).split()).strip(" ,.!") or words
    is_needed = due is not None and _NEEDS_A_DATE.search(said)
    return f"{said}, {text[len(words) :].strip(' ()')}" if is_needed else said


def _in_header(claim: Statement, before: str, value: str, after: str) -> str:
    value = re.sub(r"[\"\\]", "", plain(value))
    is_bare = before == claim.prefix and not after
    if is_bare and not re.fullmatch(r"[^\W\d][\w @.,&-]*", value):
        value = f'"{value}"'  # or YAML would read a phone as a number
    elif re.search(r"[:#'\[\]{}]", value):
        return ""
    return in_its_place(claim, before + value + after)


def _with_its_past(claim: Statement, news: News, now: str, past: str) -> str:
    stop = "." if claim.markdown.endswith(".") else ""
    past = past[:1].lower() + past[1:] if _SMALL_WORDS.match(past) else past
    words = f"{now.rstrip('.')} ({news.line.day}; previously: {past.rstrip('.')}){stop}"
    return in_its_place(claim, words)


def _as_text(words: str) -> str:
    return re.sub(r"(?<!\\)\|", r"\\|", escape_quoted(words))
