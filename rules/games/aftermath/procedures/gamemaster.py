"""The gamemaster's own: hidden things, surprise, contagion, flasks, and what the campaign has settled."""

from typing import Annotated, Literal, get_args

from rules.data import NamedRow
from rules.errors import Refusal
from rules.games.aftermath.character.abilities import helpless
from rules.games.aftermath.character.creation import OUR_ATTRIBUTE_POINTS, OUR_SKILL_POINTS
from rules.games.aftermath.checks.rolls import Rolls, save_target
from rules.games.aftermath.combat.countdown import pace
from rules.games.aftermath.combat.hit_location import locate
from rules.games.aftermath.health.afflictions import AFFLICTIONS
from rules.games.aftermath.health.harm import is_dead
from rules.games.aftermath.health.hazards.acid import Splash, splash_acid
from rules.games.aftermath.health.hazards.fire import scorch
from rules.games.aftermath.health.hazards.formula import read_formula
from rules.games.aftermath.health.locations import around, place
from rules.games.aftermath.procedures.common import with_status
from rules.games.aftermath.state import Countdown, FightState, House, OptionalRule
from rules.games.aftermath.tables import TABLES
from rules.names import Catalog, checked_name
from rules.plugin.contract.checks import show_result
from rules.plugin.contract.procedures import Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code, list_items, listing, plural

OPTIONS = Catalog("optional rule", [NamedRow(name=name) for name in get_args(OptionalRule)])


@procedure("notice", "Secretly see who spots a hidden thing", gm=True, private=True)
def notice(
    scene: Scene,
    who: Annotated[tuple[Sheet, ...], Option("If not the whole party")] = (),
    modifier: Annotated[int, Option("To their Wit CSTs", low=-20, high=20)] = 0,
) -> Report:
    watchers = [sheet for sheet in who or scene.party() if "WT" in sheet.stats and not helpless(sheet)]
    if not watchers:
        raise Refusal("Nobody here is awake with a WT score. Name someone who is.")
    roll = scene.dice.die(20)
    scores = {sheet.name: save_target(sheet, "WT", critical=True) + modifier for sheet in watchers}
    spotters = [name for name, score in scores.items() if roll <= score and roll != 20]
    report = Report("Hidden thing")
    report.say("Wit CSTs: " + ", ".join(f"{name} {score}" for name, score in scores.items()))
    report.say(
        "Tell them of something that is not there." if roll == 20 else f"Spotted by {listing(spotters) or 'nobody'}."
    )
    return show_result(report.show("Roll", roll), spotters)


@procedure("surprise", "Before the first turn, let someone strike first", gm=True, dice=False)
def surprise(
    scene: Scene,
    character: Annotated[Sheet, Option("Who has the drop")],
    phase: Annotated[int, Option("Where the countdown starts", low=1, high=100)] = 0,
    ambush: Annotated[bool, Option("A free action first, instead")] = False,
) -> Report:
    fighter = scene.fighter(character)
    if scene.fight is None or fighter is None or scene.fight.round:
        raise Refusal(f"{character.name} must be in an encounter that has not begun. Use {code('/encounter start')}.")
    report = Report(f"{character.name} has the drop")
    if ambush:
        fighter.part(FightState).ambush = True
        return report.say("One free action comes before the usual countdown.")
    countdown = scene.fight.part(Countdown)
    latest = max(1, pace(fighter).bap)
    countdown.opening = min(phase or latest, latest)
    countdown.opener = fighter.id
    return report.say(f"The first countdown starts on {character.secret(f'phase {countdown.opening}', 'their phase')}.")


@procedure("settings", "Set creation budgets and optional rules", gm=True, dice=False)
def settings(
    scene: Scene,
    attributes: Annotated[int | None, Option("Points for attributes", low=6, high=240)] = None,
    skills: Annotated[int | None, Option("Points for skills", high=2000)] = None,
    on: Annotated[str, Option("Optional rules to use", suggest=OPTIONS)] = "",
    off: Annotated[str, Option("Those to drop", suggest=OPTIONS)] = "",
) -> Report:
    house = scene.need_world().part(House)
    house.attribute_points = house.attribute_points if attributes is None else attributes
    house.skill_points = house.skill_points if skills is None else skills
    wanted, dropped = ({OPTIONS.find(name).name for name in list_items(text)} for text in (on, off))
    house.options = [name for name in get_args(OptionalRule) if name in {*house.options, *wanted} - dropped]

    def budget(points: int | None, ours: int) -> str:
        return f"{ours} (our default, not the book's)" if points is None else str(points)

    return Report("Aftermath! settings").say(
        f"Attribute points: {budget(house.attribute_points, OUR_ATTRIBUTE_POINTS)}",
        f"Skill points: {budget(house.skill_points, OUR_SKILL_POINTS)}",
        f"Optional rules: {listing(house.options) or 'none'}",
    )


@procedure("expose", "Expose characters to a disease or poison", gm=True)
def expose(
    scene: Scene,
    target: Annotated[tuple[Sheet, ...], Option("Who, with commas")],
    formula: Annotated[str, Option("Such as A - (-) - WT - 12 hr - 4 - 3 hr - pain")],
    name: Annotated[str, Option("The strain")] = "",
) -> Report:
    numbers = read_formula(formula) | ({"name": checked_name(name)} if name else {})
    affliction = AFFLICTIONS.find("Disease" if "format" in numbers else "Poison")
    rolls = Rolls(scene, Report(f"Exposed to {affliction.name.lower()}"))
    for sheet in target:
        if not is_dead(sheet) and (caught := affliction.begin(scene, sheet, numbers, rolls.report)):
            sheet.conditions.append(caught)
        if len(target) <= 10:
            with_status(rolls, sheet, whose=len(target) > 1)
    return rolls.report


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
