"""The strike number of a personal attack, the shot that it calls, and what forbids one."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.errors import Refusal
from rules.games.timemaster.character.abilities import ability, unskilled_melee
from rules.games.timemaster.character.skills import LEVELS, SKILLS, level, score_in
from rules.games.timemaster.checks.action_table import INJURIES
from rules.games.timemaster.checks.modifiers import BURST, MELEE, MISSILE, of_kinds, strike_number
from rules.games.timemaster.combat.armour import Location
from rules.games.timemaster.combat.attacks.situation import implied_modifiers
from rules.games.timemaster.combat.ranges import range_modifier
from rules.games.timemaster.combat.weapons import Weapon
from rules.games.timemaster.health import body
from rules.games.timemaster.state import RoundState
from rules.games.timemaster.tables import CHARTS, TABLES
from rules.names import fold
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, named
from rules.text import code, listing, quote

TRICKS = ("hold", "strangle", "knockout", "tangle", "lethal", "joint", "unhorse", "target", "kill")

_LOCATIONS = [entry.read(Location) for entry in TABLES["hit-location"].entries]
_LETTERS = {word: letter for letter, row in INJURIES.items() for word in (letter.lower(), row.armed.split()[0])}
_FILLER = {"to", "the", "in", "a", "and", "wound", "damage"}
_REPLACES: dict[str, str] = CHARTS["replaces"]


@dataclass(frozen=True)
class Called:
    letter: str = "C"
    location: Location | None = None
    tricks: frozenset[str] = frozenset()


def read_called(modifiers: Iterable[Modifier]) -> Called:
    """From words in any order, such as `called shot left leg M`."""
    modifier = named(modifiers, "called shot")
    if modifier is None:
        return Called()
    words = [word for word in fold(modifier.text).split() if word not in _FILLER]
    place = {word for word in words if word not in _LETTERS and word not in TRICKS}
    location = next((each for each in _LOCATIONS if place and place <= set(fold(each.key).split())), None)
    if place and not location:
        raise Refusal(
            f"{quote(modifier.text)} is not a shot that can be called. Give a hit location, a letter from S to C, "
            f"or one of {listing(TRICKS, 'or')}: {code('called shot left leg M')}."
        )
    letter = next((_LETTERS[word] for word in words if word in _LETTERS), "C")
    return Called(letter, location, frozenset(words) & frozenset(TRICKS))


@dataclass(frozen=True)
class Attempt:
    """An attack that is ready to roll."""

    request: AttackRequest
    weapon: Weapon
    modifiers: list[Modifier]
    strike: int
    working: list[str]
    skill: str = ""
    """The skill that it uses, if the attacker has it."""
    called: Called = Called()
    secret: bool = False
    """Whether the strike number gives away a figure of an NPC other than the attacker."""

    @property
    def attacker(self) -> Sheet:
        return self.request.attacker

    @property
    def target(self) -> Sheet:
        return self.request.target

    @property
    def hidden(self) -> bool:
        """Whether the strike number is the gamemaster's alone."""
        return self.secret or self.attacker.npc

    def uses(self, modifier: str) -> bool:
        return named(self.modifiers, modifier) is not None


def personal_attempt(scene: Scene, request: AttackRequest, weapon: Weapon) -> Attempt:
    attacker = request.attacker
    kinds = MELEE if weapon.melee else BURST if named(request.modifiers, "burst") else MISSILE
    seen = implied_modifiers(scene, request, weapon)
    replaced = _replaced([each for each in (*request.modifiers, *seen) if each.kind in kinds])
    typed, notes = of_kinds(request.modifiers, kinds, *replaced)
    implied, _ = of_kinds(seen, kinds, *replaced)
    ranged, lost = range_modifier(weapon, request.distance)
    skill = _skill_used(attacker, weapon)
    if named(typed, "aiming") and (reason := _cannot_aim(scene, request, skill)):
        typed = [modifier for modifier in typed if modifier.name != "aiming"]
        notes.append(reason)
    modifiers = [*ranged, *typed, *implied]
    name, base = _base_chance(attacker, weapon, skill)
    strike, line = strike_number(attacker, name, base, modifiers)
    attempt = Attempt(request, weapon, modifiers, strike, [line, *lost, *notes], skill, read_called(typed))
    _check_mode(attempt)
    _check_called(scene, attempt)
    return attempt


