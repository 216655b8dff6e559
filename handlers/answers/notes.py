"""/find by name, and reading a whole note."""

from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from handlers.conversation.buttons import Find, Open
from handlers.conversation.reply import Button, Reply, answer, gone, page_of
from handlers.turn import Turn
from handlers.wording.entries import describe_task, place_of, short
from handlers.wording.language import _
from memory.log import whereabouts
from memory.tasks.task import read_task
from memory.vault.folder import Vault
from memory.vault.markdown.document import HEADING, Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import plain

_NAMES_A_PAGE = 10
_CHARACTERS_A_PAGE = 3000


def find_notes(turn: Turn, action: Find) -> Reply:
    pattern = action.pattern.casefold().removesuffix(".md")
    paths = [
        path
        for path in turn.vault.paths()
        for name in [path.casefold()[: -len(".md")]]
        if any(
            fnmatchcase(one, wanted)
            for one in (name, PurePosixPath(name).name)
            for wanted in (pattern, f"{pattern}.*")
        )
    ]
    if not paths:
        return answer(_("No note is named like “{name}”.").format(name=short(action.pattern, 60)))
    shown, turning, count = page_of(action, paths, _NAMES_A_PAGE)
    rows = (*((open_button(turn.vault, path),) for path in shown), turning)
    return Reply(
        kind="answer",
        title=f"{short(action.pattern, 60)} ({len(paths)}){count}",
        text="\n".join(f"{place_of(turn.vault, p)} · {PurePosixPath(p).stem}" for p in shown),
        buttons=tuple(filter(None, rows)),
    )


def open_note(turn: Turn, action: Open) -> Reply:
    for note in turn.vault.documents([whereabouts(turn.vault, action.path)]):
        turn.finder.consulted.add(note.path)
        [text], turning, count = page_of(action, _pages(_as_read(turn, note)), 1)
        page = answer(text.strip() or _("It is empty."), *turning)
        return page.model_copy(update={"title": short(note.title) + count})
    return gone(action.path)


def open_button(vault: Vault, path: str) -> Button:
    title = "".join(note.title for note in vault.documents([path]))
    return Button(label=_("Open {note}").format(note=short(title, 40)), action=Open(path=path))


def _as_read(turn: Turn, note: Document) -> list[str]:
    lines = []
    for line in note.lines[note.body_start :]:
        entry, heading = Entry(note.path, line), HEADING.fullmatch(line)
        if heading:
            lines += [] if plain(heading[2]) == note.title else [f"\n{plain(heading[2]).upper()}"]
        elif entry.bullet and (task := read_task(entry)):
            lines.append(describe_task(task, turn.today))
        else:
            lines.append(f"{'• ' if entry.bullet else ''}{plain(entry.body)}")
    # A heading with nothing under it, and a gap under any, only take room on a phone.
    filled = [line for line in lines if line]
    ends = zip(filled, [*filled[1:], "\n"], strict=False)
    return [line for line, below in ends if not (line[0] == below[0] == "\n")]


def _pages(lines: list[str]) -> list[str]:
    pages = [""]
    for line in lines:
        for at in range(0, len(line) or 1, _CHARACTERS_A_PAGE):
            piece = line[at : at + _CHARACTERS_A_PAGE]
            if pages[-1].strip() and len(pages[-1]) + len(piece) > _CHARACTERS_A_PAGE:
                pages.append("")
            pages[-1] += f"{piece}\n"
    return pages
