"""The command line. Exit status: 0 fine, 1 failed, 2 wrong usage or settings."""

import io  # noqa: I001
import sys

# Importing one adds its commands, so this is their order in --help.
from bot.cli import chat, setup, service, notes, transfer, update  # noqa: F401
from bot.cli.app import app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal without emoji must not end a turn
    app()
