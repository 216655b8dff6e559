"""Where a text holds secrets. It needs no encoder, since it runs before anything else reads it.

A secret is known by its shape alone, or by a cue such as "PIN" with a value of the right shape
near it. In doubt it is a secret: a false alarm costs one tap, and a miss cannot be taken back.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from mind.secrets import words
from mind.secrets.placeholders import MASK, PLACEHOLDER
from mind.secrets.shapes import Span, is_jumble, is_number, is_unmistakable, secrets_by_shape

# At the start it covers the whole message, and elsewhere the rest of its line.
_FORCED = re.compile(
    r"\A\s*secret ?:\s*(\S(?s:.*\S)?)|(?:^|[.,;:] |- )secret ?:[ \t]*(\S(?:.*\S)?)", re.I | re.M
)
_HIDDEN = re.compile(rf"(?:{PLACEHOLDER.pattern}|\[?{re.escape(MASK[1:])})\W*")
_WORD = re.compile(r"[^\W\d_][^\W_]*(?:/w|-fi|-in)?")
_TOKEN = re.compile(r'"[^"\n]{1,80}"|“[^”\n]{1,80}”|`[^`\n]{1,200}`|\S+')
_MARKUP = re.compile(r"[-*+>#|•]+|\[.?\]?|\]|\^[\w-]+|\d{4}-\d\d-\d\d|\d\d:\d\d|me:|\d\d?[.)]")
_CARD = re.compile(r"(?<![\d+])[2-6]\d{3}[ -]?(?:(?:\d{4}[ -]?){2}\d{4}|\d{6}[ -]?\d{5})(?!\d)")
_REACH, _LINES_BELOW, _SHORT_LINE = 14, 12, 5  # words, lines, words
_WINDOW = 600  # characters
_SEED_WORDS = 12


class _Token(NamedTuple):
    start: int
    text: str
    is_quoted: bool = False
    ends_clause: bool = False
    ends_sentence: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def word(self) -> str:
        return self.text.lower()

    @property
    def is_hidden(self) -> bool:
        return bool(PLACEHOLDER.match(self.text)) or self.text.startswith(MASK[1:-1] + "]")


def find_secrets(text: str, earlier: str = "") -> list[Span]:
    """In order. `earlier` is the owner's message just before, which this one may complete."""
    spans = [*_forced(text), *secrets_by_shape(text), *_announced(text)]
    if len(text) < _WINDOW:
        spans += _alone(text, earlier)
    apart: list[Span] = []
    for start, end in sorted(spans):
        if apart and start <= apart[-1][1]:
            apart[-1] = apart[-1][0], max(end, apart[-1][1])
        elif not _HIDDEN.fullmatch(text, start, end):
            apart.append((start, end))
    return apart


def _forced(text: str) -> Iterator[Span]:
    if "secret" in text.lower():
        yield from (found.span(found.lastindex or 0) for found in _FORCED.finditer(text))


def _alone(text: str, earlier: str) -> Iterator[Span]:
    """A password under a name or an address, by itself, or as "sorry, 55120" after a code."""
    lines = [line for line in _lines(text, 0, len(text)) if line]
    tokens = [token for line in lines for token in line]
    for position, token in enumerate(tokens):
        before = [one.text for one in tokens[:position] if one.word not in words.LINKS]
        after_an_address = bool(before) and "@" in before[-1] and len(tokens) < _REACH
        is_last = token in (line[-1] for line in lines if len(line) <= 3)
        if is_jumble(token.text) if after_an_address else is_last and is_unmistakable(token.text):
            yield token.start, token.end
    said = {word.lower() for word in _WORD.findall(earlier)}
    if PLACEHOLDER.search(earlier) or said & (words.PASSWORD | words.CODE):
        rest = [token for token in tokens if token.word not in words.ASIDES]
        if all(is_number(one.text) or is_jumble(one.text) or one.is_hidden for one in rest):
            yield from ((token.start, token.end) for token in rest)


