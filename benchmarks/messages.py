"""Usual messages. `{n}` keeps one round's from being taken for repeats of the last."""

MESSAGES = (
    "call the clinic about scan {n} tue at 3",
    "out of size {n} nappies and {n}w bulbs",
    "remind me to repot plant {n} tomorrow morning",
    "idea: a {n} day walk along the canal",
    "Imran has {n} cats now",
    "the code for locker {n} is 4821",
    "slept {n}h",
    "going with plan {n} for the loft, it keeps the stairs where they are",
    "send invoice {n} by friday. need {n} lemons. Noor moved to flat {n}",
    "push invoice {n} to next monday",
    "done with scan {n}",
    "lesson: book van {n} before the ferry, not after",
)
QUESTIONS = ("what is the code for locker {n}?", "what's due tomorrow?")
