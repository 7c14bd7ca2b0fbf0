"""One fight is played with hidden foes and without, and a player must not be able to tell much between them."""

import random
import re
from unittest.mock import patch

import pytest

from rules.dice import source
from rules.games.registry import GAMES
from tests.support.fights import at, messages
from tests.support.play import playing

GAMEMASTERS_TURN = "Turn: Gamemaster\n"


class Fight:
    """A dice seed for each line, so that rolls made for the hidden do not shift anyone else's."""

    def __init__(self, play, dice, hidden):
        self.play, self.dice, self.hidden = play, dice, hidden

    async def line(self, text):
        self.dice.seed(re.sub(r", Lurker.*?(?= \w+:|$)", "", text))
        return await self.play(text)

    async def lines(self, script):
        for text in script.strip().splitlines():
            await self.line(text.strip())

    async def secretly(self, script):
        for text in script.strip().splitlines() if self.hidden else ():
            assert (await self.play.ok(text)).ephemeral, text

    async def next(self):
        """To the next turn that is not a hidden combatant's."""
        reply = await self.line("@gm /encounter next")
        while reply.ephemeral or any(each.ephemeral for each in reply.more):
            reply = await self.line("@gm /encounter next")

    def seen(self):
        """Each message that a player can read, with its controls."""
        read = [(each.text, each.buttons, each.choices) for each in messages(self.play)]
        return [(re.sub(r"<t:\d+:R>|\d{4}-\d\d-\d\d[ \d:]*", "", text), *rest) for text, *rest in read]


async def evening(fight, game, pace):
    starter = GAMES[game].starter
    foe, also = starter.foes[0][0], ", Lurker" * bool(fight.hidden)
    await fight.lines(f"""
        @gm /campaign start game:{game}
        @ann press Ready-made party
        @ann press Play {starter.party[0].name}
        @gm /encounter start party:true pace:{pace}
    """)
    await fight.secretly(f"""
        @gm /encounter add name:Foe like:"{foe}" count:{fight.hidden} hidden:true
        @gm /encounter add name:Lurker like:"{foe}" hidden:true
    """)
    await fight.lines(f"""
        @gm /encounter add name:Foe like:"{foe}"
        @gm /encounter add name:Foe like:"{foe}" count:2
        @gm /encounter place name:Foe 1{also} range:2
    """)
    await fight.secretly(f"""
        @gm /skill {starter.score} character:Lurker
        @gm /rest target:Lurker time:1 hour
        @gm /damage target:Lurker amount:1
        @gm /undo
        @gm /encounter effect name:Cloaked target:Lurker rounds:1
    """)
    await fight.lines(f"""
        @gm /damage target:Foe 1{also} amount:1
        @gm /undo
        @gm /rest target:Foe 1{also} time:1 hour
        @gm /encounter effect name:Lit target:Foe 1{also} rounds:1
        @ann /attack target:Foe 1 modifier:"Lurker +1"
        @gm /encounter remove name:Foe 2{also}
    """)
    await fight.next()
    if pace == "post":
        await fight.lines("@ann /encounter declare action:hides from the Lurker\n@gm /encounter resolve")
    else:
        await fight.next()
    await fight.lines("@ann /encounter show\n@gm /encounter end")
    return fight.seen()


async def played(folder, game, pace, hidden):
    dice = random.Random()
    with patch.multiple(source._LIVE, randrange=dice.randrange, choice=dice.choice, shuffle=dice.shuffle):
        async with playing(folder / str(hidden)) as play:
            return await evening(Fight(play, dice, hidden), game, pace)


@pytest.mark.parametrize("game", GAMES)
async def test_by_post_a_player_sees_the_same_with_hidden_foes_as_without(tmp_path, game):
    assert await played(tmp_path, game, "post", 3) == await played(tmp_path, game, "post", 0)


@pytest.mark.parametrize("game", GAMES)
async def test_live_the_only_difference_is_one_turn_of_the_gamemasters(tmp_path, game):
    without, among = await played(tmp_path, game, "live", 0), await played(tmp_path, game, "live", 3)

    def untitled(seen):
        """The round's title goes to whichever turn is first."""
        texts = [(re.sub(r"Round 1 begins|Next turn", "", text), *rest) for text, *rest in seen]
        return [each for each in texts if GAMEMASTERS_TURN not in each[0]]

    assert untitled(among) == untitled(without)
    assert len(among) - len(without) <= 1


async def test_a_run_of_hidden_turns_is_one_and_the_gamemaster_gets_each_by_name(fight):
    await fight.ok("""
        @gm /encounter add name:Lurker count:3 hidden:true stats:"STR 10, END 9, DEX 14"
        @gm /encounter next
    """)
    public = await fight.ok("@ann /encounter next")
    assert (at(public), public.buttons, public.choices) == ((1, "Gamemaster"), ["Next", "Details"], [])
    assert public.fields["Next"] == "Tom"
    assert (await fight.press("ann", "Details", on=public)).refused
    first = await fight.press("gm", "Details", on=public)
    assert at(first) == (1, "Lurker 1")
    second = await fight.press("gm", "Next", on=first)
    assert (at(second), second.ephemeral) == ((1, "Lurker 2"), True)
    with patch.object(source._LIVE, "randrange", lambda *_: 4):  # A blow that felled Tom would change the prompt.
        assert (await fight.choose("gm", "Tom", on=second)).title.startswith("Someone unseen attacks Tom")
    await fight.ok("@gm /undo")
    assert at(await fight.ok("@gm /encounter next")) == (1, "Lurker 3")
    undone = await fight.ok("@gm /undo")
    assert all(each.ephemeral for each in (undone, *undone.more))
    log = await fight.ok("@ann /log")
    assert log.text.count("Turn: Gamemaster") == 1
    prompts = [each for each in messages(fight) if each.fields.get("Turn") == "Gamemaster" and each.title != "Tracker"]
    assert len(prompts) == 1


