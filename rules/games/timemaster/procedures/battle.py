"""Morale, the scale of a battle, and dogfights. Fire and melee between counters go through `/attack`."""

from collections.abc import Sequence
from typing import Annotated, Literal

from rules.errors import Refusal
from rules.games.timemaster.character.skills import SKILLS, level, score_in, skill_score
from rules.games.timemaster.checks.action_table import SKILL_COLUMN, General, Specific, column_for
from rules.games.timemaster.checks.modifiers import add_up
from rules.games.timemaster.checks.results import key_number
from rules.games.timemaster.combat.counters import (
    Unit,
    can_fly,
    check_morale,
    craft_of,
    flies,
    handling,
    has_morale,
    rally,
)
from rules.games.timemaster.health.harm import Harm, ability_passes, die
from rules.games.timemaster.health.hazards import catastrophe, fall, show_harm
from rules.games.timemaster.procedures.perils import Victims, harm_each
from rules.games.timemaster.state import RoundState, SequenceOfPlay, Stance, lost_initiative
from rules.games.timemaster.tables import CHARTS
from rules.plugin.contract.checks import Check, resolve
from rules.plugin.contract.procedures import Modifiers, Option, procedure
from rules.plugin.model.positions import give_range, moved
from rules.plugin.model.results import Target
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, named
from rules.report import Report
from rules.text import code, plural, signed

_SCALES: dict[str, str] = CHARTS["scales"]
Craft = Annotated[Sheet, Option("The aircraft or spacecraft", fits=lambda sheet, _: can_fly(sheet))]
Squadron = Annotated[tuple[Sheet, ...], Option("Every craft in it, with commas", fits=lambda sheet, _: can_fly(sheet))]
Pilot = Annotated[Sheet | None, Option("Who flies it, if it has no Pilot score of its own", actor=True)]

SIGHT, HARD_LANDING, CRASH = 10, 30, 175
_POSITIONS: dict[str, str] = CHARTS["positions"]


def _leads(sheet: Sheet, _: object) -> bool:
    return bool(level(sheet, "Military Leadership"))


@procedure("battle morale", "Check a counter's morale, or rally it if it is routed", gm=True)
def morale(
    scene: Scene,
    troops: Annotated[
        tuple[Sheet, ...], Option("Which counters, with commas", fits=lambda sheet, _: has_morale(sheet))
    ],
    leader: Annotated[Sheet | None, Option("Who tries Military Leadership on them", fits=_leads)] = None,
    modifier: Modifiers = (),
) -> Report:
    for sheet in troops:
        if not has_morale(sheet):
            example = code('stats:"Counter troops, Morale 60"')
            raise Refusal(f"{sheet.name} has no morale to check. Name a counter in play, such as one with {example}.")
    report = Report("Morale")
    points = sum(each.value for each in modifier) + (_lead(scene, leader, report) if leader else 0)
    for sheet in troops:
        if sheet.part(Unit).routed:
            rally(scene, sheet, points, report)
        else:
            check_morale(scene, sheet, points, report)
    return show_harm(report, [(sheet, Harm()) for sheet in troops])


def _lead(scene: Scene, leader: Sheet, report: Report) -> int:
    skill = SKILLS.find("Military Leadership")
    score = skill_score(leader, skill)
    verdict = Specific(score, SKILL_COLUMN)(scene.dice)
    points = key_number(skill.bonus, verdict.grade.letters) or 0
    report.say(f"{leader.name}, {skill.name}{leader.secret(f' {score}', '')}: rolls {verdict.roll}, {signed(points)}.")
    return points


@procedure("battle scale", "Play this encounter in ten-minute tactical turns, or in rounds again", gm=True, dice=False)
def scale(
    scene: Scene, scale: Annotated[Literal["tactical", "skirmish"], Option("A skirmish has the usual rounds")]
) -> Report:
    if scene.fight is None:
        raise Refusal(f"There is no encounter here. Begin one with {code('/encounter start')}.")
    sequence = scene.fight.part(SequenceOfPlay)
    sequence.next_tactical = scale == "tactical"
    sequence.skirmish = scale == "skirmish"
    return Report(f"{scale.capitalize()} scale", [_SCALES[scale], "It holds from the start of the next round."])


def _airworthy(craft: Sheet) -> Sheet:
    if not can_fly(craft):
        raise Refusal(f"{craft.name} is not a craft that can fly. Add one with {code('/encounter add')}.")
    return craft


def _piloting(sheet: Sheet) -> int:
    """A craft with no pilot of note flies on its counter's Missile Value."""
    if flies(sheet) and not level(sheet, "Pilot") and "Missile Value" in sheet.stats:
        return sheet.number("Missile Value")
    return score_in(sheet, "Pilot")


