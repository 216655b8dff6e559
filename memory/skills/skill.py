"""A skill: a note with the phrases that call for it, and a procedure."""

import datetime as dt
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from memory.vault import layout
from memory.vault.cache import once_per_note
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import CHECKBOX
from memory.vault.markdown.text import escape_line, plain, slug
from mind.triggers import Call, call_in

_TRIGGERS = ("Triggers", "Trigger")
_PROCEDURES = ("Procedure", "Steps", "Procedimiento", "Pasos")


@dataclass(frozen=True)
class Skill:
    path: str
    title: str
    triggers: tuple[str, ...]
    steps: tuple[str, ...]
    text: str  # all of it, for a model
    pack: str = ""

    @property
    def name(self) -> str:
        file = PurePosixPath(self.path)
        return file.parent.name if file.stem.lower() == "skill" else file.stem


def skills_in(vault: Vault) -> list[Skill]:
    paths = [path for path in vault.paths(layout.SKILLS) if not layout.is_index(path)]
    return [read_skill(note) for note in vault.documents(paths)]


def called_for(vault: Vault, text: str, now: dt.datetime) -> tuple[Skill, Call] | None:
    """A whole match before a mention, then the longest trigger, then the owner's own skill."""
    fits = [
        (call.is_whole, len(trigger), not skill.pack, skill, call)
        for skill in skills_in(vault)
        for trigger in skill.triggers
        if (call := call_in(text, trigger, now))
    ]
    return max(fits, key=lambda fit: fit[:3])[3:] if fits else None


def skill_named(vault: Vault, name: str) -> Skill | None:
    wanted = slug(name)
    return next((s for s in skills_in(vault) if wanted in (slug(s.name), slug(s.title))), None)


@once_per_note
def read_skill(note: Document) -> Skill:
    header, lines = note.header or {}, note.text_lines

    def under(headings: Sequence[str]) -> list[range]:
        return [range(*span) for span in map(note.chapter, headings) if span != (0, 0)]

    listed = header.get("triggers") or header.get("trigger") or []
    fields = note.fields(*_TRIGGERS)
    bulleted = [e for e in lines if any(e.line in span for span in under(_TRIGGERS))]
    typed = [*(value for _, value in fields), *(entry.text for entry in bulleted)]
    typed += [] if isinstance(listed, list) else [str(listed)]
    triggers = [str(one) for one in listed if one] if isinstance(listed, list) else []
    triggers += [one for phrases in typed for one in re.split("[,;]", phrases)]

    rest = [e for e in lines if e not in bulleted and e not in (entry for entry, _ in fields)]
    steps = [e for e in rest if any(e.line in span for span in under(_PROCEDURES))]
    return Skill(
        path=note.path,
        title=note.title,
        triggers=tuple(filter(None, (one.strip(" \"'“”«»`") for one in triggers))) or (note.title,),
        steps=tuple(
            CHECKBOX.sub("", e.text, count=1) if CHECKBOX.match(e.text) else e.text
            for e in steps or [e for e in rest if e.bullet] or rest
        ),
        text=plain("\n".join(note.lines[note.body_start :])).strip(),
        pack=str(header.get("pack") or ""),
    )


def path_for(name: str) -> str:
    return f"{layout.SKILLS}/{slug(name)}{'-skill' if slug(name) == 'index' else ''}.md"


def written(title: str, triggers: Sequence[str], steps: Sequence[str]) -> str:
    listed = (f"  - {json.dumps(trigger.lower(), ensure_ascii=False)}" for trigger in triggers)
    numbered = (f"{number}. {escape_line(step)}" for number, step in enumerate(steps, 1))
    heading = f"# {escape_line(title)}"
    return "\n".join(
        ["---", "triggers:", *listed, "---", "", heading, "", "## Procedure", "", *numbered]
    )
