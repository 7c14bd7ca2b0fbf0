import random

import pytest

from rules.dice.source import Dice
from rules.games.fasa.game import GAME
from rules.plugin.checks import CheckRequest, resolve
from rules.plugin.combat import AttackRequest
from rules.plugin.conditions import pass_time
from rules.plugin.fight import Fight, Fighter
from rules.plugin.modifiers import read_modifiers
from rules.plugin.pairs import read_pairs
from rules.plugin.parts import Parted
from rules.plugin.scene import Scene
from rules.plugin.sheet import Sheet
from rules.report import Report

MIRA = "STR 10, END 12, DEX 16, CHA 13, MNT 15, ITN 11, Stealth 15"


class Scripted(random.Random):
    def randrange(self, *_):
        raise AssertionError("The rule rolled a die that the book does not.")


class Table(Scene):
    """A campaign in which each rule must use exactly the faces that it is given."""

    def __init__(self):
        super().__init__(Dice(), gm=True)
        self._world, self._fight, self.players = Parted(), None, []

    world = property(lambda self: self._world)
    fight = property(lambda self: self._fight)

    def party(self):
        return self.players

    def make(self, stats="", gear=(), *, name="Mira", base=MIRA, npc=False):
        sheet = Sheet(name=name, game="fasa", npc=npc)
        GAME.sheet.set(sheet, read_pairs(base))
        GAME.sheet.set(sheet, read_pairs(stats))
        sheet.gear = [GAME.sheet.equip(item, None, {}) for item in gear]
        self.players += [] if npc else [sheet]
        return sheet

    def stock(self, name):
        return GAME.sheet.build(GAME.sheet.stock.find(name), "fasa", self.dice)

    def begin(self, *sheets):
        fighters = [Fighter(id=at, character=str(at)).seat(sheet) for at, sheet in enumerate(sheets, 1)]
        self._fight = Fight(round=1, fighters=fighters)
        return fighters

    def next_round(self):
        self.fight.round += 1
        GAME.turns.begin_round(self, self.fight, Report(""))

    def roll(self, faces, rule):
        """Run a rule on a fresh report, and give whichever report it filled."""
        self.dice, report = Dice(faces, Scripted()), Report("")
        made = rule(report)
        self.dice.finish()
        return made if isinstance(made, Report) else report

    def check(self, sheet, name, faces, modifier="", **options):
        request = CheckRequest(name, sheet, modifiers=read_modifiers(modifier, GAME.checks.modifiers), **options)
        return self.roll(faces, lambda report: resolve(self, GAME.checks.prepare(self, request), report, sheet))

    def attack(self, attacker, target, faces, modifier="", **options):
        modifiers = read_modifiers(modifier, GAME.checks.modifiers)
        request = AttackRequest(attacker, target, modifiers=modifiers, **options)
        return self.roll(faces, lambda _: GAME.combat.attack(self, request))

    def act(self, fighter, action, count=1, faces=()):
        deed = GAME.turns.actions.find(action)
        return self.roll(faces, lambda report: GAME.turns.act(self, fighter, deed, count, report))

    def damage(self, sheet, amount, faces=(), kind="wound"):
        return self.roll(faces, lambda report: GAME.combat.damage(self, sheet, amount, kind, report))

    def rest(self, sheet, seconds, faces=(), care=""):
        cares = read_modifiers(care, GAME.recovery.care)

        def rest(report):
            def heal(stretch):
                GAME.recovery.rest(self, sheet, stretch, cares, report)

            pass_time(self, GAME.afflictions, sheet, seconds, report, heal)

        return self.roll(faces, rest)

    def afflict(self, sheet, name, faces=(), **numbers):
        def start(report):
            if condition := GAME.afflictions.find(name).start(self, sheet, numbers, report):
                sheet.conditions.append(condition)

        return self.roll(faces, start)

    def run(self, procedure, faces=(), /, **options):
        if "modifier" in options:
            options["modifier"] = read_modifiers(options["modifier"], GAME.checks.modifiers)
        found = next(each for each in GAME.procedures if each.name == procedure)
        return self.roll(faces, lambda _: found.run(self, **options))

    def stat(self, sheet, name):
        return next(each for each in GAME.sheet.derived if each.name == name).compute(sheet)

    def ends(self, sheet):
        return self.stat(sheet, "CURR OP END"), self.stat(sheet, "MAX OP END"), GAME.sheet.status(sheet).condition


@pytest.fixture
def table():
    return Table()
