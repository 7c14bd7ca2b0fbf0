"""The attack roll: from a combat skill to the Adjusted BCS."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.errors import Refusal
from rules.games.aftermath.character.gear import WEAPONS, listing_of
from rules.games.aftermath.character.lists import ListedModifier
from rules.games.aftermath.checks.arithmetic import nearest
from rules.games.aftermath.checks.chances import (
    Chance,
    add_plain,
    chance_with,
    changes_line,
    unnamed_in_steps,
    weapon_defence,
)
from rules.games.aftermath.checks.judges import AttackRoll
from rules.games.aftermath.combat.defence import Defence, defence, defending_score
from rules.games.aftermath.combat.situation import attack_modifiers, rules_bent
from rules.games.aftermath.combat.weapons import Weapon, chosen, strength_group
from rules.games.aftermath.health.impairments import impairments
from rules.games.aftermath.health.locations import checked_location
from rules.games.aftermath.state import FightState, Stance
from rules.games.aftermath.tables import CHARTS
from rules.plugin.combat.distance import Distance
from rules.plugin.contract.checks import Check
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.results import Target
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, amount_of, counted_line, named, not_counted
from rules.text import veil

_TURNED = {"to the side": 1, "shooting to the side": 1, "to the rear": 2, "shooting to the rear": 2}


@dataclass(frozen=True)
class Attack:
    """An attack that is ready to roll."""

    request: AttackRequest
    weapon: Weapon
    modifiers: tuple[Modifier, ...]
    chance: Chance
    defence: Defence
    group: int
    """The Strength Group that rolls the damage, for anything but a gun."""
    check: Check

    def amount(self, modifier: str) -> int:
        return amount_of(self.modifiers, modifier)


def prepare_attack(scene: Scene, request: AttackRequest) -> Attack:
    attacker, target = request.attacker, request.target
    if request.others:
        raise Refusal("An attack strikes one target. Attack each in turn.")
    weapon = chosen(attacker, request.weapon)
    _need_skill(attacker, weapon)
    missile = weapon.numbers.missile
    offered = attack_modifiers(scene, request, weapon)
    fitting = tuple(each for each in offered if _fits(each, missile=missile))
    modifiers = (*fitting, *(each for each in offered if each.kind == "facing" and missile))
    for each in modifiers:
        if each.row and each.name in ("location", "aim at"):
            checked_location(each.amount)
    chance = chance_with(attacker, weapon.skill, fitting, combat=True, inherent=weapon.numbers.bonus)
    add_plain(chance, [each for each in fitting if each.name != "thrust" or not named(fitting, "underwater")])
    if missile:
        if by_range := WEAPONS.range_modifier(weapon.row, request.distance):
            add_plain(chance, [by_range])
        _shooting(scene, request, fitting, chance)
    else:
        _striking(request, weapon, fitting, chance)
    chance.add("grappled", grappled_penalty(attacker, weapon, chance))
    guard = defence(scene, target, missile=missile, from_behind=bool(named(modifiers, "from the rear")))
    adjusted = chance.target - guard.dodge - guard.parry
    working = [
        *chance.working(attacker),
        *_shaping_line(modifiers, missile=missile),
        *_notes(scene, request, weapon, guard, [each for each in offered if each not in modifiers]),
        *rules_bent(scene, request, weapon, modifiers),
    ]
    judge = AttackRoll(adjusted, chance.base)
    secret = attacker.npc or target.npc
    check = Check(weapon.name, Target(adjusted), judge, working, secret, weapon.skill)
    group = strength_group(attacker, weapon, modifiers, request.distance) if weapon.numbers.wdm else 0
    return Attack(request, weapon, modifiers, chance, guard, group, check)


def grappled_penalty(sheet: Sheet, weapon: Weapon, chance: Chance) -> int:
    if not sheet.part(Stance).held_by:
        return 0
    return -5 if weapon.numbers.form == "unarmed" else -max(5, chance.base // 2)


def _need_skill(attacker: Sheet, weapon: Weapon) -> None:
    if not attacker.stats.keys() & {weapon.skill, "Combative"}:
        fix = f"Add it with {attacker.to_set(weapon.skill)}, or add Combative, the talent that serves the untrained."
        raise Refusal(f"{attacker.name} has no {weapon.skill} score for the {weapon.name.lower()}. {fix}")


def _fits(modifier: Modifier, *, missile: bool) -> bool:
    return not isinstance(modifier.row, ListedModifier) or modifier.row.only in ("", "missile" if missile else "melee")


def _shooting(scene: Scene, request: AttackRequest, modifiers: Sequence[Modifier], chance: Chance) -> None:
    if (named(modifiers, "braced") or named(modifiers, "sighted in")) and not named(modifiers, "firing stance"):
        chance.add("firing stance", 1)
    chance.add("just hurt", -(scene.state(request.attacker, FightState).hurt // 2))
    if request.attacker.part(Stance).guard == "parry":
        parry = weapon_defence(defending_score(request.attacker))
        chance.base -= parry
        chance.steps.append(f"less {parry} for parrying")
    chance.add("stiffness", -2 * _stiffness(request))


def _striking(request: AttackRequest, weapon: Weapon, modifiers: Sequence[Modifier], chance: Chance) -> None:
    if around := named(modifiers, "surrounding restrictions"):
        counted = {"long": nearest(around.amount, 2), "extra long": around.amount}.get(weapon.numbers.length, 0)
        chance.add(around.name, -counted)
    if named(modifiers, "underwater"):
        by_length = CHARTS["underwater"]["thrust" if named(modifiers, "thrust") else "strike"]
        chance.add("underwater", by_length[weapon.numbers.length])
    chance.add("stiffness", -5 * _stiffness(request))


def _stiffness(request: AttackRequest) -> int:
    """How many more steps from front to rear a rheumatoid attacker counts as turned."""
    turned = max((_TURNED.get(each.name, 0) for each in request.modifiers), default=0)
    return min(2 - turned, max((each.stiffness for each in impairments(request.attacker)), default=0))


def _shaping_line(modifiers: tuple[Modifier, ...], *, missile: bool) -> list[str]:
    """Those that shape the blow and are in no sum."""
    kinds = ("how", "facing") if missile else ("how",)
    shaping = [each for each in modifiers if each.kind in kinds and each.row and each.row.attack]
    return counted_line([*unnamed_in_steps(modifiers), *shaping])


def _range_notes(weapon: Weapon, distance: Distance) -> list[str]:
    if not (table := WEAPONS.range_table(weapon.row)):
        return ["Range tables are in Book 2: give the range's effect as a modifier, or add one as a house rule."]
    return [f"The range table {table.name} needs a range in metres."] if distance.length is None else []


def _notes(scene: Scene, request: AttackRequest, weapon: Weapon, guard: Defence, unused: list[Modifier]) -> list[str]:
    target = request.target
    taken = [(name, -value) for name, value in (("dodge", guard.dodge), ("weapon defence", guard.parry)) if value]
    notes = [target.secret(f"{target.name}: {line}", "") for line in changes_line(taken)]
    notes += not_counted(unused)
    if request.distance and not request.remembered and weapon.numbers.missile:
        notes += _range_notes(weapon, request.distance)
    dodging = target.part(Stance).guard == "dodge" or scene.state(target, FightState).moving in ("Dodge", "Dodge-run")
    if weapon.numbers.missile and dodging:
        notes.append(target.secret(f"{target.name} is dodging: give Book 2's penalty as a modifier.", ""))
    if not target.stats.keys() >= {"DFT", "SPD"}:
        notes.append(veil(f"{target.name} needs DFT and SPD to dodge.", ""))
    if listing_of(weapon.item).ours and not request.attacker.item(weapon.name):
        notes.append(f"{weapon.name}: our numbers, not Book 2's.")
    return notes
