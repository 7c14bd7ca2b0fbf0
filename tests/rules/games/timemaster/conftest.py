"""Timemaster's rules, called directly. Each call must roll exactly the dice that it is given."""

import pytest

from rules.dice.source import Dice
from rules.games.timemaster.game import GAME
from rules.names import Catalog
from rules.plugin.checks import CheckRequest, resolve
from rules.plugin.combat import AttackRequest
from rules.plugin.conditions import pass_time
from rules.plugin.fight import FOES, PLAYERS, Fight, Fighter
from rules.plugin.modifiers import read_modifiers
from rules.plugin.pairs import read_pairs
from rules.plugin.scene import Scene
from rules.plugin.sheet import Sheet
from rules.report import Report

AGENT = "STR 58, DEX 56, AGL 64, PER 50, PCN 60, WPR 72, LCK 48, STA 70"


class Corps(Scene):
    fight = None

    def __init__(self):
        super().__init__(Dice(), gm=True)
        self.cast = []

    def character(self, name):
        return Catalog("character", self.cast).find(name)

    def party(self):
        return [sheet for sheet in self.cast if not sheet.npc]

    def agent(self, stats="", *gear, base=AGENT):
        """Harry Adams of the book's examples, unless the stats say otherwise."""
        sheet = Sheet(name=f"Agent {len(self.cast)}", game=GAME.id)
        GAME.sheet.set(sheet, read_pairs(base))
        return self._enrol(sheet, stats, gear)

    def npc(self, stats="", *gear, stock="Minor NPC"):
        sheet = GAME.sheet.build(GAME.sheet.stock.find(stock), GAME.id, Dice())
        sheet.name = f"Foe {len(self.cast)}"
        return self._enrol(sheet, stats, gear)

    def _enrol(self, sheet, stats, gear):
        GAME.sheet.set(sheet, read_pairs(stats))
        sheet.gear.extend(GAME.sheet.equip(name, None, {}) for name in gear)
        self.cast.append(sheet)
        return sheet

    def play(self, dice, rule, *args, **options):
        self.dice = Dice(dice)
        outcome = rule(self, *args, **options)
        assert self.dice.faces == list(dice)
        return outcome

    def tell(self, dice, rule, *args):
        report = Report("")
        self.play(dice, rule, *args, report)
        return report

    def check(self, dice, name, sheet=None, modifier="", **options):
        request = CheckRequest(name, sheet, modifiers=self.modifiers(modifier), **options)
        report = Report("")
        self.play(dice, resolve, GAME.checks.prepare(self, request), report, sheet)
        return report

    def attack(self, dice, attacker, weapon, target, *others, modifier="", distance=None):
        request = AttackRequest(attacker, target, others, weapon, distance, self.modifiers(modifier))
        return self.play(dice, GAME.combat.attack, request)

    def modifiers(self, text):
        return read_modifiers(text, GAME.checks.modifiers)

    def procedure(self, dice, name, **options):
        return self.play(dice, next(each for each in GAME.procedures if each.name == name).run, **options)

    def hurt(self, dice, sheet, amount, kind="wounds"):
        return self.tell(dice, GAME.combat.damage, sheet, amount, kind)

    def stance(self, sheet, words):
        self.tell([], GAME.combat.stance, sheet, words)

    def afflict(self, dice, sheet, name, **numbers):
        started = self.play(dice, GAME.afflictions.find(name).start, sheet, numbers, Report(""))
        sheet.conditions += [started] if started else []

    def rest(self, dice, sheet, seconds, care=""):
        report, given = Report(""), read_modifiers(care, GAME.recovery.care)
        self.play(
            dice,
            pass_time,
            *(GAME.afflictions, sheet, seconds, report),
            lambda stretch: GAME.recovery.rest(self, sheet, stretch, given, report),
        )
        return report

    def begin(self, dice=(), surprised=()):
        self.fight = Fight(round=1)
        for number, sheet in enumerate(self.cast):
            side, caught = FOES if sheet.npc else PLAYERS, any(sheet is each for each in surprised)
            self.fight.fighters.append(Fighter(id=number, character="", side=side, surprised=caught).seat(sheet))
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
            self.tell([], pass_time, GAME.afflictions, sheet, GAME.turns.round_seconds)
        self.fight.round += 1
        self.tell(opening, GAME.turns.begin_round, self.fight)

    def figure(self, sheet, name):
        return Catalog("figure", GAME.sheet.derived).find(name).compute(sheet)

    def health(self, sheet):
        return self.figure(sheet, "Current Stamina"), self.figure(sheet, "Wounds")

    def status(self, sheet):
        return GAME.sheet.status(sheet).condition


@pytest.fixture
def corps():
    return Corps()
