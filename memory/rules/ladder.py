"""Raises a rule with each related correction, and lowers it with each contrary one."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace

from memory.rules import corrections as log
from memory.rules.corrections import Correction
from memory.rules.lessons import rule_from, teaches
from memory.rules.relations import Relations
from memory.rules.rule import Confidence, Rule
from memory.rules.rulebook import DISTILLED_AT, Rulebook, is_within, save
from memory.vault.editor import Editor
from mind.rules.demands import HalfOfDay
from mind.rules.instructions import recipient_in
from mind.rules.likeness import Likeness

_TO_MAKE_UP_FOR_AN_OBJECTION = 3  # further corrections
_LONE_ONES_KEPT_IN_MIND = 100


@dataclass(frozen=True)
class Step:
    """No `before` is a new rule, and no `after` a retired one."""

    before: Rule | None
    after: Rule | None


@dataclass(frozen=True)
class Ladder:
    vault: Editor
    likeness: Likeness
    today: dt.date

    def weigh(self, correction: Correction, applied: Sequence[Rule] = ()) -> list[Step]:
        """Count a correction that has just been logged. A lone one makes no step."""
        with self.vault.marking("derived"):
            contrary = self.relations().gone_against(correction, applied)
            steps = [self.step_down(rule, correction) for rule in contrary]
            if correction.via == log.OBJECTION or not teaches(correction):
                return steps
            relations = self.relations()
            if rule := relations.supported(correction):
                return [*steps, self._step_up(rule, correction)]
            if partner := self._partner_of(correction, relations):
                rule = rule_from([partner, correction], relations.book.names, self.likeness)
                return [*steps, Step(None, self._save(rule))]
            return steps

    def state(self, rule: Rule, instruction: Correction) -> Step:
        """What the owner says outright is a rule at once. Said again, it counts again."""
        known = self.relations().same_as(rule)
        if known is None:
            return Step(None, self._save(replace(rule, evidence=(instruction.id,))))
        restated = replace(
            _counting(known, instruction, at_least=Confidence.MEDIUM),
            reason=rule.reason or known.reason,
        )
        return Step(known, self._save(restated))

    def adopt(self, correction: Correction) -> Step:
        """The button Always: makes a rule of this one correction."""
        relations = self.relations()
        rules = relations.book.rules
        if known := next((rule for rule in rules if correction.id in rule.evidence), None):
            return self.confirm(known)
        rule = rule_from([correction], relations.book.names, self.likeness)
        return Step(None, self._save(replace(rule, confidence=Confidence.MEDIUM)))

    def confirm(self, rule: Rule) -> Step:
        sure = replace(rule, confidence=max(rule.confidence, Confidence.MEDIUM))
        return Step(rule, self._save(sure))

    def step_down(self, rule: Rule, correction: Correction) -> Step:
        if (lower := rule.confidence.below) is None:
            self.retire(rule)
            return Step(rule, None)
        against = (*rule.against, correction.id)
        return Step(rule, self._save(replace(rule, confidence=lower, against=against)))

    def retire(self, rule: Rule) -> None:
        if rule.entry:
            self.vault.remove(rule.entry)

    def withdraw(self, correction: Correction) -> None:
        if correction.entry:
            with self.vault.marking("derived"):
                self.vault.remove(correction.entry)
            self.recount({correction.id})

    def recount(self, gone: set[str]) -> None:
        """Take back from each rule what these corrections, now withdrawn, had done to it."""
        book = Rulebook(self.vault)
        with self.vault.marking("derived"):
            for rule in book.rules:
                if gone & {*rule.evidence, *rule.against}:
                    self._recount(rule, gone, book)

    def _recount(self, rule: Rule, gone: set[str], book: Rulebook) -> None:
        evidence = tuple(one for one in rule.evidence if one not in gone)
        against = tuple(one for one in rule.against if one not in gone)
        count = rule.count - len(rule.evidence) + len(evidence)
        vouched = not rule.inferred or rule.confidence > Confidence.after(rule.count)
        if count < (1 if vouched else Confidence.LOW):
            self.retire(rule)
            log.keep_tally(self.vault, rule.key, ())
            return
        confidence = max(Confidence.after(count), Confidence.MEDIUM if vouched else Confidence.LOW)
        for _ in against:
            confidence = confidence.below or confidence
        rule = replace(rule, evidence=evidence, against=against, count=count, confidence=confidence)
        self._save(self._reworded(rule, book) if count <= DISTILLED_AT else rule)

    def _step_up(self, rule: Rule, correction: Correction) -> Step:
        risen = _counting(rule, correction)
        widens = not is_within(correction.project, rule.project)
        widens |= rule.recipient not in (None, recipient_in(correction.wanted))
        if widens or risen.count == DISTILLED_AT or isinstance(rule.demand, HalfOfDay):
            risen = self._reworded(risen, Rulebook(self.vault))
        return Step(rule, self._save(risen))

    def _reworded(self, rule: Rule, book: Rulebook) -> Rule:
        """The owner's own words are never reworded."""
        evidence = [one for one in book.evidence(rule.evidence) if one.via != log.INSTRUCTION]
        if not rule.inferred or not evidence:
            return rule
        anew = rule_from(evidence, book.names, self.likeness)
        reason = rule.reason or anew.reason
        return replace(
            rule,
            text=anew.text,
            demand=anew.demand,
            project=anew.project,
            recipient=anew.recipient,
            reason=reason,
        )

    def _partner_of(self, correction: Correction, relations: Relations) -> Correction | None:
        spent = log.counted(self.vault) | {correction.id}
        lone = [
            one
            for one in relations.book.corrections.values()
            if one.id not in spent and one.is_weighed and teaches(one)
            if one.via not in (log.OBJECTION, log.INSTRUCTION)
        ]
        newest_first = reversed(lone[-_LONE_ONES_KEPT_IN_MIND:])
        return next((one for one in newest_first if relations.are_related(correction, one)), None)

    def relations(self) -> Relations:
        return Relations(Rulebook(self.vault), self.likeness)

    def _save(self, rule: Rule) -> Rule:
        return save(self.vault, rule, self.today)


def merged(steps: Sequence[Step]) -> list[Step]:
    """One for each rule, from where it began to where it ended."""
    by_rule: dict[str, Step] = {}
    for step in steps:
        if rule := step.after or step.before:
            by_rule[rule.key] = Step(by_rule.get(rule.key, step).before, step.after)
    return list(by_rule.values())


def _counting(rule: Rule, correction: Correction, at_least: Confidence = Confidence.LOW) -> Rule:
    count = rule.count + 1
    earned = Confidence.after(count - _TO_MAKE_UP_FOR_AN_OBJECTION * len(rule.against))
    confidence = max(rule.confidence, earned, at_least)
    evidence = (*rule.evidence, correction.id)
    return replace(rule, count=count, confidence=confidence, evidence=evidence)
