"""The SDK's real client, as a coding agent uses it."""

import os
from contextlib import asynccontextmanager

from mcp import Client, StdioServerParameters
from mcp.types import Implementation

from bot.channels.mcp.desk import Desk
from bot.channels.mcp.server import server_for
from tests.process import JOTKEEP


class Agent:
    def __init__(self, client):
        self.client = client

    async def call(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content

    async def refused(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error, result.structured_content
        return result.content[0].text


@asynccontextmanager
async def _connected(server, name, **options):
    async with Client(server, client_info=Implementation(name=name, version="1"), **options) as one:
        yield Agent(one)


def beside(chat, name="Claude Code"):
    """A server in this process, on the dialogue's bot and clock."""

    async def ready():
        return

    return _connected(server_for(Desk(chat.bot), ready), name)


def over_stdio(name, **options):
    process = StdioServerParameters(command=JOTKEEP, args=["mcp"], env=dict(os.environ))
    return _connected(process, name, **options)
