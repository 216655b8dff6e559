"""The installed `jotkeep` command, as a real process."""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

JOTKEEP = str(Path(sys.executable).with_name("jotkeep"))


def jotkeep(*arguments, stdin="", **settings):
    return subprocess.run(
        [JOTKEEP, *arguments],
        input=stdin,
        env=os.environ | settings,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def json_lines(*arguments, lines, **settings):
    typed = "".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines)
    done = jotkeep(*arguments, "--json", stdin=typed, **settings)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


class Running:
    """`jotkeep run` against any Telegram stand-in. All that it prints is in `output`."""

    def __init__(self, telegram, output_file, settings):
        self._output_file = output_file
        on_telegram = telegram and {
            "TELEGRAM_BOT_TOKEN": telegram.token,
            "TELEGRAM_API_URL": telegram.url,
            "TELEGRAM_OWNER_ID": str(telegram.owner.id),
        }
        self._environment = os.environ | (on_telegram or {}) | settings

    @property
    def output(self):
        return self._output_file.read_text(encoding="utf-8")

    async def start(self):
        with self._output_file.open("ab") as output:
            self.process = await asyncio.create_subprocess_exec(
                JOTKEEP,
                "run",
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    async def kill(self):
        """kill -9, for it and for any git that it has started."""
        if self.process.returncode is None:
            os.killpg(self.process.pid, 9)
            await self.process.wait()


@asynccontextmanager
async def running(telegram, folder, **settings):
    bot = Running(telegram, folder / "output", settings)
    await bot.start()
    try:
        yield bot
    finally:
        await bot.kill()


async def eventually(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(0.02)
    return result
