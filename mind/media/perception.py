"""What hears recordings, sees photos and sums up documents, with or without a model."""

from collections.abc import Callable
from dataclasses import dataclass

from mind.endpoint.connection import Connection
from mind.media.descriptions import Digester, Sight
from mind.media.speech import EndpointListener, Listener, Speech, WhisperListener, has_whisper

_NO_TRANSCRIBER = "none"  # keeps recordings on this machine


@dataclass(frozen=True)
class Perception:
    hearing: Speech
    sight: Sight
    digester: Digester | None
    # A credential can be read aloud or photographed as well as typed.
    without_secrets: Callable[[str], str]


def perception_for(
    connection: Connection | None,
    *,
    voice: str,
    transcriber: str | None,
    without_secrets: Callable[[str], str] = str,
) -> Perception:
    listeners: list[Listener] = [WhisperListener(voice)] if has_whisper() else []
    if connection is None:
        return Perception(Speech(listeners), Sight(None), None, without_secrets)
    transcriber = transcriber or connection.endpoint.usual_transcriber
    if transcriber and transcriber.lower() != _NO_TRANSCRIBER:
        listeners.insert(0, EndpointListener(connection, transcriber))
    sight, digester = Sight(connection), Digester(connection)
    return Perception(Speech(listeners), sight, digester, without_secrets)
