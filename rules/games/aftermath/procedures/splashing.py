"""A thrown flask of acid or burning oil."""

from typing import Annotated, Literal

from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.hit_location import locate
from rules.games.aftermath.health.harm import is_dead
from rules.games.aftermath.health.hazards.acid import Splash, splash_acid
from rules.games.aftermath.health.hazards.fire import scorch
from rules.games.aftermath.health.locations import around, place
from rules.games.aftermath.procedures.common import with_status
from rules.games.aftermath.state import Countdown
from rules.games.aftermath.tables import TABLES
from rules.plugin.contract.procedures import Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import plural


@procedure("splash", "Burst a flask on someone, or on the ground", gm=True)
def splash(
    scene: Scene,
    liquid: Annotated[Literal["acid", "fire"], Option("What it holds")],
    strength: Annotated[int, Option("Its group", low=1, high=20)],
    target: Annotated[Sheet | None, Option("Who is hit, if anyone")] = None,
) -> Report:
    rolls = Rolls(scene, Report(f"A splash of {liquid}, strength {strength}"))
    if target is None:
        return _on_the_ground(rolls, strength)
    # Ruling: the gamemaster's choice of further locations falls on the nearest.
    wetted = around(target, locate(rolls, target), scene.dice.die(3))
    rolls.report.show("Value", plural(len(wetted), "location"))
    for location in wetted:
        if is_dead(target):
            break
        rolls.say(f"On {place(target, location)}:")
        if liquid == "fire":
            scorch(rolls, target, strength, location)
        elif acid := splash_acid(rolls, target, Splash(strength=strength, location=location)):
            target.conditions.append(acid)
    return with_status(rolls, target)


def _on_the_ground(rolls: Rolls, strength: int) -> Report:
    drawn = TABLES.roll("splash", rolls.scene.dice)
    rolls.say(f"{drawn.text}.")
    if strength > 1:
        rolls.say(f"Next turn it spreads a hex all round, at strength {strength - 1}.")
        if rolls.scene.fight:
            rolls.scene.fight.part(Countdown).spills.append(strength - 1)
    return rolls.report.show("Value", plural(drawn.number, "hex", "hexes"))
