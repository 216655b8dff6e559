"""The tools that only look. Each docstring is what an agent is told of its tool."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from bot.channel import BadInputError
from bot.channels.mcp import shapes
from bot.channels.mcp.shapes import Name, Words, about, read_due
from bot.wiring import Bot
from handlers.agents import id_of
from memory.errors import StorageError
from memory.notes.graph import Graph
from memory.query.finder import is_a_search
from memory.query.tasks import selected, urgency
from memory.rules.rulebook import Rulebook, is_within
from memory.tasks.lookup import list_names, list_path, open_tasks, uncounted
from memory.vault import layout
from memory.vault.conflicts import original_of
from memory.vault.folder import Vault
from memory.vault.markdown.text import LINK, link_parts
from mind.query import Grouping, Kind, Measure, Query, Status
from mind.times.periods import QueryError

MOST_CHARACTERS = 40_000


@dataclass
class ReadTools:
    bot: Bot
    ready: Callable[[], Awaitable[None]]  # waits for the encoder

    async def search(
        self,
        query: Annotated[Words, about("Plain words or a question.", max_length=2000)],
        limit: Annotated[int, about("How many hits.", ge=1, le=100)] = 10,
    ) -> shapes.Hits:
        """Search the owner's notes, decisions, tasks and logs by words and by meaning.

        Use it before asking the owner what they may have written down. Hits come best first,
        however weak, with their lines for `read`. A `speaker` other than "me" is not the owner.
        """
        await self.ready()
        hits = []
        for hit in await self.bot.search.find(query, self.bot.now.date(), limit):
            date = str(hit.date) if hit.date else None
            hits.append(
                shapes.Hit(
                    path=hit.path,
                    start=hit.start,
                    end=hit.end,
                    text=self.bot.masked(hit.text),
                    date=date,
                )
            )
            if hit.speaker:
                hits[-1]["speaker"] = hit.speaker
        return shapes.Hits(hits=hits)

    async def read(
        self,
        path: Annotated[Words, about("Such as user/inbox.md, or a [[link]].", max_length=1000)],
        start: Annotated[int, about("The first line, counted from 1.", ge=1)] = 1,
        end: Annotated[int | None, about("The last line, included.", ge=1)] = None,
    ) -> shapes.Lines:
        """Read a markdown note of the vault, up to 40,000 characters a call.

        AGENTS.md says what is going on now and where things are.
        """
        vault = self.bot.vault
        if (note := vault.read(_inside(vault.root, _followed(vault, path)))) is None:
            raise BadInputError(f"There is no note {path}.")
        lines = self.bot.masked("\n".join(note.lines)).split("\n")
        if start > len(lines):
            raise BadInputError(f"start: {path} ends at line {len(lines)}.")
        if end is not None and end < start:
            raise BadInputError(f"end: line {end} is before line {start}.")
        whole = "\n".join(lines[start - 1 : end])
        text = whole
        if len(whole) > MOST_CHARACTERS:  # at the end of a line, unless the first is too long
            text = whole[: MOST_CHARACTERS + 1].rpartition("\n")[0] or whole[:MOST_CHARACTERS]
        with suppress(StorageError):  # a full disk must not keep a note from being read
            await self.bot.uses.count([note.path], self.bot.now.date())
        return shapes.Lines(
            path=note.path,
            start=start,
            end=start + text.count("\n"),
            lines=len(lines),
            text=text,
            truncated=text != whole,
        )

    async def list_tasks(
        self,
        due_by: Annotated[Words | None, about("Only those due by this YYYY-MM-DD.")] = None,
        project: Annotated[Name | None, about("Only this project's.")] = None,
        list: Annotated[Name | None, about("A list's items, in place of tasks.")] = None,
        limit: Annotated[int, about("How many at most.", ge=1, le=500)] = 50,
    ) -> shapes.Tasks:
        """List the owner's open tasks, most pressing first, or the items of a named list."""
        vault, now = self.bot.vault, self.bot.now
        today = now.date()
        if list is not None and list_path(vault, list) not in list_names(vault).values():
            known = ", ".join(list_names(vault)) or "none"
            raise BadInputError(f"list: there is no list “{list}”. There are: {known}.")
        query = Query(
            kinds=("item" if list else "task",),
            list=list or "",
            project=project or "",
            status="any",
        )
        tasks = [task for task, _due in selected(vault, open_tasks(vault), query, None, today)]
        if due_by:
            last = read_due("due_by", due_by, self.bot.owner).day
            tasks = [task for task in tasks if (due := task.due_as_of(today)) and due.day <= last]
        shown = [
            shapes.OpenTask(
                id=id_of(task),
                text=self.bot.masked(task.text),
                due=str(due) if (due := task.due_as_of(today)) else None,
                repeat=task.repeat.words if task.repeat else None,
                priority=task.priority,
                project=task.project,
                list=task.list_name,
                tags=tuple(task.tags),
                path=task.entry.path,
                line=task.entry.line + 1,
            )
            for task in sorted(tasks, key=lambda task: urgency(task, today))[:limit]
        ]
        return shapes.Tasks(
            now=f"{now:%Y-%m-%dT%H:%M}",
            total=len(tasks),
            tasks=shown,
            uncounted=len(uncounted(vault)),
        )

    async def query(
        self,
        kinds: Annotated[tuple[Kind, ...], about("With none, `words` are searched for.")] = (),
        words: Annotated[
            str, about("All must occur; commas part alternatives.", max_length=500)
        ] = "",
        person: Annotated[str, about("Whom it concerns.", max_length=200)] = "",
        project: Annotated[str, about("Only this project's.", max_length=200)] = "",
        list: Annotated[str, about("The list that the items are on.", max_length=200)] = "",
        status: Annotated[Status, about("Of tasks and items.")] = "open",
        period: Annotated[
            str, about("“this week”, “2027-01-04 to 2027-01-10”.", max_length=80)
        ] = "",
        measure: Annotated[Measure | None, about("Worked out over all that is found.")] = None,
        by: Annotated[Grouping | None, about("How to group a measure.")] = None,
        unit: Annotated[str, about("To convert to, such as mi.", max_length=20)] = "",
        limit: Annotated[int, about("How many entries at most.", ge=1, le=500)] = 50,
    ) -> shapes.Found:
        """List, count or add up the owner's tasks, events, notes, measurements and money.
        For a metric, `words` is its name; for money, a category. Measure `free` gives the gaps
        in a period, with kinds task and event. `total` counts all, whatever the limit.
        """
        query = Query(kinds=kinds, words=words, person=person, project=project, list=list)
        more = {"status": status, "period": period, "measure": measure, "by": by, "unit": unit}
        query = query.model_copy(update={**more, "limit": limit})
        if is_a_search(query):
            await self.ready()
        try:
            found = await self.bot.dependencies.finder(self.bot.clock.now()).run(query)
        except QueryError:
            raise BadInputError(f"period: “{period}” names no days that I can tell.") from None
        return shapes.of_found(found, self.bot.masked)

    async def list_rules(
        self,
        project: Annotated[Name | None, about("Leave out other projects' rules.")] = None,
    ) -> shapes.Rules:
        """List the owner's standing rules, stated or learned from corrections.

        Call it as you begin work, and follow those that bear on it. Of two, the first holds.
        """
        rules = [
            shapes.KnownRule(
                text=self.bot.masked(rule.text),
                reason=self.bot.masked(rule.reason) or None,
                project=rule.project,
                area=rule.area,
                recipient=rule.recipient,
                confidence=rule.confidence.name.lower(),
                path=rule.entry.path if rule.entry else None,
            )
            for rule in Rulebook(self.bot.vault).rules
            if project is None or is_within(project, rule.project)
        ]
        return shapes.Rules(rules=rules)


