"""What a note with a plain name is, by the `type` in its header or by its folder."""

import re

from memory.vault import layout
from memory.vault.cache import Cache, Sieve
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document

_TYPE = re.compile(r"""(?i)["']?type["']?\s*:(.*)""")
_WORD = re.compile(r"""[\s"'\[-]*#?(\w+)[\s"'\]]*(?:[,#].*)?""")
_TEMPLATE = re.compile(r"(?i)(?:^|/)[\W\d_]*templates?[/.]|[ ._-]template\.\w+$")
_BY_FOLDER = {layout.PEOPLE: "person", layout.PROJECTS: "project"}
_DOTTED = ("user", "proj", "meet", "idea")


def of_type(vault: Vault, paths: list[str], wanted: str) -> list[str]:
    by_header = _by_header(vault, _with_headers(paths))
    by_folder = ((path, type_by_folder(path)) for path in _in_folders(paths))
    return [path for path, kind in (*by_folder, *by_header) if kind == wanted]


def type_at(vault: Vault, path: str) -> str | None:
    if _goes_by_its_header(path):
        return next(map(type_of, vault.documents([path])), None)
    return type_by_folder(path) if _goes_by_its_folder(path) else None


def type_of(note: Document) -> str | None:
    """Read as text, since parsing each header as YAML would be slow. Obsidian may write a list."""
    header = note.lines[: note.body_start]
    for number, line in enumerate(header):
        if found := _TYPE.fullmatch(line):
            word = _WORD.fullmatch(found[1].strip() or header[number + 1])
            return word[1].lower() if word else None
    return None


def type_by_folder(path: str) -> str | None:
    folder, _, name = layout.home_of(path).rpartition("/")
    return None if layout.is_index(path) or name.startswith("_") else _BY_FOLDER.get(folder)


def is_a_template(path: str) -> bool:
    """A template for people says `type: person` too."""
    return _TEMPLATE.search(path) is not None


def _has_a_plain_name(path: str) -> bool:
    is_someone_elses = layout.within(path, layout.LOGS, layout.FILES, layout.DRAFTS)
    is_dotted = path.count(".") > 1 and any(layout.is_named(path, prefix) for prefix in _DOTTED)
    return not (is_someone_elses or is_dotted or is_a_template(path))


def _goes_by_its_folder(path: str) -> bool:
    return type_by_folder(path) is not None and _has_a_plain_name(path)


def _goes_by_its_header(path: str) -> bool:
    return _has_a_plain_name(path) and type_by_folder(path) is None


def _subject_in(note: Document) -> list[tuple[str, str]]:
    kind = type_of(note) if b"-" in note.content[:8] else None
    return [(note.path, kind)] if kind and kind in _BY_FOLDER.values() else []


_with_headers, _in_folders = Sieve(_goes_by_its_header), Sieve(_goes_by_its_folder)
_by_header = Cache(_subject_in)
