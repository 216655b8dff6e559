"""`jotkeep index` and `jotkeep search`."""

import sys
from typing import Annotated

import typer

from bot.channels.terminal.lines import Json, standard_input, write_json
from bot.cli import AsJson, TextOrLines
from bot.console import printable
from bot.settings import Settings
from bot.wiring import Bot, open_bot
from memory.errors import StorageError
from memory.search.passages import Hit


async def index(settings: Settings) -> None:
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        "Indexing",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        "lines",
        progress.TimeRemainingColumn(elapsed_when_finished=True),
        console=Console(stderr=True),
    )
    async with open_bot(settings) as bot:
        with bar:
            task = bar.add_task("", total=None)
            await bot.search.catch_up(
                lambda done, lines: bar.update(task, completed=done, total=lines)
            )
        encoder = bot.search_encoder
        if encoder.failed:
            notice = (
                f"jotkeep: the encoder {encoder.model} could not be loaded ({encoder.problem}), "
                "so search goes by keywords alone."
            )
            print(settings.without_secrets(notice), file=sys.stderr)


async def search(
    settings: Settings,
    query: TextOrLines = None,
    most: Annotated[int, typer.Option("-k", min=1, max=1000, help="How many hits.")] = 10,
    as_json: AsJson = False,
) -> None:
    async with open_bot(settings) as bot:
        bot.search_encoder.load()
        if query:
            await _answer(bot, " ".join(query), most, as_json=as_json)
            return
        async for line in standard_input():
            try:
                await _answer(bot, line, most, as_json=as_json)
            except StorageError as error:
                if not as_json:
                    raise
                write_json({"error": str(error)})


async def _answer(bot: Bot, query: str, most: int, *, as_json: bool) -> None:
    hits = await bot.search.find(query, bot.now.date(), most)
    if as_json:
        write_json({"hits": [_hit_json(hit) for hit in hits]})
    else:
        print("\n".join(map(_hit_line, hits)) or "Nothing found.", flush=True)


def _hit_json(hit: Hit) -> Json:
    place = {"path": hit.path, "start": hit.start, "end": hit.end}
    speaker = {"speaker": hit.speaker} if hit.speaker else {}
    return {**place, "text": hit.text, "date": hit.date and str(hit.date), **speaker}


def _hit_line(hit: Hit) -> str:
    words = f"{hit.speaker}: {hit.text}" if hit.speaker else hit.text
    return "  ".join(
        filter(None, (f"{hit.path}:{hit.start}", str(hit.date or ""), printable(words)))
    )
