"""Pebbles: roll a d8 at or under your Grit. Three bruises put you out."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, ClassVar

from rules.data import NamedRow
from rules.names import Catalog
from rules.plugin.combat.armoury import Armoury, Gear, GearNumbers
from rules.plugin.combat.distance import Scale, Unit
from rules.plugin.combat.vitals import Status
from rules.plugin.contract.checks import Check, CheckRequest, CheckRules, resolve
from rules.plugin.contract.combat import CombatRules
from rules.plugin.contract.conditions import DAY, Affliction, Progress
from rules.plugin.contract.game import Game, Starter, Topic
from rules.plugin.contract.procedures import Actor, Option, procedure
from rules.plugin.contract.recovery import RecoveryRules
from rules.plugin.contract.stats import Derived, SheetRules, Stat, Stock
from rules.plugin.contract.turns import TurnRules, own_turn
from rules.plugin.model.parts import Part
from rules.plugin.model.results import Damage, Grade, Roll, Target, Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, ItemKind
from rules.plugin.parsing.modifiers import Modifier, NamedModifier, total
from rules.plugin.parsing.numbers import Numbers
from rules.report import Report


class Bruises(Part):
    key: ClassVar[str] = "pebbles.bruises"
    count: int = 0


class Missile(Gear):
    kind: ItemKind = "weapon"
    bruises: int = 1
    reach: int = 2


class MissileNumbers(GearNumbers):
    bruises: int = 1
    reach: int = 2


MISSILES = Armoury(
    Catalog("weapon", [Missile(name="Pebble"), Missile(name="Sling stone", bruises=2, reach=5)]),
    MissileNumbers,
    blank=Missile(name=""),
    defining=("bruises",),
    example="bruises 2, reach 3",
)


class Sheets(SheetRules):
    gear = MISSILES.rows
    armouries = (MISSILES,)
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
        return Verdict(Grade(face <= self.target), Roll(face))


class Checks(CheckRules):
    modifiers = Catalog("modifier", [NamedModifier(name="slippery", value=-2)])

    def prepare(self, scene, request):
        target = (request.score or request.sheet.number("Grit")) + total(request.modifiers, "")
        return Check("Grit", Target(target), Under(target), secret=bool(request.sheet and request.sheet.npc))


class Combat(CombatRules):
    damage_kinds = Catalog("kind of damage", [NamedRow(name="bruises")])

    scale = Scale([Unit("pace", "paces")], metres=Fraction(1))

    def missile(self, request):
        carried = MISSILES.carried(request.attacker)
        if carried and not request.weapon:
            return carried[0]
        return MISSILES.called(request.attacker, request.weapon or "Pebble")

    def to_hit(self, scene, request):
        """Each pace beyond the missile's reach takes 1 off."""
        beyond = max(0, request.distance.length - self.missile(request).reach) if request.distance else 0
        modifiers = (*request.modifiers, Modifier("range", -beyond))
        return Checks().prepare(scene, CheckRequest("Grit", request.attacker, modifiers=modifiers))

    def attack(self, scene, request):
        report = Report(f"{request.attacker.name} throws at {request.target.name}")
        if resolve(scene, self.to_hit(scene, request), report).passed:
            bruises = self.missile(request).bruises
            self.damage(scene, request.target, bruises, "bruises", report)
            Sheets().show_harm(report, [(request.target, Damage(bruises))])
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


class Sting(Numbers):
    days: int = 1


class Stung(Progress):
    left: int = 0


def sting(scene, sheet, numbers, report):
    return Condition(kind="Stung", every=DAY, numbers=Stung(left=numbers.days).stored())


def smart(scene, sheet, condition, report):
    stung = Stung.of(condition)
    stung.left -= 1
    condition.numbers = stung.stored()
    return stung.left > 0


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
    afflictions=Catalog("condition", [Affliction("Stung", "It smarts", "days 2", sting, smart, numbers=Sting)]),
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
