"""The modifiers of a personal attack that the sheets and the fight settle, so that nobody has to type them."""

from collections.abc import Iterator

from rules.errors import Refusal
from rules.games.timemaster.character.skills import level
from rules.games.timemaster.checks.modifiers import applied
from rules.games.timemaster.combat.weapons import Weapon, choose
from rules.games.timemaster.health import body
from rules.games.timemaster.state import FightState, RoundState, Stance, lost_initiative, rounds_since_floored
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, with_implied

_MOVING = {"walk": "walking", "run": "running", "sprint": "sprinting"}
_SHOTS = ("first shot", "second shot", "third shot", "fourth shot")
_IN_THE_SADDLE = {"mounted", "charging on horseback", "against polearm"}


def implied_modifiers(scene: Scene, request: AttackRequest, weapon: Weapon) -> list[Modifier]:
    typed = {each.name for each in request.modifiers if each.row}
    on_foot = _in_melee if weapon.melee else _in_missile_fire
    names = [*on_foot(scene, request, weapon), *_from_the_saddle(scene, request, weapon, typed)]
    if (since := rounds_since_floored(scene, request.attacker)) in (0, 1):
        names.append("getting up" if since else "on ground")
    return list(with_implied(request.modifiers, map(applied, names))[len(request.modifiers) :])


def is_fleeing(scene: Scene, sheet: Sheet) -> bool:
    return scene.state(sheet, RoundState).fleeing or body.is_broken(sheet)


def _in_missile_fire(scene: Scene, request: AttackRequest, weapon: Weapon) -> Iterator[str]:
    turn = scene.state(request.attacker, RoundState)
    if turn.form == "missile" and turn.attacks:
        yield _SHOTS[min(turn.attacks, len(_SHOTS) - 1)]  # the table stops at a fourth
        if turn.weapon not in ("", weapon.name):
            yield "two weapons"
    if turn.pace in _MOVING:
        yield _MOVING[turn.pace]
    if turn.assailants:
        yield "charged"
    if scene.state(request.attacker, FightState).dropped:
        yield "drawing"
    # A shotgun takes the modifiers of whoever is easiest to hit.
    marks = request.targets if weapon.spread == "shot" else (request.target,)
    yield from max((_as_target(scene, mark) for mark in marks), key=lambda names: sum(applied(n).value for n in names))


def _as_target(scene: Scene, target: Sheet) -> list[str]:
    if rounds_since_floored(scene, target) == 0:
        return ["target prone"]
    pace = scene.state(target, RoundState).pace
    return [f"target {_MOVING[pace]}"] if pace in _MOVING else []


def _in_melee(scene: Scene, request: AttackRequest, weapon: Weapon) -> Iterator[str]:
    pace = scene.state(request.attacker, RoundState).pace
    if is_fleeing(scene, request.target) and lost_initiative(scene, request.target):
        yield from ("defender fleeing", "from behind")
    if pace == "run" and weapon.long:
        yield "charging with long weapon"
    elif pace in _MOVING and not scene.state(request.target, RoundState).pace:
        yield "moved to close"


def _from_the_saddle(scene: Scene, request: AttackRequest, weapon: Weapon, typed: set[str]) -> Iterator[str]:
    rider = request.attacker
    if rider.part(Stance).seat != "mounted" and not typed & _IN_THE_SADDLE:
        return
    if not weapon.mounted:
        raise Refusal(f"{weapon.name} cannot be used from the saddle. Dismount, or pick another weapon.")
    galloping = scene.state(rider, RoundState).pace == "gallop"
    if galloping or typed & {"charging with long weapon", "charging on horseback"}:
        yield "charging on horseback"
        if choose(request.target).skill == "Polearm" and "from behind" not in typed:
            yield "against polearm"
    lancer = weapon.skill == "Lance" and level(rider, "Lance")
    if not lancer and not level(rider, "Mounted Melee" if weapon.melee else "Mounted Missile"):
        yield "unskilled riding"
