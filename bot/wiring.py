"""The one place where the real things are put together."""

import asyncio
import datetime as dt
import os
import threading
from collections.abc import AsyncIterator, Coroutine, Iterator, Sequence
from contextlib import (
    AbstractContextManager,
    AsyncExitStack,
    asynccontextmanager,
    contextmanager,
    suppress,
)
from pathlib import Path

from bot.home import INDEX, LOCKS, SPOOL, STATE, make_home, make_private_folder
from bot.inbox import Inbox
from bot.outbox import Outbox
from bot.settings import Settings, listed, secret_value
from handlers.conversation.offers import Offers
from handlers.conversation.reply import Reply
from handlers.dependencies import Dependencies
from handlers.rules.style import in_style
from handlers.wording.language import Controls, speaking
from heartbeat.clock import Clock, SystemClock
from heartbeat.reminders import Reminders
from heartbeat.senses.calendar.sense import Calendar
from heartbeat.senses.commits import Commits
from heartbeat.senses.mail import Mailbox
from heartbeat.senses.metrics.sense import MetricFiles
from heartbeat.senses.screenpipe import Screenpipe
from heartbeat.senses.sense import Sense, Senses
from heartbeat.setbacks import ClockWatch
from heartbeat.situation import Situation, look
from memory.errors import StorageError
from memory.notes import subjects
from memory.owner import Owner, read_owner
from memory.search.search import Search
from memory.secrets import Secrets
from memory.state.counts import DailySpend, Uses
from memory.state.database import Database
from memory.state.marks import Marks
from memory.state.sensed import Attendee
from memory.vault import inherited, layout, new_vault
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.writer.lock import SharedLock
from memory.writer.writer import Writer
from mind.embedded.mind import EmbeddedMind
from mind.encoder import Encoder
from mind.interface import Mind
from mind.media.perception import perception_for
from mind.model.mind import ModelMind
from mind.rules.likeness import Likeness

_VAULT = "vault"  # a mark: where it was when this home was last opened
_LOADING_SECONDS = 5


