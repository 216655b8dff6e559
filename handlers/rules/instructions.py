"""Being told how to behave, and why."""

from dataclasses import replace

from handlers.conversation.buttons import Always, GiveReason, Leave
from handlers.conversation.reply import Reply, answer, button, receipt
from handlers.rules.news import ask_which_holds, limits_of, rule_line, tell_of
from handlers.rules.overview import no_such_rule
from handlers.tasks.changes import change
from handlers.turn import Turn
from handlers.wording.entries import RULE, short
from handlers.wording.language import _
from memory.rules import corrections as log
from memory.rules.corrections import Correction
from memory.rules.rule import Rule, rule_saying
from memory.rules.rulebook import Rulebook, save
from memory.vault.markdown.entry import Entry
from mind.plan import Altering, Correct, Instruct
from mind.rules.demands import FileAt, Place, Subject, Term, UsualTime, given_words
from mind.rules.instructions import LONGEST_RULE, demand_in, read_instruction
from mind.rules.places import Names
from mind.rules.quotes import whole
from mind.rules.sentences import sentence_of
from mind.text.words import terms


async def take(turn: Turn, intent: Instruct) -> list[Reply]:
    if len(intent.text) > LONGEST_RULE:
        text = _("A rule can be {limit} characters at most. Please say it shorter.")
        return [answer(text.format(limit=LONGEST_RULE))]
    if intent.is_a_complaint:
        return _take_complaint(turn, intent.text)
    return await _take_instruction(turn, intent, intent.text)


def give_reason(turn: Turn, action: GiveReason) -> Reply:
    if (rule := Rulebook(turn.vault).find(action.rule)) is None:
        return no_such_rule()
    if not action.reason.strip():
        asked = answer(_("What is the reason?"), button("Skip", Leave()))
        return asked.model_copy(update={"asks": action})
    rule = save(turn.vault, replace(rule, reason=action.reason.strip()), turn.today)
    return _receipt_for(turn, rule, [])


def amend_rule(turn: Turn, entry: Entry, wanted: Altering) -> Reply:
    """ "No, I meant 5pm", said of a rule."""
    book = Rulebook(turn.vault)
    if (rule := book.find(entry.id or "")) is None:
        return no_such_rule()
    time = wanted.when.due.time if wanted.when and wanted.when.due else None
    match rule.demand:
        case Term() as term if time and wanted.when:
            meaning = wanted.when.words if wanted.when.names_day else f"{time:%H:%M}"
            text = sentence_of(replace(term, meaning=meaning))
        case UsualTime() as usual if time:
            text = sentence_of(replace(usual, time=time))
        case FileAt(subject) if wanted.to_list or wanted.to_project:
            text = sentence_of(FileAt(subject, Place(None, wanted.to_list, wanted.to_project)))
        case _ if wanted.swap:
            text = whole(wanted.swap[0]).sub(wanted.swap[1].replace("\\", "\\\\"), rule.text)
        case _:
            return answer(_("Tell me the whole rule again, as it should be."), about=(entry,))
    amended = replace(rule, text=text, demand=demand_in(text, book.names))
    return _receipt_for(turn, save(turn.vault, amended, turn.today), [])


async def _take_instruction(turn: Turn, intent: Instruct, words: str) -> list[Reply]:
    names = Rulebook(turn.vault).names
    rule = _read(intent, words, names)
    put_right: list[Reply] = []
    if isinstance(rule.demand, FileAt) and intent.target.entries:
        rule, put_right = await _beginning_with(turn, intent, rule, rule.demand, names)
    if isinstance(rule.demand, FileAt) and rule.demand.subject == Subject():
        return [answer(_("Which messages do you mean? Name them, or reply to one."))]

    told = Correction(intent.said or words, "", rule.text, log.INSTRUCTION, project=rule.project)
    step = turn.ladder.state(rule, log.log_correction(turn.vault, told, turn.now))
    rule = step.after or rule
    reply = _receipt_for(turn, rule, limits_of(rule, turn.using.mind.reads_rules))
    if step.before:
        return [*put_right, reply]
    if not rule.reason:
        reason = GiveReason(rule=rule.key)
        rows = ((button("Add a reason", reason),),)
        reply = reply.model_copy(update={"buttons": rows, "asks": reason})
    if rule.entry and not put_right:  # Move, for a remark that was taken for a rule
        turn.filed.append(rule.entry)
    return [*put_right, reply, *ask_which_holds(rule, turn.ladder)]


def _read(intent: Instruct, words: str, names: Names) -> Rule:
    """The owner's own words if code can check them, else a model's plainer ones if it can."""
    said = read_instruction(intent.said, names)
    given = read_instruction(words, names)
    rule = rule_saying(said.rule, names)
    if rule.demand is None:
        rule = rule_saying(given.rule, names)
    if rule.demand is None and intent.plainly:
        plain = rule_saying(read_instruction(intent.plainly, names).rule, names)
        known = terms(" ".join((intent.said, *names.lists, *names.projects)))
        if plain.demand and terms(" ".join(given_words(plain.demand))) <= known:
            rule = plain
    reason, project = said.reason or given.reason or "", said.project or given.project
    return replace(rule, reason=reason, project=project)


async def _beginning_with(
    turn: Turn, intent: Instruct, rule: Rule, demand: FileAt, names: Names
) -> tuple[Rule, list[Reply]]:
    """ "No, those always go on the gifts list" is about the last thing filed, too."""
    shown = map(Entry.of, intent.target.entries)
    spoken_of = [entry for entry in map(turn.vault.locate, shown) if entry]
    ground = await turn.offers.ground_of(spoken_of[0].id) if len(spoken_of) == 1 else None
    if ground is None:
        return rule, []
    if demand.subject == Subject():
        like = rule_saying(sentence_of(FileAt(Subject(like=(ground.said,)), demand.place)), names)
        rule = replace(rule, text=like.text, demand=like.demand)
    place = demand.place
    wanted = Correct(to_kind=place.kind, to_list=place.list, to_project=place.project)
    moved = await change(turn, spoken_of[0], spoken_of[0], wanted)
    return rule, [moved] if moved.kind == "receipt" else []


def _take_complaint(turn: Turn, words: str) -> list[Reply]:
    last = turn.shown[0] if turn.shown else None
    said, did = (last.said or "", short(last.reply.text)) if last else ("", "")
    project = Rulebook(turn.vault).names.project_in(f"{said} {words}")
    correction = Correction(said, did, words, log.WORDS, project=project)
    correction = log.log_correction(turn.vault, correction, turn.now)
    turn.vault.summary = turn.vault.summary or "Log a correction"
    if steps := turn.ladder.weigh(correction):
        return tell_of(steps, turn.ladder, turn.using.mind.reads_rules) or [receipt(_("Noted."))]
    always = button("Always", Always(correction=correction.id))
    return [receipt(_("Noted. If it comes up again, I will make it a rule."), buttons=((always,),))]


def _receipt_for(turn: Turn, rule: Rule, remarks: list[str]) -> Reply:
    assert rule.entry, "it has been saved"
    turn.record("learned", rule.entry, "")
    why = [_("Why: {reason}").format(reason=short(rule.reason))] if rule.reason else []
    text = "\n".join([f"{RULE} {rule_line(rule)}", *why, *remarks])
    return Reply(kind="receipt", text=text, about=(rule.entry,), rules=(rule.key,))
