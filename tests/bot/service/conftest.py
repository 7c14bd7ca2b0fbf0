import asyncio
from contextlib import asynccontextmanager

import pytest
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.service import client
from bot.shards import Shards
from tests.support.gateway import TOKEN, Gateway
from tests.support.payloads import server


@pytest.fixture
async def gateway():
    async with Gateway([server(0), server(1)]).serving() as serving:
        yield serving
    assert serving.complaints == []


@pytest.fixture
def serving(gateway, tmp_path, monkeypatch):
    """The service in the tests' own process."""
    monkeypatch.setattr(Route, "BASE", f"{gateway.url}/api")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws{gateway.url[4:]}/gateway"))

    @asynccontextmanager
    async def serve():
        async with client.Service(tmp_path, Shards()) as bot:
            task = asyncio.create_task(bot.start(TOKEN))
            await bot.wait_for("server_list", timeout=60)
            yield bot
        await task

    return serve


@pytest.fixture
async def bot(serving, gateway):
    async with serving() as service:
        await gateway.ask(server(0), "campaign start", game="fasa")
        yield service
