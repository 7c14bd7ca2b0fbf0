"""Grappling, bashing and pushing past."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from rules.errors import Refusal
from rules.games.aftermath.character.abilities import helpless, mass
from rules.games.aftermath.character.gear import numbers
from rules.games.aftermath.character.sheet import SHEET
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.defence import GAITS, against_constriction, armour_value, layers, value_at
from rules.games.aftermath.combat.hit_location import locate
from rules.games.aftermath.combat.movement import is_charging
from rules.games.aftermath.combat.weapons import drop, in_hand
from rules.games.aftermath.health.falls import bash, keep_seat, stop, tumble
from rules.games.aftermath.health.harm import strike
from rules.games.aftermath.health.locations import favoured_side, region, side_of
from rules.games.aftermath.procedures.common import begin, ways, with_status
from rules.games.aftermath.state import FightState, Stance
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report

Manoeuvre = Callable[[Rolls, Sheet, Sheet], object]


def _grapple(choice: int, rolls: Rolls, sheet: Sheet, target: Sheet) -> None:
    """`choice` is where a roll of 1 takes hold."""
    gait = target.part(Stance).gait
    throw = rolls.save(sheet, "DFT", "to grapple", critical=bool(gait), bonus=-GAITS[gait] if gait else 0)
    rolls.result(throw)
    if not throw:
        if throw.roll == 20 or not rolls.footing(sheet, "SPD"):
            tumble(rolls, sheet)
        return
    location = choice if throw.roll == 1 else locate(rolls, target)
    if region(target, location) != "leg":
        target.part(Stance).hold(rolls.scene.key(sheet), location)
        rolls.say(f"{sheet.name} has {target.name} by the {region(target, location)}.")
        _press(rolls, sheet, target)
    elif gait:
        keep_seat(rolls, target)
    else:
        _take_down(rolls, sheet, target)


def _held(rolls: Rolls, holder: Sheet, target: Sheet) -> Stance:
    if target.part(Stance).held_by != rolls.scene.key(holder):
        raise Refusal(f"{holder.name} has no hold on {target.name}. A grapple comes first.")
    return target.part(Stance)


def holder_of(scene: Scene, sheet: Sheet) -> Sheet:
    key = sheet.part(Stance).held_by
    if holder := scene.by_key(key) if key else None:
        return holder
    raise Refusal(f"Nobody has a hold on {sheet.name}. Choose another action.")


def _take_down(rolls: Rolls, sheet: Sheet, target: Sheet) -> None:
    ours, theirs = rolls.own_effect(sheet, "STR"), rolls.own_effect(target, "STR")
    if ours > theirs:
        tumble(rolls, target)
    elif ours < theirs:
        rolls.say(f"{target.name} stays up.")
    else:
        for each in (sheet, target):
            if not rolls.footing(each, "SPD"):
                tumble(rolls, each)


def _press(rolls: Rolls, sheet: Sheet, target: Sheet) -> None:
    hold = _held(rolls, sheet, target)
    force = rolls.own_effect(sheet, "STR")
    if region(target, hold.held_at) in ("arm", "tail"):
        chance = force - armour_value(rolls.scene, target, hold.held_at)
        in_danger = rolls.chance("Grip in danger", chance, 20, secret=sheet.npc or target.npc)
        if in_danger and not rolls.save(target, "STR", "to keep hold"):
            rolls.say(f"{target.name} drops what that hand held.")
            if side_of(hold.held_at) == favoured_side(target):
                drop(target, in_hand(target))
        return
    across = hold.held_at + (-1 if hold.held_at % 2 else 1)
    pair = (hold.held_at, across) if 4 <= hold.held_at <= 11 else (hold.held_at,)
    location = min(pair, key=lambda each: _resistance(target, each))
    points = max(0, force - _resistance(target, location))
    for item in layers(target, location):
        if points and numbers(item).format == "R" and (value := value_at(item, location)):
            # Ruling: the damage that removing crushed armour does is taken at once.
            item.numbers[f"lost {location}"] = numbers(item).av
            points += value
            rolls.say(f"{item.name} is crushed.")
    hold.squeezes += 1
    rolls.report.show("Damage", f"{points} subdual")
    strike(rolls, target, points, "S")


def _resistance(sheet: Sheet, location: int) -> int:
    first = not sheet.part(Stance).squeezes
    return max((against_constriction(item, location, first=first) for item in layers(sheet, location)), default=0)


def break_free(rolls: Rolls, sheet: Sheet, holder: Sheet) -> None:
    stance = _held(rolls, holder, sheet)
    limp = helpless(holder)
    free = limp or (rolls.save(sheet, "STR", "to break free") and not rolls.save(holder, "STR", "to hang on"))
    rolls.result(free)
    if free:
        stance.hold()
        if not limp and not rolls.footing(holder, "SPD"):
            tumble(rolls, holder)


def _brawl_free(rolls: Rolls, sheet: Sheet, holder: Sheet) -> None:
    stance = _held(rolls, holder, sheet)
    rolls.result(free := rolls.skill(sheet, "Brawling"))
    if free:
        stance.hold()


def _let_go(rolls: Rolls, sheet: Sheet, target: Sheet) -> None:
    _held(rolls, sheet, target).hold()
    rolls.say(f"{target.name} is free.")


def _drag_down(rolls: Rolls, sheet: Sheet, other: Sheet) -> None:
    if sheet.part(Stance).held_by != rolls.scene.key(other):
        _held(rolls, sheet, other)
    ours, theirs = rolls.scene.dice.roll(2, 6)
    top, bottom = (sheet, other) if ours >= theirs else (other, sheet)
    rolls.say(f"{ours} against {theirs}: {top.name} lands on top.")
    difference = abs(mass(top) - mass(bottom))
    tumble(rolls, top, difference)
    tumble(rolls, bottom, -difference)


def knock_down(charging: bool, rolls: Rolls, sheet: Sheet, target: Sheet) -> None:
    weight = mass(sheet, charging=charging) - mass(target)
    lead = rolls.own_effect(sheet, "STR") - rolls.own_effect(target, "STR") + weight
    if lead:
        rolls.result(lead > 0)
        stop(rolls, target if lead > 0 else sheet, abs(lead))
    else:
        rolls.say("They tangle in one hex, and each loses an action.")
        for each in (sheet, target):
            rolls.scene.state(each, FightState).lost = True
        rolls.report.show("Result", "stand-off")
    penalty = sheet.secret(f"-{mass(sheet, charging=charging)}", "a penalty")
    rolls.say(f"Any action that {target.name} had begun resolves at {penalty}.")


def _bash(charging: bool, rolls: Rolls, sheet: Sheet, target: Sheet) -> None:
    difference = mass(sheet, charging=charging) - mass(target)
    if difference < 1:
        rolls.say(f"{sheet.name} is not the heavier.")
    rolls.result(bash(rolls, target, difference, secret=sheet.npc or target.npc))


def slip_past(rolls: Rolls, sheet: Sheet, other: Sheet) -> bool:
    """Returns whether the one who is moving can go on."""
    held_up = []
    for one, two in ((sheet, other), (other, sheet)):
        throw = rolls.footing(one, "DFT", "to share the hex")
        if throw.roll == 20:
            tumble(rolls, one)
        if not throw:
            held_up.append(one)
        if throw.roll == 20 and not rolls.footing(two, "DFT", "not to trip"):
            held_up.append(two)
    for each in held_up:
        rolls.say(f"{each.name} loses an action.")
        rolls.scene.state(each, FightState).lost = True
    return not any(each is sheet for each in held_up)


_MANOEUVRES: dict[str, Manoeuvre] = {
    "grapple (the neck on a 1)": partial(_grapple, 3),
    "grapple for an arm (on a 1)": partial(_grapple, 27),
    "grapple for a leg (on a 1)": partial(_grapple, 17),
    "keep up the hold": _press,
    "break free": break_free,
    "brawl free": _brawl_free,
    "let go": _let_go,
    "drag down": _drag_down,
    "knock down": partial(knock_down, False),
    "charge down": partial(knock_down, True),
    "bash": partial(_bash, False),
    "bash at a charge": partial(_bash, True),
    "slip past": slip_past,
}
MANOEUVRES = ways(_MANOEUVRES)
_AT_A_CHARGE = ("charge down", "bash at a charge")


def _open_to(scene: Scene, sheet: Sheet) -> list[str]:
    """The manoeuvres that the holds and the run so far allow."""
    others = [each.sheet for each in scene.fight.fighters] if scene.fight else scene.party()
    holds = any(each.part(Stance).held_by == scene.key(sheet) for each in others)
    held = sheet.part(Stance).held_by
    charges = not scene.fighting(sheet) or is_charging(scene, sheet)
    needs = {
        **dict.fromkeys(("keep up the hold", "let go"), holds),
        **dict.fromkeys(("break free", "brawl free"), held),
        **dict.fromkeys(_AT_A_CHARGE, charges),
        "drag down": holds or held,
    }
    return [name for name in _MANOEUVRES if needs.get(name, True)]


@procedure("wrestle", "Grapple, break free, bash or knock down")
def wrestle(
    scene: Scene,
    how: Annotated[str, Option("What you try", suggest=MANOEUVRES, open_to=_open_to)],
    target: Annotated[Sheet, Option("On whom")],
    character: Actor,
    modifier: Modifiers = (),
) -> Report:
    way = MANOEUVRES.find(how)
    if target is character:
        raise Refusal("That takes two. Name someone else as the target.")
    rolls = begin(scene, character, f"{way.title}, with {target.name}", modifier)
    before = SHEET.status_text(character)
    if way.name in _AT_A_CHARGE and way.name not in _open_to(scene, character):
        rolls.say(f"By the book, {character.name} has not run far enough in a straight line to charge.")
    way.run(rolls, character, target)
    scene.state(character, FightState).run_up = 0
    with_status(rolls, target)
    return rolls.report if SHEET.status_text(character) == before else with_status(rolls, character, whose=True)
