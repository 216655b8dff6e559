"""One line for each thing that the bot has learned, and a question where two rules disagree."""

from collections.abc import Sequence

from handlers.conversation.buttons import Always, DropRule
from handlers.conversation.reply import Button, Reply, answer, button
from handlers.wording.entries import RULE, short
from handlers.wording.language import _, later
from memory.rules.ladder import Ladder, Step
from memory.rules.rule import Confidence, Rule

_CONFIDENCE = {
    Confidence.LOW: later("low"),
    Confidence.MEDIUM: later("medium"),
    Confidence.HIGH: later("high"),
}
_AREAS = {
    "filing": later("filing"),
    "times": later("times"),
    "drafts": later("drafts"),
    "briefing": later("briefing"),
    "nudges": later("nudges"),
    "replies": later("replies"),
}


def rule_line(rule: Rule) -> str:
    scope = (_(_AREAS[rule.area]), rule.recipient, rule.project)
    parts = (short(rule.text, 200), ", ".join(filter(None, scope)), _(_CONFIDENCE[rule.confidence]))
    return " · ".join(parts)


def tell_of(steps: Sequence[Step], ladder: Ladder, mind_reads_rules: bool) -> list[Reply]:
    replies = []
    for step in steps:
        rule = step.after or step.before
        if rule and (news := _news(step)):
            is_new = step.before is None
            lines = [news.format(rule=rule_line(rule) if step.after else short(rule.text))]
            lines += limits_of(rule, mind_reads_rules) if is_new else []
            rows = (_choices(rule),) if is_new else ()
            text = f"{RULE} " + "\n".join(lines)
            replies.append(Reply(kind="receipt", text=text, buttons=rows, rules=(rule.key,)))
            replies += ask_which_holds(rule, ladder) if is_new else []
    return replies


def limits_of(rule: Rule, mind_reads_rules: bool) -> list[str]:
    if rule.demand is None and not mind_reads_rules:
        return [_("I can't follow this one without a language model. It is kept for one.")]
    return []


def ask_which_holds(new: Rule, ladder: Ladder) -> list[Reply]:
    """Both are kept until the owner chooses, so that ignoring the question loses nothing."""
    if (old := ladder.relations().contradicted_by(new)) is None:
        return []
    text = _("These two rules disagree. Which should stay?\nNew: {new}\nOld: {old}")
    asked = answer(
        text.format(new=rule_line(new), old=rule_line(old)),
        button("Keep new", DropRule(rule=old.key, in_favour_of=new.key)),
        button("Keep old", DropRule(rule=new.key, in_favour_of=old.key)),
    )
    return [asked.model_copy(update={"rules": (new.key, old.key)})]


def _news(step: Step) -> str | None:
    before, after = step.before, step.after
    if after is None:
        return _("I have dropped the rule: {rule}")
    if before and before.project and not after.project:
        return _("Seen in two projects, so it now holds everywhere: {rule}")
    if before is None or before.text != after.text:
        return _("Learned: {rule}")
    if after.confidence < before.confidence:
        return _("Less sure now: {rule}")
    if after.confidence > before.confidence:
        return _("Surer now: {rule}")
    has_moved = before.entry and after.entry and before.entry.path != after.entry.path
    return _("Learned: {rule}") if has_moved else None


def _choices(rule: Rule) -> tuple[Button, ...]:
    drop = button("Forget rule", DropRule(rule=rule.key))
    on_trial = rule.confidence is Confidence.LOW
    return (button("Always", Always(rule=rule.key)), drop) if on_trial else (drop,)
