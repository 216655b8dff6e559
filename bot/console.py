"""Other people's text on the operator's terminal."""


def printable(text: str) -> str:
    """A file's name or a server's words must not drive the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
