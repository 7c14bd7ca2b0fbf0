"""What a fighter's action points allow at each moment."""

from collections.abc import Iterator
from dataclasses import replace

from rules.data import read_toml
from rules.errors import Refusal
from rules.games.fasa import PACKAGE
from rules.games.fasa.character.skills import has_power
from rules.games.fasa.checks.rolls import applied
from rules.games.fasa.combat.rules import refuse_if_unable
from rules.games.fasa.combat.to_hit import BANDS, SCALE, Attack, choose_weapon, prepare_attack, squares_between
from rules.games.fasa.combat.turns import attack_costs, cost_of, riposte_key, turn_of
from rules.games.fasa.combat.weapons import WEAPONS, Weapon, best_weapon
from rules.games.fasa.health.body import VITALS, Body, is_immobile
from rules.games.fasa.state import ACTIONS, FightState, points_left
from rules.plugin.combat.ammunition import shortage
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.offers import ActionOffer, AttackOptions, Moment, Offer, OfferRules
from rules.plugin.model.fight import Fighter
from rules.plugin.model.lazy import Lazy
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.model.spots import cell_of
from rules.plugin.parsing.modifiers import with_implied
from rules.text import plural

_MENUS = read_toml(PACKAGE, "data/actions.toml")
FEW_SQUARES = 3


class Offers(OfferRules):
    covers = ("half concealed", "mostly concealed")

    def offer(self, moment: Moment) -> Offer:
        fighter = moment.fighter
        turn = fighter.part(FightState)
        left = points_left(fighter)
        if left is None:
            return Offer(attack=not moment.attacks_made, hint="With no DEX score, action points are not counted.")
        if moment.slot and moment.slot.key == riposte_key(fighter):
            hint = "A riposte is a hand-to-hand attack, and takes the whole round's AP. It may be passed up."
            return Offer(attack=not turn.spent, targets=turn.riposte, hint=hint)
        try:
            weapon = choose_weapon(fighter.sheet, turn, moment.weapon)
        except Refusal:
            return Offer()
        cost = sum(attack_costs(turn, weapon).values())
        if turn.prepaid:
            return Offer(attack=cost <= left, hint="The attack is paid for.")
        price = f"all of them, {cost:g} at least" if weapon.melee else f"{cost:g}"
        hint = f"{left:g} action points (AP) left. An attack takes {price}." if left else "No action points left."
        actions = list(_actions(moment, weapon, left))
        several = weapon.shoots and 2 * cost <= left
        return Offer(attack=cost <= left, actions=actions, hint=fighter.sheet.secret(hint, ""), several_shots=several)

    def attack_options(self, scene: Scene, request: AttackRequest) -> AttackOptions:
        attack = prepare_attack(scene, request)
        refuse_if_unable(attack)
        weapon = attack.weapon
        modifiers = [*_MENUS["suggested"]["melee" if weapon.melee else "ranged"]]
        if weapon.stun_setting:
            modifiers.insert(0, "set to kill" if weapon.stuns else "set to stun")
        if has_power(attack.attacker, "Luck"):
            modifiers.append("luck")
        return AttackOptions(
            ranges=() if weapon.melee else WEAPONS.range_choices(weapon) or _ranges(weapon),
            contact=str(SCALE.of(1)) if weapon.melee else "",
            modifiers=Lazy(name for name in modifiers if _can_add(scene, request, name)),
            objection=_objection(scene, attack),
        )

    def weapon_for(self, sheet: Sheet) -> str | None:
        return best_weapon(sheet)


