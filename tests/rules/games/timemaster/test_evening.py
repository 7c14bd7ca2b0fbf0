"""Timemaster through the bot's own commands."""

SET_UP = """
@gm /campaign start game:timemaster
@ann /character create name:Harry stats:"STR 58, DEX 56, AGL 64, PER 50, PCN 60, WPR 72, LCK 48, STA 70"
@ann /character set stats:"Sword specialist"
@ann /character equip item:sword
"""


async def values(play, seat, *names):
    return [(await play(f"{seat} /stat name:{name}")).fields["Value"] for name in names]


async def test_a_first_evening(play):
    await play.ok(SET_UP)
    check = await play("@ann /save name:dex rolled:50")
    assert [check.fields[name] for name in ("Target", "Result", "Chance")] == [
        "56 or less",
        "success (MK): moderate",
        "56.0%",
    ]
    assert await values(play, "@ann", "Sword", "Wound Boxes", "Current Stamina") == ["76 (specialist)", "15", "70"]
    assert (await play("@gm /table roll name:hit-location rolled:00")).fields["Result"] == "Left foot"
    assert (await play("@ann /roll dice:3d10 rolled:5,0,2")).fields["Total"] == "17"
    turn = await play.ok("@gm /encounter start\n@ann /encounter join\n@gm /encounter next")
    assert turn.fields["Round"] == "1"
    assert turn.fields["Turn"].startswith("Harry")


async def test_three_rounds_with_a_restart(play):
    async def next_step(rolled=""):
        reply = await play.ok(f"@gm /encounter next {rolled}")
        return reply.fields["Turn"]

    async def declarations(initiative):
        assert "Step 1:" in await next_step()
        assert "Step 2" in await next_step()
        assert await next_step(f"rolled:{initiative}") == "Gamemaster · Step 3: initiative"

    await play.ok(SET_UP + '@ann /stance stance:"sword, luck 2"\n@gm /encounter start\n@ann /encounter join')
    await play.ok("@gm /encounter add name:Soldier")

    await declarations("3,8")
    assert await next_step() == "Soldier · Step 5: Side A missiles"
    # 65, less 2 for 50 feet. Margin 23 on column 5 + 2 is LK: 8 Stamina, 2 wounds, and Harry's round is lost.
    shot = await play("@gm /attack target:Harry range:50 rolled:40,5,4,20")
    assert (shot.fields["Target"], shot.fields["Result"]) == ("hidden", "success (LK): a light hit with a knockdown")
    assert await next_step() == "Soldier · Step 12: Side A defensive fire"  # a specialist has a second shot

    await declarations("9,2")
    assert await next_step() == "Harry · Step 8: Side A melee"
    # 76, less 20 for getting up. Margin 26 on column 4 is M: 22 Stamina and 3 wounds.
    cut = await play("@ann /attack target:Soldier rolled:30,5,6")
    assert (cut.fields["Target"], cut.fields["Damage"], cut.fields["Status"]) == (
        "56 or less",
        "22 Stamina, 3 wounds",
        "wounded",
    )
    await play.restart()
    assert (await play("@gm /encounter show")).fields["Turn"] == "Harry · Step 8: Side A melee"
    assert await next_step() == "Soldier · Step 10: Side B missiles"
    await play.ok("@gm /attack target:Harry modifier:charged rolled:26")

    await declarations("6,6,7,1")
    await next_step()
    # Margin 66 on column 4 is H: 30 Stamina of the 28 left, and 4 wounds.
    last = await play("@ann /attack target:Soldier rolled:10,5,5,5,42")
    assert last.fields["Status"] == "unconscious"
    assert await values(play, "@ann", "Current Stamina", "Wounds", "LCK") == ["62", "2", "44"]
    assert await values(play, "@gm", "Wounds character:Soldier", '"Current Stamina" character:Soldier') == ["7", "0"]


async def test_a_round_by_post_resolves_each_weapon_in_its_own_step(play):
    await play.ok(SET_UP + "@gm /encounter start pace:post\n@ann /encounter join\n@gm /encounter add name:Thug")
    await play.ok(
        "@ann /encounter declare target:Thug weapon:revolver\n@gm /encounter declare character:Thug target:Harry"
    )
    told = (await play.ok("@gm /encounter resolve rolled:9,2,99,98")).text
    assert told.index("players are Side A") < told.index("Harry attacks Thug: Revolver") < told.index("Thug attacks")


