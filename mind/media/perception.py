"""What hears recordings, sees photos and sums up documents, with or without a model."""

from collections.abc import Callable
from dataclasses import dataclass

from mind.media.descriptions import Digester, Sight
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
        return Perception(Speech(listeners), Sight(None), None, without_secrets)
    transcriber = transcriber or model.endpoint.usual_transcriber
    if transcriber and transcriber.lower() != _NO_TRANSCRIBER:
        listeners.insert(0, EndpointListener(model.connection, transcriber))
    sight, digester = Sight(model.connection), Digester(model.connection)
    return Perception(Speech(listeners), sight, digester, without_secrets)
