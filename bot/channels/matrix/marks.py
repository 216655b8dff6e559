"""What is known of the channel without loading nio, which may not be installed."""

from importlib.util import find_spec

from handlers.wording.language import Controls

# Clients keep a leading slash for their own commands.
CONTROLS = Controls(command_sign="!", has_buttons=False)

FOLDER = "matrix"  # in the home: the session and the device's keys

OWNER = "matrix:owner"
PROBLEM = "matrix:problem"
PROGRESS = "matrix:progress"
IDENTITY = "matrix:identity"

NO_EXTRA = (
    "MATRIX_HOMESERVER is set, but the matrix extra is not installed. "
    "In jotkeep's checkout, run `make matrix` or `pip install '.[matrix]'`."
)


def has_extra() -> bool:
    return all(map(find_spec, ("nio", "vodozemac", "peewee")))
