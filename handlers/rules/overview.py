"""/rules, and the owner's say over each: Always and Forget."""

from handlers.conversation.buttons import Always, DropRule, Rules
from handlers.conversation.reply import Button, Reply, answer, paging, receipt
from handlers.rules.news import rule_line, tell_of
from handlers.turn import Turn
from handlers.wording.entries import RULE, short
from handlers.wording.language import _, ngettext
from memory.rules.rulebook import Rulebook
from mind.text.words import matching

_A_PAGE = 6
_A_ROW = 3


def list_rules(turn: Turn, action: Rules) -> Reply:
    rules = sorted(Rulebook(turn.vault).rules, key=lambda rule: -rule.confidence)
    rules = matching(action.about, rules, lambda rule: rule.text).sure or rules
    if not rules:
        return answer(_("No rules yet. Correct me, or tell me one: “when I say EOD I mean 6pm”."))
    pages = -(-len(rules) // _A_PAGE)
    page = min(action.page, pages - 1)
    shown = list(enumerate(rules, 1))[page * _A_PAGE :][:_A_PAGE]
    forget = [
        Button(
            label=f"{_('Forget')} {number}" if len(rules) > 1 else _("Forget"),
            english=f"Forget {number}",
            action=DropRule(rule=rule.key),
        )
        for number, rule in shown
    ]
    rows = (tuple(forget[:_A_ROW]), tuple(forget[_A_ROW:]), paging(action, page, pages))
    return Reply(
        kind="answer",
        title=ngettext("1 rule", "{count} rules", len(rules)),
        text="\n".join(f"{n}. {rule_line(rule)} ({rule.count})" for n, rule in shown),
        buttons=tuple(filter(None, rows)),
        rules=tuple(rule.key for _number, rule in shown),
    )


def always(turn: Turn, action: Always) -> list[Reply]:
    book = Rulebook(turn.vault)
    if correction := book.corrections.get(action.correction or ""):
        step = turn.ladder.adopt(correction)
    elif rule := book.find(action.rule or ""):
        step = turn.ladder.confirm(rule)
    else:
        return [no_such_rule() if action.rule else answer(_("That correction was taken back."))]
    turn.vault.summary = "Keep a rule"
    told = tell_of([step], turn.ladder, turn.using.mind.reads_rules)
    return told or [answer(_("That has been dealt with."))]


def drop_rule(turn: Turn, action: DropRule) -> Reply:
    book = Rulebook(turn.vault)
    if (rule := book.find(action.rule)) is None or rule.entry is None:
        return no_such_rule()
    if action.in_favour_of and not book.find(action.in_favour_of):
        return answer(_("That has been dealt with."))
    turn.ladder.retire(rule)
    turn.record("dropped", rule.entry, "")
    return receipt(f"{RULE} " + _("I have dropped the rule: {rule}").format(rule=short(rule.text)))


def no_such_rule() -> Reply:
    return answer(_("That rule is no longer there."))