def _flying(scene: Scene, craft: Sheet, pilot: Sheet | None, modifiers: tuple[Modifier, ...]) -> tuple[int, str, bool]:
    """The target, its working, and whether it is the gamemaster's secret."""
    _airworthy(craft)
    if pilot is None or (level(craft, "Pilot") and scene.gm):
        if craft.npc and not scene.gm:
            raise Refusal(f"The GM flies {craft.name}. Name your own pilot in {code('character')}.")
        pilot = craft
    else:
        pilot.part(Stance).craft = scene.key(craft)
    rating = [] if named(modifiers, "MR") else [Modifier("MR", handling(craft))]
    target, line = add_up(pilot, "Pilot", _piloting(pilot), [*rating, *modifiers])
    return target, craft.secret(line, "Pilot and MR"), craft.npc or pilot.npc


def _set_apart(scene: Scene, these: Sequence[Sheet], those: Sequence[Sheet], hexes: int) -> None:
    """Remember the range between those of them who are in the fight."""
    if scene.fight:
        give_range(
            scene.fight,
            filter(None, map(scene.fighter, these)),
            filter(None, map(scene.fighter, those)),
            f"{hexes} hexes",
        )


@procedure("air sight", "Open a dogfight: the range, and each craft's fuel", gm=True)
def sight(scene: Scene, craft: Squadron) -> Report:
    report = Report("Enemy in sight", footer="A lone pilot spots a craft out of view on PCN -20.")
    hexes = scene.dice.die(10) + SIGHT
    report.show("Range", f"{hexes} hexes")
    _set_apart(scene, craft, craft, hexes)
    for each in map(_airworthy, craft):
        each.part(Unit).fuel = rounds = sum(scene.dice.roll(3, 10))
        report.say(each.secret(f"{each.name} has fuel for {plural(rounds, 'round')} [3d10].", ""))
    return report


@procedure("air maneuver", "Fly for a shot at one enemy")
def maneuver(
    scene: Scene,
    craft: Craft,
    enemy: Annotated[Sheet, Option("The enemy craft, or its pilot", fits=lambda sheet, _: can_fly(sheet))],
    character: Pilot = None,
    modifier: Modifiers = (),
) -> Report:
    target, line, secret = _flying(scene, craft, character, modifier)
    column = column_for(_piloting(enemy))
    check = Check(
        "Pilot", Target(target), Specific(target, column), [line, enemy.secret(f"Column {column}", "")], secret
    )
    report = Report(f"{craft.name} manoeuvres against {enemy.name}")
    result = resolve(scene, check, report).grade.letters
    hexes = scene.dice.die(10) if result[:1] not in ("", "C") else 1
    report.say(_POSITIONS[result[:1]].format(hexes=hexes))
    moved(scene.fight, scene.fighter(craft))
    if result:
        _set_apart(scene, [craft, character or craft], [enemy], hexes)
    if "K" in result:
        report.say("With the initiative, it stays out of that enemy's sights all round.")
    if fighter := scene.fighting(craft):
        earned = result.removesuffix("K") if lost_initiative(scene, craft) else result
        scene.state(craft_of(scene, enemy) or enemy, RoundState).outflown[fighter.id] = earned
    return report


@procedure("air escape", "With the initiative, try to leave a dogfight")
def escape(scene: Scene, craft: Craft, character: Pilot = None, modifier: Modifiers = ()) -> Report:
    target, line, secret = _flying(scene, craft, character, modifier)
    speed = craft.number("Speed")
    report = Report(f"{craft.name} tries to escape")
    if not resolve(scene, Check("Pilot", Target(target), General(target), [line], secret), report).passed:
        return report.say(_POSITIONS[""])
    hexes = scene.dice.die(10) + speed
    moved(scene.fight, scene.fighter(craft))
    report.say("It is away, unless another enemy is within 10 hexes." if hexes > SIGHT else "It is still in the fight.")
    return report.show("Range", f"{hexes} hexes")


@procedure("air bail-out", "The fate of a destroyed craft's crew", gm=True)
def bail_out(
    scene: Scene,
    target: Victims,
    way: Annotated[Literal["parachute", "no parachute", "space"], Option("With a parachute by default")] = "parachute",
) -> Report:
    report = Report("Bailing out")

    def strike(sheet: Sheet) -> Harm:
        if way == "no parachute":
            return catastrophe(scene, sheet, CRASH, report)
        if way == "parachute":
            soft = ability_passes(scene, sheet, "AGL", report, ("lands safely", "lands hard"))
            return Harm() if soft else fall(scene, sheet, HARD_LANDING, report)
        if sheet.npc or not ability_passes(
            scene, sheet, "LCK", report, ("drifts in a suit, with air for an hour", "is lost")
        ):
            die(sheet, report)
        return Harm()

    return harm_each(report, target, strike)
