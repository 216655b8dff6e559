"""Corrections, made in chat or written into CORRECTIONS.md: logs them and learns from them."""

import datetime as dt
from dataclasses import dataclass, replace
from typing import Literal

from handlers.capture.notes import file
from handlers.conversation.buttons import Always, Object
from handlers.conversation.reply import Provenance, Reply, answer, button, gone, notice
from handlers.rules.news import tell_of
from handlers.turn import Turn
from handlers.wording.entries import short, text_of
from handlers.wording.language import _
from memory.notes.destinations import kind_of, unfile
from memory.rules import corrections as log
from memory.rules.corrections import Correction, corrections, mark_weighed
from memory.rules.enforcement import place_of
from memory.rules.ladder import Ladder, merged
from memory.rules.lessons import teaches
from memory.rules.relations import is_same_place
from memory.rules.rule import Rule, sentence_in
from memory.rules.rulebook import Rulebook
from memory.tasks.task import read_task
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry
from mind.plan import Alteration, Correct
from mind.rules.demands import FileAt, Place, Term, sentence_of
from mind.rules.forms import quoted
from mind.rules.instructions import LONGEST_RULE
from mind.times.when import Due

# Moving a thing later than this, in words that do not object, is a change of plan.
_RIGHT_AFTER = dt.timedelta(minutes=15)
_HALF_A_DAY = dt.timedelta(hours=12)

Aspect = Literal["place", "project", "time", "words"]

_AT_ONCE = 25  # a message waits for this, so a pile is taken in parts
_MOST_REPORTED = 5


@dataclass(frozen=True)
class Placement:
    entry: Entry
    place: Place
    due: Due | None


@dataclass(frozen=True)
class _Difference:
    aspect: Aspect
    did: str
    wanted: str


def placement_of(turn: Turn, entry: Entry) -> Placement:
    task = read_task(entry)
    listed = task.list_name if task else None
    place = Place(list=listed) if listed else Place(kind=kind_of(turn.vault, entry))
    return Placement(entry, place, task.due if task else None)


async def learn_from(
    turn: Turn, before: Placement, wanted: Alteration, changed: Reply
) -> list[Reply]:
    origin = await turn.offers.provenance_of(before.entry.id)
    if origin is None or sentence_in(before.entry):
        return [changed]
    if _insists(origin, before, wanted) and origin.unruled:
        before = replace(before, place=place_of(origin.unruled))
        changed = changed.model_copy(update={"kind": "receipt", "buttons": ()})
    if changed.kind != "receipt":
        return [changed]
    after = placement_of(turn, turn.vault.locate(changed.about[0]) or changed.about[0])
    difference = _difference(before, after, wanted, origin)
    is_right_after = turn.now - origin.at < _RIGHT_AFTER and _looks_misread(before, after, wanted)
    if difference is None or not (isinstance(wanted, Correct) or is_right_after):
        return [changed]

    correction = Correction(
        said=origin.said,
        did=_superseding(turn, origin, difference),
        wanted=difference.wanted,
        via=_how_it_came(origin, wanted, difference),
        project=origin.project,
        about=after.entry.target,
    )
    if correction.did == correction.wanted:  # it is back where the bot had put it
        return [_with_provenance(changed, origin, None)]
    correction = log.log_correction(turn.vault, correction, turn.now)
    applied = [rule for rule in _rules_behind(turn, origin) if _aspect(rule) == difference.aspect]
    steps = turn.ladder.weigh(correction, applied)
    changed = _with_provenance(changed, origin, correction.id)
    if teaches(correction) and not steps:
        always = (button("Always", Always(correction=correction.id)),)
        changed = changed.model_copy(update={"buttons": (*changed.buttons, always)})
    return [changed, *tell_of(steps, turn.ladder, turn.using.mind.reads_rules)]


async def object_to(turn: Turn, action: Object) -> list[Reply]:
    """Several entries of one message are one objection."""
    replies, objected = [], None
    for shown in action.entries:
        entry, origin = turn.vault.locate(shown), await turn.offers.provenance_of(shown.id)
        if entry is None or origin is None:
            return [gone(shown)]
        if origin.unruled is None or origin.correction:
            return [answer(_("That has been dealt with."))]
        before = placement_of(turn, entry)
        unfile(turn.vault, entry)
        with turn.vault.moving(entry):
            filed = await file(turn, origin.unruled)
        objected = objected or (origin, before, placement_of(turn, filed.about[0]))
        replies.append(
            _with_provenance(filed, origin.model_copy(update={"rules": (), "unruled": None}))
        )
    assert objected, "the button is offered for at least one entry"
    origin, before, after = objected
    correction = Correction(
        origin.said, _stated(before), _stated(after), log.OBJECTION, project=origin.project
    )
    correction = log.log_correction(
        turn.vault, replace(correction, about=after.entry.target), turn.now
    )
    with turn.vault.marking("derived"):
        steps = [turn.ladder.step_down(rule, correction) for rule in _rules_behind(turn, origin)]
    return replies + tell_of(steps, turn.ladder, turn.using.mind.reads_rules)


