"""`make synapse`: a throwaway homeserver, and a prompt at which you are the owner."""

import asyncio
import logging
import sys
import tempfile
from pathlib import Path

from tests.live.person import signed_in
from tests.live.synapse import PASSWORD, running_synapse


async def talk(synapse):
    bot, user = synapse.user("bot", limited=True), synapse.user("owner")
    async with signed_in(synapse, user) as owner:
        print(
            f"In another terminal:\n\n    JOTKEEP_HOME=$(mktemp -d) MATRIX_HOMESERVER={synapse.url}"
            f" MATRIX_USER_ID={bot} MATRIX_PASSWORD={PASSWORD} MATRIX_OWNER_ID={user}"
            " .venv/bin/jotkeep run\n\nType a message, or + and an emoji to react to the last"
            " answer. Ctrl-D ends it.\n",
            flush=True,
        )
        showing = asyncio.create_task(show(owner))
        while line := await asyncio.to_thread(sys.stdin.readline):
            if not owner.heard:
                print("The bot is not here yet.", flush=True)
            elif line.startswith("+"):
                last = [one for one in owner.heard if "m.new_content" not in one.content][-1]
                await owner.reacts(line[1:].strip(), on=last)
            else:
                await owner.says(line.strip())
        showing.cancel()


async def show(owner):
    shown = 0
    while True:
        if owner.client.invited_rooms:
            await owner.accepts()
        for message in owner.heard[shown:]:
            print("".join(f"  | {line}\n" for line in message.body.splitlines()), flush=True)
        shown = len(owner.heard)
        await asyncio.sleep(0.1)


if __name__ == "__main__":
    logging.getLogger("nio").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder, running_synapse(Path(folder)) as synapse:
        asyncio.run(talk(synapse))
