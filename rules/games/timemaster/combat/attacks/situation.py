"""The modifiers of a personal attack that the sheets and the fight settle, so that nobody has to type them."""

from collections.abc import Iterator

from rules.games.timemaster.character.skills import level
from rules.games.timemaster.checks.modifiers import applied
from rules.games.timemaster.combat.weapons import Weapon, choose, is_beyond_reach
from rules.games.timemaster.health import body
from rules.games.timemaster.state import FightState, RoundState, is_mounted, lost_initiative, rounds_since_floored
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, with_implied

RUN_UP = 25
"""The feet that a charge with a long weapon takes."""
_MOVING = {"walk": "walking", "run": "running", "sprint": "sprinting"}
_SHOTS = ("first shot", "second shot", "third shot", "fourth shot")
_IN_THE_SADDLE = {"mounted", "charging on horseback", "against polearm"}


def implied_modifiers(scene: Scene, request: AttackRequest, weapon: Weapon) -> list[Modifier]:
    typed = {each.name for each in request.modifiers if each.row}
    on_foot = _in_melee if weapon.melee else _in_missile_fire
    names = [*on_foot(scene, request, weapon), *_from_the_saddle(scene, request, weapon, typed)]
    if rounds_since_floored(scene, request.attacker) == 1:
        names.append("getting up")
    return list(with_implied(request.modifiers, map(applied, names))[len(request.modifiers) :])


def _is_charged(scene: Scene, sheet: Sheet) -> bool:
    """A declared melee counts whoever has the initiative. A hidden one does not, since its label would show."""
    seen = [each.part(RoundState) for each in scene.fight.fighters if not each.hidden] if scene.fight else []
    return any(turn.form == "melee" and turn.foe == sheet.name for turn in seen)


def _in_missile_fire(scene: Scene, request: AttackRequest, weapon: Weapon) -> Iterator[str]:
    turn = scene.state(request.attacker, RoundState)
    if turn.form == "missile" and turn.attacks:
        yield _SHOTS[min(turn.attacks, len(_SHOTS) - 1)]  # the table stops at a fourth
        if turn.weapon not in ("", weapon.name):
            yield "two weapons"
    if turn.pace in _MOVING:
        yield _MOVING[turn.pace]
    if turn.assailants or _is_charged(scene, request.attacker):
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
    theirs = scene.state(request.target, RoundState)
    in_contact = request.distance is not None and not is_beyond_reach(request.distance) and not pace
    runs_off = in_contact and theirs.pace in ("run", "sprint") and theirs.form != "melee"
    fleeing = theirs.fleeing or runs_off or body.is_broken(request.target)
    if fleeing and lost_initiative(scene, request.target):
        yield from ("defender fleeing", "from behind")
    if weapon.long and _has_run_up(scene.state(request.attacker, RoundState)):
        yield "charging with long weapon"
    elif pace in _MOVING and not theirs.pace:
        yield "moved to close"


def _has_run_up(turn: RoundState) -> bool:
    """Where nothing shows how far they went, a run is taken to be far enough."""
    return turn.pace == "run" if turn.gone is None else turn.gone >= RUN_UP


def _from_the_saddle(scene: Scene, request: AttackRequest, weapon: Weapon, typed: set[str]) -> Iterator[str]:
    rider = request.attacker
    if not is_mounted(rider) and not typed & _IN_THE_SADDLE:
        return
    galloping = scene.state(rider, RoundState).pace == "gallop"
    if galloping or typed & {"charging with long weapon", "charging on horseback"}:
        yield "charging on horseback"
        if choose(request.target).skill == "Polearm" and "from behind" not in typed:
            yield "against polearm"
    lancer = weapon.skill == "Lance" and level(rider, "Lance")
    if not lancer and not level(rider, "Mounted Melee" if weapon.melee else "Mounted Missile"):
        yield "unskilled riding"
