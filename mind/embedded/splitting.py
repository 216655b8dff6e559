"""Cuts a line into the things that it says.

Sentences are apart unless one only remarks on the last. Within a sentence it is the other way
round: clauses stay together unless each is clearly a thing of its own.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from mind.embedded.kinds.judge import Judge, Verdict
from mind.embedded.wording import bare, first_word, is_grammar, is_past
from mind.embedded.words import Phrase, is_in, words_of

_FULL_STOP = Phrase(r"(?:[.!?;…]+[\"”')]?|(?<=\w )[\U0001f300-\U0001faff✅✔]+) (?=[^\s,.!?])")
_ABBREVIATION = Phrase(r"(?:{abbreviation}|(?<![\w'’])[a-z])\.$| \.$|\bno\.$(?<!^no\.)")
_NEW_SUBJECT = Phrase(r"(?<= )(?:{new_subject}(?=,? \w)|plus(?= (?:{subject}|{opener}|need\b)))")
_OPENER = Phrase(
    r"(?<= )(?:(?:and|but|then|so) )?(?:{opener}|(?:i |we )?(?:also |still |really )?"
    r"(?:need to|gotta)\b|(?:we're|we are|i'm) (?:also |nearly |almost )?{lacking}"
    r"|(?:out of|we need|need|buy) (?:more |some )?{goods}|slept \d"
    r"|{plain_action} (?:the|my|some|{relation}|{first_name}|{goods}) ?\b)"
)
_PAUSE = Phrase(r"(?<=, )|(?<= )(?<!, )(?:and|but|then|[-–—&+/]) ")
_LEANS_BACK = Phrase(
    r"(?!this (?:{day_word}|week|morning|evening)){leaning}|{subordinator}(?!.*,)|(?:or|not|for|with|like|just so)\b"
)
_POINTS_BACK = Phrase(
    r"(?:\S+ ){1,3}?(?:it|them|him|her|that|one|some|there)(?:$|\W+{preposition})"
)
_ASKS_FOR_REMINDER = Phrase(r"(?:remind me|(?:set|add) (?:a|me a) reminder)(?!.* (?:to|that) \w)")
_REFERENCE = Phrase(r"\d|{reference}")
_CONSEQUENCE = Phrase(r"\W*so\b")
_AND = Phrase(r"(?:and|&|\+|then) ")
_DICTATING = Phrase(r"{telling}|:")
_SOMEONE_CLOSE = Phrase(r"\S+ (?:my )?{relation}")

_PART_OF_A_PHRASE = Phrase(r"\bbetween \S+ $|\b(?:things?|what|all) $")
_MORE_GOODS = Phrase(r"(?:\S+ ){1,3}(?:is|are) (?:\w+ )?{run_out}")
_SETS_THE_SCENE = Phrase(r"(?:next|this|every|in|for|on) (?:\S+ )?\S+|.*n't (?:remember|know)")
_PAYOFF = Phrase(r"(?:might|could|would|it'd|that'd)\b")

_SURE = 0.55
_OPINIONS = ("idea", "decision", "lesson", "discuss", "correct")


class Clause(NamedTuple):
    text: str
    announced: bool  # by "oh and" or the like


def things_in(line: str, judge: Judge) -> list[str]:
    """Stretches of `line` that together hold all of its words."""
    things: list[str] = []
    for sentence, announced in _sentences(line):
        if things and not announced and _is_mail_body(things[-1], sentence, judge):
            things[-1] += sentence
            continue
        first, *others = _clauses(sentence, judge)
        if things and _belongs(things[-1], Clause(first, announced), judge):
            things[-1] += first
        else:
            things.append(first)
        things += others
    return [thing.strip() for thing in things]


def _sentences(line: str) -> Iterator[Clause]:
    stops = {
        stop.end()
        for stop in _FULL_STOP.pattern.finditer(line)
        if not _ABBREVIATION.search(line[max(0, stop.start() - 8) : stop.end() - 1])
    }
    turns = {
        turn.start()
        for turn in _NEW_SUBJECT.pattern.finditer(line)
        if not _is_mid_phrase(line[: turn.start()], strictly=turn[0].lower() == "also")
    }
    for start, end in pairwise(sorted({0, len(line)} | stops | turns)):
        yield Clause(line[start:end], start in turns)


def _clauses(sentence: str, judge: Judge) -> list[str]:
    openers = {
        opener.start()
        for opener in _OPENER.pattern.finditer(sentence)
        if not _is_mid_phrase(sentence[: opener.start()], strictly=True)
    }
    pauses = {pause.start() for pause in _PAUSE.pattern.finditer(sentence)}
    clauses: list[str] = []
    for start, end in pairwise(sorted({0, len(sentence)} | openers | pauses)):
        clause = sentence[start:end]
        if clauses and _is_apart(clauses[-1], clause, judge, opens=start in openers):
            clauses.append(clause)
        else:
            clauses[-1:] = ["".join(clauses[-1:]) + clause]
    return clauses


def _is_mid_phrase(before: str, *, strictly: bool) -> bool:
    """Whether the last word of `before` needs more words after it."""
    word = before[-30:].rstrip().rpartition(" ")[2]
    if word.lower() in ("it", "that", "them", "this", "off", "on", "in", "over", "out"):
        return strictly and word.lower() in ("that", "it", "in", "on")
    return is_grammar(word) or is_in("filler", word) or (strictly and is_in("reporting", word))


def _belongs(thing: str, clause: Clause, judge: Judge) -> bool:
    """Whether a new sentence only carries on with `thing`."""
    text, before, after = bare(clause.text), judge(thing), judge(clause.text)
    if not words_of(text):
        return True
    if _ASKS_FOR_REMINDER.match(text):
        return before.kind in ("task", "note", "item", "person")
    if clause.announced or before.kind == "chat":
        return False
    if after.kind in ("done", "remove", "change") and _POINTS_BACK.match(text):
        return True
    if after.explicit:
        return False
    if _LEANS_BACK.match(text) and after.kind in ("note", "person", "chat", "correct", before.kind):
        return True
    if after.kind == "note" and before.kind in ("note", *_OPINIONS):
        return not (_REFERENCE.search(text) and after.remark < 0.1)
    if before.kind == after.kind and after.kind in ("lesson", "correct", "discuss"):
        return True
    return after.remark > (0.4 if after.kind == "note" else 0.6)


def _is_mail_body(thing: str, sentence: str, judge: Judge) -> bool:
    if judge(thing).kind != "draft":
        return False
    after = judge(sentence)
    if after.kind in ("task", "item", "metric", "idea", "draft", "done") and after.chance > 0.8:
        return bool(_LEANS_BACK.match(sentence)) or is_in("follow_through", first_word(sentence))
    return not (after.explicit and after.kind == "ask" and not _DICTATING.search(thing))


def _is_apart(thing: str, clause: str, judge: Judge, *, opens: bool) -> bool:
    """Whether, within one sentence, `clause` starts a new thing after `thing`."""
    left, right = bare(thing), bare(clause.lstrip("-–—&+/ "))
    if len(words_of(right)) < 2 or _CONSEQUENCE.match(clause) or not _can_stand(left, judge):
        return False
    if _ASKS_FOR_REMINDER.match(right) or _LEANS_BACK.match(right) or _POINTS_BACK.match(right):
        return False
    before, after = judge(left), judge(right)
    if before.kind == "draft":
        return after.explicit and after.kind in ("task", "item", "draft")
    if _PART_OF_A_PHRASE.search(thing) or (before.kind == "item" and _MORE_GOODS.fullmatch(right)):
        return False
    if before.kind == "ask" and after.kind != "ask":
        return after.explicit and bool(_PAUSE.match(clause) or thing.endswith(", "))
    if before.kind == after.kind == "task":
        return after.explicit or _is_another_task(left, clause, judge, opens=opens)
    if before.kind == after.kind:
        return _is_another_of_a_kind(left, right, after)
    if before.kind == "task" and _PAYOFF.match(right):
        return False
    if after.explicit and after.kind != "chat":
        return after.kind not in ("done", "remove", "correct") or before.kind != "note"
    return _is_another_kind(before, after, right, opens=opens)


def _can_stand(text: str, judge: Judge) -> bool:
    words = words_of(text)
    if _SETS_THE_SCENE.fullmatch(text):
        return False
    if not words or is_in("subordinator", words[0]) or all(is_in("filler", w) for w in words):
        return False
    if all(is_in("day_word", word) or is_grammar(word) or word[0].isdigit() for word in words):
        return judge(text).kind in ("done", "change", "metric", "ask")
    return judge(text).kind != "chat" and (len(words) > 1 or is_in("goods", words[0]))


def _is_another_task(left: str, clause: str, judge: Judge, *, opens: bool) -> bool:
    right = bare(clause.lstrip("-–—&+/ "))
    verb = first_word(right)
    if judge(right).remark > 0.5:
        return False
    if not is_in("action", verb):
        # "Dentist at 3, gym at 6", but not "dentist on Monday, 3pm" or "call Al and Bo at 3".
        timed = all(re.search(r"\d|day\b", side) for side in (left, right))
        return opens or (timed and is_in("event", verb))
    if not _AND.match(clause):
        return not (is_in("follow_through", verb) and _leads_somewhere(left))
    if is_in("follow_through", verb) or is_in("action", words_of(left)[-1]):
        return is_in("plain_action", verb) and not _leads_somewhere(left)
    if _leads_somewhere(left):
        errand = is_in("errand", verb) or any(is_in("going", w) for w in words_of(left)[:1])
        return not errand or bool(_SOMEONE_CLOSE.match(left))
    return True


def _leads_somewhere(task: str) -> bool:
    """Calling and going are done in order to do something else."""
    verb = next((word for word in words_of(task) if is_in("action", word)), "")
    return is_in("contacting", verb) or is_in("going", verb)


def _is_another_of_a_kind(left: str, right: str, after: Verdict) -> bool:
    opening = first_word(right)
    match after.kind:
        case "metric":
            return after.chance > _SURE and after.remark < 0.3
        case "done":
            return is_past(opening) or (after.chance > _SURE and after.remark < 0.2)
        case "ask":
            return is_in("question_word", opening) and len(words_of(right)) > 3
        case "change" | "remove":
            return is_in("moving", opening) or is_in("dropping", opening) or opening.isdigit()
        case "item":
            return after.explicit and "list" in left and "list" in right
        case "person":
            return after.chance > 0.9 and len(words_of(left)) > 2 and len(words_of(right)) > 2
    return False


def _is_another_kind(before: Verdict, after: Verdict, right: str, *, opens: bool) -> bool:
    if after.kind in ("chat", "correct", "discuss") or before.kind == "correct":
        return False
    if opens:
        return after.kind != "note" and (before.kind not in _OPINIONS or after.chance > 0.85)
    if before.remark > 0.5 or after.remark > 0.25 or before.chance < _SURE:
        return False
    if after.kind == "note":
        return after.chance > 0.8 and bool(_REFERENCE.search(right)) and len(words_of(right)) > 3
    if before.kind in _OPINIONS or after.kind in _OPINIONS:
        # A thought runs on over several clauses, and any of them can look like something else.
        thought = before.kind in _OPINIONS and (after.kind in _OPINIONS or after.chance < 0.9)
        return not thought and before.kind != "note" and after.chance > 0.8
    if after.kind == "item":  # bare goods are more of the same, as in "pack bread, jam"
        return (
            not is_in("goods", first_word(right))
            and len(words_of(right)) > 2
            and (is_in("buying", first_word(right)) or is_grammar(first_word(right)))
        )
    return after.chance > 0.7
