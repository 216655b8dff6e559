"""Stores with a receipt what each entry was made from, and names the rules that applied."""

from collections.abc import Sequence

from handlers.conversation.buttons import Always, Object
from handlers.conversation.reply import Button, Provenance, Reply, button, receipt
from handlers.turn import Turn
from handlers.wording.entries import RULE, short, text_of
from handlers.wording.language import _
from memory.rules.enforcement import Ruled
from memory.rules.rule import Confidence
from memory.rules.rulebook import Rulebook
from memory.vault.markdown.entry import Entry
from mind.plan import Alteration, Filing, Intent, Item, Note, Targeted
from mind.text.words import gist


def with_provenance(
    turn: Turn, reply: Reply, intents: Sequence[object], ruled: Sequence[Ruled]
) -> Reply:
    own = [one for one in ruled if any(_is_it(one.intent, other) for other in intents)]
    if not own:
        return reply
    was_filed = isinstance(own[0].intent, Filing) or any(e in turn.filed for e in reply.about)
    if reply.kind == "receipt" and was_filed and not isinstance(own[0].intent, Alteration):
        grounds = tuple(_provenance(turn, entry, own) for entry in reply.about if entry.id)
        return reply.model_copy(update={"grounds": grounds})
    return reply.model_copy(update={"rules": (*reply.rules, *(r.key for r in own[0].rules))})


def left_off(barred: Sequence[Ruled]) -> list[Reply]:
    """What a rule kept off a list is named, and is one tap from being added all the same."""
    held = [(o.intent, o.barred_by) for o in barred if o.barred_by and isinstance(o.intent, Item)]
    if not held:
        return []
    line = f"{RULE} " + _("Left off: {item} · {rule}")
    lines = (line.format(item=short(item.text), rule=short(rule.text, 120)) for item, rule in held)
    rows = tuple((Button(label=f"+ {short(item.text, 36)}", action=item),) for item, _rule in held)
    keys = tuple(rule.key for _item, rule in held)
    return [Reply(kind="receipt", text="\n".join(lines), buttons=rows, rules=keys)]


def remarks_on_trials(turn: Turn, replies: Sequence[Reply]) -> list[Reply]:
    """Names each low-confidence rule that applied. A surer one is not mentioned."""
    entries: dict[str, list[Entry]] = {}
    for reply in replies:
        for origin in reply.grounds:
            for key in origin.rules if origin.correction is None else ():
                entries.setdefault(key, []).extend(e for e in reply.about if e.id == origin.entry)
    rules = map(Rulebook(turn.vault).find, entries) if entries else ()
    return [
        receipt(
            f"{RULE} " + _("By a rule on trial: {rule}").format(rule=short(rule.text, 120)),
            buttons=(
                (
                    button("Not this", Object(entries=tuple(entries[rule.key]))),
                    button("Always", Always(rule=rule.key)),
                ),
            ),
        )
        for rule in rules
        if rule and rule.confidence is Confidence.LOW and rule.key in entries
    ]


def _is_it(intent: Intent, operation: object) -> bool:
    """The policy may have filled in its target."""
    if isinstance(intent, Targeted) and isinstance(operation, Targeted):
        return intent.model_copy(update={"target": operation.target}) == operation
    return intent == operation


def _provenance(turn: Turn, entry: Entry, own: Sequence[Ruled]) -> Provenance:
    ruled = next((one for one in own if gist(one.intent.text) == gist(text_of(entry))), own[0])
    unruled = ruled.unruled if isinstance(ruled.unruled, Filing) else Note(text=ruled.example)
    return Provenance(
        entry=entry.id or "",
        said=short(ruled.example, 400),
        at=turn.now,
        project=ruled.project,
        rules=tuple(rule.key for rule in ruled.rules),
        unruled=unruled if ruled.rules else None,
    )
