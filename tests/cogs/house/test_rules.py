"""House rules of each kind, through the commands, in all five games."""

import json

import pytest

from rules.games.registry import GAMES
from tests.support.mapped import mapped
from tests.support.taps import Taps

GUNS = {
    "fasa": "Revolver",
    "timelord": "pistol",
    "timemaster": "Revolver",
    "aftermath": "Pistol",
    "gallifrey": "firearm",
}
SKILLS = {
    "fasa": ("attribute DEX", "15", "difficulty:IV"),
    "timelord": ("Control", "2", "difficulty:6"),
    "timemaster": ("base DEX+AGL", "expert", ""),
    "aftermath": ("Esthetic", "50", ""),
    "gallifrey": ("", "4", "difficulty:3"),
}
RANGE_TABLE = b"""\
kind,name,bdg,form,table,up to,modifier
weapon,Dustback carbine,14,rifle,Long guns,,
weapon,Rattler,6,pistol,,,
range,Long guns,,,,5,+1
range,Long guns,,,,12,-2
range,Long guns,,,,18,-6
"""


async def table(play, game):
    stats = GAMES[game].starter.stats + {"aftermath": ", Combative 10", "fasa": ", Revolver 15"}.get(game, "")
    await play.ok(f"""
        @gm /campaign start name:Test game:{game}
        @ann /character create name:Mira stats:"{stats}"
        @bob /character create name:Tam stats:"{stats}"
    """)


async def odds(play, options):
    reply = await play.ok(f"@ann /odds {options}")
    return reply.fields["Chance"], reply.fields.get("Target")


@pytest.mark.parametrize("game", GAMES)
async def test_a_modifier_a_skill_and_a_weapon_work_as_the_books_do_and_outlive_their_rules(play, game):
    await table(play, game)
    numbers, score, difficulty = SKILLS[game]
    await play.ok(f"""
        @gm /house add kind:modifier name:fog numbers:-2
        @gm /house add kind:weapon name:Vibroblade numbers:"like sword"
        @gm /house add kind:skill name:Zorbing {f'numbers:"{numbers}"' if numbers else ""}
        @ann /character set stats:"zorb {score}"
        @ann /character equip item:vibro
    """)
    check = f"name:Zorbing {difficulty}"
    assert await odds(play, f"{check} modifier:fog") == await odds(play, f"{check} modifier:-2")
    assert await odds(play, "target:Tam modifier:fog") == await odds(play, "target:Tam weapon:sword modifier:-2")
    assert "House rules: Zorbing, fog" in (await play.ok(f"@ann /skill {check} modifier:fog")).text
    assert "fog (-2) · house rule" in await play.suggest("@ann /skill modifier:fo")
    assert "Vibroblade · house rule" in await play.suggest("@bob /character equip item:vib")
    assert "Zorbing · house rule" in await play.suggest("@ann /skill name:zor")
    assert "House rule (modifier): -2" in (await play.ok("@ann /rules topic:fog")).text

    before = await odds(play, check), await odds(play, "target:Tam")
    await play.ok("@gm /house remove name:Zorbing\n@gm /house remove name:Vibroblade\n@gm /house remove name:fog")
    assert (await odds(play, check), await odds(play, "target:Tam")) == before
    assert "Vibroblade" in (await play.ok("@ann /sheet")).text
    await play.ok("@ann /attack target:Tam")
    await play.refused(f"@ann /skill {check} modifier:fog")


@pytest.mark.parametrize("game", GAMES)
async def test_a_range_table_takes_the_place_of_the_books_ranges(play, game):
    await table(play, game)
    gun = GUNS[game]
    await play.ok(f'@gm /house add kind:range name:{gun} numbers:"2: 0, 3-9 -2"\n@ann /character equip item:{gun}')
    assert await odds(play, "target:Tam range:9") == await odds(play, "target:Tam range:2 modifier:-2")
    assert await odds(play, "target:Tam range:9") != await odds(play, "target:Tam range:2")
    assert "ends at 9" in await play.refused("@ann /attack target:Tam range:10")


