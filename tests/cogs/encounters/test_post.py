import pytest

from tests.support.fights import at, messages, trackers


@pytest.fixture
async def posted(fasa):
    await fasa.ok("""
        @bob /character create name:Tom stats:"STR 10, END 10, DEX 12"
        @gm /encounter start party:true pace:post
        @gm /encounter add name:Guard count:2 group:true stats:"STR 10, END 37, DEX 14"
    """)
    return fasa


async def test_all_declare_in_any_order_and_the_round_resolves_in_the_books(posted):
    opening = await posted.ok("@gm /encounter next")
    assert (at(opening), opening.pings) == ((1, "Mira, Tom · to declare"), ["@ann", "@bob"])
    await posted.restart()
    await posted.press("bob", "Declare", on=opening)
    assert (await posted.submit("bob", action="I bar the door")).fields["Awaited"] == "Mira"
    assert (await posted.ok("@gm /encounter declare character:Guard action:Pincer target:Mira modifier:-9")).ephemeral
    assert "bar the door" in trackers(posted)[0].text
    assert (await posted.press("gm", "Nudge", on=opening)).pings == ["@ann"]
    assert (await posted.press("ann", "Resolve", on=opening)).refused
    last = await posted.choose("ann", "Guard 2", on=opening)
    assert last.pings == ["@gm"]
    assert not any("Pincer" in message.text for message in messages(posted))

    resolved = await posted.ok("@gm /encounter resolve rolled:6,5,4,4,4,4")
    deeds = ["Mira attacks Guard 2", "Guard 1 attacks Mira", "Guard 2 attacks Mira", "Tom: I bar the door"]
    assert sorted(deeds, key=resolved.text.index) == deeds
    assert at(resolved.more[0]) == (2, "Mira, Tom · to declare")
    assert (await posted.press("gm", "Resolve", on=last)).refused


async def test_the_gamemaster_can_skip_and_then_walk_the_turns(posted):
    await posted.ok("@ann /encounter declare action:Run for it")
    assert at(await posted.ok("@gm /encounter next")) == (1, "Tom · to declare")
    await posted.ok("@gm press Skip")
    assert "No player" in await posted.refused("@gm /encounter nudge")
    await posted.refused("@ann /encounter next")
    turn = await posted.ok("@gm /encounter next")
    assert at(turn) == (1, "Mira")
    assert "Run for it" in turn.text


async def test_a_declaration_is_checked_at_once_and_one_that_lapses_stops_nothing(posted):
    await posted.ok("@gm /encounter next")
    assert "no weapon" in await posted.refused("@ann /encounter declare target:Guard 1 weapon:zzzz")
    await posted.refused("@ann /encounter declare")
    await posted.refused("@ann /encounter declare action:Sulk character:Tom")
    await posted.ok("@ann /encounter declare target:Guard 1\n@gm /encounter remove name:Guard 1")
    resolved = await posted.ok("@gm /encounter resolve")
    assert "Mira does not attack" in resolved.text
    assert "Tom declared nothing" in resolved.text
    await posted.ok("@ann /encounter declare target:Guard 2")
    assert "cannot show 9" in await posted.refused("@gm /encounter resolve rolled:9")


async def test_a_declared_attack_can_be_made_once_on_its_turn(posted):
    await posted.ok("@gm /encounter next\n@ann /encounter declare target:Guard 2 modifier:grit +1")
    turn = await posted.ok("@gm /encounter next")
    assert (await posted.press("bob", "Attack as declared", on=turn)).refused
    made = await posted.press("ann", "Attack as declared", on=turn)
    assert made.title.startswith("Mira attacks Guard 2")
    assert "grit +1" in made.text
    assert (await posted.press("ann", "Attack as declared", on=turn)).refused
    assert "Mira attacks" not in (await posted.ok("@gm /encounter resolve")).text


async def test_nobody_strikes_a_target_who_went_down_earlier_in_the_round(posted):
    await posted.ok("""
        @gm /encounter add name:Rat stats:"STR 1, END 1, DEX 1"
        @ann /character set stats:"STR 28"
        @ann /encounter declare target:Rat modifier:+12
        @bob /encounter declare target:Rat
    """)
    assert (
        "Tom does not attack. The target is already down"
        in (await posted.ok("@gm /encounter resolve rolled:4,4,6")).text
    )
    assert len((await posted.ok("@gm /damage target:Guard amount:1")).fields["Status"].splitlines()) == 2


async def test_orders_that_cannot_be_repeated_and_players_who_are_not_awaited_get_no_button(posted):
    await posted.ok("@gm /encounter next\n@ann /encounter declare target:Guard 1 modifier:-12")
    await posted.ok("@gm /encounter resolve")
    assert {"Repeat last orders", "Nudge", "Skip"} <= set((await posted.ok("@gm /encounter show")).buttons)
    await posted.ok("@gm /encounter remove name:Guard 1")
    assert "Repeat last orders" not in (await posted.ok("@gm /encounter show")).buttons
    await posted.ok("@gm /encounter skip")
    assert not {"Nudge", "Skip"} & set((await posted.ok("@gm /encounter show")).buttons)
