"""`jotkeep setup`."""

import sys
from contextlib import suppress
from pathlib import Path

from tomlkit.exceptions import TOMLKitError

from bot.commands.failure import CommandError
from bot.console import printable
from bot.settings import SettingsError, config_values, faults_in, find_home, in_environment
from bot.setup import parts
from bot.setup.config_file import ConfigFile
from bot.setup.flags import Flags, changes_of
from bot.setup.pairing import show_next_steps
from bot.setup.prompts import choose
from bot.setup.repair import Repair
from bot.setup.wizard import walk_through
from memory.vault import layout


def setup(flags: Flags, *, check: bool, mend: bool) -> None:
    for name, fault in faults_in(in_environment()).items():
        raise SettingsError(f"{name}: {fault}. It is set in the environment: change or unset it.")
    config = ConfigFile(find_home())
    has_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    try:
        if flags.are_given or mend or not has_terminal:
            _without_questions(config, flags, check, mend)
        else:
            _mend(config, ask=True)
            config.save({})
            walk_through(config, check=check)
        settings = config.settings()
        parts.show_summary(config, settings)
        show_next_steps(settings, check=check)
    except (KeyboardInterrupt, EOFError):
        print()
        raise CommandError("Stopped. What was finished is kept: `jotkeep setup` goes on.") from None
    except TOMLKitError:  # its text may quote a secret
        raise SettingsError(f"{config.path}: setup cannot edit it. Edit it by hand.") from None


def _without_questions(config: ConfigFile, flags: Flags, check: bool, mend: bool) -> None:
    """All of it is written, or none."""
    if mend:
        _mend(config, ask=False)
    text = config.text
    try:
        faults = faults_in(config_values(text, config.path))
    except SettingsError as error:
        raise SettingsError(f"{error}\n`jotkeep setup --mend` makes it load.") from None
    changes = changes_of(flags, config)
    for name in faults.keys() - changes.keys() - in_environment().keys():
        raise SettingsError(f"{name}: {faults[name]}\n`jotkeep setup --mend` sets it aside.")
    settings = config.settings(changes)
    touched = [
        part for part in parts.PARTS.values() if any(map(changes.get, (*part.names, *part.also)))
    ]
    if not (flags.are_given or mend):
        print("There is no terminal to ask in, so nothing is changed. See `jotkeep setup --help`.")
        touched = [parts.TELEGRAM]
    if check and not parts.passes(touched, settings):
        raise CommandError("A check failed, so nothing was written. --no-check writes it anyway.")
    before = settings.vault
    with suppress(SettingsError):  # the flags may be what makes it load
        before = config.settings().vault
    if flags.are_given or mend:
        parts.save(config, changes)
    if before != settings.vault:
        _tell_of_the_move(before, settings.vault)


def _tell_of_the_move(old: Path, new: Path) -> None:
    if not new.is_dir():
        print(f"There is no folder {new} yet. The bot will start an empty vault there.")
    if (old / layout.FORMAT_FILE).exists():
        print(f"Your notes and reminders so far stay in {old}. `jotkeep import` can bring them.")


def _mend(config: ConfigFile, *, ask: bool) -> None:
    mending = Repair(config.text, config.path)
    try:
        config.settings()
    except SettingsError:
        mending.mend()
        if not mending.steps:  # the cause is not in the file
            raise
    else:
        return
    print(f"{config.path} does not load. To mend it:")
    for step in mending.steps:
        print(f"  - {printable(step)}")
    print("What is set aside stays in the file as a comment.")
    if ask and choose("Mend it?", "yes", "no") == "no":
        raise CommandError(f"Left as it is. Edit {config.path}, and run this again.", 2)
    config.mended = mending.text
