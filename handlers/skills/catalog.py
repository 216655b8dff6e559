"""Listing, teaching and removing skills, and adding packs."""

from handlers.conversation.buttons import Checklist, Learn, Open, Packs, Skills, Unlearn
from handlers.conversation.reply import Button, Reply, answer, button, menu, receipt
from handlers.turn import Turn
from handlers.wording.entries import and_more, at_most, short
from handlers.wording.language import _, later
from memory.skills import shipped_packs, updates
from memory.skills.shipped_packs import Pack
from memory.skills.skill import Skill, path_for, skill_named, skills_in, written
from memory.vault import layout
from memory.vault.markdown.text import slug
from mind.plan import Task

PACK_NAMES: dict[Pack, str] = {
    "work": later("Work"),
    "personal": later("Personal"),
    "writing": later("Writing"),
}
_CONTENTS: dict[Pack, str] = {
    "work": later("a board (/board), standup notes (/standup) and the next task (/next)"),
    "personal": later("inbox triage (/triage), contexts (/contexts) and a weekly plan (/plan)"),
    "writing": later(
        "a style guide (/style, /check), drafts (/write) and an idea pipeline (/ideas)"
    ),
}
_MOST_LISTED, _MOST_STEPS = 30, 20


def list_skills(turn: Turn, _action: Skills) -> Reply:
    skills = sorted(skills_in(turn.vault), key=lambda skill: (skill.pack, skill.title))
    lines = [_line(turn, skill) for skill in skills[:_MOST_LISTED]]
    lines += and_more(len(skills) - len(lines))
    teaching = _(
        "Teach me one: “new skill: when I say packing, add passport and charger to the packing "
        "list, then what's on tomorrow?”"
    )
    own = [skill for skill in skills if not skill.pack][:8]
    buttons = [Button(label=short(one.title, 40), action=Open(path=one.path)) for one in own]
    title = _("Skills") if skills else _("No skills yet.")
    return menu(title, [*lines, "", teaching], [*buttons, button("Packs", Packs())])


def learn(turn: Turn, action: Learn) -> Reply:
    if not slug(action.title) or len(action.steps) > _MOST_STEPS:
        return answer(
            _("A skill needs a name, and at most {count} steps.").format(count=_MOST_STEPS)
        )
    path = path_for(action.title)
    is_new = turn.vault.read(path) is None
    turn.vault.write(path, f"{written(action.title, [action.trigger], action.steps)}\n".encode())
    turn.vault.summary = f"Learn a skill: {path}"
    opening = (
        _("🧰 New skill. Say “{trigger}” for:")
        if is_new
        else _("🧰 Replaced. Say “{trigger}” for:")
    )
    steps = (f"{number}. {short(step, 200)}" for number, step in enumerate(action.steps, 1))
    return receipt("\n".join([opening.format(trigger=action.trigger), *steps]))


def unlearn(turn: Turn, action: Unlearn) -> Reply:
    if (skill := skill_named(turn.vault, action.name)) is None:
        return answer(_("There is no skill called “{name}”.").format(name=short(action.name, 60)))
    turn.vault.write(skill.path, None)
    turn.vault.summary = f"Remove a skill: {skill.path}"
    return receipt(_("Removed: {text}").format(text=skill.title))


def packs(turn: Turn, action: Packs) -> Reply:
    if action.pack and action.is_wanted is not None:
        return (_add if action.is_wanted else _remove)(turn, action.pack)
    shown = [action.pack] if action.pack else shipped_packs.PACKS
    added = shipped_packs.added(turn.vault)
    return menu(
        _("That is part of a pack") if action.pack else _("Packs"),
        (f"{'☑' if pack in added else '☐'} {pack_line(pack)}" for pack in shown),
        (pack_button(pack, is_wanted=pack not in added) for pack in shown),
    )


def pack_line(pack: Pack) -> str:
    return f"{_(PACK_NAMES[pack])}: {_(_CONTENTS[pack])}"


def pack_button(pack: Pack, *, is_wanted: bool = True) -> Button:
    label, english = (_("Add {pack}"), "Add") if is_wanted else (_("Remove {pack}"), "Remove")
    return Button(
        label=label.format(pack=_(PACK_NAMES[pack])),
        english=f"{english} {pack}",
        action=Packs(pack=pack, is_wanted=is_wanted),
    )


def checklist(_turn: Turn, action: Checklist) -> Reply:
    """The steps that only a person, or a model, can follow."""
    lines = at_most(_MOST_STEPS, [f"• {short(step, 200)}" for step in action.steps])
    buttons = (Button(label=f"+ {short(s, 36)}", action=Task(text=s)) for s in action.steps[:8])
    return menu(short(action.title), lines or [_("Its procedure is empty.")], buttons)


def _add(turn: Turn, pack: Pack) -> Reply:
    shipped_packs.give(turn.vault, shipped_packs.shipped(pack))
    turn.vault.summary = f"Add the {pack} pack"
    phrases = (skill.triggers[0].replace("*", "…") for skill in shipped_packs.skills_of(pack))
    spoken = _("Or say: {phrases}").format(phrases=" · ".join(phrases))
    return receipt(f"🧰 {pack_line(pack)}\n{spoken}")


def _remove(turn: Turn, pack: Pack) -> Reply:
    """What the pack has helped to write stays, and so does a skill that the owner has edited."""
    paths = [skill.path for skill in skills_in(turn.vault) if skill.pack == pack]
    edited = [n for n in turn.vault.documents(paths) if not updates.was_shipped(n.path, n.lines)]
    for path in set(paths) - {note.path for note in edited}:
        turn.vault.write(path, None)
    turn.vault.summary = f"Remove the {pack} pack"
    lines = [_("Removed: {text}").format(text=_(PACK_NAMES[pack]))]
    lines += [_("Kept, since you have edited it: {path}").format(path=n.path) for n in edited]
    return receipt("\n".join(lines))


def _line(turn: Turn, skill: Skill) -> str:
    is_broken = any(note.header is None for note in turn.vault.documents([skill.path]))
    if is_broken:
        name = skill.path.removeprefix(f"{layout.SKILLS}/")
        return _("⚠ I can't read the header of {path}, so it answers only to its title.").format(
            path=name
        )
    return f"• {short(skill.title, 40)}: “{short(skill.triggers[0].replace('*', '…'), 40)}”"
