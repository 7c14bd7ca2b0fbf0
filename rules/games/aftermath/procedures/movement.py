"""Getting about in Detailed Action Time: footing, stopping, jumping, climbing, swimming and lifting."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import ceil
from typing import Annotated

from rules.errors import Refusal
from rules.games.aftermath.character.abilities import bap, bma, cda, mass, pca
from rules.games.aftermath.character.encumbrance import capacity
from rules.games.aftermath.checks.arithmetic import decimal, nearest, save_number
from rules.games.aftermath.checks.chances import chance_with, score_or_nothing
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.movement import run_up_needed
from rules.games.aftermath.health.falls import fall, tumble
from rules.games.aftermath.health.harm import hurt
from rules.games.aftermath.health.hazards.water import go_under
from rules.games.aftermath.health.impairments import effective, stage, suffering
from rules.games.aftermath.health.locations import hindrance_to_moving
from rules.games.aftermath.procedures.common import begin, ways, with_status
from rules.games.aftermath.state import FightState, Stance
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code, plural

Move = Callable[[Rolls, Sheet, int], None]
_MOST_PHASES = 40


def slip(step: int, rolls: Rolls, sheet: Sheet, phases: int) -> None:
    if sheet.part(Stance).posture != "standing":
        raise Refusal(f"{sheet.name} is not standing. Get up with {code('/stance stance:standing')}.")
    turn = rolls.scene.state(sheet, FightState)
    dizzy = suffering(sheet, "dizziness")
    if dizzy and stage(dizzy.advance, sheet.number("HLH")):
        step *= 2
    left = min(phases or 1, _MOST_PHASES)
    while left > 0:
        turn.slip, left = turn.slip + step, left - 1
        if not rolls.chance("Slip", turn.slip, 20):
            continue
        turn.slip = 0
        left = left - 1
        if not rolls.footing(sheet, "SPD"):
            tumble(rolls, sheet)
            break
        rolls.say("The next phase is a stagger of one metre.")
    rolls.result(sheet.part(Stance).posture == "standing")


def _halt(rolls: Rolls, sheet: Sheet, category: int) -> None:
    if category > 3:
        raise Refusal("The category is 1 after a run or a dodge, 2 after a dodge-run, and 3 after a charge.")
    category = (category or 1) - bool(rolls.footing(sheet, "SPD", "to pull up"))
    phases = pca(sheet) + 2 if category == 3 else category
    rolls.say(sheet.secret(f"Carries on for {plural(phases, 'phase')}.", "Carries on.") if phases else "Stops at once.")


def _back_away(rolls: Rolls, sheet: Sheet, metres: int) -> None:
    """Ruling: the count towards the CDA starts afresh after each save."""
    saves = min(metres, _MOST_PHASES) // (cda(sheet) + 1)
    steady = all(rolls.footing(sheet, "DFT") for _ in range(saves))
    rolls.result(steady)
    if not steady:
        tumble(rolls, sheet)


def _charge(rolls: Rolls, sheet: Sheet, phases: int) -> None:
    needed = run_up_needed(sheet)
    weight = mass(sheet, charging=True)
    rolls.say(sheet.secret(f"A charge takes {needed} phases of running, for a Mass of {weight}.", ""))
    rolls.result(phases >= needed)


def _jump(divisor: int, running: bool, rolls: Rolls, sheet: Sheet, _: int) -> None:
    strength = effective(sheet, "STR")
    if rolls.save(sheet, "STR", "for extra", critical=True):
        strength += rolls.own_effect(sheet, "STR")
    metres = ceil(Fraction(strength if running else save_number(strength), divisor * mass(sheet)))
    rolls.report.show("Value", f"{metres} m{' above the head' if divisor > 1 else ''}")


def _climb_wall(rolls: Rolls, sheet: Sheet, metres: int) -> None:
    rolls.result(held := rolls.skill(sheet, "Climbing"))
    if not held:
        rolls.say(sheet.secret(f"The slip comes on phase {rolls.scene.dice.die(max(1, bap(sheet)))}.", ""))
        if metres:
            fall(rolls, sheet, metres)


def _climb_rope(knotted: bool, rolls: Rolls, sheet: Sheet, _: int) -> None:
    most = save_number(effective(sheet, "STR"), critical=not knotted) + rolls.own_effect(sheet, "STR")
    rolls.say(sheet.secret(f"{decimal(Fraction(bap(sheet), 10))} m a turn, with both hands.", ""))
    rolls.report.show("Value", sheet.secret(f"{most} m at most"))


def _catch_hold(rolls: Rolls, sheet: Sheet, metres: int) -> None:
    rolls.result(caught := rolls.footing(sheet, "DFT", "to catch hold"))
    if caught:
        rolls.say("Loses a metre and an action.")
    else:
        fall(rolls, sheet, metres)


def _plod(pace: Fraction, rolls: Rolls, sheet: Sheet, phases: int) -> None:
    rolls.say(f"{decimal(pace * bma(sheet))} m a phase, on treacherous ground.")
    covered = decimal(pace * bma(sheet) * (phases or bap(sheet)))
    rolls.report.show("Value", f"{covered} m" if phases else sheet.secret(f"{covered} m a turn"))


def _swim(rolls: Rolls, sheet: Sheet, _: int) -> None:
    if sheet.number("Swimming", 0):
        stroke = rolls.skill(sheet, "Swimming")
        pace = "0.5" if stroke else "0.25"
        under = stroke.roll == 20 and not rolls.skill(sheet, "Swimming")
    else:
        roll = rolls.scene.dice.die(20)
        rolls.say(f"{sheet.name} cannot swim, and goes under on a 20: {roll}")
        pace = "0.1"
        under = roll == 20
    if under:
        go_under(rolls, sheet)
    else:
        rolls.report.show("Value", f"{pace} m a phase")


def _float(rolls: Rolls, sheet: Sheet, bonus: int) -> None:
    skill = chance_with(sheet, "Swimming", score=score_or_nothing(sheet, "Swimming")).target
    body = nearest(effective(sheet, "STR") + effective(sheet, "HLH"), 6)
    rolls.result(afloat := rolls.test(sheet, "to stay afloat", max(skill, body) + bonus))
    if not afloat:
        go_under(rolls, sheet)


def _heave(percent: int, rolls: Rolls, sheet: Sheet, enc: int) -> None:
    most = capacity(sheet)
    too_heavy = 100 * enc > percent * most
    if too_heavy:
        rolls.say(f"That is more than {percent}% of {sheet.name}'s capacity.")
    rolls.result(not too_heavy and (enc <= most or rolls.save(sheet, "STR", "this turn", critical=True)))
    if not too_heavy and (strain := 10 * (enc - most) // most) > 0:
        rolls.say(f"The strain does {strain} subdual damage.")
        hurt(rolls, sheet, strain, "S")


_MOVES: dict[str, Move] = {
    "run on bad ground (phases)": partial(slip, 1),
    "dodge on bad ground (phases)": partial(slip, 1),
    "dodge-run on bad ground (phases)": partial(slip, 2),
    "halt (category 1-3)": _halt,
    "back away (metres)": _back_away,
    "charge (phases run)": _charge,
    "standing long jump": partial(_jump, 1, False),
    "running long jump": partial(_jump, 1, True),
    "standing high jump": partial(_jump, 6, False),
    "running high jump": partial(_jump, 9, True),
    "climb a wall (metres to fall)": _climb_wall,
    "climb a rope": partial(_climb_rope, False),
    "climb a knotted rope": partial(_climb_rope, True),
    "climb a ladder (phases)": partial(_plod, Fraction(1, 4)),
    "climb stairs (phases)": partial(_plod, Fraction(1, 2)),
    "catch hold (metres to fall)": _catch_hold,
    "wade to the knees (phases)": partial(_plod, Fraction(1, 2)),
    "wade to the waist (phases)": partial(_plod, Fraction(1, 4)),
    "wade to the chest (phases)": partial(_plod, Fraction(1, 10)),
    "swim": _swim,
    "float (life jacket 12, ring 10, wreckage 5)": _float,
    "lift (ENC)": partial(_heave, 150),
    "shift (ENC)": partial(_heave, 200),
}
MOVES = ways(_MOVES)
_ON_THE_SPOT = (_catch_hold, _swim, _float)


@procedure("move", "Keep your footing, halt, jump, climb, swim or lift")
def move(
    scene: Scene,
    how: Annotated[str, Option("What you try", suggest=MOVES)],
    character: Actor,
    amount: Annotated[int, Option("The number that the choice of how asks for in its brackets", high=500)] = 0,
    modifier: Modifiers = (),
) -> Report:
    way = MOVES.find(how)
    rolls = begin(scene, character, way.title, modifier)
    if way.run not in _ON_THE_SPOT and (hindrance := hindrance_to_moving(character)):
        rolls.say(f"By the book, {hindrance}.")
    way.run(rolls, character, amount)
    return with_status(rolls, character)


@procedure("fall", "Fall over, or from a height")
def take_a_fall(scene: Scene, character: Actor, metres: Annotated[int, Option("The height", high=500)] = 0) -> Report:
    rolls = Rolls(scene, Report(f"{character.name} falls{f' {metres} m' if metres else ''}"))
    character.number("HLH")
    if points := fall(rolls, character, metres):
        rolls.report.show("Damage", points)
    return with_status(rolls, character)
