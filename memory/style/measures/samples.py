"""Which words of the owner's are safe to quote. They are shown to a model with every draft."""

import re

from memory.style.measures.habits import paragraphs, sentences
from mind.text.numbers import A_CARDINAL

_FEWEST_WORDS, _MOST_WORDS = 4, 40
_SECRET = re.compile(
    r"\b(?:pass ?(?:words?|codes?|phrases?|wort)|pwd?|pins?|codes?|tokens?|secrets?|keys?|log-?ins?"
    r"|credentials?|user ?names?|wi-?fi|iban|account|combination|seed|recovery|confidential\w*"
    r"|private|between (?:us|you and me)|don['’]t tell|diagnos\w+|salary|contraseñas?|claves?"
    r"|códigos?|secretos?|mot de passe|kennwort|senha|wachtwoord|парол\w+)\b|\b(?:alarm|padlock)\b"
    r"|密码|パスワード",
    re.IGNORECASE,
)
_NUMBER_OR_LINK = re.compile(
    r"[\d@/\\_=#$%*+<>\[\]{}|~^`\ufffc\ufffd]|\w\.\w\w|\w{25}|[a-z][A-Z]|\w-\w+-\w+-\w"
    rf"|(?i:\b(?!one\b)(?:{A_CARDINAL}|hundred|thousand|million|dos|tres|cuatro"
    r"|cinco|seis|siete|ocho|nueve|diez|cien|mil)\b)"
)
_QUOTATION = re.compile('["“”«»]')


def sample_of(body: str, whole: str) -> str:
    """Its opening sentences, or "". `whole` is all that stood around them."""
    if _SECRET.search(whole):
        return ""
    kept: list[str] = []
    for sentence in (one for paragraph in paragraphs(body)[:1] for one in sentences(paragraph)):
        longer = " ".join([*kept, sentence])
        if len(longer.split()) > _MOST_WORDS or len(longer) > 8 * _MOST_WORDS:
            break
        if _NUMBER_OR_LINK.search(sentence) or _QUOTATION.search(sentence):
            break
        kept.append(sentence)
    sample = " ".join(kept)
    return sample if len(sample.split()) >= _FEWEST_WORDS else ""
