"""The benchmark still drives the bot. Nothing here is timed."""

from benchmarks import latency, servers, storage
from benchmarks.traffic import MIX, Traffic
from tests.support.gateway import Gateway
from tests.support.payloads import server
from tests.support.processes import running


async def test_its_commands_work_on_its_servers_and_make_the_entries_that_it_expects(tmp_path):
    seed, calm = await servers.make_seed(tmp_path), server(2)
    async with Gateway([server(0), server(1), calm]).serving() as gateway:
        traffic = await Traffic.set_up(gateway, tmp_path, seed)
        servers.grow(seed, servers.file_of(tmp_path, calm), servers.SMALL._replace(entries=100))
        async with running(gateway, tmp_path):
            for kind in MIX:
                exchange = traffic.one_of(kind)
                path = servers.file_of(tmp_path, exchange.server)
                before = servers.entries_in(path)
                servers.expect_done(await gateway.answer_to(exchange))
                assert servers.entries_in(path) - before == kind.entries, kind
            servers.expect_done(await gateway.ask(calm, "note import", file=servers.notes(2), secret=False))
            servers.expect_done(await gateway.ask(calm, "house import", file=servers.house_rules(2)))
            for command, options in latency.AT_BOTH_SIZES.values():
                servers.expect_done(await gateway.ask(calm, command, **options(0)))


async def test_its_year_is_played_exported_imported_and_erased(tmp_path):
    results = [result async for result in storage.measure(tmp_path, tmp_path, share=0.004)]
    assert [result.figure[-2:] for result in results] == ["MB"] * 4
