"""Why no profile can be built from what was given."""

from collections import Counter

_MOST_NAMED = 5


class SourceError(Exception):
    """Names the cause, and is shown as it is."""


def ask_who(problem: str, writers: Counter[str], option: str) -> SourceError:
    named = ", ".join(f"{who} ({count:,})" for who, count in writers.most_common(_MOST_NAMED))
    return SourceError(f"{problem} Say who you are with --me {option}. Most is from: {named}.")
