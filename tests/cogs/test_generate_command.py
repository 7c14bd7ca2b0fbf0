def record(reply):
    return dict(line.split(": ", 1) for line in reply.description.split("\n") if ": " in line)


async def test_fix_reroll_and_save_an_npc_for_a_fight(play):
    await play.ok("@gm /campaign start game:timemaster")
    made = await play('@gm /generate name:npc fix:"abilities rolled, STR 61, name Vane" rolled:1,2,3')
    before = record(made)
    assert (made.title, before["STR"], before["DEX"]) == ("Vane", "61 [fixed]", "32 [1, 2, 3]")
    assert "Reroll STR" not in made.buttons
    assert (await play.press("ann", "Reroll DEX")).refused
    assert (await play.press("ann", "Save as NPC")).refused

    await play.restart()
    await play.press("gm", "Reroll DEX")
    after = record(play.reread(made))
    assert play.reread(made).footer == "Rerolled: DEX"
    assert all(after[step] == before[step] for step in ("STR", "AGL", "WPR", "Mood", "Honesty"))

    await play.press("gm", "Save as NPC")
    await play.submit("gm", name="Count Vane")
    await play.ok("@gm /encounter start\n@gm /encounter add name:Count Vane")
    dexterity = await play("@gm /stat name:DEX character:Count Vane")
    assert dexterity.fields["Value"].split()[0] == after["DEX"].split()[0]


async def test_a_secret_result_stays_secret_through_a_reroll(play):
    await play.ok("@gm /campaign start game:timemaster\n@gm /generate name:npc secret:true")
    assert (await play.press("gm", "Reroll Mood")).ephemeral
    assert "Mood" not in (await play("@ann /log")).text
    assert "Mood" in (await play.press("gm", "Reveal")).text


async def test_outside_a_campaign_the_message_holds_the_result(play):
    assert "timemaster/npc" in await play.suggest("@ann /generate name:npc", key="value")
    assert "name Vane, Abilities rolled" in await play.suggest(
        '@ann /generate name:timemaster/npc fix:"name Vane, abilities r"'
    )
    assert "Did you mean Mood" in await play.refused('@ann /generate name:timemaster/npc fix:"mod 3"')

    short = await play("@ann /generate name:timemaster/npc")
    long = await play(f'@ann /generate name:timemaster/npc fix:"abilities rolled, name: {"Zoë " * 15}"')
    await play.restart()
    assert (await play.press("bob", "Reroll Mood", on=short)).refused
    await play.press("ann", "Reroll Mood", on=short)
    await play.choose("ann", "Mood", on=long)
    for made in short, long:
        assert "Rerolled: Mood" in play.reread(made).footer
        assert record(play.reread(made))["Significance"] == record(made)["Significance"]
    assert not list(play.data_dir.rglob("*.sqlite3"))
