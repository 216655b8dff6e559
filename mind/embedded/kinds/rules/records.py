"""Rules for what is written down to be found again, and loses its sense when cut up."""

from mind.embedded.kinds.rules.parts import Rule

_NOT_AN_ORDER = (
    r"(?!(?:i |we )?(?:{plain_action}|{needing_to}|{measuring})|remind"
    r"|.*(?:{deciding}|\?$|\bremind me\b|\b(?:tomorrow|tonight|(?!yester|to)\w+day)\b))"
)

RECORDS = (
    Rule("hypothesis: the cache is cold", "idea", r"(?:hypothesis|conjecture|hunch|theory) ?: "),
    Rule(
        "result: 12% faster, same memory",
        "note",
        r"(?:paper|preprint|article|citation|reference|quote|abstract|results?|findings?"
        r"|observations?|methods?|protocol|conclusions?) ?: ",
    ),
    Rule(
        "trial 3: 12 ms, no errors",
        "note",
        r"(?:run|trial|experiment|exp|sample|batch|seed|epoch|test|attempt|fig(?:ure)?|table)"
        r" #?\d+[a-z]?: ",
    ),
    Rule("question for Jo: is the room free?", "task", r"questions? for (?!you\b)\w[\w .]{0,30}: "),
    Rule(
        "a small effect, p = 0.03, n = 24",
        "note",
        rf"{_NOT_AN_ORDER}(?:.*[ (])?[^\W\d][\w²]* ?[=<>≈≤≥] ?-?\.?\d(?!\d?(?::\d\d| ?[ap]m))",
    ),
)
