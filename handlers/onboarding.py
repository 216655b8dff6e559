"""/start and /setup: five questions, each of which can be skipped."""

import re
from typing import cast

from handlers.conversation.buttons import Welcome
from handlers.conversation.reply import Reply, answer, button
from handlers.help import examples
from handlers.skills.catalog import PACK_NAMES, pack_button, pack_line
from handlers.turn import Turn
from handlers.wording.entries import short
from handlers.wording.language import _, language, later, speaking
from heartbeat.hours import read_hours, set_hours
from memory.notes import subjects
from memory.owner import language_called, read_zone, set_profile
from memory.rules.rule import rule_saying
from memory.rules.rulebook import Rulebook, save
from memory.skills import shipped_packs
from memory.vault import layout
from mind.introductions.wishes import uses_in
from mind.plan import QUESTIONS, Introduce, Note, Question
from mind.scene import IN_SIGHT_FOR, introduction_in
from mind.text.sentences import sentence

_NO_EMOJI = re.compile(r"(?i)\b(?:no|without|sin) emojis?")
# Each label, and what it puts in the file, where a model reads it.
_CHOICES: dict[Question, dict[str, str]] = {
    "purpose": {
        **{name: pack for pack, name in PACK_NAMES.items()},
        later("Everything"): "everything",
    },
    "briefing": {"07:00": "07:00", "08:00": "08:00", "09:00": "09:00", later("None"): "off"},
    "style": {
        later("Brief"): "Brief and direct",
        later("Warm"): "Warm and encouraging",
        later("No emoji"): "Plain, with no emoji",
    },
}


def welcome(turn: Turn, action: Welcome) -> Reply:
    if action.language and (refusal := set_language(turn, action.language)):
        return refusal
    with speaking(turn.owner.locale):
        lines = language_remarks(turn) if action.language else []
        lines += [examples()] if action.is_first else []
        lines.append(_("Five quick questions. Skip any, or just start texting me."))
        return _ask(turn, "name", lines)


def set_language(turn: Turn, name: str) -> Reply | None:
    """Gives a refusal, if there is no such language."""
    if (code := language_called(name)) is None:
        text = _("I don't know the language “{name}”. Try /setup english, or /setup español.")
        return answer(text.format(name=short(name, 40)))
    country = "" if "_" in code else turn.owner.locale.partition("_")[2]
    _fill(turn, layout.OWNER, "Locale", "_".join(filter(None, (code, country))))
    return None


def language_remarks(turn: Turn) -> list[str]:
    lines = []
    if turn.using.defaults.locale:
        lines.append(_("JOTKEEP_LOCALE is set, and wins over this."))
    elif not turn.owner.locale.startswith(language()):
        lines.append("I have no wording of my own in that language. A model answers in yours.")
    if not (turn.using.mind.reads_rules or turn.owner.locale.startswith("en")):
        lines.append(_("Without a model I understand only English, and keep the rest as notes."))
    return lines


def introduce(turn: Turn, action: Introduce) -> Reply:
    if action.asks_again:
        return _ask(turn, action.question, [])
    if (place := action.answers.get("zone")) and read_zone(place) is None:
        text = _(
            "I don't know where “{place}” is. Name a big city near you, or share your location."
        )
        unknown = _ask(turn, "zone", []).model_copy(
            update={"text": text.format(place=short(place, 40))}
        )
        keeping = (button("Keep as note", Note(text=place)),)
        return unknown.model_copy(update={"buttons": (*unknown.buttons, keeping)})
    lines = ["\n".join(_take(turn, one, given) for one, given in action.answers.items())]
    later_ones = QUESTIONS[QUESTIONS.index(action.question) + 1 :]
    following: Question = next((one for one in later_ones if one not in action.answers), "end")
    lines = list(filter(None, lines))
    return _close(turn, lines) if following == "end" else _ask(turn, following, lines)


def with_open_question(turn: Turn, replies: list[Reply]) -> list[Reply]:
    """After a message that answered none, its receipt ends with the question once more."""
    question, last = _open_question(turn), replies[-1] if replies else None
    if not (question and last and last.kind == "receipt"):
        return replies
    still = _("Still open: {question}").format(question=_question(turn, question))
    return [*replies[:-1], last.model_copy(update={"text": f"{last.text}\n\n{still}"})]


