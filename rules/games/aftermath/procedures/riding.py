"""A rider and a horse."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import floor
from typing import Annotated, Literal

from rules.errors import Refusal
from rules.games.aftermath.character.abilities import helpless, mass
from rules.games.aftermath.character.encumbrance import carried
from rules.games.aftermath.character.lists import STOCK
from rules.games.aftermath.character.sheet import SHEET
from rules.games.aftermath.checks.arithmetic import Handful, effect_die, group, nearest
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.defence import GAITS, armour_value
from rules.games.aftermath.combat.hit_location import locate
from rules.games.aftermath.combat.weapons import in_hand
from rules.games.aftermath.health.falls import bash, keep_seat, unseat
from rules.games.aftermath.health.harm import strike
from rules.games.aftermath.health.impairments import effective
from rules.games.aftermath.procedures.common import Quantity, begin, ways, with_status
from rules.games.aftermath.state import Gait, Stance
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code

Saddle = Literal["usual", "high", "none"]
_ORDER = tuple(GAITS)
_USUAL_ANCHOR = 4
"""Ruling: the Strength Group of something that snags a rider, where the gamemaster gives none."""
_MASS_SHARE = {"walk": Fraction(1, 4), "trot": Fraction(1, 2), "canter": Fraction(1), "gallop": Fraction(3, 2)}


@dataclass(frozen=True)
class Ride:
    rolls: Rolls
    rider: Sheet
    horse: Sheet
    gait: Gait
    saddle: Saddle
    amount: int
    width: int
    other: Sheet | None

    @property
    def target(self) -> Sheet:
        """Where none is named, the only foe who stands."""
        fight = self.rolls.scene.fight
        fighter = self.rolls.scene.fighter(self.rider)
        foes = [each.sheet for each in fight.foes_of(fighter) if not helpless(each.sheet)] if fight and fighter else []
        if self.other is None and len(foes) != 1:
            raise Refusal(f"That needs someone on foot. Name them with {code('target:')}.")
        return self.other or foes[0]

    def slow(self, steps: int) -> Gait:
        gait = self.rider.part(Stance).gait = _ORDER[max(0, _ORDER.index(self.gait) - steps)]
        self.rolls.say(f"The horse is at a {gait}.")
        return gait

    def throw_rider(self) -> None:
        unseat(self.rolls, self.rider, GAITS[self.gait])


def _control(ride: Ride) -> None:
    ride.rolls.result(throw := ride.rolls.skill(ride.rider, "Beast Riding"))
    if throw.roll == 20:
        ride.throw_rider()
    elif not throw:
        ride.rolls.say("The horse has its head until an action wins it back.")


def _rein_in(ride: Ride) -> None:
    rein = ride.rolls.skill(ride.rider, "Beast Riding")
    if rein.roll == 20:
        ride.throw_rider()
    elif rein:
        _brake(ride, sharply=rein.roll == 1)
    else:
        ride.slow(1)


def _brake(ride: Ride, *, sharply: bool = False) -> Gait | None:
    throw = ride.rolls.save(ride.horse, "SPD", "to slow")
    if throw.roll == 20:
        ride.rolls.say("The horse falls.")
        ride.throw_rider()
        return None
    return ride.slow(1 + bool(throw) + (sharply or throw.roll == 1))


def _bad_ground(ride: Ride) -> None:
    slips = ride.gait != "walk" and ride.rolls.chance("Slip", GAITS[ride.gait], 10)
    falls = slips and not ride.rolls.save(ride.horse, "SPD", "to stay up")
    ride.rolls.result(not falls)
    if falls:
        ride.throw_rider()


def _jump(ride: Ride) -> None:
    if ride.gait == "walk":
        ride.rolls.say("By the book, a horse cannot jump from a walk.")
    rolls = ride.rolls
    needed = 3 * ride.amount + ride.width
    rolls.say(f"The jump needs {needed} m.")
    throw = rolls.skill(ride.rider, "Beast Riding")
    cleared = False
    if throw:
        strength = effective(ride.horse, "STR") - mass(ride.rider) - floor(carried(ride.horse))
        cleared = rolls.total("Metres jumped", effect_die(group(strength)), secret=ride.horse.npc) >= needed
    rolls.result(cleared)
    if cleared:
        return
    # Ruling: a jump that falls short is a crash, as is a refusal that cannot slow to a walk.
    gait = ride.gait if throw or throw.roll == 20 else _brake(ride)
    if gait == "walk":
        keep_seat(rolls, ride.rider)
    elif gait:
        strike(rolls, ride.horse, rolls.total("The horse crashes, for B damage", Handful(GAITS[ride.gait], 10)), "B")
        ride.throw_rider()


def _ride_down(ride: Ride) -> None:
    rolls, target = ride.rolls, ride.target
    weight = floor(mass(ride.horse) * _MASS_SHARE[ride.gait])
    difference = weight - mass(target)
    secret = target.npc or ride.horse.npc
    if difference < 0:
        stopped = rolls.chance("The horse is bashed", -difference, 20, secret=secret)
        ride.slow(max(1, rolls.total("Metres of stopping", Handful(2, 3)) // 2) if stopped else 1)
        return
    rolls.result(bashed := bash(rolls, target, difference, secret=secret))
    if bashed and rolls.chance("Trampled", difference, 20, secret=secret):
        for _ in range(2):
            hoof = in_hand(ride.horse).numbers
            armour = armour_value(rolls.scene, target, locate(rolls, target))
            points = max(0, nearest(rolls.effect("Hoof", group(weight)) * hoof.wdm) - armour)
            rolls.say(f"{target.name} takes {points} damage.")
            strike(rolls, target, points, hoof.type)
    ride.slow(1)
    with_status(rolls, target, whose=True)


def _anchored(holder: Literal["fixed", "person", "braced"], ride: Ride) -> None:
    rolls = ride.rolls
    pace = _ORDER.index(ride.gait)
    seat = -1 - pace if ride.saddle == "none" else max(0, pace - 1) + (ride.saddle == "high")
    if holder == "fixed" and not ride.amount:
        rolls.say(f"The anchor is taken to be of Strength Group {_USUAL_ANCHOR}. {code('amount:')} gives another.")
    ours = rolls.own_effect(ride.rider, "STR", seat)
    if holder == "fixed":
        theirs = rolls.effect("The anchor", ride.amount or _USUAL_ANCHOR)
    else:
        theirs = rolls.own_effect(ride.target, "STR", holder == "braced")
    rolls.result(ours >= theirs)  # Ruling: a tie leaves the rider seated.
    if theirs > ours:
        ride.throw_rider()


_RIDES: dict[str, Callable[[Ride], None]] = {
    "keep control": _control,
    "rein in": _rein_in,
    "cross bad ground": _bad_ground,
    "jump (height in metres)": _jump,
    "ride down the target": _ride_down,
    "snagged on something (its Strength Group)": partial(_anchored, "fixed"),
    "roped by the target": partial(_anchored, "person"),
    "roped by a braced target": partial(_anchored, "braced"),
}
RIDES = ways(_RIDES)


@procedure("ride", "Control a horse, jump, trample or keep your seat")
def ride(
    scene: Scene,
    how: Annotated[str, Option("What happens", suggest=RIDES)],
    character: Actor,
    gait: Annotated[Gait | None, Option("A new gait")] = None,
    amount: Quantity = 0,
    width: Annotated[int, Option("Metres across a jump", high=50)] = 0,
    target: Annotated[Sheet | None, Option("Who is on foot")] = None,
    saddle: Annotated[Saddle, Option("Its kind")] = "usual",
    mount: Annotated[Sheet | None, Option("If not an average horse")] = None,
    modifier: Modifiers = (),
) -> Report:
    way = RIDES.find(how)
    stance = character.part(Stance)
    stance.gait = gait or stance.gait or "walk"
    if way.run is _jump and stance.gait == "walk" and not gait:
        stance.gait = "trot"  # The slowest that a horse jumps from.
    stance.posture = "standing"
    rolls = begin(scene, character, f"{way.title}, at a {stance.gait}", modifier)
    if mount is None:
        mount = SHEET.build(STOCK.find("Horse"), character.game, scene.dice)
        mount.npc = False
    way.run(Ride(rolls, character, mount, stance.gait, saddle, amount, width, target))
    return with_status(rolls, character)
