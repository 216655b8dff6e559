"""Weighs the rules, the classifier and the time that a text names into a verdict on its kind."""

import re
from dataclasses import dataclass

from mind.embedded.kinds.rules import has_evidence, settled_kinds
from mind.embedded.wording import bare, first_word
from mind.embedded.words import Phrase, is_in, words_of
from mind.encoder import Encoder
from mind.interface import Context
from mind.times.finding import find_time

_READ_CHARACTERS = 500  # what a text is for shows in its opening
_LEAST_CHANCE = 0.3  # below it, the text is kept as a note
_LONGEST_CHAT = 10  # words
_PAST = Phrase(r"{past_word}|\b(?:had|went|did|got|said|felt)\b")
_STANDING_FACT = Phrase(r"\b(?:opens?|closed|closes|shuts?|hours|only|usually)\b")
_ABOUT_SOMEONE = Phrase(
    r"(?:{first_name}|{honorific} \w+)(?! (?:said|says|reckons|thinks))"
    r"|.*\b(?:called|named|name is|name's) (?-i:[A-Z])"
)
_NO_MEASUREMENT = Phrase(r"(?:(?!{number_word}|an hour)\D)*$")
_BUYING = Phrase(r"{buying}")


@dataclass(frozen=True)
class Verdict:
    kinds: tuple[str, ...]  # likeliest first; the next is tried when one's fields are missing
    chance: float  # of the first
    explicit: bool  # a rule recognised the form
    remark: float  # the chance that the text only adds to what came before it

    @property
    def kind(self) -> str:
        return self.kinds[0]


class Judge:
    """Lasts one message, over which splitting asks about the same words several times."""

    def __init__(self, encoder: Encoder | None, context: Context) -> None:
        self._encoder = encoder
        self.context = context
        self._verdicts: dict[str, Verdict] = {}

    def __call__(self, said: str) -> Verdict:
        text = bare(said)[:_READ_CHARACTERS]
        if text not in self._verdicts:
            self._verdicts[text] = self._weigh(text)
        return self._verdicts[text]

    def _weigh(self, text: str) -> Verdict:
        from mind.embedded.kinds.classifier import shipped  # brings numpy

        chances = shipped().chances(text, self._encoder)
        remark = chances.pop("remark")
        if settled := settled_kinds(text):
            chances = {kind: chances[kind] + 1e-9 for kind in settled}
        else:
            chances = {kind: p + 1e-9 for kind, p in chances.items() if has_evidence(kind, text)}
            for kind, factor in self._leanings(text).items():
                chances[kind] = chances.get(kind, 0) * factor
        kinds = sorted((kind for kind in chances if chances[kind]), key=lambda k: -chances[k])
        chance = chances[kinds[0]] / sum(chances.values())
        if chance < _LEAST_CHANCE:
            kinds.insert(0, "note")
        return Verdict(tuple(kinds), chance, bool(settled), 0 if settled else remark)

    def _leanings(self, text: str) -> dict[str, float]:
        """What the classifier cannot know or should not risk, as factors on its chances."""
        leanings = {"remove": 0.6, "chat": 0.5}  # a mistake here files nothing
        if len(words_of(text)) > _LONGEST_CHAT or re.search(r"\d", text):
            leanings["chat"] = 0
        if _NO_MEASUREMENT.match(text):
            leanings["metric"] = 0
        if text.endswith("?"):
            leanings["ask"] = 3
        if is_in("auxiliary", first_word(text)) or is_in("question_word", first_word(text)):
            leanings["done"] = 0.1
        found = find_time(text, self.context.now, day_first=self.context.day_first)
        due = found and found.when.due
        if due and (due.time or due.day > self.context.now.date()) and not _PAST.search(text):
            leanings |= dict.fromkeys(("done", "metric", "lesson"), 0.3)
            leanings |= {"chat": 0, "item": 0.03 if _BUYING.match(text) else 0.5}
            leanings["note"] = 1 if _STANDING_FACT.search(text) else 0.3
        if _ABOUT_SOMEONE.match(text) or self._opens_with_someone_known(text):
            leanings["person"] = 3
        return leanings

    def _opens_with_someone_known(self, text: str) -> bool:
        opening = first_word(text).lower().removesuffix("'s").removesuffix("’s")
        return any(person.lower().split()[:1] == [opening] for person in self.context.people)
