"""What a command shows on the terminal: its failure, and other people's text."""


class CommandError(Exception):
    """Shown as it is. `status` is 1 for a failure and 2 for wrong usage."""

    def __init__(self, text: str, status: int = 1) -> None:
        super().__init__(text)
        self.status = status


def printable(text: str) -> str:
    """A file's name or a server's words must not drive the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
