import pytest

from rules.games.registry import GAMES
from tests.support.fights import at


async def test_damage_and_healing_on_one_target_or_several(fight):
    async def left(name):
        return int((await fight.ok(f"@gm /stat name:CURR OP END character:{name}")).fields["Value"])

    hit = await fight.ok("@gm /damage target:mira, Guard, Mira amount:5")
    assert hit.fields["Status"].splitlines()[1] == "wounded — Guard"
    assert (await left("Mira"), await left("Guard")) == (19, 69)
    assert (await fight.ok("@ann /heal target:Mira amount:99")).fields["Status"].startswith("unhurt")
    for line in ("@ann /damage target:Mira, Tom amount:1", "@ann /heal target:Guard amount:1"):
        assert "to play" in await fight.refused(line)
    await fight.refused("@gm /damage target:Mira, Nobody amount:1")
    await fight.refused("@gm /damage target:Mira amount:-1")
    await fight.refused("@gm /damage target:Mira amount:1 kind:zzz")
    assert await left("Mira") == 24
    assert await fight.suggest("@ann /damage target:") == ["Mira"]
    assert "temporary" in await fight.suggest("@ann /damage kind:")


async def test_who_may_attack_and_what_is_offered(fight):
    await fight.ok("@ann /character equip item:Long Sword")
    assert (await fight.suggest("@ann /attack weapon:"))[0] == "Long Sword"
    assert "point blank" in await fight.suggest("@ann /attack range:")
    assert "none" in await fight.suggest("@ann /stance stance:")
    assert "Aim" in await fight.suggest("@ann /encounter act action:ai")
    assert "attacker" in await fight.refused("@ann /attack target:Mira")
    assert "to play" in await fight.refused("@ann /attack target:Mira character:Guard")
    assert "Time Cards" in await fight.refused("@ann /attack target:Guard card:true")
    assert (await fight.ok("@gm /stance stance:dodge character:Guard")).ephemeral
    turn = await fight.ok("@gm /encounter next")
    assert (await fight.press("bob", "Move 3", on=turn)).refused
    assert (await fight.press("ann", "Move 3", on=turn)).title == "Mira: Move"
    await fight.ok("@gm /encounter effect name:Blessed target:Mira modifier:+1")
    assert "Blessed +1" in (await fight.ok("@ann /attack target:Guard rolled:6,5")).text


async def test_an_effect_that_is_for_attacks_leaves_other_rolls_alone(play):
    await play.ok("""
        @gm /campaign start game:timelord
        @ann /character create name:Mira stats:"Control 3"
        @gm /encounter start party:true
        @gm /encounter effect name:Raking target:Mira modifier:burst, -1
    """)
    check = await play.ok("@ann /skill name:Control difficulty:4")
    assert "Raking -1" in check.text
    assert "burst" not in check.text


@pytest.mark.parametrize("game", GAMES)
async def test_the_same_commands_run_a_fight_in_every_game(play, game):
    foe, _ = GAMES[game].starter.foes[0]
    await play.ok(f"""
        @gm /campaign start game:{game}
        @ann /character create name:Mira
        @ann press Make one for me
        @gm /encounter start
        @ann press Join
        @gm /encounter add name:Foe like:"{foe}"
    """)
    turn = await play.ok("@gm /encounter next")
    assert at(turn)[0] == 1
    assert "Mira" in at(turn)[1] or "Foe" in at(turn)[1]
    await play.ok("@ann /encounter declare target:Foe")
    resolved = await play.ok("@gm /encounter resolve")
    assert "Result" in resolved.text
    assert at(resolved.more[0])[0] == 2
    await play.ok("@gm /undo")
    assert {"Roll", "Target", "Result"} <= (await play.ok("@ann /attack target:Foe")).fields.keys()
    assert "Status" in (await play.ok("@gm /damage target:Foe amount:1")).fields
    await play.ok("@gm /encounter end")
