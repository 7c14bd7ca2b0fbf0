"""The healing ladder, rest, and what a high Stasis does by itself."""

from collections.abc import Callable
from itertools import takewhile

from rules.data import load_catalog, read_toml
from rules.games.gallifrey import PACKAGE
from rules.games.gallifrey.health.body import injuries_text, mend, stasis_of
from rules.games.gallifrey.state import Body, Injury
from rules.plugin.contract.conditions import DAY, HOUR, WEEK
from rules.plugin.contract.recovery import RecoveryRules
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, NamedModifier
from rules.report import Report
from rules.text import code, listing

MORTAL, EXTRAORDINARY = 5, 6
NEEDS: list[str] = read_toml(PACKAGE, "data/sheet.toml")["ladder"]["needs"]
# The book gives its times in words. These figures are our readings of them.
RESTS = (HOUR, DAY, WEEK, 3 * WEEK)
COMA_SECONDS = 3 * HOUR
DYING_SECONDS = HOUR
COMA, DEEP_COMA, QUICK_HEALING = 7, 8, 9


def rung(rank: int, stasis: int) -> int:
    """The Medicine that an injury needs. Where two rungs fit, the harder holds, but for the first two below Stasis.

    Otherwise the book's healthy adult, with Stasis 3, could never mend a second injury by rest.
    """
    if stasis and rank > stasis:
        return EXTRAORDINARY
    if stasis and (rank == stasis or 2 < rank == stasis - 1):
        return MORTAL
    return min(rank - 1, 4)


def needs(sheet: Sheet, injury: Injury) -> str:
    return NEEDS[rung(injury.rank, stasis_of(sheet))]


def fade(sheet: Sheet, report: Report) -> None:
    """What heals as soon as a fight is over: the first injury, or with Stasis 9 the first four."""
    stasis = stasis_of(sheet)
    if stasis >= QUICK_HEALING:
        _heal(sheet, lambda rank: rank <= 4, "within minutes", report)
    else:
        _heal(sheet, lambda rank: rung(rank, stasis) == 0, "now that the fight is over", report)


def treat(sheet: Sheet, medicine: int, report: Report) -> None:
    """Heal up the ladder as far as a Medicine score reaches. Any treatment saves the dying."""
    body = sheet.part(Body)
    stasis = stasis_of(sheet)
    if body.defeat == "kill":
        report.say(f"Treatment saves {sheet.name}'s life.")
    body.defeat = None
    _heal(sheet, lambda rank: rung(rank, stasis) <= medicine, "with treatment", report)


def _coma(sheet: Sheet, report: Report) -> None:
    stasis = sheet.number("Stasis")
    sheet.part(Body).defeat = None
    _heal(sheet, lambda rank: stasis >= DEEP_COMA or rank < stasis, "in a healing coma", report)


def _heal(sheet: Sheet, heals: Callable[[int], bool], how: str, report: Report) -> None:
    body = sheet.part(Body)
    if body.dead:
        return
    if healed := mend(sheet, len(list(takewhile(heals, (injury.rank for injury in body.injuries))))):
        described = listing(injury.description for injury in healed if injury.description)
        how = sheet.secret(f" {injuries_text(len(healed))} {how}", "")
        report.say(f"{sheet.name} heals{how}{described and ': '}{described}.")


def say_what_is_left(sheet: Sheet, report: Report) -> None:
    if injuries := sheet.part(Body).injuries:
        report.say(
            sheet.secret(f"Next for {sheet.name} is injury {injuries[0].rank} ({needs(sheet, injuries[0])}).", "")
        )


class Recovery(RecoveryRules):
    care = load_catalog(PACKAGE, "data/modifiers.toml", "kind_of_care", NamedModifier)
    usual_seconds = 8 * HOUR
    tending = "basic attention"

    def held_back(self, sheet: Sheet) -> str:
        body = sheet.part(Body)
        if body.dead or body.defeat != "kill":
            return ""
        return (
            f"{sheet.name} would die within the hour, so no time passes for them. "
            f"Use {code('/gallifrey treat')} or add {code('care:first aid')}. To let them die, give a time."
        )

    def rest(self, scene: Scene, sheet: Sheet, seconds: int, care: tuple[Modifier, ...], report: Report) -> None:
        body = sheet.part(Body)
        stasis = stasis_of(sheet)
        if body.dead or not (body.injuries or body.defeat):
            return
        best = {kind.kind: max(each.value for each in care if each.kind == kind.kind) for kind in care}
        body.rested += seconds
        if (medicine := best.get("medicine", 0)) > 0:
            treat(sheet, medicine, report)
        if "coma" in best and stasis < COMA:
            report.say(sheet.secret(f"{sheet.name} needs Stasis {COMA} for a healing coma, and only rests.", ""))
        elif "coma" in best and body.rested >= COMA_SECONDS:
            _coma(sheet, report)
        elif "coma" in best and body.injuries:
            report.say(f"{sheet.name} lies in a healing coma, which takes three hours.")
            return
        self._lie_still(sheet, best.get("rest", 0), report)
        if not body.dead:
            say_what_is_left(sheet, report)
            if body.injuries and stasis >= COMA and "coma" not in best:
                report.say(sheet.secret(f"{sheet.name} could try {code('/rest care:coma')}.", ""))

    def _lie_still(self, sheet: Sheet, comfort: int, report: Report) -> None:
        """What time alone does. `comfort` is the rung that the kind of rest reaches, however short it is."""
        body = sheet.part(Body)
        stasis = stasis_of(sheet)
        if stasis >= QUICK_HEALING:
            fade(sheet, report)
        if body.defeat == "kill":
            if body.rested >= DYING_SECONDS:
                body.dead = True
                report.say(f"{sheet.name} dies for want of medical attention.")
            return
        reach = max(comfort, sum(body.rested >= time for time in RESTS))
        if body.defeat and (reach or body.defeat != "wound"):
            body.defeat = None
            report.say(f"{sheet.name} is no longer defeated.")
        _heal(sheet, lambda rank: rung(rank, stasis) <= reach, "with rest", report)
