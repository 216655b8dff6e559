"""Some kinds act on what is stored or leave the text unfiled, so resemblance is not enough."""

from mind.embedded.wording import is_past
from mind.embedded.words import Phrase, words_of

_EVIDENCE = {
    "remove": Phrase(
        r"(?:^|[,.] |\b(?:so|and|to|just|please|can) ){dropping}|{unwanted}|{dropped}"
        r"|^(?:clean|no more|don't|do not)\b.*(?:{store}|{engagement})"
        r"|^(?=.*{store}).*(?:{dropping}|\b(?:remov|delet|eras|cancell?|clear)ing\b)"
        r"|\b(?:take|cross|get) .{0,80}\b(?:off|out)\b|to trash"
        r"|\b(?:come off|free up|blank|shouldn't be|should not be)\b"
        r"|(?:skip|cut|stop|end|lose) .{0,80}(?:{store}|\bone\b)"
    ),
    "change": Phrase(r"{moving}|{rescheduled}|priorit|can wait|^#?\d\d? to "),
    "correct": Phrase(
        r"^(?:\S+ ){0,3}{correcting}|^(?!don't {plain_action} (?!me\b)){instructing}"
        r"|{about_replies}|\b(?:means?|not|goes|belongs)\b|^\*"
        r"|\bwith an? \w$"
    ),
    "draft": Phrase(
        r"^(?!i was thinking).*{mail}|\ba line\b"
        r"|^(?:draft|write|compose|forward)\b(?! (?:up\b|(?:an?|the|my) (?:\w+ )?{writings}))"
    ),
    "ask": Phrase(
        r"\?|{question_word}|^{auxiliary}|^any|^{looking}"
        r"|^(?!{action}).*(?:{store}|{engagement})"
        r"|\b(?:remember|recall|remind|reminded|forget(?! to| my)|forgot(?! to| my)|know"
        r"|my \w+ plan|planned|scheduled|to do)\b"
    ),
    "chat": Phrase(r"{pleasantry}|{exclamation}|{small_talk}"),
    "discuss": Phrase(r"\?|{question_word}|^{auxiliary}|{pondering}"),
}
_FINISHED = Phrase(r"{finishing}|[✅✔☑✓]|\b(?:off|out|\w{3,}ed)\b")
_STILL_ON = Phrase(r"\b(?:not|isn't|wasn't|hasn't been) (?:{called_off}|off\b)")
_UNFINISHED = Phrase(r"\b(?:not|never|nearly|almost|haven't|hasn't|didn't|isn't|wasn't|to be)\b")


def has_evidence(kind: str, text: str) -> bool:
    if kind == "done":
        past = _FINISHED.search(text) or any(map(is_past, words_of(text)))
        return bool(past) and not _UNFINISHED.search(text)
    if kind == "remove" and _STILL_ON.search(text):
        return False
    return kind not in _EVIDENCE or bool(_EVIDENCE[kind].search(text))
