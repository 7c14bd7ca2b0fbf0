"""Weapons: the book's, those that a sheet defines by their numbers, and the one in hand."""

from typing import Any, Literal

from pydantic import NonNegativeInt, PositiveInt

from rules.data import load_catalog
from rules.errors import Refusal
from rules.games.timelord import PACKAGE
from rules.games.timelord.character.abilities import ABILITIES, best, total_ability, with_special
from rules.games.timelord.checks.difference import Sum
from rules.games.timelord.health.body import VITALS
from rules.games.timelord.state import FightState, RoundState, Stance
from rules.plugin.combat.armoury import Armoury, Gear, GearNumbers
from rules.plugin.contract.procedures import Actor, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import ItemKind, Sheet
from rules.report import Report
from rules.text import listing, plural


class Weapon(Gear):
    kind: ItemKind = "weapon"
    skills: tuple[str, ...] = ()
    """The special abilities that serve. The best counts, and of equals the first."""
    wounds: int = 0
    natural: Literal["", "soft", "hard"] = ""
    holds: bool = False
    short: bool = False
    ranged: bool = False
    range: int | None = None
    penalty: int = 0
    shots: int = 0
    reload: int = 1
    automatic: bool = False
    stuns: bool = False
    laser: bool = False
    blast: int = 0
    thrown_from: str = ""
    """For a hand weapon that is being thrown, its own name."""

    @property
    def shoots(self) -> bool:
        """Whether it uses ammunition."""
        return self.ranged and "Thrown Weapons" not in self.skills

    def summary(self) -> str:
        parts = {
            plural(self.wounds, "Wound"): self.wounds,
            f"{self.blast} Wounds to an area": self.blast,
            f"range {self.range}": self.range,
            plural(self.shots, "shot"): self.shots,
        }
        return ", ".join(text for text, applies in parts.items() if applies)


class WeaponNumbers(GearNumbers):
    wounds: NonNegativeInt = 0
    range: NonNegativeInt = 0
    blast: NonNegativeInt = 0
    shots: NonNegativeInt = 0
    reload: PositiveInt = 1
    penalty: int = 0
    skill: str = ""

    def changes(self, base: Weapon) -> dict[str, Any]:
        changes = super().changes(base)
        if self.range and not base.ranged:
            changes |= {"ranged": True, "skills": ("Marksmanship",)}
        if changes.pop("skill", ""):
            ability = ABILITIES.get(self.skill)
            changes["skills"] = (ability.name if ability else self.skill,)
        return changes


WEAPONS = Armoury(
    load_catalog(PACKAGE, "data/gear.toml", "weapon", Weapon),
    WeaponNumbers,
    blank=Weapon(name=""),
    defining=("wounds", "blast"),
    example="wounds 8, range 6, like blaster",
    classes=lambda weapon: weapon.skills if weapon.ranged else None,
)


def fists() -> Weapon:
    return WEAPONS.rows.find("fists")


def as_thrown(weapon: Weapon) -> Weapon | None:
    """A knife, an axe or a chair as a thrown weapon. None for what cannot be thrown."""
    row = WEAPONS.rows.exact(f"thrown {weapon.name}")
    return row and row.model_copy(update={"name": f"thrown {weapon.name}", "thrown_from": weapon.name})


def dropped_by(scene: Scene, sheet: Sheet) -> list[str]:
    """The names of the weapons knocked from a character's hand, to read or to change in place."""
    return scene.state(sheet, FightState).dropped if scene.fighter(sheet) else sheet.part(Stance).dropped


def out_of_hand(scene: Scene, sheet: Sheet) -> list[str]:
    """The names of the weapons that are waiting to be picked up."""
    return [*dropped_by(scene, sheet), *scene.state(sheet, FightState).thrown]


def wielded(scene: Scene, sheet: Sheet, name: str | None = None) -> Weapon:
    """The weapon named, or else the first that the character still holds, or else fists."""
    if name:
        return WEAPONS.called(sheet, name)
    gone = out_of_hand(scene, sheet)
    return next((WEAPONS.row(item) for item in sheet.carried("weapon") if item.name not in gone), None) or fists()


def attack_with(sheet: Sheet, weapon: Weapon) -> Sum:
    return with_special(total_ability(sheet, "Control", "Attack"), sheet, best(sheet, weapon.skills))


@procedure("pick-up", "Take up a weapon that you dropped or threw", dice=False)
def pick_up(scene: Scene, character: Actor) -> Report:
    VITALS.need_able(character)
    if not (names := out_of_hand(scene, character)):
        raise Refusal(f"{character.name} has dropped nothing. Choose another action.")
    dropped_by(scene, character).clear()
    scene.state(character, FightState).thrown.clear()
    scene.state(character, RoundState).forfeit = "picked up a weapon"
    return Report(f"{character.name} picks up", [f"{character.name} has the {listing(names)} again."])
