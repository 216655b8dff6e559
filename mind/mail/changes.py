"""Changes to a draft that need no model, and what an edit teaches about later drafts."""

import re
from collections.abc import Iterable
from dataclasses import replace

from mind.mail.prose import plainly
from mind.mail.wording import (
    Wording,
    ends_with_a_sign_off,
    held_to,
    opens_with_a_greeting,
    taken_apart,
)
from mind.rules.demands import Avoid, Demand, Emoji, Greeting, Length, SignOff
from mind.rules.forms import Forms, quoted, unquoted, whole
from mind.rules.instructions import is_an_instruction
from mind.rules.manner import read_style
from mind.rules.places import Names
from mind.text.phrases import Phrase
from mind.text.sentences import sentences_in
from mind.times.names import A_WEEKDAY

_AROUND = Phrase(
    r"^(?:(?:no|nope|ok|okay|actually|please|pls|can you|could you|always|from now on|just)[, ]+)+"
    r"|,? (?:please|pls|instead)[.!?]*$"
)
_SUBJECT = Forms(
    r"(?:(?:change|make|set) )?(?:the )?subject(?: line)?(?: to| should be| is)?:? (?P<words>.+)"
)
_READERS = Forms(
    r"(?:(?:also|and) )?(?P<cc>cc:?|copy in|copy) (?P<names>.+?)(?: too)?",
    r"add (?P<names>.+?) (?:to|in|on|as) (?:the )?(?P<cc>cc|copy)",
    r"(?:to:|(?:send|address) it to|(?:it's|that's|it should go) (?:for|to)|wrong \w+,? it's) "
    r"(?P<names>.+)",
    r"(?P<without>no|remove the|drop the|without) (?P<cc>cc)(?P<names>)",
)
_SWAP = Forms(
    r"(?:change|replace|swap) (?P<old>.+?) (?:to|with|for) (?P<new>.+)",
    r"(?:(?:it's|make it|say|i meant) )?(?P<new>(?:\S+ ){0,3}?\S+?),? (?:not|instead of) "
    r"(?P<old>(?:\S+ ){0,3}\S+)",
    r"not (?P<old>(?:\S+ ){0,2}?\S+?), (?:it's )?(?P<new>(?:\S+ ){0,2}\S+)",
)
_CUT = Forms(
    r"(?:remove|delete|drop|cut|lose|take out|leave out|don't mention) "
    r"(?:the (?:bit|part|line|sentence) (?:about|on|with) )?(?:the )?"
    r"(?P<words>.+?)(?: (?:bit|part|line|sentence))?"
)
_A_TIME = r"\d\d?(?:[:.]\d\d)? ?[ap]m|\d\d?:\d\d|noon"
_A_DAY = rf"{A_WEEKDAY}|tomorrow"
_RETIME = Forms(
    rf"(?:make it|change (?:it|the time|the day) to) (?:(?P<time>{_A_TIME})|(?P<day>{_A_DAY}))"
)
_ADD = Phrase(
    r"(?:(?:also|and) )*(?:add(?= that\b|:| i\b| we\b| a line|\s[\"“])(?: a line(?: saying)?)?"
    r"|(?=(?:mention (?:that|i|we)|(?:tell|thank|ask) (?:him|her|them))\b))"
    r"|(?:(?:also|and) )+(?=(?:say|ask|mention)\b)"
)
_LOOSELY_ADD = Phrase(r"(?:(?:also|and) )*(?:add\b|(?=(?:say|ask|mention|ps)\b))")
_FRAME = Forms(
    r"(?:start|open|begin) with (?P<greeting>.{1,60})",
    r"(?:end|close|finish) with (?P<sign_off>.{1,60})",
)
_TONE = Phrase(
    r"(?:(?:make it|be|sound|it's|that's|a (?:bit|little|lot)|much|way|slightly) )*"
    r"(?:(?:more|less|too) \w+|(?:short|long|warm|friendli|soft|firm|nic|simpl|kind|polit|brief)er"
    r"|shorten(?: it)?|in [A-Z]\w+(?:ish|ese|an|ch))(?:,? (?:and|but) .{1,40})?"
)
_AN_ORDER = Phrase(
    r"(?:make|re-?write|reword|rephrase|translate|put|keep|tone|fix) (?:it|this|the)\b"
)
_SHORTER = Phrase(r"\b(?:shorter|shorten|briefer|too (?:long|wordy)|less wordy|more concise)\b")
_FILLER = Phrase(r"\b(?:just|really|actually|basically|very|so so|I think|I wanted to say that) ")


_MUCH_SHORTER = 0.6


def _bare_change(words: str) -> str:
    return words.strip() if "\n" in words else _AROUND.strip(words).rstrip(".") or words


def _swap_in(words: str, text: str) -> tuple[str, str] | None:
    """Old words that stand in the text, and the new. "Make it 4pm" means its only time."""
    words = _bare_change(words)
    if parts := _RETIME.first(words):
        present = re.findall(rf"(?i)\b(?:{_A_TIME if parts['time'] else _A_DAY})\b", text)
        is_one = len({one.lower() for one in present}) == 1
        return (present[0], parts["time"] or parts["day"]) if is_one else None
    swaps = ((unquoted(parts["old"]), unquoted(parts["new"])) for parts in _SWAP.parts(words))
    return next(((old, new) for old, new in swaps if whole(old).search(text)), None)


