"""Questions at a terminal. Ctrl-C and the end of input pass through to the caller."""

import getpass
from collections.abc import Sequence

from bot.doctor.outside.connections import host_of
from bot.settings import faults_in
from bot.setup.parts import cleaned, token_in

NONE = "none"


class SkippedError(Exception):
    """Something that the step needs was left empty."""


def ask(
    question: str, name: str = "", default: str = "", *, secret: bool = False, needed: bool = True
) -> str:
    """Until the answer suits the setting `name`. Enter takes the default."""
    if not default:
        hint = "Enter skips" if needed else "Enter for none"
    else:
        hint = "Enter keeps the last one" if secret else _without_login(default)
        hint += "" if needed else f"; or {NONE}"
    prompt = f"{question}{' (typed unseen)' * secret} [{hint}]: "
    while True:
        try:
            answer = cleaned(getpass.getpass(prompt) if secret else input(prompt)) or default
        except UnicodeDecodeError:
            print("✗ That is not text in this terminal's encoding.")
            continue
        answer = token_in(answer) if name == "TELEGRAM_BOT_TOKEN" else answer
        if not answer and needed:
            raise SkippedError
        if not answer or (answer.lower() == NONE and not needed):
            return ""
        if not (fault := faults_in({name: answer}).get(name)):
            return answer
        print(f"✗ That will not do: {fault}.")
        if answer == default:
            return ask(question, name, secret=secret, needed=needed)


def _without_login(default: str) -> str:
    is_private = default.startswith("http") and ("@" in default or "?" in default)
    return host_of(default) if is_private else default


def choose(question: str, *choices: str) -> str:
    """By a word or its beginning. Enter takes the first."""
    while True:
        answer = cleaned(input(f"{question} {' / '.join(choices)} [{choices[0]}]: ")).lower()
        if found := next((one for one in choices if one.startswith(answer)), None):
            return found
        print(f"Type one of: {', '.join(choices)}. Its first letter is enough.")


def pick(question: str, titles: Sequence[str], default: int | None = None) -> int:
    """From a numbered list, by number or name."""
    for number, title in enumerate(titles, 1):
        print(f"{number:>3}. {title}")
    while True:
        answer = ask(question, default="" if default is None else titles[default]).lower()
        fitting = [
            index
            for index, title in enumerate(titles)
            if answer.rstrip(".") == str(index + 1) or title.lower().startswith(answer)
        ]
        if len(fitting) == 1:
            return fitting[0]
        print(f"Type a number from 1 to {len(titles)}.")
