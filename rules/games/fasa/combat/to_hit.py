"""An attack's weapon, range and target number."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from rules.errors import Refusal
from rules.games.fasa.character.skills import SKILLS, Ability, own_skills, trained
from rules.games.fasa.checks.levels import AVERAGE
from rules.games.fasa.checks.powers import with_luck
from rules.games.fasa.checks.ratings import side_of, with_suit_level
from rules.games.fasa.checks.rolls import MODIFIERS, Side, applied, cross_reference, difficulty
from rules.games.fasa.combat.weapons import WEAPONS, Weapon, named_weapon
from rules.games.fasa.health.body import status
from rules.games.fasa.state import FightState
from rules.maps.grids import SQUARES
from rules.names import Catalog, fold
from rules.plugin.combat.distance import Band, Scale, Unit
from rules.plugin.contract.checks import Check
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.figures import length_between
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Item, Sheet
from rules.plugin.parsing.modifiers import Modifier, named, with_implied
from rules.text import code

PRONE, KNEELING = "target prone", "target kneeling"
STYLES = ("Brawling", "Martial Arts", "Grappling")
MARTIAL = {"Fist": "Chop", "Kick": "Martial Arts Kick"}
SIZES = ("tiny", "very small", "small", "man-sized", "large", "very large", "huge")
BANDS = ("point blank", "short range", "medium range", "long range", "extreme range")

SCALE = Scale(
    [Unit("square", "squares", spellings=("sq",))],
    metres=Fraction(3, 2),
    bands=[Band(name=name, aliases=MODIFIERS.find(name).aliases) for name in BANDS],
)
squares_between = partial(length_between, scale=SCALE, grid=SQUARES)


@dataclass(frozen=True)
class Attack:
    """An attack, lined up but not yet rolled."""

    attacker: Sheet
    target: Sheet
    weapon: Weapon
    skill: Ability
    side: Side
    modifiers: tuple[Modifier, ...]
    item: Item | None
    """The weapon on the attacker's sheet, if it is there."""

    def check(self, scene: Scene, *, dodged: bool = False) -> Check:
        """`dodged` is a dodge whose save has failed, which still costs the attacker both its modifiers."""
        modifiers = list(self.modifiers)
        if dodged:
            modifiers = [each for each in modifiers if each.name != "target running"]
            modifiers = [*with_implied(modifiers, map(applied, ("target evading", "target dodging")))]
        modifiers = [
            replace(each, value=self.weapon.ddf) if each.name == "target dodging" and not each.value else each
            for each in modifiers
        ]
        counted_notes = ["luck", "from behind"] if self.weapon.melee else ["luck", "set to stun", "set to kill"]
        check = cross_reference(scene, self.side, self._task(), _aimed(modifiers), counted_notes)
        check.skill = self.skill.name
        return with_luck(scene, self.attacker, check) if named(modifiers, "luck") else check

    def _task(self) -> Side:
        if not self.weapon.melee:
            return difficulty(AVERAGE)
        if status(self.target).out:
            return Side(1, "a helpless target: difficulty")
        skill = best_style(self.target) if self.weapon.sort == "body" else skill_with(self.target, self.weapon)
        side = side_of(self.target, skill)
        return replace(side, label=f"{self.target.name}'s {self.target.secret(side.label, 'defence')}")


def best_style(sheet: Sheet) -> Ability:
    return max((SKILLS.find(style) for style in STYLES), key=lambda style: side_of(sheet, style).level)


def skill_with(sheet: Sheet, weapon: Weapon) -> Ability:
    """The weapon's own skill, or the nearest wider one that the sheet has."""
    usual = weapon.skill or ("Brawling" if weapon.sort == "body" else weapon.book_name)
    wider = ("Contact Weapons" if weapon.melee else "Ranged Weapons", "Armed Combat")
    unthrown = [each.name for each in WEAPONS.rows if each.thrown == weapon.book_name]
    make = weapon.book_name.removesuffix(" Pistol").removesuffix(" Rifle")
    names = [usual, weapon.family]
    if weapon.sort != "body":
        names = [weapon.name, usual, *unthrown, make, weapon.family, *wider]
    own = Catalog("skill", own_skills(sheet))
    skills = {name: own.exact(name) or SKILLS.exact(name) or Ability(name=name) for name in names if name}
    return next((skill for skill in skills.values() if trained(sheet, skill.name)), skills[usual])


