"""Which language a message is in, from its script or its commonest words."""

import re
from collections import Counter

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
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_LEAST_SHARE = 0.2


def language_of(text: str) -> str:
    """Its English name, or "" if the text does not tell."""
    text = text.casefold().replace("’", "'")
    words = _WORD.findall(text)
    if 2 * sum(word[0] > "\u036f" for word in words) > len(words):
        return next((name for name, letters in _SCRIPTS.items() if re.search(letters, text)), "")
    hits = Counter({name: sum(map(known.__contains__, words)) for name, known in _WORDS.items()})
    (best, most), (_, next_most) = hits.most_common(2)
    return best if most > next_most and most >= max(2, _LEAST_SHARE * len(words)) else ""
