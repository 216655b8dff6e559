"""The writing pack's tools: the style guide, drafts and the idea pipeline."""

from handlers.conversation.buttons import Open, Use, on
from handlers.conversation.reply import Button, Reply, answer, button, gone, menu, receipt
from handlers.turn import Turn
from handlers.wording.entries import and_more, at_most, short
from handlers.wording.language import _, later, ngettext
from memory.notes import pieces, subjects
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import slug
from mind.plan import Change, IdeaStatus, Remove
from mind.rules.style_guide import breach_of, is_checkable
from mind.text.sentences import sentence

_MOST_LINES, _IN_A_STAGE = 30, 4
_LONGEST_TITLE = 80
_STAGES: dict[IdeaStatus, str] = {
    "ready": later("Ready"),
    "developing": later("Developing"),
    "seed": later("Seeds"),
}


async def style(turn: Turn, use: Use) -> Reply:
    if use.subject:
        entry = pieces.add_style_rule(turn.vault, sentence(use.subject))
        turn.record("filed", entry, "")
        return receipt(f"✒ {short(entry.text)} → {_('Style guide')}", entry)
    rules = pieces.style_rules(turn.vault)
    lines = at_most(_MOST_LINES, [f"• {short(rule.text)}" for rule in rules])
    hint = _("Add to it with /style never use semicolons. /check holds a text or a piece to it.")
    labels = ((_("Drop: {idea}").format(idea=short(rule.text, 30)), rule) for rule in rules[:12])
    buttons = (Button(label=label, action=on(Remove(), (rule,))) for label, rule in labels)
    return menu(_("Style guide"), [*lines, "", hint], buttons)


async def check(turn: Turn, use: Use) -> Reply:
    rules = [rule.text for rule in pieces.style_rules(turn.vault)]
    if not (rules and use.subject):
        return await style(turn, Use(tool="style"))
    is_a_title = len(use.subject) <= _LONGEST_TITLE
    piece = pieces.piece_called(turn.vault, use.subject) if is_a_title else None
    text = pieces.prose_of(piece) if piece else use.subject
    broken = [f"✗ {short(r, 80)}: “{short(at, 100)}”" for r in rules if (at := breach_of(r, text))]
    by_eye = [f"• {short(rule, 80)}" for rule in rules if not is_checkable(rule)]
    lines = broken[:_MOST_LINES] or [_("It breaks no rule that I can check.")]
    lines += ["", _("These take your own eye:"), *by_eye[:_MOST_LINES]] if by_eye else []
    return menu(short(piece.title) if piece else "", lines)


async def write(turn: Turn, use: Use) -> Reply:
    """A title starts a piece or opens it, and words after a colon or on further lines add to it."""
    vault = turn.vault
    if use.passed:
        return _from_an_idea(turn, use.passed[0])
    if not use.subject:
        return _list_pieces(pieces.pieces(vault))
    first, _break, below = use.subject.partition("\n")
    title, _colon, words = first.partition(":")
    if not slug(title) or len(title) > _LONGEST_TITLE:
        return answer(
            _("Give it a short title first, as in /write On sheds: Every street needs one.")
        )
    known = pieces.piece_called(vault, title)
    piece = known or pieces.start_piece(vault, sentence(title), turn.today)
    if words := f"{words}\n{below}".strip():
        piece = pieces.add_to_piece(vault, piece, words)
    elif known:
        return answer(_piece_line(piece), button("Open", Open(path=piece.path)))
    turn.record("wrote", Entry(piece.path, ""), "")
    hint = (
        "" if words else _("Add to it with /write {title}: your words.").format(title=piece.title)
    )
    return receipt(f"{_piece_line(piece)}\n{hint}".strip())


async def ideas(turn: Turn, _use: Use) -> Reply:
    vault = turn.vault
    stages: dict[str, list[tuple[str, Entry]]] = {stage: [] for stage in _STAGES}
    paths = [
        p for p in subjects.named(vault, subjects.IDEA) if not layout.within(p, layout.ARCHIVE)
    ]
    for note in vault.documents(paths):
        stage = stages.get(subjects.status_of(vault, note.path) or "seed", [])
        stage += [(note.title, entry) for entry in (*note.entries, *note.paragraph_lines)[:1]]
    for scratchpad in vault.documents([layout.SCRATCHPAD]):
        stages["seed"] += [(entry.text, entry) for entry in reversed(scratchpad.entries)]
    lines, buttons = [], []
    for name, heading in _STAGES.items():
        if titles := [f"💡 {short(title, 80)}" for title, _entry in stages[name]]:
            lines += ["", _(heading), *at_most(_IN_A_STAGE, titles)]
        buttons += [
            _next_stage_button(name, title, entry) for title, entry in stages[name][:_IN_A_STAGE]
        ]
    if not lines:
        return answer(_("No ideas yet. Send one: “idea: a shared tool shed”."))
    return menu(_("Idea pipeline"), lines, buttons)


def _next_stage_button(stage: IdeaStatus, title: str, entry: Entry) -> Button:
    if stage == "ready":
        label = _("Draft: {idea}").format(idea=short(title, 30))
        return Button(label=label, action=Use(tool="write", passed=(entry,)))
    further = Change(status="developing" if stage == "seed" else "ready")
    label = _("Advance: {idea}").format(idea=short(title, 30))
    return Button(label=label, action=on(further, (entry,)))


def _from_an_idea(turn: Turn, shown: Entry) -> Reply:
    vault = turn.vault
    for idea in vault.documents([entry.path for entry in filter(None, [vault.locate(shown)])]):
        if subjects.status_of(vault, idea.path) == "converted":
            return answer(_("That has been dealt with."))
        piece = pieces.start_piece(vault, idea.title, turn.today)
        words = "\n\n".join(line.text for line in (*idea.entries, *idea.paragraph_lines))
        subjects.set_status(vault, idea.path, "converted")
        turn.record("wrote", Entry(piece.path, ""), "")
        return receipt(_piece_line(pieces.add_to_piece(vault, piece, words)))
    return gone(shown)


def _list_pieces(found: list[Document]) -> Reply:
    shown = found[:_MOST_LINES]
    hint = _("Start one, or add to one, with /write On sheds: Every street needs one.")
    lines = [*map(_piece_line, shown), *and_more(len(found) - len(shown)), "", hint]
    buttons = (Button(label=short(p.title, 40), action=Open(path=p.path)) for p in shown[:8])
    return menu(_("Pieces"), lines, buttons)


def _piece_line(piece: Document) -> str:
    count = len(pieces.prose_of(piece).split())
    return f"✒ {short(piece.title, 80)} · " + ngettext("1 word", "{count} words", count)
