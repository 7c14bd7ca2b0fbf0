"""Damage done, and what the total does to a character."""

from rules.games.aftermath.character.abilities import healing_rate, shock_factor
from rules.games.aftermath.character.gear import DamageType
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health.impairments import known_drt
from rules.games.aftermath.health.incapacitation import resist_shock
from rules.games.aftermath.health.locations import place
from rules.games.aftermath.state import Body, FightState
from rules.plugin.model.sheet import Sheet

_LETHAL_IN = {"L": 1, "B": 2, "C": 4}
"""One point in so many is lethal."""


def is_dead(sheet: Sheet) -> bool:
    return sheet.part(Body).state == "dead"


def kill(rolls: Rolls, sheet: Sheet, cause: str) -> None:
    sheet.part(Body).state = "dead"
    sheet.conditions = []
    rolls.say(f"{sheet.name} dies of {cause}.")


def split(points: int, kind: DamageType) -> tuple[int, int]:
    """Lethal, then subdual."""
    lethal = points // _LETHAL_IN[kind] if kind in _LETHAL_IN else 0
    return lethal, points - lethal


def hurt(rolls: Rolls, sheet: Sheet, points: int, kind: DamageType) -> None:
    """Ruling: of mixed damage the lethal part lands first, so it kills only if it would have alone."""
    body = sheet.part(Body)
    most = known_drt(sheet)
    lethal, subdual = split(points, kind)
    rolls.scene.state(sheet, FightState).hurt += points
    body.lethal += lethal
    body.fresh += lethal
    over = 0 if most is None else body.total - most
    body.subdual += subdual
    if most is None or is_dead(sheet):
        return
    if lethal and over > (healing_rate(sheet) if "HLH" in sheet.stats else 0):
        kill(rolls, sheet, "wounds")
    elif subdual and body.total - most > 2 * most:
        kill(rolls, sheet, "the battering")
    elif lethal and over > 0:
        body.state = "comatose"
    elif subdual and body.total > most:
        body.state = body.state or "unconscious"


def suffocate(rolls: Rolls, sheet: Sheet, points: int, so_far: int, cause: str) -> bool:
    """Take subdual damage, and die once `so_far` passes the DRT. Give whether the character lives."""
    hurt(rolls, sheet, points, "S")
    if so_far > (known_drt(sheet) or so_far) and not is_dead(sheet):
        kill(rolls, sheet, cause)
    return not is_dead(sheet)


def check_shock(rolls: Rolls, sheet: Sheet, points: int) -> None:
    if points > shock_factor(sheet):
        resist_shock(rolls, sheet)


def strike(rolls: Rolls, sheet: Sheet, points: int, kind: DamageType) -> None:
    """Damage from one blow, which may bring on shock."""
    hurt(rolls, sheet, points, kind)
    check_shock(rolls, sheet, points)


def cripple(rolls: Rolls, sheet: Sheet, location: int, points: int) -> None:
    if points:
        critical = sheet.part(Body).critical
        critical[location] = critical.get(location, 0) + points
        rolls.say(f"{sheet.name} takes {points} critical damage to {place(sheet, location)}.")


def mend(sheet: Sheet, *, lethal: int = 0, subdual: int = 0, critical: int = 0) -> int:
    """Take damage off, and give how much came off. Ruling: critical damage heals from the head down."""
    body = sheet.part(Body)
    before = body.total + sum(body.critical.values())
    body.lethal = max(0, body.lethal - lethal)
    body.subdual = max(0, body.subdual - subdual)
    body.fresh = min(body.fresh, body.lethal)
    for location in sorted(body.critical):
        points = body.critical.pop(location)
        if points > critical:
            body.critical[location] = points - critical
        critical = max(0, critical - points)
    most = known_drt(sheet) or 1
    if body.state == "comatose" and body.total <= most:
        body.state = "unconscious"
    if body.state == "unconscious" and body.total < most:
        body.state = ""
    return before - body.total - sum(body.critical.values())
