"""Matching a sentence against the forms that a rule may take."""

from mind.rules.quotes import masked
from mind.text.phrases import Phrase


class Forms:
    def __init__(self, *templates: str) -> None:
        self._phrases = [Phrase(template) for template in templates]

    def parts(self, sentence: str) -> list[dict[str, str]]:
        """The named parts under each form that the whole sentence fits."""
        fits = (phrase.fullmatch(masked(sentence)) for phrase in self._phrases)
        return [
            {
                name: sentence[slice(*fit.span(name))].strip(" ,") if part else ""
                for name, part in fit.groupdict().items()
            }
            for fit in fits
            if fit
        ]

    def first(self, sentence: str) -> dict[str, str] | None:
        return next(iter(self.parts(sentence)), None)