def _cannot_aim(scene: Scene, request: AttackRequest, skill: str) -> str:
    """Why aiming is no help, if it is none."""
    if named(request.modifiers, "burst") or scene.state(request.attacker, RoundState).attacks:
        return "Aiming helps only a single shot, and the only one of its round."
    if not ((listed := SKILLS.exact(skill)) and listed.extra_attacks):
        return request.attacker.secret("Aiming helps only those skilled with the firearm.", "No help from aiming.")
    return ""


def _replaced(modifiers: list[Modifier]) -> set[str]:
    """Those that the book says another takes the place of."""
    return {lesser for name, lesser in _REPLACES.items() if named(modifiers, name)}


def _skill_used(sheet: Sheet, weapon: Weapon) -> str:
    trained = level(sheet, weapon.skill)
    if trained < weapon.level:
        raise Refusal(f"{weapon.name} takes {weapon.skill} at {LEVELS[weapon.level]} level. Pick another weapon.")
    if weapon.melee and sheet.condition(body.NETTED):
        return ""
    skill = SKILLS.exact(weapon.skill)
    return weapon.skill if trained or (skill and skill.exclusive) else ""


def _base_chance(sheet: Sheet, weapon: Weapon, skill: str) -> tuple[str, int]:
    if skill:
        return skill, score_in(sheet, skill)
    return ("Unskilled Melee", unskilled_melee(sheet)) if weapon.melee else ("DEX", ability(sheet, "DEX"))


def _check_mode(attempt: Attempt) -> None:
    weapon = attempt.weapon
    if attempt.uses("burst") and weapon.spread != "burst":
        raise Refusal(f"{weapon.name} fires no bursts. Use an automatic or photon rifle.")
    if attempt.uses("both barrels") and (weapon.spread, weapon.ammo) != ("shot", 2):
        raise Refusal("Only a double-barreled shotgun has both barrels to fire. Leave that modifier out.")
    several = weapon.spread in ("shot", "grenade") or attempt.uses("burst") or attempt.uses("into melee")
    if len(attempt.request.targets) > 1 and not several:
        fix = f"Add {code('modifier:burst')}" if weapon.spread == "burst" else "Name one target"
        raise Refusal(f"One attack with {weapon.name.lower()} strikes one target. {fix}.")


def _check_called(scene: Scene, attempt: Attempt) -> None:
    tricks = attempt.called.tricks
    weapon = attempt.weapon
    target = attempt.target
    unawares = attempt.uses("from behind") or is_surprised(scene, attempt)
    needs = {
        "kill": (body.is_helpless(target), "a helpless target"),
        "knockout": (
            attempt.skill == "Boxing" or (attempt.skill == "Blackjack" and unawares),
            "Boxing, or Blackjack skill from behind or by surprise",
        ),
        "lethal": (attempt.skill == "Martial Arts", "Martial Arts"),
        "tangle": (weapon.skill in ("Bullwhip", "Bola", "Lasso", "Net"), "a bullwhip, bola, lasso or net"),
        "hold": (weapon.blow == "unarmed", "bare hands"),
        "strangle": (weapon.blow == "unarmed", "bare hands"),
        "joint": (weapon.blow == "melee", "a melee weapon"),
        "unhorse": (weapon.melee, "a melee attack"),
    }
    for trick, (met, need) in needs.items():
        if trick in tricks and not met:
            raise Refusal(f"To call {code(trick)} takes {need}. Call another shot, or none.")


def is_surprised(scene: Scene, attempt: Attempt) -> bool:
    return attempt.uses("target surprised") or scene.state(attempt.target, RoundState).stopped == "surprised"
