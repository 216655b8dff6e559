"""Reading a message that calls for a skill, or manages them."""

import datetime as dt
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import get_args

from handlers.conversation.buttons import (
    Brief,
    Learn,
    Operation,
    Packs,
    Review,
    Skills,
    Tool,
    Unlearn,
    Use,
)
from memory.skills import shipped_packs
from memory.skills.skill import Skill, called_for, skill_named
from memory.vault.folder import Vault
from mind.plan import Ask, Filing, Intent
from mind.text.phrases import Phrase
from mind.triggers import Call, teaching_in

COMMAND = re.compile(r"/(\w+)(?:\s+(.*))?", re.DOTALL)
_REMOVING = re.compile(r"(?i)(?:remove|delete|drop) (.+)")
_PACK = re.compile(r"(?i)(?:(?P<verb>add|install|remove) )?(?P<pack>work|personal|writing)")
_FILES = Phrase(
    r"(?:add|put) .* (?:to|on) .*list|add an? (?:task|note)|remind me|(?:note|todo|log):"
)


@dataclass(frozen=True)
class Called:
    skill: Skill
    is_whole: bool  # else the message only mentions it
    steps: list[str]


def read_managing(name: str, words: str, vault: Vault) -> Operation | None:
    """The commands of skills and packs."""
    if name in ("skills", "skill"):
        if taught := teaching_in(words) or teaching_in(f"/skills {words}"):
            return Learn(title=taught.title, trigger=taught.trigger, steps=taught.steps)
        return Unlearn(name=found[1]) if (found := _REMOVING.fullmatch(words)) else Skills()
    if name in ("packs", "pack"):
        if (found := _PACK.fullmatch(words)) is None:
            return Packs()
        is_wanted = (found["verb"] or "").lower() != "remove"
        return Packs.model_validate({"pack": found["pack"].lower(), "is_wanted": is_wanted})
    if tool := _tool_in(f"/{name} {words}"):
        pack = _pack_with(name)
        return tool if pack in shipped_packs.added(vault) else Packs(pack=pack)
    return None


def read_call(text: str, vault: Vault, now: dt.datetime) -> Called | None:
    """By a trigger, or as a command with the skill's name."""
    if command := COMMAND.fullmatch(text.strip()):
        skill = skill_named(vault, command[1])
        found = skill and (skill, Call(True, command[2] or ""))
    else:
        found = called_for(vault, text, now)
    if not found:
        return None
    skill, call = found
    steps = (re.sub(r"(?<!\S)\*(?![^\s`?.,])", lambda _: call.subject, s) for s in skill.steps)
    return Called(skill, call.is_whole, [step.strip() for step in steps])


def command_in(step: str, read: Callable[[str], Operation | None]) -> Operation | None:
    """A skill can look things up and file them. It cannot undo, forget or send."""
    bare = step.removeprefix("`").removesuffix("`")
    command = _tool_in(bare) or read(bare)
    return command if isinstance(command, Use | Ask | Brief | Review) else None


def is_for_the_bot(step: str, intents: Sequence[Intent]) -> bool:
    """ "Add socks to the packing list" is. "Run the tests" is for whoever reads the skill."""
    if step.startswith(("/", "`")):
        return False
    is_filing = bool(_FILES.match(step)) and all(isinstance(one, Filing) for one in intents)
    return is_filing or all(isinstance(one, Ask) for one in intents)


def _tool_in(text: str) -> Use | None:
    found = COMMAND.fullmatch(text.strip())
    if found is None or found[1].lower() not in get_args(Tool):
        return None
    return Use.model_validate({"tool": found[1].lower(), "subject": (found[2] or "").strip()})


def _pack_with(tool: str) -> shipped_packs.Pack:
    return next(
        pack
        for pack in shipped_packs.PACKS
        for skill in shipped_packs.skills_of(pack)
        if any(step.startswith(f"`/{tool}") for step in skill.steps)
    )
