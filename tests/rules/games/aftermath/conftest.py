import pytest

from rules.games.aftermath.game import GAME
from rules.games.aftermath.state import Body, House
from rules.plugin.contract.checks import resolve
from rules.plugin.contract.conditions import pass_time
from rules.plugin.parsing.durations import read_duration
from rules.plugin.parsing.pairs import read_keyed
from tests.support.tabletop import Loaded, Tabletop

ORDINARY = "WT 12, WL 12, STR 12, DFT 12, SPD 12, HLH 12"
"""DRT 24, Healing Rate 2, SF 12, CDA 1, BAP 6, MNA 2, and every save 6 or 4."""


class Ruins(Tabletop):
    def party(self):
        return self.cast

    def person(self, stats="", *gear, npc=False):
        """An ordinary person but for `stats`."""
        return self.enrol(f"P{len(self.cast) + 1}", ORDINARY, stats, gear=gear, npc=npc)

    def using(self, *options):
        self.world.part(House).options += options

    def do(self, name, /, *faces, **options):
        return self.procedure(faces, name, **options)

    def target(self, name, sheet=None, modifier="", **options):
        return self.prepare(name, sheet, modifier, **options).judge.target

    def check(self, check, *faces):
        return self.tell(faces, resolve, check)

    def needs(self, attacker, target, modifier="", **options):
        return GAME.combat.to_hit(self, self.request(attacker, target, modifier, **options)).judge.target

    def attack(self, attacker, target, *faces, modifier="", **options):
        return self.play(faces, GAME.combat.attack, self.request(attacker, target, modifier, **options))

    def damage(self, sheet, amount, kind="lethal", *faces):
        return self.tell(faces, GAME.combat.damage, sheet, amount, kind)

    def afflict(self, sheet, name, numbers="", *faces):
        return self.start_condition(faces, sheet, name, read_keyed(numbers))

    def wait(self, sheet, time, *faces, care=None):
        return self.elapse(faces, sheet, read_duration(time, 6), care)

    def act(self, fighter, name, *faces, count=1):
        return self.tell(faces, GAME.turns.act, fighter, GAME.turns.actions.find(name), count)

    def gather(self):
        return self.seat(self.cast, in_round=0)

    def next_turn(self, *faces):
        def turn(scene, report):
            if self.fight.round:
                GAME.turns.end_round(self, self.fight, report)
                for sheet in self.cast:
                    pass_time(self, GAME.afflictions, sheet, 6, report)
            self.fight.round += 1
            GAME.turns.begin_round(self, self.fight, report)

        return self.tell(faces, turn)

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
def ruins(monkeypatch):
    loaded_die = Loaded.die

    def real_die(dice, sides):
        assert sides in (3, 4, 6, 10, 20, 30, 95, 100), f"there is no d{sides}"
        return loaded_die(dice, sides)

    monkeypatch.setattr(Loaded, "die", real_die)
    return Ruins(GAME)
