"""An undo says how things stand, and never passes off what it took back as still true."""

import pytest

FIGHT = """
    @gm /map new size:12x8
    @gm /map draw what:wall at:F1:F8
    @gm /map draw what:door at:F4
    @gm /encounter start party:true
    @gm /encounter add name:Dalek
    @gm /encounter place name:Mira at:B2 facing:e
    @gm /encounter place name:Dalek at:J7
"""


@pytest.mark.parametrize(
    ("change", "undone", "redone"),
    [
        ("/encounter place name:Mira at:C5", "Mira is at B2.", "Mira is at C5."),
        ("/encounter place name:Mira facing:n", "Mira is facing east.", "Mira is facing north."),
        ("/map door at:F4", "The door is closed again.", "The door is open again."),
        ("/map fog on:true", "Fog is off.", "Fog is on."),
        ("/say text:Night falls", "Taken back: “Night falls”", "“Night falls”"),
    ],
)
async def test_on_a_map(fasa, change, undone, redone):
    await fasa.ok(f"{FIGHT}\n@gm {change}")
    assert (await fasa.ok("@gm /undo")).description == undone
    assert (await fasa.ok("@gm /redo")).description == redone


async def test_speech_is_not_titled_with_a_bare_name(fasa):
    await fasa.ok("@gm /npc introduce name:Spandrell\n@ann /say text:Good evening")
    assert [(await fasa.ok("@gm /undo")).title for _ in range(2)] == [
        "Undone: what Mira said",
        "Undone: meeting Spandrell",
    ]


async def test_players_are_not_told_where_an_undo_puts_someone_in_the_fog(fasa):
    await fasa.ok(f"{FIGHT}\n@gm /map fog on:true")
    assert not (await fasa.ok("@gm /encounter place name:Dalek at:C2")).ephemeral
    undone = await fasa.ok("@gm /undo")
    assert not undone.ephemeral
    assert "J7" not in undone.text


@pytest.mark.parametrize(
    ("change", "undone"),
    [
        ("/note reveal name:Plot to:ann", "The note Plot can be read by no player."),
        ("/note edit name:Plot rename:Twist", "The note Twist is called Plot again."),
        ("/table set name:Loot hidden:true", "The table Loot is open to players."),
    ],
)
async def test_of_notes_and_tables(fasa, change, undone):
    await fasa.ok("@gm /table import name:Loot", file=("loot.txt", b"1-3 Gold\n4-6 Jet"))
    await fasa.ok(f"@gm /note add name:Plot text:The butler secret:true\n@gm {change}")
    assert (await fasa.ok("@gm /undo")).description == undone
