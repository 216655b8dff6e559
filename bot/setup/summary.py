"""How setup ends: what is set, the pairing link, and what to do next."""

import asyncio
import io
import shutil
import sys
from pathlib import Path

from bot.channels.telegram.pairing import Pairing
from bot.console import printable
from bot.doctor.connections import telegram_username
from bot.doctor.home import open_state
from bot.pulse import is_running
from bot.settings import Settings
from bot.setup.config_file import ConfigFile
from bot.setup.parts import MATRIX_BY_HAND, PARTS
from heartbeat.clock import SystemClock
from memory.state.marks import Marks

# A code is drawn light on dark, whatever the terminal's own colours are.
_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


def show_summary(config: ConfigFile, settings: Settings, *, check: bool) -> None:
    print(f"\nSettings   {config.path}{'' if config.path.exists() else ' (none written)'}")
    print(f"Vault      {settings.vault}")
    for part in PARTS.values():
        print(f"{part.title:<11}{printable(part.shown(settings) or 'off')}")
    print(f"Matrix     {settings.matrix_user if settings.matrix_url else 'off'} ({MATRIX_BY_HAND})")
    _show_next_steps(settings, check)


def _show_next_steps(settings: Settings, check: bool) -> None:
    # Installed with make, it is not on the PATH.
    own = "jotkeep" if shutil.which("jotkeep") else Path(sys.executable).with_name("jotkeep")
    if asyncio.run(is_running(settings.home)):
        steps = ["Restart the running bot, so that it reads any new settings."]
    elif settings.platforms:
        steps = [f"Start the bot, and leave it running: {own} run"]
    else:
        steps = [f"Chat in this terminal: {own} run"]
    link = None
    if settings.telegram_token:
        username = asyncio.run(telegram_username(settings)) if check else None
        link = asyncio.run(_link(settings, username)) if username else None
        if link:
            steps.append(f"Scan the code, or open this link, and press Start: {link}")
            steps.append("Text it: remind me to water the plants at 6")
        elif username:
            steps.append(f"Text it at https://t.me/{username} (press Start, if that is offered).")
        elif not settings.telegram_owner:
            steps.append("If it has no owner yet it prints a link: open that, and press Start.")
    if settings.matrix_url:
        steps.append(f"On Matrix, as {settings.matrix_owner}, accept its invitation if one comes.")
    if link:
        print(f"\n{_qr_code(link)}\nWhoever opens this first owns the bot, so keep it to yourself.")
        print("It lapses a day after it was first shown. `run` and `setup` then show a new one.")
    print("\nNext:")
    for number, step in enumerate(steps, 1):
        print(f"  {number}. {step}")
    print("`jotkeep setup` changes any of this, and `jotkeep doctor` checks it.")


async def _link(settings: Settings, username: str) -> str | None:
    """Its code is stored where `run` looks for one. None once the bot has an owner."""
    if settings.telegram_owner:
        return None
    async with open_state(settings.home) as database:
        return await Pairing(Marks(database), None, SystemClock()).begin(username)


def _qr_code(link: str) -> str:
    import segno

    has_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    drawing = io.StringIO()
    segno.make(link, micro=False).terminal(drawing, compact=has_blocks)
    lines = drawing.getvalue().splitlines()
    if has_blocks and sys.stdout.isatty():
        lines = [f"{_WHITE_ON_BLACK}{line}{_PLAIN}" for line in lines]
    return "\n".join(lines)
