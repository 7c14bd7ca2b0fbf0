"""Explosions and falls."""

from math import ceil
from typing import Annotated, Literal

from rules.errors import Refusal
from rules.games.timelord.character.abilities import total_ability
from rules.games.timelord.character.sheet import SHEET
from rules.games.timelord.checks.difference import Sum, check_of
from rules.games.timelord.combat.areas import METRES_AN_AREA
from rules.games.timelord.combat.attacks.explosions import blast_at, explode_at
from rules.games.timelord.combat.attacks.hits import blow, show_harm
from rules.games.timelord.health.body import VITALS, injure
from rules.plugin.combat.blasts import cell_typed
from rules.plugin.contract.checks import resolve
from rules.plugin.contract.procedures import Actor, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code, plural

Ground = Literal["soft", "hard", "rock", "jagged"]
GROUND_WOUNDS = {"soft": 1, "hard": 2, "rock": 3, "jagged": 4}
LANDINGS = ("Swimming", "Gymnastics", "Leaping")


@procedure("explosion", "Set off a blast: full Wounds in its area, half next to it", gm=True)
def explosion(
    scene: Scene,
    wounds: Annotated[int, Option("A grenade is 6, nitro-nine 7, a field gun's shell 12", low=1, high=1000)] = 6,
    centre: Annotated[tuple[Sheet, ...], Option("Who is in the blast's own area")] = (),
    adjacent: Annotated[tuple[Sheet, ...], Option("Who is in the zone around it")] = (),
    at: Annotated[str, Option("Or its area on the map, such as C3")] | None = None,
) -> Report:
    if at and (centre or adjacent):
        raise Refusal(f"Give either {code('at:')} or the names of those who are caught.")
    if not (centre or adjacent or at):
        raise Refusal(f"Nobody is caught in it. Name them in {code('centre:')} or {code('adjacent:')}.")
    if twice := [sheet.name for sheet in centre if any(sheet is other for other in adjacent)]:
        raise Refusal(f"{twice[0]} is in both zones. Name each character once.")
    report = Report(
        "Explosion", [f"{plural(wounds, 'Wound')} at the centre, {blast_at(wounds, 1)} around it"], tone="bad"
    )
    if at:
        explode_at(scene, cell_typed(scene, at), wounds, report)
    zones = [(sheet, wounds) for sheet in centre] + [(sheet, blast_at(wounds, 1)) for sheet in adjacent]
    show_harm(report, [(sheet, blow(scene, sheet, force, report)) for sheet, force in zones])
    return report


@procedure("fall", "Take the Wounds of a fall, or try an ability to land safely")
def fall(
    scene: Scene,
    ground: Annotated[Ground, Option("Soft is mud or water, hard is packed earth, jagged includes spikes")],
    character: Actor,
    areas: Annotated[int, Option("The height in areas", low=1, high=1000)] | None = None,
    metres: Annotated[int, Option("Or the height in metres", low=1, high=3000)] | None = None,
    ability: Annotated[str, Option("One to avoid injury with, such as Swimming", suggest=LANDINGS)] | None = None,
) -> Report:
    if (areas is None) == (metres is None):
        raise Refusal(f"Give the height once, as {code('areas:2')} or as {code('metres:6')}.")
    height = areas or ceil((metres or 0) / METRES_AN_AREA)
    # The formula stands, though the book's example of a fall onto rock comes to one more.
    harm = Sum("Wounds").add(f"{ground} ground", GROUND_WOUNDS[ground]).add("height", height)
    report = Report(f"{character.name} falls {plural(height, 'area')}", tone="bad")
    if not ability:
        report.say(str(harm))
    else:
        VITALS.need_able(character)
        name = SHEET.known(character).find(ability).name
        if resolve(scene, check_of(name, total_ability(character, name), harm), report).passed:
            return report.say(f"{character.name} lands unharmed.")
    injure(scene, character, harm.total, report)  # Armour is for attacks, and does not break a fall.
    show_harm(report, [(character, harm.total)])
    return report