def _followed(vault: Vault, path: str) -> str:
    """Notes name each other by links, which leave out the ending and often the folder."""
    link = LINK.fullmatch(path)
    if link is None and (path.lower().endswith(".md") or "/" not in path):
        return path
    target = (link_parts(link)[0] if link else path).partition("#")[0]
    return Graph(vault).resolve(target, "") or path


def _inside(vault: Path, path: str) -> str:
    """Where a path really leads, if that is to a note of the vault."""
    root = vault.resolve()
    try:
        file = (root / path).resolve()
        if not file.is_relative_to(root):
            raise BadInputError(f"{path} leads out of the vault.")
        inner = file.relative_to(root)
        if any(part.startswith(".") for part in inner.parts):
            raise BadInputError(f"{path} is hidden, and no note.")
        if layout.within(inner.as_posix().lower(), layout.SECRETS, layout.PRIVATE_FILES):
            raise BadInputError(f"{path} holds secrets, which go to the owner alone.")
        if file.suffix.lower() != ".md":
            raise BadInputError(f"{path} is not a markdown note. Their names end in .md.")
        if not file.is_file():
            raise BadInputError(f"There is no note {path}. `search` gives the paths of notes.")
        if original := original_of(root, inner.as_posix()):
            raise BadInputError(f"{path} is a conflict copy, and no note. Read {original}.")
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or "it is no path"
        raise BadInputError(f"{path!r} cannot be read: {cause}.") from error
    return inner.as_posix()
