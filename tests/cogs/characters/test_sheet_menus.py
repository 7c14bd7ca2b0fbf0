"""Rolling from `/sheet`, and shortcuts that hold an attack."""

import pytest

from rules.games.registry import GAMES, game_called

MIRA = """
    @gm /campaign start game:fasa
    @ann /character create name:Mira stats:"STR 10, END 12, DEX 16, Stealth 15, Rifle 15"
"""
GUARD = '@gm /encounter start party:true\n@gm /encounter add name:Guard stats:"END 29, DEX 10"\n'


@pytest.mark.parametrize("game", GAMES)
async def test_each_menu_of_a_sheet_rolls_for_the_table(play, game):
    hero = game_called(game).starter.party[-1].name
    sheet = await play.ok(
        f"@gm /campaign start game:{game}\n@ann press Ready-made\n@ann press Play {hero}\n@ann /sheet"
    )
    menus = [each for each in sheet.components if each.get("options")]
    assert [menu["placeholder"] for menu in menus] == ["Roll a skill…", "Roll a save…"]
    for menu in menus:
        reply = await play.choose("ann", menu["options"][-1]["label"], on=sheet)
        if reply.ephemeral:
            reply = await play.choose("ann", "Difficulty 4", on=reply)
        assert reply.title.startswith(hero)
        assert "Result" in reply.fields
        assert not reply.ephemeral


async def test_only_its_player_and_the_gamemaster_roll_from_a_shared_sheet(play):
    sheet = await play.ok(MIRA + "@ann /sheet share:true")
    assert (await play.choose("bob", "Stealth", on=sheet)).refused
    assert (await play.choose("gm", "Stealth", on=sheet)).title == "Mira: Stealth"
    assert not (await play.ok("@bob /sheet character:Mira")).choices


async def test_a_shortcut_holds_an_attack(play):
    await play.ok(MIRA + "@ann /character shortcut name:snap weapon:rifle modifier:running")
    assert "no opponent" in await play.refused("@ann /roll dice:snap")
    sheet = await play.ok(GUARD + "@ann /sheet")
    assert sheet.fields["Saved rolls"] == "snap: attack with rifle, running"
    shot = await play.choose("ann", "Guard", on=await play.choose("ann", "snap", on=sheet))
    assert (shot.title, shot.ephemeral) == ("Mira attacks Guard: Rifle", False)
    assert "running -1" in shot.description
    assert (await play.ok("@gm /undo\n@ann /roll dice:snap target:Guard rolled:5,5")).fields["Result"] == "failure"
    await play.ok("@ann /character shortcut name:snap weapon:rifle target:nearest")
    assert (await play.ok("@ann /roll dice:snap rolled:5,5")).title == shot.title


async def test_an_attack_that_could_never_be_made_is_not_saved(play):
    await play.ok(MIRA)
    for options in ("weapon:zzzz", "weapon:rifle modifier:zzzz", "weapon:rifle range:zzzz", "weapon:rifle dice:1d6"):
        await play.refused(f"@ann /character shortcut name:snap {options}")
    await play.refused("@ann /roll dice:1d6 target:Mira")


@pytest.mark.parametrize("game", GAMES)
async def test_a_saved_attack_travels_with_the_sheet(play, game):
    hero = game_called(game).starter.party[0]
    weapon = getattr(hero.gear[0], "name", hero.gear[0])
    exported = await play.ok(f"""
        @gm /campaign start game:{game}
        @ann press Ready-made
        @ann press Play {hero.name}
        @ann /character shortcut name:go weapon:"{weapon}" modifier:-1
        @ann /character export
    """)
    await play.ok("@bob #other /character import", file=next(iter(exported.files.items())))
    assert (await play.ok("@bob #other /sheet")).fields["Saved rolls"] == f"go: attack with {weapon}, -1"


async def test_gear_is_described_in_words(play):
    sheet = await play.ok("""
        @gm /campaign start game:aftermath
        @ann /character create name:Wren stats:"STR 12"
        @ann /character equip item:Carbine numbers:"bdg 20, form rifle"
        @ann /sheet
    """)
    assert sheet.fields["Weapons"] == "Carbine: rifle, damage 2d10+2 (BDG 20)"
    assert "BDG: Bullet Damage Group" in sheet.footer
