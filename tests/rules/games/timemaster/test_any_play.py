"""Whatever is tried, on whatever sheet, the rules answer with a report or a refusal."""

import random
from contextlib import suppress

import pytest

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.timemaster.character.skills import SKILLS, TALENTS
from rules.games.timemaster.combat.attacks.to_hit import TRICKS
from rules.games.timemaster.combat.weapons import WEAPONS
from rules.games.timemaster.game import GAME
from rules.plugin.contract.checks import CheckRequest, Opponent, resolve
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.conditions import pass_time
from rules.plugin.model.sheet import Sheet
from rules.report import Report

MODIFIERS = [row.name for row in GAME.checks.modifiers if not row.takes_text] + [f"called shot {x}" for x in TRICKS]
EVERYTHING = ", ".join([*(f"{skill.name} master" for skill in SKILLS), *(f"{talent.name} known" for talent in TALENTS)])
COUNTERS = ("Regular infantry", "Light tank", "WWI bomber", "Space Age fighter")


def try_something(corps, rng):
    one, other, third = rng.sample(corps.cast, 3)
    modifiers = corps.modifiers(", ".join(rng.sample(MODIFIERS, rng.choice((0, 0, 1, 3)))))
    report, fight, pick = Report(""), corps.fight, lambda rows: rng.choice(list(rows))
    match rng.randrange(8):
        case 0:
            request = CheckRequest(pick(GAME.sheet.stats).name, one, modifiers=modifiers, against=Opponent(other))
            resolve(corps, GAME.checks.prepare(corps, request), report, one)
        case 1:
            GAME.turns.act(corps, fight.fighter(one), pick(GAME.turns.actions), 1, report)
        case 2:
            GAME.combat.stance(corps, one, rng.choice(GAME.combat.stances), report)
        case 3:
            GAME.combat.heal(corps, one, 50, pick(GAME.combat.damage_kinds).name, report)
        case _:
            others, distance = (third,) * rng.choice((0, 0, 1)), rng.choice((None, None, "20", "300 yards"))
            distance = distance and GAME.combat.scale.read(distance)
            request = AttackRequest(one, other, others, pick(WEAPONS.rows).name, modifiers=modifiers, distance=distance)
            GAME.combat.to_hit(corps, request)
            assert {"Roll", "Target", "Result"} <= set(GAME.combat.attack(corps, request).fields)


@pytest.mark.parametrize("seed", range(8))
def test_a_long_muddled_fight(corps, seed):
    rng = random.Random(seed)
    corps.agent(EVERYTHING, "Mail", "Open helmet", "Large shield")
    corps.agent(EVERYTHING, "Body suit")
    corps.agent(base="DEX 90")
    corps.npc(EVERYTHING, stock="Demorean")
    corps.npc(stock="Heavy horse")
    for stock in COUNTERS:
        corps.npc("Morale 70, Missile Value 70" if seed % 2 else "", stock=stock)
    corps.begin()
    corps.dice = Dice(rng=rng)
    for _ in range(20):
        for _ in range(15):
            with suppress(Refusal):
                try_something(corps, rng)
        GAME.turns.slots(corps.fight)
        GAME.turns.end_round(corps, corps.fight, Report(""))
        for sheet in corps.cast:
            pass_time(corps, GAME.afflictions, sheet, GAME.turns.round_seconds, Report(""))
            assert GAME.sheet.status_text(sheet)
            assert all(GAME.sheet.equip(item.name, item.kind, item.numbers) == item for item in sheet.gear)
            assert Sheet.model_validate(sheet.model_dump()).model_dump() == sheet.model_dump()
        corps.fight.round += 1
        GAME.turns.begin_round(corps, corps.fight, Report(""))
