"""Rules that the owner states, explains, amends, lists (/rules) or drops."""

from dataclasses import replace

from handlers.conversation.buttons import Always, DropRule, GiveReason, Leave, Rules
from handlers.conversation.reply import Button, Reply, answer, button, page_of, receipt
from handlers.rules.news import ask_which_holds, limits_of, rule_line, tell_of
from handlers.tasks.changes import change
from handlers.turn import Turn
from handlers.wording.entries import RULE, short
from handlers.wording.language import _, ngettext
from memory.rules import corrections as log
from memory.rules.corrections import Correction
from memory.rules.rule import Rule, rule_saying
from memory.rules.rulebook import Rulebook, save
from memory.vault.markdown.entry import Entry
from mind.plan import Alteration, Correct, Instruct
from mind.rules.demands import FileAt, Place, Subject, Term, UsualTime, given_words, sentence_of
from mind.rules.forms import whole
from mind.rules.instructions import LONGEST_RULE, demand_in, read_instruction
from mind.rules.places import Names
from mind.text.words import matching, terms

_A_PAGE = 6
_A_ROW = 3


async def instruct(turn: Turn, intent: Instruct) -> list[Reply]:
    if len(intent.text) > LONGEST_RULE:
        text = _("A rule can be {limit} characters at most. Please say it shorter.")
        return [answer(text.format(limit=LONGEST_RULE))]
    if intent.is_a_complaint:
        return _take_complaint(turn, intent.text)
    return await _take_instruction(turn, intent)


def give_reason(turn: Turn, action: GiveReason) -> Reply:
    if (rule := Rulebook(turn.vault).find(action.rule)) is None:
        return no_such_rule()
    if not action.reason.strip():
        asked = answer(_("What is the reason?"), button("Skip", Leave()))
        return asked.model_copy(update={"asks": action})
    rule = save(turn.vault, replace(rule, reason=action.reason.strip()), turn.today)
    return _receipt_for(turn, rule, [])


def amend_rule(turn: Turn, entry: Entry, wanted: Alteration) -> Reply:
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


def list_rules(turn: Turn, action: Rules) -> Reply:
    rules = sorted(Rulebook(turn.vault).rules, key=lambda rule: -rule.confidence)
    rules = matching(action.about, rules, lambda rule: rule.text).sure or rules
    if not rules:
        return answer(_("No rules yet. Correct me, or tell me one: “when I say EOD I mean 6pm”."))
    shown, turning, _count = page_of(action, list(enumerate(rules, 1)), _A_PAGE)
    forget = [
        Button(
            label=f"{_('Forget')} {number}" if len(rules) > 1 else _("Forget"),
            english=f"Forget {number}",
            action=DropRule(rule=rule.key),
        )
        for number, rule in shown
    ]
    rows = (tuple(forget[:_A_ROW]), tuple(forget[_A_ROW:]), turning)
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


async def _take_instruction(turn: Turn, intent: Instruct) -> list[Reply]:
    names = Rulebook(turn.vault).names
    rule = _read(intent, names)
    put_right: list[Reply] = []
    if isinstance(rule.demand, FileAt) and intent.target.entries:
        rule, put_right = await _apply_to_last_entry(turn, intent, rule, rule.demand, names)
    if isinstance(rule.demand, FileAt) and rule.demand.subject == Subject():
        return [answer(_("Which messages do you mean? Name them, or reply to one."))]

    told = Correction(
        intent.said or intent.text, "", rule.text, log.INSTRUCTION, project=rule.project
    )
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


def _read(intent: Instruct, names: Names) -> Rule:
    """The owner's own words if code can check them, else a model's plainer ones if it can."""
    said = read_instruction(intent.said, names)
    given = read_instruction(intent.text, names)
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


async def _apply_to_last_entry(
    turn: Turn, intent: Instruct, rule: Rule, demand: FileAt, names: Names
) -> tuple[Rule, list[Reply]]:
    """ "No, those always go on the gifts list" is about the last thing filed, too."""
    shown = map(Entry.of, intent.target.entries)
    spoken_of = [entry for entry in map(turn.vault.locate, shown) if entry]
    origin = await turn.offers.provenance_of(spoken_of[0].id) if len(spoken_of) == 1 else None
    if origin is None:
        return rule, []
    if demand.subject == Subject():
        like = rule_saying(sentence_of(FileAt(Subject(like=(origin.said,)), demand.place)), names)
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
