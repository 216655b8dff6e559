"""The English that comparing two sentences needs."""


def _groups(text: str) -> list[list[str]]:
    return [group.split() for group in text.split(",")]


# Said or left out, the fact is the same.
LIGHT = frozenset(
    word
    for group in _groups(
        """
        always really very quite actually currently still usually generally definitely please
        remember note fyi btw kept located situated stored found being each every per must should
        would could gets get got goes comes need needs inside within into than rather over because
        since approx around roughly st nd rd th one ones thing things called named other
        """
    )
    for word in group
)
NUMBERS = {
    word: str(number)
    for number, word in enumerate(
        _groups("two three four five six seven eight nine ten eleven twelve")[0], 2
    )
}
SYNONYMS = _groups(
    """
    like love enjoy fond, code combination pin passcode, collect pickup,
    hate dislike detest, prefer favour favor preference,
    live reside based, work employed job, child kid children, mum mom mother, dad father,
    buy purchase order, book schedule arrange reserve, fix repair mend, call phone ring mobile,
    start begin, finish end complete, close shut, big large, small little, flat apartment,
    doctor gp, holiday vacation, bike bicycle, email mail, cost price charge, manager boss,
    under beneath underneath below, near beside, year annual annually yearly, month monthly,
    week weekly, day daily, expire lapse, choose chose chosen pick picked, pound gbp quid,
    euro eur, dollar usd, minute min mins, hour hr hrs, monday mon, tuesday tue tues,
    wednesday wed, thursday thu thurs, friday fri, january jan, february feb, march mar,
    april apr, august aug, september sep sept, october oct, november nov, december dec
    """
)
# An encoder finds the words of a group alike, though each rules out the others.
CONTRASTS = _groups(
    """
    morning afternoon evening night noon lunch breakfast dinner,
    monday tuesday wednesday thursday friday saturday sunday weekday weekend,
    minute hour day week fortnight month quarter year, spring summer autumn winter,
    red green blue black white yellow grey brown pink orange purple, north south east west,
    left right, front back rear side, upstairs downstairs, top bottom, before after, early late,
    first second third last, old new, hot cold warm, big small, long short, high low, more less,
    min max minimum maximum, open close, start finish, like hate, buy sell, send receive,
    arrive leave depart, increase decrease reduce, accept reject approve decline, lend borrow,
    son daughter, wife husband, brother sister, mum dad, tea coffee, cat dog, home work office,
    email call text, gas water electricity, car bike van house, staging production, read write,
    outbound return, indoor outdoor, import export, book cancel renew pay, kitchen bathroom bedroom
    """
)
# Each is one question, and its parts are answers of which a rule can want only one.
POLES = [
    (
        r"short(?:er)?|brief(?:ly)?|concise(?:ly)?|terse|succinct|to the point|one-liners?"
        r"|(?:one|two|a single) (?:line|sentence)s?",
        r"long(?:er)?|lengthy|detail(?:ed|s)?|thorough(?:ly)?|verbose|elaborate|in[- ]depth"
        r"|at length|comprehensive|exhaustive",
    ),
    ("formal(?:ly)?|professional(?:ly)?", "informal(?:ly)?|casual(?:ly)?|chatty|relaxed"),
    ("blunt(?:ly)?|direct|frank", "gentle|gently|diplomatic|soften|sugar-?coat"),
    ("warm|friendly", "cold|businesslike|impersonal"),
    ("serious", "playful|jok(?:es?|ey)|humou?r(?:ous)?|funny"),
    ("metric|kilomet(?:re|er)s?|km|kilo(?:gram)?s?", "imperial|miles|stones?"),
    ("celsius", "fahrenheit"),
    ("euros?|eur", "pounds|gbp|sterling", "dollars?|usd"),
    ("24[- ]?h(?:our)?", "12[- ]?h(?:our)?|am/pm"),
    ("starts? on mondays?", "starts? on sundays?"),
    ("bullets?(?: points?| lists?)?|bulleted", "prose|paragraphs?|full sentences"),
    ("british|uk", "american|us(?= spelling| english)"),
    ("english", "spanish", "french", "german", "italian", "portuguese", "dutch"),
    ("first names?", "surnames?|last names?"),
    ("mornings?", "afternoons?", "evenings?"),
    (
        r"ask(?:ing)?(?: me)?(?: first| before)|check(?:ing)? with me|asking"
        r"|(?:ask for )?(?:confirm(?:ation|ing)?|permission|approval)",
        "automatically|straight away|immediately|go ahead",
    ),
]
