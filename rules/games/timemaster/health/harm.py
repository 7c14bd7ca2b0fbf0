"""Stamina loss and wounds, and the collapse, pain or death that they bring."""

from dataclasses import dataclass

from rules.games.timemaster.character.abilities import ability, has, wound_boxes
from rules.games.timemaster.checks.action_table import INJURIES, General
from rules.games.timemaster.health import body
from rules.games.timemaster.health.body import Body
from rules.games.timemaster.state import RoundState, Stance
from rules.plugin.contract.conditions import DAY, MINUTE
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import plural, veil


@dataclass(frozen=True)
class Harm:
    stamina: int = 0
    wounds: int = 0

    def __str__(self) -> str:
        return f"{self.stamina} Stamina, {plural(self.wounds, 'wound')}"


def passes(scene: Scene, sheet: Sheet, name: str, score: int, report: Report, outcomes: tuple[str, str]) -> bool:
    """A general check on the side of something else, told in one line with the outcome of passing or failing."""
    verdict = General(score)(scene.dice)
    outcome = outcomes[0] if verdict.passed else outcomes[1]
    report.say(f"{sheet.name}, {name}{sheet.secret(f' {score}', '')}: rolls {verdict.roll}, {outcome}.")
    return bool(verdict.passed)


def ability_passes(scene: Scene, sheet: Sheet, name: str, report: Report, outcomes: tuple[str, str]) -> bool | None:
    """The same for an ability. One that the sheet lacks is named and left unrolled, so that play goes on."""
    if has(sheet, name):
        return passes(scene, sheet, name, ability(sheet, name), report, outcomes)
    report.say(f"{sheet.name} has no {name} score for the check that is due.")
    return None


def stamina_passes(scene: Scene, sheet: Sheet, report: Report, outcomes: tuple[str, str]) -> bool:
    return passes(scene, sheet, "Stamina", body.stamina(sheet), report, outcomes)


def roll_loss(scene: Scene, letter: str) -> tuple[int, str]:
    """The points that a letter costs on either key, and the dice behind them."""
    if count := INJURIES[letter[0]].dice:
        faces = scene.dice.roll(count, 10)
        return 2 * sum(faces), f"{count}d10: {', '.join(map(str, faces))}, doubled"
    face = scene.dice.die(10)
    return 1 if face <= 5 else 2, f"d10: {face}"


def roll_harm(scene: Scene, letter: str, report: Report, *, armed: bool) -> Harm:
    injury = INJURIES[letter[0]]
    lost, working = roll_loss(scene, letter)
    harm = Harm(lost, injury.wounds if armed else injury.unarmed_wounds)
    report.say(f"{(injury.armed if armed else injury.unarmed).capitalize()} [{working}]: {harm}")
    return harm


def suffer(scene: Scene, sheet: Sheet, harm: Harm, report: Report) -> None:
    was_dead = body.is_dead(sheet)
    was_critical = body.is_critical(sheet)
    left = body.stamina(sheet) - harm.stamina if harm.stamina else None
    if left is not None:
        body.set_stamina(sheet, left)
    sheet.part(Body).wounds += harm.wounds
    if was_dead:
        return
    if body.is_dead(sheet):
        face_death(scene, sheet, report)
    elif left is not None and left <= 0:
        pass_out(scene, sheet, report)
    elif body.is_critical(sheet) and not was_critical and not body.is_senseless(sheet):
        bear_pain(scene, sheet, report)


def face_death(scene: Scene, sheet: Sheet, report: Report) -> None:
    """A player's character may cheat it with Luck."""
    if not sheet.npc and ability_passes(scene, sheet, "LCK", report, ("cheats death", "luck runs out")):
        days = scene.dice.die(10)
        sheet.part(Body).wounds = wound_boxes(sheet) - 1
        body.set_stamina(sheet, 0)
        sheet.lift(body.UNCONSCIOUS, body.ASLEEP)
        body.impose(sheet, body.COMA, days * DAY)
        report.say(f"{sheet.name} falls into a coma" + veil(f" for {plural(days, 'day')}", "") + ".")
    else:
        die(sheet, report)


def die(sheet: Sheet, report: Report) -> None:
    sheet.part(Body).wounds = max(sheet.part(Body).wounds, wound_boxes(sheet))
    sheet.conditions.clear()
    report.say(f"{sheet.name} dies.")


def pass_out(scene: Scene, sheet: Sheet, report: Report) -> None:
    if not body.is_collapsed(sheet):
        minutes = scene.dice.die(100)
        body.impose(sheet, body.UNCONSCIOUS, minutes * MINUTE)
        report.say(f"{sheet.name} passes out" + veil(f" for {plural(minutes, 'minute')}", "") + ".")


def knock_out(scene: Scene, sheet: Sheet, report: Report) -> None:
    body.set_stamina(sheet, 0)
    pass_out(scene, sheet, report)


def put_to_sleep(scene: Scene, sheet: Sheet, report: Report) -> None:
    minutes = scene.dice.die(10)
    body.impose(sheet, body.ASLEEP, minutes * MINUTE)
    report.say(f"{sheet.name} sleeps for {plural(minutes, 'minute')} [d10].")


def bear_pain(scene: Scene, sheet: Sheet, report: Report) -> None:
    """The Willpower check of the critically wounded."""
    outcomes = ("fights on through a critical wound", "is in too much pain to act this round")
    if body.feels_pain(sheet) and ability_passes(scene, sheet, "WPR", report, outcomes) is False:
        scene.state(sheet, RoundState).stopped = "in agony"


def use_crippled_arm(scene: Scene, sheet: Sheet, report: Report) -> None:
    outcomes = ("can use the crippled arm", "cannot use that arm this round")
    if body.feels_pain(sheet) and ability_passes(scene, sheet, "WPR", report, outcomes) is False:
        scene.state(sheet, RoundState).arm_useless = True


def luck_ready(sheet: Sheet) -> int:
    """The Luck that a player's stance would spend against a missile."""
    return 0 if sheet.npc else min(sheet.part(Stance).luck, sheet.number("LCK", 0))


def spend_luck(sheet: Sheet, report: Report) -> int:
    """It goes before the roll, and for good, whether or not the attack hits."""
    if points := luck_ready(sheet):
        sheet.stats["LCK"] = sheet.number("LCK") - points
        report.say(f"{sheet.name} spends {points} Luck, leaving {sheet.stats['LCK']}.")
    return points