def prepare_attack(scene: Scene, request: AttackRequest) -> Attack:
    """Work out the weapon, skill and modifiers of an attack."""
    attacker = request.attacker
    if request.others:
        raise Refusal(f"An attack has one target. Attack each in turn, or use {code('/fasa blast')} for a bomb.")
    chosen = choose_weapon(attacker, scene.state(attacker, FightState), request.weapon)
    if named(request.modifiers, "set to stun"):
        chosen = chosen.on_stun()
    elif named(request.modifiers, "set to kill") and chosen.stun_setting:
        chosen = named_weapon(attacker, chosen.name)
    weapon, band = _at_range(chosen, request)
    typed = [each for each in with_suit_level(attacker, request.modifiers) if each.name != band]
    by_range = named(request.modifiers, band) or WEAPONS.range_modifier(weapon, request.distance) or applied(band)
    modifiers = with_implied([by_range, *typed], _known(scene, request, weapon))
    skill = skill_with(attacker, weapon)
    side = side_of(attacker, skill, modifiers)
    return Attack(attacker, request.target, weapon, skill, side, modifiers, attacker.item(chosen.name))


def _aimed(modifiers: list[Modifier]) -> list[Modifier]:
    """A shot at one part takes the place of every other size modifier, unless the target is tiny."""
    if not named(modifiers, "aimed shot"):
        return modifiers
    replaced = ["aimed shot"] if named(modifiers, "tiny") else []
    replaced += [*SIZES[1:], PRONE, KNEELING]
    return [replace(each, kind="note") if each.name in replaced else each for each in modifiers]


def choose_weapon(sheet: Sheet, turn: FightState, name: str | None) -> Weapon:
    """The weapon that is meant, on the setting that it was left on."""
    weapon = _weapon_meant(sheet, turn, name)
    return weapon.on_stun() if turn.on_stun and weapon.stun_setting else weapon


def _weapon_meant(sheet: Sheet, turn: FightState, name: str | None) -> Weapon:
    """The one named, or else a tackle that is paid for, the one in hand, or bare hands."""
    if name:
        weapon = named_weapon(sheet, name)
        # The book lists a fist and a kick under two styles, so the better style is the one meant.
        artful = MARTIAL.get(weapon.name) if "brawl" not in fold(name) else None
        brawling, martial = (side_of(sheet, SKILLS.find(style)).level for style in ("Brawling", "Martial Arts"))
        return WEAPONS.rows.find(artful) if artful and martial > brawling else weapon
    if turn.prepaid == "Flying tackle":
        return WEAPONS.rows.find("Flying Tackle")
    held = turn.held(sheet)
    return WEAPONS.row(held[0]) if held else WEAPONS.rows.find(best_style(sheet).name)


def _at_range(weapon: Weapon, request: AttackRequest) -> tuple[Weapon, str]:
    """The weapon as it is used at this range, and the range's band. A band among the modifiers comes first."""
    band = next((each.name for each in request.modifiers if each.name in BANDS), "")
    distance = SCALE.read(band) if band else request.distance
    if distance is None:
        return weapon, BANDS[0 if weapon.melee else 1]
    if distance.band == BANDS[0] or (distance.length is not None and distance.length <= weapon.reach):
        return weapon, BANDS[0]
    if weapon.melee and not weapon.thrown:
        name = weapon.name if request.weapon else request.attacker.secret(weapon.name, "That weapon")
        limit = f"{weapon.reach} squares" if weapon.reach > 1 else "the next square"
        raise Refusal(f"{name} reaches only {limit}. Move closer, or use another weapon.")
    if weapon.melee:
        weapon = WEAPONS.rows.find(weapon.thrown)
    if distance.length is None or weapon.ranges is None or WEAPONS.range_table(weapon):
        return weapon, distance.band or BANDS[1]
    for band, squares in zip(BANDS[1:], weapon.ranges, strict=True):
        if distance.length <= squares:
            return weapon, band
    raise Refusal(f"The {weapon.name} reaches {weapon.ranges[-1]} squares, not {distance.length}. Move closer.")


def _known(scene: Scene, request: AttackRequest, weapon: Weapon) -> list[Modifier]:
    """The modifiers that the fight and the sheets settle: the last action of each, and the target's size."""
    size = fold(str(request.target.stats.get("Size", "")))
    exposes = PRONE if status(request.target).out else scene.state(request.target, FightState).exposes
    names = [scene.state(request.attacker, FightState).gives, exposes, size if size in SIZES else ""]
    ranged_only = ("careful aim", PRONE, KNEELING) if weapon.melee else ()
    return [applied(name) for name in names if MODIFIERS.exact(name) and name not in ranged_only]
