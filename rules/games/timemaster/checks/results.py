"""What follows a check: its result key, and for a talent the cost and what it does to whom."""

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.timemaster.character.abilities import ability, is_demorean
from rules.games.timemaster.character.sheet import SHEET
from rules.games.timemaster.character.skills import Learnt, Skill, Talent
from rules.games.timemaster.checks.action_table import GRADES
from rules.games.timemaster.health import body
from rules.games.timemaster.health.afflictions import STAGES
from rules.games.timemaster.health.harm import ability_passes, passes, roll_loss
from rules.games.timemaster.health.hazards import apply_result, show_harm
from rules.games.timemaster.state import RoundState
from rules.games.timemaster.tables import CHARTS, TABLES, with_dice_rolled
from rules.plugin.contract.checks import CheckRequest
from rules.plugin.contract.conditions import DAY, HOUR, MINUTE
from rules.plugin.model.results import Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet
from rules.plugin.parsing.modifiers import named
from rules.report import Report
from rules.text import code, veil

REACTIONS: dict[str, str] = CHARTS["reactions"]
MAX_EXTRA = 20
SENSING_ERROR = 25


def key_number(key: dict[str, int], result: str) -> int | None:
    """A key's number. Where it has no S, which only a high column gives, that counts as L."""
    return key.get(result[0], key.get("L") if result[0] == "S" else None) if result else key.get("failure")


def show_key(scene: Scene, stat: Learnt, result: str, report: Report) -> None:
    names = (result[0], "L", "success") if result else ("failure",)
    if line := next((stat.key[name] for name in names if name in stat.key), ""):
        report.lead(with_dice_rolled(line, scene.dice))
    elif result:
        report.lead(f"It is a {GRADES[result[0]]} success.")
    if isinstance(stat, Skill) and stat.mishap and not result:
        drawn = TABLES.roll(stat.mishap, scene.dice)
        report.lead(f"{drawn.text} [{drawn.number}].")
    if stat.secret:
        report.footer = "The book has the GM roll this in secret."


def watch(scene: Scene, skill: Skill, result: str, request: CheckRequest, report: Report) -> None:
    """The Perception check of whoever the `watched by` modifier names, or else of the opponent."""
    watcher = named(request.modifiers, "watched by")
    penalty = key_number(skill.notice, result)
    sheet = scene.character(watcher.text) if watcher else request.against.sheet if request.against else None
    if sheet and penalty is not None:
        passes(scene, sheet, "PCN", ability(sheet, "PCN") + penalty, report, ("notices", "notices nothing"))


def coincidence(sheet: Sheet | None, verdict: Verdict, report: Report) -> None:
    if sheet and not sheet.npc and verdict.roll.total == sheet.stats.get("LCK"):
        report.say("The roll equals LCK: a stroke of luck, if the GM plays coincidences.")


def check_able(sheet: Sheet, talent: Talent, extra: int) -> None:
    """Nobody may spend below 21 Willpower, except on Domination."""
    cost = talent.cost + extra
    left = body.willpower(sheet) - cost
    SHEET.vitals.need_able(sheet, "use a talent")
    if body.willpower(sheet) <= body.BROKEN_WILL or left < (0 if talent.name == "Domination" else body.BROKEN_WILL + 1):
        has = "" if sheet.npc else f" {sheet.name} has {body.willpower(sheet)}."
        raise Refusal(
            f"{talent.name} costs {cost} Willpower, and 21 must be left.{has} "
            f"Each hour of {code('/rest')} brings 10 back."
        )
    if talent.name == "Adaptation" and talent.name in sheet.used:
        raise Refusal(f"Adaptation can be tried once an adventure. {code('/campaign adventure')} starts the next.")


def pay(scene: Scene, sheet: Sheet, cost: int, report: Report) -> None:
    turn = scene.state(sheet, RoundState)
    turn.form = "talent"
    turn.attacks += 1
    if cost:
        body.set_willpower(sheet, body.willpower(sheet) - cost)
        report.say(f"Costs {cost} Willpower" + sheet.secret(f", leaving {body.willpower(sheet)}", "") + ".")


def work_on_self(sheet: Sheet, talent: Talent, result: str) -> None:
    if talent.name == "Ignore Pain":
        body.impose(sheet, body.PAINLESS, talent.bonus.get(result[0], 1) * MINUTE)
    elif talent.name == "Adaptation":
        body.impose(sheet, body.ADAPTED, DAY, bonus=talent.bonus.get(result[0], 5))
    elif talent.name == "Shield":
        body.impose(sheet, body.SHIELDED, HOUR)


def work_on_other(scene: Scene, subject: Sheet, talent: Talent, result: str, report: Report) -> None:
    """`result` is empty for a failure."""
    if talent.name == "Telepathic Probe":
        _probe(scene, subject, report, passed=bool(result))
    elif not result:
        return
    elif talent.name == "Significance Sensing":
        _sense(scene, subject, report)
    elif talent.demorean and not scene.gm:
        report.say(f"The GM applies that to {subject.name}.")
    elif talent.name == "Shock":
        show_harm(report, [(subject, apply_result(scene, subject, result, report, armed=False))])
    elif talent.name == "Demoralize":
        lost, working = roll_loss(scene, result)
        report.say(f"Willpower lost [{working}]: {lost}")
        body.set_willpower(subject, body.willpower(subject) - lost)
        report.show("Damage", f"{lost} Willpower").show("Status", SHEET.status_text(subject))
    elif talent.name == "Domination":
        subject.impose(Condition(kind=body.DOMINATED, every=talent.bonus[result[0]] * DAY, note=STAGES[0]))


def _probe(scene: Scene, subject: Sheet, report: Report, *, passed: bool) -> None:
    """All of it is veiled, Demorean or not, so that the reply's shape tells the player nothing."""
    aside = Report("")
    if subject.condition(body.SHIELDED):
        aside.say(f"{subject.name} is shielded, so the probe finds nothing.")
    elif passed:
        aside.say(f"{subject.name} is {'' if is_demorean(subject) else 'not '}a Demorean.")
    if is_demorean(subject):
        # A die that the reply counted, or took from a player, would give the Demorean away.
        entered = scene.gm and len(scene.dice.entered) > len(scene.dice.faces)
        ability_passes(
            scene if entered else Scene(Dice()), subject, "PCN", aside, ("knows who probed it", "feels nothing")
        )
    report.say(veil(" ".join(aside.lines) or "Nothing is learnt.", ""))


def _sense(scene: Scene, subject: Sheet, report: Report) -> None:
    """A Demorean's rating is 0, and reads as 1 to 25."""
    if is_demorean(subject) or "Significance" in subject.stats:
        rating = 0 if is_demorean(subject) else subject.number("Significance")
        sensed = scene.dice.pick(range(max(1, rating - SENSING_ERROR), rating + SENSING_ERROR + 1))
        report.say(f"{subject.name}'s significance feels like {sensed}.")