class Bot:
    def __init__(
        self, settings: Settings, clock: Clock, database: Database, encoder: Encoder
    ) -> None:
        self.settings = settings
        self.defaults = settings.defaults
        self.clock = clock
        self.database = database
        self.encoder = encoder
        self.controls: dict[str, Controls] = {}  # of the platforms that are served, by name
        self._locks: dict[str, SharedLock] = {}
        self._background: set[asyncio.Task[None]] = set()

        self.marks = Marks(database)
        self.vault = Vault(settings.vault)
        self.writer = Writer(self.vault, database, self.lock("writer"), clock.now)
        self.secrets = Secrets(self.vault, settings.home / LOCKS / "secrets")
        self.inbox = Inbox(database, clock, settings.home / SPOOL)
        self.offers = Offers(database)
        self.outbox = Outbox(database, self.offers, settings.vault, self.secrets)
        self.reminders = Reminders(database)
        self.clock_watch = ClockWatch(database, self.reminders)
        self.uses = Uses(database)
        self.senses = Senses(database, _senses(self))
        self.spend = DailySpend(database, settings.daily_tokens, lambda: self.now.date())

        self.embedded = embedded = EmbeddedMind(encoder)
        endpoint = settings.endpoint
        self.model = ModelMind(endpoint, embedded, self.spend, self.masked) if endpoint else None
        self.mind: Mind = self.model or embedded
        # The embedded mind's weights fit its own encoder, so another one serves only the search.
        self.search_encoder = (
            encoder if settings.encoder == encoder.model else Encoder(settings.encoder)
        )
        self.search = Search(self.vault, settings.home / INDEX, self.search_encoder)
        self.perception = perception_for(
            self.model.connection if self.model else None,
            voice=settings.voice_model,
            transcriber=settings.transcription_model,
            without_secrets=lambda text: self.secrets.hidden(settings.without_secrets(text)),
        )
        self.likeness = Likeness(encoder, embedded.sort_of)
        account = settings.mail_account
        self.dependencies = Dependencies(
            mind=self.mind,
            plain_mind=embedded,
            likeness=self.likeness,
            perception=self.perception,
            search=self.search,
            vault=self.vault,
            database=database,
            secrets=self.secrets,
            journal=self.writer.journal,
            reminders=self.reminders,
            senses=self.senses,
            defaults=self.defaults,
            own=settings.mail_identities,
            mail_way=settings.mail_way,
            mail_sender=account.sender if account else Attendee(),
            exports=settings.home / "exports",
            unpark=self.inbox.unpark,
        )

    def masked(self, text: str) -> str:
        """As a model, a coding agent or git may have it."""
        return self.secrets.masked(self.settings.without_secrets(text))

    def load_encoders(self) -> None:
        self.embedded.load()
        self.search_encoder.load()

    @contextmanager
    def loading_encoders(self) -> Iterator[threading.Thread]:
        """On a thread, so that a download holds up neither the first message nor the exit."""
        loading = threading.Thread(target=self.load_encoders, daemon=True)
        loading.start()
        try:
            yield loading
        finally:
            # Python aborts if it exits while that thread is inside onnxruntime.
            loading.join(_LOADING_SECONDS)

    @property
    def owner(self) -> Owner:
        return read_owner(self.vault, self.defaults)

    @property
    def now(self) -> dt.datetime:
        """The present, in the owner's zone."""
        return self.owner.local(self.clock.now())

    def speaking(self, channel: str) -> AbstractContextManager[None]:
        """Word everything inside in the owner's language, and for this channel."""
        return speaking(self.owner.locale, self.controls.get(channel))

    @property
    def wall(self) -> dt.datetime:
        """What the owner's clock shows."""
        return self.now.replace(tzinfo=None)

    @asynccontextmanager
    async def committing(self, summary: str = "") -> AsyncIterator[Editor]:
        """Changes the vault outside any turn, and commits at once."""
        async with self.writer.changing() as vault:
            yield vault
            vault.summary = summary or vault.summary
        await self.writer.catch_up()

    async def look(self) -> Situation:
        return await look(self.vault, self.owner, self.clock.now(), self.database)

    async def tell(self, channel: str, replies: Sequence[Reply]) -> None:
        """Post what answers no message."""
        await self.outbox.post(channel, in_style(replies, self.vault), self.now)
        self.outbox.posted[channel].set()

    def in_background(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """For work that may outlast a tick. It is cancelled when the home is closed."""
        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(self._background.discard)
        return task

    async def stop_background(self) -> None:
        for task in self._background:
            task.cancel()
        await asyncio.gather(*self._background, return_exceptions=True)

    def lock(self, name: str) -> SharedLock:
        if name not in self._locks:
            self._locks[name] = SharedLock(self.settings.home / LOCKS / name)
        return self._locks[name]


@asynccontextmanager
async def open_bot(
    settings: Settings, clock: Clock | None = None, encoder: Encoder | None = None
) -> AsyncIterator[Bot]:
    """Open a home, making it and its vault if this is the first time."""
    os.umask(0o077)  # also where no command has opened it
    make_home(settings.home)
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(Database.open(settings.home / STATE))
        await _find_vault(settings.vault, Marks(database))
        bot = Bot(settings, clock or SystemClock(), database, encoder or Encoder())
        stack.push_async_callback(bot.search.close)
        if bot.model:
            stack.push_async_callback(bot.model.close)
        stack.push_async_callback(bot.stop_background)
        if not new_vault.is_created(bot.vault):
            async with bot.committing() as vault:
                new_vault.create(vault)
        elif not inherited.is_recorded(bot.vault):
            async with bot.committing() as vault:
                inherited.guess_inherited(vault)
        yield bot


async def _find_vault(vault: Path, marks: Marks) -> None:
    """One that was moved, or whose disk is not mounted, must not be taken for a new one."""
    if not vault.exists() and await marks.get(_VAULT) == str(vault):
        advice = (
            "put it back, name its new place in JOTKEEP_VAULT, or make the folder to start anew"
        )
        raise StorageError(vault, f"the vault that was here is gone; {advice}")
    make_private_folder(vault)
    with suppress(StorageError):  # a full disk must not keep the bot from starting
        await marks.update(_VAULT, str(vault))


def _senses(bot: Bot) -> list[Sense]:
    settings, vault = bot.settings, bot.vault
    senses: list[Sense] = [MetricFiles(vault.root / layout.METRICS, lambda: bot.owner.day_first)]
    for number, source in enumerate(settings.calendar_sources, 1):
        senses.append(
            Calendar(
                "calendar" if number == 1 else f"calendar {number}", source, settings.own_addresses
            )
        )
    if (account := settings.mail_account) and account.imap_url:
        senses.append(Mailbox(account, settings.own_addresses))
    if settings.repositories:
        senses.append(Commits([settings.path_of(one) for one in listed(settings.repositories)]))
    if settings.screenpipe_url:
        screenpipe = Screenpipe(
            settings.screenpipe_url,
            secret_value(settings.screenpipe_token),
            people=lambda: [
                n.title for n in vault.documents(subjects.named(vault, subjects.PERSON))
            ],
            excluded=listed(settings.screenpipe_exclude),
            keep_text=settings.screenpipe_text,
        )
        senses.append(screenpipe)
    return senses
