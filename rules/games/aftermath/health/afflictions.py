"""Every condition that runs over time, with the rules that start it and step it."""

from collections.abc import Callable

from rules.data import NamedRow, load_rows
from rules.games.aftermath import PACKAGE
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat import criticals, misses
from rules.games.aftermath.health import incapacitation
from rules.games.aftermath.health.hazards import acid, disease, fire, infection, poison, water
from rules.names import Catalog
from rules.plugin.contract.conditions import Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet
from rules.plugin.parsing.numbers import Numbers
from rules.report import Report

Start = Callable[..., Condition | None]
"""Takes the `Rolls` and the sheet, and then the numbers if it has any."""
Step = Callable[[Rolls, Sheet, Condition], bool]


class Described(NamedRow):
    example: str = ""


_RULES: dict[str, tuple[Start, Step, type[Numbers]]] = {
    "Disease": (disease.contract, disease.run_course, disease.Strain),
    "Poison": (poison.dose, poison.take_effect, poison.Dose),
    "Smoke": (poison.enter_smoke, poison.breathe_smoke, poison.Smoke),
    "Fire": (fire.touch_flame, fire.burn, fire.Flame),
    "Acid": (acid.splash_acid, acid.corrode, acid.Splash),
    "Drowning": (water.start_to_drown, water.drown, Numbers),
    "Held breath": (water.hold_breath, water.use_air, water.Dive),
    "Rough water": (water.put_to_sea, water.keep_footing, water.Swell),
    "Seasickness": (water.sicken, lambda *_: True, Numbers),
    "Dirty wound": (infection.dirty_wound, infection.fester, Numbers),
    "Infection": (infection.infection, infection.fight_infection, Numbers),
    "Gangrene": (infection.gangrene, infection.spread, infection.Site),
    "Disabled": (criticals.start_disabled, criticals.regain_use, criticals.Injury),
    "Bleeding": (criticals.bleeding, criticals.bleed_out, Numbers),
    "Mending": (criticals.broken_bone, criticals.knit, criticals.Injury),
    "Dazed": (incapacitation.dazed, incapacitation.clear_head, Numbers),
    "Stunned": (incapacitation.stunned, incapacitation.clear_head, Numbers),
    "System shock": (incapacitation.shocked, incapacitation.come_round, Numbers),
    "Knocked out": (incapacitation.knocked_out, incapacitation.wake, Numbers),
    "Vomiting": (incapacitation.vomiting, incapacitation.keep_vomiting, Numbers),
    "Cook-off": (misses.start_cooking, misses.cook_off, Numbers),
}


def _affliction(row: Described) -> Affliction:
    begin, advance, numbers = _RULES[row.name]

    def start(scene: Scene, sheet: Sheet, given: Numbers, report: Report) -> Condition | None:
        rolls = Rolls(scene, report)
        return begin(rolls, sheet) if numbers is Numbers else begin(rolls, sheet, given)

    def step(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
        return advance(Rolls(scene, report), sheet, condition)

    return Affliction(row.name, row.about, row.example, start, step, row.aliases, numbers)


AFFLICTIONS = Catalog("condition", map(_affliction, load_rows(PACKAGE, "data/conditions.toml", "condition", Described)))