async def test_an_npc_that_the_players_have_not_met_rolls_in_secret_unless_named(fasa):
    await fasa.ok('@gm /character create name:Zzyzx npc:true stats:"STR 10, END 12, DEX 16"')
    for line in ("/skill name:DEX", "/roll dice:1d6+DEX", "/attack target:Mira"):
        assert (await fasa.ok(f"@gm {line}")).ephemeral
    assert not (await fasa.ok("@gm /roll dice:1d6")).ephemeral
    await fasa.ok("@ann /log")
    assert not any("Zzyzx" in each.text for each in messages(fasa))
    assert not (await fasa.ok("@gm /skill name:DEX character:Zzyzx")).ephemeral


async def test_a_call_can_be_opposed_by_someone_whom_the_players_cannot_see(fight):
    await fight.ok('@gm /encounter add name:Lurker hidden:true stats:"END 9, DEX 28"')
    assert (await fight.ok('@gm /call name:DEX against:"Guard: DEX"')).fields["Against"] == "Guard: DEX"
    answer = await fight.ok("@ann press Roll")
    assert (await fight.press("gm", "Details", on=answer)).fields["Target"] == "10 or less"  # level V against III
    await fight.ok('@gm /call name:DEX against:"Lurker: DEX"')
    answer = await fight.ok("@ann press Roll")
    assert (await fight.press("gm", "Details", on=answer)).fields["Target"] == "4 or less"  # level V against VII
    assert not any(re.search("Lurker|unseen", each.text) for each in messages(fight))


async def test_a_run_of_hidden_turns_goes_on_into_the_next_round(fight):
    await fight.ok("""
        @gm /encounter add name:Quick hidden:true stats:"STR 10, END 9, DEX 28"
        @gm /encounter add name:Slow hidden:true stats:"STR 10, END 9, DEX 2"
    """)
    assert at(await fight.ok("@gm /encounter next\n" * 5)) == (1, "Gamemaster")
    private = await fight.ok("@gm /encounter next")
    assert (at(private), private.ephemeral) == ((2, "Quick"), True)
    public = await fight.ok("@gm /encounter next")
    assert at(public) == (2, "Mira")
    assert "Round 2 begins" in public.text


@pytest.mark.parametrize(
    "line",
    ["/encounter act action:Aim", "/encounter remove name:Mira", '/character create name:Una stats:"END 9"'],
)
async def test_a_hidden_change_bars_no_undo_or_redo(fight, line):
    await fight.ok(f"""
        @gm /encounter next
        @ann {line}
        @gm /encounter add name:Lurker hidden:true stats:"STR 10, END 9, DEX 2"
        @ann /undo
        @gm /encounter move name:Lurker initiative:1
        @ann /redo
        @ann /undo
        @gm /undo
        @gm /undo
    """)
    assert "no character" in await fight.refused("@gm /sheet character:Lurker")
    assert "AP 9/9" in (await fight.ok("@ann /encounter show")).text


@pytest.mark.parametrize("leaves_first", [True, False])
async def test_an_undo_finds_its_fighter_though_an_earlier_one_has_left(fasa, leaves_first):
    leaving = "@gm /encounter remove name:Scout"
    await fasa.ok(f"""
        @gm /encounter start
        @gm /encounter add name:Scout hidden:true stats:"STR 10, END 9, DEX 2"
        @ann /encounter join
        @gm /encounter add name:Guard stats:"STR 10, END 9, DEX 2"
        @gm /encounter next
        {leaving if leaves_first else ""}
        @ann /encounter act action:Kneel
        {"" if leaves_first else leaving}
        @gm /encounter add name:Lurker hidden:true stats:"STR 10, END 9, DEX 2"
    """)
    for line, points in (("/undo", "AP 9/9"), ("/redo", "AP 8/9")):
        await fasa.ok(f"@ann {line}")
        assert points in (await fasa.ok("@ann /encounter show")).fields["Order"].splitlines()[0]


async def test_a_join_is_undone_past_a_hidden_one_and_not_past_one_in_sight(fasa):
    await fasa.ok("""
        @gm /encounter start
        @ann /encounter join
        @gm /encounter add name:Dalek hidden:true
        @ann /undo
        @ann /encounter join
        @gm /encounter reveal
    """)
    assert "only the gamemaster" in await fasa.refused("@ann /undo")
    assert (await fasa.ok("@gm /encounter next")).fields["Order"].count("Mira") == 1


@pytest.mark.parametrize("line", ['/character create name:Lurker stats:"END 9"', "/character rename name:Lurker"])
async def test_a_hidden_foe_gives_up_a_name_that_a_player_wants(fight, line):
    await fight.ok('@gm /encounter add name:Lurker hidden:true stats:"STR 10, END 9, DEX 2"')
    reply = await fight.ok(f"@ann {line}")
    assert "Lurker" in reply.title
    assert "Lurker 2" not in reply.text + (await fight.ok("@ann /undo")).text
    await fight.ok("@ann /redo")
    assert (await fight.ok("@gm /encounter reveal")).title == "Lurker 2 appears"
