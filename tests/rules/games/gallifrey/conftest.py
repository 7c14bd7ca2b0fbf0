import random

import pytest

from rules.cards.deck import Deck
from rules.cards.drawing import draw
from rules.cards.hand import Hand
from rules.dice.source import Dice
from rules.games.gallifrey.game import GAME
from rules.plugin.contract.checks import resolve
from rules.report import Report
from tests.support.tabletop import Tabletop


class Table(Tabletop):
    """A campaign whose next cards a test can stack."""

    def __init__(self):
        super().__init__(GAME)
        self.dice = Dice(rng=random.Random(0))
        self.deck = self.world.part(Deck)
        self.deck.flux = "The Fog"
        self.stacked = []

    def draw_card(self, sheet, report):
        played = draw(self.deck, sheet.part(Hand), self.dice, report, self.stacked.pop(0))
        return played.effect, played.face.escalation

    def sheet(self, stats, name="Mira", npc=False):
        return self.enrol(name, stats, npc=npc)

    def contest(self, name="Dynamism", modifier="", **options):
        resolve(self, self.prepare(name, modifier=modifier, **options), report := Report(""))
        return report

    def attack(self, attacker, target, modifier="", **options):
        return GAME.combat.attack(self, self.request(attacker, target, modifier, **options))

    def hurt(self, stasis, injuries):
        sheet = self.sheet(f"Stasis {stasis}")
        GAME.combat.damage(self, sheet, injuries, "injuries", Report(""))
        return sheet

    def rest(self, sheet, seconds, care=""):
        return self.elapse([], sheet, seconds, care)


@pytest.fixture
def campaign():
    return Table()
