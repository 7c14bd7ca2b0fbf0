"""Seeded fights in which any control on offer may be pressed."""

import os
import random
from unittest.mock import patch

import pytest

from rules.dice import source
from rules.games.registry import GAMES
from tests.support.fights import at
from tests.support.umpire import CAST, Umpire

TAPS, DAWDLING = 45, 9
"""Taps in a fight, and the most before a round by post is resolved."""
SEATS = ("ann", "bob", "gm")
BENT = ("By the book", "Out of turn")
"""How a reply starts to say that a rule was broken."""
WEIGHTS = {"End": 0, "Nudge": 0, "Join": 0, "Ready-made party": 0, "Skip": 0.3, "Details": 0.5, "Next": 2, "Resolve": 2}


def controls_of(messages):
    """Each button and each menu, as its message, its label and its entries."""
    for message in messages:
        for each in message.components:
            entries = [option["label"] for option in each.get("options", ())]
            if not each.get("disabled"):
                yield message, each.get("label", ""), entries


async def tap(play, chooser, message, label, entries):
    """Someone whom the control is for uses it. Anyone else is refused."""
    entry, refusals = entries and chooser.choice(entries), []
    for seat in (each for each in SEATS if play.table.world.can_see(each, message.message)):
        reply = await (play.choose(seat, entry, on=message) if entry else play.press(seat, label, on=message))
        if reply.form:
            reply = await play.submit(seat, action="shouts a warning")
        if not reply.refused:
            return reply
        refusals.append(reply.description)
    raise AssertionError(f"{entry or label} is offered, and refused to all: {refusals}\n{message.text}")


async def set_up(play, game, pace, mapped):
    stats, weapon = CAST[game]
    await play.ok(f"""
        @gm /campaign start game:{game}
        @ann /character create name:Mira stats:"{stats}"
        @ann /character equip item:{weapon}
        @bob /character create name:Tom stats:"{stats}"
        @gm /encounter start party:true pace:{pace}
        {"@gm /map load name:Warehouse" if mapped else ""}
        @gm /encounter add name:Foe stats:"{stats}" count:2 group:true weapon:{weapon}
        @gm /encounter add name:Boss stats:"{stats}" weapon:Sword
        @gm /encounter add name:Lurker stats:"{stats}" hidden:true
    """)


async def press_on(play, chooser, umpire, taps):
    reply = prompt = await play.ok("@gm /encounter next")
    for count in range(1, taps + 1):
        fresh = [play.reread(each) for each in (reply, *reply.more) if each.title != "Tracker"]
        prompt = next((each for each in fresh if "Next" in each.fields and not each.ephemeral), prompt)
        offered = [each for each in controls_of(fresh) if WEIGHTS.get(each[1], 1)]
        if all(label == "Details" for _, label, _ in offered):
            assert "Next" in prompt.buttons, f"nothing to press after {reply.text}"
            offered = [each for each in controls_of([await play.ok("@gm /encounter show")]) if each[1] == "Next"]
        if count % DAWDLING == 0:
            offered = [each for each in controls_of([prompt]) if each[1] == "Resolve"] or offered
        weights = [3 if entries else WEIGHTS.get(label, 1) for _, label, entries in offered]
        reply = await tap(play, chooser, *chooser.choices(offered, weights)[0])
        umpire.check()
        for message in (reply, *reply.more):
            assert not any(words in message.text for words in BENT), message.text
            assert message.ephemeral or "Lurker" not in message.text
            assert not ("Damage" in message.fields and "declare" in at(prompt)[1].lower()), message.text
            assert not message.fields.get("Shots", "").startswith("-")


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", "1"))))
@pytest.mark.parametrize("mapped", [False, True], ids=["no map", "map"])
@pytest.mark.parametrize("pace", ["live", "post"])
@pytest.mark.parametrize("game", GAMES)
async def test_whatever_is_offered_is_allowed_and_something_always_is(play, game, pace, mapped, seed):
    chooser, dice = random.Random(f"{game} {pace} {seed}"), random.Random(seed)
    with patch.multiple(source._LIVE, randrange=dice.randrange, choice=dice.choice, shuffle=dice.shuffle):
        await set_up(play, game, pace, mapped)
        with Umpire(GAMES[game]).watching() as umpire:
            await press_on(play, chooser, umpire, TAPS)
    assert umpire.deeds or at(await play.ok("@gm /encounter show"))[0] > 1


@pytest.mark.parametrize("game", GAMES)
async def test_the_umpire_catches_typed_attacks_past_the_book(play, game):
    await set_up(play, game, "live", mapped=False)
    await play.ok("@gm /encounter next")
    with Umpire(GAMES[game]).watching() as umpire:
        await play.ok("@gm /attack character:Boss target:Tom")
    with pytest.raises(AssertionError, match=r"not their turn|for declaring"):
        umpire.check()


@pytest.mark.parametrize("game", ["timelord", "timemaster", "aftermath", "gallifrey"])
async def test_the_umpire_catches_too_many_attacks_in_a_round(play, game):
    await set_up(play, game, "live", mapped=False)
    await play.ok("@gm /encounter next")
    with Umpire(GAMES[game]).watching() as umpire:
        await play.ok("\n".join(f"@gm /attack character:Boss target:{name}" for name in ("Tom", "Mira", "Foe 1")))
    umpire.faults.clear()
    with pytest.raises(AssertionError, match="Boss does too much"):
        umpire.check()