async def test_players_read_no_figure_of_an_npc(play):
    await play.ok(SET_UP + '@gm /character create name:Duke npc:true stats:"PER 77, WPR 79, PCN 73, Status 2"')
    replies = [
        await play("@ann /timemaster npc react npc:Duke approach:lie rolled:8,10"),
        await play("@ann /timemaster npc bribe npc:Duke dollars:5000 rolled:50,10"),
        await play("@ann /skill name:PER against:Duke rolled:10"),
    ]
    assert not [figure for reply in replies for figure in ("77", "79", "73", "2,000", "column") if figure in reply.text]
    assert "gamemaster" in (await play.refused("@ann /timemaster hazard fall target:Duke feet:200")).lower()


async def test_improvements_are_listed_by_price(play):
    await play.ok(SET_UP + '@ann /character set stats:"Success Points 200"')
    offered = await play("@ann /character improve")
    assert all(words in offered.text for words in ("200 Success Points", "To expert, 100", "New talent, 200"))
    assert "Boxing" not in offered.text
    bought = await play.choose("ann", "Sword · To expert, 100", on=offered)
    assert "100 are left" in bought.text


async def test_the_tracker_walks_a_tactical_turn(play):
    await play.ok(SET_UP)
    await play.refused("@gm /timemaster battle scale scale:tactical")
    await play.ok("""
@gm /encounter start
@ann /encounter join
@gm /encounter add name:Blues like:"Regular infantry" stats:"Morale 60" side:players
@gm /encounter add name:Greys like:"Regular infantry" stats:"Morale 60"
@gm /timemaster battle scale scale:tactical
""")
    turns = [(await play.ok("@gm /encounter next rolled:2,9")).fields["Turn"]]
    turns += [(await play.ok("@gm /encounter next")).fields["Turn"]]
    assert turns == ["Harry · Step 2: a role-playing round", "Greys · Step 3: Side A missiles"]
    # 65, and 40 more at a character on this scale.
    assert (await play("@gm /attack target:Harry rolled:100,10,1")).fields["Result"] == "success (S): a glancing hit"
    await play.ok("@gm /timemaster battle morale troops:Blues rolled:61")
    await play.restart()
    turns = [(await play.ok("@gm /encounter next")).fields["Turn"] for _ in range(12)]
    assert [turn.split(":")[0] for turn in turns if "Harry" not in turn] == [
        "Greys · Step 5",
        "Greys · Step 9",
        "Blues · Step 13",
        "Greys · Step 15",
    ]
    opening = await play.ok("@gm /encounter next rolled:60,9,2")
    assert ("rallies" in opening.text, opening.fields["Round"]) == (True, "2")


async def test_a_probe_reads_the_same_for_a_demorean_and_a_human(play):
    await play.ok(SET_UP + '@ann /character set stats:"Telepathic Probe 50"')
    seen = []
    for species in ("human", "Demorean"):
        await play.ok(f'@gm /character create name:Duke npc:true stats:"Species {species}"')
        await play.refused('@ann /skill name:"Telepathic Probe" against:Duke rolled:20,20')
        seen.append((await play.ok('@ann /skill name:"Telepathic Probe" against:Duke rolled:20')).text)
        await play.ok("@gm /undo\n@gm /undo")
    assert seen[0] == seen[1]


async def test_procedures_suggest_only_what_they_would_take(play):
    await play.ok("""
        @gm /campaign start game:timemaster
        @ann /character create name:Mira stats:"PER 50, PCN 50, WPR 50, Military Leadership 60"
        @gm /encounter start
        @gm /encounter add name:Camel like:"Superior WWI fighter"
        @gm /encounter add name:Rifles like:"Regular infantry"
    """)
    for line, names in {
        "air escape craft:": ["Camel"],
        "air sight craft:": ["Camel"],
        "battle morale troops:": ["Rifles"],
        "battle morale troops:Rifles leader:": ["Mira"],
        "corps bonus agent:": ["Mira"],
        "battle march unit:truck path:": ["clear", "light woods", "crest", "turn"],
    }.items():
        assert await play.suggest(f"@gm /timemaster {line}", key="value") == names
    assert "shots" not in await play.suggest("@gm /timemaster move pace:sprint hindrances:")
    assert "shots" in await play.suggest("@gm /timemaster move pace:run hindrances:")
    assert await play.suggest("@ann /timemaster battle morale troops:Rifles leader:") == []
