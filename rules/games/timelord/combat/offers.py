"""What buttons and menus offer at each step of an action turn."""

from rules.data import read_toml
from rules.games.timelord import PACKAGE
from rules.games.timelord.character.abilities import best, special
from rules.games.timelord.combat.areas import SCALE, in_sight, least_gap, stride
from rules.games.timelord.combat.armour import ability_in_armour
from rules.games.timelord.combat.attacks.attack import fellow_shooters
from rules.games.timelord.combat.attacks.defence import can_defend
from rules.games.timelord.combat.attacks.reading import objection, read_strike
from rules.games.timelord.combat.attacks.strike import Strike
from rules.games.timelord.combat.holds import is_held
from rules.games.timelord.combat.turns import DECLARE
from rules.games.timelord.combat.weapons import WEAPONS, as_thrown, out_of_hand, wielded
from rules.games.timelord.state import FightState, RoundState
from rules.plugin.combat.ammunition import shortage, within_supply
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.offers import ActionOffer, AttackOptions, Moment, Offer, OfferRules
from rules.plugin.model.fight import Fight, Slot
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet

USUAL_REACH = 6
"""In areas, for a weapon whose range the text does not give."""
_WEAPON_FOR: dict[str, str] = read_toml(PACKAGE, "data/gear.toml")["weapon_for"]


class Offers(OfferRules):
    covers = ("head and shoulders", "arm")

    def declares(self, fight: Fight, slot: Slot) -> bool:
        return slot.key == DECLARE

    def step(self, fight: Fight, slot: Slot) -> str:
        if slot.key == DECLARE:
            return "Everyone says what they will do. An attack can go with Evade, Parry or a short move."
        if len(slot.fighters) > 1:
            return "These act at the same time, so whoever is overcome still acts before falling."
        return ""

    def offer(self, moment: Moment) -> Offer:
        sheet = moment.fighter.sheet
        turn = moment.fighter.part(RoundState)
        if turn.spent or turn.action == "dash":
            return Offer(hint="This turn's action is spent.")
        if is_held(moment.scene, sheet):
            return Offer(True, [ActionOffer("break free")], hint="Restrained: break free, or grapple back.")
        if not turn.action or moment.slot is None or moment.slot.key == DECLARE:
            return Offer(True, [*_upkeep(moment), *_defences(moment), *_moves(moment), *_OTHERS])
        if turn.busy:
            return Offer(True, hint="An attack now is a change of plan, and 2 harder.")
        may_dodge = _defences(moment) and not (turn.defended or turn.moved)
        return Offer(True, [ActionOffer("dodge", label="Dodge instead")] if may_dodge else [])

    def attack_options(self, scene: Scene, request: AttackRequest) -> AttackOptions:
        strike = read_strike(scene, request)
        weapon = strike.weapon
        if not weapon.ranged:
            reason = objection(scene, strike) or _too_far(scene, strike)
            return AttackOptions((), str(SCALE.of(0)), _choices(scene, strike), reason)
        lengths = [str(SCALE.of(areas)) for areas in range(min(weapon.range or USUAL_REACH, 2 * USUAL_REACH) + 1)]
        ranges = WEAPONS.range_choices(weapon) or [
            ("Same area", lengths[0]),
            *((length, length) for length in lengths[1:]),
        ]
        return AttackOptions(ranges, "", _choices(scene, strike), objection(scene, strike))

    def shots(self, scene: Scene, sheet: Sheet, weapon: str | None) -> tuple[int, int] | None:
        gun = wielded(scene, sheet, weapon)
        if not (gun.shots and scene.fighting(sheet)):
            return None
        left = max(0, gun.shots - scene.state(sheet, FightState).fired.get(gun.name, 0))
        return within_supply(sheet, gun, left), gun.shots

    def weapon_for(self, sheet: Sheet) -> str | None:
        skill = best(sheet, _WEAPON_FOR)
        return _WEAPON_FOR[skill] if special(sheet, skill) else None


_OTHERS = (ActionOffer("act", label="Use an ability"), ActionOffer("recover", label="Do nothing"))


def _upkeep(moment: Moment) -> list[ActionOffer]:
    offers = [ActionOffer("pick up")] if out_of_hand(moment.scene, moment.fighter.sheet) else []
    sheet = moment.fighter.sheet
    fired = list(moment.fighter.part(FightState).fired)
    dry = any(shortage(sheet, gun) for gun in WEAPONS.carried(sheet) if gun.name in fired[-1:])
    return [*offers, ActionOffer("reload")] if fired and not dry else offers


def _defences(moment: Moment) -> list[ActionOffer]:
    sheet = moment.fighter.sheet
    if "Control" not in sheet.stats or not can_defend(moment.scene, sheet):
        return []
    weapon = wielded(moment.scene, sheet)
    bare_handed = weapon.natural == "soft" and not special(sheet, best(sheet, ("Martial Arts", "Fisticuffs")))
    parries = not bare_handed and (not weapon.ranged or "Marksmanship" in weapon.skills)
    return [ActionOffer(name) for name in (("dodge", "evade", "parry") if parries else ("dodge", "evade"))]


def _moves(moment: Moment) -> list[ActionOffer]:
    fighter = moment.fighter
    if fighter.part(RoundState).moved:
        return []
    foes = [each for each in in_sight(moment.fight) if each.side != fighter.side]
    gaps = [areas for foe in foes if (areas := least_gap(moment.fight, fighter, foe))]
    offers = []
    if most := stride(moment.scene, fighter.sheet):
        if gaps:
            nearer = min(most, *gaps)
            offers.append(ActionOffer("close in", nearer, f"Close in {SCALE.of(nearer)}"))
        offers.append(ActionOffer("fall back", most, f"Fall back {SCALE.of(most)}"))
    if (dash := ability_in_armour(fighter.sheet, "Running").total) > 1:
        offers.append(ActionOffer("dash", dash, f"Dash {SCALE.of(dash)}"))
    return offers


def _too_far(scene: Scene, strike: Strike) -> str:
    """Why a blow cannot land on someone whose range is no longer known."""
    one, other = scene.fighter(strike.attacker), scene.fighter(strike.targets[0])
    gap = least_gap(scene.fight, one, other) if scene.fight and one and other and strike.range is None else None
    if gap and gap > stride(scene, strike.attacker):
        return f"{strike.targets[0].name} is still at least {SCALE.of(gap)} away. Move nearer first."
    return ""


def _choices(scene: Scene, strike: Strike) -> list[str]:
    """The ways of making this attack that are the attacker's to choose, or the gamemaster's to allow."""
    weapon = strike.weapon
    aimed = not (weapon.holds or strike.at_area)
    fellows = len(fellow_shooters(scene, strike.attacker, weapon))
    allowed = {
        "stun": weapon.stuns or strike.martial,
        "burst": weapon.automatic,
        "at area": weapon.blast and weapon.wounds,
        "thrown": as_thrown(weapon),
        f"group fire {fellows}": aimed and fellows,
        "disarm": aimed and not wielded(scene, strike.targets[0]).natural,
        "head and shoulders": aimed,
        "arm": not strike.at_area,
        "unaware": not strike.at_area,
    }
    return [name for name, applies in allowed.items() if applies]