def _style_in(words: str) -> Demand | None:
    if parts := _FRAME.first(words):
        greeting = unquoted(parts.get("greeting", ""))
        return Greeting(greeting) if greeting else SignOff(unquoted(parts["sign_off"]))
    return None if "\n" in words else read_style(words)


def changed_exactly(wording: Wording, said: str) -> Wording | None:
    """Where there is one right result, which a model could only spoil."""
    words = _bare_change(said)
    if "\n" in words or opens_with_a_greeting(said):
        return _replaced(wording, said)
    if parts := _SUBJECT.first(words):
        subject = unquoted(parts["words"])
        return replace(wording, subject=subject[:1].upper() + subject[1:])
    if swap := _swap_in(words, f"{wording.subject}\n{wording.text}"):
        old, new = whole(swap[0]), swap[1].replace("\\", "\\\\")
        return Wording(
            *(old.sub(_cased_like(old, part, new), part) for part in vars(wording).values())
        )
    style = _style_in(words)
    return held_to(wording, [style]) if style and not isinstance(style, Length) else None


def changed_plainly(wording: Wording, said: str) -> Wording | None:
    """None for an instruction that takes a model. Any other words are the new text."""
    words = _bare_change(said)
    if adding := _ADD.match(words) or _LOOSELY_ADD.match(words):
        return replace(wording, body=f"{wording.body} {plainly(words[adding.end() :]).body}")
    if _SHORTER.search(words):
        return replace(wording, body=_shorter(wording.body))
    if isinstance(length := _style_in(words), Length):
        return held_to(wording, [length])
    if parts := _CUT.first(words):
        unwanted = whole(unquoted(parts["words"]))
        rest = _without(wording.body, filter(unwanted.search, sentences_in(wording.body)))
        return replace(wording, body=rest or unwanted.sub("", wording.body))
    if _TONE.fullmatch(words) or _AN_ORDER.match(words) or words.lower().startswith("change "):
        return None
    return replace(wording, body=plainly(f": {said}").body)


def _replaced(wording: Wording, text: str) -> Wording:
    """Word for word. The greeting and the sign-off stay, unless it has its own."""
    subject = wording.subject
    if heading := re.match(r"(?i)(?:(?:to|cc): .*\n)*subject: *(.+)\n", text):
        subject, text = heading[1].strip(), text[heading.end() :]
    new = taken_apart(text, subject, wording.signature)
    return replace(
        new,
        greeting=new.greeting or ("" if opens_with_a_greeting(new.body) else wording.greeting),
        sign_off=new.sign_off or ("" if ends_with_a_sign_off(new.body) else wording.sign_off),
    )


def _cased_like(old: re.Pattern[str], part: str, new: str) -> str:
    found = old.search(part)
    return new[:1].upper() + new[1:] if found and found[0][0].isupper() else new


def _shorter(body: str) -> str:
    """Without its padding; if it has none, without its last sentence."""
    tighter = _FILLER.pattern.sub("", body).replace("Could you send me", "Could you send")
    tighter = re.sub(r"Could you ([^?.]*)\?", r"Please \1.", tighter[:1].upper() + tighter[1:])
    if tighter != body or not body.strip():
        return tighter
    return body.rpartition(sentences_in(body)[-1])[0].strip() or body


def _without(body: str, sentences: Iterable[str]) -> str:
    for sentence in sentences:
        body = re.sub(rf"{re.escape(sentence)}\s*", "", body, count=1)
    return body.strip()


def lesson_of_edit(before: str, after: str, readers: str, words: str) -> str | None:
    """In quotation marks if it holds only this once. None if the words are a rule themselves."""
    if is_an_instruction(words, Names()):
        return None
    old, new = taken_apart(before), taken_apart(after)
    name = re.sub(r"[^\w'-]", "", next(iter(readers.split()), ""))
    emails = f"emails to {name}" if name and "@" not in readers else "emails"
    change = _bare_change(words)
    style, tone = _style_in(change), change if _TONE.fullmatch(change) else ""
    is_cut = len(old.body.split()) > 30 and len(new.body) < _MUCH_SHORTER * len(old.body)
    if _READERS.first(change) is not None:
        return quoted(words)
    if (
        isinstance(style, Length)
        or (tone and re.search(r"(?i)short|brief|too long", tone))
        or is_cut
    ):
        return f"Keep {emails} short"
    if tone:
        quality = re.sub(r"(?i)^(?:make it|be|sound|it.?s|that.?s) ", "", tone)
        return f"Make {emails} {quality.replace('too ', 'less ')}"
    if isinstance(style, Emoji) and not style.wanted:
        return f"Never use emoji in {emails}"
    if isinstance(style, Avoid) and not style.instead:
        return f"Never say {quoted(style.words)} in {emails}"
    if new.sign_off and new.sign_off != old.sign_off:
        return f"Sign off {emails} with {quoted(new.sign_off.splitlines()[0].rstrip(','))}"
    if new.greeting and new.greeting.split()[0] != old.greeting.partition(" ")[0]:
        return f"Start {emails} with {quoted(new.greeting.split()[0].rstrip(','))}"
    return quoted(words[:300])
