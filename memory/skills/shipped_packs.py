"""The packs of skills that come with the bot. None is in a vault until the owner adds it."""

from functools import cache
from pathlib import Path
from typing import Literal, get_args

from memory.skills.skill import Skill, read_skill, skills_in
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document

Pack = Literal["work", "personal", "writing"]
PACKS: tuple[Pack, ...] = get_args(Pack)

# Tells a skill that the owner has deleted from one that is new to its pack.
_GIVEN = ".jotkeep-shipped"


@cache
def shipped(pack: Pack) -> list[Document]:
    """Each at the path that it has in a vault."""
    files = sorted((Path(__file__).parent / "packs" / pack).glob("*.md"))
    return [Document(f"{layout.SKILLS}/{file.name}", file.read_bytes()) for file in files]


def skills_of(pack: Pack) -> list[Skill]:
    return [read_skill(note) for note in shipped(pack)]


def added(vault: Vault) -> list[Pack]:
    present = {skill.pack for skill in skills_in(vault)}
    return [pack for pack in PACKS if pack in present]


def given(vault: Vault) -> set[str]:
    return {line for note in vault.documents([_GIVEN]) for line in note.lines if line}


def give(vault: Editor, notes: list[Document]) -> None:
    """A file of the owner's at the same path stays as it is."""
    for note in notes:
        vault.start(note.path, note.text)
    paths = sorted(given(vault) | {note.path for note in notes})
    vault.write(_GIVEN, "".join(f"{path}\n" for path in paths).encode())
