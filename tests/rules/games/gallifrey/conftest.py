import random

import pytest

from rules.cards.deck import Deck
from rules.cards.drawing import draw
from rules.cards.hand import Hand
from rules.dice.source import Dice
from rules.games.gallifrey.game import GAME
from rules.plugin.checks import CheckRequest, resolve
from rules.plugin.combat import AttackRequest
from rules.plugin.modifiers import read_modifiers
from rules.plugin.pairs import read_pairs
from rules.plugin.parts import Parted
from rules.plugin.scene import Scene
from rules.plugin.sheet import Sheet
from rules.report import Report


class Table(Scene):
    """A campaign whose next cards a test can stack."""

    def __init__(self):
        super().__init__(Dice(rng=random.Random(0)))
        self._world = Parted()
        self.deck = self._world.part(Deck)
        self.deck.flux = "The Fog"
        self.stacked = []

    @property
    def world(self):
        return self._world

    def draw_card(self, sheet, report):
        played = draw(self.deck, sheet.part(Hand), self.dice, report, self.stacked.pop(0))
        return played.effect, played.face.escalation

    def sheet(self, stats, name="Mira", npc=False):
        sheet = Sheet(name=name, game="gallifrey", npc=npc)
        GAME.sheet.set(sheet, read_pairs(stats))
        return sheet

    def contest(self, name="Dynamism", modifier="", **options):
        request = CheckRequest(name, modifiers=read_modifiers(modifier, GAME.checks.modifiers), **options)
        resolve(self, GAME.checks.prepare(self, request), report := Report(""))
        return report

    def attack(self, attacker, target, modifier="", **options):
        modifiers = read_modifiers(modifier, GAME.checks.modifiers)
        return GAME.combat.attack(self, AttackRequest(attacker, target, modifiers=modifiers, **options))

    def hurt(self, stasis, injuries):
        sheet = self.sheet(f"Stasis {stasis}")
        GAME.combat.damage(self, sheet, injuries, "injuries", Report(""))
        return sheet

    def rest(self, sheet, seconds, care=""):
        GAME.recovery.rest(self, sheet, seconds, read_modifiers(care, GAME.recovery.care), report := Report(""))
        return report


@pytest.fixture
def campaign():
    return Table()
