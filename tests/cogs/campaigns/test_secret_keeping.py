"""Hidden tables and hidden NPCs, against a player who tries another channel."""

import json
from dataclasses import replace

import pytest

from tests.support.journal import new_entry


async def add_table(play, who, name, rows, options=""):
    await play(f"{who} /table add name:{name} {options}")
    return await play.submit(who.split()[0], rows=rows)


@pytest.fixture
async def rival(fasa):
    """bob runs a campaign of his own, and has made gm a gamemaster of it too."""
    await fasa.ok("@bob #spare /campaign start game:fasa\n@bob #spare /campaign gm user:@gm")
    return fasa


@pytest.mark.parametrize("keeper", ["@gm", "@gm #prep", "@admin #prep"])
async def test_another_gamemaster_cannot_read_a_hidden_table(rival, keeper):
    await add_table(rival, "@bob #spare", "Peek", "[[Loot]]\n[[Loot]]")
    await add_table(rival, keeper, "Loot", "gold\ngold too", "hidden:true")
    for verb in ("show", "roll", "export"):
        await rival.refused(f"@bob #spare /table {verb} name:Loot")
    for roller in ("@bob", "@gm"):
        assert "gold" not in (await rival(f"{roller} #spare /table roll name:Peek")).text
    assert "gold" in (await rival.ok(f"{keeper} /table show name:Loot")).text


async def test_another_gamemaster_cannot_change_a_table(rival):
    await add_table(rival, "@gm", "Doors", "locked\najar")
    for line in ("set name:Doors hidden:true", "delete name:Doors", "reset name:Doors"):
        assert "another gamemaster's" in await rival.refused(f"@bob #spare /table {line}")
    assert await rival.suggest("@bob #spare /table delete name:Do") == []
    assert (await add_table(rival, "@bob #spare", "Doors", "open\nshut", "replace:true")).refused
    await rival.ok("@admin #prep /table set name:Doors hidden:true\n@gm /table set name:Doors hidden:false")


async def test_a_table_stored_with_no_author_is_kept_by_whoever_added_it(rival):
    await add_table(rival, "@gm", "Doors", "locked\najar")

    def forget_author(transaction):
        ((address, record),) = transaction.records("table").items()
        entry = replace(new_entry(transaction), body=json.dumps({"report": {"title": ""}, "chance": True, "memo": {}}))
        transaction.journal(entry, {address: record._replace(body='{"name":"Doors"}')})

    await rival.bot.store.run(rival.home, forget_author)
    await rival.refused("@bob #spare /table set name:Doors hidden:true")
    await rival.ok("@gm /table set name:Doors hidden:true\n@gm /table show name:Doors")


async def test_a_hidden_npc_is_hidden_in_every_channel_of_its_campaign(fasa):
    await fasa.ok("""
        @gm #side /campaign link
        @gm /character create name:Zzyzx npc:true stats:"STR 10, END 12, DEX 16"
        @gm /encounter start party:true
        @gm /encounter add name:Zzyzx hidden:true
    """)
    for place in ("#general/chat", "#side"):
        assert "no character called" in await fasa.refused(f"@ann {place} /attack target:Zzyzx")
        assert (await fasa.ok(f"@gm {place} /skill name:DEX")).ephemeral
    assert "Zzyzx" not in (await fasa("@ann /log")).text
    await fasa.ok("@gm /encounter reveal name:Zzyzx")
    assert "Zzyzx" in (await fasa.ok("@gm #side /skill name:DEX character:Zzyzx")).title


async def test_appointing_someone_does_not_open_the_npcs_that_they_saved_elsewhere(rival):
    await rival.ok('@gm /npc save name:Zzyzx stats:"STR 29"')
    for verb in ("show", "delete"):
        await rival.refused(f"@bob #spare /npc {verb} name:Zzyzx")
    await rival.ok("@gm /campaign gm user:@ann\n@ann /npc show name:Zzyzx")
