"""Measures a text: its language, lengths, punctuation, emoji, typical words and a safe sample."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median_low

from memory.mail.requests import sentences_of
from memory.plurals import counted
from mind.text.numbers import A_CARDINAL

_PICTURE = (
    "[\U0001f000-\U0001faff\u2600-\u260f\u2613-\u2712\u2714-\u27bf\u2b50\u231a-\u23ff]"
    "[\ufe0f\U0001f3fb-\U0001f3ff]?"
)
EMOJI = re.compile(f"[\U0001f1e6-\U0001f1ff]{{2}}|{_PICTURE}(?:\u200d{_PICTURE})*")
SMILEY = re.compile(r"(?<!\S)(?:[:;]-?[)(DP]|<3)(?!\w)")
_LINK = re.compile(r"(?:https?://|www\.)\S+")
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{1,2}|\w+(?:['’-]\w+)*")
_MARKS = {
    "exclamation marks": re.compile("[!！]"),
    "dashes": re.compile(r"[—–]|\w --? \w"),
    "ellipses": re.compile(r"…|\.\.\."),
    "semicolons": re.compile(r"\w;\s"),
    "brackets": re.compile(r"\(\w[^()]*\)"),
}
_SHORT_FORM = re.compile(r"\b\w+['’](?:ll|re|ve|m|d|t)\b|\b(?:it|that|let)['’]s\b", re.IGNORECASE)
_FREQUENCIES = ((0.6, "usually"), (0.3, "often"), (0.1, "sometimes"))
_FAVOURITES = 4

_ENOUGH_TO_TELL = 20  # messages, before the absence of a phrase means anything
_LEAST_SHARE, _LEAST_USES, _MOST_WORDS = 0.08, 3, 8

_SHORTEST_SAMPLE, _LONGEST_SAMPLE = 4, 40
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

_COMMONEST = {
    "English": """the and you to of is it that for i we with this have be are on not will can my
        your was at but if what just me a in so do would i'm it's i'll thanks please yes see""",
    "Spanish": """el la los las de que y en un una es por para con no te me lo se mi tu su del al
        pero muy está estoy hay ya sí qué gracias hola mañana nos le como cuando a si yo""",
    "French": """le la les de des du et est un une je tu vous nous pas que pour dans avec ce sur
        au il mais merci bonjour oui c'est j'ai très à en te me on ça""",
    "German": """der die das und ist ich du sie wir nicht ein eine zu mit für auf den dem es auch
        aber danke bitte ja wie noch dir mir ihnen habe bin in so was""",
    "Portuguese": """o os as de que e em um uma é por para com não você eu do da no na mas muito
        obrigado obrigada olá está sim meu amanhã se me te a""",
    "Italian": """il la le gli di che e è un una per con non ti mi sono ho ma molto grazie ciao
        del della questo anche ci domani io a in se lo""",
    "Dutch": """de het een en is ik je jij we niet van dat op voor met zijn maar ook dank bedankt
        ja nog naar heb er wel als in te""",
    "Swedish": "och att det är jag du vi inte en ett på för med har som till av om kan tack hej i",
    "Polish": "nie się jest że na do to z w i jak ale czy tak dla mam już dziękuję cześć będzie",
    "Turkish": "bir ve bu için ile çok ben sen ama var yok değil teşekkürler merhaba evet de da ne",
}
_WORDS = {language: frozenset(words.split()) for language, words in _COMMONEST.items()}
# In order: Japanese has Chinese characters too, and Ukrainian most of the Russian letters.
_SCRIPTS = {
    "Japanese": "[\u3040-\u30ff]",
    "Korean": "[\uac00-\ud7af]",
    "Chinese": "[\u4e00-\u9fff]",
    "Ukrainian": "[їєґі]",
    "Russian": "[ыэё]|ть\\b|\\b(?:что|как|привет|спасибо)\\b",
    "Greek": "[α-ω]",
    "Hebrew": "[א-ת]",
    "Persian": "[پچژگکی]",
    "Arabic": "[\u0621-\u064a]",
    "Hindi": "[\u0900-\u097f]",
    "Thai": "[\u0e00-\u0e7f]",
}
_LETTERS = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_LEAST_KNOWN = 0.2


def _phrases(listed: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in listed.split(",")]


def _any_of(phrases: list[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(phrases, key=len, reverse=True))})\b")


# Only words of manner are counted: the most frequent words would be subjects and names.
_SLANG = _phrases(
    """lol, lmao, haha, hahaha, omg, btw, tbh, imo, gonna, wanna, gotta, kinda, dunno, yeah, yep,
    yup, nah, nope, ugh, yay, pls, thx, np, cos, mate, dude, jaja, jajaja, porfa, tío, tía, guay,
    finde, mdr"""
)
_MANNER = _phrases(
    """would be grateful, should be grateful, please find, kindly, further to, with regard to,
    at your earliest convenience, do not hesitate, i am writing, look forward to hearing, enclosed,
    would appreciate, usted, ustedes, le agradecería, le escribo, quedo a, veuillez, ihnen,
    lovely, brilliant, awesome, cool, great, super, fab, grand, splendid, perfect, amazing, nice,
    wonderful, excellent, cheers, ta, no worries, no problem, no rush, sounds good, happy to, fyi,
    heads up, let me know, quick, a bit, quite, rather, perhaps, maybe, indeed, however, therefore,
    moreover, nevertheless, whilst, shall, reckon, folks, y'all, ok, okay, sure, sorry, apologies,
    anyway, i think, i guess, i suspect, i wonder, i'm afraid, i am afraid, keen, ping, delighted,
    grateful, vale, genial, venga, bueno, pues, claro, o sea, la verdad, estupendo, sin embargo"""
)
# What a model writes when it is left to itself.
_STOCK = {
    "English": _phrases(
        """finds you well, hope you are well, hope you're doing well, reach out, reaching out,
        circle back, touch base, just checking in, do not hesitate, don't hesitate, kindly,
        at your earliest convenience, as per, please be advised, delve, leverage, thrilled"""
    ),
    "Spanish": _phrases(
        """espero que se encuentre bien, espero que te encuentres bien, no dude en, no dudes en,
        por medio de la presente, a la mayor brevedad, quedo a su disposición"""
    ),
}
SLANG, _MARKERS = _any_of(_SLANG), _any_of(_SLANG + _MANNER)


