"""A campaign in which a game's rules are called directly."""

from rules.dice.source import Dice
from rules.names import Catalog
from rules.plugin.contract.checks import CheckRequest
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.conditions import pass_time
from rules.plugin.model.fight import FOES, PLAYERS, Fight, Fighter
from rules.plugin.model.parts import Parted
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import read_modifiers
from rules.plugin.parsing.pairs import read_keyed, read_pairs
from rules.report import Report


class Loaded(Dice):
    """Only the faces that it is given. A choice by lot is still free."""

    def die(self, sides):
        assert len(self.faces) < len(self.entered), f"a d{sides} was rolled after {self.faces}"
        return super().die(sides)


class Tabletop(Scene):
    """Each game's tests extend it with the words of their own book."""

    world = fight = None

    def __init__(self, game):
        super().__init__(Dice(), gm=True)
        self.game, self.world, self.cast = game, Parted(), []

    def character(self, name):
        return Catalog("character", self.cast).find(name)

    def by_key(self, key):
        return Catalog("character", self.cast).exact(key)

    def party(self):
        return [sheet for sheet in self.cast if not sheet.npc]

    def enrol(self, name, *stats, gear=(), npc=False, stock=None):
        """Later stats replace earlier ones. An item is a name, or a name, a colon and its numbers."""
        rules = self.game.sheet
        sheet = rules.build(stock, self.game.id, Dice()) if stock else Sheet(name=name, game=self.game.id)
        sheet.name, sheet.npc = name, npc
        for typed in stats:
            rules.set(sheet, read_pairs(typed))
        for item, _, numbers in (each.partition(":") for each in gear):
            sheet.gear.append(rules.equip(item, None, read_keyed(numbers)))
        self.cast.append(sheet)
        return sheet

    def seat(self, sheets, in_round=1, first=0):
        """Put these in an encounter, with ids from `first`."""
        fighters = [
            Fighter(id=at, character=sheet.name, side=FOES if sheet.npc else PLAYERS).with_sheet(sheet)
            for at, sheet in enumerate(sheets, first)
        ]
        self.fight = Fight(round=in_round, fighters=fighters)
        return self.fight.fighters

    def play(self, faces, rule, /, *args, **options):
        """Call a rule, which must roll exactly these faces and leave every sheet fit to store."""
        self.dice = Loaded(faces)
        outcome = rule(self, *args, **options)
        self.dice.finish()
        for sheet in self.cast:
            assert Sheet.model_validate_json(sheet.model_dump_json()).model_dump() == sheet.model_dump()
        return outcome

    def tell(self, faces, rule, *args):
        """The same for a rule that writes into a report, which is returned."""
        report = Report("")
        self.play(faces, rule, *args, report)
        return report

    def modifiers(self, text):
        return read_modifiers(text, self.game.checks.modifiers)

    def prepare(self, name, sheet=None, modifier="", **options):
        return self.game.checks.prepare(self, CheckRequest(name, sheet, modifiers=self.modifiers(modifier), **options))

    def request(self, attacker, target, modifier="", **options):
        if typed := options.pop("range", None):
            options["distance"] = self.game.combat.scale.read(typed)
        return AttackRequest(attacker, target, modifiers=self.modifiers(modifier), **options)

    def procedure(self, faces, name, /, **options):
        return self.play(faces, next(each for each in self.game.procedures if each.name == name).run, **options)

    def stance(self, sheet, stance):
        return self.tell([], self.game.combat.stance, sheet, stance)

    def start_condition(self, faces, sheet, name, numbers):
        def start(scene, report):
            if condition := self.game.afflictions.find(name).begin(scene, sheet, numbers, report):
                sheet.conditions.append(condition)

        return self.tell(faces, start)

    def elapse(self, faces, sheet, seconds, care=None):
        """Time passes. It heals only if `care` is given, even as an empty string."""

        def passing(scene, report):
            def heal(stretch):
                if care is not None:
                    recovery = self.game.recovery
                    recovery.rest(scene, sheet, stretch, read_modifiers(care, recovery.care), report)

            pass_time(scene, self.game.afflictions, sheet, seconds, report, heal)

        return self.tell(faces, passing)

    def figure(self, sheet, name):
        return Catalog("figure", self.game.sheet.derived).find(name).compute(sheet)
