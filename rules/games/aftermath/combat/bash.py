"""One mass striking another."""

from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.defence import GAITS
from rules.games.aftermath.health.falls import stop, unseat
from rules.games.aftermath.state import Stance
from rules.plugin.model.sheet import Sheet


def keep_seat(rolls: Rolls, rider: Sheet) -> None:
    gait = rider.part(Stance).gait
    if gait and not rolls.skill(rider, "Beast Riding"):
        unseat(rolls, rider, GAITS[gait])


def bash(rolls: Rolls, sheet: Sheet, difference: int, *, secret: bool) -> bool:
    """The difference in mass is both the chance in 20 and the effect number."""
    if not rolls.chance("Bash", difference, 20, secret=secret):
        return False
    if sheet.part(Stance).gait:
        keep_seat(rolls, sheet)
    else:
        stop(rolls, sheet, difference)
    return True
