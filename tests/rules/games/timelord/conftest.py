"""A table at which the rules are called directly, with scripted dice."""

import pytest

from rules.dice.source import Dice
from rules.games.timelord.game import GAME
from rules.games.timelord.state import Health
from rules.names import Catalog, fold
from rules.plugin.checks import CheckRequest, resolve
from rules.plugin.combat import AttackRequest
from rules.plugin.conditions import pass_time
from rules.plugin.fight import Fight, Fighter
from rules.plugin.modifiers import read_modifiers
from rules.plugin.pairs import read_pairs
from rules.plugin.scene import Scene
from rules.plugin.sheet import Sheet
from rules.report import Report


class NoChance:
    def randrange(self, sides):
        raise AssertionError("The rule rolled more dice than the test gave it")


class Table(Scene):
    """Each call must use exactly the dice that it is given."""

    fight = None

    def __init__(self):
        super().__init__(Dice(), gm=True)
        self.sheets = []

    def character(self, name):
        return Catalog("character", self.sheets).find(name)

    def by_key(self, key):
        return Catalog("character", self.sheets).exact(key)

    def add(self, stats="", *gear, name=None, wounds=0, npc=False):
        """A character from typed stats, or from the stock by name."""
        if stock := GAME.sheet.stock.exact(stats):
            sheet = GAME.sheet.build(stock, GAME.id, Dice())
        else:
            sheet = Sheet(name=f"Person {len(self.sheets) + 1}", game=GAME.id)
            GAME.sheet.set(sheet, read_pairs(stats))
        sheet.name, sheet.npc = name or sheet.name, npc
        sheet.gear += [GAME.sheet.equip(item, None, {}) for item in gear]
        sheet.part(Health).wounds = wounds
        self.sheets.append(sheet)
        return sheet

    def run(self, rule, *args, dice=(), **options):
        self.dice = Dice(dice, NoChance())
        result = rule(self, *args, **options)
        self.dice.finish()
        return result

    def told(self, rule, *args, dice=()):
        """The report of a rule that writes into one."""
        report = Report("")
        self.run(rule, *args, report, dice=dice)
        return report

    def check(self, name, sheet=None, *, dice=(), modifier="", **options):
        request = CheckRequest(name, sheet, modifiers=read_modifiers(modifier, GAME.checks.modifiers), **options)
        return self.told(resolve, GAME.checks.prepare(self, request), dice=dice)

    def attack(self, attacker, target, *others, dice=(), modifier="", **options):
        modifiers = read_modifiers(modifier, GAME.checks.modifiers)
        request = AttackRequest(attacker, target, others, modifiers=modifiers, **options)
        return self.run(GAME.combat.attack, request, dice=dice)

    def stance(self, sheet, stance):
        self.told(GAME.combat.stance, sheet, stance)

    def start_fight(self):
        fighters = [Fighter(id=at, character=sheet.name).seat(sheet) for at, sheet in enumerate(self.sheets)]
        self.fight = Fight(round=1, fighters=fighters)

    def act(self, sheet, action, count=1):
        return self.told(GAME.turns.act, self.fight.fighter(sheet), GAME.turns.actions.find(action), count)

    def end_turn(self, dice=()):
        report = self.told(GAME.turns.end_round, self.fight, dice=dice)
        self.fight.round += 1
        return report.say(*self.told(GAME.turns.begin_round, self.fight).lines)

    def afflict(self, sheet, name, numbers="", dice=()):
        given = {fold(key): value for key, value in read_pairs(numbers)}
        report = Report("")
        if condition := self.run(GAME.afflictions.find(name).start, sheet, given, report, dice=dice):
            sheet.conditions.append(condition)
        return report

    def rest(self, sheet, seconds, care="", dice=()):
        report, cared = Report(""), read_modifiers(care, GAME.recovery.care)

        def heal(stretch):
            GAME.recovery.rest(self, sheet, stretch, cared, report)

        self.run(pass_time, GAME.afflictions, sheet, seconds, report, heal, dice=dice)
        return report

    def wounds(self, sheet):
        return sheet.part(Health).wounds

    def condition(self, sheet):
        return GAME.sheet.status(sheet).condition


@pytest.fixture
def table():
    return Table()
