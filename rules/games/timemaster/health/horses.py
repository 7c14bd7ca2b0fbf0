"""How long a horse can gallop, and how long it can fight. Its tiredness is a condition of its rider's."""

from rules.errors import Refusal
from rules.games.timemaster.combat.to_hit import Attempt
from rules.games.timemaster.health import body
from rules.games.timemaster.health.body import BLOWN, ROUND, WINDED
from rules.games.timemaster.state import Stance, Stint, Turn, kept
from rules.plugin.contract.conditions import MINUTE
from rules.plugin.model.fight import Fighter
from rules.plugin.model.scene import Scene
from rules.report import Report
from rules.text import code

GALLOP_ROUNDS, EASING_ROUNDS = 6, 12
FIGHTING_MINUTES, RESTING_MINUTES = 20, 30


def gallop(fighter: Fighter) -> None:
    sheet = fighter.sheet
    if sheet.part(Stance).seat != "mounted":
        raise Refusal(f"{sheet.name} is not on horseback. Mount with {code('/stance stance:mounted')}.")
    if sheet.condition(BLOWN, WINDED):
        raise Refusal(f"{sheet.name}'s horse is too tired to gallop. Pick a slower pace.")
    fighter.part(Turn).pace = "gallop"


def note_riding(scene: Scene, attempt: Attempt, report: Report) -> None:
    """A charge is a round at the gallop."""
    rider, charging = attempt.attacker, attempt.uses("charging on horseback")
    if charging:
        kept(scene, rider, Turn).pace = "gallop"
    if rider.condition(WINDED) and (charging or rider.part(Stance).seat == "mounted"):
        report.say("By the book the horse is winded, and cannot be fought from.")
    elif rider.condition(BLOWN) and charging:
        report.say("By the book the horse is too tired to charge.")


def tire_horse(fighter: Fighter, report: Report) -> None:
    """At the end of a round, which conditions have yet to count: so each is a round longer."""
    sheet, stint, galloping = fighter.sheet, fighter.part(Stint), fighter.part(Turn).pace == "gallop"
    stint.galloped = stint.galloped + 1 if galloping else 0
    stint.ridden = stint.ridden + 1 if galloping or sheet.part(Stance).seat == "mounted" else 0
    if stint.galloped >= GALLOP_ROUNDS:
        stint.galloped = 0
        body.impose(sheet, BLOWN, (EASING_ROUNDS + 1) * ROUND)
        report.say(f"{sheet.name}'s horse must ease off for {EASING_ROUNDS} rounds.")
    if stint.ridden * ROUND >= FIGHTING_MINUTES * MINUTE:
        stint.ridden = 0
        body.impose(sheet, WINDED, RESTING_MINUTES * MINUTE + ROUND)
        report.say(f"{sheet.name}'s horse is winded, and needs {RESTING_MINUTES} minutes of rest.")
