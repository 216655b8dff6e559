"""Rules about how the bot writes, and what it brings up."""

from mind.rules.demands import Avoid, Emoji, Greeting, Length, Require, Show, SignOff, Style
from mind.rules.forms import Forms, unquoted
from mind.text.numbers import A_CARDINAL, count_of

_SHORT = Length(sentences=2)


_NEVER = r"(?:never|don't(?: ever)?|do not|stop|quit|avoid|no more)"
_WRITING = (
    r"(?:(?:my|your|the|all|every|an?|any) )*"
    r"(?:repl(?:y|ies)|answers?|messages?|responses?|e?-?mails?|drafts?)"
)
_WHERE = (
    rf"(?:,? (?:in|on|for) {_WRITING}(?: to [\w' -]+)?| (?:with|to) me| any ?more| ever| again)?"
)
_LITERAL = r"(?:the (?:word|phrase) (?P<words>.+?)|(?P<quote>“_+”))"
_EMOJI = Forms(
    rf"(?P<not>(?:{_NEVER}|no|drop|cut|lose|without|i (?:hate|don't (?:like|want))) )?"
    rf"(?:(?:use|using|send(?:ing)?(?: me)?|put|putting|add|adding|with|out|the|any|all|more) )*"
    rf"emojis?{_WHERE}"
)
_AVOID = Forms(
    r"(?:say|use|write|call me) (?P<instead>.{1,40}?),? (?:instead of|not|never|rather than) "
    rf"(?P<words>.{{1,40}}?){_WHERE}",
    rf"{_NEVER}(?: (?:use|using|write|writing|say|saying))? {_LITERAL}{_WHERE}",
    rf"{_NEVER} (?:say|saying|call me|calling me) (?P<words>“_+”|\S+(?: \S+){{0,2}}?){_WHERE}",
)
_MARKS = {"exclamation": ("!", "."), "dash": ("—", ","), "semicolon": (";", ",")}
_NO_MARK = Forms(
    rf"(?:{_NEVER}|no|drop|lose|i (?:hate|don't (?:like|want))) "
    r"(?:(?:use|using|put|putting|the|any|so many|em|long)[ -])*"
    rf"(?P<mark>{'|'.join(_MARKS)})(?:e?s| marks?| points?){_WHERE}"
)
_REQUIRE = Forms(rf"(?:say|include|mention|add|use) {_LITERAL}{_WHERE}")
_AT_MOST = r"(?:to|under|below|within|at most|max(?:imum)?(?: of)?|no (?:more|longer) than|in)"
_LENGTH = Forms(
    rf"(?:(?:keep|limit|make) )?(?:{_WRITING}(?: to [\w' -]+?)?|it|reply|answer)?(?: should be)? ?"
    rf"(?:{_AT_MOST} )*(?P<count>\d{{1,4}}|a|{A_CARDINAL}) "
    rf"(?P<unit>word|sentence|line)s?(?: max| or (?:less|fewer)| at most)?{_WHERE}",
    rf"(?:(?:keep|make) (?:{_WRITING}(?: to [\w' -]+?)?|it|things)|be(?: more)?) "
    rf"(?:short(?:er)?|brief(?:er)?|concise|terse){_WHERE}",
    rf"(?:(?:give|send|write)(?: me)? )?(?:short|shorter|brief) {_WRITING}",
    rf"(?:(?:that's|that was|that is|you're|(?:{_WRITING}) (?:is|are|was)) )?"
    r"(?:(?:way|far|a bit) )?too (?:long|wordy|chatty|verbose)|shorter"
    r"|(?:be )?less (?:wordy|chatty|verbose)",
)
_TO_WHOM = r"(?: to [\w' -]+?)?"
_GREETING = Forms(
    rf"(?:start|open|begin) {_WRITING}{_TO_WHOM} with (?P<words>.{{1,60}})",
    r"greet [\w' -]+? with (?P<words>.{1,60})",
)
_SIGN_OFF = Forms(
    rf"(?:end|close|finish) {_WRITING}{_TO_WHOM} with (?P<words>.{{1,60}})",
    rf"sign(?: off)?(?: {_WRITING})?(?: off)?{_TO_WHOM} (?:with|as) (?P<words>.{{1,60}}?){_WHERE}",
    rf"sign(?: off| {_WRITING})+:? (?P<words>.{{1,60}})",
)
_BRIEFING = r"(?:my|the) (?:morning )?brief(?:ing)?s?"
_SHOW = Forms(
    rf"(?P<not>{_NEVER} |no )?(?:(?:includ|show|put|mention|list|add)\w* )?(?:(?:the|my) )?"
    rf"(?P<topic>.+?) (?:in|to) {_BRIEFING}",
    rf"(?P<not>leave|keep|drop|remove|take) (?:(?:the|my) )?(?P<topic>.+?) (?:out of|from|off) "
    rf"{_BRIEFING}",
    rf"(?P<not>{_NEVER} )?(?:nudg|nag|bug|pester|ping)\w* me (?:about|on) (?:(?:the|my) )?"
    r"(?P<topic>.+?)(?: again)?",
    r"(?P<not>no|no more|mute|stop(?: the)?) nudges (?:about|on) (?:(?:the|my) )?(?P<topic>.+)",
)


def read_style(sentence: str) -> Style | None:
    if (parts := _EMOJI.first(sentence)) is not None:
        return Emoji(wanted=not parts["not"])
    if parts := _NO_MARK.first(sentence):
        return Avoid(*_MARKS[parts["mark"].lower()])
    if parts := _AVOID.first(sentence):
        return Avoid(_literal(parts), unquoted(parts.get("instead", "")))
    if parts := _REQUIRE.first(sentence):
        return Require(_literal(parts))
    if (parts := _LENGTH.first(sentence)) is not None:
        return _length(parts["count"].lower(), parts["unit"].lower()) if parts else _SHORT
    if parts := _GREETING.first(sentence):
        return Greeting(_literal(parts))
    parts = _SIGN_OFF.first(sentence)
    return SignOff(_literal(parts)) if parts else None


def read_show(sentence: str) -> Show | None:
    parts = _SHOW.first(sentence)
    return Show(unquoted(parts["topic"]).lower(), wanted=not parts["not"]) if parts else None


def _literal(parts: dict[str, str]) -> str:
    return unquoted(parts.get("words") or parts["quote"])


def _length(count: str, unit: str) -> Length:
    number = max(count_of(count), 1)
    return Length(words=number) if unit == "word" else Length(sentences=number)
