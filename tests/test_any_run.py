"""Seeded runs of commands and button presses, in every game. The `play` fixture fails on any error or broken limit."""

import json
import random

import pytest

from rules.dice import source
from rules.games.registry import GAMES
from rules.referee.core.store import Search

HIDDEN = "Zagreus"


@pytest.fixture(params=[(game, seed) for game in GAMES for seed in (1, 2)], ids=lambda param: f"{param[0]}-{param[1]}")
async def run(request, play, monkeypatch):
    name, seed = request.param
    dice = random.Random(seed)
    for method in ("randrange", "choice", "shuffle"):
        monkeypatch.setattr(source._LIVE, method, getattr(dice, method))
    starter = GAMES[name].starter
    await play.ok(f"""
        @gm /campaign start game:{name}
        @ann press Ready-made party
        @ann press Play {starter.party[0].name}
        @ann /character rename name:Mira
        @bob /character create name:Tom stats:"{starter.stats}"
        @gm /encounter start party:true pace:{"live" if seed == 1 else "post"}
        @gm /encounter add name:Foe like:"{starter.foes[0][0]}" count:2
        @gm /encounter add name:{HIDDEN} like:"{starter.foes[0][0]}" hidden:true
    """)
    return play, GAMES[name], random.Random(f"{name} {seed}")


def some_line(game, rng):
    starter, pick = game.starter, rng.choice
    who, whom = rng.sample(["Mira", "Tom", "Foe 1", "Foe 2", HIDDEN], 2)
    player, seen = pick(["@ann", "@bob"]), pick(["Foe 1", "Foe 2", "Tom"])
    afflictions = [f'name:"{each.name}" numbers:"{each.example or ","}"' for each in game.afflictions] or ["name:none"]
    actions = [each.name for each in game.turns.actions] or ["wait"]
    return pick(
        [
            *["@gm /encounter next"] * 5,
            *[f'@gm /attack character:"{who}" target:"{whom}"'] * 2,
            *[f'{player} /attack target:"{seen}"'] * 2,
            f"{player} /skill {starter.check} secret:{pick(['true', 'false'])}",
            f'@gm /save {starter.save} character:"{who}"',
            f'@gm /damage target:"{who}" amount:{rng.randint(1, 4)}',
            f'@gm /heal target:"{who}" amount:2',
            f'@gm /stance stance:"{pick([*game.combat.stances, "none"])}" character:"{who}"',
            f'@gm /condition add {pick(afflictions)} target:"{who}"',
            f'@gm /encounter effect name:Dazzled target:"{who}" rounds:1 modifier:-1',
            f'@gm /encounter move name:"{who}" initiative:{rng.randint(1, 20)}',
            f'@gm /encounter add name:"{starter.foes[0][0]}"',
            f'@gm /encounter remove name:"{seen}"',
            f'@gm /encounter act action:"{pick(actions)}" character:"{who}"',
            f'@gm /encounter declare character:"{who}" target:"{whom}"',
            f'@gm /encounter reveal name:"Foe 2" hide:{pick(["true", "false"])}',
            f'@gm /encounter add name:Ally like:"{starter.foes[0][0]}" count:2 group:true side:players',
            "@gm /encounter resolve",
            f"{player} /encounter join",
            f"{player} /card draw",
            "@gm /card shuffle",
            "@gm /rest time:3 days",
            "@gm /campaign adventure",
            f"{player} /character improve",
            f'{player} /character set stats:"{starter.stats}"',
            f"{player} /character equip item:rope",
            f"{player} /character delete name:Tom",
            f"@gm /call {starter.check}",
        ]
    )


async def use_a_control(play, reply, seat, rng):
    """Press or choose something on a reply, as someone who can see it."""
    on = rng.choice([reply, *reply.more])
    if on.ephemeral and not play.table.world.can_see(seat, on.message):
        return None
    if on.choices and rng.random() < 0.5:
        return await play.choose(seat, on.choices[0], on=on)
    return await play.press(seat, rng.choice(on.buttons), on=on) if on.buttons else None


async def state(play):
    def read(transaction):
        records = transaction.records().items()
        latest = transaction.entries(Search(undoable=True, limit=1))[0].id
        return latest, {at: json.loads(record.body) for at, record in records if at.kind not in ("tracker", "redo")}

    return await play.bot.store.run(play.home, read)


async def test_any_run_undone_and_redone_restores_the_state_exactly(run):
    play, game, rng = run
    history = dict([await state(play)])
    for _ in range(45):
        reply = await play(some_line(game, rng))
        history.setdefault(*await state(play))
        await use_a_control(play, reply, "gm", rng)
        history.setdefault(*await state(play))
    await play.restart()
    assert len(history) > 15
    for latest in sorted(history, reverse=True)[1:]:
        await play.ok("@gm /undo")
        assert await state(play) == (latest, history[latest])
    for latest in sorted(history)[1:]:
        await play.ok("@gm /redo")
        assert await state(play) == (latest, history[latest])


async def test_no_control_acts_for_another_or_shows_the_gamemasters_secrets(run):
    """A stranger, who has no character, tries every control that they can see. They may keep notes of their own."""
    play, game, rng = run
    stranger = play.id_of("@eve")
    for _ in range(25):
        reply = await play(some_line(game, rng))
        before = (await state(play))[1]
        for shown in (each for each in (reply, *reply.more) if not each.ephemeral):
            answers = [await play.press("eve", label, on=shown) for label in shown.buttons]
            answers += [await play.choose("eve", label, on=shown) for label in shown.choices[:1]]
            assert HIDDEN not in " ".join(f"{each.text} {each.components}" for each in (shown, *answers))
            pressed = dict(zip(shown.buttons, answers, strict=False))
            assert "View" not in pressed or pressed["View"].refused
            if (details := pressed.get("Details")) and shown.fields.get("Chance") == "hidden":
                assert details.refused or "%" not in details.text
        after = (await state(play))[1]
        assert {at: body for at, body in after.items() if at in before or body.get("owner") != stranger} == before
    for line in ("/log", "/encounter show", "/character list", "/help", "/card show"):
        assert HIDDEN not in (await play(f"@ann {line}")).text
    assert HIDDEN.encode() not in b"".join((await play("@ann /log export:true")).files.values())
