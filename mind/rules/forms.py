"""Matches a sentence against the forms of a rule. Quoted words are taken as they stand."""

import re

from mind.text.phrases import Phrase

_QUOTED = re.compile(
    r"“([^”]+)”|«([^«»]+)»|\"([^\"]+)\""
    r"|(?<!\w)['‘]([^'’]+(?:['’]\w[^'’]*)*)['’](?!\w)"
)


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


def quoted(words: str) -> str:
    return f"“{' '.join(words.replace('”', '').replace('“', '').split())}”"


def quotes_in(text: str) -> tuple[str, ...]:
    return tuple(found[found.lastindex or 0].strip() for found in _QUOTED.finditer(text))


def unquoted(words: str) -> str:
    words = words.strip()
    return quotes_in(words)[0] if _QUOTED.fullmatch(words) else words


def masked(text: str) -> str:
    """The same length, with what is quoted blanked out, so that no pattern reads into it."""
    return _QUOTED.sub(lambda found: f"“{'_' * (len(found[0]) - 2)}”", text)


def whole(words: str) -> re.Pattern[str]:
    """Finds these words, in any letter case and never inside a longer word."""
    spaced = re.sub("['’]", "['’]?", r"\s+".join(map(re.escape, words.split())))
    return re.compile(rf"(?<![\w-]){spaced}(?![\w-])", re.IGNORECASE)
