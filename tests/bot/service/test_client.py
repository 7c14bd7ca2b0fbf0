"""The service in the tests' own process, over real sockets, so that its clock and files can be held up."""

import asyncio
from datetime import timedelta

import pytest
from discord.utils import utcnow

from bot.service import client
from bot.store.folder import store_keys
from cogs.support import deferral
from rules.referee.core.store import Search, StoreKey
from tests.support import payloads
from tests.support.journal import put
from tests.support.processes import until

HERE, THERE = payloads.server(0), payloads.server(1)


async def rolls_made(bot):
    return len(await bot.store.run(StoreKey("guilds", HERE), lambda turn: turn.entries(Search()))) - 1


async def deferred(bot, gateway, monkeypatch, calls, **options):
    """What the bot says to a roll whose file is held up until it has deferred."""
    monkeypatch.setattr(deferral, "DEFER_AFTER", 0.01)
    async with bot.store._locked(StoreKey("guilds", HERE)):
        exchange = await gateway.deliver(gateway.command(HERE, "roll", **options))
        await until(lambda: exchange.calls)
        assert "Total" in (await gateway.ask(THERE, "roll", dice="1d6")).fields
    await until(lambda: len(exchange.calls) == calls)
    assert exchange.calls[0].body["type"] == 5
    return exchange.calls


@pytest.mark.parametrize("secret", [False, True])
async def test_a_slow_answer_is_deferred_as_privately_as_it_will_be_given(bot, gateway, monkeypatch, secret):
    placeholder, answer = await deferred(bot, gateway, monkeypatch, 2, dice="1d6", secret=secret)
    assert placeholder.ephemeral is secret
    assert answer.kind == "edit"
    assert "Total" in answer.fields


async def test_a_refusal_after_a_public_deferral_stays_private(bot, gateway, monkeypatch):
    _, neutral, refusal, deletion = await deferred(bot, gateway, monkeypatch, 4, dice="1d6/0")
    assert (neutral.kind, neutral.embed) == ("edit", {})
    assert (refusal.kind, refusal.ephemeral, refusal.embed["title"]) == ("followup", True, "Not done")
    assert deletion.kind == "delete"


async def test_an_interaction_delivered_twice_applies_once_even_across_a_restart(serving, gateway):
    async with serving() as bot:
        await gateway.ask(HERE, "campaign start", game="fasa")
        roll = gateway.command(HERE, "roll", dice="1d100")
        await gateway.deliver(await gateway.deliver(roll))
        await roll.answer
    async with serving() as bot:
        await gateway.deliver(roll)
        await gateway.ask(HERE, "campaign show")
        assert await rolls_made(bot) == 1
    assert sum(call.is_answer for call in roll.calls) == 1


async def test_a_roll_whose_reply_fails_is_in_the_log_once(bot, gateway):
    roll = gateway.command(HERE, "roll", dice="1d6 the lost one")
    roll.lost = True
    await gateway.deliver(roll)
    await until(lambda: roll.calls)
    assert str((await gateway.ask(HERE, "log")).embed).count("the lost one") == 1
    assert (await rolls_made(bot), len(roll.calls)) == (1, 1)


async def test_nothing_is_lost_when_the_gateway_drops_and_resumes(bot, gateway):
    rolls = [gateway.command(HERE, "roll", dice="1d6") for _ in range(6)]
    for roll in rolls[:3]:
        await gateway.deliver(roll)
    await gateway.drop_and_resume(HERE, *rolls[3:])
    await asyncio.wait_for(asyncio.gather(*(roll.answer for roll in rolls)), 60)
    assert (gateway.identifies, gateway.resumes) == (1, 1)
    assert await rolls_made(bot) == 6
    assert [sum(call.is_answer for call in roll.calls) for roll in rolls] == [1] * 6


async def test_a_file_goes_30_days_after_a_removal_but_not_after_an_outage(
    serving, gateway, store, tmp_path, monkeypatch
):
    kicked, kicked_while_off, back, back_while_off, outage, staying = ids = [payloads.server(n) for n in range(6)]
    for store_key in (*(StoreKey("guilds", id_) for id_ in ids), StoreKey("dms", kicked)):
        await put(store, {}, store_key)
    await store.close()

    async def kept_after(days):
        monkeypatch.setattr(client, "utcnow", lambda: utcnow() + timedelta(days=days))
        async with serving():
            await gateway.ask(staying, "roll", dice="1d6")
            await until(lambda: not any(t.get_name().endswith("on_server_list") for t in asyncio.all_tasks()))
        return [store_key.id for store_key in store_keys(tmp_path)]

    gateway.guilds = [id_ for id_ in ids if id_ != kicked_while_off]
    async with serving():
        await gateway.ask(staying, "roll", dice="1d6")
        session = gateway.session_of(staying)
        for id_ in (kicked, back, back_while_off):
            await session.dispatch("GUILD_DELETE", {"id": str(id_)})
        await session.dispatch("GUILD_DELETE", {"id": str(outage), "unavailable": True})
        await session.dispatch("GUILD_CREATE", payloads.guild(back))
        noted = {str(id_) for id_ in (kicked, kicked_while_off, back_while_off)}
        await until(lambda: {path.name for path in tmp_path.glob("removed/*")} == noted)

    gateway.guilds, gateway.unavailable = [back, back_while_off, outage, staying], {outage}
    assert await kept_after(days=29) == [*ids, kicked]
    assert await kept_after(days=31) == [*gateway.guilds, kicked]
    assert list(tmp_path.glob("removed/*")) == []


async def test_autocomplete_that_would_be_late_offers_nothing(bot, gateway, monkeypatch):
    typing = {"focus": "name", "name": "ste"}
    assert (await gateway.ask(HERE, "skill", **typing)).message["choices"]
    monkeypatch.setattr(deferral, "DEFER_AFTER", 0.01)
    async with bot.store._locked(StoreKey("guilds", HERE)):
        assert (await gateway.ask(HERE, "skill", **typing)).message["choices"] == []