def _paragraphs(body: str) -> list[list[str]]:
    """The sentences of each."""
    split = (list(filter(_WORD.search, sentences_of(one))) for one in re.split(r"\n\s*\n", body))
    return list(filter(None, split))


def lengths(bodies: Sequence[str]) -> list[str]:
    messages = list(filter(None, (_paragraphs(_LINK.sub("link", body)) for body in bodies)))
    if not messages:
        return []
    paragraphs = [paragraph for message in messages for paragraph in message]
    words = (len(_WORD.findall(sentence)) for paragraph in paragraphs for sentence in paragraph)
    return [
        f"Sentences: about {counted(median_low(words), 'word')}",
        f"Paragraphs: {median_low(map(len, messages))} a message, "
        f"of about {counted(median_low(map(len, paragraphs)), 'sentence')}",
    ]


def emoji(texts: Sequence[str]) -> str:
    used = [dict.fromkeys(EMOJI.findall(text)) for text in texts]
    favourites = Counter(one for found in used for one in found).most_common(_FAVOURITES)
    shown = " ".join(one for one, _ in favourites)
    return f"Emoji: {_frequency([bool(found) for found in used])} {shown}".strip()


def punctuation(bodies: Sequence[str], *, in_english: bool) -> str:
    bodies = [_LINK.sub("link", body) for body in bodies]
    marks = {name: [bool(mark.search(body)) for body in bodies] for name, mark in _MARKS.items()}
    if in_english:
        marks["contractions"] = [bool(_SHORT_FORM.search(body)) for body in bodies]
    occasional = {
        "smileys like :)": [bool(SMILEY.search(body)) for body in bodies],
        "a lower-case start": [body[:1].islower() for body in bodies],
        "no final full stop": [EMOJI.sub("", body).rstrip()[-1:].isalpha() for body in bodies],
    }
    marks |= {name: seen for name, seen in occasional.items() if 10 * sum(seen) >= len(seen)}
    grouped = {
        frequency: [name for name, seen in marks.items() if _frequency(seen) == frequency]
        for frequency in ("usually", "often", "sometimes", "rarely", "never")
    }
    return "; ".join(f"{how} {', '.join(names)}" for how, names in grouped.items() if names)


def _frequency(seen: Sequence[bool]) -> str:
    share = sum(seen) / len(seen)
    often = (word for least, word in _FREQUENCIES if share >= least)
    return next(often, "rarely" if share else "never")


def characteristic(bodies: Sequence[str]) -> list[str]:
    uses = Counter(w for body in bodies for w in dict.fromkeys(_MARKERS.findall(_evened(body))))
    least = max(_LEAST_USES, _LEAST_SHARE * len(bodies))
    return [re.sub(r"^i\b", "I", w) for w, count in uses.most_common(_MOST_WORDS) if count >= least]


def avoided(bodies: Sequence[str], languages: Counter[str]) -> list[str]:
    judged = (name for name in _STOCK if languages[name] >= _ENOUGH_TO_TELL)
    unused = [phrase for name in judged for phrase in _STOCK[name]]
    for body in map(_evened, bodies):
        unused = [phrase for phrase in unused if phrase not in body]
    return unused


def _evened(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split())


def sample_of(body: str, whole: str) -> str:
    """Its opening sentences, or "". `whole` is all that stood around them."""
    if _SECRET.search(whole):
        return ""
    kept: list[str] = []
    for sentence in next(iter(_paragraphs(body)), []):
        longer = " ".join([*kept, sentence])
        if len(longer.split()) > _LONGEST_SAMPLE or len(longer) > 8 * _LONGEST_SAMPLE:
            break
        if _NUMBER_OR_LINK.search(sentence) or _QUOTATION.search(sentence):
            break
        kept.append(sentence)
    sample = " ".join(kept)
    return sample if len(sample.split()) >= _SHORTEST_SAMPLE else ""


def language_of(text: str) -> str:
    """Its English name, or "" if the text does not tell."""
    text = text.casefold().replace("’", "'")
    words = _LETTERS.findall(text)
    if 2 * sum(word[0] > "\u036f" for word in words) > len(words):
        return next((name for name, letters in _SCRIPTS.items() if re.search(letters, text)), "")
    hits = Counter({name: sum(map(known.__contains__, words)) for name, known in _WORDS.items()})
    (best, most), (_, next_most) = hits.most_common(2)
    return best if most > next_most and most >= max(2, _LEAST_KNOWN * len(words)) else ""