def _actions(moment: Moment, weapon: Weapon, left: float) -> Iterator[ActionOffer]:
    """The actions that are of use and that the points will pay for."""
    fighter = moment.fighter
    turn = fighter.part(FightState)
    of_use = {
        "Aim": not weapon.melee and turn.gives != "careful aim",
        "Reload": weapon.single_shot and turn.used == weapon.name,
        "Pick up weapon": bool(turn.dropped),
        "Flying tackle": _can_tackle(moment),
        **dict.fromkeys(("Dodge", "Parry", "Duck"), _may_yet_be_attacked(moment)),
    }
    for action in map(ACTIONS.find, _MENUS["offered"]):
        if action.stance is not None:
            # An NPC's stance is a secret, and an action is taken in public.
            if left and not fighter.sheet.npc and action.stance != fighter.sheet.part(Body).stance:
                yield ActionOffer(action.name, label=action.name)
            continue
        cost = cost_of(action, turn)
        if cost > left or not of_use.get(action.name, True) or (action.posture == turn.posture and not action.moves):
            continue
        if is_immobile(fighter.sheet) and (action.moves or action.needs or action.posture):
            continue
        if not action.moves:
            yield ActionOffer(action.name, label=f"{action.name} ({'all' if action.all else f'{cost:g}'} AP)")
            continue
        farthest = int((left - turn.changes_to(action.needs)) // action.cost)
        if action.name == "Move" and farthest > FEW_SQUARES:
            yield ActionOffer(action.name, FEW_SQUARES, f"Move {FEW_SQUARES} squares")
        extent = "(all AP)" if fighter.sheet.npc else plural(farthest, "square")  # the number gives DEX away
        yield ActionOffer(action.name, farthest, f"{action.name} {extent}")


def _may_yet_be_attacked(moment: Moment) -> bool:
    """A defence ends with the round, so it is no use once every known opponent has had their turn."""
    foes = _foes_up(moment)
    slot = moment.slot
    return slot is None or not foes or any(turn_of(foe).rank > slot.rank for foe in foes)


def _can_tackle(moment: Moment) -> bool:
    """Whether any opponent in view may be within reach."""
    reach = WEAPONS.rows.find("Flying Tackle").reach
    near = (foe for foe in _foes_up(moment) if (squares_between(moment.fight, moment.fighter, foe) or 0) <= reach)
    ground, here = moment.scene.ground, cell_of(moment.fighter)
    return any(not (ground and here and (there := cell_of(foe))) or ground.sees(here, there) for foe in near)


def _foes_up(moment: Moment) -> list[Fighter]:
    return [foe for foe in moment.fight.foes_of(moment.fighter) if VITALS.can_act(foe.sheet)]


def _ranges(weapon: Weapon) -> list[tuple[str, str]]:
    ranges = [("Point blank: the next square", str(SCALE.of(1)))]
    if weapon.ranges is None:
        return [*ranges, *((band.capitalize(), band) for band in BANDS[1:])]
    for band, squares in zip(BANDS[1:], weapon.ranges, strict=True):
        if (distance := str(SCALE.of(squares))) != ranges[-1][1]:
            ranges.append((f"{band.capitalize()}: up to {distance}", distance))
    return ranges


def _can_add(scene: Scene, request: AttackRequest, name: str) -> bool:
    """Whether a modifier is not counted already, and would leave the attack within the rules."""
    counted = prepare_attack(scene, request).modifiers
    if with_implied(counted, [applied(name)]) == counted:
        return False
    try:
        attack = prepare_attack(scene, replace(request, modifiers=(*request.modifiers, applied(name))))
        attack.check(scene)
    except Refusal:
        return False
    return not _objection(scene, attack)


def _objection(scene: Scene, attack: Attack) -> str:
    if (fighter := scene.fighter(attack.attacker)) is None:
        return ""
    turn = fighter.part(FightState)
    left = points_left(fighter)
    if attack.item and not turn.holds(attack.item):
        return "That weapon must be picked up first."
    if attack.weapon.shoots and (short := shortage(attack.attacker, attack.weapon)):
        return short
    if turn.riposting and not attack.weapon.melee:
        return "A riposte is a hand-to-hand attack."
    if turn.prepaid == "Flying tackle" and not attack.weapon.tackles:
        return "The points have gone on a flying tackle."
    if left is not None and sum(attack_costs(turn, attack.weapon, attack.modifiers).values()) > left:
        return "Too few action points are left."
    return ""
