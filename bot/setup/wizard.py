"""Set-up by questions. Each step is saved as it ends, so stopping loses only the one under way."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.console import printable
from bot.settings import SettingsError, in_environment
from bot.setup import parts, questions
from bot.setup.config_file import ConfigFile
from bot.setup.prompts import SkippedError, choose


@dataclass(frozen=True)
class _Step:
    part: parts.Part
    ask: Callable[[questions.Now], dict[str, str]]
    about: str
    is_usual: bool = False  # so usual that it starts without a yes


_STEPS = (
    _Step(
        parts.TELEGRAM,
        questions.ask_telegram,
        "You need a bot of your own, which takes a minute:\n"
        "  1. In Telegram, open https://t.me/BotFather and send /newbot\n"
        "  2. Give it any name, and then a username that ends in “bot”.\n"
        "  3. Copy the token in its answer, which looks like 123456:ABC-def.",
        is_usual=True,
    ),
    _Step(
        parts.MODEL,
        questions.ask_model,
        "It works without one, in English, and no message leaves this machine. With one it\n"
        "understands more, in any language, and your messages go to the model's provider.",
    ),
    _Step(
        parts.MAIL,
        questions.ask_mail,
        "With your account it sends a draft when you tap Send, and notices unanswered mail.",
    ),
    _Step(
        parts.CALENDARS,
        questions.ask_calendars,
        "It reads them for the morning's briefing, and never changes them.",
    ),
)


def walk_through(config: ConfigFile, *, check: bool) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401 (with it, the arrow keys edit an answer)

    print("Every step can be skipped, and Ctrl-C keeps those that are finished.")
    print(f"Matrix works as well as Telegram, or instead: it is {parts.MATRIX_BY_HAND}.")
    for number, step in enumerate(_STEPS, 1):
        print(f"\n{number} of {len(_STEPS)}: {step.part.title}")
        try:
            _take(step, config, check)
        except SkippedError:
            print("Skipped.")


def _take(step: _Step, config: ConfigFile, check: bool) -> None:
    part = step.part
    if shown := part.shown(config.settings()):
        is_outside = part.names[0] in in_environment()
        print(f"Now: {printable(shown)}{', from the environment' * is_outside}")
        choice = choose("What now?", "keep", "change", "off")
        if choice == "off":
            _save(config, part.off, "Turned off.")
        if choice != "change":
            return
        if step.is_usual:
            print(step.about)
    else:
        print(step.about)
        if not step.is_usual and choose("Set it up?", "no", "yes") == "no":
            return
    _save(config, _checked_answers(step, config, check), "Saved.")


def _checked_answers(step: _Step, config: ConfigFile, check: bool) -> dict[str, str]:
    answers: dict[str, str] = {}

    def now(name: str) -> str:
        return answers[name] if name in answers else config.get(name)

    while True:
        answers = step.ask(now)
        try:
            settings = config.settings(answers)
        except SettingsError as error:
            print(f"✗ {error}.")
            continue
        if not check or parts.passes([step.part], settings):
            return answers
        match choose("What now?", "try again", "keep anyway", "skip"):
            case "keep anyway":
                return answers
            case "skip":
                raise SkippedError


def _save(config: ConfigFile, changes: dict[str, str], done: str) -> None:
    try:
        config.settings(changes)
    except SettingsError as error:  # the environment holds a part of it
        print(f"✗ Left as it is: {error}. Unset the environment's variables first.")
        return
    parts.save(config, changes)
    print(done)
