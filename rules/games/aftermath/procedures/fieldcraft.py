"""Travelling, rummaging and working on armour."""

from fractions import Fraction
from math import prod
from typing import Annotated, Literal

from rules.arithmetic import divided_up
from rules.errors import Refusal
from rules.games.aftermath.character.abilities import daily_travel, healing_rate, helpless, mna
from rules.games.aftermath.character.gear import listing_of, numbers
from rules.games.aftermath.character.lists import TERRAIN
from rules.games.aftermath.character.sheet import SHEET
from rules.games.aftermath.checks.arithmetic import Handful, decimal, nearest
from rules.games.aftermath.checks.rolls import Rolls, save_target
from rules.games.aftermath.health.harm import hurt
from rules.games.aftermath.procedures.common import begin, with_status
from rules.games.aftermath.state import Body
from rules.names import Catalog
from rules.plugin.contract.procedures import Actor, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Item, Sheet, Value
from rules.report import Report
from rules.text import list_items, plural, veil

_DAY = 10
"""Hours of ordinary travel."""
Work = Literal["quilt", "reinforce", "harden", "cure", "improvise", "patch", "repair"]


@procedure("travel", "A day's distance, and the price of forcing it")
def travel(
    scene: Scene,
    character: Actor,
    terrain: Annotated[str, Option("Ground and weather, with commas", suggest=TERRAIN)] = "",
    hours: Annotated[int, Option("Over 10 is a long march", low=1, high=24)] = _DAY,
    fast: Annotated[int, Option("Hours at double pace", high=24)] = 0,
) -> Report:
    rolls = begin(scene, character, "travel")
    body = character.part(Body)
    going = [TERRAIN.find(name) for name in list_items(terrain)[:10]]
    share = prod((Fraction(each.percent, 100) for each in going), start=Fraction(1))
    steps = [character.secret(f"{daily_travel(character)} km a day", "Own pace")]
    rolls.say(" × ".join([*steps, *(f"{each.name} {each.percent}%" for each in going)]))
    if (fast or hours > _DAY) and not _can_force(rolls, character):
        fast = 0
        hours = min(hours, _DAY)
    body.forced_days = body.forced_days + 1 if fast or hours > _DAY else 0
    distance = Fraction()
    safe = healing_rate(character) if body.forced_days else 0
    hour = 0
    while hour < hours and not helpless(character):
        hour += 1
        distance += Fraction(daily_travel(character), _DAY) * share * (2 if hour <= fast else 1)
        for _ in range((safe < hour <= fast) + (hour > _DAY + safe)):
            hurt(rolls, character, rolls.total(f"Hour {hour}, subdual damage", Handful(2, 10)), "S")
    covered = nearest(distance) if hour >= _DAY else decimal(Fraction(nearest(10 * distance), 10))
    rolls.report.show("Value", character.secret(f"{covered} km in {plural(hour, 'hour')}"))
    return with_status(rolls, character)


def _can_force(rolls: Rolls, sheet: Sheet) -> bool:
    if not (days := sheet.part(Body).forced_days):
        return True
    target = save_target(sheet, "HLH", critical=days > 1) // (2 if days > 2 else 1)
    return bool(rolls.test(sheet, f"HLH save for day {days + 1} of forced march", target))


@procedure("rummage", "Count the actions to dig something out")
def rummage(
    scene: Scene,
    things: Annotated[int, Option("How many are in there", low=1, high=1000)],
    character: Actor,
    opening: Annotated[int, Option("Actions: pack off 2, buckle 1, knot 3", high=50)] = 0,
    hurry: Annotated[bool, Option("Try a Deftness save")] = False,
) -> Report:
    rolls = begin(scene, character, "rummaging")
    secretly = rolls.quietly()
    at = scene.dice.die(things)
    actions = opening + divided_up(at, max(1, mna(character)))
    secretly.say(f"It is thing {at} of {things}: {plural(actions, 'action')}")
    if hurry:  # Ruling: an AST saves a third of the time, though the example has it save half.
        grade = secretly.graded(character, "DFT", "to hurry")
        actions = max(1, nearest(actions * {"critical": Fraction(1, 2), "ability": Fraction(2, 3)}.get(grade, 1)))
    rolls.say("The gamemaster will say when it turns up.", *(veil(line, "") for line in secretly.report.lines))
    return rolls.report.show("Value", veil(plural(actions, "action")))


@procedure("craft", "Alter a piece of armour on your sheet")
def craft(
    scene: Scene,
    item: Annotated[str, Option("Which")],
    work: Annotated[Work, Option("What to do")],
    character: Actor,
    av: Annotated[int, Option("Of the reinforcement", high=100)] = 0,
    enc: Annotated[float, Option("Its ENC a location", high=10)] = 0,
) -> Report:
    piece = Catalog("piece of armour", character.carried("armour")).find(item, "Equip it first.")
    rolls = begin(scene, character, f"{work} {piece.name}")
    made = numbers(piece).made.split()
    if work in made:
        raise Refusal(f"That has been done to {piece.name} already. Choose other work.")
    changes = _worked(rolls, character, piece, work, av, Fraction(str(enc)))
    done = [*numbers(piece).made.split(), *([] if work in ("patch", "repair") else [work])]
    piece.numbers = listing_of(piece).numbers | changes | ({"made": " ".join(done)} if done else {})
    piece.numbers = {key: value for key, value in piece.numbers.items() if value or not key.startswith("lost ")}
    rolls.say(character.secret(SHEET.describe(piece), ""))
    return rolls.report.show("Value", character.secret(f"{numbers(piece).av} AV"))


def _worked(rolls: Rolls, sheet: Sheet, piece: Item, work: Work, av: int, enc: Fraction) -> dict[str, Value]:
    now = numbers(piece)
    match work:
        case "quilt":
            _needs(sheet, "Tailor", now.format == "FQ", "Only armour of format FQ can be quilted.")
            return {"av": now.av + 1, "enc": decimal(2 * now.enc)}
        case "reinforce":
            fit = now.format in ("FQ", "FS") and av > 0
            _needs(sheet, "Armorer", fit, "Give the rigid material's av, for FS or FQ armour.")
            return {"av": now.av + nearest(av, 3), "enc": decimal(now.enc + enc * len(now.covers)), "format": "FH"}
        case "harden":
            fit = now.format == "FS" and "botched" not in now.made
            _needs(sheet, "Leatherworker", fit, "Only well-cured FS leather hardens.")
            return {"av": now.av + 1, "format": "FH"}
        case "cure":
            if sheet.number("Leatherworker", 0) and rolls.skill(sheet, "Leatherworker"):
                return {}
            piece.numbers["made"] = f"{now.made} botched".strip()
            return {"av": max(0, now.av - 1)}
        case "improvise":
            return {"av": now.av // 2}
        case "patch" | "repair":
            lost = {key: value for key, value in piece.numbers.items() if key.startswith("lost ")}
            most = now.av - now.av // 2 if work == "patch" else 0
            return {key: min(value, most) for key, value in lost.items() if isinstance(value, int)}


def _needs(sheet: Sheet, skill: str, fit: bool, otherwise: str) -> None:
    sheet.number(skill)
    if not fit:
        raise Refusal(otherwise)
