"""The base of everything that is passed between packages and stored as JSON."""

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    # Validators are built on first use, which keeps start-up short.
    model_config = ConfigDict(frozen=True, defer_build=True)