def _open_question(turn: Turn) -> Question | None:
    found = None if turn.scene.replied else introduction_in(turn.scene.shown)
    return cast(Question, found[0].subject) if found and found[1] < IN_SIGHT_FOR else None


def _ask(turn: Turn, question: Question, lines: list[str]) -> Reply:
    position, asking = QUESTIONS.index(question), Introduce(question=question)
    is_a_guess = question == "zone"
    choices = (
        {later("That's right"): turn.owner.home.key} if is_a_guess else _CHOICES.get(question, {})
    )
    own = tuple(
        button(label, Introduce(question=question, answers={question: value}), yes=is_a_guess)
        for label, value in choices.items()
    )
    back = [
        button("Back", Introduce(question=one, asks_again=True))
        for one in QUESTIONS[:position][-1:]
    ]
    moving = (*back, button("Skip", asking), button("Skip all", Introduce(question="end")))
    asked = f"{position + 1}/{len(QUESTIONS) - 1} {_question(turn, question)}"
    return Reply(
        kind="answer",
        text="\n\n".join([*lines, asked]),
        buttons=tuple(filter(None, (own, moving))),
        asks=asking,
    )


def _question(turn: Turn, question: Question) -> str:
    name = subjects.detail(turn.vault, layout.OWNER, "Name")
    asked = {
        "name": _("What should I call you?"),
        "zone": _("Which city are you in? Or share your location. I take it to be {time} there."),
        "purpose": _("What do you mostly want me for?"),
        "briefing": _("When would you like your morning briefing? It is now: {times}."),
        "style": _("How should I sound? Pick one, or say it in your own words."),
    }[question].format(time=f"{turn.now:%H:%M}", times=read_hours(turn.vault).briefing)
    return f"{asked} ({short(name, 40)})" if name and question == "name" else asked


def _take(turn: Turn, question: Question, given: str) -> str:
    """Writes it down, and says what was written."""
    match question:
        case "name":
            _fill(turn, layout.OWNER, "Name", given)
            return _("Hello, {name}.").format(name=given)
        case "zone":
            _fill(turn, layout.OWNER, "Time zone", given)
            if turn.using.defaults.zone and turn.using.defaults.zone.key != given:
                return _("Noted, but JOTKEEP_TIMEZONE is set to {zone}, and wins.").format(
                    zone=turn.using.defaults.zone
                )
            zone = (
                f"UTC{turn.owner.local(turn.sent_at):%Z}" if given.startswith("Etc/GMT") else given
            )
            return _("🌍 {zone}, where it is {time}.").format(zone=zone, time=f"{turn.now:%H:%M}")
        case "purpose":
            _fill(turn, layout.OWNER, "Purpose", sentence(given))
            return f"✓ {short(sentence(given))}"
        case "briefing":
            set_hours(turn.vault, "Briefing", given)
            turn.vault.summary = f"Set up: {layout.HEARTBEAT}"
            return f"🔔 {_('Briefing')}: {given}"
    _fill(turn, layout.SOUL, "Style", sentence(given))
    book = Rulebook(turn.vault)
    rule = rule_saying("Never use emoji", book.names)
    if _NO_EMOJI.search(given) and not any(one.demand == rule.demand for one in book.rules):
        save(turn.vault, rule, turn.today)
    return f"✓ {short(sentence(given))}"


def _close(turn: Turn, lines: list[str]) -> Reply:
    uses = uses_in(subjects.detail(turn.vault, layout.OWNER, "Purpose") or "")
    offered = [
        p for p in shipped_packs.PACKS if p in uses and p not in shipped_packs.added(turn.vault)
    ]
    lines.append(_("All set. Text me anything. /help has examples, and /setup asks again."))
    if offered:
        lines.append("\n".join([_("If you like, add a pack:"), *map(pack_line, offered)]))
    return Reply(
        kind="answer",
        text="\n\n".join(lines),
        buttons=tuple((pack_button(pack),) for pack in offered),
        asks=Introduce(question="end"),
    )


def _fill(turn: Turn, path: str, name: str, value: str) -> None:
    set_profile(turn.vault, path, name, value)
    turn.vault.summary = f"Set up: {path}"
