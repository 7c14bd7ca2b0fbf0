"""Calls the rules directly. Every call must use just the dice that it is given."""

import pytest

from rules.dice.source import Dice
from rules.games.aftermath.game import GAME
from rules.games.aftermath.state import Body, House
from rules.plugin.checks import CheckRequest, resolve
from rules.plugin.combat import AttackRequest
from rules.plugin.conditions import pass_time
from rules.plugin.durations import read_duration
from rules.plugin.fight import Fight, Fighter
from rules.plugin.modifiers import read_modifiers
from rules.plugin.pairs import read_keyed, read_pairs
from rules.plugin.parts import Parted
from rules.plugin.scene import Scene
from rules.plugin.sheet import Sheet
from rules.report import Report

ORDINARY = {"WT": 12, "WL": 12, "STR": 12, "DFT": 12, "SPD": 12, "HLH": 12}
"""DRT 24, Healing Rate 2, SF 12, CDA 1, BAP 6, MNA 2, and every save 6 or 4."""


class Loaded(Dice):
    def die(self, sides):
        assert len(self.faces) < len(self.entered), f"a d{sides} was rolled after {self.faces}"
        return super().die(sides)


class Ruins(Scene):
    world = fight = None

    def __init__(self):
        super().__init__(Dice(), gm=True)
        self.world, self.people = Parted(), []

    def party(self):
        return self.people

    def person(self, stats="", *gear, npc=False):
        """An ordinary person but for `stats`. An item is a name, or a name, a colon and its numbers."""
        sheet = Sheet(name=f"P{len(self.people) + 1}", game=GAME.id, npc=npc, stats=dict(ORDINARY))
        GAME.sheet.set(sheet, read_pairs(stats))
        for name, _, numbers in (item.partition(":") for item in gear):
            sheet.gear.append(GAME.sheet.equip(name, None, read_keyed(numbers)))
        self.people.append(sheet)
        return sheet

    def using(self, *options):
        self.world.part(House).options += options

    def rolling(self, faces, rule):
        self.dice, report = Loaded(faces), Report("")
        made = rule(report)
        self.dice.finish()
        for sheet in self.people:
            assert Sheet.model_validate_json(sheet.model_dump_json()).model_dump() == sheet.model_dump()
        return made if isinstance(made, Report) else report

    def do(self, name, /, *faces, **options):
        run = next(each.run for each in GAME.procedures if each.name == name)
        return self.rolling(faces, lambda _: run(self, **options))

    def prepare(self, name, sheet=None, modifier="", **options):
        request = CheckRequest(name, sheet, modifiers=read_modifiers(modifier, GAME.checks.modifiers), **options)
        return GAME.checks.prepare(self, request)

    def target(self, name, sheet=None, modifier="", **options):
        return self.prepare(name, sheet, modifier, **options).judge.target

    def check(self, check, *faces):
        return self.rolling(faces, lambda report: resolve(self, check, report))

    def request(self, attacker, target, modifier="", **options):
        return AttackRequest(attacker, target, modifiers=read_modifiers(modifier, GAME.checks.modifiers), **options)

    def needs(self, attacker, target, modifier="", **options):
        return GAME.combat.to_hit(self, self.request(attacker, target, modifier, **options)).judge.target

    def attack(self, attacker, target, *faces, modifier="", **options):
        return self.rolling(
            faces, lambda _: GAME.combat.attack(self, self.request(attacker, target, modifier, **options))
        )

    def damage(self, sheet, amount, kind="lethal", *faces):
        return self.rolling(faces, lambda report: GAME.combat.damage(self, sheet, amount, kind, report))

    def stance(self, sheet, stance):
        GAME.combat.stance(self, sheet, stance, Report(""))

    def afflict(self, sheet, name, numbers="", *faces):
        def start(report):
            condition = GAME.afflictions.find(name).start(self, sheet, read_keyed(numbers), report)
            sheet.conditions += [condition] if condition else []

        return self.rolling(faces, start)

    def wait(self, sheet, time, *faces, care=None):
        """Time passes. It heals only if `care` is given, even as an empty string."""

        def passing(report):
            def heal(seconds):
                if care is not None:
                    GAME.recovery.rest(self, sheet, seconds, read_modifiers(care, GAME.recovery.care), report)

            pass_time(self, GAME.afflictions, sheet, read_duration(time, 6), report, heal)

        return self.rolling(faces, passing)

    def gather(self):
        self.fight = Fight(fighters=[Fighter(id=n, character=one.name).seat(one) for n, one in enumerate(self.people)])
        return self.fight.fighters

    def next_turn(self, *faces):
        def turn(report):
            if self.fight.round:
                GAME.turns.end_round(self, self.fight, report)
                for sheet in self.people:
                    pass_time(self, GAME.afflictions, sheet, 6, report)
            self.fight.round += 1
            GAME.turns.begin_round(self, self.fight, report)

        return self.rolling(faces, turn)

    def stat(self, sheet, name):
        """The number that `/stat` starts with."""
        figure = next((each for each in GAME.sheet.derived if each.name == name), None)
        return float(str(figure.compute(sheet) if figure else GAME.sheet.shown(sheet, name)).split()[0])

    def status(self, sheet):
        return GAME.sheet.status_text(sheet).partition(" · ")[0]

    def wounds(self, sheet):
        body = sheet.part(Body)
        return body.lethal, body.subdual, sum(body.critical.values())


@pytest.fixture
def ruins():
    return Ruins()
