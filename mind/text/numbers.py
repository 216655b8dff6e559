"""Numbers that are written as words."""

UP_TO_TWENTY = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty
    """.split()  # noqa: SIM905
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_FIRST_TO_TWENTIETH = """
    first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
    """.split()  # noqa: SIM905

CARDINALS = {word: number for number, word in enumerate(UP_TO_TWENTY)} | {
    word: 10 * number for number, word in enumerate(TENS, start=2)
}
ORDINALS = {word: number for number, word in enumerate(_FIRST_TO_TWENTIETH, start=1)} | {
    "thirtieth": 30
}

# For regular expressions, in lower case.
A_CARDINAL = f"(?:{'|'.join(sorted(CARDINALS, key=len, reverse=True))})"
A_COUNT = rf"(?:\d{{1,3}}|an?|(?:a )?(?:couple(?: of)?|few)|{'|'.join(UP_TO_TWENTY[1:13])})"


def count_of(words: str) -> int:
    """Of what `A_COUNT` or `A_CARDINAL` matches. A few is three."""
    words = words.lower()
    if words.isdecimal():
        return int(words)
    return CARDINALS.get(words, 3 if "few" in words else 2 if "couple" in words else 1)
