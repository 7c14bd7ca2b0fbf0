"""An attack's weapon, range and target number."""

import re
from dataclasses import dataclass, replace
from math import ceil

from rules.errors import Refusal
from rules.games.fasa.character.skills import SKILLS, Ability, own_skills, trained
from rules.games.fasa.checks.funds import with_luck
from rules.games.fasa.checks.levels import AVERAGE
from rules.games.fasa.checks.modifiers import MODIFIERS, applied, with_implied
from rules.games.fasa.checks.ratings import side_of, suited
from rules.games.fasa.checks.rolls import Side, cross, difficulty
from rules.games.fasa.combat.weapons import WEAPONS, Weapon, named_weapon, weapon_of
from rules.games.fasa.health.body import status
from rules.games.fasa.state import KNEELING, PRONE, turn_of, weapons_held
from rules.names import Catalog, fold
from rules.plugin.contract.checks import Check
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Item, Sheet
from rules.plugin.parsing.modifiers import Modifier, named
from rules.text import code, quote

METRES_A_SQUARE = 1.5
STYLES = ("Brawling", "Martial Arts", "Grappling")
MARTIAL = {"Fist": "Chop", "Kick": "Martial Arts Kick"}
SIZES = ("tiny", "very small", "small", "man-sized", "large", "very large", "huge")
BANDS = ("point blank", "short range", "medium range", "long range", "extreme range")

_BANDS = Catalog("range", [MODIFIERS.find(band) for band in BANDS])
_DISTANCE = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,3})?)\s*(sq|squares?|m|met(?:re|er)s?)?")


@dataclass(frozen=True)
class Blow:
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
            modifiers = with_implied(modifiers, "target evading", "target dodging")
        modifiers = [
            replace(each, value=self.weapon.ddf) if each.name == "target dodging" and not each.value else each
            for each in modifiers
        ]
        heeds = ["luck", "from behind" if self.weapon.melee else "set to stun"]
        check = cross(scene, self.side, self._task(), _aimed(modifiers), heeds)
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
    wider = ("Contact Weapons" if weapon.melee else "Ranged Weapons", "Armed Combat")
    in_hand = [each.name for each in WEAPONS if each.thrown == weapon.name]
    make = weapon.name.removesuffix(" Pistol").removesuffix(" Rifle")
    armed = [weapon.name, weapon.skill, *in_hand, make, weapon.family, *wider]
    names = armed if weapon.sort != "body" else [weapon.skill or "Brawling", weapon.family]
    own = Catalog("skill", own_skills(sheet))
    skills = [own.exact(name) or SKILLS.exact(name) or Ability(name=name) for name in names if name]
    unskilled = skills[1] if weapon.skill and weapon.sort != "body" else skills[0]
    return next((skill for skill in skills if trained(sheet, skill.name)), unskilled)


def line_up(scene: Scene, request: AttackRequest) -> Blow:
    attacker, target = request.attacker, request.target
    if request.others:
        raise Refusal(f"An attack has one target. Attack each in turn, or use {code('/fasa blast')} for a bomb.")
    chosen = _weapon(scene, attacker, request.weapon)
    weapon, reach = _reach(chosen, request)
    if named(request.modifiers, "set to stun") and not weapon.stuns:
        if not weapon.stun_setting:
            raise Refusal(f"Only a staser can be set to stun. Leave that out, or use {code('weapon:Stun Pistol')}.")
        weapon = weapon.on_stun
    modifiers = [*([reach] if reach else []), *suited(attacker, request.modifiers)]
    modifiers = with_implied(modifiers, *_known(scene, request, weapon))
    skill = skill_with(attacker, weapon)
    return Blow(
        attacker,
        target,
        weapon,
        skill,
        side_of(attacker, skill, modifiers),
        tuple(modifiers),
        attacker.item(chosen.name),
    )


def _aimed(modifiers: list[Modifier]) -> list[Modifier]:
    """A shot at one part takes the place of every other size modifier, unless the target is tiny."""
    if not named(modifiers, "aimed shot"):
        return modifiers
    replaced = (*SIZES[1:], PRONE, KNEELING, "aimed shot" if named(modifiers, "tiny") else "")
    return [replace(each, kind="note") if each.name in replaced else each for each in modifiers]


def _weapon(scene: Scene, sheet: Sheet, name: str | None) -> Weapon:
    if not name and turn_of(scene, sheet).prepaid == "Flying tackle":
        name = "Flying Tackle"
    if name:
        weapon = named_weapon(sheet, name)
        # The book lists a fist and a kick under two styles, so the better style is the one meant.
        artful = MARTIAL.get(weapon.name) if "brawl" not in fold(name) else None
        brawling, martial = (side_of(sheet, SKILLS.find(style)).level for style in ("Brawling", "Martial Arts"))
        return WEAPONS.find(artful) if artful and martial > brawling else weapon
    held = weapons_held(scene, sheet)
    return weapon_of(held[0]) if held else WEAPONS.find(best_style(sheet).name)


def _reach(weapon: Weapon, request: AttackRequest) -> tuple[Weapon, Modifier | None]:
    """The weapon as it is used at this range, and the range's modifier unless one is already given."""
    given = next((each.name for each in request.modifiers if each.name in BANDS), None)
    if given and request.range:
        raise Refusal(f"The range is given twice. Keep it in {code('range')} alone.")
    distance = _distance(request.range) if request.range else given
    if weapon.melee and isinstance(distance, int) and distance <= weapon.reach:
        distance = BANDS[0]
    if weapon.melee and distance not in (None, BANDS[0]):
        if not weapon.thrown:
            name = request.attacker.secret(weapon.name, "That weapon") if not request.weapon else weapon.name
            limit = f"{weapon.reach} squares" if weapon.reach > 1 else "the next square"
            raise Refusal(f"{name} reaches only {limit}. Leave out the range, or use another weapon.")
        weapon = WEAPONS.find(weapon.thrown)
    if given:
        return weapon, None
    if isinstance(distance, int):
        return weapon, applied(_band(weapon, distance))
    return weapon, applied(distance or BANDS[0 if weapon.melee else 1])


def _distance(text: str) -> int | str:
    """Squares, or a band's name."""
    if match := _DISTANCE.fullmatch(text.strip().lower()):
        return ceil(float(match[1]) / (METRES_A_SQUARE if (match[2] or "").startswith("m") else 1))
    if band := _BANDS.get(text):
        return band.name
    raise Refusal(f"{quote(text)} is not a range. Give squares, metres (12 m), or a band from point blank to extreme.")


def _band(weapon: Weapon, squares: int) -> str:
    if squares <= 1:
        return BANDS[0]
    if weapon.ranges is None:
        raise Refusal(f"The book gives no ranges for the {weapon.name}. Name a band, such as {code('range:medium')}.")
    for band, limit in zip(BANDS[1:], weapon.ranges, strict=True):
        if squares <= limit:
            return band
    raise Refusal(f"The {weapon.name} reaches {weapon.ranges[-1]} squares, not {squares}. Move closer.")


def _known(scene: Scene, request: AttackRequest, weapon: Weapon) -> list[str]:
    """The modifiers that the fight and the sheets settle: the last action of each, and the target's size."""
    size = fold(str(request.target.stats.get("Size", "")))
    exposes = PRONE if status(request.target).out else turn_of(scene, request.target).exposes
    names = [turn_of(scene, request.attacker).gives, exposes, size if size in SIZES else ""]
    ranged_only = ("careful aim", PRONE, KNEELING) if weapon.melee else ()
    return [name for name in names if MODIFIERS.exact(name) and name not in ranged_only]
