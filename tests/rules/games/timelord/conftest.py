import pytest

from rules.games.timelord.game import GAME
from rules.games.timelord.state import Body
from rules.plugin.contract.checks import resolve
from rules.plugin.parsing.pairs import read_keyed
from tests.support.tabletop import Tabletop


class Table(Tabletop):
    def add(self, stats="", *gear, name=None, wounds=0, npc=False):
        """A character from typed stats, or from the stock by name."""
        if stock := GAME.sheet.stock.exact(stats):
            sheet = self.enrol(name or stock.name, gear=gear, npc=npc, stock=stock)
        else:
            sheet = self.enrol(name or f"Person {len(self.cast) + 1}", stats, gear=gear, npc=npc)
        sheet.part(Body).wounds = wounds
        return sheet

    def run(self, rule, *args, dice=(), **options):
        return self.play(dice, rule, *args, **options)

    def told(self, rule, *args, dice=()):
        return self.tell(dice, rule, *args)

    def check(self, name, sheet=None, *, dice=(), modifier="", **options):
        return self.tell(dice, resolve, self.prepare(name, sheet, modifier, **options))

    def attack(self, attacker, target, *others, dice=(), modifier="", **options):
        return self.play(dice, GAME.combat.attack, self.request(attacker, target, modifier, others=others, **options))

    def start_fight(self):
        self.seat(self.cast)

    def act(self, sheet, action, count=1):
        return self.told(GAME.turns.act, self.fight.fighter(sheet), GAME.turns.actions.find(action), count)

    def end_turn(self, dice=()):
        report = self.told(GAME.turns.end_round, self.fight, dice=dice)
        self.fight.round += 1
        return report.say(*self.told(GAME.turns.begin_round, self.fight).lines)

    def afflict(self, sheet, name, numbers="", dice=()):
        return self.start_condition(dice, sheet, name, read_keyed(numbers))

    def rest(self, sheet, seconds, care="", dice=()):
        return self.elapse(dice, sheet, seconds, care)

    def wounds(self, sheet):
        return sheet.part(Body).wounds

    def condition(self, sheet):
        return GAME.sheet.status(sheet).condition


@pytest.fixture
def table():
    return Table(GAME)
