"""`/campaign`, but for its files."""

import pytest

from rules.games.registry import GAMES


async def test_threads_follow_their_channel_and_other_channels_must_be_linked(fasa):
    assert (await fasa("@ann #general/cellar /stat name:STR")).fields["Value"].startswith("10")
    assert "/campaign start" in await fasa.refused("@ann #side /campaign show")
    await fasa.refused("@ann #side /campaign link")
    assert await fasa.suggest("@gm #side /campaign link name:k") == ["Keeno"]
    await fasa.ok("@gm #side /campaign link")
    shown = await fasa("@bob #side /campaign show")
    assert (shown.title, shown.fields["Channels"], shown.fields["Party"]) == ("Keeno", "#general #side", "Mira")


async def test_two_campaigns_share_nothing(fasa):
    assert "Keeno" in await fasa.refused("@bob /campaign start game:timelord")
    assert (await fasa("@bob #side /campaign start game:timelord name:keeno")).title.startswith("keeno 2")
    await fasa.refused("@ann #side /sheet")
    await fasa.refused("@gm #side /campaign end")
    await fasa.ok('@ann #side /character create name:Mira stats:"Strength 3"')


async def test_gamemasters_are_appointed_or_taken_over(fasa):
    await fasa.refused("@ann /campaign gm user:@ann")
    assert "needs a gamemaster" in await fasa.refused("@gm /campaign gm remove:true")
    assert (await fasa("@gm /campaign gm user:@bob")).fields["Gamemaster"] == "@gm and @bob"
    await fasa.ok("@admin /campaign gm\n@admin /campaign gm user:@gm remove:true")
    assert (await fasa("@ann /campaign show")).fields["Gamemaster"] == "@bob and @admin"
    await fasa.refused("@gm /character party")


async def test_an_ended_campaign_frees_its_channel_and_can_be_taken_up_again(fasa):
    await fasa.refused("@ann /campaign end")
    await fasa.ok("@gm /campaign end\n@bob /campaign start game:gallifrey")
    await fasa.refused("@ann /sheet")
    await fasa.ok("@gm #side /campaign link name:Keeno")
    assert (await fasa("@ann #side /sheet")).title == "Mira"


async def test_a_dm_can_hold_a_campaign(play):
    await play.ok('@ann #dm /campaign start game:fasa\n@ann #dm /character create name:Solo stats:"DEX 16"')
    assert [path.parent.name for path in play.data_dir.rglob("*.sqlite3")] == ["dms"]


async def test_an_adventures_end_offers_what_was_earned(fasa):
    await fasa.refused("@ann /character improve")
    await fasa.ok("@ann /skill name:Stealth rolled:1,1\n" * 3)
    await fasa.refused("@ann /campaign adventure")
    ended = await fasa("@gm /campaign adventure name:The Ark")
    assert ended.title == "Adventure 2: The Ark"
    offered = await fasa.press("ann", "Improve my character")
    assert any("Stealth" in choice for choice in offered.choices)
    assert (await fasa.choose("ann", offered.choices[0], on=offered)).title.startswith("Mira improves")


@pytest.mark.parametrize("game", GAMES)
async def test_a_new_group_can_try_a_fight_at_once(play, game):
    started = await play(f"@gm /campaign start game:{game}")
    assert "/help" in started.fields["Next"]
    assert (await play.press("ann", "Try a fight")).refused
    await play.press("gm", "Try a fight")
    hero, foe = GAMES[game].starter.party[0].name, GAMES[game].starter.foes[0][0]
    offers = [await play.press(seat, "Ready-made party") for seat in ("ann", "bob")]
    assert (await play.press("ann", f"Play {hero}", on=offers[0])).title == f"{hero} is active"
    assert (await play.press("bob", f"Play {hero}", on=offers[1])).refused
    await play.ok("@gm /encounter next")
    target = (await play.suggest(f"@ann /attack target:{foe}", key="value"))[0]
    attack = await play("@ann /attack", target=target)
    if attack.refused:
        assert f"/move to:{target}" in attack.description
        attack = await play.ok("@ann /attack range:1", target=target)
    assert "Result" in attack.fields


async def test_a_ready_made_character_is_made_when_it_is_taken(play):
    await play.ok("@gm /campaign start game:timelord\n@ann press Ready-made party")
    hero = GAMES["timelord"].starter.party[1].name
    assert (await play(f"@ann press Play {hero}")).title == f"{hero} is ready"
    assert hero in (await play("@gm press Try a fight")).text
    assert (await play("@gm /character list")).footer == "1 character"
