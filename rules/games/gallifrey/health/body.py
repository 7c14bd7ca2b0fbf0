"""Injuries, defeats, and the state that they leave a character in."""

from itertools import count, islice

from rules.arithmetic import divided_up
from rules.games.gallifrey.state import DEFEATS, MAX_INJURIES, Body, Defeat, Injury
from rules.plugin.combat.vitals import Status, Vitals
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import plural

DEFEATED: dict[Defeat, str] = {"restrain": "restrained", "subdue": "subdued", "wound": "wounded", "kill": "dying"}
INSTANT_HEALING = 10


def injuries_text(number: int) -> str:
    return plural(number, "injury", "injuries")


def stasis_of(sheet: Sheet) -> int:
    """0 on a sheet that lacks it, which puts no limit on injuries."""
    return sheet.number("Stasis", 0)


def fatal_injuries(stasis: int) -> int:
    """One and a half times Stasis, rounded up. Reaching it kills, as in the book's example."""
    return divided_up(3 * stasis, 2)


def status(sheet: Sheet) -> Status:
    body = sheet.part(Body)
    stasis = stasis_of(sheet)
    taken = len(body.injuries)
    figures = injuries_text(taken) if taken else ""
    if body.dead:
        return Status("dead", figures, out=True, dead=True)
    if stasis and taken:
        figures = f"Injuries {taken}/{stasis}"
    words = [DEFEATED[body.defeat]] if body.defeat else []
    if stasis and taken >= stasis:
        words.insert(0, "out of action")
    return Status(", ".join(words) or ("injured" if taken else "unhurt"), figures, out=bool(words), hurt=bool(taken))


VITALS = Vitals(status)


def injure(sheet: Sheet, number: int, report: Report, defeat: Defeat | None = None) -> None:
    """Record injuries in the lowest free ranks, and a defeat if it is worse than the one in force."""
    body = sheet.part(Body)
    stasis = stasis_of(sheet)
    taken = {injury.rank for injury in body.injuries}
    free = islice((rank for rank in count(1) if rank not in taken), min(number, MAX_INJURIES - len(taken)))
    body.injuries = sorted([*body.injuries, *(Injury(rank=rank) for rank in free)], key=lambda injury: injury.rank)
    body.rested = 0
    if defeat:
        body.defeat = max(defeat, body.defeat or defeat, key=DEFEATS.index)
    if stasis and len(body.injuries) >= fatal_injuries(stasis):
        body.dead = True
    elif stasis >= INSTANT_HEALING and body.injuries:
        mend(sheet, len(body.injuries))
        report.say(f"{sheet.name}'s injuries close in moments.")


def mend(sheet: Sheet, number: int) -> list[Injury]:
    """Heal the least serious injuries. With the last of them goes a defeat that they caused."""
    body = sheet.part(Body)
    healed = body.injuries[:number]
    body.injuries = body.injuries[number:]
    if not body.injuries:
        body.rested = 0
        if body.defeat in ("wound", "kill"):
            body.defeat = None
    return healed
