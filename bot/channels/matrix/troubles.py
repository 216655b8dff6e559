"""What can go wrong with Matrix, in plain words."""

from functools import partial

from bot.channels.health import Trouble
from bot.channels.matrix.api import MatrixError
from memory.errors import StorageError

_passing = partial(Trouble, recovery="Matrix is working again.")
_waiting = partial(Trouble, recovery="The bot can write to its owner on Matrix.")

UNREACHABLE = _passing("The Matrix homeserver cannot be reached. Trying again until it can.")
STALLED = _passing("The Matrix homeserver has stopped answering. Reconnecting.")
RATE_LIMITED = _passing("Matrix asks the bot to slow down. Waiting as long as it says.")
REFUSED = _passing("The Matrix homeserver refuses the bot's requests. Trying again.")
NOT_MATRIX = _passing(
    "What answers at MATRIX_HOMESERVER is no homeserver. It should be the address that your"
    " client shows as the homeserver's, without /_matrix."
)
NO_DEVICE = _waiting(
    "The owner has no Matrix session that can decrypt. Replies wait until they sign in to one."
)


class NoDeviceError(Exception):
    """Nobody could read what would be sent."""


def no_room(bot: str, owner: str, *, is_invited: bool) -> Trouble:
    step = "accept the bot's invitation" if is_invited else f"start a direct chat with {bot}"
    return _waiting(f"The bot has no Matrix room alone with its owner. As {owner}, {step}.")


def diagnose(error: Exception) -> Trouble:
    match error:
        case StorageError():
            return Trouble(
                f"Matrix messages cannot be stored ({error}). The homeserver keeps them.",
                "Matrix messages are being stored again.",
            )
        case NoDeviceError():
            return NO_DEVICE
        case TimeoutError():
            return STALLED
        case MatrixError(status=429):
            return RATE_LIMITED
        case MatrixError(status=status, code=code) if 0 < status < 500:
            return REFUSED if code and code != "M_UNRECOGNIZED" else NOT_MATRIX
    return UNREACHABLE


def wait_asked(error: Exception) -> float | None:
    return error.wait if isinstance(error, MatrixError) else None
