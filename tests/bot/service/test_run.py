"""The real process, over real sockets."""

import asyncio
import random
import socket

import pytest

from bot.store.folder import store_keys
from rules.referee.core.store import StoreKey
from tests.support.gateway import TOKEN
from tests.support.payloads import BOT, DM_CHANNEL, server
from tests.support.processes import launched, running, until

EVEN, ODD = server(0), server(1)
LEAST_PERMISSIONS = sum(1 << bit for bit in (10, 11, 14, 15, 38, 51))
STATS = "STR 10, END 12, DEX 16, Stealth 15"


async def test_from_dotenv_to_a_roll_and_a_clean_stop(gateway, tmp_path, cloister):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nCLOISTER_DATA=kept")
    async with launched(gateway, cwd=tmp_path, token="") as bot:
        await bot.connected()
        assert "roll" in [command["name"] for command in gateway.syncs[0]]
        assert (await gateway.ask(EVEN, "roll", dice="2d6+1", rolled="3,4")).fields["Total"].strip("*") == "8"
        assert list(store_keys(tmp_path / "kept")) == []
        await gateway.ask(EVEN, "campaign start", game="fasa")
        assert (await gateway.ask(EVEN, "roll", dice="1d6+987654 ambush", secret=True)).ephemeral
        assert cloister("health", "--data", tmp_path / "kept")[0] == 0

        burst = [gateway.command(EVEN, "character create", name=f"Guard {n}", stats=STATS) for n in range(30)]
        for exchange in burst:
            await gateway.deliver(exchange)
        await gateway.ask(ODD, "roll", dice="1d6")  # so the burst has arrived
        assert await bot.stop() == 0
        log = bot.log

    assert all("is ready" in exchange.answer.result().embed["title"] for exchange in burst)
    assert [path.name for path in tmp_path.glob("kept/guilds/*")] == [f"{EVEN}.sqlite3"]
    assert cloister("health", "--data", tmp_path / "kept")[0] == 1
    assert f"client_id={BOT['id']}&scope=bot+applications.commands&permissions={LEAST_PERMISSIONS}" in log
    assert f"server={EVEN} command='campaign start' done in " in log
    for unwanted in (TOKEN, "98765", "ambush", "WARNING", "ERROR", "Traceback", "Unclosed"):
        assert unwanted not in log


@pytest.mark.parametrize(
    ("token", "close_code", "cause"),
    [("a.wrong.token", None, "rejected DISCORD_TOKEN"), (TOKEN, 4011, "Raise --shard-count")],
)
async def test_what_restarting_cannot_mend_gets_one_line(gateway, token, close_code, cause):
    gateway.close_code = close_code
    async with launched(gateway, "run", token=token) as bot:
        assert await bot.exit_status() == 2
        (line,) = [line for line in bot.log.splitlines() if " INFO " not in line]
        assert cause in line
        assert token not in bot.log


async def test_an_unreachable_discord_gets_one_line_and_is_worth_another_try(gateway):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        gateway.url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        async with launched(gateway, "run") as bot:
            assert await bot.exit_status() == 1
            (line,) = bot.log.splitlines()
    assert "Could not reach Discord" in line


async def test_with_few_sessions_left_it_waits_and_can_still_be_stopped(gateway):
    gateway.sessions_left = 3
    async with launched(gateway, "run") as bot:
        await until(lambda: "Waiting 3600 s" in bot.log)
        assert await bot.stop() == 0
    assert gateway.identifies == 0


async def test_every_confirmed_change_outlives_a_kill(gateway, tmp_path):
    chance, confirmed = random.Random(2), []
    for life in range(3):
        async with running(gateway, tmp_path) as bot:
            if not life:
                await gateway.ask(EVEN, "campaign start", game="fasa")
            for name in confirmed:
                assert (await gateway.ask(EVEN, "stat", name="AP", character=name)).fields["Value"].strip("*") == "9"
            names = [f"Life {life} number {n:02}" for n in range(40)]
            stream = [
                await gateway.deliver(gateway.command(EVEN, "character create", name=n, stats=STATS)) for n in names
            ]
            await asyncio.wait_for(stream[chance.randrange(20)].answer, 60)
            bot.child.kill()
        confirmed += [name for name, exchange in zip(names, stream, strict=True) if exchange.answer.done()]


async def test_two_processes_share_the_servers_and_a_third_is_refused(gateway, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    async with (
        running(gateway, first, "--shard-count", 2, "--shards", 0),
        running(gateway, second, "--shard-count", 2, "--shards", 1),
        launched(gateway, "run", "--data", first, "--shard-count", 2, "--shards", "0-1") as rival,
    ):
        assert await rival.exit_status() == 2
        assert rival.log == f"Another Cloister is using {first} as shard 0 of 2. Stop it first.\n"
        for place in (EVEN, ODD, 0):
            assert not (await gateway.ask(place, "campaign start", game="fasa")).ephemeral
    assert list(store_keys(first)) == [StoreKey("guilds", EVEN), StoreKey("dms", DM_CHANNEL)]
    assert list(store_keys(second)) == [StoreKey("guilds", ODD)]
    assert (len(gateway.syncs), gateway.identifies) == (1, 2)
