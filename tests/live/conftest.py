import asyncio
import secrets
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from aiohttp import ClientSession, web

from bot.channels.matrix.channel import MatrixChannel
from bot.channels.receiver import Host
from bot.service import serve
from bot.settings import load_settings
from bot.wiring import open_bot
from heartbeat.clock import SystemClock
from tests.live.person import signed_in
from tests.live.synapse import PASSWORD, running_synapse
from tests.process import eventually

QUICK = replace(
    MatrixChannel.timings,
    shortest_retry=0.05,
    longest_retry=0.2,
    download_retry=0.01,
    late_key=0.5,
    between_messages=0.01,
)


@pytest.fixture(scope="session")
def synapse(tmp_path_factory):
    with running_synapse(tmp_path_factory.mktemp("synapse")) as synapse:
        yield synapse


@pytest.fixture
async def owner(synapse):
    async with signed_in(synapse, synapse.user(f"owner{secrets.token_hex(4)}")) as owner:
        yield owner


@pytest.fixture
async def stranger(synapse):
    async with signed_in(synapse, synapse.user(f"other{secrets.token_hex(4)}")) as stranger:
        yield stranger


class Matrix:
    """The settings of a new bot, and the whole of it in this process."""

    def __init__(self, user, owner, home, encoder):
        self.user, self.owner, self.home, self.encoder = user, owner, home, encoder
        self.announced = []

    @asynccontextmanager
    async def serving(self, **timings):
        stop = asyncio.Event()
        async with (
            open_bot(load_settings(), SystemClock(), self.encoder) as self.bot,
            MatrixChannel(self._host(), self.bot, replace(QUICK, **timings)) as channel,
        ):
            self.task = asyncio.create_task(serve(self.bot, [channel], stop))
            try:
                yield
            finally:
                stop.set()
                await self.task

    def _host(self):
        return Host(
            self.bot.inbox,
            self.bot.marks,
            self.bot.clock,
            self.announced.append,
            cannot_store=lambda error: f"Not saved: {error.cause}",
        )

    async def meet(self, *, encrypted=False):
        """The owner invites a bot that is not running yet. It joins, and is stopped again."""
        await self.owner.opens_room(self.user, encrypted=encrypted)
        async with self.serving():
            assert "Text me anything" in (await self.owner.answer()).text
            await self.owner.asks("Skip all")

    async def announces(self, words):
        await eventually(lambda: any(words in line for line in self.announced))

    @property
    def inbox(self):
        return (self.home / "vault/user/inbox.md").read_text(encoding="utf-8")

    @property
    def log(self):
        return "".join(file.read_text() for file in sorted(self.home.glob("vault/logs/2*.md")))


@pytest.fixture
def matrix(synapse, owner, home, monkeypatch, loaded_encoder, request):
    is_limited = getattr(request, "param", None) == "limited"
    user = synapse.user(f"bot{secrets.token_hex(4)}", limited=is_limited)
    settings = {"HOMESERVER": synapse.url, "USER_ID": user, "OWNER_ID": owner.id}
    for name, value in (settings | {"PASSWORD": PASSWORD}).items():
        monkeypatch.setenv(f"MATRIX_{name}", value)
    # A briefing would come in between, at some hours of the day.
    (home / "vault").mkdir(parents=True)
    (home / "vault/HEARTBEAT.md").write_text(
        "- Briefing: off\n- Heartbeat: off\n- Weekly review: off\n"
    )
    return Matrix(user, owner, home, loaded_encoder)


class Wire:
    """Between the bot and Synapse. `faults` maps a part of a path to what happens instead."""

    def __init__(self, session):
        self.session, self.faults, self.paths = session, {}, []

    async def pass_on(self, request):
        self.paths.append(request.path)
        fault = next((what for part, what in self.faults.items() if part in request.path), None)
        if fault == "stall":
            await asyncio.Event().wait()
        if isinstance(fault, int):
            return web.Response(status=fault, text="<html>trouble</html>")
        headers = {"Authorization": request.headers.get("Authorization", "")}
        async with self.session.request(
            request.method, request.rel_url, data=await request.read(), headers=headers
        ) as answer:
            body = await answer.read()
        return web.Response(status=502 if fault == "lose answer" else answer.status, body=body)

    async def sees(self, part, times=1):
        start = len(self.paths)
        await eventually(lambda: sum(part in path for path in self.paths[start:]) >= times)


@pytest.fixture
async def wire(synapse, matrix, monkeypatch):
    async with ClientSession(synapse.url) as session:
        wire, app = Wire(session), web.Application()
        app.router.add_route("*", "/{path:.*}", wire.pass_on)
        runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        monkeypatch.setenv("MATRIX_HOMESERVER", f"http://127.0.0.1:{runner.addresses[0][1]}")
        yield wire
        await runner.cleanup()
