"""What holds for all five games alike."""

import random
import re
import shlex
from contextlib import suppress

import pytest

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.plugin.contract.checks import resolve
from rules.report import Report
from rules.text import plain
from tests.support.tabletop import Tabletop

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

UNASKED = {"fasa": ("point blank", "short range"), "gallifrey": ("simple", "subdue", "wound", "edge")}
"""What a reply names even when nobody gives it."""
WEAPONS = {
    "fasa": ("Dagger", "Revolver"),
    "timelord": ("knife", "blaster", "submachine-gun", "grenade"),
    "timemaster": ("sword", "revolver", "machine gun"),
    "aftermath": ("Brawling", "Pistol"),
    "gallifrey": (None,),
}


class Trial(Tabletop):
    """The first of the ready-made party and the first of their foes, with seeded dice."""

    def __init__(self, game):
        super().__init__(game)
        self.dice = Dice(rng=random.Random(1))
        self.hero = self.enrol("Hero", game.starter.stats, stock=game.starter.party[0])
        self.foe = self.enrol("Foe", stock=game.sheet.stock.find(game.starter.foes[0][0]), npc=True)

    def draw_card(self, sheet, report):
        return 1, 0

    def check(self, options, modifier):
        given = dict(word.split(":") for word in shlex.split(options))
        score = int(given["score"]) if "score" in given else None
        sheet = self.hero if score is None else None
        check = self.prepare(given["name"], sheet, modifier, score=score, difficulty=given.get("difficulty"))
        resolve(self, check, report := Report(check.name))
        return report

    def attack(self, weapon, modifier):
        return self.game.combat.attack(self, self.request(self.hero, self.foe, modifier, weapon=weapon))


def rolls(game):
    starter = game.starter
    checks = [(Trial.check, options) for options in (starter.check, starter.save, starter.score)]
    return [*checks, *((Trial.attack, weapon) for weapon in WEAPONS[game.id])]


def typed(game, row):
    if row.takes_text:
        first = next(iter(game.sheet.stats)).name
        return f"{row.name} {({'called shot': 'head', 'watched by': 'Foe'}).get(row.name, first)}"
    return f"{row.name} 2" if row.takes else row.name


def mentions(report, name):
    text = plain("\n".join([report.title, *report.body, report.footer]))
    return len(re.findall(rf"\b{re.escape(name)}\b", text, re.IGNORECASE))


def test_a_named_modifier_is_refused_or_named_in_the_reply(game):
    unnamed, taken = [], set()
    for roll, how in rolls(game):
        bare = roll(Trial(game), how, "")
        for row in game.checks.modifiers:
            with suppress(Refusal):
                report = roll(Trial(game), how, typed(game, row))
                taken.add(row.name)
                already = 0 if row.name in UNASKED.get(game.id, ()) else mentions(bare, row.name)
                if mentions(report, row.name) <= already:
                    unnamed.append((how, row.name))
    assert unnamed == []
    assert len(taken) > 0.9 * len(game.checks.modifiers)


def test_target_and_damage_start_with_their_number(game):
    shown = set()
    for roll, how in rolls(game):
        for modifier in ("-50", "", "+50"):
            fields = roll(Trial(game), how, modifier).view(gm=True).fields
            for name in fields.keys() & {"Target", "Damage"}:
                assert re.match("-?[0-9]", fields[name]), (how, name, fields[name])
                shown.add(name)
    assert shown == {"Target", "Damage"}


def test_a_value_that_holds_a_number_starts_with_one(game):
    hero, values = Trial(game).hero, {}
    for stat in game.sheet.known(hero):
        with suppress(Refusal):
            values |= {} if stat.text else {stat.name: game.sheet.shown(hero, stat.name)}
    for figure in game.sheet.derived:
        with suppress(Refusal):
            values[figure.name] = str(figure.compute(hero))
    assert values
    assert {name: value for name, value in values.items() if re.match("[^-0-9].*[0-9]", value)} == {}


def test_invented_figures_are_labelled(game):
    invented = [row for row in game.sheet.stock if re.search(r"\b(ours?|bot's own)\b", row.about, re.IGNORECASE)]
    assert [row.name for row in (*game.starter.party, *invented) if not (row.ours or row.partly_ours)] == []
