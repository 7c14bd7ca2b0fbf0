"""Pebbles: roll a d8 at or under your Grit. Three bruises put you out."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from rules.data import NamedRow
from rules.names import Catalog
from rules.plugin.contract.checks import Check, CheckRequest, CheckRules, Verdict, resolve
from rules.plugin.contract.combat import CombatRules
from rules.plugin.contract.conditions import DAY
from rules.plugin.contract.game import Game, Starter, Topic
from rules.plugin.contract.procedures import Actor, Option, procedure
from rules.plugin.contract.recovery import RecoveryRules
from rules.plugin.contract.stats import Derived, SheetRules, Stat, Status, Stock
from rules.plugin.contract.turns import TurnRules, own_turn
from rules.plugin.model.parts import Part
from rules.plugin.model.scene import Scene
from rules.plugin.parsing.modifiers import NamedModifier, total
from rules.report import Report


class Bruises(Part):
    key: ClassVar[str] = "pebbles.bruises"
    count: int = 0


class Sheets(SheetRules):
    stats = Catalog("stat", [Stat(name="Grit", low=1, high=8)])
    derived = (Derived("Bruises", lambda sheet: sheet.part(Bruises).count),)
    stock = Catalog("stock character", [Stock(name="Gull", stats={"Grit": 2})])

    def status(self, sheet):
        count = sheet.part(Bruises).count
        return Status("out" if count >= 3 else "bruised" if count else "fine", f"{count} bruises", out=count >= 3)


@dataclass(frozen=True)
class Under:
    target: int

    def __call__(self, dice):
        face = dice.die(8)
        return Verdict(face <= self.target, "success" if face <= self.target else "failure", str(face))


class Checks(CheckRules):
    modifiers = Catalog("modifier", [NamedModifier(name="slippery", value=-2)])

    def prepare(self, scene, request):
        target = (request.score or request.sheet.number("Grit")) + total(request.modifiers, "")
        return Check("Grit", str(target), Under(target), secret=bool(request.sheet and request.sheet.npc))


class Combat(CombatRules):
    damage_kinds = Catalog("kind of damage", [NamedRow(name="bruises")])

    def to_hit(self, scene, request):
        return Checks().prepare(scene, CheckRequest("Grit", request.attacker, modifiers=request.modifiers))

    def attack(self, scene, request):
        report = Report(f"{request.attacker.name} throws at {request.target.name}")
        if resolve(scene, self.to_hit(scene, request), report).passed:
            self.damage(scene, request.target, 1, "bruises", report)
            report.show("Damage", 1).show("Status", Sheets().status_text(request.target))
        return report

    def stance(self, scene, sheet, stance, report):
        report.say("Nobody ducks in Pebbles.")

    def damage(self, scene, sheet, amount, kind, report):
        sheet.part(Bruises).count += amount

    def heal(self, scene, sheet, amount, kind, report):
        sheet.part(Bruises).count = max(0, sheet.part(Bruises).count - amount)


class Turns(TurnRules):
    round_seconds = 6

    def slots(self, fight):
        return [own_turn(fighter, fighter.sheet.number("Grit", 0)) for fighter in fight.fighters]


class Recovery(RecoveryRules):
    def rest(self, scene, sheet, seconds, care, report):
        Combat().heal(scene, sheet, sheet.periods("days", seconds, DAY), "bruises", report)


def create(interview, sheet):
    sheet.stats["Grit"] = int(interview.choose("Grit", "How tough are you?", ["3", "4", "5"]))


@procedure("skim", "Skim a pebble")
def skim(scene: Scene, character: Actor, flat: Annotated[bool, Option("A flat one")] = False) -> Report:
    return Report(f"{character.name} skims a pebble").show("Result", f"{scene.dice.die(4) + flat} skips")


GAME = Game(
    id="pebbles",
    name="Pebbles",
    package=__package__,
    sheet=Sheets(),
    checks=Checks(),
    turns=Turns(),
    combat=Combat(),
    recovery=Recovery(),
    creation=create,
    procedures=(skim,),
    topics=(Topic(name="Throwing", about="Roll a d8 at or under your Grit."),),
    starter=Starter(
        party=(Stock(name="Pip", stats={"Grit": 5}),),
        foes=(("Gull", 1),),
        stats="Grit 5",
        check="name:Grit",
        save="name:Grit",
        score="name:Grit score:4",
    ),
)