@pytest.mark.parametrize("game", GAMES)
async def test_a_new_condition_harms_hinders_and_runs_out(play, game):
    await table(play, game)
    check = GAMES[game].starter.check
    hindered = await odds(play, f"{check} modifier:-1")
    await play.ok("""
        @gm /house add kind:condition name:Rads numbers:"damage 1, every minute, lasts 90 seconds, modifier -1"
        @ann /condition add name:rads
    """)
    assert await odds(play, check) == hindered
    rest = await play.ok('@ann /rest time:"5 minutes"')
    assert rest.text.count("Rads: Mira takes 1") == 1
    assert "Rads ends for Mira" in rest.text


async def test_a_condition_may_be_one_of_the_books_with_its_numbers_filled_in(play):
    await table(play, "timelord")
    await play.ok('@gm /house add kind:condition name:Snakebite numbers:"like slow poison, wounds 4, minutes 15"')
    assert "slow poison" in (await play.ok("@ann /condition add name:Snakebite")).fields["Status"]
    assert "slow poison" not in (await play.ok("@ann /condition remove name:Snakebite")).fields["Status"]


async def test_a_shot_across_the_map_takes_the_modifier_of_an_imported_range_table(play):
    await mapped(play, "aftermath", Mira="A1 s", Guard="A11 n")
    await play.ok("@gm /house import", file=("guns.csv", RANGE_TABLE))
    await play.ok('@ann /character set stats:"Rifle 60"\n@ann /character equip item:Dustback')

    async def target(options=""):
        return int((await play.ok(f"@gm /odds character:Mira target:Guard {options}")).fields["Target"].split()[0])

    at_ten = await target()
    shot = await play.ok("@ann /attack target:Guard rolled:19")
    assert shot.fields["Range"].startswith("10 m")
    assert "Long guns up to 12 m -2" in shot.text
    await play.ok("@gm /undo\n@gm /house remove name:Long")
    assert await target() == at_ten + 2


async def test_the_attack_panel_offers_a_tables_ranges_and_house_modifiers(play):
    await table(play, "aftermath")
    await play.ok("@gm /house import", file=("guns.csv", RANGE_TABLE))
    await play.ok("""
        @gm /house add kind:modifier name:fog numbers:-2
        @ann /character equip item:Dustback
        @gm /encounter start
        @ann /encounter join
        @gm /encounter add name:Thug stats:"DFT 5, SPD 5, STR 10, HLH 10, WL 10"
    """)
    taps = Taps(play)
    await taps.begin()
    await taps("ann", "Thug")
    await taps("ann", "fog")
    shot = await taps("ann", "Up to 12 m (-2)", 19)
    assert "Long guns up to 12 m -2" in shot.text
    assert "fog -2" in shot.text


async def test_an_override_reaches_what_is_carried_and_the_book_comes_back(play):
    await table(play, "fasa")
    await play.ok('@ann /character equip item:Revolver\n@ann /character equip item:"Leather Armour"')
    book = (await play.ok("@ann /sheet")).fields
    await play.ok("""
        @gm /house add kind:weapon name:revolver numbers:"damage 9D6"
        @gm /house add kind:armour name:"leather armour" numbers:"protection 7"
    """)
    sheet = await play.ok("@ann /sheet")
    assert "Revolver: 9D6" in sheet.text
    assert "stops 7" in sheet.text
    assert "9D6" in (await play.ok("@ann /rules topic:Revolver")).description
    await play.ok("@gm /house remove name:Revolver\n@gm /house remove name:Leather")
    assert (await play.ok("@ann /sheet")).fields == book


async def test_an_effect_and_a_condition_do_not_stop_a_fight_when_their_rules_go(play):
    await table(play, "aftermath")
    await play.ok("""
        @gm /house add kind:modifier name:fog numbers:-2
        @gm /house add kind:condition name:Rads numbers:"damage 1"
        @gm /encounter start
        @ann /encounter join
        @gm /encounter effect name:Weather target:Mira modifier:fog
        @ann /condition add name:Rads
        @gm /house remove name:fog
        @gm /house remove name:Rads
        @gm /encounter next
    """)
    assert (await play.ok("@ann /skill name:Stealth")).fields["Target"].startswith("7")
    assert "rads" not in (await play.ok("@ann /sheet")).fields["Status"]


