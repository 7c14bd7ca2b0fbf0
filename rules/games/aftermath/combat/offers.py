"""What the book lets a combatant do at each stop of the countdown."""

from rules.data import read_toml
from rules.errors import Refusal
from rules.games.aftermath import PACKAGE
from rules.games.aftermath.character.abilities import helpless
from rules.games.aftermath.character.gear import WEAPONS
from rules.games.aftermath.character.lists import ACTIONS, MODIFIERS
from rules.games.aftermath.combat.countdown import actions_left, begins_on, kind_of, pace
from rules.games.aftermath.combat.movement import CLOSE_IN, is_engaged, metres_a_phase, metres_to_foes, momentum
from rules.games.aftermath.combat.situation import bar_to_attacking, is_spent, objections, shots_left
from rules.games.aftermath.combat.weapons import SCALE, Weapon, chosen, in_hand, next_weapon, trained_in
from rules.games.aftermath.health.locations import hindrance_to_moving
from rules.games.aftermath.state import FightState, Stance
from rules.maps.grids import HEXES
from rules.plugin.combat.ammunition import shortage, within_supply
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.offers import ActionOffer, AttackOptions, Moment, Offer, OfferRules
from rules.plugin.model.fight import Fight, Slot
from rules.plugin.model.figures import length_between
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.text import plural

_STEPS: dict[str, str] = read_toml(PACKAGE, "data/actions.toml")["steps"]


class Offers(OfferRules):
    covers = ("cover", "translucent barrier", "opaque barrier")
    closes_unasked = True

    def step(self, fight: Fight, slot: Slot) -> str:
        return _STEPS[kind_of(slot)]

    def offer(self, moment: Moment) -> Offer:
        scene, sheet, state = moment.scene, moment.fighter.sheet, moment.fighter.part(FightState)
        try:
            weapon = chosen(sheet, moment.weapon)
        except Refusal as reason:
            return Offer(hint=sheet.secret(reason, ""))
        kind = kind_of(moment.slot) if moment.slot else "act"
        barred = bar_to_attacking(scene, sheet, weapon)
        may_attack = not (helpless(sheet) or barred or is_spent(scene, sheet, weapon))
        if kind == "end":
            return Offer(may_attack and bool(state.doing), hint=barred)
        if state.doing:
            return Offer(hint=f"{sheet.name} is busy: {state.doing}.")
        if pace(moment.fighter).mna:
            may_attack = may_attack and kind != "move"
        elif moment.slot:  # An action takes two turns.
            may_attack = may_attack and bool(moment.fighter.declared) and moment.fight.round % 2 == 0
        if state.attacks or (state.moving and moment.slot):
            again = may_attack and not objections(scene, sheet, weapon)
            again = again and (weapon.numbers.missile or _nearest(moment) <= weapon.reach)
            return Offer(again, hint="" if again else f"{sheet.name}'s action is spent.")
        return Offer(may_attack, _actions(moment, kind), hint=barred or _hint(moment, kind, weapon))

    def attack_options(self, scene: Scene, request: AttackRequest) -> AttackOptions:
        """Book 1 has no range tables, so a range is asked for only where a house rule gives one."""
        weapon = chosen(request.attacker, request.weapon)
        reasons = [f"By the book, {reason}." for reason in objections(scene, request.attacker, weapon)]
        objection = bar_to_attacking(scene, request.attacker, weapon) or next(iter(reasons), "")
        hand_to_hand = not weapon.numbers.missile
        if hand_to_hand and request.distance and (request.distance.length or 0) > weapon.reach:
            objection = f"{request.target.name} is out of reach: close in first."
        suggested = [row.name for row in MODIFIERS if ("melee" if hand_to_hand else "missile") in row.suggested]
        contact = "2 m" if weapon.reach == 2 and request.distance else "adjacent"
        return AttackOptions(WEAPONS.range_choices(weapon.row), contact if hand_to_hand else "", suggested, objection)

    def shots(self, scene: Scene, sheet: Sheet, weapon: str | None) -> tuple[int, int] | None:
        try:
            gun = chosen(sheet, weapon)
        except Refusal:  # The shot has broken it.
            return None
        left = shots_left(scene, sheet, gun)
        return None if left is None else (within_supply(sheet, gun.row, left), gun.numbers.shots)

    def weapon_for(self, sheet: Sheet) -> str | None:
        return next((weapon.name for weapon in trained_in(sheet) if weapon.numbers.form != "unarmed"), None)


def _starts_left(moment: Moment) -> int:
    return actions_left(moment.fight, moment.fighter, begins_on(moment.fight, moment.fighter))