def unweighed(vault: Vault) -> list[Correction]:
    return [one for one in corrections(vault) if one.wanted and not one.is_weighed]


def weigh_logged(ladder: Ladder, mind_reads_rules: bool) -> list[Reply]:
    ladder.vault.summary = "Count logged corrections"
    steps = []
    for correction in unweighed(ladder.vault)[:_AT_ONCE]:
        steps += ladder.weigh(mark_weighed(ladder.vault, correction))
    told = tell_of(merged(steps), ladder, mind_reads_rules)
    return [reply.model_copy(update={"kind": "notice"}) for reply in told]


def unreadable_lines(vault: Vault) -> list[Reply]:
    too_long = _("a rule is one sentence of up to {limit} characters").format(limit=LONGEST_RULE)
    faults = [
        (line.entry, _("I don't know “{part}”").format(part=line.part) if line.part else too_long)
        for line in Rulebook(vault).malformed
    ]
    no_wish = _("it has no “Wanted:”")
    faults += [(one.entry, no_wish) for one in corrections(vault) if one.entry and not one.wanted]
    return [_skipping(entry, short(fault, 80)) for entry, fault in faults[:_MOST_REPORTED]]


def _difference(
    before: Placement, after: Placement, wanted: Alteration, origin: Provenance
) -> _Difference | None:
    if wanted.to_project and not (wanted.to_kind or wanted.to_list):
        did = str(Place(project=origin.project)) if origin.project else str(before.place)
        return _Difference("project", did, str(Place(project=wanted.to_project.lower())))
    if before.place != after.place:
        return _Difference("place", str(before.place), str(after.place))
    if after.due and before.due != after.due:
        same_day = not (wanted.when and wanted.when.names_day) or (
            before.due and before.due.day == after.due.day
        )
        time = f"{after.due.time:%H:%M}" if after.due.time and same_day else _moment(after.due)
        return _Difference("time", _moment(before.due) if before.due else "no time", time)
    if wanted.swap and not any(map(str.isdigit, "".join(wanted.swap))):
        return _Difference("words", quoted(wanted.swap[0]), sentence_of(Term(*wanted.swap)))
    old, new = text_of(before.entry), text_of(after.entry)
    return _Difference("words", quoted(old), quoted(new)) if old != new else None


def _insists(origin: Provenance, before: Placement, wanted: Alteration) -> bool:
    """Asking for the very place where a rule has put it is one more vote for that rule."""
    kind = "metric" if wanted.to_kind == "money" else wanted.to_kind
    place = Place(list=wanted.to_list) if wanted.to_list else Place(kind=kind)
    is_first = bool(origin.rules) and origin.correction is None
    return is_first and isinstance(wanted, Correct) and is_same_place(place, before.place)


def _looks_misread(before: Placement, after: Placement, wanted: Alteration) -> bool:
    """Another place, or the same hour in the other half of the day."""
    if wanted.to_kind or wanted.to_list or wanted.to_project:
        return True
    if not (before.due and before.due.time and after.due and after.due.time):
        return False
    return abs(before.due.start - after.due.start) == _HALF_A_DAY


def _superseding(turn: Turn, origin: Provenance, difference: _Difference) -> str:
    """What the bot itself did. Move → Item → Books is one correction, and not two."""
    earlier = Rulebook(turn.vault).corrections.get(origin.correction or "")
    if earlier is None or not difference.did.endswith(earlier.wanted):
        return difference.did
    turn.ladder.withdraw(earlier)
    return earlier.did


def _how_it_came(origin: Provenance, wanted: Alteration, difference: _Difference) -> str:
    if origin.unruled and str(place_of(origin.unruled)) == difference.wanted:
        return log.OBJECTION
    return log.WORDS if wanted.said else log.TAP


def _rules_behind(turn: Turn, origin: Provenance) -> list[Rule]:
    return list(filter(None, map(Rulebook(turn.vault).find, origin.rules)))


def _aspect(rule: Rule) -> Aspect:
    if isinstance(rule.demand, FileAt):
        return "project" if rule.demand.place.project else "place"
    return "time" if rule.area == "times" else "words"


def _with_provenance(reply: Reply, origin: Provenance, correction: str | None = None) -> Reply:
    update = {"entry": reply.about[0].id or origin.entry, "correction": correction}
    return reply.model_copy(update={"grounds": (origin.model_copy(update=update),)})


def _stated(placement: Placement) -> str:
    return f"{placement.place}, {_moment(placement.due)}" if placement.due else str(placement.place)


def _moment(due: Due) -> str:
    return str(due).replace("T", " ")


def _skipping(entry: Entry, fault: str) -> Reply:
    text = _("I am skipping “{line}” in {path}: {fault}.")
    return notice(text.format(line=short(text_of(entry), 60), path=entry.path, fault=fault))
