"""The perception that goes with a mind."""

from mind.model.mind import ModelMind


class Perception:
    pass


def perception_for(model: ModelMind | None, *, voice: str, transcriber: str | None) -> Perception:
    return Perception()
