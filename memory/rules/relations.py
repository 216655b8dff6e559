"""Which rule a message falls under, and which corrections and rules bear on one another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from memory.rules.corrections import Correction
from memory.rules.lessons import is_narrow, lesson_of, rule_from
from memory.rules.rule import Rule
from memory.rules.rulebook import Rulebook, example_of, is_within
from memory.tasks.lookup import is_same_list
from mind.rules import conflicts
from mind.rules.demands import Demand, FileAt, HalfOfDay, KeepOff, Place, Subject, Term, UsualTime
from mind.rules.forms import whole
from mind.rules.instructions import area_of, recipient_in
from mind.rules.likeness import Example, Likeness
from mind.text.sentences import bare
from mind.text.words import terms


@dataclass(frozen=True)
class Relations:
    book: Rulebook
    likeness: Likeness

    def governing(self, message: Example, rules: Sequence[Rule]) -> Rule | None:
        """Of rules that have a subject: one that names its very words, else one that it is like."""
        if named := next((rule for rule in rules if names_outright(rule, message.text)), None):
            return named
        # Rules with the same subject contradict each other, and the first holds.
        first = {_subject_of(rule): rule for rule in reversed(rules)}
        habits = {rule: self.book.habit_of(rule) for rule in reversed(first.values())}
        habits = {rule: habit for rule, habit in habits.items() if habit.topic or habit.examples}
        position = self.likeness.fitting(message, list(habits.values())) if habits else None
        return None if position is None else list(habits)[position]

    def barring(self, message: Example, place: Place, rules: Sequence[Rule]) -> Rule | None:
        """The rule that keeps a message from this place. A ban on sweets is one on a sweet."""
        bans = {
            rule: ban.subject
            for rule in rules
            if isinstance(ban := rule.demand, KeepOff)
            if (is_same_place(place, ban.place) if ban.place else place.list is not None)
        }
        held = terms(message.text)
        for rule, subject in bans.items():
            if any(named and named <= held for named in map(terms, subject.mentions)):
                return rule
        return self.governing(message, list(bans))

    def supported(self, correction: Correction) -> Rule | None:
        """A rule in its scope before one that was learned in another project, and would widen."""
        near = self.book.in_scope(correction.project)
        far = [rule for rule in self.book.rules if rule.inferred and rule not in near]
        candidates = near + far if correction.project else near
        return next((rule for rule in candidates if self._supports(correction, rule)), None)

    def are_related(self, correction: Correction, earlier: Correction) -> bool:
        if bool(correction.project) != bool(earlier.project):
            return False  # what was seen in one project stays there
        return self._supports(correction, rule_from([earlier], self.book.names, self.likeness))

    def gone_against(self, correction: Correction, applied: Sequence[Rule]) -> list[Rule]:
        """Those `applied` to bring about what was corrected, else any that would."""
        if applied:
            return [rule for rule in applied if not self._supports(correction, rule)]
        lesson = lesson_of(correction, self.book.names)
        is_on_drafts = area_of(correction.wanted, lesson) == "drafts"
        rules = [
            rule
            for rule in self.book.in_scope(correction.project)
            if (rule.area == "drafts") == is_on_drafts
            if rule.recipient in (None, recipient_in(correction.wanted))
        ]
        if lesson is None:
            wanted = correction.wanted
            return [rule for rule in rules if conflicts.says_the_opposite(wanted, rule.text)]
        if isinstance(lesson, FileAt) and not correction.about:
            rivals = [rule for rule in rules if _is_rival(lesson, rule.demand)]
            return list(filter(None, [self.governing(example_of(correction), rivals)]))
        return [rule for rule in rules if rule.demand and conflicts.conflict(lesson, rule.demand)]

    def same_as(self, new: Rule) -> Rule | None:
        return next((old for old in self._beside(new) if _agree(new, old)), None)

    def contradicted_by(self, new: Rule) -> Rule | None:
        return next((old for old in self._beside(new) if self._contradicts(new, old)), None)

    def _beside(self, new: Rule) -> list[Rule]:
        """A narrower rule is an exception to a wider one, and no contradiction."""
        return [
            old
            for old in self.book.rules
            if old.entry != new.entry and old.recipient == new.recipient
            if is_within(old.project, new.project) and is_within(new.project, old.project)
            if old.area == new.area or isinstance(new.demand, Term)
        ]

    def _contradicts(self, new: Rule, old: Rule) -> bool:
        if not (new.demand and old.demand):
            return conflicts.says_the_opposite(new.text, old.text)
        if not (isinstance(new.demand, FileAt) and _is_rival(new.demand, old.demand)):
            return conflicts.conflict(new.demand, old.demand)
        pairs = ((new, old), (old, new))
        return conflicts.conflict(new.demand, old.demand) or any(self._takes(*p) for p in pairs)

    def _takes(self, one: Rule, other: Rule) -> bool:
        """Whether most of the other's examples fall under this one."""
        examples = self.book.habit_of(other).examples
        return 2 * sum(bool(self.governing(example, [one])) for example in examples) > len(examples)

    def _supports(self, correction: Correction, rule: Rule) -> bool:
        lesson, demand = lesson_of(correction, self.book.names), rule.demand
        if (area_of(correction.wanted, lesson) == "drafts") != (rule.area == "drafts"):
            return False  # how the owner writes is not how they want to be written to
        match lesson, demand:
            case FileAt(place=wanted), FileAt(place=place) if is_same_place(wanted, place):
                return is_narrow(place) or self._is_of_its_sort(example_of(correction), rule)
            case UsualTime(Subject(like=(text,)), wanted), UsualTime(subject, time):
                return wanted == time and (not subject or self._is_of_its_sort(Example(text), rule))
            case HalfOfDay(pm=wanted), HalfOfDay(pm=pm) if rule.inferred:
                return wanted == pm
            case HalfOfDay(hour, _, wanted), HalfOfDay(first, last, pm):
                return wanted == pm and first <= hour <= last
            case None, None:
                opposed = conflicts.says_the_opposite(correction.wanted, rule.text)
                return not opposed and self.likeness.is_same_wish(correction.wanted, rule.text)
        return bool(lesson and demand and conflicts.agree(lesson, demand))

    def _is_of_its_sort(self, example: Example, rule: Rule) -> bool:
        habit = replace(self.book.habit_of(rule), exceptions=())
        has_a_sort = bool(habit.topic or habit.examples)
        return names_outright(rule, example.text) or (
            has_a_sort and self.likeness.belongs(example, habit)
        )


def names_outright(rule: Rule, text: str) -> bool:
    mentions = (_subject_of(rule) or Subject()).mentions
    return opens_as_told(rule, text) or any(whole(words).search(text) for words in mentions)


def opens_as_told(rule: Rule, text: str) -> bool:
    opens = (_subject_of(rule) or Subject()).opens
    return any(whole(words).match(start) for words in opens for start in (text, bare(text)))


def is_same_place(one: Place, other: Place) -> bool:
    if one.list and other.list:
        return is_same_list(one.list, other.list)
    return bool(other.project and is_within(one.project, other.project)) or one == other


def _subject_of(rule: Rule) -> Subject | None:
    return rule.demand.subject if isinstance(rule.demand, FileAt | KeepOff | UsualTime) else None


def _is_rival(wanted: FileAt, other: Demand | None) -> bool:
    """A thing can be both an idea and in a project, but not both an idea and a task."""
    if not isinstance(other, FileAt) or is_same_place(wanted.place, other.place):
        return False
    return bool(wanted.place.project) == bool(other.place.project)


def _agree(new: Rule, old: Rule) -> bool:
    if new.demand and old.demand:
        return conflicts.agree(new.demand, old.demand)
    return conflicts.says_the_same(new.text, old.text)
