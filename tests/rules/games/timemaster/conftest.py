import pytest

from rules.games.timemaster.game import GAME
from rules.plugin.contract.checks import resolve
from rules.report import Report
from tests.support.tabletop import Tabletop

AGENT = "STR 58, DEX 56, AGL 64, PER 50, PCN 60, WPR 72, LCK 48, STA 70"


class Corps(Tabletop):
    ground = None

    def agent(self, stats="", *gear, base=AGENT):
        """Harry Adams of the book's examples, unless the stats say otherwise."""
        return self.enrol(f"Agent {len(self.cast)}", base, stats, gear=gear)

    def npc(self, stats="", *gear, stock="Minor NPC"):
        return self.enrol(f"Foe {len(self.cast)}", stats, gear=gear, npc=True, stock=GAME.sheet.stock.find(stock))

    def check(self, dice, name, sheet=None, modifier="", **options):
        report = Report("")
        self.play(dice, resolve, self.prepare(name, sheet, modifier, **options), report, sheet)
        return report

    def attack(self, dice, attacker, weapon, target, *others, modifier="", distance=None):
        request = self.request(attacker, target, modifier, others=others, weapon=weapon, range=distance)
        return self.play(dice, GAME.combat.attack, request)

    def hurt(self, dice, sheet, amount, kind="wounds"):
        return self.tell(dice, GAME.combat.damage, sheet, amount, kind)

    def afflict(self, dice, sheet, name, **numbers):
        self.start_condition(dice, sheet, name, numbers)

    def rest(self, dice, sheet, seconds, care=""):
        return self.elapse(dice, sheet, seconds, care)

    def begin(self, dice=(), surprised=()):
        for fighter in self.seat(self.cast):
            fighter.surprised = any(fighter.sheet is each for each in surprised)
        return self.tell(dice, GAME.turns.begin_round, self.fight)

    def declare(self, sheet, action, dice=()):
        return self.tell(dice, GAME.turns.act, self.fight.fighter(sheet), GAME.turns.actions.find(action), 1)

    def initiative(self, *dice):
        return self.tell(dice, GAME.turns.begin_slot, self.fight, GAME.turns.slots(self.fight)[-1])

    def steps(self):
        return {slot.rank[0]: list(slot.fighters) for slot in GAME.turns.slots(self.fight)}

    def next_round(self, closing=(), opening=()):
        self.tell(closing, GAME.turns.end_round, self.fight)
        for sheet in self.cast:
            self.elapse([], sheet, GAME.turns.seconds_left(self.fight))
        self.fight.round += 1
        self.tell(opening, GAME.turns.begin_round, self.fight)

    def health(self, sheet):
        return self.figure(sheet, "Current Stamina"), self.figure(sheet, "Wounds")

    def status(self, sheet):
        return GAME.sheet.status(sheet).condition


@pytest.fixture
def corps():
    return Corps(GAME)
