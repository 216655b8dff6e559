"""Keeping with a receipt what each entry was made from, and owning up to rules on trial."""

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
from mind.plan import Altering, Filing, Intent, Item, Note, Referring
from mind.text.words import gist


def grounded(turn: Turn, reply: Reply, intents: Sequence[object], bound: Sequence[Ruled]) -> Reply:
    own = [one for one in bound if any(_is_it(one.intent, other) for other in intents)]
    if not own:
        return reply
    was_filed = isinstance(own[0].intent, Filing) or any(e in turn.filed for e in reply.about)
    if reply.kind == "receipt" and was_filed and not isinstance(own[0].intent, Altering):
        grounds = tuple(_ground(turn, entry, own) for entry in reply.about if entry.id)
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
    """A surer rule is applied quietly."""
    entries: dict[str, list[Entry]] = {}
    for reply in replies:
        for ground in reply.grounds:
            for key in ground.rules if ground.correction is None else ():
                entries.setdefault(key, []).extend(e for e in reply.about if e.id == ground.entry)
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
    if isinstance(intent, Referring) and isinstance(operation, Referring):
        return intent.model_copy(update={"target": operation.target}) == operation
    return intent == operation


def _ground(turn: Turn, entry: Entry, own: Sequence[Ruled]) -> Provenance:
    bound = next((one for one in own if gist(one.intent.text) == gist(text_of(entry))), own[0])
    unruled = bound.unruled if isinstance(bound.unruled, Filing) else Note(text=bound.example)
    return Provenance(
        entry=entry.id or "",
        said=short(bound.example, 400),
        at=turn.now,
        project=bound.project,
        rules=tuple(rule.key for rule in bound.rules),
        unruled=unruled if bound.rules else None,
    )
