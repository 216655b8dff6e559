"""The perception that goes with a mind."""

from collections.abc import Callable
from dataclasses import dataclass

from mind.media.descriptions import Digester, ModelSight, NoSight, Sight
from mind.media.speech import EndpointListener, Listener, Speech, WhisperListener, has_whisper
from mind.model.mind import ModelMind

_NO_TRANSCRIBER = "none"  # keeps recordings on this machine


@dataclass(frozen=True)
class Perception:
    hearing: Speech
    sight: Sight
    digester: Digester | None
    # A credential can be read aloud or photographed as well as typed.
    without_secrets: Callable[[str], str]


def perception_for(
    model: ModelMind | None,
    *,
    voice: str,
    transcriber: str | None,
    without_secrets: Callable[[str], str] = str,
) -> Perception:
    listeners: list[Listener] = [WhisperListener(voice)] if has_whisper() else []
    if model is None:
        return Perception(Speech(listeners), NoSight(), None, without_secrets)
    transcriber = transcriber or model.endpoint.usual_transcriber
    if transcriber and transcriber.lower() != _NO_TRANSCRIBER:
        listeners.insert(0, EndpointListener(model, transcriber))
    return Perception(Speech(listeners), ModelSight(model), Digester(model), without_secrets)
