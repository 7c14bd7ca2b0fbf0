"""Registers Pebbles and plays it. Commands list the games when they are first imported, so it needs its own process."""

import asyncio
import sys
from pathlib import Path

from rules.games.registry import GAMES
from tests.support.pebbles.game import GAME


async def gear_range_and_conditions(play):
    await play.ok("""
        @gm /character create name:Crab stats:"Grit 3" npc:true
        @ann /character equip item:Flint numbers:"like sling stone, reach 3"
    """)
    fields = (await play.ok('@gm /attack character:Pip target:Crab range:"four paces" rolled:4')).fields
    assert (fields["Target"], fields["Damage"]) == ("4 or less", "2")
    assert "paces" in await play.refused('@gm /attack character:Pip target:Crab range:"four squares"')
    assert "bruises" in await play.refused('@ann /character equip item:Rock numbers:"bruises 2, weight 1"')
    assert "days" in await play.refused('@gm /condition add name:Stung target:Pip numbers:"weeks 2"')
    await play.ok('@gm /condition add name:Stung target:Pip numbers:"days 2"')
    assert "stung" in (await play.ok("@ann /rest time:1 day")).fields["Status"]
    assert "stung" not in (await play.ok("@ann /rest time:1 day")).fields["Status"]


async def evening(data_dir):
    from tests.support.play import playing

    async with playing(data_dir) as play:
        await play.ok(
            "@gm /campaign start game:pebbles\n@ann /character create name:Pip\n@ann press 5\n@ann press Finish"
        )
        fields = (await play("@ann /skill name:Grit modifier:slippery rolled:3")).fields
        assert (fields["Target"], fields["Result"], fields["Chance"]) == ("3 or less", "success", "37.5%")
        assert (await play("@ann /odds name:Grit")).fields["Chance"].startswith("62.5%")
        assert "Flooding" in (await play("@ann /table roll name:tide rolled:4")).fields["Result"]
        assert (await play("@ann /pebbles skim flat:true rolled:2")).fields["Result"] == "3 skips"
        assert (await play.ok("@gm press Try a fight\n@gm /encounter next")).fields["Turn"].startswith("Pip")
        assert (await play("@ann /attack target:Gull rolled:5")).fields["Status"] == "bruised"
        await play.ok("@gm /attack character:Gull target:Pip rolled:1\n@gm /damage target:Pip amount:2")
        await play.restart()
        await play.ok("@gm /undo\n@gm /damage target:Pip amount:1\n@gm /encounter end\n@ann /rest")
        assert (await play("@ann /stat name:Bruises")).fields["Value"] == "1"
        assert "d8" in (await play("@ann /rules topic:throwing")).text
        assert "skim" in (await play("@ann /help")).text
        (file,) = (await play("@ann /character export")).files.items()
        await play.ok("@bob #dm /character import", file=file)
        print((await play("@bob #dm /sheet")).fields["Status"])
        await gear_range_and_conditions(play)


if __name__ == "__main__":
    GAMES[GAME.id] = GAME
    asyncio.run(evening(Path(sys.argv[1])))
