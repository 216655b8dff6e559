"""Which of a server's folders is Sent, and which is Drafts."""

import re
from collections.abc import Sequence
from typing import Literal

from memory.mail.imap import Folder

Use = Literal["Sent", "Drafts"]

_USUAL_NAMES: dict[Use, tuple[str, ...]] = {  # the likeliest first
    "Sent": (
        *("sent", "sent items", "sent messages", "sent mail", "sent-mail"),
        *("enviados", "elementos enviados", "itens enviados", "posta inviata", "inviata"),
        *("gesendet", "gesendete elemente", "gesendete objekte", "verzonden", "verzonden items"),
        *("envoyés", "éléments envoyés", "messages envoyés", "отправленные"),
    ),
    "Drafts": (
        *("drafts", "draft", "borradores", "rascunhos", "bozze", "entwürfe", "concepten"),
        *("brouillons", "черновики"),
    ),
}
_USUAL_PARENTS = ("", "inbox", "[gmail]", "[google mail]")
_HOLDS_NO_MAIL = frozenset(("\\noselect", "\\nonexistent"))


def folder_for(use: Use, folders: Sequence[Folder]) -> str | None:
    """The one that the server flags for this use, else one with a usual name."""
    usual = _USUAL_NAMES[use]
    real = [folder for folder in folders if not folder.flags & _HOLDS_NO_MAIL]
    named = [folder for name in usual for folder in real if _plain_name(folder) == name]
    flagged = [folder for folder in (*named, *real) if f"\\{use.lower()}" in folder.flags]
    return next((folder.name for folder in (*flagged, *named)), None)


def _plain_name(folder: Folder) -> str | None:
    """None for such as "Clients/Sent", which is the owner's own filing."""
    parent, _, name = folder.name.rpartition(folder.separator or "\0")
    if parent.lower() not in _USUAL_PARENTS:
        return None
    return re.sub(r"&([A-Za-z0-9+,]+)-", _from_modified_utf7, name).lower()


def _from_modified_utf7(run: re.Match[str]) -> str:
    return f"+{run[1].replace(',', '/')}-".encode().decode("utf-7", "replace")
