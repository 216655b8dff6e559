"""/why: the rule, evidence or source behind something that the bot sent."""

from handlers.conversation.offers import Offer
from handlers.conversation.reply import Ground, Reply, answer
from handlers.conversation.turn import Turn
from handlers.learning.telling import rule_line
from handlers.wording.dates import due_words
from handlers.wording.entries import RULE, and_more, short, text_of
from handlers.wording.language import _
from memory.learning import corrections as log
from memory.learning.corrections import Correction
from memory.learning.rule import Rule, sentence_in
from memory.learning.rulebook import Rulebook
from memory.vault.entry import Entry
from mind.times.when import Due

_ENTRIES, _RULES, _EVIDENCE = 5, 3, 3


async def why(turn: Turn) -> Reply:
    if not turn.shown:
        return answer(_("Send /why as a reply to one of my messages."))
    offer, book = turn.shown[0], Rulebook(turn.vault)
    reply = offer.reply
    entries = [entry for entry in reply.about or reply.numbered if not sentence_in(entry)]
    lines = []
    for entry in entries[:_ENTRIES]:
        lines += _source(turn, entry, await turn.offers.ground_of(entry.id))
    lines += and_more(len(entries) - _ENTRIES)

    applied = (key for ground in reply.grounds if not ground.correction for key in ground.rules)
    keys = list(dict.fromkeys((*applied, *reply.rules)))
    for rule in map(book.find, keys[:_RULES]):
        lines += _rule(rule, book) if rule else [_("A rule that has since been dropped.")]
    if reply.grounds and not keys:
        is_corrected = any(ground.correction for ground in reply.grounds)
        lines.append(_("You corrected it.") if is_corrected else _("No rule: I went by the words."))
    return answer("\n".join(lines) or _without_a_source(offer), about=reply.about)


def _source(turn: Turn, shown: Entry, ground: Ground | None) -> list[str]:
    entry = turn.vault.locate(shown)
    where = _("{path}, line {line}") if entry else _("it was in {path}")
    place = where.format(path=(entry or shown).path, line=(entry or shown).line + 1)
    lines = [f"“{short(text_of(shown), 60)}” · {place}"]
    if ground:
        when = due_words(Due.at(ground.at), turn.today)
        lines.append(_("From “{said}”, {when}").format(said=short(ground.said, 100), when=when))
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
