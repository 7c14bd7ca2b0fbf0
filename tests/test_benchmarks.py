"""The benchmark still drives the bot. Nothing here is timed."""

from benchmarks import latency, load, servers, storage
from tests.support.gateway import Gateway
from tests.support.processes import running


async def test_its_commands_work_on_its_servers_and_make_the_entries_that_it_expects(tmp_path):
    guild, size = latency.SMALL, servers.SMALL._replace(entries=100)
    path = servers.grow(await servers.make_seed(tmp_path), servers.file_of(tmp_path, guild), size)
    async with Gateway([guild]).serving() as gateway, running(gateway, tmp_path):
        for _, command, options, entries in load.MIX:
            before = servers.entries_in(path)
            stats = {"stats": "Lore 10"} if command == "character set" else {}
            assert servers.is_done(await gateway.ask(guild, command, **options, **stats)), command
            assert servers.entries_in(path) - before == entries, command
        for command, options in latency.AT_BOTH_SIZES.values():
            assert servers.is_done(await gateway.ask(guild, command, **options(0))), command


async def test_its_year_is_played_exported_imported_and_erased(tmp_path):
    results = [result async for result in storage.measure(tmp_path, tmp_path, share=0.004)]
    assert [result.figure[-2:] for result in results] == ["MB"] * 4
