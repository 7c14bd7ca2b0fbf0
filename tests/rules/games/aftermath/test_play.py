import json

SET_UP = """
@gm /campaign start game:aftermath
@ann /character create name:Mira stats:"WT 12, WL 12, STR 15, DFT 14, SPD 20, HLH 15, Stealth 48, Single Weapon 75"
@ann /character equip item:Axe numbers:"wdm 2"
@ann /character equip item:Vest numbers:"av 3, covers 4-12"
"""
THUG = 'name:Thug stats:"WL 12, STR 12, DFT 12, SPD 16, HLH 12, Brawling 60, AV 1"'


async def test_a_first_evening(play):
    await play.ok(SET_UP)
    fields = (await play("@ann /skill name:stealth rolled:9")).fields
    assert [fields[name] for name in ("Roll", "Target", "Result", "Chance")] == ["9", "9 or less", "success", "45.0%"]
    assert (await play("@ann /save name:Health difficulty:critical")).fields["Target"] == "5 or less"
    assert (await play("@ann /stat name:DRT")).fields["Value"] == "29"
    assert (await play("@gm /table roll name:reaction rolled:96")).fields["Result"].startswith("Excellent")
    turn = await play.ok("@gm /encounter start\n@ann /encounter join\n@gm /encounter next")
    assert (turn.fields["Round"], turn.fields["Turn"]) == ("1", "Mira · Phase 10, resolves on 6")


async def test_three_rounds_across_a_restart(play):
    async def turns(count):
        replies = [await play("@gm /encounter next") for _ in range(count)]
        return [f"{reply.fields['Round']} {reply.fields['Turn'].split()[0]}" for reply in replies]

    await play.ok(f"{SET_UP}@gm /encounter start\n@ann /encounter join\n@gm /encounter add {THUG}")
    assert await turns(4) == ["1 Mira", "1 Thug", "1 Mira", "1 Thug"]
    hit = await play("@ann /attack target:Thug rolled:11,50,7,6")
    assert [hit.fields[name] for name in ("Target", "Damage", "Status")] == ["hidden", "13 lethal", "wounded"]
    await play.restart()
    # Wounded, the thug has BAP 6, and BCS 12 - 2 against CDA 2 and WDA 4.
    assert await turns(4) == ["2 Mira", "2 Thug", "2 Mira", "2 Thug"]
    assert (await play("@gm /attack target:Mira character:Thug rolled:5")).fields["Result"] == "failure"
    assert (await play("@gm /attack target:Mira character:Thug rolled:4,2,6")).fields["Damage"].startswith("6 crushing")
    assert (await play("@ann /attack target:Thug rolled:2,50,4")).fields["Status"] == "seriously wounded"
    # Seriously wounded, he has BAP 4, and comes after both of her actions.
    assert await turns(3) == ["3 Mira", "3 Mira", "3 Thug"]
    assert (await play("@ann /attack target:Thug rolled:2,50,4")).fields["Status"] == "dead"
    assert (await play("@ann /stat name:Subdual")).fields["Value"] == "5"


async def test_by_post_each_action_attacks_in_the_order_that_they_resolve(play):
    await play.ok(f"""{SET_UP}@gm /encounter start pace:post
        @ann /encounter join
        @gm /encounter add name:Quick stats:"STR 9, DFT 25, SPD 16, Brawling 10, DRT 90"
        @gm /encounter next
        @ann /encounter declare target:Quick
        @gm /encounter declare target:Mira character:Quick""")
    text = (await play("@gm /encounter resolve rolled:19,19,19,19,19,19")).text
    attackers = [line.split()[0] for line in text.splitlines() if " attacks " in line]
    assert attackers == ["Quick", "Mira", "Quick", "Quick", "Mira", "Quick"]


async def test_a_battered_character_travels_unchanged(play):
    await play.ok(f"""{SET_UP}@gm /damage target:Mira amount:3 kind:critical rolled:55,10
        @gm /condition add name:Acid target:Mira numbers:"strength 2, location 6" rolled:5
        @gm /condition add name:Disease target:Mira numbers:"virulence 2, targets WT, cycle 3 hours" rolled:19
        @ann /aftermath craft item:Vest work:improvise
        @ann /aftermath study skill:Stealth talent:Natural""")
    (first,) = (await play("@ann /character export")).files.values()
    await play.ok("@gm #side /campaign start game:aftermath")
    assert not (await play("@ann #side /character import", file=("mira.json", first))).refused
    (second,) = (await play("@ann #side /character export")).files.values()
    assert json.loads(second) == json.loads(first)


async def test_the_gamemaster_sets_the_budget(play):
    await play.ok("@gm /campaign start game:aftermath")
    await play.refused("@ann /aftermath settings attributes:200")
    assert "our default" in (await play("@bob /character create name:Tam")).text
    await play.ok("@gm /aftermath settings attributes:72")
    assert "72 points (the gamemaster's budget)" in (await play("@ann /character create name:Mira")).text


async def test_a_hidden_call_keeps_its_difficulty(play):
    await play.ok(f"{SET_UP}@gm /call name:Health difficulty:critical hide:true")
    assert "CST" not in (await play("@ann press Roll")).text
    await play.ok("@gm /call name:Stealth modifier:-3 hide:true")
    assert (await play("@ann press Roll")).fields["Effect"] == "hidden"


async def test_the_books_names_for_figures_and_coverage(play):
    await play.ok(f'{SET_UP}@ann /character equip item:Coat numbers:"av 6, covers 4-18 & 21-28"')
    names = ("Strength Group", "SPD AST", "Speed CST", "Average AV", "Strength")
    values = [(await play("@ann /stat", name=name)).fields["Value"] for name in names]
    assert values == ["3", "10", "7", "5", "15 (AST 7, CST 5, group 3: 1d10)"]
    status = (await play("@gm /damage target:Mira amount:8 kind:crushing")).fields["Status"]
    assert status == "hurt · damage 8/29 (6 subdual)"


async def test_a_bare_rest_does_not_bleed_anyone_to_death(play):
    await play.ok(f"{SET_UP}@gm /condition add name:Bleeding target:Mira")
    assert (await play("@ann /rest")).fields["Status"].startswith("unhurt, bleeding")
    assert (await play('@ann /rest time:"1 hour"')).fields["Status"].startswith("dead")


async def test_a_hold_outlasts_a_change_of_name(play):
    await play.ok(f"""{SET_UP}@gm /encounter start
        @gm /encounter add {THUG}
        @ann /aftermath wrestle how:grapple target:Thug rolled:2,50,1
        @ann /character rename name:Vera""")
    assert "Thug is free" in (await play('@ann /aftermath wrestle how:"let go" target:Thug')).text
