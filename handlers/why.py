"""/why and "more on 3": the rule, evidence or source behind something that the bot sent."""

from handlers.answers.cards import card
from handlers.briefing.nudges import word_silence
from handlers.conversation.buttons import Card, Why, entries_of
from handlers.conversation.offers import Offer
from handlers.conversation.reply import Provenance, Reply, answer, gone
from handlers.rules.news import rule_line
from handlers.turn import Turn
from handlers.wording.dates import due_words
from handlers.wording.entries import RULE, and_more, describe, short, text_of
from handlers.wording.language import _
from heartbeat.nudges.beat import LAST_SILENCE, Silence
from memory.notes.links import linked
from memory.notes.subjects import PERSON, PROJECT, project_called
from memory.rules import corrections as log
from memory.rules.corrections import Correction
from memory.rules.rule import Rule, sentence_in
from memory.rules.rulebook import Rulebook
from memory.state.marks import Marks
from memory.tasks.task import read_task
from memory.vault.markdown.entry import Entry
from mind.plan import Detail
from mind.times.when import Due

_ENTRIES, _RULES, _EVIDENCE = 5, 3, 3


async def why(turn: Turn, _action: Why) -> Reply:
    stored = None if turn.scene.replied else await Marks(turn.database).get(LAST_SILENCE)
    silence = [word_silence(Silence.model_validate_json(stored), turn.today)] if stored else []
    if not turn.shown:
        return answer("\n".join(silence) or _("Send /why as a reply to one of my messages."))
    offer, book = turn.shown[0], Rulebook(turn.vault)
    reply = offer.reply
    entries = [entry for entry in reply.about or reply.numbered if not sentence_in(entry)]
    lines = [reply.why] if reply.why else []
    for entry in entries[:_ENTRIES]:
        lines += _source(turn, entry, await turn.offers.provenance_of(entry.id))
    lines += and_more(len(entries) - _ENTRIES)

    applied = (key for origin in reply.grounds if not origin.correction for key in origin.rules)
    keys = list(dict.fromkeys((*applied, *reply.rules)))
    for rule in map(book.find, keys[:_RULES]):
        lines += _rule(rule, book) if rule else [_("A rule that has since been dropped.")]
    if reply.grounds and not keys:
        is_corrected = any(origin.correction for origin in reply.grounds)
        lines.append(_("You corrected it.") if is_corrected else _("No rule: I went by the words."))
    text = "\n\n".join(["\n".join(lines) or _without_a_source(offer), *silence])
    same = {"about", "grounds", "rules", "why"}  # so that asking again is told the same
    return answer(text).model_copy(update={name: getattr(reply, name) for name in same})


async def detail(turn: Turn, action: Detail) -> list[Reply]:
    return [await _detail(turn, entry) for entry in entries_of(action)]


async def _detail(turn: Turn, shown: Entry) -> Reply:
    """ "More on 3": the line, where it came from, and whom and what it concerns."""
    if (entry := turn.vault.locate(shown)) is None:
        return gone(shown)
    vault, task = turn.vault, read_task(entry)
    source = _source(turn, entry, await turn.offers.provenance_of(entry.id))
    paths = [path for kind in (PERSON, PROJECT) for path in linked(vault, entry, kind)]
    paths += filter(None, [project_called(vault, task.project)] if task and task.project else [])
    cards = [card(turn.finder, Card(path=path)) for path in list(dict.fromkeys(paths))[:2]]
    own = "\n".join([describe(vault, entry, turn.today), *source[1:], entry.path])
    return answer(
        "\n\n".join([own, *(f"{one.title}\n{one.text}" for one in cards)]), about=(entry,)
    )


def _source(turn: Turn, shown: Entry, origin: Provenance | None) -> list[str]:
    entry = turn.vault.locate(shown)
    where = _("{path}, line {line}") if entry else _("it was in {path}")
    place = where.format(path=(entry or shown).path, line=(entry or shown).line + 1)
    lines = [f"“{short(text_of(shown), 60)}” · {place}"]
    if origin:
        when = due_words(Due.at(origin.at), turn.today)
        lines.append(_("From “{said}”, {when}").format(said=short(origin.said, 100), when=when))
    return lines


def _rule(rule: Rule, book: Rulebook) -> list[str]:
    lines = [f"{RULE} {rule_line(rule)} · {rule.entry.path if rule.entry else ''}"]
    if rule.reason:
        lines.append(_("Why: {reason}").format(reason=short(rule.reason)))
    evidence = book.evidence(rule.evidence)
    return [*lines, *map(_incident, evidence[-_EVIDENCE:]), *and_more(len(evidence) - _EVIDENCE)]


def _incident(correction: Correction) -> str:
    day = (correction.entry and correction.entry.date) or ""
    if correction.via == log.INSTRUCTION:
        text = _("• {day} You said “{said}”")
    else:
        text = _("• {day} “{said}”: {did} → {wanted}")
    said, did, wanted = (short(t, 60) for t in (correction.said, correction.did, correction.wanted))
    return text.format(day=day, said=said, did=did, wanted=wanted)


def _without_a_source(offer: Offer) -> str:
    if offer.said:
        text = _("It answers “{said}”, and rests on no rule or note.")
        return text.format(said=short(offer.said, 100))
    if offer.turn:
        return _("It answers a button that you pressed, and rests on no rule or note.")
    return _("It tells of something that I ran into, and rests on no rule or note.")
