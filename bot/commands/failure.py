"""How a command ends badly."""


class CommandError(Exception):
    """Shown as it is. `status` is 1 for a failure and 2 for wrong usage."""

    def __init__(self, text: str, status: int = 1) -> None:
        super().__init__(text)
        self.status = status