def _announced(text: str) -> Iterator[Span]:
    if words.CUES.isdisjoint(_WORD.findall(text.lower())):
        return
    for cue in _WORD.finditer(text):
        word = cue[0].lower()
        if word not in words.CUES:
            continue
        opening = max(cue.start() - _WINDOW // 4, 0)
        opening = text.rfind("\n", opening, cue.start()) + 1 or opening
        before = _lines(text, opening, cue.start())[-1]
        # Only a heading's values are on later lines, and those are costly to look at.
        ahead = text[cue.end() : cue.end() + _WINDOW // 3]
        reach = _WINDOW if "\n" in ahead[:80] or word in words.SEED else len(ahead)
        after, *below = _lines(text, cue.end(), cue.end() + reach)
        if word in words.CARD:  # even with a slip in it, which fails the check digit
            yield from (at.span() for at in _CARD.finditer(text, cue.end(), cue.end() + 60))
        elif word in words.SEED:
            yield from _seed([after, *below])
        elif not _is_harmless(word, before, after):
            yield from _values(word, before, after, below)


def _is_harmless(cue: str, before: Sequence[_Token], after: Sequence[_Token]) -> bool:
    if cue not in words.CODE:
        return False
    near = [token.word for token in (*before[-1:], *after[:1])]
    is_postal = any(token.word == "address" for token in after[:6])  # India's PIN code
    is_a_pin = "pin" in cue or "pin" in near
    return is_postal or not (words.HARMLESS_PIN if is_a_pin else words.HARMLESS_SORT).isdisjoint(
        near
    )


def _values(
    cue: str, before: Sequence[_Token], after: Sequence[_Token], below: Sequence[list[_Token]]
) -> list[Span]:
    ends = (at + 1 for at, token in enumerate(after) if token.ends_sentence)
    sentence = after[: min(next(ends, _REACH), _REACH)]
    is_a_label = not any(token.word in words.VERBS for token in before[-3:])
    found = list(_shaped(cue, sentence))
    # With "is" between, plain words are the password, and not a number further on.
    is_in_a_phrase = found and _follows_words(found[0], sentence)
    if cue in words.PASSWORD and (is_in_a_phrase or not (found and _is_next(found[0], sentence))):
        found += _in_words(sentence, is_a_label=is_a_label, is_a_phrase=cue == "passphrase")
        run_together = (t for t in sentence[-1:] if len(t.text) > 13 and t.text.isalpha())
        found = found or [(token.start, token.end) for token in run_together if is_a_label]
    elif cue in words.WIFI and not found:
        single = {(token.start, token.end) for token in sentence if len(token.text) > 11}
        found = [span for span in _in_words(sentence, is_a_label=is_a_label) if span in single]
    if found:
        return found
    start = max((at + 1 for at, token in enumerate(before) if token.ends_sentence), default=0)
    if found := list(_ahead_of(cue, before[start:][-_REACH:])):
        return found
    is_a_heading = is_a_label and (not after or after[-1].text == ":" or len(after) < _REACH // 2)
    return list(_under(cue, below)) if is_a_heading and cue not in words.LOCK else []


def _follows_words(span: Span, tokens: Sequence[_Token]) -> bool:
    """As the number does in "is golden years 2041"."""
    before = [one.word for one in tokens if one.end < span[0]]
    told = max((at for at, word in enumerate(before) if word in words.IS), default=len(before))
    return bool(before[told + 1 :]) and words.PLAIN.isdisjoint(before[told + 1 :])


def _is_next(span: Span, tokens: Sequence[_Token]) -> bool:
    return not any(one.end < span[0] and one.word in words.CUES for one in tokens)


def _ahead_of(cue: str, tokens: Sequence[_Token]) -> Iterator[Span]:
    """As in "4417 is the door code" and "use 4417 for the gate"."""
    for at, token in enumerate(tokens):
        between, rest = [one.word for one in tokens[:at]], tokens[at + 1 :]
        is_told = bool(rest) and rest[0].word in ("is", "thats", "that's")
        if is_number(token.text) and cue not in words.KEY | words.LOGIN:
            is_secret = _is_bare(token.text) and _is_a_code(cue, [token], between, rest, far=True)
        else:
            is_secret = (
                cue not in words.LOCK
                and (is_unmistakable(token.text) or is_told)
                and _fits(cue, token)
            )
        if is_secret:
            yield token.start, token.end


def _under(cue: str, below: Sequence[list[_Token]]) -> Iterator[Span]:
    lines = [line for line in below[:_LINES_BELOW] if line]
    for number, line in enumerate(takewhile(lambda line: len(line) < _SHORT_LINE, lines)):
        found = list(_shaped(cue, line))
        if cue in words.PASSWORD and not found and (":" in (t.text for t in line) or not number):
            found = _in_words(line, is_a_label=True)
        yield from found


def _shaped(cue: str, tokens: Sequence[_Token]) -> Iterator[Span]:
    """Every jumble, but of numbers only the first and those that are listed with it."""
    at, last = 0, None
    while at < len(tokens):
        token, run = tokens[at], _digits_from(tokens, at)
        between = [one.word for one in tokens[0 if last is None else last : at]]
        if token.is_hidden:
            yield token.start, token.end
            last = at + 1
        elif run or is_number(token.text):
            run = run or [token]
            is_listed = last is None or words.ASIDES.issuperset(between)
            if is_listed and _is_a_code(cue, run, between, tokens[at + len(run) :]):
                yield token.start, run[-1].end
                last = at + len(run)
        elif _fits(cue, token) and not (between and between[-1] in words.BEFORE_A_NAME):
            yield token.start, token.end
            last = at + 1
        at += len(run) or 1


def _fits(cue: str, token: _Token) -> bool:
    if cue in words.KEY:
        is_mixed = is_jumble(token.text) and any(map(str.isdigit, token.text))
        return is_mixed and len(token.text) >= 10
    if cue in words.LOCK:
        return False
    return is_jumble(token.text) or (cue not in words.LOGIN and is_number(token.text))


def _digits_from(tokens: Sequence[_Token], at: int) -> list[_Token]:
    """A number in several parts: "4821 0937", "4 8 1 5" or "six two nine four"."""
    run: list[_Token] = []
    for token in tokens[at:]:
        if not (token.text.isdecimal() or token.word in words.DIGITS):
            break
        run.append(token)
        if token.ends_clause:
            break
    is_long = len(run) > 2 or (len(run) == 2 and all(len(one.text) >= 2 for one in run))
    return run if is_long and (len(run) > 2 or run[0].text.isdecimal()) else []


def _is_bare(number: str) -> bool:
    """No year or round sum, and long enough to be a code with nothing said right beside it."""
    is_code_like = re.fullmatch(r"[#*]?[A-Z]?\d{4,8}[A-Z#*]?|\d\d?(?:-\d\d?){2,5}", number)
    return bool(is_code_like) and not re.fullmatch(r"20[0-3]\d|\d+[05]0", number)


def _is_a_code(
    cue: str, run: Sequence[_Token], between: list[str], rest: Sequence[_Token], far: bool = False
) -> bool:
    number = "".join(token.text if token.word not in words.DIGITS else "0" for token in run)
    is_adjacent = not far and words.LINKS.issuperset(between)
    is_measured = rest and not run[-1].ends_clause and rest[0].word in words.UNITS
    named = (word for word in reversed(between) if word not in words.IS)
    # "The code for the flat is 4417" is no flat's number.
    naming = words.BEFORE_A_NAME - (words.PLACES if words.IS.intersection(between[-1:]) else set())
    is_named = not is_adjacent and cue != "punch" and next(named, "") in naming | {"number"}
    is_a_phone = 9 < len(number) < 14 and number.isdecimal() and (run[1:] or number[0] == "0")
    if is_measured or is_named or is_a_phone:
        return False
    if cue in words.KEY:
        return len(number) >= 12 or (is_adjacent and len(number) >= 8)
    if cue in words.LOCK | words.LOGIN:
        is_a_time = cue == "alarm" and re.fullmatch(r"(?:[01]\d|2[0-3])[0-5][05]", number)
        is_short = len(number) < (4 if cue in words.NUMBERED | words.LOGIN else 3)
        is_near = is_adjacent or (cue in words.LOCK and _is_bare(number))
        return is_near and not (is_a_time or is_short or re.search("[A-Z]{2}", number))
    is_a_year = re.fullmatch(r"20[0-3]\d", number) and between and between[-1] not in words.LINKS
    return not is_a_year


def _in_words(
    tokens: Sequence[_Token], *, is_a_label: bool, is_a_phrase: bool = False
) -> list[Span]:
    """A password of plain words: "is sunshine", "is correct horse battery staple"."""
    links = [at for at, token in enumerate(tokens[:8]) if token.word in words.IS]
    if not is_a_label:  # "changed the password to sunshine"
        links += [at for at, token in enumerate(tokens[:1]) if token.word == "to"]
    elif tokens[:1] and tokens[0].word in words.LINKS - ({"word"} if links else set()):
        links.insert(0, 0)
    if not links and not is_a_label:
        return []
    rest = list(tokens[links[0] + 1 :] if links else tokens)
    while rest and rest[0].word in words.LINKS and not rest[0].is_quoted:
        rest.pop(0)
    if rest and rest[0].is_quoted:
        return [(rest[0].start, rest[0].end)]
    has_a_number = any(one.text.isdecimal() for one in rest[2:5])
    if links and rest and (is_a_phrase or (has_a_number and rest[0].word not in words.PLAIN)):
        return [(rest[0].start, rest[-1].end)]
    value: list[_Token] = []
    for token in takewhile(lambda one: one.word not in words.PLAIN, rest):
        value.append(token)
        if token.ends_clause:
            break
    if len(value) > 2 or (
        links and value[1:] and not value[-1].ends_clause
    ):  # a phrase, whose small words belong to it
        value = rest[: next((at + 1 for at, one in enumerate(rest) if one.ends_clause), len(rest))]
    is_whole = links or (len(value) == len(rest) != 2)
    is_a_word = value and len(value[0].text) > 2 and value[0].text[0].isalpha()
    return [(value[0].start, value[-1].end)] if is_whole and is_a_word else []


def _seed(lines: Sequence[list[_Token]]) -> Iterator[Span]:
    run: list[_Token] = []
    tokens = (token for line in lines[:30] for token in line)
    for token in (*(one for one in tokens if not one.text.isdecimal()), _Token(0, "")):
        is_listed = 2 < len(token.text) < 9 and token.text.isalpha() and token.text.islower()
        if is_listed and token.word not in ("the", "and", "for", "was", "with", "from", "are"):
            run.append(token)
        elif len(run) >= _SEED_WORDS:
            yield run[0].start, run[-1].end
            return
        else:
            run = []


def _lines(text: str, start: int, end: int) -> list[list[_Token]]:
    """The words of each line, without the marks of markdown and the punctuation around them."""
    lines: list[list[_Token]] = [[]]
    end, done = min(end, len(text)), start
    for found in _TOKEN.finditer(text, start, end):
        lines += [[] for _ in range(min(text.count("\n", done, found.start()), 2))]
        done = found.end()
        is_opening = not lines[-1] and (lines[1:] or text[start - 1 : start] in ("", "\n"))
        if not (_MARKUP.fullmatch(found[0]) and (is_opening or found[0][0] == "^")):
            lines[-1] += _trimmed(found[0], found.start(), follows_a_cue=found.start() == start > 0)
    return lines


def _trimmed(raw: str, start: int, *, follows_a_cue: bool) -> list[_Token]:
    if len(raw) > 2 and raw[0] + raw[-1] in ('""', "“”", "``", "''"):
        return [_Token(start + 1, raw[1:-1], is_quoted=True)]
    if follows_a_cue and (link := re.match(r"[*_\"]*(?:[:=]+|['’]s$)[*_]*", raw)):
        rest = raw[link.end() :]
        return [_Token(start, ":"), *_trimmed(rest, start + link.end(), follows_a_cue=False)]
    if raw in words.LINKS or not raw:
        return [_Token(start, raw)] if raw else []
    core = raw.lstrip("([“‘\"'").removeprefix("**")
    start += len(raw) - len(core)
    text = core.rstrip(".,;:?)”’\"'").removesuffix("**")
    if core.endswith("?") and is_unmistakable(text):
        text = core
    if text.rstrip("!").isdecimal() or text.rstrip("!").lower() in words.PLAIN:
        text = text.rstrip("!")
    mark = core[len(text) :]
    token = _Token(start, text, False, bool(mark.strip("*")), bool(re.search("[.?!]", mark)))
    return [token, _Token(token.end, ":")] if ":" in mark else [token]
