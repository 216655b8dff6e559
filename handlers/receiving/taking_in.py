"""What can be made of a message before its words are read. It may be slow, and changes nothing."""

from dataclasses import dataclass

from handlers.conversation.incoming import Message
from handlers.receiving.material import is_material
from mind.interface import Context
from mind.perception.choosing import Perception


@dataclass(frozen=True)
class Taken:
    words: str = ""  # the owner's own, typed or spoken, for a mind to read
    model_calls: int = 0


async def take_in(message: Message, context: Context, perception: Perception) -> Taken:
    return Taken("" if is_material(message) else message.text)
