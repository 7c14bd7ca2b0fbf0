"""What the book has against an attack at this point of a round. A typed attack stands, and is told of it."""

from collections.abc import Iterator

from rules.games.timemaster import state
from rules.games.timemaster.character.abilities import word
from rules.games.timemaster.combat.ammunition import lack_of_ammunition, shots_left
from rules.games.timemaster.combat.attacks.to_hit import Attempt
from rules.games.timemaster.combat.counters import Unit, counter, craft_of, flies, outflown
from rules.games.timemaster.combat.weapons import ARMS_REACH, attacks_allowed, is_beyond_reach
from rules.games.timemaster.health.body import BLOWN, WINDED, is_broken
from rules.games.timemaster.state import FightState, RoundState
from rules.plugin.model.scene import Scene
from rules.text import plural

MAX_ASSAILANTS, MAX_ON_LARGE = 3, 6
BOW_RULE = "By the book firing a bow allows no movement in the same round."


def objections(scene: Scene, attempt: Attempt) -> list[str]:
    rules = (_to_the_attacker, _to_the_form, _to_the_weapon, _to_the_melee, _to_the_horse, _in_the_air)
    return [line for rule in rules for line in rule(scene, attempt)]


def note_attack(scene: Scene, attempt: Attempt) -> None:
    """Remember the attack for the rest of the round."""
    weapon = attempt.weapon
    turn = scene.state(attempt.attacker, RoundState)
    turn.allowed = _allowed(scene, attempt)
    turn.attacks += 1
    turn.form = "melee" if weapon.melee else "missile"
    turn.skill = attempt.skill if weapon.melee else ""
    turn.weapon = weapon.name
    turn.fired_in_defence |= state.sequence_of(scene).doing == "defence" and not state.sequence_of(scene).tactical
    turn.exerted = turn.exerted or weapon.melee or weapon.blow == "thrown"
    if attempt.uses("charging on horseback"):
        turn.pace = "gallop"
    if weapon.blow != "unarmed":
        scene.state(attempt.attacker, FightState).dropped = 0
    fighter = scene.fighting(attempt.attacker)
    assailants = scene.state(attempt.target, RoundState).assailants
    if fighter and weapon.melee and fighter.id not in assailants:
        assailants.append(fighter.id)


def _allowed(scene: Scene, attempt: Attempt) -> int:
    """A burst or an aimed shot is the round's only attack, and no later attack raises the number."""
    turn = scene.state(attempt.attacker, RoundState)
    single = attempt.uses("burst") or attempt.uses("aiming")
    allowed = 1 if single else attacks_allowed(attempt.attacker, attempt.weapon)
    return min(allowed, turn.allowed) if turn.attacks else allowed


def _to_the_attacker(scene: Scene, attempt: Attempt) -> Iterator[str]:
    attacker = attempt.attacker
    if attacker.part(Unit).routed:
        yield f"By the book {attacker.name} is routed, and cannot attack until rallied."
    if is_broken(attacker):
        yield f"By the book {attacker.name} has too little Willpower to fight."
    fighter = scene.fighting(attacker)
    holder = state.holder_of(scene.fight, fighter) if scene.fight and fighter else None
    if holder and scene.state(attacker, FightState).grip:
        yield f"By the book {attacker.name} is pinned, and may only declare Break hold."
    elif holder and (holder.sheet is not attempt.target or not attempt.weapon.melee):
        yield f"By the book {attacker.name} is held, and may only strike whoever holds them."


def _to_the_form(scene: Scene, attempt: Attempt) -> Iterator[str]:
    attacker = attempt.attacker
    turn = scene.state(attempt.attacker, RoundState)
    # A master of Martial Arts may mix blows and shurikens.
    mixed = turn.form != ("melee" if attempt.weapon.melee else "missile") and attempt.skill != "Martial Arts"
    if turn.stopped:
        yield f"By the book {attacker.name} is {turn.stopped}, and could not act this round."
    elif turn.pace == "sprint" or turn.fleeing:
        yield "By the book whoever sprints or flees does nothing else that round."
    elif mixed and turn.attacks:
        yield "By the book a round allows only one of talent, missile and melee."
    elif mixed and turn.form not in ("", "reload"):
        yield f"By the book {attacker.name} must keep to what was declared for this round."
    elif turn.fired_in_defence and state.sequence_of(scene).doing == "defence":
        yield "By the book defensive fire is one shot."
    elif turn.attacks >= (allowed := _allowed(scene, attempt)):
        yield attacker.secret(f"By the book {attacker.name} has only {plural(allowed, 'attack')} this round.", "")


