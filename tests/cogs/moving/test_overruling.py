"""What the map refuses can be overruled by typing, and the reply then says so."""

import re

import pytest

from tests.support.mapped import arm, mapped, put, where

ON_A_GRID = ("fasa", "timelord", "timemaster", "aftermath")


@pytest.mark.parametrize("game", ON_A_GRID)
async def test_a_move_past_the_allowance_is_refused_until_overruled(play, game):
    await mapped(play, game, size="4x99", Mira="A1 s", Guard="D1")
    await play.ok("@gm /encounter next")
    assert "anyway:true" in await play.refused("@ann /move to:A99")
    moved = await play.ok("@ann /move to:A99 anyway:true")
    assert "By the book Mira would stop at" in moved.description
    assert await where(play, "Mira") == "A99"
    back = await play.ok("@ann /move to:A2 anyway:true")
    assert re.search("By the book Mira (could not make|would stop)", back.description)
    assert await where(play, "Mira") == "A2"
    await play.ok("@ann /undo\n@ann /undo")
    assert await where(play, "Mira") == "A1"


async def test_an_overruled_move_spends_all_that_the_book_gives(play):
    await mapped(play, "fasa", Mira="A1 s", Guard="T1")
    await play.ok("@gm /encounter next")
    refusal = await play.refused("@ann /move to:A20")
    row = int(re.search(r"as far as A(\d+)", refusal)[1])
    moved = await play.ok("@ann /move to:A20 anyway:true")
    assert moved.fields["Cost"] == f"{row - 1} AP"
    assert "too few action points" in await play.refused("@ann /move to:A19")


async def test_a_lawful_move_says_nothing_of_the_book(play):
    await mapped(play, "fasa", Mira="A1 s", Guard="T1")
    assert "book" not in (await play.ok("@ann /move to:A2 anyway:true")).text


async def test_walls_and_fog_are_not_overruled(play):
    await mapped(play, "fasa", draw=["wall at:C1:C20"], Mira="A1 s", Guard="E1")
    assert "anyway" not in await play.refused("@ann /move to:F5 anyway:true")
    await play.ok("@gm /map fog\n@gm /map draw what:floor at:C20")
    assert "knows of no way" in await play.refused("@ann /move to:F1 anyway:true")


@pytest.mark.parametrize("game", ON_A_GRID)
async def test_the_range_that_a_refusal_names_overrules_the_map(play, game):
    await mapped(play, game, Mira="A1 s", Guard="A20")
    await play.ok("@gm /encounter next")
    refusal = await play.refused("@ann /attack target:Guard")
    distance = re.search("range:(.+?) to overrule", refusal)[1]
    assert "overrules the map" in (await play.ok(f"@ann /attack target:Guard range:{distance}")).description


async def test_overruling_tells_nothing_of_where_an_unseen_foe_is(play):
    await mapped(play, "fasa", draw=["wall at:C1:C20"], Mira="A1 s", Guard="E1")
    await arm(play, "Mira", "Staser Pistol")
    await play.ok("@gm /map fog")
    heard = []
    for cell in ("E1", "T20"):
        await put(play, "Guard", cell)
        refusal = await play.refused("@ann /attack target:Guard")
        heard.append((refusal, (await play.ok("@ann /attack target:Guard range:3 rolled:6,5")).description))
    assert heard[0] == heard[1]
    assert "Mira has no line of sight to Guard" in heard[0][1]
