"""Conditions that run over time."""

from collections.abc import Callable

from rules.games.timemaster.combat.defence import Defence
from rules.games.timemaster.health import body
from rules.games.timemaster.health.body import ROUND
from rules.games.timemaster.health.harm import Harm, ability_passes, die, face_death, passes, suffer
from rules.games.timemaster.health.hazards import catastrophe
from rules.names import Catalog
from rules.plugin.contract.conditions import DAY, HOUR, MINUTE, Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.plugin.parsing.pairs import read_count, take_only
from rules.report import Report
from rules.text import code, plural, veil

POISON, LAST_STAGE = "Poison", 5
Start = Callable[[Scene, Sheet, dict[str, Value], Report], Condition | None]
Step = Callable[[Scene, Sheet, Condition, Report], bool]


def _read(numbers: dict[str, Value], **defaults: int) -> dict[str, int]:
    take_only(numbers, list(defaults))
    return {name: read_count(numbers, name, default) for name, default in defaults.items()}


def _every(kind: str, seconds: int) -> Start:
    def start(scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report) -> Condition:
        _read(numbers)
        return Condition(kind=kind, every=seconds)

    return start


def _timed(kind: str, about: str, unit: str, length: str | int, ending: str, *aliases: str) -> Affliction:
    """A state that ends by itself, after so many units or a die of them."""
    seconds = {"rounds": ROUND, "minutes": MINUTE, "days": DAY}[unit]

    def start(scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report) -> Condition:
        count = _read(numbers, **{unit: 0})[unit]
        count = count or (length if isinstance(length, int) else scene.dice.die(int(length[1:])))
        report.say(veil(f"It lasts {plural(count, unit[:-1])}.", ""))
        return Condition(kind=kind, every=count * seconds)

    def step(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
        report.say(f"{sheet.name} {ending}.")
        return False

    return Affliction(kind, about, f"{unit} 3", start, step, aliases)


def _wounding(wounds: int, cause: str) -> Step:
    def step(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
        report.say(f"{sheet.name} takes {wounds} wounds from {cause}.")
        suffer(scene, sheet, Harm(wounds=wounds), report)
        return not body.is_dead(sheet)

    return step


def _exposed(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    catastrophe(scene, sheet, 99, report, Defence(5, "exposure"))
    return not body.is_dead(sheet)


def _poison(scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report) -> Condition | None:
    """It kills unless `wounds` or `stamina` say otherwise. The book gives no delay, so there is none unless asked."""
    read = _read(numbers, minutes=0, wounds=0, stamina=0)
    if passes(scene, sheet, "Stamina", body.stamina(sheet), report, ("shrugs off the poison", "is poisoned")):
        return None
    dose = Condition(kind=POISON, every=max(1, read["minutes"] * MINUTE), numbers=dict(read))
    if not read["minutes"]:
        _poison_works(scene, sheet, dose, report)
        return None
    report.say(f"An antidote is needed in time: {code('/timemaster treat')}.")
    return dose


def _poison_works(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    harm = Harm(max(0, condition.number("stamina")), max(0, condition.number("wounds")))
    if harm == Harm():
        face_death(scene, sheet, report)
    else:
        report.say(f"The poison costs {sheet.name} {harm}.")
        suffer(scene, sheet, harm, report)
    return False


def _netted(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    if condition.steps > 2:
        report.say(f"{sheet.name} is out of the net.")
        return False
    ability_passes(scene, sheet, "AGL", report, ("is upright in the net", "is on the ground in the net"))
    return True


def _afloat(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    if condition.steps == 1:
        ability_passes(scene, sheet, "LCK", report, ("finds something to swim on with", "can only drift"))
        return True
    if ability_passes(scene, sheet, "LCK", report, ("gets out of the water", "drowns")) is False:
        die(sheet, report)
    return False


def _start_adapting(scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report) -> Condition:
    return Condition(kind=body.ADAPTED, every=DAY, numbers=dict(_read(numbers, bonus=5)))


def _adapting(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    if condition.steps == 1:
        condition.note, condition.every = f"PER +{condition.number('bonus')}", 3650 * DAY
        report.say(f"{sheet.name} has adapted: {condition.note}.")
    return True


def _start_domination(scene: Scene, sheet: Sheet, numbers: dict[str, Value], report: Report) -> Condition:
    return Condition(kind=body.DOMINATED, every=max(1, _read(numbers, days=7)["days"]) * DAY, note=STAGES[0])


STAGES = (
    "stage 1: listens as to a friend",
    "stage 2: shows open favour",
    "stage 3: takes its advice 50% of the time",
    "stage 4: takes its advice 80% of the time",
    "stage 5: obeys, and 80% of the time even to the death",
)


def _dominating(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    if 0 <= condition.steps < LAST_STAGE:
        condition.note = STAGES[condition.steps]
        report.say(veil(f"{sheet.name} is dominated at {condition.note}.", ""))
    else:
        condition.every = 3650 * DAY
    return True


AFFLICTIONS = Catalog(
    "condition",
    [
        Affliction(
            body.BURNING,
            "3 wounds a round.",
            "",
            _every(body.BURNING, ROUND),
            _wounding(3, "fire"),
            ("fire", "on fire"),
        ),
        Affliction(
            "Smoke", "2 wounds a round.", "", _every("Smoke", ROUND), _wounding(2, "smoke"), ("smoke inhalation",)
        ),
        Affliction("Exposure", "Each day, strike number 99 on column 5.", "", _every("Exposure", DAY), _exposed),
        Affliction(
            POISON,
            "A Stamina check against death.",
            "minutes 10, wounds 4, stamina 20",
            _poison,
            _poison_works,
            ("poisoned",),
        ),
        Affliction("Afloat", "A Luck check after each of two days in the water.", "", _every("Afloat", DAY), _afloat),
        Affliction(
            body.NETTED, "Defends on column 1; AGL each round to stand.", "", _every(body.NETTED, ROUND), _netted
        ),
        Affliction(body.ADAPTED, "PER rises after a day.", "bonus 10", _start_adapting, _adapting),
        Affliction(body.DOMINATED, "A Demorean's hold deepens by stages.", "days 7", _start_domination, _dominating),
        _timed(body.UNCONSCIOUS, "Out for d100 minutes. Remove it to shake them awake.", "minutes", "d100", "comes to"),
        _timed(body.COMA, "Out for d10 days, healing as usual.", "days", "d10", "wakes from the coma"),
        _timed(body.ASLEEP, "Stunned for d10 minutes.", "minutes", "d10", "wakes", "stunned"),
        _timed(body.ENTANGLED, "Bound and helpless.", "rounds", 2, "works free", "bound", "helpless"),
        _timed(body.SLOWED, "Always acts with Side B.", "rounds", 3, "shakes off the dart"),
        _timed(body.BLOWN, "The rider's horse cannot gallop.", "rounds", 12, "can gallop again"),
        _timed(body.WINDED, "The rider's horse cannot fight.", "minutes", 30, "has a rested horse"),
        _timed(body.PAINLESS, "No Willpower checks for wounds.", "minutes", 1, "feels pain again"),
        _timed(body.SHIELDED, "Proof against Telepathic Probe.", "minutes", HOUR // MINUTE, "is no longer shielded"),
    ],
)
