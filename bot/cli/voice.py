"""`jotkeep voice`."""

import asyncio
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from bot.console import CommandError, printable
from bot.settings import Settings
from bot.wiring import open_bot
from memory.style import page
from memory.style.corpus import Corpus, Message, gather
from memory.style.page import Medium, Sections
from memory.style.profile import extent, measure
from memory.style.rebuild import rebuild
from memory.style.sources.files import Source, SourceError, find_sources, mails_in
from memory.style.sources.mail import OwnMail
from memory.style.sources.telegram import OwnChats

MOST_FETCHED = 2_000
FEW = 20


async def voice(
    settings: Settings,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="An mbox, .eml files, Telegram's result.json, or folders of them. "
            "Without one, the Sent folder is read.",
        ),
    ] = None,
    me: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS_OR_NAME", help="Who you are there. May be repeated."),
    ] = None,
) -> None:
    try:
        with closing(_Reader(settings, me or [])) as reader:
            corpora = reader.files(paths) if paths else reader.sent_folder()
            measured = {
                medium: _without_secrets(measure(corpus, medium), settings)
                for medium, corpus in corpora.items()
            }
    except SourceError as error:
        raise CommandError(printable(str(error)), status=2) from error
    async with open_bot(settings) as bot, bot.committing("Measure how the owner writes") as vault:
        for medium, sections in measured.items():
            rebuild(vault, medium, sections)
    for medium, corpus in corpora.items():
        caution = " That is little to go by." if corpus.found < FEW else ""
        print(f"{medium}: measured {extent(corpus, medium)} of yours.{caution}")
    print(f"{'Wrote' if vault.edits else 'Nothing new for'} {settings.vault / page.PATH}")


class _Reader:
    """Reads the sources behind a progress bar, before anything is opened for writing."""

    def __init__(self, settings: Settings, me: Sequence[str]) -> None:
        self._settings = settings
        self._me = me
        self._mail = OwnMail(settings.own_addresses, me, self._tell)
        self._bar = Progress(
            "{task.description}",
            BarColumn(),
            TaskProgressColumn(),
            TimeRemainingColumn(elapsed_when_finished=True),
            console=Console(stderr=True),
        )

    def close(self) -> None:
        self._bar.stop()

    def files(self, paths: Sequence[Path]) -> dict[Medium, Corpus]:
        sources, unread = find_sources(path.expanduser() for path in paths)
        if unread:
            more = f" and {len(unread) - 1:,} more" if len(unread) > 1 else ""
            self._tell(f"Left out, since it cannot be read as mail or chat: {unread[0]}{more}.")
        corpora: dict[Medium, Corpus] = {}
        if mail := [source for source in sources if source.kind != "telegram"]:
            size = sum(source.size for source in mail)
            if self._mail.needs_finding:
                self._mail.find_owner(mails_in(mail, self._step("Finding you", size)))
            mails = mails_in(mail, self._step("Reading mail", size))
            corpora["Mail"] = gather(self._mail.in_files(mails))
        if exports := [source for source in sources if source.kind == "telegram"]:
            corpora["Chat"] = gather(self._chats(exports))
        return corpora

    def sent_folder(self) -> dict[Medium, Corpus]:
        account = self._settings.mail_account
        if account is None or not account.imap_url:
            raise SourceError(
                "Give an mbox, .eml files or Telegram's result.json, or set JOTKEEP_MAIL_FROM "
                "and JOTKEEP_IMAP_URL to have your Sent folder read."
            )
        from memory.mail.imap import MailboxError, count_sent, sent_mail

        def fetched() -> Iterator[bytes]:
            advance = self._step("Reading Sent", min(count_sent(account), MOST_FETCHED))
            for raw in sent_mail(account, MOST_FETCHED):
                advance(1)
                yield raw

        try:
            return {"Mail": gather(self._mail.in_sent_folder(fetched()))}
        except MailboxError as error:
            cause = self._settings.without_secrets(str(error))
            raise CommandError(f"The Sent folder could not be read: {cause}") from error

    def _chats(self, exports: Sequence[Source]) -> Iterator[Message]:
        chats = OwnChats(self._me, self._tell)
        advance = self._step("Reading chats", sum(export.size for export in exports))
        for export in exports:
            yield from chats.in_export(export.path)
            advance(export.size)

    def _step(self, name: str, total: int) -> Callable[[int], None]:
        self._bar.start()
        task = self._bar.add_task(name, total=total)

        def advance(amount: int) -> None:
            # Ctrl-C only asks the task to end, and reading never awaits.
            if (running := asyncio.current_task()) and running.cancelling():
                raise asyncio.CancelledError
            self._bar.advance(task, amount)

        return advance

    def _tell(self, text: str) -> None:
        print(printable(text), file=sys.stderr)


def _without_secrets(sections: Sections, settings: Settings) -> Sections:
    return {
        title: [line for line in lines if settings.without_secrets(line) == line]
        for title, lines in sections.items()
    }
