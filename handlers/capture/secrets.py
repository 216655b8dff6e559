"""Files messages that hold a secret, and handles "Not a secret". `memory/secrets.py` keeps them."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.conversation.buttons import Expose
from handlers.conversation.reply import Reply, answer, gone, receipt
from handlers.turn import Turn
from handlers.wording.entries import describe
from handlers.wording.language import _
from memory.secrets import Secrets, call_harmless
from memory.vault.markdown.text import escape
from mind import plan
from mind.interface import Mind
from mind.plan import Intent
from mind.scene import Scene
from mind.secrets.placeholders import PLACEHOLDER

_LOGIN_LINES, _LOGIN_WORDS = 5, 4


async def read_secret(text: str, scene: Scene, secrets: Secrets, local: Mind) -> Intent | None:
    """What is one entry whatever a mind would say: "secret: …", or a login on several lines."""
    label, _colon, rest = text.partition(":")
    if label.strip().lower() == "secret" and PLACEHOLDER.fullmatch(name := rest.strip()):
        for one in (await local.understand(secrets.revealed(name), replace(scene, recent=()))).plan:
            if isinstance(one, plan.Task) and one.when and one.when.due:
                return plan.Task(text=name, said=text, when=one.when)
        return plan.Note(text=text, said=text)
    lines = text.strip().splitlines()
    is_a_block = 1 < len(lines) <= _LOGIN_LINES and PLACEHOLDER.search(lines[-1])
    if is_a_block and all(len(line.split()) <= _LOGIN_WORDS for line in lines):
        return plan.Note(text=text, said=text)
    return None


def with_every_secret(text: str, wanted: Sequence[Intent], secrets: Secrets) -> list[Intent]:
    """Adds a note if the plan would leave a new secret out of every entry."""
    keeping = (
        one
        for one in wanted
        if isinstance(
            one,
            plan.Filing | plan.Alteration | plan.Compose | plan.Revise | plan.Respond | plan.Forget,
        )
    )
    held = "".join(one.model_dump_json(exclude={"said", "target"}) for one in keeping)
    if all(name in held or name not in text for name in secrets.newest):
        return list(wanted)
    is_the_same = (plan.Chat, plan.Correct) if "?" in text else (plan.Chat, plan.Correct, plan.Ask)
    return [
        *(one for one in wanted if not isinstance(one, is_the_same)),
        plan.Note(text=text, said=text),
    ]


def secrets_remark(turn: Turn) -> list[Reply]:
    written = (edit for edit in turn.vault.edits if not (edit.permanent or edit.reverting))
    if any(
        set(PLACEHOLDER.findall(edit.after or "")) - set(PLACEHOLDER.findall(edit.before or ""))
        for edit in written
        if not edit.derived
    ):
        return [receipt(_("🔒 The secret stays on this machine."))]
    return []


def expose(turn: Turn, action: Expose) -> Reply:
    if (entry := turn.vault.locate(action.entry)) is None:
        return gone(action.entry)
    if not (names := PLACEHOLDER.findall(entry.body)):
        return answer(_("That has been dealt with."))
    body = PLACEHOLDER.sub(lambda name: escape(turn.using.secrets.revealed(name[0])), entry.body)
    entry = turn.vault.replace(entry, body)
    call_harmless(turn.vault, names)
    turn.record("changed", entry, "")
    line = describe(turn.vault, entry, turn.today)
    return receipt(f"{line}\n{_('It is now kept like any other words.')}", entry)
