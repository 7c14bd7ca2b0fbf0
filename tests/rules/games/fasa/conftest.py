import pytest

from rules.games.fasa.game import GAME
from rules.plugin.contract.checks import resolve
from rules.report import Report
from tests.support.tabletop import Loaded, Tabletop

MIRA = "STR 10, END 12, DEX 16, CHA 13, MNT 15, ITN 11, Stealth 15"


class Table(Tabletop):
    def make(self, stats="", gear=(), *, name="Mira", base=MIRA, npc=False):
        return self.enrol(name, base, stats, gear=gear, npc=npc)

    def stock(self, name):
        stock = GAME.sheet.stock.find(name)
        return self.enrol(stock.name, stock=stock, npc=True)

    def begin(self, *sheets):
        return self.seat(sheets, first=1)

    def next_round(self):
        self.fight.round += 1
        GAME.turns.begin_round(self, self.fight, Report(""))

    def check(self, sheet, name, faces, modifier="", **options):
        check, report = self.prepare(name, sheet, modifier, **options), Report("")
        self.play(faces, resolve, check, report, sheet)
        return report

    def attack(self, attacker, target, faces, modifier="", **options):
        return self.play(faces, GAME.combat.attack, self.request(attacker, target, modifier, **options))

    def act(self, fighter, action, count=1, faces=()):
        return self.tell(faces, GAME.turns.act, fighter, GAME.turns.actions.find(action), count)

    def damage(self, sheet, amount, faces=(), kind="wound"):
        return self.tell(faces, GAME.combat.damage, sheet, amount, kind)

    def rest(self, sheet, seconds, faces=(), care=""):
        return self.elapse(faces, sheet, seconds, care)

    def afflict(self, sheet, name, faces=(), **numbers):
        return self.start_condition(faces, sheet, name, numbers)

    def run(self, procedure, faces=(), /, **options):
        if "modifier" in options:
            options["modifier"] = self.modifiers(options["modifier"])
        return self.procedure(faces, procedure, **options)

    def ends(self, sheet):
        return self.figure(sheet, "CURR OP END"), self.figure(sheet, "MAX OP END"), GAME.sheet.status(sheet).condition


@pytest.fixture
def table():
    return Table(GAME)


@pytest.fixture(autouse=True)
def six_sided_dice_alone(monkeypatch):
    roll = Loaded.die

    def die(dice, sides):
        assert sides == 6
        return roll(dice, sides)

    monkeypatch.setattr(Loaded, "die", die)
