"""What a model's claims are checked against: the owner's words, and the context they came in."""

from dataclasses import dataclass
from functools import cached_property

from mind.intents import Intent
from mind.interface import Context
from mind.model.words import Span, Word, places_of, words_of


@dataclass(frozen=True)
class Placed:
    """An intent, and where in the message it was said."""

    intent: Intent
    span: Span
    earlier: bool = False  # a follow-up, whose content comes from the conversation


@dataclass(frozen=True)
class Evidence:
    message: str
    context: Context
    language: str = ""  # of the message, when the model tells it

    @cached_property
    def words(self) -> list[Word]:
        return words_of(self.message)

    @cached_property
    def is_english(self) -> bool:
        """The embedded mind and the time grammar are a fair second opinion only on English."""
        in_latin_letters = 2 * sum(word.plain.isascii() for word in self.words) >= len(self.words)
        language = self.language or self.context.language
        return language.lower().startswith("en") and in_latin_letters

    @cached_property
    def conversation(self) -> str:
        turns = [turn.text for turn in self.context.recent]
        return "\n".join([*turns, self.context.replied_to or ""])

    @cached_property
    def names(self) -> str:
        return "\n".join([*self.context.people, *self.context.projects, *self.context.lists])

    def place_of(self, said: str, after: int) -> Span | None:
        """Of words that come more than once, those that follow the last intent's are meant."""
        places = list(places_of(said, self.message, self.words))
        return next(
            (span for span in places if span.start >= after), places[-1] if places else None
        )