def _to_the_weapon(scene: Scene, attempt: Attempt) -> Iterator[str]:
    attacker, weapon = attempt.attacker, attempt.weapon
    turn = scene.state(attacker, RoundState)
    if weapon.bow and turn.pace and not state.is_mounted(attacker):  # it is the horse that moves
        yield BOW_RULE
    if lack := lack_of_ammunition(attempt):
        yield f"By the book, {lack}"
    elif shots_left(scene, attacker, weapon) == 0:
        reload = "" if weapon.aerial else ": declare Reload"
        yield f"By the book the {weapon.name.lower()} is not loaded{reload}."
    if weapon.blow != "unarmed" and turn.arm_useless:
        yield f"By the book {attacker.name} cannot use the crippled arm this round."
    if weapon.blow != "unarmed" and 0 < scene.state(attacker, FightState).dropped == state.round_of(scene):
        yield f"{attacker.name} dropped the weapon this round, and has had no time to pick it up."


def _to_the_melee(scene: Scene, attempt: Attempt) -> Iterator[str]:
    if not attempt.weapon.melee:
        return
    target = attempt.target
    fighter = scene.fighting(attempt.attacker)
    lost = state.lost_initiative(scene, attempt.attacker)
    if is_beyond_reach(attempt.request.distance):
        yield f"By the book a melee attack reaches {ARMS_REACH} feet. Move closer, or pick a missile weapon."
    if lost and scene.state(target, RoundState).fleeing and not scene.state(target, RoundState).stopped:
        yield f"By the book {target.name} has the initiative, and is away before the blow."
    if lost and scene.fight and fighter and state.holder_of(scene.fight, fighter):
        yield "By the book it takes the initiative to fight out of a hold."
    assailants = scene.state(target, RoundState).assailants
    most = MAX_ON_LARGE if word(target, "Size") == "large" else MAX_ASSAILANTS
    crowded = fighter and len(assailants) >= most and fighter.id not in assailants[:most]
    if crowded and not counter(target):
        yield f"By the book only {most} can strike at {target.name} in a round."


def _to_the_horse(scene: Scene, attempt: Attempt) -> Iterator[str]:
    rider = attempt.attacker
    charging = attempt.uses("charging on horseback")
    riding = charging or state.is_mounted(rider) or attempt.uses("mounted")
    if riding and not (attempt.weapon.mounted or attempt.weapon.heavy or counter(rider)):
        yield f"By the book the {attempt.weapon.name.lower()} cannot be used from the saddle."
    if rider.condition(WINDED) and (charging or state.is_mounted(rider)):
        yield "By the book the horse is winded, and cannot be fought from."
    elif rider.condition(BLOWN) and charging:
        yield "By the book the horse is too tired to charge."


def _in_the_air(scene: Scene, attempt: Attempt) -> Iterator[str]:
    craft = craft_of(scene, attempt.attacker)
    weapon = attempt.weapon
    target = attempt.target
    if craft is None or not weapon.aerial:
        return
    if craft.carried("weapon") and not craft.item(weapon.name):
        yield f"By the book {craft.name} has no {weapon.name.lower()} to attack with."
    strafing = weapon.spread == "fire" and (attempt.uses("grounded") or not flies(target))
    if strafing and word(craft, "Bomber") == "level":
        yield "By the book a level bomber may not strafe."
    beaten = outflown(scene, craft, target)
    if "K" in beaten or ("C" in beaten and state.sequence_of(scene).doing == "defence"):
        yield f"By the book {target.name} has manoeuvred out of the line of fire."
