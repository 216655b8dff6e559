"""Words that a rule quotes. They are taken as they stand, whatever they seem to say."""

import re

_QUOTED = re.compile(r"“([^”]+)”|\"([^\"]+)\"|(?<!\w)['‘]([^'’]+(?:['’]\w[^'’]*)*)['’](?!\w)")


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
