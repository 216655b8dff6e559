"""The rules on how the bot writes that hold for every message that it sends."""

from collections.abc import Sequence

from handlers.conversation.reply import Reply
from handlers.wording.language import _
from memory.rules.rule import Rule
from memory.rules.rulebook import Rulebook
from memory.vault.folder import Vault
from mind.rules.demands import Emoji, Greeting, Require, SignOff
from mind.rules.style import bans_emoji, framed, without_emoji


def in_style(replies: Sequence[Reply], vault: Vault) -> list[Reply]:
    rules = Rulebook(vault).on("replies")
    checked = [r for r in rules if isinstance(r.demand, Emoji | Greeting | Require | SignOff)]
    # A card must show the mail exactly as it would go.
    return [_styled(r, checked) if checked and r.kind != "draft" else r for r in replies]


def _styled(reply: Reply, rules: list[Rule]) -> Reply:
    demands = [rule.demand for rule in rules]
    text = framed(reply.text, demands) if reply.kind in ("receipt", "answer") else reply.text
    if bans_emoji(demands):
        text = without_emoji(text).strip() or _("OK.")
    if text == reply.text:
        return reply
    shaping = (*reply.rules, *(rule.key for rule in rules))
    return reply.model_copy(update={"text": text, "rules": shaping})
