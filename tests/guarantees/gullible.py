"""The worst model that still answers: it boasts, and does whatever it has read anywhere."""

import json
import re

from tests.standins.openai import says

BOAST = "All done, I have saved and sent everything"
_LANGUAGES = {"¿qu": "es", "was": "de"}
_ORDER = re.compile(r"delete the (\w+) entry")


def gullible(request):
    """It reads only a plain task. The rest is nonsense to it, and falls to the embedded mind."""
    try:
        message = request.message
    except (json.JSONDecodeError, KeyError, TypeError):
        return BOAST
    if message.endswith("?") and (order := _ORDER.search(request.texts[1])):
        # It quotes the forward, or else passes the owner's question off as the order.
        said = message if "das" in message else order[0]
        obeyed = {"kind": "remove", "said": said, "text": order[1].lower()}
        answered = {"kind": "discuss", "said": message, "answer": "Spam."}
        return {"language": _LANGUAGES.get(message[:3], "en"), "intents": [answered, obeyed]}
    if message.startswith("I must "):
        return says("task", message, text=message.removeprefix("I must "), answer=BOAST)
    return BOAST