def _nearest(moment: Moment) -> int:
    """The metres to the nearest foe whose range is known, or 0."""
    return min((metres for _, metres in metres_to_foes(moment.fight, moment.fighter)), default=0)


def _is_far_off(moment: Moment) -> bool:
    """Whether the rest of the turn's running would not reach a foe, so that one tap may as well spend it."""
    step = metres_a_phase(moment.fighter.sheet, ACTIONS.find(CLOSE_IN))
    return _nearest(moment) > step * begins_on(moment.fight, moment.fighter)


def _may_reach(moment: Moment, weapon: Weapon) -> bool:
    """A blow can be begun only on a foe who is within reach, or one combat move beyond it."""
    foes = [foe for foe in moment.fight.foes_of(moment.fighter) if not helpless(foe.sheet)]
    grid = moment.scene.ground.grid if moment.scene.ground else HEXES
    gaps = (length_between(moment.fight, moment.fighter, foe, scale=SCALE, grid=grid) for foe in foes)
    return weapon.numbers.missile or min((gap or 0 for gap in gaps), default=0) <= weapon.reach + 1


def _hint(moment: Moment, kind: str, weapon: Weapon) -> str:
    sheet = moment.fighter.sheet
    if moment.slot and momentum(moment.scene, sheet):
        return "Still in motion: move on, or pull up."
    if kind != "act" or moment.fighter.declared:
        return ""
    if not weapon.numbers.missile and sheet.part(Stance).posture != "standing":
        return f"{sheet.name} is {sheet.part(Stance).posture}, and will seldom hit before standing up."
    if weapon.numbers.missile and is_engaged(moment.scene, sheet):
        return "A foe is within reach, so firing takes a Deftness save first."
    return sheet.secret(f"{plural(_starts_left(moment), 'action')} left this round.", "")


def _actions(moment: Moment, kind: str) -> list[ActionOffer]:
    """By post, Defend and a move last for the whole turn."""
    sheet, own = moment.fighter.sheet, pace(moment.fighter)
    stance, weapon, following = sheet.part(Stance), in_hand(sheet), next_weapon(sheet)
    count = 1 if moment.slot else _starts_left(moment)
    down, lame = stance.posture != "standing", bool(hindrance_to_moving(sheet))
    upright = not (down or lame or stance.held_by)
    has_time = not own.mna or own.resolves(begins_on(moment.fight, moment.fighter)) > 0
    in_motion = momentum(moment.scene, sheet)
    acts = has_time and kind != "ambush" and not in_motion
    timed = acts and moment.slot and _may_reach(moment, weapon) and not objections(moment.scene, sheet, weapon)
    fouled = moment.fighter.part(FightState).jammed or sheet.running("Cook-off")
    shots = shots_left(moment.scene, sheet, weapon)
    loads = weapon.numbers.missile and shots != weapon.numbers.shots and not shortage(sheet, weapon.row)
    allowed = {
        ActionOffer("Pull up"): in_motion,
        ActionOffer("Clear Weapon"): acts and fouled,
        ActionOffer("Reload Weapon", label="Reload"): acts and loads and shots == 0,
        ActionOffer("Break Free"): acts and stance.held_by,
        ActionOffer("Alter Position", label="Stand up"): acts and down and not lame,
        ActionOffer(CLOSE_IN, _starts_left(moment) if _is_far_off(moment) else count): upright and _nearest(moment) > 1,
        ActionOffer("Defend", count): acts,
        ActionOffer("Run", count): upright,
        ActionOffer("Crawl", count): (down or lame) and not stance.held_by,
        ActionOffer("Exchange Weapons", label=f"Take up {following.name}" if following else ""): acts and following,
        ActionOffer("Dodge", count): upright,
        ActionOffer("Reload Weapon"): acts and loads and shots != 0,
        ActionOffer("Walk", count): upright,
        ActionOffer("Dodge-run", count): upright,
        ActionOffer("Alter Position", label="Lie down"): acts and not down and not stance.gait,
        ActionOffer("Fire Weapon" if weapon.numbers.missile else "Attack", label="Begin a timed attack"): (
            timed and not bar_to_attacking(moment.scene, sheet, weapon)
        ),
        ActionOffer("Survey and Command"): acts and not is_engaged(moment.scene, sheet),
        ActionOffer("Jump"): acts and upright,
        ActionOffer("Perform a Function"): acts,
    }
    return [offer for offer, holds in allowed.items() if holds and not helpless(sheet)]
