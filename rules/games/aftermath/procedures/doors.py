"""Barriers, doors and locks."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Annotated

from rules.errors import Refusal
from rules.games.aftermath.character.lists import LOCKS, MATERIALS
from rules.games.aftermath.checks.arithmetic import Handful, effect_die, nearest, save_number
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health.harm import hurt
from rules.games.aftermath.health.impairments import effective, effective_group, groups_lost
from rules.games.aftermath.procedures.common import begin, ways, with_status
from rules.games.aftermath.state import Obstacle
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code, list_items, plural, quote, veil

_LAYER = re.compile(r"(.*?)\s*([0-9]{1,3}/[1-9][0-9]?|[0-9]{0,3}\.?[0-9]{1,3})?")
_LONGEST_BURN = 100


def barrier_effect(text: str, report: Report) -> int:
    """Of layers such as `solid wood 0.5, light metal 0.1`. A bare number is an effect as it stands."""
    effect = Fraction()
    for layer in list_items(text)[:10]:
        match = _LAYER.fullmatch(layer)
        if not match or re.search("[0-9]", match[1]):
            raise Refusal(f"{quote(layer)} is not a layer. Give a material and its inches, such as solid wood 0.5.")
        material = MATERIALS.find(match[1]) if match[1] else None
        effect += Fraction(match[2] or 1) * (material.factor if material else 1)
        if material:
            proof = ", which stops all but heavy weapons" if material.proof else ""
            report.say(f"{material.name}: {match[2] or 1} in × {material.factor}{proof}")
    return nearest(effect)


@procedure("barrier", "Rate a wall or door, for the party to force", gm=True, dice=False, private=True)
def barrier(
    scene: Scene,
    material: Annotated[str, Option("Layers and inches: solid wood 0.5", suggest=MATERIALS)],
    lock: Annotated[str, Option("Its kind", suggest=LOCKS)] = "",
    complexity: Annotated[int | None, Option("Of the lock", high=20)] = None,
    bar: Annotated[str, Option("Its material and inches", suggest=MATERIALS)] = "",
) -> Report:
    report = Report("Barrier")
    door = Obstacle(material=barrier_effect(material, report), bar=barrier_effect(bar, report))
    if lock:
        kind = LOCKS.find(lock)
        door.lock, door.skill, door.digits = kind.strength, kind.skill, kind.digits
        door.complexity = kind.complexity if complexity is None else complexity
        report.say(f"{kind.name}: strength {kind.strength}, complexity {door.complexity}")
    if scene.world:
        scene.world.parts[Obstacle.key] = door
    report.say(f"An attack through it takes {code(f'barrier {door.material}')} as a modifier.")
    return report.show("Value", door.material + door.bar + door.lock)


def _clear(rolls: Rolls, words: str) -> None:
    rolls.scene.need_world().parts[Obstacle.key] = Obstacle()
    rolls.report.show("Status", words)


def _batter(at_fastening: bool, rolls: Rolls, sheet: Sheet, door: Obstacle, tool: Fraction) -> None:
    rolls.result(throw := rolls.save(sheet, "STR", "to break it"))
    if throw:
        force = nearest(rolls.own_effect(sheet, "STR", throw.roll == 1) * tool)
        if at_fastening and throw.roll <= save_number(effective(sheet, "STR"), critical=True):
            door.forced += force
        else:
            door.battered += force
    bruises = 1 + (rolls.total("Bruises", Handful(1, 6)) if throw.roll == 20 else 0)
    rolls.say(f"{sheet.name} takes {bruises} subdual damage.")
    hurt(rolls, sheet, bruises, "S")
    # Ruling: the total must exceed the barrier effect, though the example's door gives on equalling it.
    left = door.material + door.bar + door.lock - door.battered - door.forced
    if left < 0 or door.forced > door.bar + door.lock > 0:
        _clear(rolls, "open")
    else:
        rolls.report.show("Status", f"holding{veil(f' · {left} left', '')}")


def _pick(rolls: Rolls, sheet: Sheet, door: Obstacle, tool: Fraction) -> None:
    if not (door.lock and door.skill):
        raise Refusal("There is no lock here to work on. Batter it instead.")
    quiet = rolls.quietly()
    rolls.result(throw := quiet.skill(sheet, door.skill, bonus=-door.complexity))
    rolls.say(veil(quiet.report.lines[0], f"{sheet.name}, {door.skill}: {throw.roll}"))
    if throw and door.skill == "Safecracking":
        door.digits -= 1
        rolls.say("A digit is found.")
    elif throw:
        die = effect_die(effective_group(sheet, "DFT") - groups_lost(sheet, "hands"))
        door.picked += nearest(rolls.total("DFT effect", die, secret=sheet.npc) * tool)
    left = door.digits if door.skill == "Safecracking" else door.lock - door.picked
    if left > 0:
        rolls.report.show("Status", f"locked{veil(f' · {left} left', '')}")
    elif door.bar:
        door.lock = 0
        rolls.report.show("Status", "unlocked, but something still holds it")
    else:
        _clear(rolls, "open")


def _dig(rolls: Rolls, sheet: Sheet, door: Obstacle, tool: Fraction) -> None:
    door.battered += nearest(rolls.own_effect(sheet, "STR") * tool)
    rolls.say("That is five or ten minutes' work.")
    if door.battered >= door.material:
        _clear(rolls, "open: a hole a metre square")
    else:
        rolls.report.show("Status", f"holding{veil(f' · {door.material - door.battered} left', '')}")


def _burn(rating: int, rolls: Rolls, sheet: Sheet, door: Obstacle, tool: Fraction) -> None:
    for turn in range(_LONGEST_BURN):
        door.battered += rolls.throw(effect_die(rating + turn)).total
        if door.battered > door.material:
            rolls.say(
                f"It burns through in {plural(10 * (turn + 1), 'minute')}, and is out {10 * (rating + turn)} later."
            )
            _clear(rolls, "open")
            return
    rolls.report.show("Status", f"holding after {10 * _LONGEST_BURN:,} minutes")


_ASSAULTS: dict[str, Callable[[Rolls, Sheet, Obstacle, Fraction], None]] = {
    "batter": partial(_batter, False),
    "batter the fastening": partial(_batter, True),
    "pick the lock": _pick,
    "dig": _dig,
    "burn": partial(_burn, 3),
    "burn with a low flame": partial(_burn, 2),
    "burn with a hot flame": partial(_burn, 4),
}
ASSAULTS = ways(_ASSAULTS)
_BRUISING = (_ASSAULTS["batter"], _ASSAULTS["batter the fastening"])


@procedure("force", "Batter, pick, dig or burn through the barrier")
def force(
    scene: Scene,
    how: Annotated[str, Option("What you try", suggest=ASSAULTS)],
    character: Actor,
    tool: Annotated[float, Option("Its multiplier", high=20)] = 1,
    modifier: Modifiers = (),
) -> Report:
    way = ASSAULTS.find(how)
    door = scene.need_world().part(Obstacle)
    if door == Obstacle():
        raise Refusal(f"Nothing is in the way. The gamemaster sets a door up with {code('/aftermath barrier')}.")
    rolls = begin(scene, character, way.title + (f", with a tool ×{tool:g}" if tool != 1 else ""), modifier)
    way.run(rolls, character, door, Fraction(str(tool)))
    return with_status(rolls, character, whose=True) if way.run in _BRUISING else rolls.report
