"""The subcommands of `/gallifrey` that concern fights and injuries."""

from typing import Annotated

from rules.errors import Refusal
from rules.games.gallifrey.character.sheet import MEDICINE, SHEET
from rules.games.gallifrey.combat.terms import terms_in_force
from rules.games.gallifrey.health import recovery
from rules.games.gallifrey.health.body import injuries_text
from rules.games.gallifrey.state import MAX_DESCRIPTION, MAX_INJURIES, Body, Defeat, Depth, Terms
from rules.plugin.contract.procedures import Actor, Option, Patient, procedure
from rules.plugin.model.fight import FOES, PLAYERS
from rules.plugin.model.scene import Scene
from rules.report import Report
from rules.text import code


@procedure("fight", "Set a fight's depth, and what defeat means for each side", gm=True, dice=False)
def fight(
    scene: Scene,
    depth: Annotated[Depth | None, Option("How much detail the fight deserves")] = None,
    players: Annotated[Defeat | None, Option("What the players' side fights to do")] = None,
    foes: Annotated[Defeat | None, Option("What their foes fight to do")] = None,
    reset: Annotated[bool, Option("Forget the terms set before")] = False,
) -> Report:
    holder = scene.fight or scene.need_world()
    if reset:
        holder.parts[Terms.key] = Terms()
    terms = holder.part(Terms)
    terms.depth = depth or terms.depth
    terms.defeats |= {side: aim for side, aim in ((PLAYERS, players), (FOES, foes)) if aim}
    now = terms_in_force(scene)
    report = Report("Terms of this encounter" if scene.fight else "Terms of this campaign's fights")
    report.show("Depth", now.depth or "simple")
    for side in (PLAYERS, FOES):
        report.show(side.title(), f"fight to {now.defeats[side]}" if side in now.defeats else "as their weapons do")
    return report


@procedure("injury", "Describe an injury", dice=False)
def injury(
    scene: Scene,
    description: Annotated[str, Option("Such as: cracked rib")],
    character: Actor,
    number: Annotated[int | None, Option("Which; the first not yet described by default", 1, MAX_INJURIES)] = None,
) -> Report:
    injuries = character.part(Body).injuries
    if not injuries:
        raise Refusal(f"{character.name} has no injuries. Record one with {code('/damage')} first.")
    if len(description) > MAX_DESCRIPTION:
        raise Refusal(f"That description is too long. Keep it to {MAX_DESCRIPTION} characters.")
    found = next((each for each in injuries if (each.rank == number if number else not each.description)), None)
    if found is None:
        cause = f"has no injury {number}" if number else "has no injury left to describe"
        raise Refusal(f"{character.name} {cause}. Give a {code('number')} from the {code('/sheet')}.")
    found.description = " ".join(description.split())
    report = Report(f"{character.name}'s injuries", footer="Each should be a little worse than the one before.")
    report.say(*(f"{each.rank}. {each.description}" for each in injuries if each.description))
    if waiting := sum(not each.description for each in injuries):
        report.say(character.secret(f"{injuries_text(waiting)} still to describe.", ""))
    return report


@procedure("treat", "Heal someone's injuries with Arcalian Medicine", dice=False)
def treat(scene: Scene, target: Patient, character: Actor) -> Report:
    medicine = character.number(MEDICINE)
    body = target.part(Body)
    if medicine < 1:
        raise Refusal(f"Treatment takes {MEDICINE} 1 or more. Try {code('/rest')}.")
    SHEET.vitals.need_able(character, "treat anyone")
    SHEET.vitals.need_patient(target)
    if not (body.injuries or body.defeat):
        raise Refusal(f"{target.name} is {SHEET.status(target).condition}. Choose a patient who can be helped.")
    report = Report(f"{character.name} treats {target.name}").say(character.secret(f"{MEDICINE} {medicine}", ""))
    recovery.treat(target, medicine, report)
    recovery.say_what_is_left(target, report)
    return report.show("Status", SHEET.status_text(target))
