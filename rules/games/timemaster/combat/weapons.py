"""The book's weapons, a sheet's own, and which one an attack uses."""

from typing import Literal

from rules.data import load_catalog
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.character.skills import SKILLS, level
from rules.games.timemaster.state import Form
from rules.names import fold
from rules.plugin.combat.armoury import Armoury, Gear, GearNumbers
from rules.plugin.combat.distance import Distance
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.sheet import ItemKind, Sheet

Blow = Literal["unarmed", "melee", "thrown", "sling", "shortbow", "bow", "firearm", "beam", "photon", "dart", "flame"]

ARMS_REACH = 5


class Weapon(Gear):
    kind: ItemKind = "weapon"
    blow: Blow
    skill: str = ""
    level: int = 0
    """The least level in the skill that may use it."""
    near: float | None = None
    far: int = 0
    reach: int = 0
    ammo: int = 0
    rate: int = 1
    reload: tuple[int, int, int, int] = (0, 0, 0, 0)
    loads: int = 0
    """Bullets put in each round, where part of a load is quicker than all of it."""
    mounted: bool = True
    bow: bool = False
    long: bool = False
    """Whether it thrusts, and is long enough to charge with."""
    thrown: str = ""
    """What it becomes beyond arm's reach."""
    worst: Literal["M", "C"] = "C"
    spread: Literal["", "burst", "shot", "grenade", "fire", "shell"] = ""
    significance: int = 0
    heavy: bool = False
    harms: str = ""
    bonus: int = 0
    crew: int = 0
    radius: int = 0
    aerial: bool = False
    anti_air: bool = False

    @property
    def shoots(self) -> bool:
        """Whether it uses ammunition."""
        return not (self.melee or self.heavy or self.aerial or self.blow == "thrown")

    @property
    def melee(self) -> bool:
        return self.blow in ("unarmed", "melee")

    def summary(self) -> str:
        quickest = min(self.reload)
        slowest = max(self.reload)
        facts = {
            "melee": self.melee,
            f"{self.skill} skill": self.skill and fold(self.skill) != fold(self.name),
            f"-{self.near or 0:g} per 10 ft": self.near,
            f"-{self.far} per 100 yd": self.far,
            f"{self.reach} ft at most": self.reach,
            f"holds {self.ammo}": self.ammo > 1,
            f"rate {self.rate}": self.rate > 1,
            f"reload {quickest}" + (f" to {slowest}" if slowest > quickest else ""): slowest,
            f"crew {self.crew}": self.crew,
            f"blast radius {self.radius}": self.radius,
        }
        return ", ".join(fact for fact, applies in facts.items() if applies)


class WeaponNumbers(GearNumbers):
    near: int = 0
    far: int = 0
    reach: int = 0
    ammo: int = 0
    rate: int = 1
    reload: int = 0
    radius: int = 0
    skill: str = ""

    def changes(self, base: Weapon) -> dict[str, object]:
        """A penalty may be typed with its sign, and one time to reload serves for every level."""
        given = {name: abs(value) for name, value in super().changes(base).items() if name != "skill"}
        skill = {"skill": listed.name if (listed := SKILLS.get(self.skill)) else self.skill} if self.skill else {}
        return {name: (value,) * 4 if name == "reload" else value for name, value in given.items()} | skill


WEAPONS = Armoury(
    load_catalog(PACKAGE, "data/weapons.toml", "weapon", Weapon),
    WeaponNumbers,
    blank=Weapon(name="", blow="melee"),
    defining=(),
    example="like revolver, near 5",
    classes=lambda weapon: None if weapon.melee else (weapon.skill, weapon.blow),
)


def choose(sheet: Sheet, typed: str | None = None) -> Weapon:
    """By default the first weapon on the sheet, or else bare hands."""
    if not typed and (held := sheet.in_hand()):
        return WEAPONS.row(held)
    weapon = WEAPONS.called(sheet, typed or _bare_hands(sheet))
    # Its shots are counted under one name, whichever alias is typed.
    return weapon if sheet.item(weapon.name) else WEAPONS.rows.find(weapon.listed_as)


def weapon_in_use(request: AttackRequest, declared: Form) -> Weapon:
    """A knife, axe or spear is thrown from beyond arm's reach, unless melee was declared."""
    weapon = choose(request.attacker, request.weapon)
    thrown = is_beyond_reach(request.distance) if request.distance else declared == "missile"
    return WEAPONS.rows.find(weapon.thrown) if weapon.thrown and thrown and declared != "melee" else weapon


def is_beyond_reach(distance: Distance | None) -> bool:
    return distance is not None and (distance.length is None or distance.length > ARMS_REACH)


def weapon_for_skill(skill: str) -> str:
    """A weapon of the book's that a beginner in the skill may use: the one called after it, or else the first."""
    choices = filter(None, (WEAPONS.rows.exact(skill), *WEAPONS.rows))
    return next((weapon.name for weapon in choices if weapon.skill == skill and not weapon.level), "")


def _bare_hands(sheet: Sheet) -> str:
    best = max(("Martial Arts", "Boxing", "Wrestling"), key=lambda name: level(sheet, name))
    return best if level(sheet, best) else "Unarmed"


def attacks_allowed(sheet: Sheet, weapon: Weapon) -> int:
    if weapon.heavy:
        return weapon.rate
    skill = SKILLS.exact(weapon.skill)
    attacks = 1 + (level(sheet, skill.name) if skill and skill.extra_attacks else 0)
    return attacks if weapon.melee else min(attacks, weapon.rate)


def reload_rounds(sheet: Sheet, weapon: Weapon) -> int:
    return weapon.reload[level(sheet, weapon.skill)]