async def test_one_campaigns_rules_never_reach_another(play):
    await table(play, "aftermath")
    await play.ok("""
        @gm /house add kind:modifier name:fog numbers:-2
        @gm /house add kind:weapon name:Rattler numbers:"bdg 6"
        @ann /rules topic:Rattler
        @gm #other /campaign start name:Other game:aftermath
    """)
    await play.refused("@ann #other /skill name:Any score:50 modifier:fog")
    assert "Rattler" not in (await play("@ann #other /rules topic:Rattler")).title
    assert "Rattler" not in await play.suggest("@ann #other /character equip item:Rat", key="value")


async def test_house_gear_travels_with_a_character_and_rules_with_a_campaign(play):
    await table(play, "timelord")
    await play.ok(
        '@gm /house add kind:weapon name:Staser numbers:"wounds 9, range 4"\n@ann /character equip item:Staser'
    )
    (sheet,) = (await play.ok("@ann /character export")).files.items()
    (campaign,) = (await play.ok("@gm /campaign export")).files.items()
    await play.ok("@ann #other /character import", file=sheet)
    assert "Staser: 9 Wounds, range 4" in (await play.ok("@ann #other /sheet")).text
    await play.ok("@gm #third /campaign import", file=campaign)
    assert "9 Wounds" in (await play.ok("@ann #third /house list")).text
    typed = {"name": "Kit", "stats": {"Strength": 3}, "gear": [{"name": "Staser", "kind": "weapon"}]}
    await play.ok("@bob /character import", file=("kit.json", json.dumps(typed).encode()))


async def test_only_the_gamemaster_changes_them_and_a_change_can_be_undone(play):
    await table(play, "aftermath")
    assert "Only the gamemaster" in await play.refused("@ann /house add kind:modifier name:fog numbers:-2")
    await play.ok("@gm /house add kind:modifier name:fog numbers:-2\n@gm /house add kind:modifier name:fog numbers:-4")
    assert "Only the gamemaster" in await play.refused("@ann /house remove name:fog")
    assert await play.suggest("@gm /house remove name:f") == ["fog"]
    await play.ok("@gm /undo")
    await play.restart()
    assert (await play.ok("@ann /skill name:Stealth modifier:fog")).fields["Target"].startswith("7")
    assert "bdg 11" in await play.refused("@ann /attack target:Tam weapon:AK-47")


async def test_a_bestiary_becomes_saved_npcs_armed_with_house_gear(play):
    await table(play, "aftermath")
    file = b"kind,name,bdg,STR,DFT,SPD,Pistol,weapons\nweapon,Rattler,6,,,,,\nnpc,Dust rat,,9,12,11,45,Rattler\n"
    assert (await play.ok("@gm /house import", file=("all.csv", file))).title == "Imported 1 weapon and 1 saved NPC"
    await play.ok('@gm /house remove name:Rattler\n@gm /encounter start\n@gm /encounter add name:"Dust rat"')
    assert "Rattler" in (await play.ok('@gm /attack character:"Dust rat" target:Mira rolled:19')).title
    (template,) = (await play.ok("@ann /house export")).files.values()
    assert len(template.splitlines()) == 1


@pytest.mark.parametrize("game", GAMES)
async def test_guided_creation_finishes_under_house_rules(play, game):
    await play.ok(f"""
        @gm /campaign start name:Test game:{game}
        @gm /house add kind:weapon name:Vibroblade numbers:"like sword"
        @gm /house add kind:skill name:Zorbing
        @ann /character create name:Mira
    """)
    assert not (await play.press("ann", "Make one for me")).refused
    await play.ok("@ann /sheet")


async def test_house_gear_in_the_stash_outlives_its_rule_and_can_still_be_altered(play):
    await table(play, "timelord")
    await play.ok("""
        @gm /house add kind:weapon name:Zapper numbers:"wounds 7, range 4"
        @gm /item add item:Zapper character:stash
        @gm /house add kind:weapon name:Zapper numbers:"wounds 9, range 4"
        @gm /house remove name:Zapper
        @ann /item take item:Zapper from:stash
    """)
    assert "9 Wounds, range 6" in (await play.ok('@ann /character equip item:Zapper numbers:"range 6"')).text
